CREATE TABLE `asking` (
  `id` varchar(768) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `asking` VALUES ('1');
CREATE TABLE `charges` (
  `plug` varchar(764) NOT NULL,
  `started_at` datetime(3) NOT NULL,
  `ended_at` datetime(3) DEFAULT NULL,
  `duration_seconds` double DEFAULT NULL,
  `end_state` longtext DEFAULT NULL,
  `events` bigint(20) DEFAULT NULL,
  `tags` longtext DEFAULT NULL COMMENT 'JSON, by Freshet',
  `freshet_tie` bigint(20) NOT NULL,
  PRIMARY KEY (`plug`,`started_at`,`freshet_tie`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `charges` VALUES ('a','2026-03-01 09:00:00.000','2026-03-01 10:00:00.000',3600,'off',3,'[]',0);
INSERT INTO `charges` VALUES ('b','2026-03-01 11:00:00.000',NULL,NULL,NULL,1,'[\"start_unknown\"]',0);
CREATE TABLE `fares` (
  `id` bigint(20) NOT NULL,
  `price` decimal(65,30) DEFAULT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `fares` VALUES (1,2.250000000000000000000000000000);
INSERT INTO `fares` VALUES (2,2.250000000000000000000000000000);
INSERT INTO `fares` VALUES (3,3.250000000000000000000000000000);
INSERT INTO `fares` VALUES (4,4.250000000000000000000000000000);
INSERT INTO `fares` VALUES (5,5.250000000000000000000000000000);
INSERT INTO `fares` VALUES (6,6.250000000000000000000000000000);
INSERT INTO `fares` VALUES (7,7.250000000000000000000000000000);
INSERT INTO `fares` VALUES (8,8.250000000000000000000000000000);
INSERT INTO `fares` VALUES (9,9.250000000000000000000000000000);
INSERT INTO `fares` VALUES (10,10.250000000000000000000000000000);
INSERT INTO `fares` VALUES (11,11.250000000000000000000000000000);
INSERT INTO `fares` VALUES (12,12.250000000000000000000000000000);
INSERT INTO `fares` VALUES (13,13.250000000000000000000000000000);
INSERT INTO `fares` VALUES (14,14.250000000000000000000000000000);
INSERT INTO `fares` VALUES (15,15.250000000000000000000000000000);
INSERT INTO `fares` VALUES (16,16.250000000000000000000000000000);
INSERT INTO `fares` VALUES (17,17.250000000000000000000000000000);
INSERT INTO `fares` VALUES (18,18.250000000000000000000000000000);
INSERT INTO `fares` VALUES (19,19.250000000000000000000000000000);
INSERT INTO `fares` VALUES (20,20.250000000000000000000000000000);
CREATE TABLE `fares_copy` (
  `id` varchar(768) NOT NULL,
  `price` longtext DEFAULT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `fares_copy` VALUES ('1','2.25');
INSERT INTO `fares_copy` VALUES ('10','10.25');
INSERT INTO `fares_copy` VALUES ('11','11.25');
INSERT INTO `fares_copy` VALUES ('12','12.25');
INSERT INTO `fares_copy` VALUES ('13','13.25');
INSERT INTO `fares_copy` VALUES ('14','14.25');
INSERT INTO `fares_copy` VALUES ('15','15.25');
INSERT INTO `fares_copy` VALUES ('16','16.25');
INSERT INTO `fares_copy` VALUES ('17','17.25');
INSERT INTO `fares_copy` VALUES ('18','18.25');
INSERT INTO `fares_copy` VALUES ('19','19.25');
INSERT INTO `fares_copy` VALUES ('2','2.25');
INSERT INTO `fares_copy` VALUES ('20','20.25');
INSERT INTO `fares_copy` VALUES ('3','3.25');
INSERT INTO `fares_copy` VALUES ('4','4.25');
INSERT INTO `fares_copy` VALUES ('5','5.25');
INSERT INTO `fares_copy` VALUES ('6','6.25');
INSERT INTO `fares_copy` VALUES ('7','7.25');
INSERT INTO `fares_copy` VALUES ('8','8.25');
INSERT INTO `fares_copy` VALUES ('9','9.25');
CREATE TABLE `freshet_alerts` (
  `id` bigint(20) NOT NULL,
  `kind` varchar(16) NOT NULL,
  `at` bigint(20) NOT NULL,
  `job_names` mediumtext NOT NULL,
  `message` mediumtext NOT NULL,
  `run_id` bigint(20) DEFAULT NULL,
  `caused_by` varchar(191) DEFAULT NULL,
  `silenced` tinyint(1) NOT NULL,
  `hold` tinyint(1) NOT NULL DEFAULT 0,
  PRIMARY KEY (`id`),
  KEY `freshet_alerts_at_index` (`at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `freshet_alerts` VALUES (1,'RUN_PROBLEM',1772409600000,'[\"kinds\"]','kinds: run 2 ended PARTIAL. 1 of 3 rows rejected. The first is at line 4, column id (\"three\"): Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`.',2,NULL,0,0);
INSERT INTO `freshet_alerts` VALUES (2,'RUN_PROBLEM',1772409600000,'[\"fares\"]','fares: run 11 is held, as its release looks wrong. The table is unchanged. Review it at http://127.0.0.1:39621/#/runs/11 or with `freshet diff 11`, then approve or discard it.\nLEAPT: Column \"price\" was multiplied by about 100 in 20 of 20 rows, far more than the usual 0: \"2.25\" → \"225\", \"3.25\" → \"325\", \"4.25\" → \"425\". If that is how it behaves, approve the release and the audit learns it, or set audit: false on the column.',11,NULL,0,1);
INSERT INTO `freshet_alerts` VALUES (3,'RUN_PROBLEM',1772409600000,'[\"shops\"]','shops: run 18 ended FAILED. The transform threw at line 25: Cannot read properties of undefined (reading \'such\')',18,NULL,0,0);
INSERT INTO `freshet_alerts` VALUES (4,'STALE',1772582400000,'[\"outside\"]','outside: Stale since 2026-03-03 00:00:00 UTC: no good run has ended since 2026-03-02 00:00:00 UTC, longer than staleAfter (1d).',1,NULL,0,0);
INSERT INTO `freshet_alerts` VALUES (5,'DIGEST',1772582400000,'[\"outside\",\"paused\"]','2 jobs are stale.\noutside: Stale since 2026-03-03 00:00:00 UTC: no good run has ended since 2026-03-02 00:00:00 UTC, longer than staleAfter (1d).\npaused: Paused since 2026-03-02 00:00:00 UTC; stale since 2026-03-04 00:00:00 UTC: it has had no good run since it was first seen at 2026-03-02 00:00:00 UTC, and its grace is over.',NULL,NULL,0,0);
CREATE TABLE `freshet_channels` (
  `name` varchar(191) NOT NULL,
  `type` varchar(16) NOT NULL,
  `route` mediumtext NOT NULL,
  `memory` mediumtext NOT NULL,
  `message` mediumtext DEFAULT NULL,
  `error` mediumtext DEFAULT NULL,
  `seen_at` bigint(20) NOT NULL,
  `taken_id` bigint(20) NOT NULL,
  `queued_id` bigint(20) NOT NULL,
  `paced_until` bigint(20) NOT NULL,
  `fence` bigint(20) NOT NULL,
  `failures` bigint(20) NOT NULL,
  `due_at` bigint(20) DEFAULT NULL,
  `lease_until` bigint(20) DEFAULT NULL,
  `failing_since` bigint(20) DEFAULT NULL,
  `retry_at` bigint(20) DEFAULT NULL,
  `last_delivered_at` bigint(20) DEFAULT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `freshet_checkpoints` (
  `job` varchar(768) NOT NULL,
  `saved` longtext DEFAULT NULL,
  PRIMARY KEY (`job`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `freshet_checkpoints` VALUES ('listed','{\"definition\":\"8cc798968d338384689ae75a52d361c4f3e2428a0faf682bc6c1ae23cb8dd7cf\",\"edition\":\"580951818b46497a35fc6bff31fd75ddb6fcae614cf304c5fdb5814566de0228\",\"epoch\":\"none\",\"inherits\":false,\"changed\":false,\"full\":false,\"hasParams\":false,\"backfill\":false,\"startedAt\":1772409600000,\"progressAt\":1772409603597,\"fence\":1772409600000,\"counts\":{\"read\":3,\"inserted\":0,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0},\"rejectedRows\":[],\"offered\":3,\"invalid\":0,\"keyless\":0,\"presumedKeys\":0,\"rekeyed\":false,\"kept\":true,\"stage\":{\"name\":\"freshet_work_7edfdd5cc813_1772409600000_stage_459692\",\"rows\":3,\"forNewTable\":true,\"ascending\":true,\"layout\":{\"table\":\"listed\",\"columns\":[{\"name\":\"id\",\"type\":\"text\",\"updated\":false,\"compared\":false},{\"name\":\"place\",\"type\":\"text\",\"updated\":true,\"compared\":true}],\"key\":[0],\"scope\":[],\"missing\":[],\"present\":[]},\"types\":[\"varchar(768) COLLATE utf8mb4_nopad_bin\",\"longtext COLLATE utf8mb4_nopad_bin\"],\"hasMarks\":false,\"hasParts\":false,\"partial\":false},\"accepted\":3,\"position\":null,\"paid\":\"R7xZpgMe11/v0mowll1nXUPwBitZOZHTf\",\"expiresAt\":1772668803597}');
INSERT INTO `freshet_checkpoints` VALUES ('located','{\"definition\":\"a6c151daea4779192696b248c3a004fbb92c98337599c7d5ae945506413cffa0\",\"edition\":\"f58d18d15595b84d4bc9c69e29235523d1a82840355da614f2cf2823dea76569\",\"epoch\":\"none\",\"inherits\":false,\"changed\":false,\"full\":false,\"hasParams\":false,\"backfill\":false,\"startedAt\":1772409600000,\"progressAt\":1772409604065,\"fence\":1772409600000,\"counts\":{\"read\":7,\"inserted\":0,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0},\"rejectedRows\":[],\"offered\":7,\"invalid\":0,\"keyless\":0,\"presumedKeys\":0,\"rekeyed\":true,\"stage\":{\"name\":\"freshet_work_dfc08d507edb_1772409600000_stage_cebc2d\",\"rows\":7,\"forNewTable\":true,\"ascending\":true,\"layout\":{\"table\":\"located\",\"columns\":[{\"name\":\"id\",\"type\":\"text\",\"updated\":false,\"compared\":false},{\"name\":\"place\",\"type\":\"text\",\"updated\":true,\"compared\":true}],\"key\":[0],\"scope\":[],\"missing\":[],\"present\":[]},\"types\":[\"varchar(768) COLLATE utf8mb4_nopad_bin\",\"longtext COLLATE utf8mb4_nopad_bin\"],\"hasMarks\":false,\"hasParts\":false,\"partial\":false},\"accepted\":7,\"position\":{\"at\":[4,1772409600003,14],\"losses\":0,\"afterRow\":\"WzVd\"},\"paid\":\"3arGPIQb8mQIBKiDIjmawT\",\"expiresAt\":1772668804065,\"kept\":true}');
INSERT INTO `freshet_checkpoints` VALUES ('shops','{\"definition\":\"54dce58599076fe75690bfa0c00cd11e5d7de7645b4aa28eec9d35e8df82ae50\",\"edition\":\"ca0493219a44339219afa9f8a12d1b800c3a04fcf5e650ce94772c0a4f8a929d\",\"epoch\":\"1.0\",\"inherits\":false,\"changed\":false,\"full\":false,\"hasParams\":false,\"backfill\":false,\"startedAt\":1772409600000,\"progressAt\":1772409602708,\"fence\":1772409600001,\"counts\":{\"read\":20,\"inserted\":0,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0},\"rejectedRows\":[],\"offered\":20,\"invalid\":0,\"keyless\":0,\"presumedKeys\":0,\"rekeyed\":false,\"stage\":{\"name\":\"freshet_work_ca271a0c65c8_1772409600001_stage_242241\",\"rows\":20,\"forNewTable\":false,\"ascending\":false,\"layout\":{\"table\":\"shops\",\"columns\":[{\"name\":\"id\",\"type\":\"text\",\"updated\":false,\"compared\":false},{\"name\":\"name\",\"type\":\"text\",\"updated\":true,\"compared\":true}],\"key\":[0],\"scope\":[],\"missing\":[],\"present\":[]},\"types\":[\"varchar(768) COLLATE utf8mb4_nopad_bin\",\"longtext COLLATE utf8mb4_nopad_bin\"],\"hasMarks\":true,\"hasParts\":false,\"partial\":false},\"accepted\":20,\"position\":{\"identity\":\"0fd84d6ef50de99f1d3f682a6cbdc74bf15d16e33d2a4da6a4cab04424ad45de\",\"records\":20},\"expiresAt\":1772668802708}');
CREATE TABLE `freshet_counters` (
  `name` varchar(191) NOT NULL,
  `value` bigint(20) NOT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `freshet_counters` VALUES ('alert',5);
INSERT INTO `freshet_counters` VALUES ('digest',1772535600000);
INSERT INTO `freshet_counters` VALUES ('pruning',1772409600000);
INSERT INTO `freshet_counters` VALUES ('published',11);
CREATE TABLE `freshet_deliveries` (
  `channel` varchar(191) NOT NULL,
  `alert_id` bigint(20) NOT NULL,
  `state` varchar(16) NOT NULL,
  `job_names` mediumtext NOT NULL,
  `note` mediumtext DEFAULT NULL,
  `due_at` bigint(20) DEFAULT NULL,
  `delivered_at` bigint(20) DEFAULT NULL,
  PRIMARY KEY (`alert_id`,`channel`),
  KEY `freshet_deliveries_state_channel_index` (`state`,`channel`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
CREATE TABLE `freshet_events_charges` (
  `shelf` bigint(20) NOT NULL,
  `stream` varchar(764) NOT NULL,
  `upto` bigint(20) NOT NULL,
  `body` longtext DEFAULT NULL,
  PRIMARY KEY (`shelf`,`stream`,`upto`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `freshet_events_charges` VALUES (0,'',0,'{\"key\":\"plug text\",\"rule\":{\"active\":[\"on\"],\"idle\":[\"off\"],\"ignore\":[],\"carry\":[]},\"ruledBy\":\"charges\",\"slots\":[],\"readings\":[[\"charges\",\"{\\\"time\\\":\\\"at\\\",\\\"state\\\":\\\"state\\\"}\"]],\"events\":5,\"totals\":{\"sessions\":2,\"open\":1,\"byTag\":{\"none\":1,\"start_unknown\":1},\"untagged\":1,\"untaggedMs\":3600000},\"newest\":1772362800000,\"settled\":1772362800000}');
INSERT INTO `freshet_events_charges` VALUES (1,'a',0,'[1772359200000,4,\"out\"]\n[null,\"new\",[[1772352000000,\"off\"],[1772355600000,\"on\"],[1772358000000,\"on\"],[1772359200000,\"off\"]]]');
INSERT INTO `freshet_events_charges` VALUES (1,'b',0,'[1772362800000,1,{\"start\":1772362800000,\"tie\":0,\"last\":1772362800000,\"events\":1,\"endState\":null,\"tags\":[\"start_unknown\"],\"carried\":[]}]\n[null,\"new\",[[1772362800000,\"on\"]]]');
CREATE TABLE `freshet_fences` (
  `job` varchar(768) NOT NULL,
  `fence` bigint(20) DEFAULT NULL,
  `state` longtext DEFAULT NULL,
  PRIMARY KEY (`job`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `freshet_fences` VALUES ('asking',1772409600000,'{\"clocks\":{\"readAt\":1772409603389,\"since\":1772409600000,\"changedAt\":1772409603389,\"sourceTime\":null},\"fence\":1772409600000,\"caughtUp\":\"59120fa260a9e0f1bc34f8f19ecbd52df06670956e0d9738b15431c984096a7c\",\"epoch\":\"1.0\",\"notes\":{\"table\":\"asking\",\"alwaysFilled\":[],\"everEmpty\":[],\"columns\":[\"id\"],\"expectsRows\":true},\"swept\":false,\"releases\":[{\"run\":{\"id\":\"13\",\"fence\":1772409600000},\"publication\":\"PUBLISHED\",\"changes\":{\"inserted\":1,\"updated\":0,\"deleted\":0},\"publishedAt\":1772409603390}]}');
INSERT INTO `freshet_fences` VALUES ('charges',1772409600000,'{\"clocks\":{\"readAt\":1772409603668,\"since\":1772409600000,\"changedAt\":1772409603668,\"sourceTime\":1772362800000},\"fence\":1772409600000,\"caughtUp\":\"60c8a45fe1631112706aca8049bec171a107309a505f3f3e9ed1288d745d9f52\",\"habits\":{\"edition\":\"60c8a45fe1631112706aca8049bec171a107309a505f3f3e9ed1288d745d9f52\",\"value\":{\"endsLastLine\":true}}}');
INSERT INTO `freshet_fences` VALUES ('fares',1772409600004,'{\"clocks\":{\"readAt\":1772409605884,\"since\":1772409600000,\"changedAt\":1772409606379,\"sourceTime\":null},\"fence\":1772409600004,\"caughtUp\":\"5750b1eab7e15beaf04254edabdcff9a3c0a4bf9801e9541684469f065632663\",\"epoch\":\"1.0/1.0\",\"notes\":{\"table\":\"fares\",\"audit\":{\"sizes\":[20,20,20],\"losses\":[0,0],\"columns\":[{\"name\":\"price\",\"releases\":2,\"tracks\":{\"changed\":{\"shares\":[0.05,0.05]},\"jumped\":{\"shares\":[0.05,0]}},\"steps\":[],\"climb\":0}]},\"staying\":0,\"children\":[{\"table\":\"stops\",\"audit\":{\"sizes\":[40,39,38],\"losses\":[0.025,0.0256],\"columns\":[]},\"staying\":0,\"columns\":[\"no\"],\"undo\":4}],\"expectsRows\":false,\"undo\":4},\"swept\":false,\"releases\":[{\"run\":{\"id\":\"6\",\"fence\":1772409600000},\"publication\":\"PUBLISHED\",\"changes\":{\"inserted\":60,\"updated\":0,\"deleted\":0},\"publishedAt\":1772409603882},{\"run\":{\"id\":\"7\",\"fence\":1772409600001},\"publication\":\"PUBLISHED\",\"changes\":{\"inserted\":0,\"updated\":1,\"deleted\":1},\"publishedAt\":1772409605899},{\"run\":{\"id\":\"9\",\"fence\":1772409600002},\"publication\":\"UNDONE\",\"changes\":{\"inserted\":0,\"updated\":1,\"deleted\":1},\"publishedAt\":1772409604204},{\"run\":{\"id\":\"10\",\"fence\":1772409600003},\"publication\":\"PUBLISHED\",\"changes\":{\"inserted\":1,\"updated\":1,\"deleted\":0},\"publishedAt\":1772409606379},{\"run\":{\"id\":\"11\",\"fence\":1772409600004},\"publication\":\"HELD\",\"changes\":{\"inserted\":0,\"updated\":20,\"deleted\":0}}],\"held\":{\"run\":{\"id\":\"11\",\"fence\":1772409600004},\"findings\":[{\"kind\":\"LEAPT\",\"column\":\"price\",\"rows\":20,\"message\":\"Column \\\"price\\\" was multiplied by about 100 in 20 of 20 rows, far more than the usual 0: \\\"2.25\\\" → \\\"225\\\", \\\"3.25\\\" → \\\"325\\\", \\\"4.25\\\" → \\\"425\\\". If that is how it behaves, approve the release and the audit learns it, or set audit: false on the column.\",\"examples\":[{\"key\":{\"id\":\"1\"},\"before\":\"2.25\",\"after\":\"225\"},{\"key\":{\"id\":\"3\"},\"before\":\"3.25\",\"after\":\"325\"},{\"key\":{\"id\":\"4\"},\"before\":\"4.25\",\"after\":\"425\"}],\"share\":1,\"earlierShares\":[0,0]}],\"incremental\":false,\"overtaken\":false,\"ended\":{\"pass\":{\"definition\":\"352647cc6503b974ac57287fe56155ba2b3fdb59dc9343398f070cc4825c2b10\",\"edition\":\"5750b1eab7e15beaf04254edabdcff9a3c0a4bf9801e9541684469f065632663\",\"epoch\":\"1.0/1.0\",\"inherits\":false,\"changed\":false,\"full\":false,\"hasParams\":false,\"backfill\":false,\"startedAt\":1772409600000,\"progressAt\":1772409603781,\"fence\":1772409600004,\"counts\":{\"read\":20,\"inserted\":0,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0},\"rejectedRows\":[],\"offered\":20,\"invalid\":0,\"keyless\":0,\"presumedKeys\":0,\"rekeyed\":false,\"stage\":{\"name\":\"freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7\",\"rows\":20,\"forNewTable\":false,\"ascending\":true,\"layout\":{\"table\":\"fares\",\"columns\":[{\"name\":\"id\",\"type\":\"integer\",\"updated\":false,\"compared\":false},{\"name\":\"price\",\"type\":\"decimal\",\"updated\":true,\"compared\":true}],\"key\":[0],\"scope\":[],\"missing\":[],\"present\":[]},\"types\":[\"bigint(20)\",\"decimal(65,30)\"],\"hasMarks\":true,\"hasParts\":false,\"partial\":false,\"children\":[{\"list\":\"stops\",\"items\":39,\"rejected\":0,\"name\":\"freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb\",\"rows\":39,\"forNewTable\":false,\"ascending\":true,\"layout\":{\"table\":\"stops\",\"columns\":[{\"name\":\"fare_id\",\"type\":\"integer\",\"compared\":false,\"updated\":false},{\"name\":\"no\",\"type\":\"text\",\"updated\":false,\"compared\":false}],\"key\":[0,1],\"scope\":[],\"missing\":[],\"present\":[],\"inherited\":1},\"types\":[\"bigint(20)\",\"varchar(766) COLLATE utf8mb4_nopad_bin\"],\"hasMarks\":true,\"hasParts\":false,\"hasParents\":true}]},\"accepted\":20,\"position\":{\"identity\":\"88dd76e79414851709929b499d25a0ea768c53724a1db053f473faa417f08593\",\"records\":20},\"expiresAt\":1772668803781,\"sweeps\":true},\"end\":{},\"hasCursor\":false,\"incremental\":false,\"maxRejectedRatio\":0.05,\"readAt\":1772409604768},\"changes\":{\"inserted\":0,\"updated\":20,\"deleted\":0},\"heldAt\":1772409604768,\"journal\":{\"name\":\"freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6\",\"columns\":[{\"name\":\"id\",\"type\":\"integer\",\"slot\":\"cf2c66cc80f6f\"},{\"name\":\"price\",\"type\":\"decimal\",\"slot\":\"c3b07eee0b256\"}]},\"childJournals\":[{\"name\":\"freshet_work_8e6a381d6ee5_1772409600004_held_b7e3a1\",\"columns\":[{\"name\":\"fare_id\",\"type\":\"integer\",\"slot\":\"c702677a11b09\"},{\"name\":\"no\",\"type\":\"text\",\"slot\":\"c22165039a286\"}]}]}}');
INSERT INTO `freshet_fences` VALUES ('follower',1772409600000,'{\"memory\":{\"definition\":\"7157ca2bbbeafadc9e4bd33dc3e65e029312c3a7b5efa025f7e1f2770efa0cbb\",\"value\":{\"at\":[2,1772409600001,4],\"losses\":0},\"incremental\":true,\"size\":20,\"readAt\":1772409604401},\"clocks\":{\"readAt\":1772409604401,\"since\":1772409600000,\"changedAt\":1772409604402,\"sourceTime\":null},\"fence\":1772409600000,\"caughtUp\":\"e3e9f663326e5acd4f32569392d1e443d416f55e714394704c8e08556533a460\",\"epoch\":\"1.0\",\"notes\":{\"table\":\"fares_copy\",\"columns\":[\"id\",\"price\"],\"expectsRows\":true},\"swept\":false,\"releases\":[{\"run\":{\"id\":\"8\",\"fence\":1772409600000},\"publication\":\"PUBLISHED\",\"changes\":{\"inserted\":20,\"updated\":0,\"deleted\":0},\"publishedAt\":1772409604402}]}');
INSERT INTO `freshet_fences` VALUES ('kinds',1772409600000,'{\"clocks\":{\"readAt\":1772409605022,\"since\":1772409600000,\"changedAt\":1772409605022,\"sourceTime\":1772359200000},\"fence\":1772409600000,\"caughtUp\":\"c33c26d5519b40bde04b1dab2b701f578c3f1b55b701d1a54425dc7361ae5909\",\"epoch\":\"1.0\",\"habits\":{\"edition\":\"c33c26d5519b40bde04b1dab2b701f578c3f1b55b701d1a54425dc7361ae5909\",\"value\":{\"endsLastLine\":true}},\"notes\":{\"table\":\"kinds\",\"alwaysFilled\":[],\"everEmpty\":[],\"expectsRows\":true},\"swept\":false,\"releases\":[{\"run\":{\"id\":\"2\",\"fence\":1772409600000},\"publication\":\"PUBLISHED\",\"changes\":{\"inserted\":2,\"updated\":0,\"deleted\":0},\"publishedAt\":1772409605033}]}');
INSERT INTO `freshet_fences` VALUES ('listed',1772409600000,NULL);
INSERT INTO `freshet_fences` VALUES ('located',1772409600000,NULL);
INSERT INTO `freshet_fences` VALUES ('newer',1772409600000,'{\"memory\":{\"definition\":\"df2ffe79747865b061d90e40c2d48dfd34b492b994e00d9a5e98cccca6498293\",\"value\":{\"source\":\"9LEY2_lIMYDs5S_ehJZcgW-UhvMMjEkeZyqI9S0M4fQ\",\"mark\":[\"number\",\"20\"],\"recent\":{\"to\":[\"number\",\"20\"],\"listed\":[[[\"number\",\"19\"],1],[[\"number\",\"18\"],1],[[\"number\",\"17\"],1],[[\"number\",\"16\"],1],[[\"number\",\"15\"],1],[[\"number\",\"14\"],1],[[\"number\",\"13\"],1],[[\"number\",\"12\"],1],[[\"number\",\"11\"],1],[[\"number\",\"10\"],1],[[\"number\",\"9\"],1],[[\"number\",\"8\"],1],[[\"number\",\"7\"],1],[[\"number\",\"6\"],1],[[\"number\",\"5\"],1],[[\"number\",\"4\"],1],[[\"number\",\"3\"],1],[[\"number\",\"2\"],1],[[\"number\",\"1\"],1]],\"others\":0}},\"incremental\":true,\"size\":20,\"readAt\":1772409603673},\"clocks\":{\"readAt\":1772409603673,\"since\":1772409600000,\"changedAt\":1772409603673,\"sourceTime\":null},\"fence\":1772409600000,\"caughtUp\":\"9540b6293837cfa67e9dcd432fc98768df2aa3327212ca45f38cd12ef8649c10\",\"epoch\":\"1.0\",\"notes\":{\"table\":\"newer\",\"columns\":[\"id\",\"price\"],\"expectsRows\":true},\"swept\":false,\"releases\":[{\"run\":{\"id\":\"12\",\"fence\":1772409600000},\"publication\":\"PUBLISHED\",\"changes\":{\"inserted\":20,\"updated\":0,\"deleted\":0},\"publishedAt\":1772409603673}]}');
INSERT INTO `freshet_fences` VALUES ('regions',1772409600000,'{\"clocks\":{\"readAt\":1772409603821,\"since\":1772409600000,\"changedAt\":1772409603821,\"sourceTime\":null},\"fence\":1772409600000,\"caughtUp\":\"603d16f911225a5b0548c6ad64fbe70de45084384851adb2211b93986253b7aa\",\"epoch\":\"1.0\",\"notes\":{\"table\":\"regions\",\"columns\":[\"id\"],\"expectsRows\":true},\"swept\":true,\"releases\":[{\"run\":{\"id\":\"4\",\"fence\":1772409600000},\"publication\":\"PUBLISHED\",\"changes\":{\"inserted\":4,\"updated\":0,\"deleted\":0},\"publishedAt\":1772409603822}]}');
INSERT INTO `freshet_fences` VALUES ('shops',1772409600001,'{\"clocks\":{\"readAt\":1772409603477,\"since\":1772409600000,\"changedAt\":1772409603477,\"sourceTime\":null},\"fence\":1772409600000,\"caughtUp\":\"ca0493219a44339219afa9f8a12d1b800c3a04fcf5e650ce94772c0a4f8a929d\",\"epoch\":\"1.0\",\"habits\":{\"edition\":\"ca0493219a44339219afa9f8a12d1b800c3a04fcf5e650ce94772c0a4f8a929d\",\"value\":{\"endsLastLine\":true}},\"notes\":{\"table\":\"shops\",\"columns\":[\"id\",\"name\"],\"expectsRows\":true},\"swept\":true,\"releases\":[{\"run\":{\"id\":\"5\",\"fence\":1772409600000},\"publication\":\"PUBLISHED\",\"changes\":{\"inserted\":20,\"updated\":0,\"deleted\":0},\"publishedAt\":1772409603478}]}');
CREATE TABLE `freshet_format` (
  `version` bigint(20) NOT NULL,
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `freshet_format` VALUES (2);
CREATE TABLE `freshet_instances` (
  `id` varchar(191) NOT NULL,
  `alive_until` bigint(20) NOT NULL,
  `stopped_at` bigint(20) DEFAULT NULL,
  `definition_hashes` mediumtext NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `freshet_instances` VALUES ('host:31265:e85377',1772582415000,1772582400000,'[\"6882fd02d1cbf5862098533093948c23\",\"5dcce6e659785b9573924eaedcfd3bd8\",\"2c19fd04f4428a6682002dc3a63fbd19\",\"011af2e897cbd1ae18e2b2e4abff1edc\",\"2ea183336c420562de6016ea1417d072\",\"1c03986d33c2f687c4bf917f218fedd9\",\"cf461c01b5eb075c60cb4feb98a7637a\",\"016e6cdc8f7cf4d2a69a4ea8ac0391b1\",\"f207994de2c1aa16ba6ce5788878c931\",\"9e3514473d2a61c108c55d72c62f6b41\",\"419f4bf2dbb5b5a7bf37599634bb95fc\",\"1099529a1fc2d2a5d875bedc34fff5d2\"]');
CREATE TABLE `freshet_job_actions` (
  `id` bigint(20) unsigned NOT NULL AUTO_INCREMENT,
  `job_name` varchar(191) NOT NULL,
  `kind` varchar(16) NOT NULL,
  `at` bigint(20) NOT NULL,
  `actor` mediumtext NOT NULL,
  `note` mediumtext DEFAULT NULL,
  `until` bigint(20) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `freshet_job_actions_job_name_index` (`job_name`)
) ENGINE=InnoDB AUTO_INCREMENT=2 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `freshet_job_actions` VALUES (1,'paused','PAUSE',1772409600000,'admin','Until the audit.',NULL);
CREATE TABLE `freshet_jobs` (
  `name` varchar(191) NOT NULL,
  `first_seen_at` bigint(20) NOT NULL,
  `definition_hash` varchar(191) NOT NULL,
  `title` mediumtext NOT NULL,
  `dataset` varchar(191) NOT NULL,
  `run_after` varchar(191) DEFAULT NULL,
  `problem` mediumtext DEFAULT NULL,
  `description_text` mediumtext NOT NULL,
  `cadence` mediumtext DEFAULT NULL,
  `recent_reads` mediumtext NOT NULL,
  `alerted` varchar(191) DEFAULT NULL,
  `problem_silenced` tinyint(1) NOT NULL,
  `next_slot_at` bigint(20) DEFAULT NULL,
  `queued_until` bigint(20) DEFAULT NULL,
  `lease_until` bigint(20) DEFAULT NULL,
  `check_at` bigint(20) DEFAULT NULL,
  `fence` bigint(20) NOT NULL,
  `clock_fence` bigint(20) NOT NULL,
  `losses` bigint(20) NOT NULL,
  `problem_level` bigint(20) NOT NULL,
  `queued_run_id` bigint(20) DEFAULT NULL,
  `lease_run_id` bigint(20) DEFAULT NULL,
  `held_until` bigint(20) DEFAULT NULL,
  `last_run_id` bigint(20) DEFAULT NULL,
  `last_run_ended_at` bigint(20) DEFAULT NULL,
  `last_success_at` bigint(20) DEFAULT NULL,
  `last_success_started_at` bigint(20) DEFAULT NULL,
  `last_changed_at` bigint(20) DEFAULT NULL,
  `source_time` bigint(20) DEFAULT NULL,
  `late_at` bigint(20) DEFAULT NULL,
  `overdue_at` bigint(20) DEFAULT NULL,
  `stale_alert_id` bigint(20) DEFAULT NULL,
  `paused_at` bigint(20) DEFAULT NULL,
  `silenced_until` bigint(20) DEFAULT NULL,
  `retired_at` bigint(20) DEFAULT NULL,
  `held_run_id` bigint(20) DEFAULT NULL,
  `decision_run_id` bigint(20) DEFAULT NULL,
  `data_fence` bigint(20) DEFAULT NULL,
  `data_clocks` mediumtext DEFAULT NULL,
  `data_lost_at` bigint(20) DEFAULT NULL,
  `parked` mediumtext DEFAULT NULL,
  `mended_at` bigint(20) DEFAULT NULL,
  PRIMARY KEY (`name`),
  KEY `freshet_jobs_dataset_index` (`dataset`),
  KEY `freshet_jobs_run_after_index` (`run_after`),
  KEY `freshet_jobs_next_slot_at_index` (`next_slot_at`),
  KEY `freshet_jobs_queued_until_index` (`queued_until`),
  KEY `freshet_jobs_lease_until_index` (`lease_until`),
  KEY `freshet_jobs_check_at_index` (`check_at`),
  KEY `freshet_jobs_decision_run_id_index` (`decision_run_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `freshet_jobs` VALUES ('asking',1772409600000,'6882fd02d1cbf5862098533093948c23','asking','asking',NULL,NULL,'{\"kind\":\"sync\",\"title\":\"asking\",\"dataset\":\"asking\",\"timeout\":\"1h\",\"retries\":0,\"retryDelay\":\"2s\",\"catchUp\":true,\"table\":{\"kind\":\"table\",\"name\":\"asking\",\"mode\":\"upsert\",\"key\":[\"id\"],\"groupBy\":[]}}',NULL,'[1]',NULL,0,NULL,NULL,NULL,NULL,1772409600000,1772409600000,0,0,NULL,NULL,NULL,13,1772409600000,1772409600000,1772409600000,1772409600000,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1772409600000,'{\"readAt\":1772409603389,\"since\":1772409600000,\"changedAt\":1772409603389,\"sourceTime\":null}',NULL,NULL,NULL);
INSERT INTO `freshet_jobs` VALUES ('charges',1772409600000,'5dcce6e659785b9573924eaedcfd3bd8','charges','charges',NULL,NULL,'{\"kind\":\"sync\",\"title\":\"charges\",\"dataset\":\"charges\",\"timeout\":\"1h\",\"retries\":0,\"retryDelay\":\"2s\",\"catchUp\":true,\"table\":{\"kind\":\"sessions\",\"name\":\"charges\",\"mode\":\"upsert\",\"key\":[\"plug\"],\"columns\":[{\"name\":\"plug\",\"type\":\"text\"},{\"name\":\"started_at\",\"type\":\"timestamp\"},{\"name\":\"ended_at\",\"type\":\"timestamp\"},{\"name\":\"duration_seconds\",\"type\":\"number\"},{\"name\":\"end_state\",\"type\":\"text\"},{\"name\":\"events\",\"type\":\"integer\"},{\"name\":\"tags\",\"type\":\"json\"}],\"groupBy\":[\"tags\"]}}',NULL,'[5]',NULL,0,NULL,NULL,NULL,NULL,1772409600000,1772409600000,0,0,NULL,NULL,NULL,3,1772409600000,1772409600000,1772409600000,1772409600000,1772362800000,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1772409600000,'{\"readAt\":1772409603668,\"since\":1772409600000,\"changedAt\":1772409603668,\"sourceTime\":1772362800000}',NULL,NULL,NULL);
INSERT INTO `freshet_jobs` VALUES ('fares',1772409600000,'2c19fd04f4428a6682002dc3a63fbd19','fares','fares',NULL,NULL,'{\"kind\":\"sync\",\"title\":\"fares\",\"dataset\":\"fares\",\"timeout\":\"1h\",\"retries\":0,\"retryDelay\":\"2s\",\"catchUp\":true,\"table\":{\"kind\":\"table\",\"name\":\"fares\",\"mode\":\"mirror\",\"key\":[\"id\"],\"columns\":[{\"name\":\"id\",\"type\":\"integer\"},{\"name\":\"price\",\"type\":\"decimal\"}],\"groupBy\":[],\"children\":[{\"kind\":\"table\",\"name\":\"stops\",\"mode\":\"upsert\",\"key\":[\"fare_id\",\"no\"],\"groupBy\":[]}]}}',NULL,'[60,59,58]',NULL,0,NULL,NULL,NULL,NULL,1772409600004,1772409600003,0,3,NULL,NULL,NULL,11,1772409600000,1772409605884,1772409600000,1772409606379,NULL,NULL,NULL,NULL,NULL,NULL,NULL,11,NULL,1772409600004,'{\"readAt\":1772409605884,\"since\":1772409600000,\"changedAt\":1772409606379,\"sourceTime\":null}',NULL,NULL,NULL);
INSERT INTO `freshet_jobs` VALUES ('follower',1772409600000,'011af2e897cbd1ae18e2b2e4abff1edc','follower','fares_copy',NULL,NULL,'{\"kind\":\"sync\",\"title\":\"follower\",\"dataset\":\"fares_copy\",\"timeout\":\"1h\",\"retries\":0,\"retryDelay\":\"2s\",\"catchUp\":true,\"table\":{\"kind\":\"table\",\"name\":\"fares_copy\",\"mode\":\"upsert\",\"key\":[\"id\"],\"groupBy\":[]}}',NULL,'[]',NULL,0,NULL,NULL,NULL,NULL,1772409600000,1772409600000,0,0,NULL,NULL,NULL,8,1772409600000,1772409600000,1772409600000,1772409600000,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1772409600000,'{\"readAt\":1772409604401,\"since\":1772409600000,\"changedAt\":1772409604402,\"sourceTime\":null}',NULL,NULL,NULL);
INSERT INTO `freshet_jobs` VALUES ('kinds',1772409600000,'2ea183336c420562de6016ea1417d072','kinds','kinds',NULL,NULL,'{\"kind\":\"sync\",\"title\":\"kinds\",\"dataset\":\"kinds\",\"timeout\":\"1h\",\"retries\":0,\"retryDelay\":\"2s\",\"catchUp\":true,\"table\":{\"kind\":\"table\",\"name\":\"kinds\",\"mode\":\"upsert\",\"key\":[\"id\"],\"columns\":[{\"name\":\"id\",\"type\":\"integer\"},{\"name\":\"name\",\"type\":\"text\"},{\"name\":\"price\",\"type\":\"number\"},{\"name\":\"open\",\"type\":\"boolean\"},{\"name\":\"day\",\"type\":\"date\"},{\"name\":\"at\",\"type\":\"timestamp\"},{\"name\":\"tags\",\"type\":\"json\"}],\"groupBy\":[\"open\"]}}',NULL,'[3]',NULL,0,NULL,NULL,NULL,NULL,1772409600000,1772409600000,0,1,NULL,NULL,NULL,2,1772409600000,1772409600000,1772409600000,1772409600000,1772359200000,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1772409600000,'{\"readAt\":1772409605022,\"since\":1772409600000,\"changedAt\":1772409605022,\"sourceTime\":1772359200000}',NULL,NULL,NULL);
INSERT INTO `freshet_jobs` VALUES ('listed',1772409600000,'1c03986d33c2f687c4bf917f218fedd9','listed','listed',NULL,NULL,'{\"kind\":\"sync\",\"title\":\"listed\",\"dataset\":\"listed\",\"timeout\":\"1h\",\"retries\":0,\"retryDelay\":\"2s\",\"catchUp\":true,\"table\":{\"kind\":\"table\",\"name\":\"listed\",\"mode\":\"mirror\",\"key\":[\"id\"],\"groupBy\":[]}}',NULL,'[]',NULL,0,NULL,1772625603190,NULL,NULL,1772409600000,0,0,0,15,NULL,NULL,14,1772409600000,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1772409600000,'{\"readAt\":null,\"since\":null,\"changedAt\":null,\"sourceTime\":null}',NULL,'{\"until\":1772625603190,\"done\":3}',NULL);
INSERT INTO `freshet_jobs` VALUES ('located',1772409600000,'cf461c01b5eb075c60cb4feb98a7637a','located','located',NULL,NULL,'{\"kind\":\"sync\",\"title\":\"located\",\"dataset\":\"located\",\"timeout\":\"1h\",\"retries\":0,\"retryDelay\":\"2s\",\"catchUp\":true,\"table\":{\"kind\":\"table\",\"name\":\"located\",\"mode\":\"upsert\",\"key\":[\"id\"],\"groupBy\":[]}}',NULL,'[]',NULL,0,NULL,1772625604007,NULL,NULL,1772409600000,0,0,0,17,NULL,NULL,16,1772409600000,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1772409600000,'{\"readAt\":null,\"since\":null,\"changedAt\":null,\"sourceTime\":null}',NULL,'{\"until\":1772625604007,\"done\":7}',NULL);
INSERT INTO `freshet_jobs` VALUES ('newer',1772409600000,'016e6cdc8f7cf4d2a69a4ea8ac0391b1','newer','newer',NULL,NULL,'{\"kind\":\"sync\",\"title\":\"newer\",\"dataset\":\"newer\",\"timeout\":\"1h\",\"retries\":0,\"retryDelay\":\"2s\",\"catchUp\":true,\"table\":{\"kind\":\"table\",\"name\":\"newer\",\"mode\":\"upsert\",\"key\":[\"id\"],\"groupBy\":[]}}',NULL,'[]',NULL,0,NULL,NULL,NULL,NULL,1772409600000,1772409600000,0,0,NULL,NULL,NULL,12,1772409600000,1772409600000,1772409600000,1772409600000,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1772409600000,'{\"readAt\":1772409603673,\"since\":1772409600000,\"changedAt\":1772409603673,\"sourceTime\":null}',NULL,NULL,NULL);
INSERT INTO `freshet_jobs` VALUES ('outside',1772409600000,'f207994de2c1aa16ba6ce5788878c931','outside','outside',NULL,NULL,'{\"kind\":\"external\",\"title\":\"outside\",\"dataset\":\"outside\",\"freshness\":{\"staleAfter\":\"1d\"},\"timeout\":\"1h\",\"retries\":0,\"retryDelay\":\"2s\",\"catchUp\":true}',NULL,'[]','aloud',0,NULL,NULL,NULL,NULL,1772409600000,1772409600000,0,0,NULL,NULL,NULL,1,1772409600000,1772409600000,1772409600000,1772409600000,NULL,NULL,1772496000000,4,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_jobs` VALUES ('paused',1772409600000,'9e3514473d2a61c108c55d72c62f6b41','paused','paused',NULL,NULL,'{\"kind\":\"run\",\"title\":\"paused\",\"dataset\":\"paused\",\"schedule\":\"0 3 * * *\",\"timeout\":\"1h\",\"retries\":0,\"retryDelay\":\"2s\",\"catchUp\":true}','{\"schedule\":\"0 3 * * *\",\"anchorAt\":1772409600000,\"toleranceMs\":3600000,\"followsPace\":true}','[]',NULL,0,1772593200000,NULL,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1772582400000,NULL,1772409600000,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_jobs` VALUES ('regions',1772409600000,'419f4bf2dbb5b5a7bf37599634bb95fc','regions','regions',NULL,NULL,'{\"kind\":\"sync\",\"title\":\"regions\",\"dataset\":\"regions\",\"timeout\":\"1h\",\"retries\":0,\"retryDelay\":\"2s\",\"catchUp\":true,\"table\":{\"kind\":\"table\",\"name\":\"regions\",\"mode\":\"mirror\",\"key\":[\"id\"],\"groupBy\":[]}}',NULL,'[4]',NULL,0,NULL,NULL,NULL,NULL,1772409600000,1772409600000,0,0,NULL,NULL,NULL,4,1772409600000,1772409600000,1772409600000,1772409600000,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1772409600000,'{\"readAt\":1772409603821,\"since\":1772409600000,\"changedAt\":1772409603821,\"sourceTime\":null}',NULL,NULL,NULL);
INSERT INTO `freshet_jobs` VALUES ('shops',1772409600000,'1099529a1fc2d2a5d875bedc34fff5d2','shops','shops',NULL,NULL,'{\"kind\":\"sync\",\"title\":\"shops\",\"dataset\":\"shops\",\"timeout\":\"1h\",\"retries\":0,\"retryDelay\":\"2s\",\"catchUp\":true,\"table\":{\"kind\":\"table\",\"name\":\"shops\",\"mode\":\"mirror\",\"key\":[\"id\"],\"groupBy\":[]}}',NULL,'[20]',NULL,0,NULL,NULL,NULL,NULL,1772409600001,1772409600000,0,4,NULL,NULL,NULL,18,1772409600000,1772409600000,1772409600000,1772409600000,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1772409600001,'{\"readAt\":1772409603477,\"since\":1772409600000,\"changedAt\":1772409603477,\"sourceTime\":null}',NULL,NULL,NULL);
CREATE TABLE `freshet_journal_23b53a5f7119168e` (
  `freshet_id` bigint(20) NOT NULL,
  `freshet_release` bigint(20) NOT NULL,
  `freshet_op` char(1) NOT NULL,
  `c702677a11b09` bigint(20) DEFAULT NULL,
  `c22165039a286` varchar(766) DEFAULT NULL,
  PRIMARY KEY (`freshet_id`),
  KEY `freshet_index_a109a0ebf46e81a6` (`c702677a11b09`,`c22165039a286`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `freshet_journal_23b53a5f7119168e` VALUES (80,2,'D',1,'2');
INSERT INTO `freshet_journal_23b53a5f7119168e` VALUES (160,3,'D',2,'2');
INSERT INTO `freshet_journal_23b53a5f7119168e` VALUES (165,4,'I',2,'2');
CREATE TABLE `freshet_journal_8e6a381d6ee50804` (
  `freshet_id` bigint(20) NOT NULL,
  `freshet_release` bigint(20) NOT NULL,
  `freshet_op` char(1) NOT NULL,
  `cf2c66cc80f6f` bigint(20) DEFAULT NULL,
  `c3b07eee0b256` decimal(65,30) DEFAULT NULL,
  PRIMARY KEY (`freshet_id`),
  KEY `freshet_index_c81033c0b4057cdc` (`cf2c66cc80f6f`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `freshet_journal_8e6a381d6ee50804` VALUES (2,2,'U',1,1.250000000000000000000000000000);
INSERT INTO `freshet_journal_8e6a381d6ee50804` VALUES (3,2,'U',1,2.250000000000000000000000000000);
INSERT INTO `freshet_journal_8e6a381d6ee50804` VALUES (8,3,'U',2,2.250000000000000000000000000000);
INSERT INTO `freshet_journal_8e6a381d6ee50804` VALUES (9,3,'U',2,3.250000000000000000000000000000);
INSERT INTO `freshet_journal_8e6a381d6ee50804` VALUES (12,4,'U',2,3.250000000000000000000000000000);
INSERT INTO `freshet_journal_8e6a381d6ee50804` VALUES (13,4,'U',2,2.250000000000000000000000000000);
CREATE TABLE `freshet_migrations` (
  `id` int(10) unsigned NOT NULL AUTO_INCREMENT,
  `name` varchar(255) DEFAULT NULL,
  `executed_at` datetime DEFAULT current_timestamp(),
  PRIMARY KEY (`id`)
) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
INSERT INTO `freshet_migrations` VALUES (1,'001-history','2027-01-01 10:32:52');
INSERT INTO `freshet_migrations` VALUES (2,'002-releases','2027-01-01 10:32:52');
CREATE TABLE `freshet_notes_70ea8b33fc87_61564c95` (
  `k0` varchar(768) NOT NULL,
  `part` longtext DEFAULT NULL,
  `missed` int(11) DEFAULT NULL,
  PRIMARY KEY (`k0`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `freshet_notes_70ea8b33fc87_61564c95` VALUES ('north 1','\"region=north\"',NULL);
INSERT INTO `freshet_notes_70ea8b33fc87_61564c95` VALUES ('north 2','\"region=north\"',NULL);
INSERT INTO `freshet_notes_70ea8b33fc87_61564c95` VALUES ('south 1','\"region=south\"',NULL);
INSERT INTO `freshet_notes_70ea8b33fc87_61564c95` VALUES ('south 2','\"region=south\"',NULL);
CREATE TABLE `freshet_releases` (
  `table_name` varchar(766) NOT NULL,
  `release_number` bigint(20) NOT NULL,
  `job` longtext DEFAULT NULL,
  `fence` bigint(20) DEFAULT NULL,
  `journaled` bigint(20) DEFAULT NULL,
  `summary` longtext DEFAULT NULL,
  `details` longtext DEFAULT NULL,
  PRIMARY KEY (`table_name`,`release_number`),
  KEY `freshet_releases_fence` (`fence`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `freshet_releases` VALUES ('asking',1,'asking',1772409600000,0,'{\"job\":\"asking\",\"run\":{\"id\":\"13\",\"fence\":1772409600000},\"publishedAt\":1772409603353,\"expiresAt\":1775001603353,\"changes\":{\"inserted\":1,\"updated\":0,\"deleted\":0},\"number\":1,\"ids\":[0,0],\"mark\":\"first load\"}','{\"layout\":{\"table\":\"asking\",\"columns\":[{\"name\":\"id\",\"type\":\"text\",\"updated\":false,\"compared\":false}],\"key\":[0],\"scope\":[],\"missing\":[],\"present\":[]},\"columns\":[],\"before\":{\"clocks\":{\"readAt\":null,\"since\":null,\"changedAt\":null,\"sourceTime\":null}}}');
INSERT INTO `freshet_releases` VALUES ('fares',1,'fares',1772409600000,0,'{\"job\":\"fares\",\"run\":{\"id\":\"6\",\"fence\":1772409600000},\"publishedAt\":1772409603851,\"expiresAt\":1775001603851,\"changes\":{\"inserted\":20,\"updated\":0,\"deleted\":0},\"children\":[{\"table\":\"stops\",\"number\":1,\"changes\":{\"inserted\":40,\"updated\":0,\"deleted\":0}}],\"number\":1,\"ids\":[0,0],\"mark\":\"first load\"}','{\"layout\":{\"table\":\"fares\",\"columns\":[{\"name\":\"id\",\"type\":\"integer\",\"updated\":false,\"compared\":false},{\"name\":\"price\",\"type\":\"decimal\",\"updated\":true,\"compared\":true}],\"key\":[0],\"scope\":[],\"missing\":[],\"present\":[]},\"columns\":[],\"before\":{\"clocks\":{\"readAt\":null,\"since\":null,\"changedAt\":null,\"sourceTime\":null}}}');
INSERT INTO `freshet_releases` VALUES ('fares',2,'fares',1772409600001,1,'{\"job\":\"fares\",\"run\":{\"id\":\"7\",\"fence\":1772409600001},\"publishedAt\":1772409605839,\"expiresAt\":1775001605839,\"changes\":{\"inserted\":0,\"updated\":1,\"deleted\":0},\"children\":[{\"table\":\"stops\",\"number\":2,\"changes\":{\"inserted\":0,\"updated\":0,\"deleted\":1}}],\"number\":2,\"ids\":[0,4]}','{\"layout\":{\"table\":\"fares\",\"columns\":[{\"name\":\"id\",\"type\":\"integer\",\"updated\":false,\"compared\":false},{\"name\":\"price\",\"type\":\"decimal\",\"updated\":true,\"compared\":true}],\"key\":[0],\"scope\":[],\"missing\":[],\"present\":[]},\"columns\":[{\"name\":\"id\",\"type\":\"integer\",\"slot\":\"cf2c66cc80f6f\"},{\"name\":\"price\",\"type\":\"decimal\",\"slot\":\"c3b07eee0b256\"}],\"before\":{\"caughtUp\":\"5750b1eab7e15beaf04254edabdcff9a3c0a4bf9801e9541684469f065632663\",\"epoch\":\"1.0/1.0\",\"clocks\":{\"readAt\":1772409603881,\"since\":1772409600000,\"changedAt\":1772409603882,\"sourceTime\":null}}}');
INSERT INTO `freshet_releases` VALUES ('fares',3,'fares',1772409600002,1,'{\"job\":\"fares\",\"run\":{\"id\":\"9\",\"fence\":1772409600002},\"publishedAt\":1772409604204,\"expiresAt\":1775001604204,\"changes\":{\"inserted\":0,\"updated\":1,\"deleted\":0},\"children\":[{\"table\":\"stops\",\"number\":3,\"changes\":{\"inserted\":0,\"updated\":0,\"deleted\":1}}],\"number\":3,\"ids\":[4,10]}','{\"layout\":{\"table\":\"fares\",\"columns\":[{\"name\":\"id\",\"type\":\"integer\",\"updated\":false,\"compared\":false},{\"name\":\"price\",\"type\":\"decimal\",\"updated\":true,\"compared\":true}],\"key\":[0],\"scope\":[],\"missing\":[],\"present\":[]},\"columns\":[{\"name\":\"id\",\"type\":\"integer\",\"slot\":\"cf2c66cc80f6f\"},{\"name\":\"price\",\"type\":\"decimal\",\"slot\":\"c3b07eee0b256\"}],\"before\":{\"caughtUp\":\"5750b1eab7e15beaf04254edabdcff9a3c0a4bf9801e9541684469f065632663\",\"epoch\":\"1.0/1.0\",\"clocks\":{\"readAt\":1772409605884,\"since\":1772409600000,\"changedAt\":1772409605898,\"sourceTime\":null}}}');
INSERT INTO `freshet_releases` VALUES ('fares',4,'fares',1772409600003,1,'{\"job\":\"fares\",\"run\":{\"id\":\"10\",\"fence\":1772409600003},\"publishedAt\":1772409606379,\"expiresAt\":1775001606379,\"changes\":{\"inserted\":0,\"updated\":1,\"deleted\":0},\"undoes\":3,\"children\":[{\"table\":\"stops\",\"number\":4,\"changes\":{\"inserted\":1,\"updated\":0,\"deleted\":0}}],\"number\":4,\"ids\":[10,14]}','{\"layout\":{\"table\":\"fares\",\"columns\":[{\"name\":\"id\",\"type\":\"integer\",\"updated\":false,\"compared\":false},{\"name\":\"price\",\"type\":\"decimal\",\"updated\":true,\"compared\":true}],\"key\":[0],\"scope\":[],\"missing\":[],\"present\":[]},\"columns\":[{\"name\":\"id\",\"type\":\"integer\",\"slot\":\"cf2c66cc80f6f\"},{\"name\":\"price\",\"type\":\"decimal\",\"slot\":\"c3b07eee0b256\"}],\"before\":{\"caughtUp\":\"5750b1eab7e15beaf04254edabdcff9a3c0a4bf9801e9541684469f065632663\",\"epoch\":\"1.0/1.0\",\"clocks\":{\"readAt\":1772409604221,\"since\":1772409600000,\"changedAt\":1772409604237,\"sourceTime\":null}}}');
INSERT INTO `freshet_releases` VALUES ('fares_copy',1,'follower',1772409600000,0,'{\"job\":\"follower\",\"run\":{\"id\":\"8\",\"fence\":1772409600000},\"publishedAt\":1772409604351,\"expiresAt\":1775001604351,\"changes\":{\"inserted\":20,\"updated\":0,\"deleted\":0},\"number\":1,\"ids\":[0,0],\"mark\":\"first load\"}','{\"layout\":{\"table\":\"fares_copy\",\"columns\":[{\"name\":\"id\",\"type\":\"text\",\"updated\":false,\"compared\":false},{\"name\":\"price\",\"type\":\"text\",\"updated\":true,\"compared\":true}],\"key\":[0],\"scope\":[],\"missing\":[],\"present\":[]},\"columns\":[],\"before\":{\"clocks\":{\"readAt\":null,\"since\":null,\"changedAt\":null,\"sourceTime\":null}}}');
INSERT INTO `freshet_releases` VALUES ('kinds',1,'kinds',1772409600000,0,'{\"job\":\"kinds\",\"run\":{\"id\":\"2\",\"fence\":1772409600000},\"publishedAt\":1772409604956,\"expiresAt\":1775001604956,\"changes\":{\"inserted\":2,\"updated\":0,\"deleted\":0},\"number\":1,\"ids\":[0,0],\"mark\":\"first load\"}','{\"layout\":{\"table\":\"kinds\",\"columns\":[{\"name\":\"id\",\"type\":\"integer\",\"updated\":false,\"compared\":false},{\"name\":\"name\",\"type\":\"text\",\"updated\":true,\"compared\":true},{\"name\":\"price\",\"type\":\"number\",\"updated\":true,\"compared\":true},{\"name\":\"open\",\"type\":\"boolean\",\"updated\":true,\"compared\":true},{\"name\":\"day\",\"type\":\"date\",\"updated\":true,\"compared\":true},{\"name\":\"at\",\"type\":\"timestamp\",\"updated\":true,\"compared\":true},{\"name\":\"tags\",\"type\":\"json\",\"updated\":true,\"compared\":true}],\"key\":[0],\"scope\":[],\"missing\":[],\"present\":[]},\"columns\":[],\"before\":{\"clocks\":{\"readAt\":null,\"since\":null,\"changedAt\":null,\"sourceTime\":null}}}');
INSERT INTO `freshet_releases` VALUES ('newer',1,'newer',1772409600000,0,'{\"job\":\"newer\",\"run\":{\"id\":\"12\",\"fence\":1772409600000},\"publishedAt\":1772409603617,\"expiresAt\":1775001603617,\"changes\":{\"inserted\":20,\"updated\":0,\"deleted\":0},\"number\":1,\"ids\":[0,0],\"mark\":\"first load\"}','{\"layout\":{\"table\":\"newer\",\"columns\":[{\"name\":\"id\",\"type\":\"text\",\"updated\":false,\"compared\":false},{\"name\":\"price\",\"type\":\"text\",\"updated\":true,\"compared\":true}],\"key\":[0],\"scope\":[],\"missing\":[],\"present\":[]},\"columns\":[],\"before\":{\"clocks\":{\"readAt\":null,\"since\":null,\"changedAt\":null,\"sourceTime\":null}}}');
INSERT INTO `freshet_releases` VALUES ('regions',1,'regions',1772409600000,0,'{\"job\":\"regions\",\"run\":{\"id\":\"4\",\"fence\":1772409600000},\"publishedAt\":1772409603760,\"expiresAt\":1775001603760,\"changes\":{\"inserted\":4,\"updated\":0,\"deleted\":0},\"number\":1,\"ids\":[0,0],\"mark\":\"first load\"}','{\"layout\":{\"table\":\"regions\",\"columns\":[{\"name\":\"id\",\"type\":\"text\",\"updated\":false,\"compared\":false}],\"key\":[0],\"scope\":[],\"missing\":[],\"present\":[]},\"columns\":[],\"before\":{\"clocks\":{\"readAt\":null,\"since\":null,\"changedAt\":null,\"sourceTime\":null}}}');
INSERT INTO `freshet_releases` VALUES ('shops',1,'shops',1772409600000,0,'{\"job\":\"shops\",\"run\":{\"id\":\"5\",\"fence\":1772409600000},\"publishedAt\":1772409603433,\"expiresAt\":1775001603433,\"changes\":{\"inserted\":20,\"updated\":0,\"deleted\":0},\"number\":1,\"ids\":[0,0],\"mark\":\"first load\"}','{\"layout\":{\"table\":\"shops\",\"columns\":[{\"name\":\"id\",\"type\":\"text\",\"updated\":false,\"compared\":false},{\"name\":\"name\",\"type\":\"text\",\"updated\":true,\"compared\":true}],\"key\":[0],\"scope\":[],\"missing\":[],\"present\":[]},\"columns\":[],\"before\":{\"clocks\":{\"readAt\":null,\"since\":null,\"changedAt\":null,\"sourceTime\":null}}}');
INSERT INTO `freshet_releases` VALUES ('stops',1,'fares',1772409600000,0,'{\"job\":\"fares\",\"run\":{\"id\":\"6\",\"fence\":1772409600000},\"publishedAt\":1772409603822,\"expiresAt\":1775001603822,\"changes\":{\"inserted\":40,\"updated\":0,\"deleted\":0},\"number\":1,\"ids\":[0,0],\"mark\":\"first load\"}','{\"layout\":{\"table\":\"stops\",\"columns\":[{\"name\":\"fare_id\",\"type\":\"integer\",\"compared\":false,\"updated\":false},{\"name\":\"no\",\"type\":\"text\",\"updated\":false,\"compared\":false}],\"key\":[0,1],\"scope\":[],\"missing\":[],\"present\":[],\"inherited\":1},\"columns\":[],\"before\":{\"clocks\":{\"readAt\":null,\"since\":null,\"changedAt\":null,\"sourceTime\":null}}}');
INSERT INTO `freshet_releases` VALUES ('stops',2,'fares',1772409600001,1,'{\"job\":\"fares\",\"run\":{\"id\":\"7\",\"fence\":1772409600001},\"publishedAt\":1772409605738,\"expiresAt\":1775001605738,\"changes\":{\"inserted\":0,\"updated\":0,\"deleted\":1},\"number\":2,\"ids\":[0,82]}','{\"layout\":{\"table\":\"stops\",\"columns\":[{\"name\":\"fare_id\",\"type\":\"integer\",\"compared\":false,\"updated\":false},{\"name\":\"no\",\"type\":\"text\",\"updated\":false,\"compared\":false}],\"key\":[0,1],\"scope\":[],\"missing\":[],\"present\":[],\"inherited\":1},\"columns\":[{\"name\":\"fare_id\",\"type\":\"integer\",\"slot\":\"c702677a11b09\"},{\"name\":\"no\",\"type\":\"text\",\"slot\":\"c22165039a286\"}],\"before\":{\"caughtUp\":\"5750b1eab7e15beaf04254edabdcff9a3c0a4bf9801e9541684469f065632663\",\"epoch\":\"1.0/1.0\",\"clocks\":{\"readAt\":1772409603881,\"since\":1772409600000,\"changedAt\":1772409603882,\"sourceTime\":null}}}');
INSERT INTO `freshet_releases` VALUES ('stops',3,'fares',1772409600002,1,'{\"job\":\"fares\",\"run\":{\"id\":\"9\",\"fence\":1772409600002},\"publishedAt\":1772409604113,\"expiresAt\":1775001604113,\"changes\":{\"inserted\":0,\"updated\":0,\"deleted\":1},\"number\":3,\"ids\":[82,162]}','{\"layout\":{\"table\":\"stops\",\"columns\":[{\"name\":\"fare_id\",\"type\":\"integer\",\"compared\":false,\"updated\":false},{\"name\":\"no\",\"type\":\"text\",\"updated\":false,\"compared\":false}],\"key\":[0,1],\"scope\":[],\"missing\":[],\"present\":[],\"inherited\":1},\"columns\":[{\"name\":\"fare_id\",\"type\":\"integer\",\"slot\":\"c702677a11b09\"},{\"name\":\"no\",\"type\":\"text\",\"slot\":\"c22165039a286\"}],\"before\":{\"caughtUp\":\"5750b1eab7e15beaf04254edabdcff9a3c0a4bf9801e9541684469f065632663\",\"epoch\":\"1.0/1.0\",\"clocks\":{\"readAt\":1772409605884,\"since\":1772409600000,\"changedAt\":1772409605898,\"sourceTime\":null}}}');
INSERT INTO `freshet_releases` VALUES ('stops',4,'fares',1772409600003,1,'{\"job\":\"fares\",\"run\":{\"id\":\"10\",\"fence\":1772409600003},\"publishedAt\":1772409606227,\"expiresAt\":1775001606227,\"changes\":{\"inserted\":1,\"updated\":0,\"deleted\":0},\"undoes\":3,\"number\":4,\"ids\":[162,166]}','{\"layout\":{\"table\":\"stops\",\"columns\":[{\"name\":\"fare_id\",\"type\":\"integer\",\"updated\":false,\"compared\":false},{\"name\":\"no\",\"type\":\"text\",\"updated\":false,\"compared\":false}],\"key\":[0,1],\"scope\":[],\"missing\":[],\"present\":[],\"inherited\":1},\"columns\":[{\"name\":\"fare_id\",\"type\":\"integer\",\"slot\":\"c702677a11b09\"},{\"name\":\"no\",\"type\":\"text\",\"slot\":\"c22165039a286\"}],\"before\":{\"caughtUp\":\"5750b1eab7e15beaf04254edabdcff9a3c0a4bf9801e9541684469f065632663\",\"epoch\":\"1.0/1.0\",\"clocks\":{\"readAt\":1772409604221,\"since\":1772409600000,\"changedAt\":1772409604237,\"sourceTime\":null}}}');
CREATE TABLE `freshet_runs` (
  `id` bigint(20) unsigned NOT NULL AUTO_INCREMENT,
  `job_name` varchar(191) NOT NULL,
  `status` varchar(16) NOT NULL,
  `trigger` varchar(16) NOT NULL,
  `requested_by` mediumtext DEFAULT NULL,
  `params` mediumtext NOT NULL,
  `full` tinyint(1) NOT NULL,
  `force` tinyint(1) NOT NULL,
  `lost` tinyint(1) NOT NULL,
  `attempt` bigint(20) NOT NULL,
  `created_at` bigint(20) NOT NULL,
  `scheduled_for` bigint(20) DEFAULT NULL,
  `skipped_slots` bigint(20) DEFAULT NULL,
  `last_slot_at` bigint(20) DEFAULT NULL,
  `started_at` bigint(20) DEFAULT NULL,
  `fence` bigint(20) DEFAULT NULL,
  `finished_at` bigint(20) DEFAULT NULL,
  `instance` varchar(191) DEFAULT NULL,
  `counts` mediumtext NOT NULL,
  `cancelled_by` mediumtext DEFAULT NULL,
  `reason` mediumtext DEFAULT NULL,
  `warning` mediumtext DEFAULT NULL,
  `progress` mediumtext DEFAULT NULL,
  `rejected_rows` mediumtext DEFAULT NULL,
  `log` mediumtext DEFAULT NULL,
  `publication` varchar(16) DEFAULT NULL,
  `release_facts` mediumtext DEFAULT NULL,
  `findings` mediumtext DEFAULT NULL,
  `published_at` bigint(20) DEFAULT NULL,
  `published_position` bigint(20) DEFAULT NULL,
  `decided_by_run_id` bigint(20) DEFAULT NULL,
  `action` varchar(16) DEFAULT NULL,
  `acts_on_run_id` bigint(20) DEFAULT NULL,
  `note` mediumtext DEFAULT NULL,
  `parked` mediumtext DEFAULT NULL,
  `rejection_causes` mediumtext DEFAULT NULL,
  `sealed_params` mediumtext DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `freshet_runs_finished_at_index` (`finished_at`),
  KEY `freshet_runs_job_name_id_index` (`job_name`,`id`),
  KEY `freshet_runs_status_id_index` (`status`,`id`),
  KEY `freshet_runs_job_name_status_id_index` (`job_name`,`status`,`id`),
  KEY `freshet_runs_published_position_index` (`published_position`),
  KEY `freshet_runs_job_name_fence_index` (`job_name`,`fence`)
) ENGINE=InnoDB AUTO_INCREMENT=21 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `freshet_runs` VALUES (1,'outside','SUCCESS','EXTERNAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600000,1772409600000,'external','{\"read\":0,\"inserted\":0,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_runs` VALUES (2,'kinds','PARTIAL','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600000,1772409600000,'host:31265:e85377','{\"read\":3,\"inserted\":2,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":1}',NULL,'1 of 3 rows rejected. The first is at line 4, column id (\"three\"): Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`.',NULL,NULL,'[{\"location\":\"line 4\",\"column\":\"id\",\"value\":\"three\",\"reason\":\"Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`.\"}]','[{\"at\":1798799591851,\"level\":\"debug\",\"message\":\"The header is line 1.\"}]','PUBLISHED','{\"inserted\":2,\"updated\":0,\"deleted\":0,\"dataId\":\"2\",\"discardMovesCursor\":false,\"overtaken\":false}',NULL,1772409605033,1,NULL,NULL,NULL,NULL,NULL,'[{\"column\":\"id\",\"reason\":\"Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`.\",\"count\":1,\"examples\":[{\"location\":\"line 4\",\"column\":\"id\",\"value\":\"three\",\"reason\":\"Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`.\"}]}]',NULL);
INSERT INTO `freshet_runs` VALUES (3,'charges','SUCCESS','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600000,1772409600000,'host:31265:e85377','{\"read\":5,\"inserted\":2,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,NULL,NULL,NULL,'[]','[{\"at\":1798799598486,\"level\":\"debug\",\"message\":\"The header is line 1.\"}]',NULL,NULL,NULL,1772409600000,2,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_runs` VALUES (4,'regions','SUCCESS','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600000,1772409600000,'host:31265:e85377','{\"read\":4,\"inserted\":4,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,NULL,NULL,NULL,'[]','[]','PUBLISHED','{\"inserted\":4,\"updated\":0,\"deleted\":0,\"dataId\":\"4\",\"discardMovesCursor\":false,\"overtaken\":false}',NULL,1772409603822,3,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_runs` VALUES (5,'shops','SUCCESS','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600000,1772409600000,'host:31265:e85377','{\"read\":20,\"inserted\":20,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,NULL,NULL,NULL,'[]','[{\"at\":1798799609390,\"level\":\"debug\",\"message\":\"The header is line 1.\"}]','PUBLISHED','{\"inserted\":20,\"updated\":0,\"deleted\":0,\"dataId\":\"5\",\"discardMovesCursor\":false,\"overtaken\":false}',NULL,1772409603478,4,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_runs` VALUES (6,'fares','SUCCESS','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600000,1772409600000,'host:31265:e85377','{\"read\":60,\"inserted\":60,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,NULL,NULL,NULL,'[]','[]','PUBLISHED','{\"inserted\":60,\"updated\":0,\"deleted\":0,\"dataId\":\"6\",\"discardMovesCursor\":false,\"overtaken\":false}',NULL,1772409603882,5,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_runs` VALUES (7,'fares','SUCCESS','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600001,1772409600000,'host:31265:e85377','{\"read\":59,\"inserted\":0,\"updated\":1,\"unchanged\":58,\"deleted\":1,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,NULL,NULL,NULL,'[]','[]','PUBLISHED','{\"inserted\":0,\"updated\":1,\"deleted\":1,\"dataId\":\"7\",\"discardMovesCursor\":false,\"overtaken\":false}',NULL,1772409605899,6,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_runs` VALUES (8,'follower','SUCCESS','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600000,1772409600000,'host:31265:e85377','{\"read\":20,\"inserted\":20,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,'Every row of fares is given as an INSERT, since the job has no position in its journal.',NULL,NULL,'[]','[{\"at\":1798799629545,\"level\":\"info\",\"message\":\"Every row of fares is given as an INSERT, since the job has no position in its journal.\"}]','PUBLISHED','{\"inserted\":20,\"updated\":0,\"deleted\":0,\"dataId\":\"8\",\"discardMovesCursor\":false,\"overtaken\":false}',NULL,1772409604402,7,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_runs` VALUES (9,'fares','SUCCESS','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600002,1772409600000,'host:31265:e85377','{\"read\":58,\"inserted\":0,\"updated\":1,\"unchanged\":57,\"deleted\":1,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,NULL,NULL,NULL,'[]','[]','UNDONE','{\"inserted\":0,\"updated\":1,\"deleted\":1,\"dataId\":\"9\",\"discardMovesCursor\":false,\"overtaken\":false}',NULL,1772409604238,8,10,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_runs` VALUES (10,'fares','SUCCESS','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600003,1772409600000,'host:31265:e85377','{\"read\":0,\"inserted\":1,\"updated\":1,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,'The changes of run 9 were taken back.',NULL,NULL,'[]','[]','PUBLISHED','{\"inserted\":1,\"updated\":1,\"deleted\":0,\"dataId\":\"10\",\"discardMovesCursor\":false,\"overtaken\":false}',NULL,1772409606379,9,NULL,'undo',9,'A slip.',NULL,NULL,NULL);
INSERT INTO `freshet_runs` VALUES (11,'fares','INCOMPLETE','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600004,1772409600000,'host:31265:e85377','{\"read\":59,\"inserted\":0,\"updated\":0,\"unchanged\":39,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,'Held, not published: Column \"price\" was multiplied by about 100 in 20 of 20 rows, far more than the usual 0: \"2.25\" → \"225\", \"3.25\" → \"325\", \"4.25\" → \"425\". If that is how it behaves, approve the release and the audit learns it, or set audit: false on the column.',NULL,NULL,'[]','[]','HELD','{\"inserted\":0,\"updated\":20,\"deleted\":0,\"dataId\":\"11\",\"discardMovesCursor\":false,\"overtaken\":false}','[{\"kind\":\"LEAPT\",\"column\":\"price\",\"rows\":20,\"message\":\"Column \\\"price\\\" was multiplied by about 100 in 20 of 20 rows, far more than the usual 0: \\\"2.25\\\" → \\\"225\\\", \\\"3.25\\\" → \\\"325\\\", \\\"4.25\\\" → \\\"425\\\". If that is how it behaves, approve the release and the audit learns it, or set audit: false on the column.\",\"examples\":[{\"key\":{\"id\":\"1\"},\"before\":\"2.25\",\"after\":\"225\"},{\"key\":{\"id\":\"3\"},\"before\":\"3.25\",\"after\":\"325\"},{\"key\":{\"id\":\"4\"},\"before\":\"4.25\",\"after\":\"425\"}],\"share\":1,\"earlierShares\":[0,0]}]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_runs` VALUES (12,'newer','SUCCESS','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600000,1772409600000,'host:31265:e85377','{\"read\":20,\"inserted\":20,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,NULL,NULL,NULL,'[]','[]','PUBLISHED','{\"inserted\":20,\"updated\":0,\"deleted\":0,\"dataId\":\"12\",\"discardMovesCursor\":false,\"overtaken\":false}',NULL,1772409603673,10,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_runs` VALUES (13,'asking','SUCCESS','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600000,1772409600000,'host:31265:e85377','{\"read\":1,\"inserted\":1,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,NULL,NULL,NULL,'[]','[]','PUBLISHED','{\"inserted\":1,\"updated\":0,\"deleted\":0,\"dataId\":\"13\",\"discardMovesCursor\":false,\"overtaken\":false}',NULL,1772409603390,11,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_runs` VALUES (14,'listed','INCOMPLETE','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600000,1772409600000,'host:31265:e85377','{\"read\":3,\"inserted\":0,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,'The quota ran out after 3 rows. It is parked, and goes on at 2026-03-04 12:00:03 UTC. GET http://127.0.0.1:40329/look-up?id=4 answered 429 Too Many Requests: \"{\"place\":\"before\"}\". It asks for a wait of 2d 12h.',NULL,NULL,'[]','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{\"until\":1772625603190,\"done\":3}',NULL,NULL);
INSERT INTO `freshet_runs` VALUES (15,'listed','QUEUED','RETRY','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{\"read\":0,\"inserted\":0,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_runs` VALUES (16,'located','INCOMPLETE','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600000,1772409600000,'host:31265:e85377','{\"read\":7,\"inserted\":0,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,'The quota ran out after 7 rows. It is parked, and goes on at 2026-03-04 12:00:04 UTC. GET http://127.0.0.1:40329/look-up?id=8 answered 429 Too Many Requests: \"{\"place\":\"before\"}\". It asks for a wait of 2d 12h.',NULL,NULL,'[]','[{\"at\":1798799674057,\"level\":\"info\",\"message\":\"Every row of fares is given as an INSERT, since the job has no position in its journal.\"}]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{\"until\":1772625604007,\"done\":7}',NULL,NULL);
INSERT INTO `freshet_runs` VALUES (17,'located','QUEUED','RETRY','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{\"read\":0,\"inserted\":0,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_runs` VALUES (18,'shops','FAILED','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600001,1772409600000,'host:31265:e85377','{\"read\":20,\"inserted\":0,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,'The transform threw at line 25: Cannot read properties of undefined (reading \'such\')',NULL,NULL,'[]','[{\"at\":1798799678566,\"level\":\"debug\",\"message\":\"The header is line 1.\"},{\"at\":1798799678895,\"level\":\"debug\",\"message\":\"TypeError: Cannot read properties of undefined (reading \'such\')\\n    at Transformer.transform (/project/jobs/shops.ts:6:62)\\n    at Transformer.runLane (/freshet/dist/src/sync/pass/transform.js:89:31)\\n    at /freshet/dist/src/sync/pass/transform.js:56:61\\n    at Array.map (<anonymous>)\\n    at Transformer.chunksOf (/freshet/dist/src/sync/pass/transform.js:56:42)\\n    at chunksOf.next (<anonymous>)\\n    at Intake.chunks (/freshet/dist/src/sync/pass/intake.js:77:36)\\n    at async Intake.readToEnd (/freshet/dist/src/sync/pass/intake.js:46:26)\\n    at async PassRunner.readSource (/freshet/dist/src/sync/pass/pass-runner.js:62:21)\\n    at async PassRunner.outcome (/freshet/dist/src/sync/pass/pass-runner.js:39:23)\"}]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_runs` VALUES (19,'paused','SKIPPED','SCHEDULE',NULL,'{}',0,0,0,1,1772582400000,1772420400000,1,1772420400000,NULL,NULL,1772582400000,NULL,'{\"read\":0,\"inserted\":0,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,'1 slot went by while no instance could run the job.',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_runs` VALUES (20,'paused','SKIPPED','SCHEDULE',NULL,'{}',0,0,0,1,1772582400000,1772506800000,1,1772506800000,NULL,NULL,1772582400000,NULL,'{\"read\":0,\"inserted\":0,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,'The job was paused.',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE `freshet_statistics` (
  `job_name` varchar(191) NOT NULL,
  `table_name` varchar(191) NOT NULL,
  `figures` longtext DEFAULT NULL,
  `computed_at` bigint(20) DEFAULT NULL,
  `refresh_at` bigint(20) DEFAULT NULL,
  PRIMARY KEY (`job_name`),
  KEY `freshet_statistics_table_name_index` (`table_name`),
  KEY `freshet_statistics_refresh_at_index` (`refresh_at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `freshet_statistics` VALUES ('asking','asking','{\"rowCount\":1,\"groups\":{}}',1772409600000,NULL);
INSERT INTO `freshet_statistics` VALUES ('charges','charges','{\"rowCount\":2,\"groups\":{\"tags\":[{\"value\":null,\"count\":1},{\"value\":\"start_unknown\",\"count\":1}]},\"details\":{\"open\":1,\"overdue\":0,\"untagged\":1,\"untaggedSeconds\":3600}}',1772409600000,NULL);
INSERT INTO `freshet_statistics` VALUES ('fares','fares','{\"rowCount\":20,\"groups\":{}}',1772409600000,NULL);
INSERT INTO `freshet_statistics` VALUES ('follower','fares_copy','{\"rowCount\":20,\"groups\":{}}',1772409600000,NULL);
INSERT INTO `freshet_statistics` VALUES ('kinds','kinds','{\"rowCount\":2,\"groups\":{\"open\":[{\"value\":\"false\",\"count\":1},{\"value\":\"true\",\"count\":1}]}}',1772409600000,NULL);
INSERT INTO `freshet_statistics` VALUES ('listed','listed','{\"rowCount\":0,\"groups\":{}}',1772409600000,NULL);
INSERT INTO `freshet_statistics` VALUES ('located','located','{\"rowCount\":0,\"groups\":{}}',1772409600000,NULL);
INSERT INTO `freshet_statistics` VALUES ('newer','newer','{\"rowCount\":20,\"groups\":{}}',1772409600000,NULL);
INSERT INTO `freshet_statistics` VALUES ('regions','regions','{\"rowCount\":4,\"groups\":{}}',1772409600000,NULL);
INSERT INTO `freshet_statistics` VALUES ('shops','shops','{\"rowCount\":20,\"groups\":{}}',1772582400000,NULL);
CREATE TABLE `freshet_tables` (
  `table_name` varchar(768) NOT NULL,
  `saved` longtext DEFAULT NULL,
  PRIMARY KEY (`table_name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `freshet_tables` VALUES ('asking','{\"rows\":1,\"losses\":0,\"created\":1,\"lastRelease\":1,\"pruned\":0,\"lastId\":0,\"prunedId\":0,\"entries\":0}');
INSERT INTO `freshet_tables` VALUES ('fares','{\"rows\":20,\"losses\":0,\"created\":1,\"lastRelease\":4,\"pruned\":0,\"lastId\":14,\"prunedId\":0,\"entries\":3}');
INSERT INTO `freshet_tables` VALUES ('fares_copy','{\"rows\":20,\"losses\":0,\"created\":1,\"lastRelease\":1,\"pruned\":0,\"lastId\":0,\"prunedId\":0,\"entries\":0}');
INSERT INTO `freshet_tables` VALUES ('kinds','{\"rows\":2,\"losses\":0,\"created\":1,\"lastRelease\":1,\"pruned\":0,\"lastId\":0,\"prunedId\":0,\"entries\":0}');
INSERT INTO `freshet_tables` VALUES ('newer','{\"rows\":20,\"losses\":0,\"created\":1,\"lastRelease\":1,\"pruned\":0,\"lastId\":0,\"prunedId\":0,\"entries\":0}');
INSERT INTO `freshet_tables` VALUES ('regions','{\"rows\":4,\"losses\":0,\"created\":1,\"lastRelease\":1,\"pruned\":0,\"lastId\":0,\"prunedId\":0,\"entries\":0}');
INSERT INTO `freshet_tables` VALUES ('shops','{\"rows\":20,\"losses\":0,\"created\":1,\"lastRelease\":1,\"pruned\":0,\"lastId\":0,\"prunedId\":0,\"entries\":0}');
INSERT INTO `freshet_tables` VALUES ('stops','{\"rows\":39,\"losses\":0,\"created\":1,\"lastRelease\":4,\"pruned\":0,\"lastId\":166,\"prunedId\":0,\"entries\":3}');
CREATE TABLE `freshet_work_7edfdd5cc813_1772409600000_stage_459692` (
  `id` varchar(768) NOT NULL,
  `place` longtext DEFAULT NULL,
  `freshet_order` bigint(20) NOT NULL,
  PRIMARY KEY (`freshet_order`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `freshet_work_7edfdd5cc813_1772409600000_stage_459692` VALUES ('1','before',1);
INSERT INTO `freshet_work_7edfdd5cc813_1772409600000_stage_459692` VALUES ('2','before',2);
INSERT INTO `freshet_work_7edfdd5cc813_1772409600000_stage_459692` VALUES ('3','before',3);
CREATE TABLE `freshet_work_8e6a381d6ee5_1772409600004_held_b7e3a1` (
  `freshet_id` bigint(20) NOT NULL,
  `freshet_release` bigint(20) NOT NULL,
  `freshet_op` char(1) NOT NULL,
  `c702677a11b09` bigint(20) DEFAULT NULL,
  `c22165039a286` varchar(766) DEFAULT NULL,
  PRIMARY KEY (`freshet_id`),
  KEY `freshet_index_2a5d88d3f007f1de` (`c702677a11b09`,`c22165039a286`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
CREATE TABLE `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` (
  `freshet_id` bigint(20) NOT NULL,
  `freshet_release` bigint(20) NOT NULL,
  `freshet_op` char(1) NOT NULL,
  `cf2c66cc80f6f` bigint(20) DEFAULT NULL,
  `c3b07eee0b256` decimal(65,30) DEFAULT NULL,
  PRIMARY KEY (`freshet_id`),
  KEY `freshet_index_d459eb935086dfb9` (`cf2c66cc80f6f`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (2,0,'U',1,2.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (3,0,'U',1,225.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (4,0,'U',2,2.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (5,0,'U',2,225.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (6,0,'U',3,3.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (7,0,'U',3,325.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (8,0,'U',4,4.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (9,0,'U',4,425.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (10,0,'U',5,5.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (11,0,'U',5,525.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (12,0,'U',6,6.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (13,0,'U',6,625.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (14,0,'U',7,7.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (15,0,'U',7,725.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (16,0,'U',8,8.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (17,0,'U',8,825.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (18,0,'U',9,9.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (19,0,'U',9,925.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (20,0,'U',10,10.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (21,0,'U',10,1025.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (22,0,'U',11,11.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (23,0,'U',11,1125.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (24,0,'U',12,12.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (25,0,'U',12,1225.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (26,0,'U',13,13.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (27,0,'U',13,1325.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (28,0,'U',14,14.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (29,0,'U',14,1425.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (30,0,'U',15,15.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (31,0,'U',15,1525.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (32,0,'U',16,16.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (33,0,'U',16,1625.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (34,0,'U',17,17.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (35,0,'U',17,1725.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (36,0,'U',18,18.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (37,0,'U',18,1825.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (38,0,'U',19,19.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (39,0,'U',19,1925.000000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (40,0,'U',20,20.250000000000000000000000000000);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_held_c2c7d6` VALUES (41,0,'U',20,2025.000000000000000000000000000000);
CREATE TABLE `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` (
  `fare_id` bigint(20) DEFAULT NULL,
  `no` varchar(766) DEFAULT NULL,
  `freshet_mark` bigint(20) DEFAULT NULL,
  `freshet_parent` bigint(20) DEFAULT NULL,
  `freshet_order` bigint(20) NOT NULL,
  PRIMARY KEY (`freshet_order`),
  KEY `freshet_join` (`fare_id`,`no`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (1,'1',NULL,1,1);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (2,'1',NULL,2,2);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (2,'2',NULL,2,3);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (3,'1',NULL,3,4);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (3,'2',NULL,3,5);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (4,'1',NULL,4,6);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (4,'2',NULL,4,7);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (5,'1',NULL,5,8);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (5,'2',NULL,5,9);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (6,'1',NULL,6,10);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (6,'2',NULL,6,11);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (7,'1',NULL,7,12);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (7,'2',NULL,7,13);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (8,'1',NULL,8,14);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (8,'2',NULL,8,15);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (9,'1',NULL,9,16);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (9,'2',NULL,9,17);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (10,'1',NULL,10,18);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (10,'2',NULL,10,19);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (11,'1',NULL,11,20);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (11,'2',NULL,11,21);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (12,'1',NULL,12,22);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (12,'2',NULL,12,23);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (13,'1',NULL,13,24);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (13,'2',NULL,13,25);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (14,'1',NULL,14,26);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (14,'2',NULL,14,27);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (15,'1',NULL,15,28);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (15,'2',NULL,15,29);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (16,'1',NULL,16,30);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (16,'2',NULL,16,31);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (17,'1',NULL,17,32);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (17,'2',NULL,17,33);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (18,'1',NULL,18,34);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (18,'2',NULL,18,35);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (19,'1',NULL,19,36);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (19,'2',NULL,19,37);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (20,'1',NULL,20,38);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_7381fb` VALUES (20,'2',NULL,20,39);
CREATE TABLE `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` (
  `id` bigint(20) DEFAULT NULL,
  `price` decimal(65,30) DEFAULT NULL,
  `freshet_mark` bigint(20) DEFAULT NULL,
  `freshet_order` bigint(20) NOT NULL,
  PRIMARY KEY (`freshet_order`),
  KEY `freshet_join` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (1,225.000000000000000000000000000000,NULL,1);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (2,225.000000000000000000000000000000,NULL,2);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (3,325.000000000000000000000000000000,NULL,3);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (4,425.000000000000000000000000000000,NULL,4);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (5,525.000000000000000000000000000000,NULL,5);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (6,625.000000000000000000000000000000,NULL,6);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (7,725.000000000000000000000000000000,NULL,7);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (8,825.000000000000000000000000000000,NULL,8);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (9,925.000000000000000000000000000000,NULL,9);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (10,1025.000000000000000000000000000000,NULL,10);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (11,1125.000000000000000000000000000000,NULL,11);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (12,1225.000000000000000000000000000000,NULL,12);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (13,1325.000000000000000000000000000000,NULL,13);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (14,1425.000000000000000000000000000000,NULL,14);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (15,1525.000000000000000000000000000000,NULL,15);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (16,1625.000000000000000000000000000000,NULL,16);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (17,1725.000000000000000000000000000000,NULL,17);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (18,1825.000000000000000000000000000000,NULL,18);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (19,1925.000000000000000000000000000000,NULL,19);
INSERT INTO `freshet_work_8e6a381d6ee5_1772409600004_stage_87cfa7` VALUES (20,2025.000000000000000000000000000000,NULL,20);
CREATE TABLE `freshet_work_ca271a0c65c8_1772409600001_stage_242241` (
  `id` varchar(768) DEFAULT NULL,
  `name` longtext DEFAULT NULL,
  `freshet_mark` bigint(20) DEFAULT NULL,
  `freshet_order` bigint(20) NOT NULL,
  PRIMARY KEY (`freshet_order`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('2','Shop 2',NULL,1);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('3','Shop 3',NULL,2);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('4','Shop 4',NULL,3);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('5','Shop 5',NULL,4);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('6','Shop 6',NULL,5);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('7','Shop 7',NULL,6);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('8','Shop 8',NULL,7);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('9','Shop 9',NULL,8);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('10','Shop 10',NULL,9);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('11','Shop 11',NULL,10);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('12','Shop 12',NULL,11);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('13','Shop 13',NULL,12);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('14','Shop 14',NULL,13);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('15','Shop 15',NULL,14);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('16','Shop 16',NULL,15);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('17','Shop 17',NULL,16);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('18','Shop 18',NULL,17);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('19','Shop 19',NULL,18);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('20','Shop 20',NULL,19);
INSERT INTO `freshet_work_ca271a0c65c8_1772409600001_stage_242241` VALUES ('21','Shop 21',NULL,20);
CREATE TABLE `freshet_work_dfc08d507edb_1772409600000_stage_cebc2d` (
  `id` varchar(768) NOT NULL,
  `place` longtext DEFAULT NULL,
  `freshet_order` bigint(20) NOT NULL,
  PRIMARY KEY (`freshet_order`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `freshet_work_dfc08d507edb_1772409600000_stage_cebc2d` VALUES ('1','before',1);
INSERT INTO `freshet_work_dfc08d507edb_1772409600000_stage_cebc2d` VALUES ('2','before',2);
INSERT INTO `freshet_work_dfc08d507edb_1772409600000_stage_cebc2d` VALUES ('3','before',3);
INSERT INTO `freshet_work_dfc08d507edb_1772409600000_stage_cebc2d` VALUES ('4','before',4);
INSERT INTO `freshet_work_dfc08d507edb_1772409600000_stage_cebc2d` VALUES ('5','before',5);
INSERT INTO `freshet_work_dfc08d507edb_1772409600000_stage_cebc2d` VALUES ('6','before',6);
INSERT INTO `freshet_work_dfc08d507edb_1772409600000_stage_cebc2d` VALUES ('7','before',7);
CREATE TABLE `kinds` (
  `id` bigint(20) NOT NULL,
  `name` longtext DEFAULT NULL,
  `price` double DEFAULT NULL,
  `open` tinyint(1) DEFAULT NULL,
  `day` date DEFAULT NULL,
  `at` datetime(3) DEFAULT NULL,
  `tags` longtext DEFAULT NULL COMMENT 'JSON, by Freshet',
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `kinds` VALUES (2,'007',NULL,0,NULL,NULL,NULL);
INSERT INTO `kinds` VALUES (9007199254740993,'O\'Neil 도서관',0.1,1,'2026-02-28','2026-03-01 10:00:00.000','[1]');
CREATE TABLE `newer` (
  `id` varchar(768) NOT NULL,
  `price` longtext DEFAULT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `newer` VALUES ('1','2.25');
INSERT INTO `newer` VALUES ('10','10.25');
INSERT INTO `newer` VALUES ('11','11.25');
INSERT INTO `newer` VALUES ('12','12.25');
INSERT INTO `newer` VALUES ('13','13.25');
INSERT INTO `newer` VALUES ('14','14.25');
INSERT INTO `newer` VALUES ('15','15.25');
INSERT INTO `newer` VALUES ('16','16.25');
INSERT INTO `newer` VALUES ('17','17.25');
INSERT INTO `newer` VALUES ('18','18.25');
INSERT INTO `newer` VALUES ('19','19.25');
INSERT INTO `newer` VALUES ('2','2.25');
INSERT INTO `newer` VALUES ('20','20.25');
INSERT INTO `newer` VALUES ('3','3.25');
INSERT INTO `newer` VALUES ('4','4.25');
INSERT INTO `newer` VALUES ('5','5.25');
INSERT INTO `newer` VALUES ('6','6.25');
INSERT INTO `newer` VALUES ('7','7.25');
INSERT INTO `newer` VALUES ('8','8.25');
INSERT INTO `newer` VALUES ('9','9.25');
CREATE TABLE `regions` (
  `id` varchar(768) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `regions` VALUES ('north 1');
INSERT INTO `regions` VALUES ('north 2');
INSERT INTO `regions` VALUES ('south 1');
INSERT INTO `regions` VALUES ('south 2');
CREATE TABLE `shops` (
  `id` varchar(768) NOT NULL,
  `name` longtext DEFAULT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `shops` VALUES ('1','Shop 1');
INSERT INTO `shops` VALUES ('10','Shop 10');
INSERT INTO `shops` VALUES ('11','Shop 11');
INSERT INTO `shops` VALUES ('12','Shop 12');
INSERT INTO `shops` VALUES ('13','Shop 13');
INSERT INTO `shops` VALUES ('14','Shop 14');
INSERT INTO `shops` VALUES ('15','Shop 15');
INSERT INTO `shops` VALUES ('16','Shop 16');
INSERT INTO `shops` VALUES ('17','Shop 17');
INSERT INTO `shops` VALUES ('18','Shop 18');
INSERT INTO `shops` VALUES ('19','Shop 19');
INSERT INTO `shops` VALUES ('2','Shop 2');
INSERT INTO `shops` VALUES ('20','Shop 20');
INSERT INTO `shops` VALUES ('3','Shop 3');
INSERT INTO `shops` VALUES ('4','Shop 4');
INSERT INTO `shops` VALUES ('5','Shop 5');
INSERT INTO `shops` VALUES ('6','Shop 6');
INSERT INTO `shops` VALUES ('7','Shop 7');
INSERT INTO `shops` VALUES ('8','Shop 8');
INSERT INTO `shops` VALUES ('9','Shop 9');
CREATE TABLE `stops` (
  `fare_id` bigint(20) NOT NULL,
  `no` varchar(766) NOT NULL,
  PRIMARY KEY (`fare_id`,`no`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC COMMENT='Made by Freshet';
INSERT INTO `stops` VALUES (1,'1');
INSERT INTO `stops` VALUES (2,'1');
INSERT INTO `stops` VALUES (2,'2');
INSERT INTO `stops` VALUES (3,'1');
INSERT INTO `stops` VALUES (3,'2');
INSERT INTO `stops` VALUES (4,'1');
INSERT INTO `stops` VALUES (4,'2');
INSERT INTO `stops` VALUES (5,'1');
INSERT INTO `stops` VALUES (5,'2');
INSERT INTO `stops` VALUES (6,'1');
INSERT INTO `stops` VALUES (6,'2');
INSERT INTO `stops` VALUES (7,'1');
INSERT INTO `stops` VALUES (7,'2');
INSERT INTO `stops` VALUES (8,'1');
INSERT INTO `stops` VALUES (8,'2');
INSERT INTO `stops` VALUES (9,'1');
INSERT INTO `stops` VALUES (9,'2');
INSERT INTO `stops` VALUES (10,'1');
INSERT INTO `stops` VALUES (10,'2');
INSERT INTO `stops` VALUES (11,'1');
INSERT INTO `stops` VALUES (11,'2');
INSERT INTO `stops` VALUES (12,'1');
INSERT INTO `stops` VALUES (12,'2');
INSERT INTO `stops` VALUES (13,'1');
INSERT INTO `stops` VALUES (13,'2');
INSERT INTO `stops` VALUES (14,'1');
INSERT INTO `stops` VALUES (14,'2');
INSERT INTO `stops` VALUES (15,'1');
INSERT INTO `stops` VALUES (15,'2');
INSERT INTO `stops` VALUES (16,'1');
INSERT INTO `stops` VALUES (16,'2');
INSERT INTO `stops` VALUES (17,'1');
INSERT INTO `stops` VALUES (17,'2');
INSERT INTO `stops` VALUES (18,'1');
INSERT INTO `stops` VALUES (18,'2');
INSERT INTO `stops` VALUES (19,'1');
INSERT INTO `stops` VALUES (19,'2');
INSERT INTO `stops` VALUES (20,'1');
INSERT INTO `stops` VALUES (20,'2');

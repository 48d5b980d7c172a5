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
CREATE TABLE `freshet_alerts` (
  `id` bigint(20) NOT NULL,
  `kind` varchar(16) NOT NULL,
  `at` bigint(20) NOT NULL,
  `job_names` mediumtext NOT NULL,
  `message` mediumtext NOT NULL,
  `run_id` bigint(20) DEFAULT NULL,
  `caused_by` varchar(191) DEFAULT NULL,
  `silenced` tinyint(1) NOT NULL,
  PRIMARY KEY (`id`),
  KEY `freshet_alerts_at_index` (`at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `freshet_alerts` VALUES (1,'RUN_PROBLEM',1772409600000,'[\"kinds\"]','kinds: run 2 ended PARTIAL. 1 of 3 rows rejected. The first is at line 4, column id (\"three\"): Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`.',2,NULL,0);
INSERT INTO `freshet_alerts` VALUES (2,'RUN_PROBLEM',1772409600000,'[\"shops\"]','shops: run 6 ended FAILED. The transform threw at line 25: Cannot read properties of undefined (reading \'such\')',6,NULL,0);
INSERT INTO `freshet_alerts` VALUES (3,'STALE',1772582400000,'[\"outside\"]','outside: Stale since 2026-03-03 00:00:00 UTC: no good run has ended since 2026-03-02 00:00:00 UTC, longer than staleAfter (1d).',1,NULL,0);
INSERT INTO `freshet_alerts` VALUES (4,'DIGEST',1772582400000,'[\"outside\",\"paused\"]','2 jobs are stale.\noutside: Stale since 2026-03-03 00:00:00 UTC: no good run has ended since 2026-03-02 00:00:00 UTC, longer than staleAfter (1d).\npaused: Paused since 2026-03-02 00:00:00 UTC; stale since 2026-03-04 00:00:00 UTC: it has had no good run since it was first seen at 2026-03-02 00:00:00 UTC, and its grace is over.',NULL,NULL,0);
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
CREATE TABLE `freshet_counters` (
  `name` varchar(191) NOT NULL,
  `value` bigint(20) NOT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `freshet_counters` VALUES ('alert',4);
INSERT INTO `freshet_counters` VALUES ('digest',1772535600000);
INSERT INTO `freshet_counters` VALUES ('pruning',1772409600000);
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
  `job` varchar(255) NOT NULL,
  `fence` bigint(20) NOT NULL,
  `pass` bigint(20) NOT NULL,
  `state` longtext DEFAULT NULL,
  PRIMARY KEY (`job`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
INSERT INTO `freshet_fences` VALUES ('charges',1772409600000,1772409600002,'{\"caughtUp\":\"60c8a45fe1631112706aca8049bec171a107309a505f3f3e9ed1288d745d9f52\"}');
INSERT INTO `freshet_fences` VALUES ('kinds',1772409600000,1772409600002,'{\"caughtUp\":\"c33c26d5519b40bde04b1dab2b701f578c3f1b55b701d1a54425dc7361ae5909\"}');
INSERT INTO `freshet_fences` VALUES ('regions',1772409600000,1772409600002,'{\"swept\":true,\"notes\":{\"table\":\"regions\",\"columns\":[\"id\"],\"guardedSizes\":[]},\"caughtUp\":\"603d16f911225a5b0548c6ad64fbe70de45084384851adb2211b93986253b7aa\"}');
INSERT INTO `freshet_fences` VALUES ('shops',1772409600001,1772409600003,'{\"swept\":true,\"notes\":{\"table\":\"shops\",\"columns\":[\"id\",\"name\"],\"guardedSizes\":[]},\"caughtUp\":\"ca0493219a44339219afa9f8a12d1b800c3a04fcf5e650ce94772c0a4f8a929d\",\"pass\":{\"definition\":\"54dce58599076fe75690bfa0c00cd11e5d7de7645b4aa28eec9d35e8df82ae50\",\"full\":false,\"counts\":{\"read\":20,\"inserted\":1,\"updated\":0,\"unchanged\":19,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0},\"rejectedRows\":[],\"offered\":20,\"misfits\":0,\"keyless\":0,\"presumedKeys\":0,\"rekeyed\":false,\"insertedByPart\":[[null,1]],\"changed\":true,\"position\":{\"identity\":\"0fd84d6ef50de99f1d3f682a6cbdc74bf15d16e33d2a4da6a4cab04424ad45de\",\"records\":20}}}');
CREATE TABLE `freshet_format` (
  `version` int(11) NOT NULL,
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
INSERT INTO `freshet_format` VALUES (1);
CREATE TABLE `freshet_instances` (
  `id` varchar(191) NOT NULL,
  `alive_until` bigint(20) NOT NULL,
  `stopped_at` bigint(20) DEFAULT NULL,
  `definition_hashes` mediumtext NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `freshet_instances` VALUES ('host:17242:fd934b',1772582415000,1772582400000,'[\"5dcce6e659785b9573924eaedcfd3bd8\",\"2ea183336c420562de6016ea1417d072\",\"f207994de2c1aa16ba6ce5788878c931\",\"9e3514473d2a61c108c55d72c62f6b41\",\"419f4bf2dbb5b5a7bf37599634bb95fc\",\"1099529a1fc2d2a5d875bedc34fff5d2\"]');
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
  PRIMARY KEY (`name`),
  KEY `freshet_jobs_dataset_index` (`dataset`),
  KEY `freshet_jobs_run_after_index` (`run_after`),
  KEY `freshet_jobs_next_slot_at_index` (`next_slot_at`),
  KEY `freshet_jobs_queued_until_index` (`queued_until`),
  KEY `freshet_jobs_lease_until_index` (`lease_until`),
  KEY `freshet_jobs_check_at_index` (`check_at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `freshet_jobs` VALUES ('charges',1772409600000,'5dcce6e659785b9573924eaedcfd3bd8','charges','charges',NULL,NULL,'{\"kind\":\"sync\",\"title\":\"charges\",\"dataset\":\"charges\",\"timeout\":\"1h\",\"retries\":0,\"retryDelay\":\"2s\",\"catchUp\":true,\"table\":{\"kind\":\"sessions\",\"name\":\"charges\",\"mode\":\"upsert\",\"key\":[\"plug\"],\"columns\":[{\"name\":\"plug\",\"type\":\"text\"},{\"name\":\"started_at\",\"type\":\"timestamp\"},{\"name\":\"ended_at\",\"type\":\"timestamp\"},{\"name\":\"duration_seconds\",\"type\":\"number\"},{\"name\":\"end_state\",\"type\":\"text\"},{\"name\":\"events\",\"type\":\"integer\"},{\"name\":\"tags\",\"type\":\"json\"}],\"groupBy\":[\"tags\"]}}',NULL,'[5]',NULL,0,NULL,NULL,NULL,NULL,1772409600000,1772409600000,0,0,NULL,NULL,NULL,3,1772409600000,1772409600000,1772409600000,1772409600000,1772362800000,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_jobs` VALUES ('kinds',1772409600000,'2ea183336c420562de6016ea1417d072','kinds','kinds',NULL,NULL,'{\"kind\":\"sync\",\"title\":\"kinds\",\"dataset\":\"kinds\",\"timeout\":\"1h\",\"retries\":0,\"retryDelay\":\"2s\",\"catchUp\":true,\"table\":{\"kind\":\"table\",\"name\":\"kinds\",\"mode\":\"upsert\",\"key\":[\"id\"],\"columns\":[{\"name\":\"id\",\"type\":\"integer\"},{\"name\":\"name\",\"type\":\"text\"},{\"name\":\"price\",\"type\":\"number\"},{\"name\":\"open\",\"type\":\"boolean\"},{\"name\":\"day\",\"type\":\"date\"},{\"name\":\"at\",\"type\":\"timestamp\"},{\"name\":\"tags\",\"type\":\"json\"}],\"groupBy\":[\"open\"]}}',NULL,'[3]',NULL,0,NULL,NULL,NULL,NULL,1772409600000,1772409600000,0,1,NULL,NULL,NULL,2,1772409600000,1772409600000,1772409600000,1772409600000,1772359200000,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_jobs` VALUES ('outside',1772409600000,'f207994de2c1aa16ba6ce5788878c931','outside','outside',NULL,NULL,'{\"kind\":\"external\",\"title\":\"outside\",\"dataset\":\"outside\",\"freshness\":{\"staleAfter\":\"1d\"},\"timeout\":\"1h\",\"retries\":0,\"retryDelay\":\"2s\",\"catchUp\":true}',NULL,'[]','aloud',0,NULL,NULL,NULL,NULL,1772409600000,1772409600000,0,0,NULL,NULL,NULL,1,1772409600000,1772409600000,1772409600000,1772409600000,NULL,NULL,1772496000000,3,NULL,NULL,NULL);
INSERT INTO `freshet_jobs` VALUES ('paused',1772409600000,'9e3514473d2a61c108c55d72c62f6b41','paused','paused',NULL,NULL,'{\"kind\":\"run\",\"title\":\"paused\",\"dataset\":\"paused\",\"schedule\":\"0 3 * * *\",\"timeout\":\"1h\",\"retries\":0,\"retryDelay\":\"2s\",\"catchUp\":true}','{\"schedule\":\"0 3 * * *\",\"anchorAt\":1772409600000,\"toleranceMs\":3600000}','[]',NULL,0,1772593200000,NULL,NULL,NULL,0,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1772582400000,NULL,1772409600000,NULL,NULL);
INSERT INTO `freshet_jobs` VALUES ('regions',1772409600000,'419f4bf2dbb5b5a7bf37599634bb95fc','regions','regions',NULL,NULL,'{\"kind\":\"sync\",\"title\":\"regions\",\"dataset\":\"regions\",\"timeout\":\"1h\",\"retries\":0,\"retryDelay\":\"2s\",\"catchUp\":true,\"table\":{\"kind\":\"table\",\"name\":\"regions\",\"mode\":\"mirror\",\"key\":[\"id\"],\"groupBy\":[]}}',NULL,'[4]',NULL,0,NULL,NULL,NULL,NULL,1772409600000,1772409600000,0,0,NULL,NULL,NULL,4,1772409600000,1772409600000,1772409600000,1772409600000,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_jobs` VALUES ('shops',1772409600000,'1099529a1fc2d2a5d875bedc34fff5d2','shops','shops',NULL,NULL,'{\"kind\":\"sync\",\"title\":\"shops\",\"dataset\":\"shops\",\"timeout\":\"1h\",\"retries\":0,\"retryDelay\":\"2s\",\"catchUp\":true,\"table\":{\"kind\":\"table\",\"name\":\"shops\",\"mode\":\"mirror\",\"key\":[\"id\"],\"groupBy\":[]}}',NULL,'[20]',NULL,0,NULL,NULL,NULL,NULL,1772409600001,1772409600001,0,4,NULL,NULL,NULL,6,1772409600000,1772409600000,1772409600000,1772409600000,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE `freshet_migrations` (
  `id` int(10) unsigned NOT NULL AUTO_INCREMENT,
  `name` varchar(255) DEFAULT NULL,
  `executed_at` datetime DEFAULT current_timestamp(),
  PRIMARY KEY (`id`)
) ENGINE=InnoDB AUTO_INCREMENT=2 DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
INSERT INTO `freshet_migrations` VALUES (1,'001-history','2026-12-29 06:49:50');
CREATE TABLE `freshet_notes_70ea8b33fc87_a929f4c6` (
  `k0` varchar(768) NOT NULL,
  `part` text DEFAULT NULL,
  `missed` int(11) DEFAULT NULL,
  `spared` bigint(20) DEFAULT NULL,
  PRIMARY KEY (`k0`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
INSERT INTO `freshet_notes_70ea8b33fc87_a929f4c6` VALUES ('north 1','\"region=north\"',NULL,NULL);
INSERT INTO `freshet_notes_70ea8b33fc87_a929f4c6` VALUES ('north 2','\"region=north\"',NULL,NULL);
INSERT INTO `freshet_notes_70ea8b33fc87_a929f4c6` VALUES ('south 1','\"region=south\"',NULL,NULL);
INSERT INTO `freshet_notes_70ea8b33fc87_a929f4c6` VALUES ('south 2','\"region=south\"',NULL,NULL);
CREATE TABLE `freshet_notes_ca271a0c65c8_713b0ba2` (
  `k0` varchar(768) NOT NULL,
  `part` text DEFAULT NULL,
  `missed` int(11) DEFAULT NULL,
  `spared` bigint(20) DEFAULT NULL,
  PRIMARY KEY (`k0`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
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
  PRIMARY KEY (`id`),
  KEY `freshet_runs_finished_at_index` (`finished_at`),
  KEY `freshet_runs_job_name_id_index` (`job_name`,`id`),
  KEY `freshet_runs_status_id_index` (`status`,`id`),
  KEY `freshet_runs_job_name_status_id_index` (`job_name`,`status`,`id`)
) ENGINE=InnoDB AUTO_INCREMENT=9 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin;
INSERT INTO `freshet_runs` VALUES (1,'outside','SUCCESS','EXTERNAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600000,1772409600000,'external','{\"read\":0,\"inserted\":0,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO `freshet_runs` VALUES (2,'kinds','PARTIAL','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600000,1772409600000,'host:17242:fd934b','{\"read\":3,\"inserted\":2,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":1}',NULL,'1 of 3 rows rejected. The first is at line 4, column id (\"three\"): Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`.',NULL,NULL,'[{\"location\":\"line 4\",\"column\":\"id\",\"value\":\"three\",\"reason\":\"Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`.\"}]','[]');
INSERT INTO `freshet_runs` VALUES (3,'charges','SUCCESS','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600000,1772409600000,'host:17242:fd934b','{\"read\":5,\"inserted\":2,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,NULL,NULL,NULL,'[]','[]');
INSERT INTO `freshet_runs` VALUES (4,'regions','SUCCESS','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600000,1772409600000,'host:17242:fd934b','{\"read\":4,\"inserted\":4,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,NULL,NULL,NULL,'[]','[]');
INSERT INTO `freshet_runs` VALUES (5,'shops','SUCCESS','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600000,1772409600000,'host:17242:fd934b','{\"read\":20,\"inserted\":20,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,NULL,NULL,NULL,'[]','[]');
INSERT INTO `freshet_runs` VALUES (6,'shops','FAILED','MANUAL','admin','{}',0,0,0,1,1772409600000,NULL,NULL,NULL,1772409600000,1772409600001,1772409600000,'host:17242:fd934b','{\"read\":20,\"inserted\":1,\"updated\":0,\"unchanged\":19,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,'The transform threw at line 25: Cannot read properties of undefined (reading \'such\')',NULL,NULL,'[]','[{\"at\":1798526999596,\"level\":\"debug\",\"message\":\"TypeError: Cannot read properties of undefined (reading \'such\')\\n    at Transformer.transform (/project/jobs/shops.ts:6:62)\\n    at Transformer.apply (/freshet/dist/src/sync/transform.js:36:31)\\n    at SyncRun.read (/freshet/dist/src/sync/sync-run.js:107:32)\\n    at async SyncRun.outcome (/freshet/dist/src/sync/sync-run.js:42:19)\\n    at async Module.runSync (/freshet/dist/src/sync/run-sync.js:18:16)\"}]');
INSERT INTO `freshet_runs` VALUES (7,'paused','SKIPPED','SCHEDULE',NULL,'{}',0,0,0,1,1772582400000,1772420400000,1,1772420400000,NULL,NULL,1772582400000,NULL,'{\"read\":0,\"inserted\":0,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,'1 slot went by while no instance could run the job.',NULL,NULL,NULL,NULL);
INSERT INTO `freshet_runs` VALUES (8,'paused','SKIPPED','SCHEDULE',NULL,'{}',0,0,0,1,1772582400000,1772506800000,1,1772506800000,NULL,NULL,1772582400000,NULL,'{\"read\":0,\"inserted\":0,\"updated\":0,\"unchanged\":0,\"deleted\":0,\"filtered\":0,\"duplicates\":0,\"rejected\":0}',NULL,'The job was paused.',NULL,NULL,NULL,NULL);
CREATE TABLE `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` (
  `k0` varchar(768) NOT NULL,
  `visit` bigint(20) NOT NULL,
  PRIMARY KEY (`k0`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('10',159129867881611);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('11',159129867881611);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('12',15894640159138);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('13',15894640159138);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('14',15894640159138);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('15',15894640159138);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('16',15894640159138);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('17',15894640159138);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('18',15894640159138);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('19',15894640159138);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('2',159129867881611);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('20',15894640159138);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('21',243445896020336);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('3',159129867881611);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('4',159129867881611);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('5',159129867881611);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('6',159129867881611);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('7',159129867881611);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('8',159129867881611);
INSERT INTO `freshet_seen_ca271a0c65c8_713b0ba2_1772409600003` VALUES ('9',159129867881611);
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
INSERT INTO `freshet_statistics` VALUES ('charges','charges','{\"rowCount\":2,\"groups\":{\"tags\":[{\"value\":null,\"count\":1},{\"value\":\"start_unknown\",\"count\":1}]},\"details\":{\"open\":1,\"untagged\":1,\"untaggedSeconds\":3600}}',1772409600000,NULL);
INSERT INTO `freshet_statistics` VALUES ('kinds','kinds','{\"rowCount\":2,\"groups\":{\"open\":[{\"value\":\"false\",\"count\":1},{\"value\":\"true\",\"count\":1}]}}',1772409600000,NULL);
INSERT INTO `freshet_statistics` VALUES ('regions','regions','{\"rowCount\":4,\"groups\":{}}',1772409600000,NULL);
INSERT INTO `freshet_statistics` VALUES ('shops','shops','{\"rowCount\":21,\"groups\":{}}',1772409600000,NULL);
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
INSERT INTO `shops` VALUES ('21','Shop 21');
INSERT INTO `shops` VALUES ('3','Shop 3');
INSERT INTO `shops` VALUES ('4','Shop 4');
INSERT INTO `shops` VALUES ('5','Shop 5');
INSERT INTO `shops` VALUES ('6','Shop 6');
INSERT INTO `shops` VALUES ('7','Shop 7');
INSERT INTO `shops` VALUES ('8','Shop 8');
INSERT INTO `shops` VALUES ('9','Shop 9');

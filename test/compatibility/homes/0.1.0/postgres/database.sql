CREATE TABLE public.charges (
    plug text NOT NULL COLLATE pg_catalog."C",
    started_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    duration_seconds double precision,
    end_state text,
    events bigint,
    tags jsonb,
    freshet_tie bigint NOT NULL
);
COMMENT ON TABLE public.charges IS 'Made by Freshet';
CREATE TABLE public.freshet_alerts (
    id bigint NOT NULL,
    kind character varying(16) NOT NULL,
    at bigint NOT NULL,
    job_names text NOT NULL,
    message text NOT NULL,
    run_id bigint,
    caused_by character varying(191),
    silenced boolean NOT NULL
);
CREATE TABLE public.freshet_channels (
    name character varying(191) NOT NULL,
    type character varying(16) NOT NULL,
    route text NOT NULL,
    memory text NOT NULL,
    message text,
    error text,
    seen_at bigint NOT NULL,
    taken_id bigint NOT NULL,
    queued_id bigint NOT NULL,
    paced_until bigint NOT NULL,
    fence bigint NOT NULL,
    failures bigint NOT NULL,
    due_at bigint,
    lease_until bigint,
    failing_since bigint,
    retry_at bigint,
    last_delivered_at bigint
);
CREATE TABLE public.freshet_counters (
    name character varying(191) NOT NULL,
    value bigint NOT NULL
);
CREATE TABLE public.freshet_deliveries (
    channel character varying(191) NOT NULL,
    alert_id bigint NOT NULL,
    state character varying(16) NOT NULL,
    job_names text NOT NULL,
    note text,
    due_at bigint,
    delivered_at bigint
);
CREATE TABLE public.freshet_events_charges (
    shelf bigint NOT NULL,
    stream text NOT NULL COLLATE pg_catalog."C",
    upto bigint NOT NULL,
    body text
);
COMMENT ON TABLE public.freshet_events_charges IS 'Made by Freshet';
CREATE TABLE public.freshet_fences (
    job text NOT NULL,
    fence bigint NOT NULL,
    pass bigint NOT NULL,
    state text
);
CREATE TABLE public.freshet_format (
    version integer NOT NULL
);
CREATE TABLE public.freshet_instances (
    id character varying(191) NOT NULL,
    alive_until bigint NOT NULL,
    stopped_at bigint,
    definition_hashes text NOT NULL
);
CREATE TABLE public.freshet_job_actions (
    id bigint NOT NULL,
    job_name character varying(191) NOT NULL,
    kind character varying(16) NOT NULL,
    at bigint NOT NULL,
    actor text NOT NULL,
    note text,
    until bigint
);
CREATE SEQUENCE public.freshet_job_actions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.freshet_job_actions_id_seq OWNED BY public.freshet_job_actions.id;
CREATE TABLE public.freshet_jobs (
    name character varying(191) NOT NULL,
    first_seen_at bigint NOT NULL,
    definition_hash character varying(191) NOT NULL,
    title text NOT NULL,
    dataset character varying(191) NOT NULL,
    run_after character varying(191),
    problem text,
    description_text text NOT NULL,
    cadence text,
    recent_reads text NOT NULL,
    alerted character varying(191),
    problem_silenced boolean NOT NULL,
    next_slot_at bigint,
    queued_until bigint,
    lease_until bigint,
    check_at bigint,
    fence bigint NOT NULL,
    clock_fence bigint NOT NULL,
    losses bigint NOT NULL,
    problem_level bigint NOT NULL,
    queued_run_id bigint,
    lease_run_id bigint,
    held_until bigint,
    last_run_id bigint,
    last_run_ended_at bigint,
    last_success_at bigint,
    last_success_started_at bigint,
    last_changed_at bigint,
    source_time bigint,
    late_at bigint,
    overdue_at bigint,
    stale_alert_id bigint,
    paused_at bigint,
    silenced_until bigint,
    retired_at bigint
);
CREATE TABLE public.freshet_migrations (
    id integer NOT NULL,
    name character varying(255),
    executed_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP
);
CREATE SEQUENCE public.freshet_migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.freshet_migrations_id_seq OWNED BY public.freshet_migrations.id;
CREATE TABLE public.freshet_notes_70ea8b33fc87_47f2bcf6 (
    k0 text NOT NULL COLLATE pg_catalog."C",
    part text,
    missed integer,
    spared bigint
);
CREATE TABLE public.freshet_notes_ca271a0c65c8_22742f07 (
    k0 text NOT NULL COLLATE pg_catalog."C",
    part text,
    missed integer,
    spared bigint
);
CREATE TABLE public.freshet_runs (
    id bigint NOT NULL,
    job_name character varying(191) NOT NULL,
    status character varying(16) NOT NULL,
    trigger character varying(16) NOT NULL,
    requested_by text,
    params text NOT NULL,
    "full" boolean NOT NULL,
    force boolean NOT NULL,
    lost boolean NOT NULL,
    attempt bigint NOT NULL,
    created_at bigint NOT NULL,
    scheduled_for bigint,
    skipped_slots bigint,
    last_slot_at bigint,
    started_at bigint,
    fence bigint,
    finished_at bigint,
    instance character varying(191),
    counts text NOT NULL,
    cancelled_by text,
    reason text,
    warning text,
    progress text,
    rejected_rows text,
    log text
);
CREATE SEQUENCE public.freshet_runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.freshet_runs_id_seq OWNED BY public.freshet_runs.id;
CREATE TABLE public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 (
    k0 text NOT NULL COLLATE pg_catalog."C",
    visit bigint NOT NULL
);
CREATE TABLE public.freshet_statistics (
    job_name character varying(191) NOT NULL,
    table_name character varying(191) NOT NULL,
    figures text,
    computed_at bigint,
    refresh_at bigint
);
CREATE TABLE public.kinds (
    id bigint NOT NULL,
    name text,
    price double precision,
    open boolean,
    day date,
    at timestamp with time zone,
    tags jsonb
);
COMMENT ON TABLE public.kinds IS 'Made by Freshet';
CREATE TABLE public.regions (
    id text NOT NULL COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.regions IS 'Made by Freshet';
CREATE TABLE public.shops (
    id text NOT NULL COLLATE pg_catalog."C",
    name text
);
COMMENT ON TABLE public.shops IS 'Made by Freshet';
ALTER TABLE ONLY public.freshet_job_actions ALTER COLUMN id SET DEFAULT nextval('public.freshet_job_actions_id_seq'::regclass);
ALTER TABLE ONLY public.freshet_migrations ALTER COLUMN id SET DEFAULT nextval('public.freshet_migrations_id_seq'::regclass);
ALTER TABLE ONLY public.freshet_runs ALTER COLUMN id SET DEFAULT nextval('public.freshet_runs_id_seq'::regclass);
INSERT INTO public.charges VALUES ('a', '2026-03-01 09:00:00+00', '2026-03-01 10:00:00+00', 3600, 'off', 3, '[]', 0);
INSERT INTO public.charges VALUES ('b', '2026-03-01 11:00:00+00', NULL, NULL, NULL, 1, '["start_unknown"]', 0);
INSERT INTO public.freshet_alerts VALUES (1, 'RUN_PROBLEM', 1772409600000, '["kinds"]', 'kinds: run 2 ended PARTIAL. 1 of 3 rows rejected. The first is at line 4, column id ("three"): Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`.', 2, NULL, false);
INSERT INTO public.freshet_alerts VALUES (2, 'RUN_PROBLEM', 1772409600000, '["shops"]', 'shops: run 6 ended FAILED. The transform threw at line 25: Cannot read properties of undefined (reading ''such'')', 6, NULL, false);
INSERT INTO public.freshet_alerts VALUES (3, 'STALE', 1772582400000, '["outside"]', 'outside: Stale since 2026-03-03 00:00:00 UTC: no good run has ended since 2026-03-02 00:00:00 UTC, longer than staleAfter (1d).', 1, NULL, false);
INSERT INTO public.freshet_alerts VALUES (4, 'DIGEST', 1772582400000, '["outside","paused"]', '2 jobs are stale.
outside: Stale since 2026-03-03 00:00:00 UTC: no good run has ended since 2026-03-02 00:00:00 UTC, longer than staleAfter (1d).
paused: Paused since 2026-03-02 00:00:00 UTC; stale since 2026-03-04 00:00:00 UTC: it has had no good run since it was first seen at 2026-03-02 00:00:00 UTC, and its grace is over.', NULL, NULL, false);
INSERT INTO public.freshet_counters VALUES ('pruning', 1772409600000);
INSERT INTO public.freshet_counters VALUES ('digest', 1772535600000);
INSERT INTO public.freshet_counters VALUES ('alert', 4);
INSERT INTO public.freshet_events_charges VALUES (1, 'a', 0, '[1772359200000,4,"out"]
[null,"new",[[1772352000000,"off"],[1772355600000,"on"],[1772358000000,"on"],[1772359200000,"off"]]]');
INSERT INTO public.freshet_events_charges VALUES (1, 'b', 0, '[1772362800000,1,{"start":1772362800000,"tie":0,"last":1772362800000,"events":1,"endState":null,"tags":["start_unknown"],"carried":[]}]
[null,"new",[[1772362800000,"on"]]]');
INSERT INTO public.freshet_events_charges VALUES (0, '', 0, '{"key":"plug text","rule":{"active":["on"],"idle":["off"],"ignore":[],"carry":[]},"ruledBy":"charges","slots":[],"readings":[["charges","{\"time\":\"at\",\"state\":\"state\"}"]],"events":5,"totals":{"sessions":2,"open":1,"byTag":{"none":1,"start_unknown":1},"untagged":1,"untaggedMs":3600000},"newest":1772362800000,"settled":1772362800000}');
INSERT INTO public.freshet_fences VALUES ('kinds', 1772409600000, 1772409600002, '{"caughtUp":"c33c26d5519b40bde04b1dab2b701f578c3f1b55b701d1a54425dc7361ae5909"}');
INSERT INTO public.freshet_fences VALUES ('shops', 1772409600001, 1772409600003, '{"swept":true,"notes":{"table":"shops","columns":["id","name"],"guardedSizes":[]},"caughtUp":"ca0493219a44339219afa9f8a12d1b800c3a04fcf5e650ce94772c0a4f8a929d","pass":{"definition":"54dce58599076fe75690bfa0c00cd11e5d7de7645b4aa28eec9d35e8df82ae50","full":false,"counts":{"read":20,"inserted":1,"updated":0,"unchanged":19,"deleted":0,"filtered":0,"duplicates":0,"rejected":0},"rejectedRows":[],"offered":20,"misfits":0,"keyless":0,"presumedKeys":0,"rekeyed":false,"insertedByPart":[[null,1]],"changed":true,"position":{"identity":"0fd84d6ef50de99f1d3f682a6cbdc74bf15d16e33d2a4da6a4cab04424ad45de","records":20}}}');
INSERT INTO public.freshet_fences VALUES ('charges', 1772409600000, 1772409600002, '{"caughtUp":"60c8a45fe1631112706aca8049bec171a107309a505f3f3e9ed1288d745d9f52"}');
INSERT INTO public.freshet_fences VALUES ('regions', 1772409600000, 1772409600002, '{"swept":true,"notes":{"table":"regions","columns":["id"],"guardedSizes":[]},"caughtUp":"603d16f911225a5b0548c6ad64fbe70de45084384851adb2211b93986253b7aa"}');
INSERT INTO public.freshet_format VALUES (1);
INSERT INTO public.freshet_instances VALUES ('host:16628:4b3bfe', 1772582415000, 1772582400000, '["5dcce6e659785b9573924eaedcfd3bd8","2ea183336c420562de6016ea1417d072","f207994de2c1aa16ba6ce5788878c931","9e3514473d2a61c108c55d72c62f6b41","419f4bf2dbb5b5a7bf37599634bb95fc","1099529a1fc2d2a5d875bedc34fff5d2"]');
INSERT INTO public.freshet_job_actions VALUES (1, 'paused', 'PAUSE', 1772409600000, 'admin', 'Until the audit.', NULL);
INSERT INTO public.freshet_jobs VALUES ('kinds', 1772409600000, '2ea183336c420562de6016ea1417d072', 'kinds', 'kinds', NULL, NULL, '{"kind":"sync","title":"kinds","dataset":"kinds","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"kinds","mode":"upsert","key":["id"],"columns":[{"name":"id","type":"integer"},{"name":"name","type":"text"},{"name":"price","type":"number"},{"name":"open","type":"boolean"},{"name":"day","type":"date"},{"name":"at","type":"timestamp"},{"name":"tags","type":"json"}],"groupBy":["open"]}}', NULL, '[3]', NULL, false, NULL, NULL, NULL, NULL, 1772409600000, 1772409600000, 0, 1, NULL, NULL, NULL, 2, 1772409600000, 1772409600000, 1772409600000, 1772409600000, 1772359200000, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_jobs VALUES ('charges', 1772409600000, '5dcce6e659785b9573924eaedcfd3bd8', 'charges', 'charges', NULL, NULL, '{"kind":"sync","title":"charges","dataset":"charges","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"sessions","name":"charges","mode":"upsert","key":["plug"],"columns":[{"name":"plug","type":"text"},{"name":"started_at","type":"timestamp"},{"name":"ended_at","type":"timestamp"},{"name":"duration_seconds","type":"number"},{"name":"end_state","type":"text"},{"name":"events","type":"integer"},{"name":"tags","type":"json"}],"groupBy":["tags"]}}', NULL, '[5]', NULL, false, NULL, NULL, NULL, NULL, 1772409600000, 1772409600000, 0, 0, NULL, NULL, NULL, 3, 1772409600000, 1772409600000, 1772409600000, 1772409600000, 1772362800000, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_jobs VALUES ('regions', 1772409600000, '419f4bf2dbb5b5a7bf37599634bb95fc', 'regions', 'regions', NULL, NULL, '{"kind":"sync","title":"regions","dataset":"regions","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"regions","mode":"mirror","key":["id"],"groupBy":[]}}', NULL, '[4]', NULL, false, NULL, NULL, NULL, NULL, 1772409600000, 1772409600000, 0, 0, NULL, NULL, NULL, 4, 1772409600000, 1772409600000, 1772409600000, 1772409600000, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_jobs VALUES ('shops', 1772409600000, '1099529a1fc2d2a5d875bedc34fff5d2', 'shops', 'shops', NULL, NULL, '{"kind":"sync","title":"shops","dataset":"shops","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"shops","mode":"mirror","key":["id"],"groupBy":[]}}', NULL, '[20]', NULL, false, NULL, NULL, NULL, NULL, 1772409600001, 1772409600001, 0, 4, NULL, NULL, NULL, 6, 1772409600000, 1772409600000, 1772409600000, 1772409600000, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_jobs VALUES ('outside', 1772409600000, 'f207994de2c1aa16ba6ce5788878c931', 'outside', 'outside', NULL, NULL, '{"kind":"external","title":"outside","dataset":"outside","freshness":{"staleAfter":"1d"},"timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true}', NULL, '[]', 'aloud', false, NULL, NULL, NULL, NULL, 1772409600000, 1772409600000, 0, 0, NULL, NULL, NULL, 1, 1772409600000, 1772409600000, 1772409600000, 1772409600000, NULL, NULL, 1772496000000, 3, NULL, NULL, NULL);
INSERT INTO public.freshet_jobs VALUES ('paused', 1772409600000, '9e3514473d2a61c108c55d72c62f6b41', 'paused', 'paused', NULL, NULL, '{"kind":"run","title":"paused","dataset":"paused","schedule":"0 3 * * *","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true}', '{"schedule":"0 3 * * *","anchorAt":1772409600000,"toleranceMs":3600000}', '[]', NULL, false, 1772593200000, NULL, NULL, NULL, 0, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772582400000, NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_migrations VALUES (1, '001-history', '2026-12-29 06:49:35.583235+00');
INSERT INTO public.freshet_notes_70ea8b33fc87_47f2bcf6 VALUES ('north 1', '"region=north"', NULL, NULL);
INSERT INTO public.freshet_notes_70ea8b33fc87_47f2bcf6 VALUES ('north 2', '"region=north"', NULL, NULL);
INSERT INTO public.freshet_notes_70ea8b33fc87_47f2bcf6 VALUES ('south 1', '"region=south"', NULL, NULL);
INSERT INTO public.freshet_notes_70ea8b33fc87_47f2bcf6 VALUES ('south 2', '"region=south"', NULL, NULL);
INSERT INTO public.freshet_runs VALUES (1, 'outside', 'SUCCESS', 'EXTERNAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'external', '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (2, 'kinds', 'PARTIAL', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:16628:4b3bfe', '{"read":3,"inserted":2,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":1}', NULL, '1 of 3 rows rejected. The first is at line 4, column id ("three"): Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`.', NULL, NULL, '[{"location":"line 4","column":"id","value":"three","reason":"Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`."}]', '[]');
INSERT INTO public.freshet_runs VALUES (3, 'charges', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:16628:4b3bfe', '{"read":5,"inserted":2,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, NULL, NULL, NULL, '[]', '[]');
INSERT INTO public.freshet_runs VALUES (4, 'regions', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:16628:4b3bfe', '{"read":4,"inserted":4,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, NULL, NULL, NULL, '[]', '[]');
INSERT INTO public.freshet_runs VALUES (5, 'shops', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:16628:4b3bfe', '{"read":20,"inserted":20,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, NULL, NULL, NULL, '[]', '[]');
INSERT INTO public.freshet_runs VALUES (6, 'shops', 'FAILED', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600001, 1772409600000, 'host:16628:4b3bfe', '{"read":20,"inserted":1,"updated":0,"unchanged":19,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, 'The transform threw at line 25: Cannot read properties of undefined (reading ''such'')', NULL, NULL, '[]', '[{"at":1798526983896,"level":"debug","message":"TypeError: Cannot read properties of undefined (reading ''such'')\n    at Transformer.transform (/project/jobs/shops.ts:6:62)\n    at Transformer.apply (/freshet/dist/src/sync/transform.js:36:31)\n    at SyncRun.read (/freshet/dist/src/sync/sync-run.js:107:32)\n    at async SyncRun.outcome (/freshet/dist/src/sync/sync-run.js:42:19)\n    at async Module.runSync (/freshet/dist/src/sync/run-sync.js:18:16)"}]');
INSERT INTO public.freshet_runs VALUES (7, 'paused', 'SKIPPED', 'SCHEDULE', NULL, '{}', false, false, false, 1, 1772582400000, 1772420400000, 1, 1772420400000, NULL, NULL, 1772582400000, NULL, '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, '1 slot went by while no instance could run the job.', NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (8, 'paused', 'SKIPPED', 'SCHEDULE', NULL, '{}', false, false, false, 1, 1772582400000, 1772506800000, 1, 1772506800000, NULL, NULL, 1772582400000, NULL, '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, 'The job was paused.', NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('2', 209574639326025);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('3', 209574639326025);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('4', 209574639326025);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('5', 209574639326025);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('6', 209574639326025);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('7', 209574639326025);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('8', 209574639326025);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('9', 209574639326025);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('10', 209574639326025);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('11', 209574639326025);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('12', 103857299941154);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('13', 103857299941154);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('14', 103857299941154);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('15', 103857299941154);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('16', 103857299941154);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('17', 103857299941154);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('18', 103857299941154);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('19', 103857299941154);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('20', 103857299941154);
INSERT INTO public.freshet_seen_ca271a0c65c8_22742f07_1772409600003 VALUES ('21', 275325806961943);
INSERT INTO public.freshet_statistics VALUES ('kinds', 'kinds', '{"rowCount":2,"groups":{"open":[{"value":"false","count":1},{"value":"true","count":1}]}}', 1772409600000, NULL);
INSERT INTO public.freshet_statistics VALUES ('charges', 'charges', '{"rowCount":2,"groups":{"tags":[{"value":null,"count":1},{"value":"start_unknown","count":1}]},"details":{"open":1,"untagged":1,"untaggedSeconds":3600}}', 1772409600000, NULL);
INSERT INTO public.freshet_statistics VALUES ('regions', 'regions', '{"rowCount":4,"groups":{}}', 1772409600000, NULL);
INSERT INTO public.freshet_statistics VALUES ('shops', 'shops', '{"rowCount":21,"groups":{}}', 1772409600000, NULL);
INSERT INTO public.kinds VALUES (9007199254740993, 'O''Neil 도서관', 0.1, true, '2026-02-28', '2026-03-01 10:00:00+00', '[1]');
INSERT INTO public.kinds VALUES (2, '007', NULL, false, NULL, NULL, NULL);
INSERT INTO public.regions VALUES ('north 1');
INSERT INTO public.regions VALUES ('north 2');
INSERT INTO public.regions VALUES ('south 1');
INSERT INTO public.regions VALUES ('south 2');
INSERT INTO public.shops VALUES ('1', 'Shop 1');
INSERT INTO public.shops VALUES ('2', 'Shop 2');
INSERT INTO public.shops VALUES ('3', 'Shop 3');
INSERT INTO public.shops VALUES ('4', 'Shop 4');
INSERT INTO public.shops VALUES ('5', 'Shop 5');
INSERT INTO public.shops VALUES ('6', 'Shop 6');
INSERT INTO public.shops VALUES ('7', 'Shop 7');
INSERT INTO public.shops VALUES ('8', 'Shop 8');
INSERT INTO public.shops VALUES ('9', 'Shop 9');
INSERT INTO public.shops VALUES ('10', 'Shop 10');
INSERT INTO public.shops VALUES ('11', 'Shop 11');
INSERT INTO public.shops VALUES ('12', 'Shop 12');
INSERT INTO public.shops VALUES ('13', 'Shop 13');
INSERT INTO public.shops VALUES ('14', 'Shop 14');
INSERT INTO public.shops VALUES ('15', 'Shop 15');
INSERT INTO public.shops VALUES ('16', 'Shop 16');
INSERT INTO public.shops VALUES ('17', 'Shop 17');
INSERT INTO public.shops VALUES ('18', 'Shop 18');
INSERT INTO public.shops VALUES ('19', 'Shop 19');
INSERT INTO public.shops VALUES ('20', 'Shop 20');
INSERT INTO public.shops VALUES ('21', 'Shop 21');
SELECT pg_catalog.setval('public.freshet_job_actions_id_seq', 1, true);
SELECT pg_catalog.setval('public.freshet_migrations_id_seq', 1, true);
SELECT pg_catalog.setval('public.freshet_runs_id_seq', 8, true);
ALTER TABLE ONLY public.charges
    ADD CONSTRAINT charges_pkey PRIMARY KEY (plug, started_at, freshet_tie);
ALTER TABLE ONLY public.freshet_alerts
    ADD CONSTRAINT freshet_alerts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.freshet_channels
    ADD CONSTRAINT freshet_channels_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.freshet_counters
    ADD CONSTRAINT freshet_counters_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.freshet_deliveries
    ADD CONSTRAINT freshet_deliveries_pkey PRIMARY KEY (alert_id, channel);
ALTER TABLE ONLY public.freshet_events_charges
    ADD CONSTRAINT freshet_events_charges_pkey PRIMARY KEY (shelf, stream, upto);
ALTER TABLE ONLY public.freshet_fences
    ADD CONSTRAINT freshet_fences_pkey PRIMARY KEY (job);
ALTER TABLE ONLY public.freshet_format
    ADD CONSTRAINT freshet_format_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.freshet_instances
    ADD CONSTRAINT freshet_instances_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.freshet_job_actions
    ADD CONSTRAINT freshet_job_actions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.freshet_jobs
    ADD CONSTRAINT freshet_jobs_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.freshet_migrations
    ADD CONSTRAINT freshet_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.freshet_notes_70ea8b33fc87_47f2bcf6
    ADD CONSTRAINT freshet_notes_70ea8b33fc87_47f2bcf6_pkey PRIMARY KEY (k0);
ALTER TABLE ONLY public.freshet_notes_ca271a0c65c8_22742f07
    ADD CONSTRAINT freshet_notes_ca271a0c65c8_22742f07_pkey PRIMARY KEY (k0);
ALTER TABLE ONLY public.freshet_runs
    ADD CONSTRAINT freshet_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.freshet_seen_ca271a0c65c8_22742f07_1772409600003
    ADD CONSTRAINT freshet_seen_ca271a0c65c8_22742f07_1772409600003_pkey PRIMARY KEY (k0);
ALTER TABLE ONLY public.freshet_statistics
    ADD CONSTRAINT freshet_statistics_pkey PRIMARY KEY (job_name);
ALTER TABLE ONLY public.kinds
    ADD CONSTRAINT kinds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.regions
    ADD CONSTRAINT regions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.shops
    ADD CONSTRAINT shops_pkey PRIMARY KEY (id);
CREATE INDEX freshet_alerts_at_index ON public.freshet_alerts USING btree (at);
CREATE INDEX freshet_deliveries_state_channel_index ON public.freshet_deliveries USING btree (state, channel);
CREATE INDEX freshet_job_actions_job_name_index ON public.freshet_job_actions USING btree (job_name);
CREATE INDEX freshet_jobs_check_at_index ON public.freshet_jobs USING btree (check_at);
CREATE INDEX freshet_jobs_dataset_index ON public.freshet_jobs USING btree (dataset);
CREATE INDEX freshet_jobs_lease_until_index ON public.freshet_jobs USING btree (lease_until);
CREATE INDEX freshet_jobs_next_slot_at_index ON public.freshet_jobs USING btree (next_slot_at);
CREATE INDEX freshet_jobs_queued_until_index ON public.freshet_jobs USING btree (queued_until);
CREATE INDEX freshet_jobs_run_after_index ON public.freshet_jobs USING btree (run_after);
CREATE INDEX freshet_runs_finished_at_index ON public.freshet_runs USING btree (finished_at);
CREATE INDEX freshet_runs_job_name_id_index ON public.freshet_runs USING btree (job_name, id);
CREATE INDEX freshet_runs_job_name_status_id_index ON public.freshet_runs USING btree (job_name, status, id);
CREATE INDEX freshet_runs_status_id_index ON public.freshet_runs USING btree (status, id);
CREATE INDEX freshet_statistics_refresh_at_index ON public.freshet_statistics USING btree (refresh_at);
CREATE INDEX freshet_statistics_table_name_index ON public.freshet_statistics USING btree (table_name);

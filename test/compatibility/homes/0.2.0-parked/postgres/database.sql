CREATE TABLE public.asking (
    id text NOT NULL COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.asking IS 'Made by Freshet';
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
CREATE TABLE public.fares (
    id bigint NOT NULL,
    price numeric
);
COMMENT ON TABLE public.fares IS 'Made by Freshet';
CREATE TABLE public.fares_copy (
    id text NOT NULL COLLATE pg_catalog."C",
    price text
);
COMMENT ON TABLE public.fares_copy IS 'Made by Freshet';
CREATE TABLE public.freshet_alerts (
    id bigint NOT NULL,
    kind character varying(16) NOT NULL,
    at bigint NOT NULL,
    job_names text NOT NULL,
    message text NOT NULL,
    run_id bigint,
    caused_by character varying(191),
    silenced boolean NOT NULL,
    hold boolean DEFAULT false NOT NULL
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
CREATE TABLE public.freshet_checkpoints (
    job text NOT NULL COLLATE pg_catalog."C",
    saved text
);
COMMENT ON TABLE public.freshet_checkpoints IS 'Made by Freshet';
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
    job text NOT NULL COLLATE pg_catalog."C",
    fence bigint,
    state text
);
COMMENT ON TABLE public.freshet_fences IS 'Made by Freshet';
CREATE TABLE public.freshet_format (
    version bigint NOT NULL
);
COMMENT ON TABLE public.freshet_format IS 'Made by Freshet';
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
    retired_at bigint,
    held_run_id bigint,
    decision_run_id bigint,
    data_fence bigint,
    data_clocks text,
    data_lost_at bigint,
    parked text,
    mended_at bigint
);
CREATE TABLE public.freshet_journal_23b53a5f7119168e (
    freshet_id bigint NOT NULL,
    freshet_release bigint NOT NULL,
    freshet_op character(1) NOT NULL,
    c8b95ced9803c bigint,
    cbdd0397e2f08 text COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.freshet_journal_23b53a5f7119168e IS 'Made by Freshet';
CREATE TABLE public.freshet_journal_8e6a381d6ee50804 (
    freshet_id bigint NOT NULL,
    freshet_release bigint NOT NULL,
    freshet_op character(1) NOT NULL,
    c72ac2b018230 bigint,
    cbe8688630237 numeric
);
COMMENT ON TABLE public.freshet_journal_8e6a381d6ee50804 IS 'Made by Freshet';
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
CREATE TABLE public.freshet_notes_70ea8b33fc87_1622958d (
    k0 text NOT NULL COLLATE pg_catalog."C",
    part text,
    missed integer
);
COMMENT ON TABLE public.freshet_notes_70ea8b33fc87_1622958d IS 'Made by Freshet';
CREATE TABLE public.freshet_releases (
    table_name text NOT NULL COLLATE pg_catalog."C",
    release_number bigint NOT NULL,
    job text,
    fence bigint,
    journaled bigint,
    summary text,
    details text
);
COMMENT ON TABLE public.freshet_releases IS 'Made by Freshet';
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
    log text,
    publication character varying(16),
    release_facts text,
    findings text,
    published_at bigint,
    published_position bigint,
    decided_by_run_id bigint,
    action character varying(16),
    acts_on_run_id bigint,
    note text,
    parked text,
    rejection_causes text,
    sealed_params text
);
CREATE SEQUENCE public.freshet_runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.freshet_runs_id_seq OWNED BY public.freshet_runs.id;
CREATE TABLE public.freshet_statistics (
    job_name character varying(191) NOT NULL,
    table_name character varying(191) NOT NULL,
    figures text,
    computed_at bigint,
    refresh_at bigint
);
CREATE TABLE public.freshet_tables (
    table_name text NOT NULL COLLATE pg_catalog."C",
    saved text
);
COMMENT ON TABLE public.freshet_tables IS 'Made by Freshet';
CREATE TABLE public.freshet_work_7edfdd5cc813_1772409600000_stage_3629fd (
    id text NOT NULL COLLATE pg_catalog."C",
    place text,
    freshet_order bigint
)
WITH (autovacuum_enabled='false');
COMMENT ON TABLE public.freshet_work_7edfdd5cc813_1772409600000_stage_3629fd IS 'Made by Freshet';
CREATE TABLE public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c (
    freshet_id bigint NOT NULL,
    freshet_release bigint NOT NULL,
    freshet_op character(1) NOT NULL,
    c72ac2b018230 bigint,
    cbe8688630237 numeric
);
COMMENT ON TABLE public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c IS 'Made by Freshet';
CREATE TABLE public.freshet_work_8e6a381d6ee5_1772409600004_held_ed3f49 (
    freshet_id bigint NOT NULL,
    freshet_release bigint NOT NULL,
    freshet_op character(1) NOT NULL,
    c8b95ced9803c bigint,
    cbdd0397e2f08 text COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.freshet_work_8e6a381d6ee5_1772409600004_held_ed3f49 IS 'Made by Freshet';
CREATE TABLE public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 (
    id bigint,
    price numeric,
    freshet_mark bigint,
    freshet_order bigint
)
WITH (autovacuum_enabled='false');
COMMENT ON TABLE public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 IS 'Made by Freshet';
CREATE TABLE public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 (
    fare_id bigint,
    no text COLLATE pg_catalog."C",
    freshet_mark bigint,
    freshet_parent bigint,
    freshet_order bigint
)
WITH (autovacuum_enabled='false');
COMMENT ON TABLE public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 IS 'Made by Freshet';
CREATE TABLE public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d (
    id text COLLATE pg_catalog."C",
    name text,
    freshet_mark bigint,
    freshet_order bigint
)
WITH (autovacuum_enabled='false');
COMMENT ON TABLE public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d IS 'Made by Freshet';
CREATE TABLE public.freshet_work_dfc08d507edb_1772409600000_stage_80b9d6 (
    id text NOT NULL COLLATE pg_catalog."C",
    place text,
    freshet_order bigint
)
WITH (autovacuum_enabled='false');
COMMENT ON TABLE public.freshet_work_dfc08d507edb_1772409600000_stage_80b9d6 IS 'Made by Freshet';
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
CREATE TABLE public.newer (
    id text NOT NULL COLLATE pg_catalog."C",
    price text
);
COMMENT ON TABLE public.newer IS 'Made by Freshet';
CREATE TABLE public.regions (
    id text NOT NULL COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.regions IS 'Made by Freshet';
CREATE TABLE public.shops (
    id text NOT NULL COLLATE pg_catalog."C",
    name text
);
COMMENT ON TABLE public.shops IS 'Made by Freshet';
CREATE TABLE public.stops (
    fare_id bigint NOT NULL,
    no text NOT NULL COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.stops IS 'Made by Freshet';
ALTER TABLE ONLY public.freshet_job_actions ALTER COLUMN id SET DEFAULT nextval('public.freshet_job_actions_id_seq'::regclass);
ALTER TABLE ONLY public.freshet_migrations ALTER COLUMN id SET DEFAULT nextval('public.freshet_migrations_id_seq'::regclass);
ALTER TABLE ONLY public.freshet_runs ALTER COLUMN id SET DEFAULT nextval('public.freshet_runs_id_seq'::regclass);
INSERT INTO public.asking VALUES ('1');
INSERT INTO public.charges VALUES ('a', '2026-03-01 09:00:00+00', '2026-03-01 10:00:00+00', 3600, 'off', 3, '[]', 0);
INSERT INTO public.charges VALUES ('b', '2026-03-01 11:00:00+00', NULL, NULL, NULL, 1, '["start_unknown"]', 0);
INSERT INTO public.fares VALUES (3, 3.25);
INSERT INTO public.fares VALUES (4, 4.25);
INSERT INTO public.fares VALUES (5, 5.25);
INSERT INTO public.fares VALUES (6, 6.25);
INSERT INTO public.fares VALUES (7, 7.25);
INSERT INTO public.fares VALUES (8, 8.25);
INSERT INTO public.fares VALUES (9, 9.25);
INSERT INTO public.fares VALUES (10, 10.25);
INSERT INTO public.fares VALUES (11, 11.25);
INSERT INTO public.fares VALUES (12, 12.25);
INSERT INTO public.fares VALUES (13, 13.25);
INSERT INTO public.fares VALUES (14, 14.25);
INSERT INTO public.fares VALUES (15, 15.25);
INSERT INTO public.fares VALUES (16, 16.25);
INSERT INTO public.fares VALUES (17, 17.25);
INSERT INTO public.fares VALUES (18, 18.25);
INSERT INTO public.fares VALUES (19, 19.25);
INSERT INTO public.fares VALUES (20, 20.25);
INSERT INTO public.fares VALUES (1, 2.25);
INSERT INTO public.fares VALUES (2, 2.25);
INSERT INTO public.fares_copy VALUES ('1', '2.25');
INSERT INTO public.fares_copy VALUES ('2', '2.25');
INSERT INTO public.fares_copy VALUES ('3', '3.25');
INSERT INTO public.fares_copy VALUES ('4', '4.25');
INSERT INTO public.fares_copy VALUES ('5', '5.25');
INSERT INTO public.fares_copy VALUES ('6', '6.25');
INSERT INTO public.fares_copy VALUES ('7', '7.25');
INSERT INTO public.fares_copy VALUES ('8', '8.25');
INSERT INTO public.fares_copy VALUES ('9', '9.25');
INSERT INTO public.fares_copy VALUES ('10', '10.25');
INSERT INTO public.fares_copy VALUES ('11', '11.25');
INSERT INTO public.fares_copy VALUES ('12', '12.25');
INSERT INTO public.fares_copy VALUES ('13', '13.25');
INSERT INTO public.fares_copy VALUES ('14', '14.25');
INSERT INTO public.fares_copy VALUES ('15', '15.25');
INSERT INTO public.fares_copy VALUES ('16', '16.25');
INSERT INTO public.fares_copy VALUES ('17', '17.25');
INSERT INTO public.fares_copy VALUES ('18', '18.25');
INSERT INTO public.fares_copy VALUES ('19', '19.25');
INSERT INTO public.fares_copy VALUES ('20', '20.25');
INSERT INTO public.freshet_alerts VALUES (1, 'RUN_PROBLEM', 1772409600000, '["kinds"]', 'kinds: run 2 ended PARTIAL. 1 of 3 rows rejected. The first is at line 4, column id ("three"): Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`.', 2, NULL, false, false);
INSERT INTO public.freshet_alerts VALUES (2, 'RUN_PROBLEM', 1772409600000, '["fares"]', 'fares: run 11 is held, as its release looks wrong. The table is unchanged. Review it at http://127.0.0.1:43303/#/runs/11 or with `freshet diff 11`, then approve or discard it.
LEAPT: Column "price" was multiplied by about 100 in 20 of 20 rows, far more than the usual 0: "2.25" → "225", "3.25" → "325", "4.25" → "425". If that is how it behaves, approve the release and the audit learns it, or set audit: false on the column.', 11, NULL, false, true);
INSERT INTO public.freshet_alerts VALUES (3, 'RUN_PROBLEM', 1772409600000, '["shops"]', 'shops: run 18 ended FAILED. The transform threw at line 25: Cannot read properties of undefined (reading ''such'')', 18, NULL, false, false);
INSERT INTO public.freshet_alerts VALUES (4, 'STALE', 1772582400000, '["outside"]', 'outside: Stale since 2026-03-03 00:00:00 UTC: no good run has ended since 2026-03-02 00:00:00 UTC, longer than staleAfter (1d).', 1, NULL, false, false);
INSERT INTO public.freshet_alerts VALUES (5, 'DIGEST', 1772582400000, '["outside","paused"]', '2 jobs are stale.
outside: Stale since 2026-03-03 00:00:00 UTC: no good run has ended since 2026-03-02 00:00:00 UTC, longer than staleAfter (1d).
paused: Paused since 2026-03-02 00:00:00 UTC; stale since 2026-03-04 00:00:00 UTC: it has had no good run since it was first seen at 2026-03-02 00:00:00 UTC, and its grace is over.', NULL, NULL, false, false);
INSERT INTO public.freshet_checkpoints VALUES ('listed', '{"definition":"8cc798968d338384689ae75a52d361c4f3e2428a0faf682bc6c1ae23cb8dd7cf","edition":"580951818b46497a35fc6bff31fd75ddb6fcae614cf304c5fdb5814566de0228","epoch":"none","inherits":false,"changed":false,"full":false,"hasParams":false,"backfill":false,"startedAt":1772409600000,"progressAt":1772409603009,"fence":1772409600000,"counts":{"read":3,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0},"rejectedRows":[],"offered":3,"invalid":0,"keyless":0,"presumedKeys":0,"rekeyed":false,"kept":true,"stage":{"name":"freshet_work_7edfdd5cc813_1772409600000_stage_3629fd","rows":3,"forNewTable":true,"ascending":true,"layout":{"table":"listed","columns":[{"name":"id","type":"text","updated":false,"compared":false},{"name":"place","type":"text","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"types":["text COLLATE \"C\"","text COLLATE \"default\""],"hasMarks":false,"hasParts":false,"partial":false},"accepted":3,"position":null,"paid":"R7xZpgMe11/v0mowll1nXUPwBitZOZHTf","expiresAt":1772668803009}');
INSERT INTO public.freshet_checkpoints VALUES ('located', '{"definition":"a6c151daea4779192696b248c3a004fbb92c98337599c7d5ae945506413cffa0","edition":"f58d18d15595b84d4bc9c69e29235523d1a82840355da614f2cf2823dea76569","epoch":"none","inherits":false,"changed":false,"full":false,"hasParams":false,"backfill":false,"startedAt":1772409600000,"progressAt":1772409603493,"fence":1772409600000,"counts":{"read":7,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0},"rejectedRows":[],"offered":7,"invalid":0,"keyless":0,"presumedKeys":0,"rekeyed":true,"stage":{"name":"freshet_work_dfc08d507edb_1772409600000_stage_80b9d6","rows":7,"forNewTable":true,"ascending":true,"layout":{"table":"located","columns":[{"name":"id","type":"text","updated":false,"compared":false},{"name":"place","type":"text","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"types":["text COLLATE \"C\"","text COLLATE \"default\""],"hasMarks":false,"hasParts":false,"partial":false},"accepted":7,"position":{"at":[4,1772409600003,14],"losses":0,"afterRow":"WzVd"},"paid":"3arGPIQb8mQIBKiDIjmawT","expiresAt":1772668803493,"kept":true}');
INSERT INTO public.freshet_checkpoints VALUES ('shops', '{"definition":"54dce58599076fe75690bfa0c00cd11e5d7de7645b4aa28eec9d35e8df82ae50","edition":"ca0493219a44339219afa9f8a12d1b800c3a04fcf5e650ce94772c0a4f8a929d","epoch":"1.0","inherits":false,"changed":false,"full":false,"hasParams":false,"backfill":false,"startedAt":1772409600000,"progressAt":1772409603390,"fence":1772409600001,"counts":{"read":20,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0},"rejectedRows":[],"offered":20,"invalid":0,"keyless":0,"presumedKeys":0,"rekeyed":false,"stage":{"name":"freshet_work_ca271a0c65c8_1772409600001_stage_16746d","rows":20,"forNewTable":false,"ascending":false,"layout":{"table":"shops","columns":[{"name":"id","type":"text","updated":false,"compared":false},{"name":"name","type":"text","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"types":["text COLLATE \"C\"","text COLLATE \"default\""],"hasMarks":true,"hasParts":false,"partial":false},"accepted":20,"position":{"identity":"0fd84d6ef50de99f1d3f682a6cbdc74bf15d16e33d2a4da6a4cab04424ad45de","records":20},"expiresAt":1772668803390}');
INSERT INTO public.freshet_counters VALUES ('pruning', 1772409600000);
INSERT INTO public.freshet_counters VALUES ('published', 11);
INSERT INTO public.freshet_counters VALUES ('digest', 1772535600000);
INSERT INTO public.freshet_counters VALUES ('alert', 5);
INSERT INTO public.freshet_events_charges VALUES (1, 'a', 0, '[1772359200000,4,"out"]
[null,"new",[[1772352000000,"off"],[1772355600000,"on"],[1772358000000,"on"],[1772359200000,"off"]]]');
INSERT INTO public.freshet_events_charges VALUES (1, 'b', 0, '[1772362800000,1,{"start":1772362800000,"tie":0,"last":1772362800000,"events":1,"endState":null,"tags":["start_unknown"],"carried":[]}]
[null,"new",[[1772362800000,"on"]]]');
INSERT INTO public.freshet_events_charges VALUES (0, '', 0, '{"key":"plug text","rule":{"active":["on"],"idle":["off"],"ignore":[],"carry":[]},"ruledBy":"charges","slots":[],"readings":[["charges","{\"time\":\"at\",\"state\":\"state\"}"]],"events":5,"totals":{"sessions":2,"open":1,"byTag":{"none":1,"start_unknown":1},"untagged":1,"untaggedMs":3600000},"newest":1772362800000,"settled":1772362800000}');
INSERT INTO public.freshet_fences VALUES ('shops', 1772409600001, '{"clocks":{"readAt":1772409602718,"since":1772409600000,"changedAt":1772409602718,"sourceTime":null},"fence":1772409600000,"caughtUp":"ca0493219a44339219afa9f8a12d1b800c3a04fcf5e650ce94772c0a4f8a929d","epoch":"1.0","habits":{"edition":"ca0493219a44339219afa9f8a12d1b800c3a04fcf5e650ce94772c0a4f8a929d","value":{"endsLastLine":true}},"notes":{"table":"shops","columns":["id","name"],"expectsRows":true},"swept":true,"releases":[{"run":{"id":"5","fence":1772409600000},"publication":"PUBLISHED","changes":{"inserted":20,"updated":0,"deleted":0},"publishedAt":1772409602718}]}');
INSERT INTO public.freshet_fences VALUES ('kinds', 1772409600000, '{"clocks":{"readAt":1772409604786,"since":1772409600000,"changedAt":1772409604786,"sourceTime":1772359200000},"fence":1772409600000,"caughtUp":"c33c26d5519b40bde04b1dab2b701f578c3f1b55b701d1a54425dc7361ae5909","epoch":"1.0","habits":{"edition":"c33c26d5519b40bde04b1dab2b701f578c3f1b55b701d1a54425dc7361ae5909","value":{"endsLastLine":true}},"notes":{"table":"kinds","alwaysFilled":[],"everEmpty":[],"expectsRows":true},"swept":false,"releases":[{"run":{"id":"2","fence":1772409600000},"publication":"PUBLISHED","changes":{"inserted":2,"updated":0,"deleted":0},"publishedAt":1772409604815}]}');
INSERT INTO public.freshet_fences VALUES ('charges', 1772409600000, '{"clocks":{"readAt":1772409603875,"since":1772409600000,"changedAt":1772409603876,"sourceTime":1772362800000},"fence":1772409600000,"caughtUp":"60c8a45fe1631112706aca8049bec171a107309a505f3f3e9ed1288d745d9f52","habits":{"edition":"60c8a45fe1631112706aca8049bec171a107309a505f3f3e9ed1288d745d9f52","value":{"endsLastLine":true}}}');
INSERT INTO public.freshet_fences VALUES ('regions', 1772409600000, '{"clocks":{"readAt":1772409603681,"since":1772409600000,"changedAt":1772409603681,"sourceTime":null},"fence":1772409600000,"caughtUp":"603d16f911225a5b0548c6ad64fbe70de45084384851adb2211b93986253b7aa","epoch":"1.0","notes":{"table":"regions","columns":["id"],"expectsRows":true},"swept":true,"releases":[{"run":{"id":"4","fence":1772409600000},"publication":"PUBLISHED","changes":{"inserted":4,"updated":0,"deleted":0},"publishedAt":1772409603682}]}');
INSERT INTO public.freshet_fences VALUES ('follower', 1772409600000, '{"memory":{"definition":"7157ca2bbbeafadc9e4bd33dc3e65e029312c3a7b5efa025f7e1f2770efa0cbb","value":{"at":[2,1772409600001,4],"losses":0},"incremental":true,"size":20,"readAt":1772409604388},"clocks":{"readAt":1772409604388,"since":1772409600000,"changedAt":1772409604388,"sourceTime":null},"fence":1772409600000,"caughtUp":"e3e9f663326e5acd4f32569392d1e443d416f55e714394704c8e08556533a460","epoch":"1.0","notes":{"table":"fares_copy","columns":["id","price"],"expectsRows":true},"swept":false,"releases":[{"run":{"id":"8","fence":1772409600000},"publication":"PUBLISHED","changes":{"inserted":20,"updated":0,"deleted":0},"publishedAt":1772409604388}]}');
INSERT INTO public.freshet_fences VALUES ('asking', 1772409600000, '{"clocks":{"readAt":1772409602664,"since":1772409600000,"changedAt":1772409602668,"sourceTime":null},"fence":1772409600000,"caughtUp":"59120fa260a9e0f1bc34f8f19ecbd52df06670956e0d9738b15431c984096a7c","epoch":"1.0","notes":{"table":"asking","alwaysFilled":[],"everEmpty":[],"columns":["id"],"expectsRows":true},"swept":false,"releases":[{"run":{"id":"13","fence":1772409600000},"publication":"PUBLISHED","changes":{"inserted":1,"updated":0,"deleted":0},"publishedAt":1772409602668}]}');
INSERT INTO public.freshet_fences VALUES ('fares', 1772409600004, '{"clocks":{"readAt":1772409603609,"since":1772409600000,"changedAt":1772409602796,"sourceTime":null},"fence":1772409600004,"caughtUp":"5750b1eab7e15beaf04254edabdcff9a3c0a4bf9801e9541684469f065632663","epoch":"1.0/1.0","notes":{"table":"fares","audit":{"sizes":[20,20,20],"losses":[0,0],"columns":[{"name":"price","releases":2,"tracks":{"changed":{"shares":[0.05,0.05]},"jumped":{"shares":[0.05,0]}},"steps":[],"climb":0}]},"staying":0,"children":[{"table":"stops","audit":{"sizes":[40,39,38],"losses":[0.025,0.0256],"columns":[]},"staying":0,"columns":["no"],"undo":4}],"expectsRows":false,"undo":4},"swept":false,"releases":[{"run":{"id":"6","fence":1772409600000},"publication":"PUBLISHED","changes":{"inserted":60,"updated":0,"deleted":0},"publishedAt":1772409603098},{"run":{"id":"7","fence":1772409600001},"publication":"PUBLISHED","changes":{"inserted":0,"updated":1,"deleted":1},"publishedAt":1772409603609},{"run":{"id":"9","fence":1772409600002},"publication":"UNDONE","changes":{"inserted":0,"updated":1,"deleted":1},"publishedAt":1772409605116},{"run":{"id":"10","fence":1772409600003},"publication":"PUBLISHED","changes":{"inserted":1,"updated":1,"deleted":0},"publishedAt":1772409602796},{"run":{"id":"11","fence":1772409600004},"publication":"HELD","changes":{"inserted":0,"updated":20,"deleted":0}}],"held":{"run":{"id":"11","fence":1772409600004},"findings":[{"kind":"LEAPT","column":"price","rows":20,"message":"Column \"price\" was multiplied by about 100 in 20 of 20 rows, far more than the usual 0: \"2.25\" → \"225\", \"3.25\" → \"325\", \"4.25\" → \"425\". If that is how it behaves, approve the release and the audit learns it, or set audit: false on the column.","examples":[{"key":{"id":"1"},"before":"2.25","after":"225"},{"key":{"id":"3"},"before":"3.25","after":"325"},{"key":{"id":"4"},"before":"4.25","after":"425"}],"share":1,"earlierShares":[0,0]}],"incremental":false,"overtaken":false,"ended":{"pass":{"definition":"352647cc6503b974ac57287fe56155ba2b3fdb59dc9343398f070cc4825c2b10","edition":"5750b1eab7e15beaf04254edabdcff9a3c0a4bf9801e9541684469f065632663","epoch":"1.0/1.0","inherits":false,"changed":false,"full":false,"hasParams":false,"backfill":false,"startedAt":1772409600000,"progressAt":1772409604185,"fence":1772409600004,"counts":{"read":20,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0},"rejectedRows":[],"offered":20,"invalid":0,"keyless":0,"presumedKeys":0,"rekeyed":false,"stage":{"name":"freshet_work_8e6a381d6ee5_1772409600004_stage_668623","rows":20,"forNewTable":false,"ascending":true,"layout":{"table":"fares","columns":[{"name":"id","type":"integer","updated":false,"compared":false},{"name":"price","type":"decimal","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"types":["bigint","numeric"],"hasMarks":true,"hasParts":false,"partial":false,"children":[{"list":"stops","items":39,"rejected":0,"name":"freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8","rows":39,"forNewTable":false,"ascending":true,"layout":{"table":"stops","columns":[{"name":"fare_id","type":"integer","compared":false,"updated":false},{"name":"no","type":"text","updated":false,"compared":false}],"key":[0,1],"scope":[],"missing":[],"present":[],"inherited":1},"types":["bigint","text COLLATE \"C\""],"hasMarks":true,"hasParts":false,"hasParents":true}]},"accepted":20,"position":{"identity":"88dd76e79414851709929b499d25a0ea768c53724a1db053f473faa417f08593","records":20},"expiresAt":1772668804185,"sweeps":true},"end":{},"hasCursor":false,"incremental":false,"maxRejectedRatio":0.05,"readAt":1772409606100},"changes":{"inserted":0,"updated":20,"deleted":0},"heldAt":1772409606100,"journal":{"name":"freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c","columns":[{"name":"id","type":"integer","slot":"c72ac2b018230"},{"name":"price","type":"decimal","slot":"cbe8688630237"}]},"childJournals":[{"name":"freshet_work_8e6a381d6ee5_1772409600004_held_ed3f49","columns":[{"name":"fare_id","type":"integer","slot":"c8b95ced9803c"},{"name":"no","type":"text","slot":"cbdd0397e2f08"}]}]}}');
INSERT INTO public.freshet_fences VALUES ('listed', 1772409600000, NULL);
INSERT INTO public.freshet_fences VALUES ('newer', 1772409600000, '{"memory":{"definition":"df2ffe79747865b061d90e40c2d48dfd34b492b994e00d9a5e98cccca6498293","value":{"source":"FQlNmlZiK7C1XRwqK7XbuZGbiPeNKzFEw1sdWbu9zek","mark":["number","20"],"recent":{"to":["number","20"],"listed":[[["number","19"],1],[["number","18"],1],[["number","17"],1],[["number","16"],1],[["number","15"],1],[["number","14"],1],[["number","13"],1],[["number","12"],1],[["number","11"],1],[["number","10"],1],[["number","9"],1],[["number","8"],1],[["number","7"],1],[["number","6"],1],[["number","5"],1],[["number","4"],1],[["number","3"],1],[["number","2"],1],[["number","1"],1]],"others":0}},"incremental":true,"size":20,"readAt":1772409603241},"clocks":{"readAt":1772409603241,"since":1772409600000,"changedAt":1772409603241,"sourceTime":null},"fence":1772409600000,"caughtUp":"9540b6293837cfa67e9dcd432fc98768df2aa3327212ca45f38cd12ef8649c10","epoch":"1.0","notes":{"table":"newer","columns":["id","price"],"expectsRows":true},"swept":false,"releases":[{"run":{"id":"12","fence":1772409600000},"publication":"PUBLISHED","changes":{"inserted":20,"updated":0,"deleted":0},"publishedAt":1772409603242}]}');
INSERT INTO public.freshet_fences VALUES ('located', 1772409600000, NULL);
INSERT INTO public.freshet_format VALUES (2);
INSERT INTO public.freshet_instances VALUES ('host:31264:4d2dda', 1772582415000, 1772582400000, '["6882fd02d1cbf5862098533093948c23","5dcce6e659785b9573924eaedcfd3bd8","2c19fd04f4428a6682002dc3a63fbd19","011af2e897cbd1ae18e2b2e4abff1edc","2ea183336c420562de6016ea1417d072","1c03986d33c2f687c4bf917f218fedd9","cf461c01b5eb075c60cb4feb98a7637a","016e6cdc8f7cf4d2a69a4ea8ac0391b1","f207994de2c1aa16ba6ce5788878c931","9e3514473d2a61c108c55d72c62f6b41","419f4bf2dbb5b5a7bf37599634bb95fc","1099529a1fc2d2a5d875bedc34fff5d2"]');
INSERT INTO public.freshet_job_actions VALUES (1, 'paused', 'PAUSE', 1772409600000, 'admin', 'Until the audit.', NULL);
INSERT INTO public.freshet_jobs VALUES ('charges', 1772409600000, '5dcce6e659785b9573924eaedcfd3bd8', 'charges', 'charges', NULL, NULL, '{"kind":"sync","title":"charges","dataset":"charges","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"sessions","name":"charges","mode":"upsert","key":["plug"],"columns":[{"name":"plug","type":"text"},{"name":"started_at","type":"timestamp"},{"name":"ended_at","type":"timestamp"},{"name":"duration_seconds","type":"number"},{"name":"end_state","type":"text"},{"name":"events","type":"integer"},{"name":"tags","type":"json"}],"groupBy":["tags"]}}', NULL, '[5]', NULL, false, NULL, NULL, NULL, NULL, 1772409600000, 1772409600000, 0, 0, NULL, NULL, NULL, 3, 1772409600000, 1772409600000, 1772409600000, 1772409600000, 1772362800000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772409600000, '{"readAt":1772409603875,"since":1772409600000,"changedAt":1772409603876,"sourceTime":1772362800000}', NULL, NULL, NULL);
INSERT INTO public.freshet_jobs VALUES ('kinds', 1772409600000, '2ea183336c420562de6016ea1417d072', 'kinds', 'kinds', NULL, NULL, '{"kind":"sync","title":"kinds","dataset":"kinds","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"kinds","mode":"upsert","key":["id"],"columns":[{"name":"id","type":"integer"},{"name":"name","type":"text"},{"name":"price","type":"number"},{"name":"open","type":"boolean"},{"name":"day","type":"date"},{"name":"at","type":"timestamp"},{"name":"tags","type":"json"}],"groupBy":["open"]}}', NULL, '[3]', NULL, false, NULL, NULL, NULL, NULL, 1772409600000, 1772409600000, 0, 1, NULL, NULL, NULL, 2, 1772409600000, 1772409600000, 1772409600000, 1772409600000, 1772359200000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772409600000, '{"readAt":1772409604786,"since":1772409600000,"changedAt":1772409604786,"sourceTime":1772359200000}', NULL, NULL, NULL);
INSERT INTO public.freshet_jobs VALUES ('regions', 1772409600000, '419f4bf2dbb5b5a7bf37599634bb95fc', 'regions', 'regions', NULL, NULL, '{"kind":"sync","title":"regions","dataset":"regions","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"regions","mode":"mirror","key":["id"],"groupBy":[]}}', NULL, '[4]', NULL, false, NULL, NULL, NULL, NULL, 1772409600000, 1772409600000, 0, 0, NULL, NULL, NULL, 4, 1772409600000, 1772409600000, 1772409600000, 1772409600000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772409600000, '{"readAt":1772409603681,"since":1772409600000,"changedAt":1772409603681,"sourceTime":null}', NULL, NULL, NULL);
INSERT INTO public.freshet_jobs VALUES ('follower', 1772409600000, '011af2e897cbd1ae18e2b2e4abff1edc', 'follower', 'fares_copy', NULL, NULL, '{"kind":"sync","title":"follower","dataset":"fares_copy","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"fares_copy","mode":"upsert","key":["id"],"groupBy":[]}}', NULL, '[]', NULL, false, NULL, NULL, NULL, NULL, 1772409600000, 1772409600000, 0, 0, NULL, NULL, NULL, 8, 1772409600000, 1772409600000, 1772409600000, 1772409600000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772409600000, '{"readAt":1772409604388,"since":1772409600000,"changedAt":1772409604388,"sourceTime":null}', NULL, NULL, NULL);
INSERT INTO public.freshet_jobs VALUES ('fares', 1772409600000, '2c19fd04f4428a6682002dc3a63fbd19', 'fares', 'fares', NULL, NULL, '{"kind":"sync","title":"fares","dataset":"fares","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"fares","mode":"mirror","key":["id"],"columns":[{"name":"id","type":"integer"},{"name":"price","type":"decimal"}],"groupBy":[],"children":[{"kind":"table","name":"stops","mode":"upsert","key":["fare_id","no"],"groupBy":[]}]}}', NULL, '[60,59,58]', NULL, false, NULL, NULL, NULL, NULL, 1772409600004, 1772409600003, 0, 3, NULL, NULL, NULL, 11, 1772409600000, 1772409603609, 1772409600000, 1772409602796, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11, NULL, 1772409600004, '{"readAt":1772409603609,"since":1772409600000,"changedAt":1772409602796,"sourceTime":null}', NULL, NULL, NULL);
INSERT INTO public.freshet_jobs VALUES ('newer', 1772409600000, '016e6cdc8f7cf4d2a69a4ea8ac0391b1', 'newer', 'newer', NULL, NULL, '{"kind":"sync","title":"newer","dataset":"newer","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"newer","mode":"upsert","key":["id"],"groupBy":[]}}', NULL, '[]', NULL, false, NULL, NULL, NULL, NULL, 1772409600000, 1772409600000, 0, 0, NULL, NULL, NULL, 12, 1772409600000, 1772409600000, 1772409600000, 1772409600000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772409600000, '{"readAt":1772409603241,"since":1772409600000,"changedAt":1772409603241,"sourceTime":null}', NULL, NULL, NULL);
INSERT INTO public.freshet_jobs VALUES ('listed', 1772409600000, '1c03986d33c2f687c4bf917f218fedd9', 'listed', 'listed', NULL, NULL, '{"kind":"sync","title":"listed","dataset":"listed","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"listed","mode":"mirror","key":["id"],"groupBy":[]}}', NULL, '[]', NULL, false, NULL, 1772625602852, NULL, NULL, 1772409600000, 0, 0, 0, 15, NULL, NULL, 14, 1772409600000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772409600000, '{"readAt":null,"since":null,"changedAt":null,"sourceTime":null}', NULL, '{"until":1772625602852,"done":3}', NULL);
INSERT INTO public.freshet_jobs VALUES ('asking', 1772409600000, '6882fd02d1cbf5862098533093948c23', 'asking', 'asking', NULL, NULL, '{"kind":"sync","title":"asking","dataset":"asking","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"asking","mode":"upsert","key":["id"],"groupBy":[]}}', NULL, '[1]', NULL, false, NULL, NULL, NULL, NULL, 1772409600000, 1772409600000, 0, 0, NULL, NULL, NULL, 13, 1772409600000, 1772409600000, 1772409600000, 1772409600000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772409600000, '{"readAt":1772409602664,"since":1772409600000,"changedAt":1772409602668,"sourceTime":null}', NULL, NULL, NULL);
INSERT INTO public.freshet_jobs VALUES ('located', 1772409600000, 'cf461c01b5eb075c60cb4feb98a7637a', 'located', 'located', NULL, NULL, '{"kind":"sync","title":"located","dataset":"located","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"located","mode":"upsert","key":["id"],"groupBy":[]}}', NULL, '[]', NULL, false, NULL, 1772625603420, NULL, NULL, 1772409600000, 0, 0, 0, 17, NULL, NULL, 16, 1772409600000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772409600000, '{"readAt":null,"since":null,"changedAt":null,"sourceTime":null}', NULL, '{"until":1772625603420,"done":7}', NULL);
INSERT INTO public.freshet_jobs VALUES ('outside', 1772409600000, 'f207994de2c1aa16ba6ce5788878c931', 'outside', 'outside', NULL, NULL, '{"kind":"external","title":"outside","dataset":"outside","freshness":{"staleAfter":"1d"},"timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true}', NULL, '[]', 'aloud', false, NULL, NULL, NULL, NULL, 1772409600000, 1772409600000, 0, 0, NULL, NULL, NULL, 1, 1772409600000, 1772409600000, 1772409600000, 1772409600000, NULL, NULL, 1772496000000, 4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_jobs VALUES ('paused', 1772409600000, '9e3514473d2a61c108c55d72c62f6b41', 'paused', 'paused', NULL, NULL, '{"kind":"run","title":"paused","dataset":"paused","schedule":"0 3 * * *","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true}', '{"schedule":"0 3 * * *","anchorAt":1772409600000,"toleranceMs":3600000,"followsPace":true}', '[]', NULL, false, 1772593200000, NULL, NULL, NULL, 0, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772582400000, NULL, 1772409600000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_jobs VALUES ('shops', 1772409600000, '1099529a1fc2d2a5d875bedc34fff5d2', 'shops', 'shops', NULL, NULL, '{"kind":"sync","title":"shops","dataset":"shops","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"shops","mode":"mirror","key":["id"],"groupBy":[]}}', NULL, '[20]', NULL, false, NULL, NULL, NULL, NULL, 1772409600001, 1772409600000, 0, 4, NULL, NULL, NULL, 18, 1772409600000, 1772409600000, 1772409600000, 1772409600000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772409600001, '{"readAt":1772409602718,"since":1772409600000,"changedAt":1772409602718,"sourceTime":null}', NULL, NULL, NULL);
INSERT INTO public.freshet_journal_23b53a5f7119168e VALUES (80, 2, 'D', 1, '2');
INSERT INTO public.freshet_journal_23b53a5f7119168e VALUES (160, 3, 'D', 2, '2');
INSERT INTO public.freshet_journal_23b53a5f7119168e VALUES (165, 4, 'I', 2, '2');
INSERT INTO public.freshet_journal_8e6a381d6ee50804 VALUES (2, 2, 'U', 1, 1.25);
INSERT INTO public.freshet_journal_8e6a381d6ee50804 VALUES (3, 2, 'U', 1, 2.25);
INSERT INTO public.freshet_journal_8e6a381d6ee50804 VALUES (8, 3, 'U', 2, 2.25);
INSERT INTO public.freshet_journal_8e6a381d6ee50804 VALUES (9, 3, 'U', 2, 3.25);
INSERT INTO public.freshet_journal_8e6a381d6ee50804 VALUES (12, 4, 'U', 2, 3.25);
INSERT INTO public.freshet_journal_8e6a381d6ee50804 VALUES (13, 4, 'U', 2, 2.25);
INSERT INTO public.freshet_migrations VALUES (1, '001-history', '2027-01-01 10:32:51.688225+00');
INSERT INTO public.freshet_migrations VALUES (2, '002-releases', '2027-01-01 10:32:51.688225+00');
INSERT INTO public.freshet_notes_70ea8b33fc87_1622958d VALUES ('south 1', '"region=south"', NULL);
INSERT INTO public.freshet_notes_70ea8b33fc87_1622958d VALUES ('north 2', '"region=north"', NULL);
INSERT INTO public.freshet_notes_70ea8b33fc87_1622958d VALUES ('south 2', '"region=south"', NULL);
INSERT INTO public.freshet_notes_70ea8b33fc87_1622958d VALUES ('north 1', '"region=north"', NULL);
INSERT INTO public.freshet_releases VALUES ('kinds', 1, 'kinds', 1772409600000, 0, '{"job":"kinds","run":{"id":"2","fence":1772409600000},"publishedAt":1772409604575,"expiresAt":1775001604575,"changes":{"inserted":2,"updated":0,"deleted":0},"number":1,"ids":[0,0],"mark":"first load"}', '{"layout":{"table":"kinds","columns":[{"name":"id","type":"integer","updated":false,"compared":false},{"name":"name","type":"text","updated":true,"compared":true},{"name":"price","type":"number","updated":true,"compared":true},{"name":"open","type":"boolean","updated":true,"compared":true},{"name":"day","type":"date","updated":true,"compared":true},{"name":"at","type":"timestamp","updated":true,"compared":true},{"name":"tags","type":"json","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[],"before":{"clocks":{"readAt":null,"since":null,"changedAt":null,"sourceTime":null}}}');
INSERT INTO public.freshet_releases VALUES ('regions', 1, 'regions', 1772409600000, 0, '{"job":"regions","run":{"id":"4","fence":1772409600000},"publishedAt":1772409603618,"expiresAt":1775001603618,"changes":{"inserted":4,"updated":0,"deleted":0},"number":1,"ids":[0,0],"mark":"first load"}', '{"layout":{"table":"regions","columns":[{"name":"id","type":"text","updated":false,"compared":false}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[],"before":{"clocks":{"readAt":null,"since":null,"changedAt":null,"sourceTime":null}}}');
INSERT INTO public.freshet_releases VALUES ('shops', 1, 'shops', 1772409600000, 0, '{"job":"shops","run":{"id":"5","fence":1772409600000},"publishedAt":1772409602672,"expiresAt":1775001602672,"changes":{"inserted":20,"updated":0,"deleted":0},"number":1,"ids":[0,0],"mark":"first load"}', '{"layout":{"table":"shops","columns":[{"name":"id","type":"text","updated":false,"compared":false},{"name":"name","type":"text","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[],"before":{"clocks":{"readAt":null,"since":null,"changedAt":null,"sourceTime":null}}}');
INSERT INTO public.freshet_releases VALUES ('stops', 1, 'fares', 1772409600000, 0, '{"job":"fares","run":{"id":"6","fence":1772409600000},"publishedAt":1772409603044,"expiresAt":1775001603044,"changes":{"inserted":40,"updated":0,"deleted":0},"number":1,"ids":[0,0],"mark":"first load"}', '{"layout":{"table":"stops","columns":[{"name":"fare_id","type":"integer","compared":false,"updated":false},{"name":"no","type":"text","updated":false,"compared":false}],"key":[0,1],"scope":[],"missing":[],"present":[],"inherited":1},"columns":[],"before":{"clocks":{"readAt":null,"since":null,"changedAt":null,"sourceTime":null}}}');
INSERT INTO public.freshet_releases VALUES ('fares', 1, 'fares', 1772409600000, 0, '{"job":"fares","run":{"id":"6","fence":1772409600000},"publishedAt":1772409603089,"expiresAt":1775001603089,"changes":{"inserted":20,"updated":0,"deleted":0},"children":[{"table":"stops","number":1,"changes":{"inserted":40,"updated":0,"deleted":0}}],"number":1,"ids":[0,0],"mark":"first load"}', '{"layout":{"table":"fares","columns":[{"name":"id","type":"integer","updated":false,"compared":false},{"name":"price","type":"decimal","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[],"before":{"clocks":{"readAt":null,"since":null,"changedAt":null,"sourceTime":null}}}');
INSERT INTO public.freshet_releases VALUES ('stops', 2, 'fares', 1772409600001, 1, '{"job":"fares","run":{"id":"7","fence":1772409600001},"publishedAt":1772409603542,"expiresAt":1775001603542,"changes":{"inserted":0,"updated":0,"deleted":1},"number":2,"ids":[0,82]}', '{"layout":{"table":"stops","columns":[{"name":"fare_id","type":"integer","compared":false,"updated":false},{"name":"no","type":"text","updated":false,"compared":false}],"key":[0,1],"scope":[],"missing":[],"present":[],"inherited":1},"columns":[{"name":"fare_id","type":"integer","slot":"c8b95ced9803c"},{"name":"no","type":"text","slot":"cbdd0397e2f08"}],"before":{"caughtUp":"5750b1eab7e15beaf04254edabdcff9a3c0a4bf9801e9541684469f065632663","epoch":"1.0/1.0","clocks":{"readAt":1772409603098,"since":1772409600000,"changedAt":1772409603098,"sourceTime":null}}}');
INSERT INTO public.freshet_releases VALUES ('fares', 2, 'fares', 1772409600001, 1, '{"job":"fares","run":{"id":"7","fence":1772409600001},"publishedAt":1772409603582,"expiresAt":1775001603582,"changes":{"inserted":0,"updated":1,"deleted":0},"children":[{"table":"stops","number":2,"changes":{"inserted":0,"updated":0,"deleted":1}}],"number":2,"ids":[0,4]}', '{"layout":{"table":"fares","columns":[{"name":"id","type":"integer","updated":false,"compared":false},{"name":"price","type":"decimal","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[{"name":"id","type":"integer","slot":"c72ac2b018230"},{"name":"price","type":"decimal","slot":"cbe8688630237"}],"before":{"caughtUp":"5750b1eab7e15beaf04254edabdcff9a3c0a4bf9801e9541684469f065632663","epoch":"1.0/1.0","clocks":{"readAt":1772409603098,"since":1772409600000,"changedAt":1772409603098,"sourceTime":null}}}');
INSERT INTO public.freshet_releases VALUES ('fares_copy', 1, 'follower', 1772409600000, 0, '{"job":"follower","run":{"id":"8","fence":1772409600000},"publishedAt":1772409604349,"expiresAt":1775001604349,"changes":{"inserted":20,"updated":0,"deleted":0},"number":1,"ids":[0,0],"mark":"first load"}', '{"layout":{"table":"fares_copy","columns":[{"name":"id","type":"text","updated":false,"compared":false},{"name":"price","type":"text","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[],"before":{"clocks":{"readAt":null,"since":null,"changedAt":null,"sourceTime":null}}}');
INSERT INTO public.freshet_releases VALUES ('stops', 3, 'fares', 1772409600002, 1, '{"job":"fares","run":{"id":"9","fence":1772409600002},"publishedAt":1772409605080,"expiresAt":1775001605080,"changes":{"inserted":0,"updated":0,"deleted":1},"number":3,"ids":[82,162]}', '{"layout":{"table":"stops","columns":[{"name":"fare_id","type":"integer","compared":false,"updated":false},{"name":"no","type":"text","updated":false,"compared":false}],"key":[0,1],"scope":[],"missing":[],"present":[],"inherited":1},"columns":[{"name":"fare_id","type":"integer","slot":"c8b95ced9803c"},{"name":"no","type":"text","slot":"cbdd0397e2f08"}],"before":{"caughtUp":"5750b1eab7e15beaf04254edabdcff9a3c0a4bf9801e9541684469f065632663","epoch":"1.0/1.0","clocks":{"readAt":1772409603609,"since":1772409600000,"changedAt":1772409603609,"sourceTime":null}}}');
INSERT INTO public.freshet_releases VALUES ('fares', 3, 'fares', 1772409600002, 1, '{"job":"fares","run":{"id":"9","fence":1772409600002},"publishedAt":1772409605116,"expiresAt":1775001605116,"changes":{"inserted":0,"updated":1,"deleted":0},"children":[{"table":"stops","number":3,"changes":{"inserted":0,"updated":0,"deleted":1}}],"number":3,"ids":[4,10]}', '{"layout":{"table":"fares","columns":[{"name":"id","type":"integer","updated":false,"compared":false},{"name":"price","type":"decimal","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[{"name":"id","type":"integer","slot":"c72ac2b018230"},{"name":"price","type":"decimal","slot":"cbe8688630237"}],"before":{"caughtUp":"5750b1eab7e15beaf04254edabdcff9a3c0a4bf9801e9541684469f065632663","epoch":"1.0/1.0","clocks":{"readAt":1772409603609,"since":1772409600000,"changedAt":1772409603609,"sourceTime":null}}}');
INSERT INTO public.freshet_releases VALUES ('stops', 4, 'fares', 1772409600003, 1, '{"job":"fares","run":{"id":"10","fence":1772409600003},"publishedAt":1772409602758,"expiresAt":1775001602758,"changes":{"inserted":1,"updated":0,"deleted":0},"undoes":3,"number":4,"ids":[162,166]}', '{"layout":{"table":"stops","columns":[{"name":"fare_id","type":"integer","updated":false,"compared":false},{"name":"no","type":"text","updated":false,"compared":false}],"key":[0,1],"scope":[],"missing":[],"present":[],"inherited":1},"columns":[{"name":"fare_id","type":"integer","slot":"c8b95ced9803c"},{"name":"no","type":"text","slot":"cbdd0397e2f08"}],"before":{"caughtUp":"5750b1eab7e15beaf04254edabdcff9a3c0a4bf9801e9541684469f065632663","epoch":"1.0/1.0","clocks":{"readAt":1772409605137,"since":1772409600000,"changedAt":1772409605137,"sourceTime":null}}}');
INSERT INTO public.freshet_releases VALUES ('fares', 4, 'fares', 1772409600003, 1, '{"job":"fares","run":{"id":"10","fence":1772409600003},"publishedAt":1772409602796,"expiresAt":1775001602796,"changes":{"inserted":0,"updated":1,"deleted":0},"undoes":3,"children":[{"table":"stops","number":4,"changes":{"inserted":1,"updated":0,"deleted":0}}],"number":4,"ids":[10,14]}', '{"layout":{"table":"fares","columns":[{"name":"id","type":"integer","updated":false,"compared":false},{"name":"price","type":"decimal","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[{"name":"id","type":"integer","slot":"c72ac2b018230"},{"name":"price","type":"decimal","slot":"cbe8688630237"}],"before":{"caughtUp":"5750b1eab7e15beaf04254edabdcff9a3c0a4bf9801e9541684469f065632663","epoch":"1.0/1.0","clocks":{"readAt":1772409605137,"since":1772409600000,"changedAt":1772409605137,"sourceTime":null}}}');
INSERT INTO public.freshet_releases VALUES ('newer', 1, 'newer', 1772409600000, 0, '{"job":"newer","run":{"id":"12","fence":1772409600000},"publishedAt":1772409603209,"expiresAt":1775001603209,"changes":{"inserted":20,"updated":0,"deleted":0},"number":1,"ids":[0,0],"mark":"first load"}', '{"layout":{"table":"newer","columns":[{"name":"id","type":"text","updated":false,"compared":false},{"name":"price","type":"text","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[],"before":{"clocks":{"readAt":null,"since":null,"changedAt":null,"sourceTime":null}}}');
INSERT INTO public.freshet_releases VALUES ('asking', 1, 'asking', 1772409600000, 0, '{"job":"asking","run":{"id":"13","fence":1772409600000},"publishedAt":1772409602616,"expiresAt":1775001602616,"changes":{"inserted":1,"updated":0,"deleted":0},"number":1,"ids":[0,0],"mark":"first load"}', '{"layout":{"table":"asking","columns":[{"name":"id","type":"text","updated":false,"compared":false}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[],"before":{"clocks":{"readAt":null,"since":null,"changedAt":null,"sourceTime":null}}}');
INSERT INTO public.freshet_runs VALUES (1, 'outside', 'SUCCESS', 'EXTERNAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'external', '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (2, 'kinds', 'PARTIAL', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:31264:4d2dda', '{"read":3,"inserted":2,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":1}', NULL, '1 of 3 rows rejected. The first is at line 4, column id ("three"): Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`.', NULL, NULL, '[{"location":"line 4","column":"id","value":"three","reason":"Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`."}]', '[{"at":1798799590419,"level":"debug","message":"The header is line 1."}]', 'PUBLISHED', '{"inserted":2,"updated":0,"deleted":0,"dataId":"2","discardMovesCursor":false,"overtaken":false}', NULL, 1772409604815, 1, NULL, NULL, NULL, NULL, NULL, '[{"column":"id","reason":"Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`.","count":1,"examples":[{"location":"line 4","column":"id","value":"three","reason":"Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`."}]}]', NULL);
INSERT INTO public.freshet_runs VALUES (7, 'fares', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600001, 1772409600000, 'host:31264:4d2dda', '{"read":59,"inserted":0,"updated":1,"unchanged":58,"deleted":1,"filtered":0,"duplicates":0,"rejected":0}', NULL, NULL, NULL, NULL, '[]', '[]', 'PUBLISHED', '{"inserted":0,"updated":1,"deleted":1,"dataId":"7","discardMovesCursor":false,"overtaken":false}', NULL, 1772409603609, 6, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (3, 'charges', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:31264:4d2dda', '{"read":5,"inserted":2,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, NULL, NULL, NULL, '[]', '[{"at":1798799597131,"level":"debug","message":"The header is line 1."}]', NULL, NULL, NULL, 1772409600000, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (4, 'regions', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:31264:4d2dda', '{"read":4,"inserted":4,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, NULL, NULL, NULL, '[]', '[]', 'PUBLISHED', '{"inserted":4,"updated":0,"deleted":0,"dataId":"4","discardMovesCursor":false,"overtaken":false}', NULL, 1772409603682, 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (5, 'shops', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:31264:4d2dda', '{"read":20,"inserted":20,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, NULL, NULL, NULL, '[]', '[{"at":1798799606961,"level":"debug","message":"The header is line 1."}]', 'PUBLISHED', '{"inserted":20,"updated":0,"deleted":0,"dataId":"5","discardMovesCursor":false,"overtaken":false}', NULL, 1772409602718, 4, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (6, 'fares', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:31264:4d2dda', '{"read":60,"inserted":60,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, NULL, NULL, NULL, '[]', '[]', 'PUBLISHED', '{"inserted":60,"updated":0,"deleted":0,"dataId":"6","discardMovesCursor":false,"overtaken":false}', NULL, 1772409603098, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (12, 'newer', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:31264:4d2dda', '{"read":20,"inserted":20,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, NULL, NULL, NULL, '[]', '[]', 'PUBLISHED', '{"inserted":20,"updated":0,"deleted":0,"dataId":"12","discardMovesCursor":false,"overtaken":false}', NULL, 1772409603242, 10, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (8, 'follower', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:31264:4d2dda', '{"read":20,"inserted":20,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, 'Every row of fares is given as an INSERT, since the job has no position in its journal.', NULL, NULL, '[]', '[{"at":1798799622555,"level":"info","message":"Every row of fares is given as an INSERT, since the job has no position in its journal."}]', 'PUBLISHED', '{"inserted":20,"updated":0,"deleted":0,"dataId":"8","discardMovesCursor":false,"overtaken":false}', NULL, 1772409604388, 7, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (11, 'fares', 'INCOMPLETE', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600004, 1772409600000, 'host:31264:4d2dda', '{"read":59,"inserted":0,"updated":0,"unchanged":39,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, 'Held, not published: Column "price" was multiplied by about 100 in 20 of 20 rows, far more than the usual 0: "2.25" → "225", "3.25" → "325", "4.25" → "425". If that is how it behaves, approve the release and the audit learns it, or set audit: false on the column.', NULL, NULL, '[]', '[]', 'HELD', '{"inserted":0,"updated":20,"deleted":0,"dataId":"11","discardMovesCursor":false,"overtaken":false}', '[{"kind":"LEAPT","column":"price","rows":20,"message":"Column \"price\" was multiplied by about 100 in 20 of 20 rows, far more than the usual 0: \"2.25\" → \"225\", \"3.25\" → \"325\", \"4.25\" → \"425\". If that is how it behaves, approve the release and the audit learns it, or set audit: false on the column.","examples":[{"key":{"id":"1"},"before":"2.25","after":"225"},{"key":{"id":"3"},"before":"3.25","after":"325"},{"key":{"id":"4"},"before":"4.25","after":"425"}],"share":1,"earlierShares":[0,0]}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (9, 'fares', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600002, 1772409600000, 'host:31264:4d2dda', '{"read":58,"inserted":0,"updated":1,"unchanged":57,"deleted":1,"filtered":0,"duplicates":0,"rejected":0}', NULL, NULL, NULL, NULL, '[]', '[]', 'UNDONE', '{"inserted":0,"updated":1,"deleted":1,"dataId":"9","discardMovesCursor":false,"overtaken":false}', NULL, 1772409605152, 8, 10, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (10, 'fares', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600003, 1772409600000, 'host:31264:4d2dda', '{"read":0,"inserted":1,"updated":1,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, 'The changes of run 9 were taken back.', NULL, NULL, '[]', '[]', 'PUBLISHED', '{"inserted":1,"updated":1,"deleted":0,"dataId":"10","discardMovesCursor":false,"overtaken":false}', NULL, 1772409602796, 9, NULL, 'undo', 9, 'A slip.', NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (13, 'asking', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:31264:4d2dda', '{"read":1,"inserted":1,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, NULL, NULL, NULL, '[]', '[]', 'PUBLISHED', '{"inserted":1,"updated":0,"deleted":0,"dataId":"13","discardMovesCursor":false,"overtaken":false}', NULL, 1772409602668, 11, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (15, 'listed', 'QUEUED', 'RETRY', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (14, 'listed', 'INCOMPLETE', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:31264:4d2dda', '{"read":3,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, 'The quota ran out after 3 rows. It is parked, and goes on at 2026-03-04 12:00:02 UTC. GET http://127.0.0.1:44833/look-up?id=4 answered 429 Too Many Requests: "{"place":"before"}". It asks for a wait of 2d 12h.', NULL, NULL, '[]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"until":1772625602852,"done":3}', NULL, NULL);
INSERT INTO public.freshet_runs VALUES (17, 'located', 'QUEUED', 'RETRY', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (16, 'located', 'INCOMPLETE', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:31264:4d2dda', '{"read":7,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, 'The quota ran out after 7 rows. It is parked, and goes on at 2026-03-04 12:00:03 UTC. GET http://127.0.0.1:44833/look-up?id=8 answered 429 Too Many Requests: "{"place":"before"}". It asks for a wait of 2d 12h.', NULL, NULL, '[]', '[{"at":1798799662531,"level":"info","message":"Every row of fares is given as an INSERT, since the job has no position in its journal."}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"until":1772625603420,"done":7}', NULL, NULL);
INSERT INTO public.freshet_runs VALUES (18, 'shops', 'FAILED', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600001, 1772409600000, 'host:31264:4d2dda', '{"read":20,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, 'The transform threw at line 25: Cannot read properties of undefined (reading ''such'')', NULL, NULL, '[]', '[{"at":1798799668713,"level":"debug","message":"The header is line 1."},{"at":1798799669287,"level":"debug","message":"TypeError: Cannot read properties of undefined (reading ''such'')\n    at Transformer.transform (/project/jobs/shops.ts:6:62)\n    at Transformer.runLane (/freshet/dist/src/sync/pass/transform.js:89:31)\n    at /freshet/dist/src/sync/pass/transform.js:56:61\n    at Array.map (<anonymous>)\n    at Transformer.chunksOf (/freshet/dist/src/sync/pass/transform.js:56:42)\n    at chunksOf.next (<anonymous>)\n    at Intake.chunks (/freshet/dist/src/sync/pass/intake.js:77:36)\n    at async Intake.readToEnd (/freshet/dist/src/sync/pass/intake.js:46:26)\n    at async PassRunner.readSource (/freshet/dist/src/sync/pass/pass-runner.js:62:21)\n    at async PassRunner.outcome (/freshet/dist/src/sync/pass/pass-runner.js:39:23)"}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (19, 'paused', 'SKIPPED', 'SCHEDULE', NULL, '{}', false, false, false, 1, 1772582400000, 1772420400000, 1, 1772420400000, NULL, NULL, 1772582400000, NULL, '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, '1 slot went by while no instance could run the job.', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (20, 'paused', 'SKIPPED', 'SCHEDULE', NULL, '{}', false, false, false, 1, 1772582400000, 1772506800000, 1, 1772506800000, NULL, NULL, 1772582400000, NULL, '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0}', NULL, 'The job was paused.', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_statistics VALUES ('kinds', 'kinds', '{"rowCount":2,"groups":{"open":[{"value":"false","count":1},{"value":"true","count":1}]}}', 1772409600000, NULL);
INSERT INTO public.freshet_statistics VALUES ('charges', 'charges', '{"rowCount":2,"groups":{"tags":[{"value":null,"count":1},{"value":"start_unknown","count":1}]},"details":{"open":1,"overdue":0,"untagged":1,"untaggedSeconds":3600}}', 1772409600000, NULL);
INSERT INTO public.freshet_statistics VALUES ('regions', 'regions', '{"rowCount":4,"groups":{}}', 1772409600000, NULL);
INSERT INTO public.freshet_statistics VALUES ('follower', 'fares_copy', '{"rowCount":20,"groups":{}}', 1772409600000, NULL);
INSERT INTO public.freshet_statistics VALUES ('fares', 'fares', '{"rowCount":20,"groups":{}}', 1772409600000, NULL);
INSERT INTO public.freshet_statistics VALUES ('newer', 'newer', '{"rowCount":20,"groups":{}}', 1772409600000, NULL);
INSERT INTO public.freshet_statistics VALUES ('asking', 'asking', '{"rowCount":1,"groups":{}}', 1772409600000, NULL);
INSERT INTO public.freshet_statistics VALUES ('listed', 'listed', '{"rowCount":0,"groups":{}}', 1772409600000, NULL);
INSERT INTO public.freshet_statistics VALUES ('located', 'located', '{"rowCount":0,"groups":{}}', 1772409600000, NULL);
INSERT INTO public.freshet_statistics VALUES ('shops', 'shops', '{"rowCount":20,"groups":{}}', 1772582400000, NULL);
INSERT INTO public.freshet_tables VALUES ('kinds', '{"rows":2,"losses":0,"created":1,"lastRelease":1,"pruned":0,"lastId":0,"prunedId":0,"entries":0}');
INSERT INTO public.freshet_tables VALUES ('regions', '{"rows":4,"losses":0,"created":1,"lastRelease":1,"pruned":0,"lastId":0,"prunedId":0,"entries":0}');
INSERT INTO public.freshet_tables VALUES ('shops', '{"rows":20,"losses":0,"created":1,"lastRelease":1,"pruned":0,"lastId":0,"prunedId":0,"entries":0}');
INSERT INTO public.freshet_tables VALUES ('fares_copy', '{"rows":20,"losses":0,"created":1,"lastRelease":1,"pruned":0,"lastId":0,"prunedId":0,"entries":0}');
INSERT INTO public.freshet_tables VALUES ('stops', '{"rows":39,"losses":0,"created":1,"lastRelease":4,"pruned":0,"lastId":166,"prunedId":0,"entries":3}');
INSERT INTO public.freshet_tables VALUES ('fares', '{"rows":20,"losses":0,"created":1,"lastRelease":4,"pruned":0,"lastId":14,"prunedId":0,"entries":3}');
INSERT INTO public.freshet_tables VALUES ('newer', '{"rows":20,"losses":0,"created":1,"lastRelease":1,"pruned":0,"lastId":0,"prunedId":0,"entries":0}');
INSERT INTO public.freshet_tables VALUES ('asking', '{"rows":1,"losses":0,"created":1,"lastRelease":1,"pruned":0,"lastId":0,"prunedId":0,"entries":0}');
INSERT INTO public.freshet_work_7edfdd5cc813_1772409600000_stage_3629fd VALUES ('1', 'before', 1);
INSERT INTO public.freshet_work_7edfdd5cc813_1772409600000_stage_3629fd VALUES ('2', 'before', 2);
INSERT INTO public.freshet_work_7edfdd5cc813_1772409600000_stage_3629fd VALUES ('3', 'before', 3);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (6, 0, 'U', 3, 3.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (8, 0, 'U', 4, 4.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (10, 0, 'U', 5, 5.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (12, 0, 'U', 6, 6.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (14, 0, 'U', 7, 7.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (16, 0, 'U', 8, 8.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (18, 0, 'U', 9, 9.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (20, 0, 'U', 10, 10.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (22, 0, 'U', 11, 11.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (24, 0, 'U', 12, 12.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (26, 0, 'U', 13, 13.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (28, 0, 'U', 14, 14.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (30, 0, 'U', 15, 15.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (32, 0, 'U', 16, 16.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (34, 0, 'U', 17, 17.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (36, 0, 'U', 18, 18.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (38, 0, 'U', 19, 19.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (40, 0, 'U', 20, 20.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (2, 0, 'U', 1, 2.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (4, 0, 'U', 2, 2.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (7, 0, 'U', 3, 325);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (9, 0, 'U', 4, 425);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (11, 0, 'U', 5, 525);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (13, 0, 'U', 6, 625);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (15, 0, 'U', 7, 725);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (17, 0, 'U', 8, 825);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (19, 0, 'U', 9, 925);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (21, 0, 'U', 10, 1025);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (23, 0, 'U', 11, 1125);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (25, 0, 'U', 12, 1225);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (27, 0, 'U', 13, 1325);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (29, 0, 'U', 14, 1425);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (31, 0, 'U', 15, 1525);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (33, 0, 'U', 16, 1625);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (35, 0, 'U', 17, 1725);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (37, 0, 'U', 18, 1825);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (39, 0, 'U', 19, 1925);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (41, 0, 'U', 20, 2025);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (3, 0, 'U', 1, 225);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c VALUES (5, 0, 'U', 2, 225);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (1, 225, NULL, 1);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (2, 225, NULL, 2);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (3, 325, NULL, 3);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (4, 425, NULL, 4);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (5, 525, NULL, 5);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (6, 625, NULL, 6);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (7, 725, NULL, 7);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (8, 825, NULL, 8);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (9, 925, NULL, 9);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (10, 1025, NULL, 10);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (11, 1125, NULL, 11);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (12, 1225, NULL, 12);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (13, 1325, NULL, 13);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (14, 1425, NULL, 14);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (15, 1525, NULL, 15);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (16, 1625, NULL, 16);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (17, 1725, NULL, 17);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (18, 1825, NULL, 18);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (19, 1925, NULL, 19);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_668623 VALUES (20, 2025, NULL, 20);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (1, '1', NULL, 1, 1);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (2, '1', NULL, 2, 2);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (2, '2', NULL, 2, 3);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (3, '1', NULL, 3, 4);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (3, '2', NULL, 3, 5);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (4, '1', NULL, 4, 6);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (4, '2', NULL, 4, 7);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (5, '1', NULL, 5, 8);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (5, '2', NULL, 5, 9);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (6, '1', NULL, 6, 10);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (6, '2', NULL, 6, 11);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (7, '1', NULL, 7, 12);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (7, '2', NULL, 7, 13);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (8, '1', NULL, 8, 14);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (8, '2', NULL, 8, 15);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (9, '1', NULL, 9, 16);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (9, '2', NULL, 9, 17);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (10, '1', NULL, 10, 18);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (10, '2', NULL, 10, 19);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (11, '1', NULL, 11, 20);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (11, '2', NULL, 11, 21);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (12, '1', NULL, 12, 22);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (12, '2', NULL, 12, 23);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (13, '1', NULL, 13, 24);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (13, '2', NULL, 13, 25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (14, '1', NULL, 14, 26);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (14, '2', NULL, 14, 27);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (15, '1', NULL, 15, 28);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (15, '2', NULL, 15, 29);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (16, '1', NULL, 16, 30);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (16, '2', NULL, 16, 31);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (17, '1', NULL, 17, 32);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (17, '2', NULL, 17, 33);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (18, '1', NULL, 18, 34);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (18, '2', NULL, 18, 35);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (19, '1', NULL, 19, 36);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (19, '2', NULL, 19, 37);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (20, '1', NULL, 20, 38);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_stage_9c20e8 VALUES (20, '2', NULL, 20, 39);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('2', 'Shop 2', NULL, 1);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('3', 'Shop 3', NULL, 2);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('4', 'Shop 4', NULL, 3);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('5', 'Shop 5', NULL, 4);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('6', 'Shop 6', NULL, 5);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('7', 'Shop 7', NULL, 6);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('8', 'Shop 8', NULL, 7);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('9', 'Shop 9', NULL, 8);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('10', 'Shop 10', NULL, 9);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('11', 'Shop 11', NULL, 10);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('12', 'Shop 12', NULL, 11);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('13', 'Shop 13', NULL, 12);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('14', 'Shop 14', NULL, 13);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('15', 'Shop 15', NULL, 14);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('16', 'Shop 16', NULL, 15);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('17', 'Shop 17', NULL, 16);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('18', 'Shop 18', NULL, 17);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('19', 'Shop 19', NULL, 18);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('20', 'Shop 20', NULL, 19);
INSERT INTO public.freshet_work_ca271a0c65c8_1772409600001_stage_16746d VALUES ('21', 'Shop 21', NULL, 20);
INSERT INTO public.freshet_work_dfc08d507edb_1772409600000_stage_80b9d6 VALUES ('1', 'before', 1);
INSERT INTO public.freshet_work_dfc08d507edb_1772409600000_stage_80b9d6 VALUES ('2', 'before', 2);
INSERT INTO public.freshet_work_dfc08d507edb_1772409600000_stage_80b9d6 VALUES ('3', 'before', 3);
INSERT INTO public.freshet_work_dfc08d507edb_1772409600000_stage_80b9d6 VALUES ('4', 'before', 4);
INSERT INTO public.freshet_work_dfc08d507edb_1772409600000_stage_80b9d6 VALUES ('5', 'before', 5);
INSERT INTO public.freshet_work_dfc08d507edb_1772409600000_stage_80b9d6 VALUES ('6', 'before', 6);
INSERT INTO public.freshet_work_dfc08d507edb_1772409600000_stage_80b9d6 VALUES ('7', 'before', 7);
INSERT INTO public.kinds VALUES (9007199254740993, 'O''Neil 도서관', 0.1, true, '2026-02-28', '2026-03-01 10:00:00+00', '[1]');
INSERT INTO public.kinds VALUES (2, '007', NULL, false, NULL, NULL, NULL);
INSERT INTO public.newer VALUES ('1', '2.25');
INSERT INTO public.newer VALUES ('2', '2.25');
INSERT INTO public.newer VALUES ('3', '3.25');
INSERT INTO public.newer VALUES ('4', '4.25');
INSERT INTO public.newer VALUES ('5', '5.25');
INSERT INTO public.newer VALUES ('6', '6.25');
INSERT INTO public.newer VALUES ('7', '7.25');
INSERT INTO public.newer VALUES ('8', '8.25');
INSERT INTO public.newer VALUES ('9', '9.25');
INSERT INTO public.newer VALUES ('10', '10.25');
INSERT INTO public.newer VALUES ('11', '11.25');
INSERT INTO public.newer VALUES ('12', '12.25');
INSERT INTO public.newer VALUES ('13', '13.25');
INSERT INTO public.newer VALUES ('14', '14.25');
INSERT INTO public.newer VALUES ('15', '15.25');
INSERT INTO public.newer VALUES ('16', '16.25');
INSERT INTO public.newer VALUES ('17', '17.25');
INSERT INTO public.newer VALUES ('18', '18.25');
INSERT INTO public.newer VALUES ('19', '19.25');
INSERT INTO public.newer VALUES ('20', '20.25');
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
INSERT INTO public.stops VALUES (1, '1');
INSERT INTO public.stops VALUES (2, '1');
INSERT INTO public.stops VALUES (3, '1');
INSERT INTO public.stops VALUES (3, '2');
INSERT INTO public.stops VALUES (4, '1');
INSERT INTO public.stops VALUES (4, '2');
INSERT INTO public.stops VALUES (5, '1');
INSERT INTO public.stops VALUES (5, '2');
INSERT INTO public.stops VALUES (6, '1');
INSERT INTO public.stops VALUES (6, '2');
INSERT INTO public.stops VALUES (7, '1');
INSERT INTO public.stops VALUES (7, '2');
INSERT INTO public.stops VALUES (8, '1');
INSERT INTO public.stops VALUES (8, '2');
INSERT INTO public.stops VALUES (9, '1');
INSERT INTO public.stops VALUES (9, '2');
INSERT INTO public.stops VALUES (10, '1');
INSERT INTO public.stops VALUES (10, '2');
INSERT INTO public.stops VALUES (11, '1');
INSERT INTO public.stops VALUES (11, '2');
INSERT INTO public.stops VALUES (12, '1');
INSERT INTO public.stops VALUES (12, '2');
INSERT INTO public.stops VALUES (13, '1');
INSERT INTO public.stops VALUES (13, '2');
INSERT INTO public.stops VALUES (14, '1');
INSERT INTO public.stops VALUES (14, '2');
INSERT INTO public.stops VALUES (15, '1');
INSERT INTO public.stops VALUES (15, '2');
INSERT INTO public.stops VALUES (16, '1');
INSERT INTO public.stops VALUES (16, '2');
INSERT INTO public.stops VALUES (17, '1');
INSERT INTO public.stops VALUES (17, '2');
INSERT INTO public.stops VALUES (18, '1');
INSERT INTO public.stops VALUES (18, '2');
INSERT INTO public.stops VALUES (19, '1');
INSERT INTO public.stops VALUES (19, '2');
INSERT INTO public.stops VALUES (20, '1');
INSERT INTO public.stops VALUES (20, '2');
INSERT INTO public.stops VALUES (2, '2');
SELECT pg_catalog.setval('public.freshet_job_actions_id_seq', 1, true);
SELECT pg_catalog.setval('public.freshet_migrations_id_seq', 2, true);
SELECT pg_catalog.setval('public.freshet_runs_id_seq', 20, true);
ALTER TABLE ONLY public.asking
    ADD CONSTRAINT asking_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.charges
    ADD CONSTRAINT charges_pkey PRIMARY KEY (plug, started_at, freshet_tie);
ALTER TABLE ONLY public.fares_copy
    ADD CONSTRAINT fares_copy_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.fares
    ADD CONSTRAINT fares_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.freshet_alerts
    ADD CONSTRAINT freshet_alerts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.freshet_channels
    ADD CONSTRAINT freshet_channels_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.freshet_checkpoints
    ADD CONSTRAINT freshet_checkpoints_pkey PRIMARY KEY (job);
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
ALTER TABLE ONLY public.freshet_journal_23b53a5f7119168e
    ADD CONSTRAINT freshet_journal_23b53a5f7119168e_pkey PRIMARY KEY (freshet_id);
ALTER TABLE ONLY public.freshet_journal_8e6a381d6ee50804
    ADD CONSTRAINT freshet_journal_8e6a381d6ee50804_pkey PRIMARY KEY (freshet_id);
ALTER TABLE ONLY public.freshet_migrations
    ADD CONSTRAINT freshet_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.freshet_notes_70ea8b33fc87_1622958d
    ADD CONSTRAINT freshet_notes_70ea8b33fc87_1622958d_pkey PRIMARY KEY (k0);
ALTER TABLE ONLY public.freshet_releases
    ADD CONSTRAINT freshet_releases_pkey PRIMARY KEY (table_name, release_number);
ALTER TABLE ONLY public.freshet_runs
    ADD CONSTRAINT freshet_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.freshet_statistics
    ADD CONSTRAINT freshet_statistics_pkey PRIMARY KEY (job_name);
ALTER TABLE ONLY public.freshet_tables
    ADD CONSTRAINT freshet_tables_pkey PRIMARY KEY (table_name);
ALTER TABLE ONLY public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c
    ADD CONSTRAINT freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c_pkey PRIMARY KEY (freshet_id);
ALTER TABLE ONLY public.freshet_work_8e6a381d6ee5_1772409600004_held_ed3f49
    ADD CONSTRAINT freshet_work_8e6a381d6ee5_1772409600004_held_ed3f49_pkey PRIMARY KEY (freshet_id);
ALTER TABLE ONLY public.kinds
    ADD CONSTRAINT kinds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.newer
    ADD CONSTRAINT newer_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.regions
    ADD CONSTRAINT regions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.shops
    ADD CONSTRAINT shops_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.stops
    ADD CONSTRAINT stops_pkey PRIMARY KEY (fare_id, no);
CREATE INDEX freshet_alerts_at_index ON public.freshet_alerts USING btree (at);
CREATE INDEX freshet_deliveries_state_channel_index ON public.freshet_deliveries USING btree (state, channel);
CREATE INDEX freshet_index_656ff02b8b7642e2 ON public.freshet_journal_23b53a5f7119168e USING btree (c8b95ced9803c, cbdd0397e2f08);
CREATE INDEX freshet_index_99fe063cd2e341b8 ON public.freshet_work_8e6a381d6ee5_1772409600004_held_ed3f49 USING btree (c8b95ced9803c, cbdd0397e2f08);
CREATE INDEX freshet_index_e2d61dd0eeed56f4 ON public.freshet_work_8e6a381d6ee5_1772409600004_held_bf2b7c USING btree (c72ac2b018230);
CREATE INDEX freshet_index_f03d03ab65282b09 ON public.freshet_journal_8e6a381d6ee50804 USING btree (c72ac2b018230);
CREATE INDEX freshet_job_actions_job_name_index ON public.freshet_job_actions USING btree (job_name);
CREATE INDEX freshet_jobs_check_at_index ON public.freshet_jobs USING btree (check_at);
CREATE INDEX freshet_jobs_dataset_index ON public.freshet_jobs USING btree (dataset);
CREATE INDEX freshet_jobs_decision_run_id_index ON public.freshet_jobs USING btree (decision_run_id);
CREATE INDEX freshet_jobs_lease_until_index ON public.freshet_jobs USING btree (lease_until);
CREATE INDEX freshet_jobs_next_slot_at_index ON public.freshet_jobs USING btree (next_slot_at);
CREATE INDEX freshet_jobs_queued_until_index ON public.freshet_jobs USING btree (queued_until);
CREATE INDEX freshet_jobs_run_after_index ON public.freshet_jobs USING btree (run_after);
CREATE INDEX freshet_releases_fence ON public.freshet_releases USING btree (fence);
CREATE INDEX freshet_runs_finished_at_index ON public.freshet_runs USING btree (finished_at);
CREATE INDEX freshet_runs_job_name_fence_index ON public.freshet_runs USING btree (job_name, fence);
CREATE INDEX freshet_runs_job_name_id_index ON public.freshet_runs USING btree (job_name, id);
CREATE INDEX freshet_runs_job_name_status_id_index ON public.freshet_runs USING btree (job_name, status, id);
CREATE INDEX freshet_runs_published_position_index ON public.freshet_runs USING btree (published_position);
CREATE INDEX freshet_runs_status_id_index ON public.freshet_runs USING btree (status, id);
CREATE INDEX freshet_statistics_refresh_at_index ON public.freshet_statistics USING btree (refresh_at);
CREATE INDEX freshet_statistics_table_name_index ON public.freshet_statistics USING btree (table_name);

CREATE TABLE public.asking (
    id text NOT NULL COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.asking IS 'Made by Freshet';
CREATE TABLE public.buoys (
    id text NOT NULL COLLATE pg_catalog."C",
    lat double precision,
    lon double precision
);
COMMENT ON TABLE public.buoys IS 'Made by Freshet';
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
    hold boolean DEFAULT false NOT NULL,
    downstream text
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
CREATE TABLE public.freshet_fingerprints (
    job text NOT NULL COLLATE pg_catalog."C",
    block bigint NOT NULL,
    prints text,
    key_hashes text,
    key_values text
);
COMMENT ON TABLE public.freshet_fingerprints IS 'Made by Freshet';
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
    mended_at bigint,
    source_changed_at bigint,
    source_modified_at bigint,
    waiting_since bigint,
    held_rows bigint DEFAULT '0'::bigint NOT NULL,
    undeleted_since bigint,
    time_step_ms bigint,
    excused_until bigint,
    rhythm text,
    group_clocks text,
    told_findings text,
    rows_lost_at bigint
);
CREATE TABLE public.freshet_journal_0c2ec8efe4fb99b9 (
    freshet_id bigint NOT NULL,
    freshet_release bigint NOT NULL,
    freshet_op character(1) NOT NULL,
    c05cc422db5b8 text COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.freshet_journal_0c2ec8efe4fb99b9 IS 'Made by Freshet';
CREATE TABLE public.freshet_journal_23b53a5f7119168e (
    freshet_id bigint NOT NULL,
    freshet_release bigint NOT NULL,
    freshet_op character(1) NOT NULL,
    c8b95ced9803c bigint,
    cbdd0397e2f08 text COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.freshet_journal_23b53a5f7119168e IS 'Made by Freshet';
CREATE TABLE public.freshet_journal_2eafca4b8245db0a (
    freshet_id bigint NOT NULL,
    freshet_release bigint NOT NULL,
    freshet_op character(1) NOT NULL,
    c05cc422db5b8 text COLLATE pg_catalog."C",
    cf52a9f5aac62 text
);
COMMENT ON TABLE public.freshet_journal_2eafca4b8245db0a IS 'Made by Freshet';
CREATE TABLE public.freshet_journal_67c3770223cae099 (
    freshet_id bigint NOT NULL,
    freshet_release bigint NOT NULL,
    freshet_op character(1) NOT NULL,
    c05cc422db5b8 text COLLATE pg_catalog."C",
    c90106c4a561a double precision,
    cd0754f61f7c0 double precision
);
COMMENT ON TABLE public.freshet_journal_67c3770223cae099 IS 'Made by Freshet';
CREATE TABLE public.freshet_journal_70ea8b33fc875919 (
    freshet_id bigint NOT NULL,
    freshet_release bigint NOT NULL,
    freshet_op character(1) NOT NULL,
    c05cc422db5b8 text COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.freshet_journal_70ea8b33fc875919 IS 'Made by Freshet';
CREATE TABLE public.freshet_journal_73a42cd9042c9354 (
    freshet_id bigint NOT NULL,
    freshet_release bigint NOT NULL,
    freshet_op character(1) NOT NULL,
    c72ac2b018230 bigint,
    cc6512d696a5d text,
    c1868af3812d0 double precision,
    cdbf11555f877 boolean,
    c7b4095cf2adb date,
    c2c08d85e741d timestamp with time zone,
    c808631798c5d jsonb
);
COMMENT ON TABLE public.freshet_journal_73a42cd9042c9354 IS 'Made by Freshet';
CREATE TABLE public.freshet_journal_8e6a381d6ee50804 (
    freshet_id bigint NOT NULL,
    freshet_release bigint NOT NULL,
    freshet_op character(1) NOT NULL,
    c72ac2b018230 bigint,
    cbe8688630237 numeric
);
COMMENT ON TABLE public.freshet_journal_8e6a381d6ee50804 IS 'Made by Freshet';
CREATE TABLE public.freshet_journal_b86bcd4fda40ed49 (
    freshet_id bigint NOT NULL,
    freshet_release bigint NOT NULL,
    freshet_op character(1) NOT NULL,
    c05cc422db5b8 text COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.freshet_journal_b86bcd4fda40ed49 IS 'Made by Freshet';
CREATE TABLE public.freshet_journal_bb05d771df75bf83 (
    freshet_id bigint NOT NULL,
    freshet_release bigint NOT NULL,
    freshet_op character(1) NOT NULL,
    c05cc422db5b8 text COLLATE pg_catalog."C",
    cf52a9f5aac62 text
);
COMMENT ON TABLE public.freshet_journal_bb05d771df75bf83 IS 'Made by Freshet';
CREATE TABLE public.freshet_journal_ca271a0c65c80f92 (
    freshet_id bigint NOT NULL,
    freshet_release bigint NOT NULL,
    freshet_op character(1) NOT NULL,
    c05cc422db5b8 text COLLATE pg_catalog."C",
    cc6512d696a5d text
);
COMMENT ON TABLE public.freshet_journal_ca271a0c65c80f92 IS 'Made by Freshet';
CREATE TABLE public.freshet_keys (
    id text NOT NULL COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.freshet_keys IS 'Made by Freshet';
CREATE TABLE public.freshet_layouts (
    table_name text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    last_release bigint,
    saved text
);
COMMENT ON TABLE public.freshet_layouts IS 'Made by Freshet';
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
CREATE TABLE public.freshet_notes_0c2ec8efe4fb_e45938a9 (
    k0 text NOT NULL COLLATE pg_catalog."C",
    part text,
    missed integer
);
COMMENT ON TABLE public.freshet_notes_0c2ec8efe4fb_e45938a9 IS 'Made by Freshet';
CREATE TABLE public.freshet_notes_67c3770223ca_2028ff8c (
    k0 text NOT NULL COLLATE pg_catalog."C",
    part text,
    missed integer
);
COMMENT ON TABLE public.freshet_notes_67c3770223ca_2028ff8c IS 'Made by Freshet';
CREATE TABLE public.freshet_notes_70ea8b33fc87_1622958d (
    k0 text NOT NULL COLLATE pg_catalog."C",
    part text,
    missed integer
);
COMMENT ON TABLE public.freshet_notes_70ea8b33fc87_1622958d IS 'Made by Freshet';
CREATE TABLE public.freshet_notes_8e6a381d6ee5_03402f1a (
    k0 bigint NOT NULL,
    part text,
    missed integer
);
COMMENT ON TABLE public.freshet_notes_8e6a381d6ee5_03402f1a IS 'Made by Freshet';
CREATE TABLE public.freshet_notes_ca271a0c65c8_a341d409 (
    k0 text NOT NULL COLLATE pg_catalog."C",
    part text,
    missed integer
);
COMMENT ON TABLE public.freshet_notes_ca271a0c65c8_a341d409 IS 'Made by Freshet';
CREATE TABLE public.freshet_origins (
    origin text NOT NULL COLLATE pg_catalog."C",
    target text NOT NULL COLLATE pg_catalog."C",
    key_values text,
    met bigint,
    dropped bigint,
    deleted bigint
);
COMMENT ON TABLE public.freshet_origins IS 'Made by Freshet';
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
    sealed_params text,
    choice text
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
    refresh_at bigint,
    writes text,
    rows_left bigint,
    watched text
);
CREATE TABLE public.freshet_tables (
    table_name text NOT NULL COLLATE pg_catalog."C",
    saved text
);
COMMENT ON TABLE public.freshet_tables IS 'Made by Freshet';
CREATE UNLOGGED TABLE public.freshet_uptime (
    mark text
)
WITH (autovacuum_enabled='false');
COMMENT ON TABLE public.freshet_uptime IS 'Made by Freshet';
CREATE TABLE public.freshet_work_67c3770223ca_1772409600002_blame_659db6 (
    freshet_number bigint NOT NULL,
    freshet_finding text NOT NULL COLLATE pg_catalog."C"
)
WITH (autovacuum_enabled='false');
COMMENT ON TABLE public.freshet_work_67c3770223ca_1772409600002_blame_659db6 IS 'Made by Freshet';
CREATE TABLE public.freshet_work_67c3770223ca_1772409600002_blame_d06ce3 (
    freshet_number bigint NOT NULL,
    freshet_finding text NOT NULL COLLATE pg_catalog."C"
)
WITH (autovacuum_enabled='false');
COMMENT ON TABLE public.freshet_work_67c3770223ca_1772409600002_blame_d06ce3 IS 'Made by Freshet';
CREATE TABLE public.freshet_work_67c3770223ca_1772409600002_held_a45195 (
    freshet_id bigint NOT NULL,
    freshet_release bigint NOT NULL,
    freshet_op character(1) NOT NULL,
    c05cc422db5b8 text COLLATE pg_catalog."C",
    c90106c4a561a double precision,
    cd0754f61f7c0 double precision
)
WITH (autovacuum_enabled='false');
COMMENT ON TABLE public.freshet_work_67c3770223ca_1772409600002_held_a45195 IS 'Made by Freshet';
CREATE TABLE public.freshet_work_67c3770223ca_1772409600002_held_bc8e04 (
    freshet_id bigint NOT NULL,
    freshet_release bigint NOT NULL,
    freshet_op character(1) NOT NULL,
    c05cc422db5b8 text COLLATE pg_catalog."C",
    c90106c4a561a double precision,
    cd0754f61f7c0 double precision
)
WITH (autovacuum_enabled='false');
COMMENT ON TABLE public.freshet_work_67c3770223ca_1772409600002_held_bc8e04 IS 'Made by Freshet';
CREATE TABLE public.freshet_work_7edfdd5cc813_1772452800000_stage_930fc7 (
    id text NOT NULL COLLATE pg_catalog."C",
    place text,
    freshet_order bigint
)
WITH (autovacuum_enabled='false');
COMMENT ON TABLE public.freshet_work_7edfdd5cc813_1772452800000_stage_930fc7 IS 'Made by Freshet';
CREATE TABLE public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 (
    freshet_number bigint NOT NULL,
    freshet_finding text NOT NULL COLLATE pg_catalog."C"
)
WITH (autovacuum_enabled='false');
COMMENT ON TABLE public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 IS 'Made by Freshet';
CREATE TABLE public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 (
    freshet_id bigint NOT NULL,
    freshet_release bigint NOT NULL,
    freshet_op character(1) NOT NULL,
    c72ac2b018230 bigint,
    cbe8688630237 numeric
)
WITH (autovacuum_enabled='false');
COMMENT ON TABLE public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 IS 'Made by Freshet';
CREATE TABLE public.freshet_work_8e6a381d6ee5_1772409600004_held_a378e4 (
    freshet_id bigint NOT NULL,
    freshet_release bigint NOT NULL,
    freshet_op character(1) NOT NULL,
    c8b95ced9803c bigint,
    cbdd0397e2f08 text COLLATE pg_catalog."C"
)
WITH (autovacuum_enabled='false');
COMMENT ON TABLE public.freshet_work_8e6a381d6ee5_1772409600004_held_a378e4 IS 'Made by Freshet';
CREATE TABLE public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 (
    id text COLLATE pg_catalog."C",
    name text,
    freshet_mark bigint,
    freshet_order bigint
)
WITH (autovacuum_enabled='false');
COMMENT ON TABLE public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 IS 'Made by Freshet';
CREATE TABLE public.freshet_work_dfc08d507edb_1772452800000_stage_08a48a (
    id text NOT NULL COLLATE pg_catalog."C",
    place text,
    freshet_order bigint
)
WITH (autovacuum_enabled='false');
COMMENT ON TABLE public.freshet_work_dfc08d507edb_1772452800000_stage_08a48a IS 'Made by Freshet';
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
CREATE TABLE public.many (
    id text NOT NULL COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.many IS 'Made by Freshet';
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
INSERT INTO public.buoys VALUES ('0', 51.4, 4.8);
INSERT INTO public.buoys VALUES ('1', 51.41, 4.83);
INSERT INTO public.buoys VALUES ('2', 51.42, 4.86);
INSERT INTO public.buoys VALUES ('3', 51.43, 4.89);
INSERT INTO public.buoys VALUES ('4', 51.44, 4.92);
INSERT INTO public.buoys VALUES ('5', 51.45, 4.95);
INSERT INTO public.buoys VALUES ('6', 51.46, 4.98);
INSERT INTO public.buoys VALUES ('7', 51.47, 5.01);
INSERT INTO public.buoys VALUES ('8', 51.48, 5.04);
INSERT INTO public.buoys VALUES ('9', 51.49, 5.07);
INSERT INTO public.buoys VALUES ('10', 51.5, 5.1);
INSERT INTO public.buoys VALUES ('11', 51.51, 5.13);
INSERT INTO public.buoys VALUES ('12', 51.52, 5.16);
INSERT INTO public.buoys VALUES ('13', 51.53, 5.19);
INSERT INTO public.buoys VALUES ('14', 51.54, 5.22);
INSERT INTO public.buoys VALUES ('15', 51.55, 5.25);
INSERT INTO public.buoys VALUES ('16', 51.56, 5.28);
INSERT INTO public.buoys VALUES ('17', 51.57, 5.31);
INSERT INTO public.buoys VALUES ('18', 51.58, 5.34);
INSERT INTO public.buoys VALUES ('19', 51.59, 5.37);
INSERT INTO public.buoys VALUES ('20', 51.6, 5.4);
INSERT INTO public.buoys VALUES ('21', 51.61, 5.43);
INSERT INTO public.buoys VALUES ('22', 51.62, 5.46);
INSERT INTO public.buoys VALUES ('23', 51.63, 5.49);
INSERT INTO public.buoys VALUES ('24', 51.64, 5.52);
INSERT INTO public.buoys VALUES ('25', 51.65, 5.55);
INSERT INTO public.buoys VALUES ('26', 51.66, 5.58);
INSERT INTO public.buoys VALUES ('27', 51.67, 5.61);
INSERT INTO public.buoys VALUES ('28', 51.68, 5.64);
INSERT INTO public.buoys VALUES ('29', 51.69, 5.67);
INSERT INTO public.buoys VALUES ('30', 51.7, 5.7);
INSERT INTO public.buoys VALUES ('31', 51.71, 5.73);
INSERT INTO public.buoys VALUES ('32', 51.72, 5.76);
INSERT INTO public.buoys VALUES ('33', 51.73, 5.79);
INSERT INTO public.buoys VALUES ('34', 51.74, 5.82);
INSERT INTO public.buoys VALUES ('35', 51.75, 5.85);
INSERT INTO public.buoys VALUES ('36', 51.76, 5.88);
INSERT INTO public.buoys VALUES ('37', 51.77, 5.91);
INSERT INTO public.buoys VALUES ('38', 51.78, 5.94);
INSERT INTO public.buoys VALUES ('39', 51.79, 5.97);
INSERT INTO public.buoys VALUES ('40', 51.8, 6);
INSERT INTO public.buoys VALUES ('41', 51.81, 6.03);
INSERT INTO public.buoys VALUES ('42', 51.82, 6.06);
INSERT INTO public.buoys VALUES ('43', 51.83, 6.09);
INSERT INTO public.buoys VALUES ('44', 51.84, 6.12);
INSERT INTO public.buoys VALUES ('45', 51.85, 6.15);
INSERT INTO public.buoys VALUES ('46', 51.86, 6.18);
INSERT INTO public.buoys VALUES ('47', 51.87, 6.21);
INSERT INTO public.buoys VALUES ('48', 51.88, 6.24);
INSERT INTO public.buoys VALUES ('49', 51.89, 6.27);
INSERT INTO public.buoys VALUES ('50', 51.9, 6.3);
INSERT INTO public.buoys VALUES ('51', 51.91, 6.33);
INSERT INTO public.buoys VALUES ('52', 51.92, 6.36);
INSERT INTO public.buoys VALUES ('53', 51.93, 6.39);
INSERT INTO public.buoys VALUES ('54', 51.94, 6.42);
INSERT INTO public.buoys VALUES ('55', 51.95, 6.45);
INSERT INTO public.buoys VALUES ('56', 51.96, 6.48);
INSERT INTO public.buoys VALUES ('57', 51.97, 6.51);
INSERT INTO public.buoys VALUES ('58', 51.98, 6.54);
INSERT INTO public.buoys VALUES ('59', 51.99, 6.57);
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
INSERT INTO public.freshet_alerts VALUES (1, 'RUN_PROBLEM', 1772409600000, '["kinds"]', 'kinds: run 2 ended PARTIAL. 1 of 3 rows rejected. The first is at line 4, column id ("three"): Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`.', 2, NULL, false, false, NULL);
INSERT INTO public.freshet_alerts VALUES (2, 'RUN_PROBLEM', 1772409600000, '["fares"]', 'fares: run 11 is held, as its release looks wrong. The table is unchanged. Review it at http://127.0.0.1:38749/#/runs/11 or with `freshet diff 11`, then approve or discard it.
LEAPT: Column "price" was multiplied by about 100 in 20 of 20 rows, far more than the usual 0: "2.25" → "225", "3.25" → "325", "4.25" → "425". If that is how it behaves, approve the release and the audit learns it, or set audit: false on the column.', 11, NULL, false, true, NULL);
INSERT INTO public.freshet_alerts VALUES (3, 'RUN_PROBLEM', 1772409600000, '["buoys"]', 'buoys: run 13 has held some rows that look wrong, and published the rest. Review it at http://127.0.0.1:38749/#/runs/13 or with `freshet diff 13`, then approve or discard it.
STRAYED: Column "lat" is far outside its usual 51.4 to 51.99 in 2 of 60 rows: "51.51" → "5.13" in row "11", "51.52" → "5.16" in row "12". If that is how it behaves, approve the rows and the audit learns it, or set audit: false on the column.
STRAYED: Column "lon" is far outside its usual 4.8 to 6.57 in 2 of 60 rows: "5.13" → "51.51" in row "11", "5.16" → "51.52" in row "12". If that is how it behaves, approve the rows and the audit learns it, or set audit: false on the column.', 13, NULL, false, true, NULL);
INSERT INTO public.freshet_alerts VALUES (4, 'DIGEST', 1772452800000, '["buoys","fares"]', '2 jobs are waiting for a decision.
buoys: 1 row is held: see run 13.
fares: 20 rows are held: see run 11.', NULL, NULL, false, false, NULL);
INSERT INTO public.freshet_alerts VALUES (5, 'RUN_PROBLEM', 1772452800000, '["shops"]', 'shops: run 35 ended FAILED. The transform threw at line 25: Cannot read properties of undefined (reading ''such'')', 35, NULL, false, false, NULL);
INSERT INTO public.freshet_alerts VALUES (6, 'STALE', 1772625600000, '["outside"]', 'outside: Stale since 2026-03-03 00:00:00 UTC: no good run has ended since 2026-03-02 00:00:00 UTC, longer than staleAfter (1d).', 1, NULL, false, false, '[]');
INSERT INTO public.freshet_alerts VALUES (7, 'DIGEST', 1772625600000, '["buoys","fares","outside","paused"]', '4 jobs are stale or waiting for a decision.
buoys: 1 row is held: see run 13.
fares: 20 rows are held: see run 11.
outside: Stale since 2026-03-03 00:00:00 UTC: no good run has ended since 2026-03-02 00:00:00 UTC, longer than staleAfter (1d).
paused: Paused since 2026-03-02 00:00:00 UTC; stale since 2026-03-04 00:00:00 UTC: it has had no good run since it was first seen at 2026-03-02 00:00:00 UTC, and its grace is over.', NULL, NULL, false, false, NULL);
INSERT INTO public.freshet_checkpoints VALUES ('listed', '{"state":"parked","pass":{"jobVersion":"9703110ba19131f2a41fefdce9c50b3f2da22a7fff40493bbb8edd6dd8525deb","definition":"5cfee99ad2efe9c3ae6752d20c41d2a981f37a42770af2430fc9b63012a468b6","full":false,"hasParams":false,"backfill":false,"startedAt":1772452800000,"inherits":false,"stats":{"counts":{"read":3,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0},"rejectedRows":[],"offered":3,"invalid":0,"keyless":0,"presumedKeys":0,"rekeyed":false,"changed":false,"accepted":3},"target":{"stage":{"name":"freshet_work_7edfdd5cc813_1772452800000_stage_930fc7","rows":3,"forNewTable":true,"ascending":true,"layout":{"table":"listed","columns":[{"name":"id","type":"text","updated":false,"compared":false},{"name":"place","type":"text","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"types":["text COLLATE \"C\"","text COLLATE \"default\""],"hasMarks":false,"hasParts":false,"partial":false}},"generation":"none"},"fence":1772452800000,"expiresAt":1772712000430,"bookmark":{"written":"R7xZpgMe11/v0mowll1nXUPwBitZOZHTf"},"format":3}');
INSERT INTO public.freshet_checkpoints VALUES ('located', '{"state":"parked","pass":{"jobVersion":"d9aa54d9ed86410707e94ad6fc03b6303510928ea6fd19b96ea0330d09a98295","definition":"27e17372aa0a0661b3ca4fc3ed26708042a794a53896cec3698843283157504d","full":false,"hasParams":false,"backfill":false,"startedAt":1772452800000,"inherits":false,"stats":{"counts":{"read":7,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0},"rejectedRows":[],"offered":7,"invalid":0,"keyless":0,"presumedKeys":0,"rekeyed":false,"changed":false,"accepted":7},"target":{"follower":{"stamp":1772452800000,"everyRow":true},"stage":{"name":"freshet_work_dfc08d507edb_1772452800000_stage_08a48a","rows":7,"forNewTable":true,"ascending":true,"layout":{"table":"located","columns":[{"name":"id","type":"text","updated":false,"compared":false},{"name":"place","type":"text","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"types":["text COLLATE \"C\"","text COLLATE \"default\""],"hasMarks":false,"hasParts":false,"partial":false}},"generation":"none"},"fence":1772452800000,"expiresAt":1772712000636,"bookmark":{"position":{"at":[4,1772409600003,14],"losses":0,"afterRow":"WzVd"},"written":"3arGPIQb8mQIBKiDIjmawT"},"format":3}');
INSERT INTO public.freshet_checkpoints VALUES ('shops', '{"state":"reading","pass":{"jobVersion":"9cf85c2599d1251a09f9d5e6c9696fb2d0e745b8964119652a35a7bfc1bc7ff6","definition":"c6019843febb9caf771a1b58832526a44a07acb155062c6b344f5399dd0558b2","full":false,"hasParams":false,"backfill":false,"startedAt":1772452800000,"inherits":false,"stats":{"counts":{"read":20,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0},"rejectedRows":[],"offered":20,"invalid":0,"keyless":0,"presumedKeys":0,"rekeyed":false,"changed":false,"accepted":20},"target":{"stage":{"name":"freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63","rows":20,"forNewTable":false,"ascending":false,"layout":{"table":"shops","columns":[{"name":"id","type":"text","updated":false,"compared":false},{"name":"name","type":"text","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"types":["text COLLATE \"C\"","text COLLATE \"default\""],"hasMarks":true,"hasParts":false,"partial":false}},"generation":"1.0"},"fence":1772452800000,"expiresAt":1772712000429,"bookmark":{"position":{"identity":"0fd84d6ef50de99f1d3f682a6cbdc74bf15d16e33d2a4da6a4cab04424ad45de","records":20}},"format":3}');
INSERT INTO public.freshet_counters VALUES ('pruning', 1772409600000);
INSERT INTO public.freshet_counters VALUES ('published', 13);
INSERT INTO public.freshet_counters VALUES ('digest', 1772622000000);
INSERT INTO public.freshet_counters VALUES ('alert', 7);
INSERT INTO public.freshet_events_charges VALUES (1, 'a', 0, '[1772359200000,4,"out"]
[null,"new",[[1772352000000,"off"],[1772355600000,"on"],[1772358000000,"on"],[1772359200000,"off"]]]');
INSERT INTO public.freshet_events_charges VALUES (1, 'b', 0, '[1772362800000,1,{"start":1772362800000,"tie":0,"last":1772362800000,"events":1,"endState":null,"tags":["start_unknown"],"carried":[]}]
[null,"new",[[1772362800000,"on"]]]');
INSERT INTO public.freshet_events_charges VALUES (0, '', 0, '{"key":"plug text","rule":{"active":["on"],"idle":["off"],"ignore":[],"carry":[]},"ruledBy":"charges","slots":[],"readings":[["charges","{\"time\":\"at\",\"state\":\"state\"}"]],"events":5,"totals":{"sessions":2,"open":1,"byTag":{"none":1,"start_unknown":1},"untagged":1,"untaggedMs":3600000},"states":[{"state":"off","count":2,"first":1772352000000,"last":1772359200000,"after":0},{"state":"on","count":3,"first":1772355600000,"last":1772362800000,"after":1}],"newest":1772362800000,"settled":1772362800000}');
INSERT INTO public.freshet_fences VALUES ('shops', 1772452800000, '{"clocks":{"readAt":1772409600590,"since":1772409600000,"changedAt":1772409600590,"sourceTime":null,"sourceChangedAt":1772409600590,"sourceModifiedAt":null},"fence":1772409600000,"caughtUp":"9cf85c2599d1251a09f9d5e6c9696fb2d0e745b8964119652a35a7bfc1bc7ff6","generation":"1.0","traits":{"jobVersion":"9cf85c2599d1251a09f9d5e6c9696fb2d0e745b8964119652a35a7bfc1bc7ff6","value":{"endsLastLine":true}},"swept":true,"notes":{"table":"shops","repeats":false,"given":20,"columns":["id","name"],"expectsRows":true},"releases":[{"run":{"id":"5","fence":1772409600000},"publication":"PUBLISHED","changes":{"inserted":20,"updated":0,"deleted":0},"publishedAt":1772409600590}],"format":3}');
INSERT INTO public.freshet_fences VALUES ('kinds', 1772409600000, '{"clocks":{"readAt":1772409600797,"since":1772409600000,"changedAt":1772409600797,"sourceTime":1772359200000,"sourceChangedAt":1772409600797,"sourceModifiedAt":null},"fence":1772409600000,"caughtUp":"1970d0a6480bd2565f7191abc38e5e361b5f17469eb6cf65c41ac1cc3fb0593b","generation":"1.0","traits":{"jobVersion":"1970d0a6480bd2565f7191abc38e5e361b5f17469eb6cf65c41ac1cc3fb0593b","value":{"endsLastLine":true}},"swept":false,"notes":{"table":"kinds","alwaysFilled":[],"everEmpty":[],"sourceNames":["id","name","price","open","day","at","tags"],"repeats":false,"given":2,"expectsRows":true},"releases":[{"run":{"id":"2","fence":1772409600000},"publication":"PUBLISHED","changes":{"inserted":2,"updated":0,"deleted":0},"publishedAt":1772409600797}],"format":3}');
INSERT INTO public.freshet_fences VALUES ('charges', 1772409600000, '{"clocks":{"readAt":1772409600481,"since":1772409600000,"changedAt":1772409600481,"sourceTime":1772362800000,"sourceChangedAt":1772409600481,"sourceModifiedAt":null},"fence":1772409600000,"caughtUp":"044c21a3828b226097929ece3b9868e03072250901b464e5fc9f7d43c95eb4e8","traits":{"jobVersion":"044c21a3828b226097929ece3b9868e03072250901b464e5fc9f7d43c95eb4e8","value":{"endsLastLine":true}},"format":3}');
INSERT INTO public.freshet_fences VALUES ('regions', 1772409600000, '{"clocks":{"readAt":1772409600447,"since":1772409600000,"changedAt":1772409600447,"sourceTime":null,"sourceChangedAt":1772409600447,"sourceModifiedAt":null},"fence":1772409600000,"caughtUp":"06f05fb4da76a572e2fffa73f84a45c5bd7eb982d154bad811ad7b0e2f2e7d49","generation":"1.0","swept":true,"notes":{"table":"regions","repeats":false,"given":4,"columns":["id"],"expectsRows":true},"releases":[{"run":{"id":"4","fence":1772409600000},"publication":"PUBLISHED","changes":{"inserted":4,"updated":0,"deleted":0},"publishedAt":1772409600447}],"format":3}');
INSERT INTO public.freshet_fences VALUES ('follower', 1772409600000, '{"memory":{"definition":"dedc80413e7e3e8a18497044a4d057b671f6b92db3ea505f92c346f219a6288f","value":{"at":[2,1772409600001,4],"losses":0},"incremental":true,"size":20,"readAt":1772409600375},"clocks":{"readAt":1772409600375,"since":1772409600000,"changedAt":1772409600376,"sourceTime":null,"sourceChangedAt":1772409600375,"sourceModifiedAt":null},"fence":1772409600000,"caughtUp":"b5a01939e15503237ccbe93c9d869649f3389e95a78b67253148753c1b414d30","generation":"1.0","swept":false,"notes":{"table":"fares_copy","repeats":false,"given":20,"columns":["id","price"],"expectsRows":true},"releases":[{"run":{"id":"8","fence":1772409600000},"publication":"PUBLISHED","changes":{"inserted":20,"updated":0,"deleted":0},"publishedAt":1772409600376}],"format":3}');
INSERT INTO public.freshet_fences VALUES ('fares', 1772409600004, '{"clocks":{"readAt":1772409600803,"since":1772409600000,"changedAt":1772409600552,"sourceTime":null,"sourceChangedAt":1772409600803,"sourceModifiedAt":null},"fence":1772409600004,"caughtUp":"814b48bbd9099ad2eb5d0e5e907442758246904d1ca5349fdab7522beff0ec7e","generation":"1.0/1.0","swept":false,"notes":{"table":"fares","sourceNames":["id","price","stops"],"repeats":false,"audit":{"releases":2,"sizes":[20,20,20],"losses":[0,0],"columns":[{"name":"id","releases":0,"tracks":{},"steps":[],"climb":0},{"name":"price","releases":2,"tracks":{"changed":{"shares":[0.05,0.05],"ever":0.05},"jumped":{"shares":[0.05,0],"ever":0.05}},"steps":[],"climb":0,"contents":{"at":0,"size":20,"blank":0,"garbled":0,"isUnique":true,"isNumeric":true,"range":{"low":1.25,"high":20.25,"middle":11.25}},"pulse":{"changes":2,"missed":0,"pause":0,"longestPause":0},"numbers":{"releases":2,"steps":2,"doubled":0,"far":0,"logSize":0,"decimals":2,"above":true}}]},"given":20,"children":[{"table":"stops","audit":{"releases":2,"sizes":[40,39,38],"losses":[0.025,0.0256],"columns":[{"name":"fare_id","releases":0,"tracks":{},"steps":[],"climb":0},{"name":"no","releases":0,"tracks":{},"steps":[],"climb":0}]},"staying":0,"columns":["no"],"undo":4}],"staying":0,"expectsRows":false,"undo":4},"releases":[{"run":{"id":"6","fence":1772409600000},"publication":"PUBLISHED","changes":{"inserted":60,"updated":0,"deleted":0},"publishedAt":1772409600744},{"run":{"id":"7","fence":1772409600001},"publication":"PUBLISHED","changes":{"inserted":0,"updated":1,"deleted":1},"publishedAt":1772409600803},{"publication":"UNDONE","undoneBy":{"id":"10","fence":1772409600003},"leftAlone":0,"changes":{"inserted":0,"updated":1,"deleted":1},"run":{"id":"9","fence":1772409600002},"publishedAt":1772409600570},{"publication":"PUBLISHED","leftAlone":0,"changes":{"inserted":1,"updated":1,"deleted":0},"run":{"id":"10","fence":1772409600003},"publishedAt":1772409600552},{"run":{"id":"11","fence":1772409600004},"publication":"HELD","changes":{"inserted":0,"updated":20,"deleted":0}}],"held":{"run":{"id":"11","fence":1772409600004},"findings":[{"kind":"LEAPT","column":"price","holds":"release","rows":20,"message":"Column \"price\" was multiplied by about 100 in 20 of 20 rows, far more than the usual 0: \"2.25\" → \"225\", \"3.25\" → \"325\", \"4.25\" → \"425\". If that is how it behaves, approve the release and the audit learns it, or set audit: false on the column.","examples":[{"key":{"id":"1"},"before":"2.25","after":"225"},{"key":{"id":"3"},"before":"3.25","after":"325"},{"key":{"id":"4"},"before":"4.25","after":"425"}],"share":1,"earlierShares":[0,0],"lessons":[{"column":"price","sign":"scaled","share":1}]}],"changes":{"inserted":0,"updated":20,"deleted":0},"mode":"mirror","pass":{"ended":{"state":"staged","pass":{"jobVersion":"814b48bbd9099ad2eb5d0e5e907442758246904d1ca5349fdab7522beff0ec7e","definition":"1a5e3ac590e430bc551b67964f5533df46935111f8a4f8542739d06ce543bcfb","full":false,"hasParams":false,"backfill":false,"startedAt":1772409600000,"inherits":false,"target":{},"generation":"1.0/1.0","stats":{"counts":{"read":59,"inserted":0,"updated":20,"unchanged":39,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0},"rejectedRows":[],"offered":59,"invalid":0,"keyless":0,"presumedKeys":0,"rekeyed":false,"changed":false,"accepted":59,"excused":0}},"end":{},"hasCursor":false,"incremental":false,"asksForChanges":false,"maxRejectedRatio":0.05,"readAt":1772409600917},"verdicts":[],"notes":{"sourceNames":["id","price","stops"],"audit":{"releases":3,"sizes":[20],"losses":[0,0,0],"columns":[{"name":"id","releases":0,"tracks":{},"steps":[],"climb":0},{"name":"price","releases":3,"tracks":{"changed":{"shares":[0.05,0.05,1],"ever":0.05,"burst":{"at":2,"interval":0,"share":1}},"scaled":{"shares":[1],"ever":0,"burst":{"at":2,"interval":0,"share":1}},"jumped":{"shares":[0.05,0,1],"ever":0.05,"burst":{"at":2,"interval":0,"share":1}}},"steps":[1110],"climb":1,"contents":{"at":0,"size":20,"blank":0,"garbled":0,"isUnique":true,"isNumeric":true,"range":{"low":1.25,"high":2025,"middle":11.25}},"pulse":{"changes":3,"missed":0,"pause":0,"longestPause":0},"numbers":{"releases":3,"steps":22,"doubled":20,"far":20,"logSize":135.68,"decimals":2,"above":true,"reach":{"at":3,"interval":0,"value":100}}}]},"given":20,"children":[{"table":"stops","audit":{"releases":2,"sizes":[40,39,38],"losses":[0.025,0.0256],"columns":[{"name":"fare_id","releases":0,"tracks":{},"steps":[],"climb":0},{"name":"no","releases":0,"tracks":{},"steps":[],"climb":0}]},"staying":0,"columns":["no"]}]},"version":"zalot9ggfqm"},"heldAt":1772409600929,"incremental":false,"version":"zalot9ggfqm","since":1772409600871,"parent":{"layout":{"table":"fares","columns":[{"name":"id","type":"integer","updated":false,"compared":false},{"name":"price","type":"decimal","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"journal":"freshet_work_8e6a381d6ee5_1772409600004_held_6b1757","columns":[{"name":"id","type":"integer","slot":"c72ac2b018230"},{"name":"price","type":"decimal","slot":"cbe8688630237"}],"blame":"freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3","isNew":false},"children":[{"layout":{"table":"stops","columns":[{"name":"fare_id","type":"integer","compared":false,"updated":false},{"name":"no","type":"text","updated":false,"compared":false}],"key":[0,1],"scope":[],"missing":[],"present":[],"inherited":1},"journal":"freshet_work_8e6a381d6ee5_1772409600004_held_a378e4","columns":[{"name":"fare_id","type":"integer","slot":"c8b95ced9803c"},{"name":"no","type":"text","slot":"cbdd0397e2f08"}],"isNew":false}]},"format":3}');
INSERT INTO public.freshet_fences VALUES ('buoys', 1772409600002, '{"clocks":{"readAt":1772409600806,"since":1772409600000,"changedAt":1772409600435,"sourceTime":null,"sourceChangedAt":1772409600435,"sourceModifiedAt":null},"fence":1772409600002,"caughtUp":"ac46cca5c64d75010e063fe34d15c029268867f1326f157cea26804ded486949","generation":"1.0","traits":{"jobVersion":"ac46cca5c64d75010e063fe34d15c029268867f1326f157cea26804ded486949","value":{"endsLastLine":true}},"swept":true,"notes":{"table":"buoys","sourceNames":["id","lat","lon"],"repeats":false,"given":60,"expectsRows":true,"audit":{"releases":0,"sizes":[],"losses":[],"columns":[{"name":"id","releases":0,"tracks":{},"steps":[],"climb":0},{"name":"lat","releases":0,"tracks":{},"steps":[],"climb":0,"contents":{"at":0,"size":60,"blank":0,"garbled":0,"isUnique":true,"isNumeric":true,"range":{"low":51.4,"high":51.99,"middle":51.7}},"held":{"kind":"STRAYED","lessons":[{"column":"lat","sign":"range","share":0,"reach":5.13},{"column":"lat","sign":"range","share":0,"reach":5.16}],"marks":["ry5obq6J","jQWuUwyz"]}},{"name":"lon","releases":0,"tracks":{},"steps":[],"climb":0,"contents":{"at":0,"size":60,"blank":0,"garbled":0,"isUnique":true,"isNumeric":true,"range":{"low":4.8,"high":6.57,"middle":5.7}},"held":{"kind":"STRAYED","lessons":[{"column":"lon","sign":"range","share":0,"reach":51.51},{"column":"lon","sign":"range","share":0,"reach":51.52}],"marks":["0dY0AqVW","3Vrh4wPE"]}}]},"children":[],"staying":0},"releases":[{"run":{"id":"12","fence":1772409600000},"publication":"PUBLISHED","changes":{"inserted":60,"updated":0,"deleted":0},"publishedAt":1772409600435},{"run":{"id":"13","fence":1772409600001},"publication":"HELD","changes":{"inserted":0,"updated":1,"deleted":0}}],"held":{"run":{"id":"13","fence":1772409600001},"findings":[{"kind":"STRAYED","column":"lat","holds":"rows","rows":1,"message":"Column \"lat\" is far outside its usual 51.4 to 51.99 in 2 of 60 rows: \"51.51\" → \"5.13\" in row \"11\", \"51.52\" → \"5.16\" in row \"12\". If that is how it behaves, approve the rows and the audit learns it, or set audit: false on the column.","examples":[{"key":{"id":"11"},"before":"51.51","after":"5.13"},{"key":{"id":"12"},"before":"51.52","after":"5.16"}],"share":0.03333333333333333,"earlierShares":[],"lessons":[{"column":"lat","sign":"range","share":0,"reach":5.13},{"column":"lat","sign":"range","share":0,"reach":5.16}]},{"kind":"STRAYED","column":"lon","holds":"rows","rows":1,"message":"Column \"lon\" is far outside its usual 4.8 to 6.57 in 2 of 60 rows: \"5.13\" → \"51.51\" in row \"11\", \"5.16\" → \"51.52\" in row \"12\". If that is how it behaves, approve the rows and the audit learns it, or set audit: false on the column.","examples":[{"key":{"id":"11"},"before":"5.13","after":"51.51"},{"key":{"id":"12"},"before":"5.16","after":"51.52"}],"share":0.03333333333333333,"earlierShares":[],"lessons":[{"column":"lon","sign":"range","share":0,"reach":51.51},{"column":"lon","sign":"range","share":0,"reach":51.52}]}],"changes":{"inserted":0,"updated":1,"deleted":0},"mode":"mirror","heldAt":1772409600704,"incremental":false,"version":"1hhad3us2gfg5","since":1772409600640,"parent":{"layout":{"table":"buoys","columns":[{"name":"id","type":"text","updated":false,"compared":false},{"name":"lat","type":"number","updated":true,"compared":true},{"name":"lon","type":"number","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"journal":"freshet_work_67c3770223ca_1772409600002_held_bc8e04","columns":[{"name":"id","type":"text","slot":"c05cc422db5b8"},{"name":"lat","type":"number","slot":"c90106c4a561a"},{"name":"lon","type":"number","slot":"cd0754f61f7c0"}],"blame":"freshet_work_67c3770223ca_1772409600002_blame_d06ce3","isNew":false},"children":[]},"discarded":{"parent":{"layout":{"table":"buoys","columns":[{"name":"id","type":"text","updated":false,"compared":false},{"name":"lat","type":"number","updated":true,"compared":true},{"name":"lon","type":"number","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"journal":"freshet_work_67c3770223ca_1772409600002_held_a45195","columns":[{"name":"id","type":"text","slot":"c05cc422db5b8"},{"name":"lat","type":"number","slot":"c90106c4a561a"},{"name":"lon","type":"number","slot":"cd0754f61f7c0"}],"blame":"freshet_work_67c3770223ca_1772409600002_blame_659db6","isNew":false},"children":[],"findings":[{"kind":"STRAYED","column":"lat","holds":"rows","rows":1,"message":"Column \"lat\" is far outside its usual 51.4 to 51.99 in 2 of 60 rows: \"51.51\" → \"5.13\" in row \"11\", \"51.52\" → \"5.16\" in row \"12\". If that is how it behaves, approve the rows and the audit learns it, or set audit: false on the column.","examples":[{"key":{"id":"11"},"before":"51.51","after":"5.13"},{"key":{"id":"12"},"before":"51.52","after":"5.16"}],"share":0.03333333333333333,"earlierShares":[],"lessons":[{"column":"lat","sign":"range","share":0,"reach":5.13},{"column":"lat","sign":"range","share":0,"reach":5.16}]},{"kind":"STRAYED","column":"lon","holds":"rows","rows":1,"message":"Column \"lon\" is far outside its usual 4.8 to 6.57 in 2 of 60 rows: \"5.13\" → \"51.51\" in row \"11\", \"5.16\" → \"51.52\" in row \"12\". If that is how it behaves, approve the rows and the audit learns it, or set audit: false on the column.","examples":[{"key":{"id":"11"},"before":"5.13","after":"51.51"},{"key":{"id":"12"},"before":"5.16","after":"51.52"}],"share":0.03333333333333333,"earlierShares":[],"lessons":[{"column":"lon","sign":"range","share":0,"reach":51.51},{"column":"lon","sign":"range","share":0,"reach":51.52}]}]},"format":3}');
INSERT INTO public.freshet_fences VALUES ('many', 1772409600000, '{"clocks":{"readAt":1772409600488,"since":1772409600000,"changedAt":1772409600488,"sourceTime":null,"sourceChangedAt":1772409600488,"sourceModifiedAt":null},"fence":1772409600000,"caughtUp":"9e9a041e2926cacc7ff7255f0c461201c451d928dad656f953b063d6d4660476","generation":"1.0","swept":true,"fingerprints":{"basis":"9afdb90817071085dc9f358aca8f26d84dc4af46d9fd29639ab2877bd54d0c4a","sum":"113133328682669","blocks":[1,1],"entries":1000,"rows":1000},"notes":{"table":"many","repeats":true,"given":1000,"columns":["id"],"expectsRows":true},"releases":[{"run":{"id":"15","fence":1772409600000},"publication":"PUBLISHED","changes":{"inserted":1000,"updated":0,"deleted":0},"publishedAt":1772409600488}],"format":3}');
INSERT INTO public.freshet_fences VALUES ('newer', 1772452800000, '{"memory":{"definition":"9f8ae048ef34b1d1c35d4ea6be213deac7637585a621e8de96cb56dd35b3bbf0","value":{"source":"2lPA4op0zJQcUzRDYAWt75O6ZNni1FGOAEjwMVx6_m4","mark":["number","20"],"recent":{"to":["number","20"],"listed":[[["number","19"],1],[["number","18"],1],[["number","17"],1],[["number","16"],1],[["number","15"],1],[["number","14"],1],[["number","13"],1],[["number","12"],1],[["number","11"],1],[["number","10"],1],[["number","9"],1],[["number","8"],1],[["number","7"],1],[["number","6"],1],[["number","5"],1],[["number","4"],1],[["number","3"],1],[["number","2"],1],[["number","1"],1]],"others":0}},"incremental":true,"size":20,"readAt":1772452800454},"clocks":{"readAt":1772452800454,"since":1772452800000,"changedAt":1772452800454,"sourceTime":null,"sourceChangedAt":1772452800454,"sourceModifiedAt":null},"fence":1772452800000,"caughtUp":"2490e8ad13235cf01aaa64fbaf5e14375a05d60130cdbd8409ce9c658fa45263","generation":"1.0","swept":false,"notes":{"table":"newer","repeats":false,"given":20,"columns":["id","price"],"expectsRows":true},"releases":[{"run":{"id":"29","fence":1772452800000},"publication":"PUBLISHED","changes":{"inserted":20,"updated":0,"deleted":0},"publishedAt":1772452800454}],"format":3}');
INSERT INTO public.freshet_fences VALUES ('asking', 1772452800000, '{"clocks":{"readAt":1772452800368,"since":1772452800000,"changedAt":1772452800368,"sourceTime":null,"sourceChangedAt":1772452800368,"sourceModifiedAt":null},"fence":1772452800000,"caughtUp":"c46521b7b5b2722c4e2c07851b89d61b741470da8cc0feb7b2ed42e28960a04d","generation":"1.0","swept":false,"notes":{"table":"asking","alwaysFilled":[],"everEmpty":[],"repeats":false,"given":1,"columns":["id"],"expectsRows":true},"releases":[{"run":{"id":"30","fence":1772452800000},"publication":"PUBLISHED","changes":{"inserted":1,"updated":0,"deleted":0},"publishedAt":1772452800368}],"format":3}');
INSERT INTO public.freshet_fences VALUES ('listed', 1772452800000, NULL);
INSERT INTO public.freshet_fences VALUES ('located', 1772452800000, NULL);
INSERT INTO public.freshet_fingerprints VALUES ('many', 1, 'F0FhUOSS/9Jht0MMo3PXdk/F2W6UI1WRpJAdLbGYbFEIwpTGOA/L/t+fkLcwuHr5OnFlb7HPiLTlaD0dqdeodNS9+Yneg0C1iQZk26Q5l+LyiyIZAKP+hFzxNxLpKrbvyyMUN7P3Z2yTlae8XfYDQASQd8Emy0L1V1C0yjXMs1Q4xHS4OkEm8OTOZeboLCaiwm/zcsWyh629Euw8WKClOSh3nvw/mrjfoUSSTrFdApUEDAoVGuZnIzR7zUj+cKuhQukVeHAZZmv1WlBSNk48UHkIo/zlpSFv9ZnePzOjC3TOFx9fuubEqEoOssi3j74wqvTtZtwVnop+bfZ1i1F7zbQER/xWEf9xPPL7jfw2wqNP1GCR/cSlbnds/TUJgYdLS/AtNutn09ELHGVhzuNIMO7PeLeMY3cFRhKiIsiuAXP79JsdWMxBjcKkkVAHfdD+sHfa5h+9puqfFks5a/PNLlLS5KcqFAz0298sUJYSsf7KGv/LeOVm2hQHhmU33KDyLAIC2FgqqeUElfCT/yCW/VCOCqAwq2Ott5gtKEkm1rWkHDVx7qY/RZHhsORCxyUhoa7onf3sz+fHV2CtLltT+ecCKjxY29Fx/Tnzwg/RRMlUzvm6Uq+0fJhFyBZbAxrVzm/XWJoC9YNbx9yxTsJILL5WuYdXeIaN7vPEU2j7UBA3YB6GXf4kh/xRI9MS0CW2Re9FmzPPmeybRavi11dOpJ4Xilnqn45RTYqDtdf5ITqeeEfHZ6CESxjWtB4lCJmOLMqzWEu9R3wOJILcciSY0p3Sbfl/NTN9fLpt/gQrw+WgGBCwyLe3RRDtXcO7lPlS6v18Tdm4yCXXh3+nLQ+I9aSM2RyRFZDy8tDWPgOUjKFfqkADcQRNRLGsStWQZm4ua8c2NM8oJfKdM/R88IiccpYZBXKiZyCiErsfroxO6nB8hpuSccJ0uHXhpX4BOa1nyGS38DU+nGcah+VTTtMHMgAyzz+j9/2CW1d2FHr3cuFmUegmnvSV67qd8OX7JSmd25iOSIo6mRot68aGezi/3reVnAIBe9QMRrinLLp8oZW388tFp5ZffKGuothD9OJ/XwirK5j9nZAgQlCuUoUX9vpUegZdCS02QO382ZYFTmJ6C3t+JZWod9cXJM5LmolY+EpJfTPEYrsLz+KSt0aX+aJXoBRRqUgRlZd/ZhzjVPx0zlIIXK4s4APcye17If/Ap8TGKxGi9dhPnwGJGP7lrSWCFoG+BDD9TsUXLzrXrgMjmLl2mSFZoYDig05PsOG1FprnRU/rOLjXfXDT3p8YiL730WkyhHssAfvj5FxMRH7MpMLR+ruL9s93GZnX93bqcYo8Cv+wmwrZwseXH5oxtuke3XKZw/+qYEnx4ASWKPkgEDFFXIUeCz96rmqugtNS/+D4yZQ+rYrs7p8QDx4D6QnSC+z9sPWR18fDJosakAFJnjjijkzbYj0MDPLZGBGCKNJuuNIE0FjhE8X6WuBpHY4VpzSGODUy0rTAwWjepk083qlwGkd9weYOs2o3XK/eOQ/QilnyqtR6/QO+dahaW+3UGbSb1yHajSqPB+FxVx1WyQ+Z9qlfpdg30vzXAZ37juNqRhMDBTjRDiC3uXDwEB7IqTLtapsqF/YOxe/bcNjod3r86WENRTXRpHv5vZe8/AA/HjUFn1b5WtyC1Dt2X6WqokSTMFcn39YCDNitVYtABXRO+wxxWbvgEHqQsiqh9lam6yrEBjp66b4FzVb0sFix5IvoxuvbJ1mIHRGJpM4koLWZC5q9wKLpLOsM8pE9F3++hOzkIPMk2wPtW2KMUY7OlqI6cmfyoTVqnOk2Y0EeJjW9U00S0n6HaXWD1GXYrTFkdGsh870RHQ0xeMc/UAmQQ4H3wdbAWsT0stbcT/i56WE/LBZ6cFIS+xl17UxpVOn6xelkU25kpCyK5zSIkcFWM1r6wbT9r4O3tB9GRTvSwtMyRpKLRP1KmEp+lsTsS6kCh3JkeFP0C8/JEjQbR69h8ifZDMjJa1OTuUBBxAeDk320pcGvshEla7an4qIOFXDoW+7peIcrM1yu3AKN91lm09G+Szdcem9bvw5ELwzKnJ8nKOl1c5+kuzK+dr/vXv6clL44wc+glJDg16vVpE1wZdjhdthSPqyPJ2+8HHfdAiwdelBwODJJGTtVKnLJz2fvkv/3CZXwtfdaZf119S16FVasbjB28jldRXiL9Qa3pWWzHwnnQz9HzONQXPQDJe8Hm4RLM6SQSzwYYohRoL/oxjPjCib86DlFPOUF5X0niM0o6e8ft6H8U5ZUHBuB1kpKOID1Nr6yeMXPlmK4/oRgdQbt0yPloi50uSF5cJxvFTVPDhB1yaJUpoR8Jl/2MWobOJNBtVn4XbOZ0i/MAoRGgDoQ+z7PI+hET7FhjlJy1bIZUYVQOWN4/8QW1TEIiKSRPfVe37QZ3cmSpWQcm0xQmwJ7oL9y69sBxyGO0echiQdWARNuJT3JtppNqzMoKpSwDvezwcourVtWvFkXA/BPr5yMHnGvUFERp+JMYCz8l+44XkAmvZu56sI66M3+0UpKIzm0qU/4OeaKzqOyy4pMo6ae+M2hJEKMR478WXZIUUaW97JfmtNviIjUg8r17HkqdvmipQzQw3VjLq5powwIktH9ug+rV1JPEdTxwIQwdN1Yh4GL4K2WEftvFKRL7fAGdlI2scormyXmSBidcGT6n+uXEUoWfRu4lc9d+1c7NqmohJKOiQQfHtdNTRWoW1A55Axi1Hsq+lq+pAhjm8wQ4SVRBUtYxmKIncnHN9npVr2/Eq5jHWzY3nZWQTsV9D8vKOFOli0Tvgg8onyEq9+FNLnhjg3ZrLuJoxZgXu0TPYJuW6MLua9QqsGcwE1mVC3YxSg3dsR2T2vmHpzSgUjmo9matYdO+KJv3bYpp+04nz6eclWm9aQU36B1CDoDZINhm+l+clu+FcMU+scr+XZ96ZqFA2cUjeO0ksdTkAqu/vyX9J2QQYn3hFyOW91an/APHhXmnAVYqC853Ebg+rJx+lU26OWR/n1ikKF7Ld1KlRy83PnHfZr8eXBq3D3o3L2m1e2ZHWIsdtA3WjXUK70OhAbE7fmEVWg8asFQb09Ql58EGxeoitv+hOkWV+YTWJgnI2+eoePZJvpSNUU3MDCq7czK8QAuT22mWQhupujgQTaHfYxFWT2v+UoyWXLCjQg2ynSrjJ6ixnE6X0ZNDj77Ilhxeic2It/6Iqe45n89U05SAiqCH+FnozXJTzd6aGIlqFzjdr4rrfdAyRjYJjTDZ8qgabaS61ORpT2lH6x4hiAELgD+4KilpLqaBf9pAa/Y0frnGoJWH5xDuC9i90h4umE/HVf00UALqcZ67FkCUBY16vkEUl5Xeh/rArWbYmRUyl+A5x/Jc4w/rvKPCkJnYHtRM01563dQlIeoBO7yLXO8dNS8PckPhadNWzRHunJQN+liedQ0tkXKTj0BA4rl+TIR6fTDGlU2hYi5y+bAK62geUeG+O7AjNwMOQ86mZGm+WrDQsK87En89Ig2psCqyCdv+TFlugFT32h0iD+NCmbjVd5c+nvmM0b0GM2We4rtlEo/33dEDlZV2gXmm0ZPkXc/EGVY493F/3pG62o7oAzCmUIQTww0XwFxJypCeyZfaOvvudNHY3AkQDr91x5Ek7fTd4BeJKX1FQ8O6RrFAM4xTVxori3QF44X2GvZVgSfeylH6henrOd7HxY2QVV/w0XUxcKASNVFM56nuBFxT+ZGaYs/ahV/xX6wjq3vjubjx2zwZjVfgj9uJyRRmtkluMpQ45lvAWxM3EHaycAzcbaXTzLdu3/aEB2+4S0+BatXN7YXrhK7wVQcwsR+tEgmaerYNkPtY0bdUvdf2FpjxfLoCS5q2tp3xBPmvUtFvP5NheigR7Oguwe7ZJGsypqJwnD+IA7HEfq8RBHEfQ+qUmG9yAG9ryjgmZr4CEA4iJAkQlHwyd56GrBEiR+zj8O8Kpou/e2R015eIajUtwUXf6kvp2MfP+WlRHgZveUWZx8rbAJ+LRK+xzcVZkUwd6RQS8Ix1hPgIPxlYyikmzPZpj37GKr3WjpBXYp6XIAvwnXTpHCjgRZAVCXvK3svyAdzZBM/6xBy/eflcenZql6mBO5SYPp/+ggcmdkv6qmxdRCMlWSgBigGBJ6VXMp1fW+8dluWXlGqZ6G3PSiTQx9Gj16nccvhfOHM5F1AVBYx471ZVFrZ0/ox95r6BCB8fXz+ptDfPFNslpVeTtRJQ5Fi90OFAMA1l2RpUqqG0j0vF0mBcLXezAHmqJHNyXTBIfEq69AknzFR7uEWYdxFlv8afjOkxikNflJnnyKoKw0i8QDmGRn9b5x63YxwCm4O/qtSNErlOfKcuK61ufdkBls9HtWAZuGOS2JLALRskpCbhZMCLX9kgWtanlo/gpuqUJaQxFzwW+X2X+uLdpfDVuDtrvCIw+p/AEuhncXMr9nUzcTJwgRBj1wBAcQ9lVu2MhvtMOiCIyW6jrChlR0rhddvI5asgQ3/e44DtUP7XbPMOfEKAKoFBImMAy0GT5h0N1rowOunfXG+CCFAEyEtHsrwQoZMHJgefUuObd5raVIjVh0IcKRSuNwSBwtuAEf5NQPB3xsTVrwjOTuzA4ryP9TXDRPwnhaEXWngJSjdIjgQagDATv7IyQIAnOaeS1/Q90+EnVGVEFCzhk6QOprftaD8ib2StFwxBEBMQE/lhE3XrDhEsDfY1fp/EhPDSmbRgzesl/DBGrh82BedPpoTKRlz0NSEnB6XHfKSFt/sgLqdG4heZsMX24bCgTr5vIGKCONeAYiTiAW3dUFWQBaNyPBmkB9onb7dlmr0Fa7duxaNQkpwIjwn0wIdttUOdH4GCD1FDaCQNRvh9EdLqldw43D9pZCMjx+NmI+QM8nL7opOWLzt0Q+wIazOmhNkyjrIb8JKxu1ljpBsg8Kmn08Pw58JKmk0RzHEP/xBFvXrs1m3ZfRqnkHRToRFbKdeAJJ2Lo2oXV7Ty+/Muhy7gR/y1IzUWwsxyRe7j4tD8AtUOIOdJ4rA9b/6Iq/L0GG0hDCX4wBhT1G5I2iL94+z/BZHSv50R676dGKLDIO2a6xm1GvNE04sYFlmB7gtP5Iwssp3tLnyT4cylFN395TWmBNjnUfYMB2boAHqeIrdGZPQhTZyGnDNC9sH01Wm3v5P+npTstCuqdqFL4HVSH+tQcWWhssBVp+FokJ1Bs4j9vcEeY6ZKnaV28d/3H/FeMhlsYdSyVhoTttXdktCfYAH0UsXgF68sbR1mCNYmfiqsaHQNq2DqkTNDcOJquY9+oCSP8o2+6yv4Aa1THlPPyIMG2fhjPIjZENlrzAE7kbdLSPB+O1uXjBHp/X1UXyafg6BBv4EaMVyHJsBjjM2a23Cg3I+LQmJMWtnTz8Fdo5xxOarctrFKvAwHYM20ldRHqNCQzX8IfjbhNyELxQG9kc0IKfpI1HCDQ7pADWmdjggdlHCPK5uq29pLdyITr5mzvCNDgMWEzi9H8LiA8D4kxkvlTz1iQfVPAmhBQVjZ616ueFEgLlDjLB2exm/5A4Ko76sFCAOCE1L4vVq0dKua2OZNLrRBEjarQGC86uMKLceI+t0yO0rt1bqMAIA+jthaQ3r9xV/TBblV/txox01OEA99eUqGPNcU+EQKDL251L1e3Swb50xIZVUDRUWB0DfuFs3BD6Yz1Bjl0SBQXE9PaXMKYEystjzGxhQqTOBCwqRjzMVdLPoNCL7gzWJDo894BoimYM1RCF+X+L5y8ERkt6xXdLx/VQO9JB9qpkGDF+H9n4g3BL28+Lg+hIYwQNI/jMAdNZ97tjswz+mocYjXllL+Ifsv5W0x3gpN1MElXL9bB3Gbskh9Q1Pu9uh5SqCjNev9c9wkaYg4EZgIgM8Zx0OmnZCivNVZ57dvmuHdXS2XUyt2yB+xKaOsocPYluOuR34NAWJPZ9hRU6aMeEbyyN4dkQukPugxh/ODgy8tFAPY4F2tSMZyLjDKy2eErdxynrXGre44rlcnGmrHs5NhIFT3JBxWz3n30dqSqo1b9NemZFT8zToV8WNIAH7oj70bSuOpiK0yziOKmCfPKrWslewt9fZXgs4prcaqdDWH8mXGzUBBsZjKrxQ0MkZjuzctc1gZcWNkT/8EEar4f1g3XTwtXpL3aRhOfXB1f8DtHD4RyZ6OELvNfEMacnx+jGuEMUiU/wlq4UX+KvdGkkdevTXopeSOmDJqN8Su4R3PP2EwR0OSYI8QXGLxAbV+3e3kXAs2JEjjG6q28IZFmUYWcsHDyZdek5Oecl2z8CPRagSlYTXQYVLQrr8ZZLb5exs7GzZ5aUsPTuKxF0dgL1Fd2V9Q0Jrd0P1hLnj4h6py2Z7VIqBy77IU8PKc21bKsSHrPneuf2ReqiBJtb3ZcNdf/XAlOpFUqOGd+rBnhlPlUuainspY/XxjZbgGrgVV1JagNqPrH1YssicNShwf88yNRc7JCKEazKUgqigugx/NSLBfl3JvuqU3eTi2lgvMXMm/PnCm1ZEOj/wEZi4I6EJo8qjcIf07CbyZ9Ervzj1XEk1OSVW2eM9MwtyJVPgxrubaB+8nS0hkxwTiVC5rL9gsr69iOGHeMda4M4Xu0R252uWn7uc2EAEPVkELvwk4BPPkQS7DbrDE5xkNAL6h2735vtCuu1GGwoYQwhO7os/zgZziAxfJqx9R8+fqu3sBk3i2UJbfAvVfsteWy4NvZ/u0fxCXyzlJdjlgKedpgq6VMF5YP+/QvYWmVo0BNTfCHGwh88nUgQ1P/JZm8sPQ0lF/hrwANqr8FeyTBiLkuI1DYj2GBtv5gtI4glK7CoUD+CPWuLkyHqZWbTcNnvZUVY5sRXX+z0wXBIpV+NCwKT2hfVE8aVZiweREEuV6qvL9f+P4ugs6Zt5KwhgkrRLP6MhvY7LP0q7klwmlCe5HzdiigVk3kvnr9WSoZYyzHAIJDMJucXM0DQCQNOn6GeTqXTq08giCp8TZR3kfHzF+9m5eIcB3Xq/3lsF2rCddMeTaBA/q/VeCThNx34HKywbsYrnWRn9qi1TfXwmVelawQCp1CFuxVpao/7hIZJMNyAo6E/mvhg2zeh8+YnOkCJdUb2K56yFgiC6IVcWUnIIq69inP3hrck9/cM47rVdPKx/BfoL4a0In7FKhSkA6GZAvSphWFUb0uG8rcL+htDhjceI564vX6gOHhPt3WOfTQtqQZw9KQ27imUi6dJch91jbukdVw2FsX9EvqyFv/+aqh7SKcGIrfAEVi7gYIkuRJ27ttIUkTT6KVMCm5I2mWuZf4Uo3YlBwZrownYpudx8uLvm/5pfllcSZw7WKyoSJvOcOTrgCmd5+fx34bEywAbssdJ6dXtOgK00fn3f6+DNG8f1FnewJinXkruDtWTbM00lVIzjQDcVjgCTFcpoMGpqcVJurbUIAC8KODgqeJBKHTnlLauwhQJc7yT53KI2jJUmfxwoaW+bhqvC1Kjm+/dMV61x+MNn+t/fz4D2JganyXQC5iS+z4G6cGYKryKLsID0P5gnWrrVKkZLjrVp5FzLtX3migjodTwqEgdARoA/B4gEDWSAI9MZaBuyTc7vIgkWW8611SGP+NM7bspHrmaIKYq7d8HAUtriVZzB0yXGIByBOQ2Bzy8zLv4qnz0vxv1lc0ThT06t1sgEiPfsaP0H/oAPRNNCh+evLY8+lT1mgJzTHz414CYyFzzfyo9EJ7YzIN4QpTfmUmzMnMgyqdew5GpdEwGGgu5IFwpssGONSQjAaUSP6k8RUi83liyRRV3MUj1joZVhQjgsLPsk3ruPf6fwNGwmz7xblLnPxf9cg0C3XxDOgiqpZuLTnTYg5KVr4AWdoXBQHDcAZi6FDGte0Ck2W0GjOuZxcdeSHRSNE9s6v0jdMwEDNKcXpj9qxeKuj4ujZhXLi08Ll2+/EiE4H5h3EQA7JbhwSZEmHSoo9I422584tbjh3oai2sv4Pnp5rpwsnC1dj4JYdsgoLLaMIoX9r+yVs+qTHh/FeBm6sc3QvDl3e0c8GavEUMFoLFgLX8bhzYkXHzfqPgFMgL/scZX8rmIS35ECiDOdLfhhi+Y0Xtmcf578p1J1lZaccxHbqRDtjsyD1zZ7a8/pfn9vpHDWSFHu97OML26DWkaq3c1ivMvvqFSS5Pw3KfqAftnaLujkVGA/HkuuLHkYfpIRB7vnEJBXfL37yG3os6sHqXmdJoS7yUqWXVz4ecI84qK+xqkJRnmXjadpgvA3Gg3833ksqbzZ6K2Ua0BpLM7FtGL0prsv01hLe9CI23jPMxtJTmDNTfEq0T5Ogb4k/RmkDzeTiVhazXC+599js11EenQlgwm0B85MbQzOdMOpoYbxY66Pw/foJrRq0v9ixf5VqKynsfpc8WhSGwm+G2zaeMMw/jRDeUSyVKqAI1AHathPoffWWozq06sOX+Uz1WCYZpRZX3xXnkRnW7UZgMFA73ajv9dfh+gyLhVs/lq8WIh5vTKzginKijcP6teHo6DDeKdrkJyqI3fZT/K9ocjxRWVz0HF5WiZgOgDsPQch4YfHH1ZySL6yZjrjkEmoVVuwv8/q+lByIFOyE7gu23UtX00Nw2GD0SU3EJ9Yluw7vVMR/ETzIPbmihF1ob5igP1baGnUNjEafHVCsASJDp0jdesbLPjSloNYvfrTee0GvLvt0ktbTcbyIwPcDpm+KM/9VSebj9vwbBcaG40Q+Kx5cogreOaVTI2aYMXsQhTzNHXWbPQ81LwlvD+gS2lZ97a9C3uhn6RwLAtJHSserN4Yvz14/SNIbWcErONjZzgNG2l8tUiQ5zkXtIMz2Y04SVb709K1P2rcR5lAvkZXfk8sNT6SRgicEjN8Wu0VfBoqrjmggJ7NUoNgFUKnMqFdbrY+oEp65D/I00E3A5X6sCtIh3LsMQjihOaTF8zoLXPasjwZVM29vmqZxFhus1Xhqu2K8dH8ZMl8uJlkc2UoKqmh4V06dTPVZ1847tYsMAwXiQix46+MRwO3eOdO9fWxgFZY2k85yfEigF81xQrGgGw8TQ15gD1eOYqe8gpv0fhYPcN75Rf8xAzT0Eh9gtUnPDkjXyuHhpLVl0bRQ4q8duLC1rCrogh36hC5u1i9wdi8vokpTot0rKL5e3Z30PjwYbf/c9soMcaFNa1x9bmgwyAuhTCtIEKoEUUf8B/1VwkJG6fE9RUfAzRan/GqUKcUkgG6y3oigIU1vHxPVuCOONG2gP6L17LKDgfs5ymUEfCBLRhjYRUgVVE47SXTOh44HSqoHWai9aNP+IdzqNyvICPpLVQmsFQ2Qht57iAegvRCdWC9ipZDNKWYz7h0Bye+l35y3LZ1HJPR0lGDm+vDhj9dh6+qNddPb6TNRX7lqcPbM/6vMkYeM5EwZRtaSP1BP0apWkRPFZ8vHXxwwj/rhJcIx8vr8N8VAmLq13xaoWtfgSUWPUtKKV7pYsicoAbTBk14qUadX2NjMOkvX0BmTZGoV/f5B1P8lXurqhGw77GZcXhwp3cdXCWtNqUb8rfz09W06ruHetCK2G+n7pdYMJP1OwVdy9MQjPBoy3kRXMiwn7d+5Q44WBIO9xWiuyyG8yjRPyGLvtLQOH82uCQ1/WwBb+s1hremwKhkDPOw2GoZ+8fF5EaCMYf2f8l6XLhOiIU3NSvReQjdWaTdS6syvj/dnBQgd6TuzUpNlyI9QunczHdU3597wFlByGhDCF6gKZnfMQwxQGclb/lFUsAb9XU+c81iWKf9PhR238yP+8VFB0KR/KNHi3wZktn6r95b2hIl7nsSgzZvar4ITmPZEp01Z9ze3D+Fcju6Z0eI6gVQPnob40GeGUtH05fNs8sR3WD3ksVfcQ7XcClKQhxQfmJxFbkhiopynf99LDkMiYmSVoENgWXXeZXWIVeLFO4DzardhFJ7uwqR2yGQUIBMbvnVxMVBrs1rWE5BWTTu7/mT7xUw8NPMb1AKa2u1Gzun88Rq7gxY8QQGOS4jUyH2HJEi4FqeqmsK6St/9WDJ5Kp12x/d9B77lKIxz0/XZAe7CJ/PaAJ03f9ZW98OWIrcpEpEPAUWk33+ynvsrzVJt7TlVns/jvxrQvUedpPFI3m7/TmZquSeSvJ+kAuKF5Qwyj3IrGxcnyfFiOeMg8bMPEa8KLCMcsUSDv+dxEa1W7kPxlh9kyrt80MB7ofocFNuBkA7a1rGn+6JPNb6zCHHUWkl07KlZ9setK5gG3FcHMxYrErUXzgQSqWZDOkcqEZu0wkPrBW7kQ0sk4d+e9Pd5N5V5I5GbeqCFsxoi5lJd7hkNacBQRWekY23f5M2yHLKtG6q68i6u49/jZDKPieT3oVspSmhcDeBrNohgxD/hPkyaZTfvFps2nQuR/Zw4AfLHIqfLX2oDkxaD2P+zOGla53EOsYYTTI2Ll6cjPf0Tn2pX0Rni48FwDglzejSOHvAAqtqo0j0nToL633zFnKV8sgDS3tONwQNACT2gtWAu3D0QWi+ByvP/+DoXOUpo3v+AtL1tHR+UMPoPs7xCI/uwuzcQl3j0/dsIUauaT+hqEZ6aAiykFAYX2g76oCHfaBGNE5qihdD9zGmuBtaGiKqxVbC5LlpCBWr9GPqQuwB2IKywpF38zaEwAzMJEe6LjTEBPUzRPM4sgi37umkAObFchvz8becOK2Q1+aRyCfTk0iyXHfxpCzYxf1p67GTrRU0/nAnh18f2byo6fFXsPrdhnji9QuZq99vJ2t4GQlms4xFi+mIDHWT6NjBvIs8/Qy7fE94rUYmM/IzNBitB8WKUfeQ6L/w3nAz3FGuNHiFoUagiw2dNw24/EC25UE/Atz1p8v1HLkFgVH4kYCFIU1JslWgzbv/wWQmN4A8VFsmsMz938zY54FQtKMgQBdtjRAxo29dZ6MlCO0NpXcUhPvW1s5t0twllYb0Qt5w8MFwXkZyM5SAoTBOUgTfuQYIP+ASv6MlX/bz9/43n5kRCJtQ8s3G12ep+hiQ7woFdBtfK69hT5nghHpiaiGdGJOrG73uoUqY8dMD8s4LLXHTrAVoJiqubhvwVySJ0vDe8Quw34ddg/eLMHqWUxfkuo3N6R/aouvx6Hg6UIxEv7qswvyWDqMDfNLouWPQtDvUaslcqkqnUESchJRnZMKbjbR9yQ5j5jxZznrlXqJdHdf1wHV90BD1jCJ/xV9JMnobhZa1Cm1cKZwRCL4ieyiX6jXPUJChJhD9zfA6zZdA0vHfPmdJj+MkPY3o8INmcCt6svkXgx7aGHimff7/ID3Qvmc/oh5VnagcNGGTabchK1DULaEIQe5rO4yfJlvlqz5XSHIaTUDBMGtVtObHu24rrZXdxymhWN/sVtdQCOAUC1u8rSNgTnDYgPwaHnXm8kmXXYoobpnZdnx98AoqQE6ElT7iB6olKz97awk9ndUCtE0GirrdJWNYs7dqYs5E2gAYD82RiK7bV+EA23XG01VPswdj51b7p7v+MFt+3grF8A1Z7ykCtp8djr9gLPy+FlT+D58dxkN3kysSljVxQQoMem4ZqDbGT+9jXJ2SVnU4PG3X4dW9KTK/GX4SdLmNy6hME2G6DteXazHE750PHairQSenldoqaDoQ7jPkTvg4L8VdluqC+FfUcmA+54jvjv1QFk396glv5gZy/zbpK1ra0EOvLu0dKfk7LazEItwVimvRyDNDIa1DzLMn5DyA4jzjZW5vx6+25sOC5Hk/ebI7MJdy6iefKqJ7Cl77rc0mDJSOYrXeOry4n8pvHmcdFGCXYQEikyxt5JVFRlVuOsNg8GpNDQs6cfNaVhbBcrW5iLUD4Js9Hs3X9x4C7licUJtaASwl12rZzPIxczreLkIGe059w6blfBarqq6VMvXF9SU4ce7Y6UzA4ILhg1B3iTQ8EJiVj11nLrvNRoca6ao586ciP4zOHwci94TlzW0gi2QawjcsRUh+tSC/vE/NQtwALNNP9w0HMVU7ovxv+kI5nwtXsg/4zC4Qki+ujKTozUtgrZqTlCYtdDVArs2m1lsycdfRuANrVdEASn/hnr1wRCc9BJhKzgtcSDtVY/beEp7D0ZSzjojAcvbkaRkUcTLI0U8o6KBmUPj33uA98Sk+Ka3pQe06hDsQ23fDP9Dr3WALU3yvxMzumCmA5vZdZpqPkwkhgEc8KiWll9IkgQb3TQopAjEE+lWVUMpzaY14rkGmimxDjmhkSZqlZqgQoOmx/Ggd2nIutdL+eJaedM9DmR1P6CfQM0YGqF20odYIoWSX5eC3s7y9JTqhrYyJiIqoKfZjdkUhaND+4Oe/J+quiRma+0f/qKpvPtuR7k/8qlqHws8LrjDiVYYAV+nxlNR5NVvvRPk1uu9Wm0iaOHvgMM3NivgQnnLLHzQgi6kM3RrwcialwYffzoRPIFN+q6oNqmooTsIVWabr2lpWbPcUj4s4pRoMXobNaS2xGWh3zUdgy44Sn6CYvqUM4j3Y4M+zJ4NbJdY/iFq2AoLdIx5EPYqFDBSc02jO2NNwiMuncmxeRlEwVuO7HmC4qh+DQ8Lnr2zIEMkMfY1rjRcBzw3LGe2cLX5ksbisSftJAP9cjZ3VtqMpDigqw5wkQZlONbwhhsgPoNtvoodY4PSAqjPr5CH5HWLJqjYR0uJCQp1zD6iaGYLlLrz1O20HgxHKDY1wvGwpvjzqtWT7B/YMO+wrbOfgT96tBGGVO2UNsQDgf4Tp1s0fQ7Pz9/Q6hrFU8v/mI6yDDMn2Yj2caxagp2lEcZ3+QZZUNk/qpa/stw7F7Pc2qn0v7RHPuq/lsoDdukgpSbJdh/q20i4qTRjRFfL1I+bVocoD32qgri7g8EjOQHU3ryQPWMA//Jn88m2kSKBbdj760Al+hZn8UnQ1+UbtWiYUGVMng0xyoxHyCeDS+DgLQzHeSl+MHvTd437+JZH3XI93qJs6xO5Gf4oM2KXTjOphntuiWVlqbXYex8Y8Y/roxplDJYjOdOACn7xitNASzuj1PrIuJNbF9yK+lfzfafa86+KOMqZHbaGt8cKEJhVkZBxWmFTULNt9LBSqE6SLsi0IpKgN5OpmIwORH14mk6dZZNw7mskwkBDw3DwWBmON+FpPzo5E9d+6mBxX5SyxnnzzNVamjnBZhjN73vmBXFf6AmJrQBN35+49eGtvhEVL46bfH5XjaAPVHwHAmAf1a7opwQniX55TA3McQvc6mThDLLT9QnGLAh8NJ4ospiw135+k2Hugg13uue2QRl7dTD5c0O72EQsBD7Q/JwqwUYoCxc6RIHDLdZYs6WbDuiqK1ir7JX083MnVy5hEqeuZBwo+UiefQSlIZDnAxBeoWS3E5jwG8yOKtjJ+HtyZIe/Nm8gAg2bD4xq8tAoJV9qrnQFis4/+pl2QJcvUtaW3NANdYx9ZO9PWlQi0DnB+rtADSW68Vjz6GCp3ijyvvRPpQXZ9btVVmteJsNRVBtOWX0UYv5kDovyHzaHbmCHNqd0gMv7/xr315ucqEyFv7Kq93dsRP7wF87SoHzfRB0n8nLQsdbrz5d9ozF9fQIhtjxL86wr2we4omiNs27KoImUd1ZVKKEJ2U7mKYqdqtFqFUbB8COpZH+aNO0C99p7HawQDplwCgt4aUyNwezC+dmCJErrus/QJCDhk4g5SyJk70WuKzySUkVUbUwlY/7OcoNoVDl6/NMHcC3PsfrendZRKwYbSTY0ZraSTxUB+baDHd00aEQvv1uTSa/HeTYH+qUO+U+LJwcFUaW/AsDmso/Pjs/OrKDBUVX8OfOdOhs3M+0rqFQpN1yie+gubu5LtO9BHlvQ5vL4WZo+W11qkaTP/ci1fu3g+oDr8OFeg3VxtWW8O9xj/pnavmI592ss54m1aU0paQscH4md3xCa1UbmkyCn/dq+Gkd7mdWC5gnEldhNtJIx1/Vpot66grVEr7F9B7Io9Tp7go1Yo9agyegkVKmPVfnk1J5z32XpNBHCACPSEaIMuYmKfsl9E14pR8WPHPJzsjMSlagrmA8f9k3ghU7sUxmxt4Fnncqki/uNEH4T06x4GllG3zFG0LeEA3/1HRcA0pKcWNbLm8Tm2UDcQmJryZx3Nn/cnqI6Qji4K3AQg50Kwb4FauRcs/CMlXV26FASpQnk8D18LeTmYkKtsr+tdBFCztKsCQgzOq9p/XChXLHI/OThXfqbtEnG+ONd+dS6UeLLxKm4PWJ7HiMH4ZOSmlXKu49HxSHEhtExBiintWdMdM/mggOYvbz4qgdGP5mwMhYuU0WKrbFxnTAstI/KjHCrslyFqZ+O+rX8qXRvbc+WXEfnuULBICNcAcoRCPULJGgJ0JiIdJhqX9pWmDsgmHMTD7fw8p6O7ynnBmuVBUEPlj1hZF61lMYKCuT2man8Lk376K4e8GldwhIMYvnBWfo82LX4iGOdx/s0CwVBPwnYA7rkSSf4RhxE1TZsWckwlZb/eALLQS+ErFUZ3B9apcb748axzKLWsxgrrTL2/woyIhP3QyEIS4MtXsZPLH4jDy/6WSzNHaVKmpw1jCrrKE94Tf2GpXyaZTU20cvHwFjApA7WioIvdzBRkZhxfYxC21x0zrmtrjO38Q3BhmB7Zxtmq43ZOdU8NG5hBmP1J7nxjw6Th668bJscsIYHtLXFkI2ydO+JkOiwaOSdH1V/0mPb1ugR7ur4MXcNzXaGs6ziPzGBDc1qTSsYvKx8ccQ1qkk2flrCUceY6zAIT3p8AtEEgxK8nDyiBBasw6x3uC8+dk474IjjFPn6bYrIPak2zP2MmQPXVFwntxDs2r1/QFsMFdQewiEbKidxAFU90Dwp8Ae/ifo7uQ11ubyXcoqq9Ydxwf3/ZvOX+tN42PdpjMulzausk7IbQC054jz2JC0rHwV83xRJaPOvBWLxkwMaqIwUnGS7iyD9WY8enoxEncVyOHEO4+oMEjGYmxpr1dX0F26Anxb+F3TpUpgLRcU1rLOBmxPR1F9tSKlKVRNhOhqJF0bYAYV6XBvpJHhrz7lOa/uJJl0wZ8FfyPVvLrQK/YJYMy64OOvb0RxauH2rtjpPFJKKJ6qQDnBBts3/brZFTFmUTqOdJQq/rDE42nHnVAjyuMGDWu3fYs5hgF170a5tp95arowaIPpEyLOKhucwL6CT7RD5LxAxNWZPvKy7ApxafZrplVjWzS/RUA4EY8CIGK2dbAvAM93QmMJI6TwlJEBUGwvCou7a62U+w1G4n5QE1wKtLM8hRnRoX5+GOwvM5pLftjEVIkLPv86VycCJdFB0qUMvShx7HdwtbI2oIy19dXtipL4j+HxrH1I8M1U6NHNal+5TrzIgQBp3oCKAdFdjzzX4tDl11oZlXF5womJ1dF2mxf8tW2RjB4a/SB6U7Tw/EMR22Ct1aj0MlaOc7Y858RrbTHft2mCm0QC19pKSqKoUra55v3fqwhg1jpX+LoHMMu0kDQRLeSh73uiicEngVofXcalO6CPJYtl/WbIWu0c26GKZ6wep1kimDdLXAD1ypVXG/jFKaOE2liWA+VY6d9oa0nu765K/yqyKgHyN6hZuyRuIPJwUUsHxwg5ArUzc+75V63uL3GSvnDg4gSDfrEZoxP3wPWNMLphlKKanWk9wb0tQdqT/plrsYQTMzRNoo9Ixt/aTnmM3feJ2S3OaFlQice09joPIOvY3nRtjTb5v3gF5V8lfvi75DAZ5A4UetEVaFdzgGN1iUC2XkhO+4zodBMjx5NalRD3UQ8A0If0Q9lU7OvCNNd3RCPbCxESIoE2RHjj3f4DG1F5jAILOpaBF29cM8u/XnxvTBus4Gv9el0nKFFWesV9mndapBZeEu6g8rPdcEJACx2Tl4MpIEMHEwokhi2v8S2AriiGYJ7t9gtUrtlqZw29cvuZpulfPum0K3qYNWU+z9z1x4VFQa3P6xDuHY7ISeC9aWGsjozUbfabkyInJcqnO7/++hRjczZcRBoomITPzEjXH3rnHOlVspsmJWKlgxtygr', 'o+2iU3M3Qepzu76Hm2nOLEzc2BOE5UMxIBr2OdiocrMiN39XC+itDQKI/FZAeOMleEvvc0t67KO4gFsGymOFcbUbYqFTxHWJ8gCvSjInLazvN5kiOKxENKFM3nfotyqXlNEg9QeHujiNrqIv07/xxYYC+8xuxTxyLytdLAD0Mhf3i9CJcTUIiTR+S8LzaqYOY5cpNf+BPy/1n17Qxc0V9Ovi3YL4AEGpZwAG0wkT1Gg8tYPbXyLXQjVZAJmTvfVfc4isZ0Q6u3+Ev3qAxsr23lV2xhEfb2VvEKHWFCnruUuVpObstMOhCamN5D+F/FTZPPloKwmnKjpIN9OqzGAEIyvUoF6eJR75hxPIlEXB89owdcGAsTXjuTw56Qs2U1mI/glUFGprq4EYDH7mNR41ALKqvGbLhKWjw6CbnXd/AoRVHOTpY5yaE8/pJPp5VOWjcNuj67gq++5NhhcrgwlL4ugLulvkrry38GGZnnHg7Tt2nLPKDVrrGdmGa4fIF5Pr+SyaNjeezSQB191sYvUiKDJEaSwIwXgxLnxHeoCJEwnnPSc/rYHO5SVmIskW+fNIpcB+4xB+ZBg75VWXSbc5C3cV+StfvPvo4yl6U23kc0c7OZq75H6hhuRXeyujhahNOMg91J8dALj8gMaUW6jIFsPagsrzi2vLdw0F3JJtUFUUq7GGTSJ46IIKWKuQNzleHhAwv7/aR4iB+smzpf6UF91DBjqGOYPG4z+MdG2VLikjJJwar68jSdgZzkFAno+wxye6LzTu6OJqD1VW0k8cP8vwChGQITnFw8wczNsgpzI3Vmu+nL6apKERN7QBKxrid8fdJBwi4VpjYcukX3UzDFLVBZiQ2ytb/zpnRp0G0nQLJs4FXjdnYUcUZWDr4ZVUkDLP+ADQlaNwvTEKAY2OzEXtSqT9y81pTQg8yS0kYEGa5aR0v0vHqugMC9lKw74QxnpUQDNCG4SPh6CnUQMUKw3xcYbDWzsz1vqGgBf09qCZxp6aUBIc7FxZaHPS8K1r8EGO2RBVfh4EusPl+/nzeLMUDidfASuu+qvvEl7+i7XhxFfcvZugdPyQu75hAItsRsBf+kiytM+dQ+oLAO4iLZ41W22OaYjcOEwfgKnTR2mh/oD/Eg4VFl2omWwRXCgCMwfyxpW6NQ6tNAXGZ7RyNSyfjQ61uk39nDfeaD0H0PyDlDcMX5bQVqAeq5SQ2N868fs5cZPvvwSKP7xdEyGf+148Fy5FDRIeQ4ZUrbf7dudcQy1+se1IhYoiEnISUJVftBJPI519O7a1MLBoeM7byEEx8l6xmEgUiW5EqZ/9PzKTf3XTF+QpV6BRu3/jWKQus9ioHPFWNkyuOOZWvkBUKw6av04+QK7V7U85Vds05qusI8AO5oYxjAtwKIIW6XgfMCJ6Adm39vU/1nQqwUsKtptHmzN0o/43fdzhwge8oHSp7IqGFGoC/02iLH/f1iPloJ6+wfJDmmdfJJg8pM73yN5FjuarIarizsNHixlB6Fbz6e5aXYGedsV4qKRFcGN8FTTMaQiqaXrBQfZZsMpcJ5QE8xI//D6ogzOksiyRBRfHnFHF9rh/cRF/an6QLWB8T2c5NvPvLcEF6bxtyQeCWFxq3CRZXzKzkEN3ZdHcN9Lzly12PZhkU48sI1s+fSRWFFngssYygBp55HAt7YzcMuNarF95gRRoGwGSyo1k0lHex43KC2n5qLt0JstdV/V2DF1HtAS9822juGkhGFNv6AKQ3zpQx8EgpD/FjGTO4ieqXaTtRrDdrtrNh1VclSrerHBoloFvaMGPdTwYdymlwarZbCi665xHtTvgx8IBbBwDZcTEVtP/bAGoVaDzutiihqQNMXanRqRfXQJfUuCIN67yTKEpOdojaSuKPy3PI1KqIQhxqWyfw+YhB75cyUhbKFAA66410dfFGvY6Ju1cXLDIW2y5gE5LZDOpIeDlMpFacIWLQJovi/oyQFaWEBvYfOmkYj8xpWXszkfE+3Q+Fz2DKwop7KDTAqdQ6IzzQeHvnP2FHXstrrtjtqcbrxWSXbaWac9RKzNOGMg+cNX89FyDD5ksY4PI/bmstHfyPnafMfKnrhXyW+CcddnOUoWSQ6Tb4sHhUhsY+mUHUShAn+uT8CLBU8/cYDbaZqAhLmg5sOMIeVBtHcmC59n3NnJxulInXsdNq7IuyLBmbcxCgBSsS3YBgnAPL2NH0F/Q/weVZNL9tnRCdLfq6XtGIdaUt3slF3G4ErnOWo8zxn7LCmEpadAlikJTPfkNYjcmDLhHZL2pItjim9MzysChGFSISrd5UzJUmbE/TSygobmzUnTegWuSbwn3JfBYnlyDHsujA/GtSco7qwAdLaQECgdgNJRHaRXA/VdiEIzepha23MmdcDJ4AzJ5FEBNZr0bHV0rdN3WTbt/LZYlEf/33mwkOk8kUDhzMqnVTqilFtMQCGobk6YejmrzBJUmhi0k6WEbiKigecX4IEH0pFkoP6xa8wbn8bpkXZi+UT2t1DEaTm7Q2lkwzrotiQ6KoeD7wgyCSOq2dSCw5hnSRkBexkIlek1ULgaCuKrcZTrMAGbw6o/qiXmmerTCvnXF+eaRH6UVxm2b0xujP4B8dWDd/jkQhJf9bSOaCX1AsfEiz1GiCHPbIHcmVlohc4X8GaLiEAl6TOFMap+ZV+/LUSOdTq9mZG8rOOtf6keE6MREXRrcPZt1gsGm3BW3FnYX/r0ADktc1YeIILgX/2n42IBA0wgtUoZ57vhcJvcDX/l+xAc2+ziJ9D/u4JiqojobySr83bcZfJPryXjVxVpBIrwa4cxRM3M81lPei7PSRcQ/zBydjNPGDIQlhVS0pz/mmkyyaGCxh64vkLqj/4HIxyi/dnoIzSMbgzr4ZW4QNm25MAtHMNvxEvQavEyM1lBL6ojQX41PmonA0wnL8KowKsAisrCAarLKXFZa+Om6vwtXX+QC+/9rt5yQ5vGPFEeBLntLJc6klZpFjfd26Vm9FsR2GmZUzmETo0NQhaGvflpGVeXyvxgUx4iBTmg4qr82+7jAyfnrYh6I4kY4xRIvoSVaI1kW2bJaJb/XNaDZfnOUI7HVMqkymZMpPhQwD4zO8IwrIoIchETib6PdtlaMaNwXNeV0d74nQDVkiDxsdXXdyYnt7kazBdOSHMsvnatJwYu2V+ccKvbQzVjK7g+IsHIqN2t01vB+7s1on+0xqWtJiHAiSUovDb3w2C7H3/5iisXd+/gQHthoJIaWb/d7dP4g/jd+vg3N/zl96QLrc+w/VvcOTAA3e2n6o5EyzdxTIChGLIBzpc5OdPP5+makLGvIH4EeMSPCLOUXmAooJNRDE1e7WgmFa4LihBDzdN4PgKAS3g+oGMQzKcZJOCzWpKWRx6moF8y+7ZF38xsaGCE1LY/bFpX+ZIjI12TJjTBoB0MD1cTqfFqpKXFVhV0k19siVmsB02VcVESfaojx6gB/kLHeQ3XjFD8KSRXjvAXqksS3teVB+efnMFT57UVmXk/u/qSSpixMOP19Q2Xb27E4zI2Gz7svq3/G9qLRfDV014n/FqxBt1a6c3U5yTXXh2JP0vMgxiQku5ydjDvRvyypa3MC6yyLpZo6fA+tGxj/kJzNpk1FVihvc2xY4UXQxztv80M0wjUMD2UcY9lyO68LiP7wE/BLdbAAaRYRMQ04XXd/w3hIKkLNl6T88Naws44cF2ioa8MyJkc+zOS5ucmVc4wDFLD/Ig/e/tClELVq0/IFlmsuOouS6goDJG2c56Q5aCP1+OdXnMvDlf/ETXiPAylTDhQ7tIMYF7+zkTBACw2brrcGkNrpBQdVbMwScRBgAr8YpgZ03wsiKv3pAqgE3RvGSWSUOsS/xu1dH3EkuC5H3mdeJqKJrfz+gyZzc+NAjPU4LOFU6UEuR02dSEKVDr7HZGtHgvJvWEKtu57KlMbLvxF70FMtLf5SuwPBvDbgFqgQqsHoslU1ltZMaJ12uPBnvGrlhs1HoDbYhoCZgjoDV8q6DsTCbf46/dVXlyaKU/jGlalmcrpa1I76BNYKpw5wHoZshYKCaDffyp8FZlnBYx5fsXMoRwPnXpYz9uIkg//QSLB8fwn/uGjD5KnhZdrfcCaYyXoyDsIQSYUFrU2VRhIzgRbZT6Bk+twIJUzl3CvFfeGOqOvTixUJjxWzmt2hvJVltNhktAD6BFu71yEUonr/csyNqtTnpM3d5z/IZs1/QJkhMDB5BIDVK3SEOS7t/ebMp8dbrdPUcTh6zNByiToCIJNc8H2Ix+4PyptJ6tgiI9Rf6sF3wz6CHKhC107kt/dIRP17AjJFpKaTyV8y3OwKOtwgJ0ErRmXG+Q4aM4zINhfi42mSIHW6UQADI3aoGPbxq3Hqp9P+CazN0sym36wQ+Nu0rpgxbonYmw7kHh7n2wuPQ4pSDJZBQ9ZXA5FHJkswbtmwbcysWltMYBakcJzWPvXHEMYcM3OAjL4XIoPe4lnTHJBVAbM+XCjD1rln1bwxgX08enJsoFe3rKWbdad/6R9ZxZUk5xu7Lt0TSqpiNANxq8ebnLWo6leQOxEubnCpRwpJ46u32bAvG6s/Ev9DAPw+tAENuifb/3p3q3ZQGpNTCYiihwm02vNV9fiDmDWKqEsUnsfiNbyBTDaqpGqw5cA/+fiYTcuE6uRYCQvJfTTlFRrb9Zbf9gVFxoMnbSpdyR6RiBSm6upXBENu9vJAHJ2eODHEC3mMa3pqOxrbPuZgLrbJjisr5DdgmJwz7h2gOq89AuiiOhDw8Pd+WIZBYI9l9aB1z4Vyu+VDBRWT6x2ZnYUckAebYEJeWlblAhFqBWm53XQ4deLCSnmDS3JF0i2nWP4pWvvKSbuE8VGOUwwQK4vXvnveH4fZb10gc0Q+0dBJT32wLGbZGS5R1QeYfsklb5qE119zgH9BKByfgFup9ToXuTX54aJa6flLNh6hPwSeV0CtoNXELyZNcZoV6rl/2L2S0stemRAuitqx1yhHhqOyE31wewCngP4u16SNKPbCiD2YhNl7fX0t70rfidYAgUnGANsN/J2Xoa6tfvpBixzqIGUCvcjE3t/l8LxhhgzeXjWB4YxFOtbpbjWQuUSLQIGXvqDOjUPcUs8pHjD5P9Gtx8OJ7teeq0Ph8BMbK0ga4zJDWhOX812xBcXoDKI4//awak0KFOhR/gwn0xpR6mwkvApQUyhPZqyD0c+FOjUkIZpLAyvHvCU6u7ILZyWU4VtUCBWPhy4/qP+QhBTJLn7WxTcZBGQpkGDVhhrTy80xWNbUllrXYdK6IpzAYhLIHzzVCWgeLjcku2sAIVyUwBKpJ2lXe310sGtf3Q==', '["0","1","2","3","4","5","6","7","8","9","10","11","12","13","14","15","16","17","18","19","20","21","22","23","24","25","26","27","28","29","30","31","32","33","34","35","36","37","38","39","40","41","42","43","44","45","46","47","48","49","50","51","52","53","54","55","56","57","58","59","60","61","62","63","64","65","66","67","68","69","70","71","72","73","74","75","76","77","78","79","80","81","82","83","84","85","86","87","88","89","90","91","92","93","94","95","96","97","98","99","100","101","102","103","104","105","106","107","108","109","110","111","112","113","114","115","116","117","118","119","120","121","122","123","124","125","126","127","128","129","130","131","132","133","134","135","136","137","138","139","140","141","142","143","144","145","146","147","148","149","150","151","152","153","154","155","156","157","158","159","160","161","162","163","164","165","166","167","168","169","170","171","172","173","174","175","176","177","178","179","180","181","182","183","184","185","186","187","188","189","190","191","192","193","194","195","196","197","198","199","200","201","202","203","204","205","206","207","208","209","210","211","212","213","214","215","216","217","218","219","220","221","222","223","224","225","226","227","228","229","230","231","232","233","234","235","236","237","238","239","240","241","242","243","244","245","246","247","248","249","250","251","252","253","254","255","256","257","258","259","260","261","262","263","264","265","266","267","268","269","270","271","272","273","274","275","276","277","278","279","280","281","282","283","284","285","286","287","288","289","290","291","292","293","294","295","296","297","298","299","300","301","302","303","304","305","306","307","308","309","310","311","312","313","314","315","316","317","318","319","320","321","322","323","324","325","326","327","328","329","330","331","332","333","334","335","336","337","338","339","340","341","342","343","344","345","346","347","348","349","350","351","352","353","354","355","356","357","358","359","360","361","362","363","364","365","366","367","368","369","370","371","372","373","374","375","376","377","378","379","380","381","382","383","384","385","386","387","388","389","390","391","392","393","394","395","396","397","398","399","400","401","402","403","404","405","406","407","408","409","410","411","412","413","414","415","416","417","418","419","420","421","422","423","424","425","426","427","428","429","430","431","432","433","434","435","436","437","438","439","440","441","442","443","444","445","446","447","448","449","450","451","452","453","454","455","456","457","458","459","460","461","462","463","464","465","466","467","468","469","470","471","472","473","474","475","476","477","478","479","480","481","482","483","484","485","486","487","488","489","490","491","492","493","494","495","496","497","498","499","500","501","502","503","504","505","506","507","508","509","510","511","512","513","514","515","516","517","518","519","520","521","522","523","524","525","526","527","528","529","530","531","532","533","534","535","536","537","538","539","540","541","542","543","544","545","546","547","548","549","550","551","552","553","554","555","556","557","558","559","560","561","562","563","564","565","566","567","568","569","570","571","572","573","574","575","576","577","578","579","580","581","582","583","584","585","586","587","588","589","590","591","592","593","594","595","596","597","598","599","600","601","602","603","604","605","606","607","608","609","610","611","612","613","614","615","616","617","618","619","620","621","622","623","624","625","626","627","628","629","630","631","632","633","634","635","636","637","638","639","640","641","642","643","644","645","646","647","648","649","650","651","652","653","654","655","656","657","658","659","660","661","662","663","664","665","666","667","668","669","670","671","672","673","674","675","676","677","678","679","680","681","682","683","684","685","686","687","688","689","690","691","692","693","694","695","696","697","698","699","700","701","702","703","704","705","706","707","708","709","710","711","712","713","714","715","716","717","718","719","720","721","722","723","724","725","726","727","728","729","730","731","732","733","734","735","736","737","738","739","740","741","742","743","744","745","746","747","748","749","750","751","752","753","754","755","756","757","758","759","760","761","762","763","764","765","766","767","768","769","770","771","772","773","774","775","776","777","778","779","780","781","782","783","784","785","786","787","788","789","790","791","792","793","794","795","796","797","798","799","800","801","802","803","804","805","806","807","808","809","810","811","812","813","814","815","816","817","818","819","820","821","822","823","824","825","826","827","828","829","830","831","832","833","834","835","836","837","838","839","840","841","842","843","844","845","846","847","848","849","850","851","852","853","854","855","856","857","858","859","860","861","862","863","864","865","866","867","868","869","870","871","872","873","874","875","876","877","878","879","880","881","882","883","884","885","886","887","888","889","890","891","892","893","894","895","896","897","898","899","900","901","902","903","904","905","906","907","908","909","910","911","912","913","914","915","916","917","918","919","920","921","922","923","924","925","926","927","928","929","930","931","932","933","934","935","936","937","938","939","940","941","942","943","944","945","946","947","948","949","950","951","952","953","954","955","956","957","958","959","960","961","962","963","964","965","966","967","968","969","970","971","972","973","974","975","976","977","978","979","980","981","982","983","984","985","986","987","988","989","990","991","992","993","994","995","996","997","998","999"]');
INSERT INTO public.freshet_fingerprints VALUES ('many', 0, 'eAH7/38AAQCmfHyE', '', '');
INSERT INTO public.freshet_format VALUES (3);
INSERT INTO public.freshet_instances VALUES ('host:15553:ee7bb8', 1772625615000, 1772625600000, '["6882fd02d1cbf5862098533093948c23","ec15628803c25acbbb46ddbdac7a497b","5dcce6e659785b9573924eaedcfd3bd8","1d8c3d97a13dadf04bfa95e38c95aa89","c390b09214790c0e3633df861c291dab","2ea183336c420562de6016ea1417d072","1c03986d33c2f687c4bf917f218fedd9","0c710bdbfea0c256340fe3e9c0644492","8331cee151e7b98891a1cb929781548d","016e6cdc8f7cf4d2a69a4ea8ac0391b1","f207994de2c1aa16ba6ce5788878c931","9e3514473d2a61c108c55d72c62f6b41","419f4bf2dbb5b5a7bf37599634bb95fc","1099529a1fc2d2a5d875bedc34fff5d2","5c09ce89fec6e89e2677a61b2eae58ec"]');
INSERT INTO public.freshet_job_actions VALUES (1, 'paused', 'PAUSE', 1772409600000, 'admin', 'Until the audit.', NULL);
INSERT INTO public.freshet_jobs VALUES ('charges', 1772409600000, '5dcce6e659785b9573924eaedcfd3bd8', 'charges', 'charges', NULL, NULL, '{"kind":"sync","title":"charges","dataset":"charges","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"sessions","name":"charges","mode":"upsert","key":["plug"],"columns":[{"name":"plug","type":"text"},{"name":"started_at","type":"timestamp"},{"name":"ended_at","type":"timestamp"},{"name":"duration_seconds","type":"number"},{"name":"end_state","type":"text"},{"name":"events","type":"integer"},{"name":"tags","type":"json"}],"groupBy":["tags"]}}', NULL, '[5]', NULL, false, NULL, NULL, NULL, NULL, 1772409600000, 1772409600000, 0, 0, NULL, NULL, NULL, 3, 1772409600000, 1772409600000, 1772409600000, 1772409600000, 1772362800000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772409600000, '{"readAt":1772409600481,"since":1772409600000,"changedAt":1772409600481,"sourceTime":1772362800000,"sourceChangedAt":1772409600481,"sourceModifiedAt":null}', NULL, NULL, NULL, 1772409600000, NULL, NULL, 0, NULL, NULL, NULL, '{"changes":1,"changedAt":[1772409600000],"gaps":{"recent":[],"seenMs":0},"quietSince":1772409600000,"lastCheck":{"at":1772409600000,"afterMs":0,"definitionHash":"5dcce6e659785b9573924eaedcfd3bd8"}}', NULL, '[]', NULL);
INSERT INTO public.freshet_jobs VALUES ('follower', 1772409600000, 'c390b09214790c0e3633df861c291dab', 'follower', 'fares_copy', NULL, NULL, '{"kind":"sync","title":"follower","dataset":"fares_copy","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"follows":"fares","table":{"kind":"table","name":"fares_copy","mode":"upsert","key":["id"],"groupBy":[]}}', NULL, '[]', NULL, false, NULL, NULL, NULL, NULL, 1772409600000, 1772409600000, 0, 0, NULL, NULL, NULL, 8, 1772409600000, 1772409600000, 1772409600000, 1772409600000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772409600000, '{"readAt":1772409600375,"since":1772409600000,"changedAt":1772409600376,"sourceTime":null,"sourceChangedAt":1772409600375,"sourceModifiedAt":null}', NULL, NULL, NULL, 1772409600000, NULL, NULL, 0, NULL, NULL, NULL, '{"changes":1,"changedAt":[1772409600000],"gaps":{"recent":[],"seenMs":0},"quietSince":1772409600000,"lastCheck":{"at":1772409600000,"afterMs":0,"definitionHash":"c390b09214790c0e3633df861c291dab"}}', NULL, '[]', NULL);
INSERT INTO public.freshet_jobs VALUES ('many', 1772409600000, '8331cee151e7b98891a1cb929781548d', 'many', 'many', NULL, NULL, '{"kind":"sync","title":"many","dataset":"many","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"many","mode":"mirror","key":["id"],"groupBy":[]}}', NULL, '[1000]', NULL, false, NULL, NULL, NULL, NULL, 1772409600000, 1772409600000, 0, 0, NULL, NULL, NULL, 15, 1772409600000, 1772409600000, 1772409600000, 1772409600000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772409600000, '{"readAt":1772409600488,"since":1772409600000,"changedAt":1772409600488,"sourceTime":null,"sourceChangedAt":1772409600488,"sourceModifiedAt":null}', NULL, NULL, NULL, 1772409600000, NULL, NULL, 0, NULL, NULL, NULL, '{"changes":1,"changedAt":[1772409600000],"gaps":{"recent":[],"seenMs":0},"quietSince":1772409600000,"lastCheck":{"at":1772409600000,"afterMs":0,"definitionHash":"8331cee151e7b98891a1cb929781548d"}}', NULL, '[]', NULL);
INSERT INTO public.freshet_jobs VALUES ('newer', 1772409600000, '016e6cdc8f7cf4d2a69a4ea8ac0391b1', 'newer', 'newer', NULL, NULL, '{"kind":"sync","title":"newer","dataset":"newer","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"newer","mode":"upsert","key":["id"],"groupBy":[]}}', NULL, '[]', NULL, false, NULL, NULL, NULL, NULL, 1772452800000, 1772452800000, 0, 0, NULL, NULL, NULL, 29, 1772452800000, 1772452800000, 1772452800000, 1772452800000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772452800000, '{"readAt":1772452800454,"since":1772452800000,"changedAt":1772452800454,"sourceTime":null,"sourceChangedAt":1772452800454,"sourceModifiedAt":null}', NULL, NULL, NULL, 1772452800000, NULL, NULL, 0, NULL, NULL, NULL, '{"changes":1,"changedAt":[1772452800000],"gaps":{"recent":[],"seenMs":0},"quietSince":1772452800000,"lastCheck":{"at":1772452800000,"afterMs":0,"definitionHash":"016e6cdc8f7cf4d2a69a4ea8ac0391b1"}}', NULL, '[]', NULL);
INSERT INTO public.freshet_jobs VALUES ('listed', 1772409600000, '1c03986d33c2f687c4bf917f218fedd9', 'listed', 'listed', NULL, NULL, '{"kind":"sync","title":"listed","dataset":"listed","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"listed","mode":"mirror","key":["id"],"groupBy":[]}}', NULL, '[]', NULL, false, NULL, 1772668800391, NULL, NULL, 1772452800000, 0, 0, 0, 32, NULL, NULL, 31, 1772452800000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772452800000, '{"readAt":null,"since":null,"changedAt":null,"sourceTime":null}', NULL, '{"until":1772668800391,"done":3}', NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, '{"changes":0,"changedAt":[],"gaps":{"recent":[],"seenMs":0},"quietSince":null,"lastCheck":null}', NULL, NULL, NULL);
INSERT INTO public.freshet_jobs VALUES ('shops', 1772409600000, '1099529a1fc2d2a5d875bedc34fff5d2', 'shops', 'shops', NULL, NULL, '{"kind":"sync","title":"shops","dataset":"shops","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"shops","mode":"mirror","key":["id"],"groupBy":[]}}', NULL, '[20]', NULL, false, NULL, NULL, NULL, NULL, 1772452800000, 1772409600000, 0, 4, NULL, NULL, NULL, 35, 1772452800000, 1772409600000, 1772409600000, 1772409600000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772452800000, '{"readAt":1772409600590,"since":1772409600000,"changedAt":1772409600590,"sourceTime":null,"sourceChangedAt":1772409600590,"sourceModifiedAt":null}', NULL, NULL, NULL, 1772409600000, NULL, NULL, 0, NULL, NULL, NULL, '{"changes":1,"changedAt":[1772409600000],"gaps":{"recent":[],"seenMs":0},"quietSince":1772409600000,"lastCheck":{"at":1772409600000,"afterMs":0,"definitionHash":"1099529a1fc2d2a5d875bedc34fff5d2"}}', NULL, '[]', NULL);
INSERT INTO public.freshet_jobs VALUES ('outside', 1772409600000, 'f207994de2c1aa16ba6ce5788878c931', 'outside', 'outside', NULL, NULL, '{"kind":"external","title":"outside","dataset":"outside","freshness":{"staleAfter":"1d"},"timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true}', NULL, '[]', 'aloud', false, NULL, NULL, NULL, NULL, 1772409600000, 1772409600000, 0, 0, NULL, NULL, NULL, 1, 1772409600000, 1772409600000, 1772409600000, 1772409600000, NULL, NULL, 1772496000000, 6, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772409600000, NULL, NULL, 0, NULL, NULL, NULL, '{"changes":0,"changedAt":[],"gaps":{"recent":[],"seenMs":0},"quietSince":1772409600000,"lastCheck":{"at":1772409600000,"afterMs":0,"definitionHash":"f207994de2c1aa16ba6ce5788878c931"}}', NULL, '[]', NULL);
INSERT INTO public.freshet_jobs VALUES ('paused', 1772409600000, '9e3514473d2a61c108c55d72c62f6b41', 'paused', 'paused', NULL, NULL, '{"kind":"run","title":"paused","dataset":"paused","schedule":"0 3 * * *","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true}', '{"schedule":"0 3 * * *","anchorAt":1772409600000,"toleranceMs":3600000,"followsPace":true}', '[]', NULL, false, 1772679600000, NULL, NULL, NULL, 0, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772582400000, NULL, 1772409600000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, '{"changes":0,"changedAt":[],"gaps":{"recent":[],"seenMs":0},"quietSince":null,"lastCheck":null}', NULL, NULL, NULL);
INSERT INTO public.freshet_jobs VALUES ('kinds', 1772409600000, '2ea183336c420562de6016ea1417d072', 'kinds', 'kinds', NULL, NULL, '{"kind":"sync","title":"kinds","dataset":"kinds","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"kinds","mode":"upsert","key":["id"],"columns":[{"name":"id","type":"integer"},{"name":"name","type":"text"},{"name":"price","type":"number"},{"name":"open","type":"boolean"},{"name":"day","type":"date"},{"name":"at","type":"timestamp"},{"name":"tags","type":"json"}],"groupBy":["open"]}}', NULL, '[3]', NULL, false, NULL, NULL, NULL, NULL, 1772409600000, 1772409600000, 0, 1, NULL, NULL, NULL, 2, 1772409600000, 1772409600000, 1772409600000, 1772409600000, 1772359200000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772409600000, '{"readAt":1772409600797,"since":1772409600000,"changedAt":1772409600797,"sourceTime":1772359200000,"sourceChangedAt":1772409600797,"sourceModifiedAt":null}', NULL, NULL, NULL, 1772409600000, NULL, NULL, 0, NULL, NULL, NULL, '{"changes":1,"changedAt":[1772409600000],"gaps":{"recent":[],"seenMs":0},"quietSince":1772409600000,"lastCheck":{"at":1772409600000,"afterMs":0,"definitionHash":"2ea183336c420562de6016ea1417d072"}}', NULL, '[]', NULL);
INSERT INTO public.freshet_jobs VALUES ('regions', 1772409600000, '419f4bf2dbb5b5a7bf37599634bb95fc', 'regions', 'regions', NULL, NULL, '{"kind":"sync","title":"regions","dataset":"regions","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"regions","mode":"mirror","key":["id"],"groupBy":[]}}', NULL, '[4]', NULL, false, NULL, NULL, NULL, NULL, 1772409600000, 1772409600000, 0, 0, NULL, NULL, NULL, 4, 1772409600000, 1772409600000, 1772409600000, 1772409600000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772409600000, '{"readAt":1772409600447,"since":1772409600000,"changedAt":1772409600447,"sourceTime":null,"sourceChangedAt":1772409600447,"sourceModifiedAt":null}', NULL, NULL, NULL, 1772409600000, NULL, NULL, 0, NULL, NULL, NULL, '{"changes":1,"changedAt":[1772409600000],"gaps":{"recent":[],"seenMs":0},"quietSince":1772409600000,"lastCheck":{"at":1772409600000,"afterMs":0,"definitionHash":"419f4bf2dbb5b5a7bf37599634bb95fc"}}', NULL, '[]', NULL);
INSERT INTO public.freshet_jobs VALUES ('fares', 1772409600000, '1d8c3d97a13dadf04bfa95e38c95aa89', 'fares', 'fares', NULL, NULL, '{"kind":"sync","title":"fares","dataset":"fares","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"fares","mode":"mirror","key":["id"],"columns":[{"name":"id","type":"integer"},{"name":"price","type":"decimal"}],"groupBy":[],"children":[{"kind":"table","name":"stops","mode":"upsert","key":["fare_id","no"],"groupBy":[],"list":"stops"}]}}', NULL, '[60,59,58]', NULL, false, NULL, NULL, NULL, 1772668800871, 1772409600004, 1772409600003, 0, 3, NULL, NULL, NULL, 11, 1772409600000, 1772409600803, 1772409600000, 1772409600552, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11, NULL, 1772409600004, '{"readAt":1772409600803,"since":1772409600000,"changedAt":1772409600552,"sourceTime":null,"sourceChangedAt":1772409600803,"sourceModifiedAt":null}', NULL, NULL, NULL, 1772409600803, NULL, 1772409600871, 20, NULL, NULL, NULL, '{"changes":2,"changedAt":[1772409600000,1772409600803],"gaps":{"recent":[],"seenMs":0},"quietSince":1772409600803,"lastCheck":{"at":1772409600803,"afterMs":803,"definitionHash":"1d8c3d97a13dadf04bfa95e38c95aa89"}}', NULL, '["LEAPT:price"]', NULL);
INSERT INTO public.freshet_jobs VALUES ('buoys', 1772409600000, 'ec15628803c25acbbb46ddbdac7a497b', 'buoys', 'buoys', NULL, NULL, '{"kind":"sync","title":"buoys","dataset":"buoys","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"buoys","mode":"mirror","key":["id"],"columns":[{"name":"id","type":"text"},{"name":"lat","type":"number"},{"name":"lon","type":"number"}],"groupBy":[]}}', NULL, '[60,60]', NULL, false, NULL, NULL, NULL, 1772668800640, 1772409600002, 1772409600001, 0, 1, NULL, NULL, NULL, 14, 1772409600000, 1772409600000, 1772409600000, 1772409600000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 13, NULL, 1772409600002, '{"readAt":1772409600806,"since":1772409600000,"changedAt":1772409600435,"sourceTime":null,"sourceChangedAt":1772409600435,"sourceModifiedAt":null}', NULL, NULL, NULL, 1772409600000, NULL, 1772409600640, 1, NULL, NULL, NULL, '{"changes":1,"changedAt":[1772409600000],"gaps":{"recent":[],"seenMs":0},"quietSince":1772409600000,"lastCheck":{"at":1772409600000,"afterMs":0,"definitionHash":"ec15628803c25acbbb46ddbdac7a497b"}}', NULL, '["STRAYED:lat","STRAYED:lon"]', NULL);
INSERT INTO public.freshet_jobs VALUES ('tides', 1772409600000, '5c09ce89fec6e89e2677a61b2eae58ec', 'tides', 'tides', NULL, NULL, '{"kind":"external","title":"tides","dataset":"tides","schedule":"30d","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true}', '{"schedule":"30d","anchorAt":1772409600000,"toleranceMs":3600000,"followsPace":true}', '[]', NULL, false, NULL, NULL, NULL, 1777597200000, 1772449200000, 1772449200000, 0, 0, NULL, NULL, NULL, 28, 1772449200000, 1772449200000, 1772449200000, 1772449200000, NULL, 1775005200000, 1777597200000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772449200000, NULL, NULL, 0, NULL, NULL, NULL, '{"changes":12,"changedAt":[1772409600000,1772413200000,1772416800000,1772420400000,1772424000000,1772427600000,1772431200000,1772434800000,1772438400000,1772442000000,1772445600000,1772449200000],"gaps":{"recent":[{"ms":3600000,"ageMs":0},{"ms":3600000,"ageMs":3600000},{"ms":3600000,"ageMs":7200000},{"ms":3600000,"ageMs":10800000},{"ms":3600000,"ageMs":14400000},{"ms":3600000,"ageMs":18000000},{"ms":3600000,"ageMs":21600000},{"ms":3600000,"ageMs":25200000},{"ms":3600000,"ageMs":28800000},{"ms":3600000,"ageMs":32400000},{"ms":3600000,"ageMs":36000000}],"seenMs":39600000},"quietSince":1772449200000,"lastCheck":{"at":1772449200000,"afterMs":3600000,"definitionHash":"5c09ce89fec6e89e2677a61b2eae58ec"}}', NULL, '[]', NULL);
INSERT INTO public.freshet_jobs VALUES ('asking', 1772409600000, '6882fd02d1cbf5862098533093948c23', 'asking', 'asking', NULL, NULL, '{"kind":"sync","title":"asking","dataset":"asking","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"table":{"kind":"table","name":"asking","mode":"upsert","key":["id"],"groupBy":[]}}', NULL, '[1]', NULL, false, NULL, NULL, NULL, NULL, 1772452800000, 1772452800000, 0, 0, NULL, NULL, NULL, 30, 1772452800000, 1772452800000, 1772452800000, 1772452800000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772452800000, '{"readAt":1772452800368,"since":1772452800000,"changedAt":1772452800368,"sourceTime":null,"sourceChangedAt":1772452800368,"sourceModifiedAt":null}', NULL, NULL, NULL, 1772452800000, NULL, NULL, 0, NULL, NULL, NULL, '{"changes":1,"changedAt":[1772452800000],"gaps":{"recent":[],"seenMs":0},"quietSince":1772452800000,"lastCheck":{"at":1772452800000,"afterMs":0,"definitionHash":"6882fd02d1cbf5862098533093948c23"}}', NULL, '[]', NULL);
INSERT INTO public.freshet_jobs VALUES ('located', 1772409600000, '0c710bdbfea0c256340fe3e9c0644492', 'located', 'located', NULL, NULL, '{"kind":"sync","title":"located","dataset":"located","timeout":"1h","retries":0,"retryDelay":"2s","catchUp":true,"follows":"fares","table":{"kind":"table","name":"located","mode":"upsert","key":["id"],"groupBy":[]}}', NULL, '[]', NULL, false, NULL, 1772668800626, NULL, NULL, 1772452800000, 0, 0, 0, 34, NULL, NULL, 33, 1772452800000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1772452800000, '{"readAt":null,"since":null,"changedAt":null,"sourceTime":null}', NULL, '{"until":1772668800626,"done":7}', NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, '{"changes":0,"changedAt":[],"gaps":{"recent":[],"seenMs":0},"quietSince":null,"lastCheck":null}', NULL, NULL, NULL);
INSERT INTO public.freshet_journal_23b53a5f7119168e VALUES (80, 2, 'D', 1, '2');
INSERT INTO public.freshet_journal_23b53a5f7119168e VALUES (160, 3, 'D', 2, '2');
INSERT INTO public.freshet_journal_23b53a5f7119168e VALUES (165, 4, 'I', 2, '2');
INSERT INTO public.freshet_journal_8e6a381d6ee50804 VALUES (2, 2, 'U', 1, 1.25);
INSERT INTO public.freshet_journal_8e6a381d6ee50804 VALUES (3, 2, 'U', 1, 2.25);
INSERT INTO public.freshet_journal_8e6a381d6ee50804 VALUES (8, 3, 'U', 2, 2.25);
INSERT INTO public.freshet_journal_8e6a381d6ee50804 VALUES (9, 3, 'U', 2, 3.25);
INSERT INTO public.freshet_journal_8e6a381d6ee50804 VALUES (12, 4, 'U', 2, 3.25);
INSERT INTO public.freshet_journal_8e6a381d6ee50804 VALUES (13, 4, 'U', 2, 2.25);
INSERT INTO public.freshet_keys VALUES ('#7d2debe8842327bcf976');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(1)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(10)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(11)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(12)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(13)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(14)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(15)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(16)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(17)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(18)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(19)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(2)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(20)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(3)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(4)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(5)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(6)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(7)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(8)');
INSERT INTO public.freshet_keys VALUES ('7d2debe8842327bcf976:(9)');
INSERT INTO public.freshet_keys VALUES ('#dbcfa6e8dd2eafca4b82');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(1)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(10)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(11)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(12)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(13)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(14)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(15)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(16)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(17)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(18)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(19)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(2)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(20)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(3)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(4)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(5)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(6)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(7)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(8)');
INSERT INTO public.freshet_keys VALUES ('dbcfa6e8dd2eafca4b82:(9)');
INSERT INTO public.freshet_keys VALUES ('#a91d0cd6beb86bcd4fda');
INSERT INTO public.freshet_keys VALUES ('a91d0cd6beb86bcd4fda:(1)');
INSERT INTO public.freshet_layouts VALUES ('kinds', '54e5eda95dc22579240e5900', 1, '{"layout":{"table":"kinds","columns":[{"name":"id","type":"integer","updated":false,"compared":false},{"name":"name","type":"text","updated":true,"compared":true},{"name":"price","type":"number","updated":true,"compared":true},{"name":"open","type":"boolean","updated":true,"compared":true},{"name":"day","type":"date","updated":true,"compared":true},{"name":"at","type":"timestamp","updated":true,"compared":true},{"name":"tags","type":"json","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[]}');
INSERT INTO public.freshet_layouts VALUES ('regions', '890f87c63d448f63dc86b376', 1, '{"layout":{"table":"regions","columns":[{"name":"id","type":"text","updated":false,"compared":false}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[]}');
INSERT INTO public.freshet_layouts VALUES ('shops', 'd7f638c6a97be86de9feb6f9', 1, '{"layout":{"table":"shops","columns":[{"name":"id","type":"text","updated":false,"compared":false},{"name":"name","type":"text","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[]}');
INSERT INTO public.freshet_layouts VALUES ('stops', '86884a3638aabcf4adc37bff', 1, '{"layout":{"table":"stops","columns":[{"name":"fare_id","type":"integer","compared":false,"updated":false},{"name":"no","type":"text","updated":false,"compared":false}],"key":[0,1],"scope":[],"missing":[],"present":[],"inherited":1},"columns":[]}');
INSERT INTO public.freshet_layouts VALUES ('fares', 'f2ac5798a6360b507bf49509', 1, '{"layout":{"table":"fares","columns":[{"name":"id","type":"integer","updated":false,"compared":false},{"name":"price","type":"decimal","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[]}');
INSERT INTO public.freshet_layouts VALUES ('fares_copy', 'f93596f9500d39a6248db6aa', 1, '{"layout":{"table":"fares_copy","columns":[{"name":"id","type":"text","updated":false,"compared":false},{"name":"price","type":"text","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[]}');
INSERT INTO public.freshet_layouts VALUES ('stops', '2ba80423276535077dd92585', 3, '{"layout":{"table":"stops","columns":[{"name":"fare_id","type":"integer","compared":false,"updated":false},{"name":"no","type":"text","updated":false,"compared":false}],"key":[0,1],"scope":[],"missing":[],"present":[],"inherited":1},"columns":[{"name":"fare_id","type":"integer","slot":"c8b95ced9803c"},{"name":"no","type":"text","slot":"cbdd0397e2f08"}]}');
INSERT INTO public.freshet_layouts VALUES ('stops', 'a10a68525b48f9551d5ed6e5', 4, '{"layout":{"table":"stops","columns":[{"name":"fare_id","type":"integer","updated":false,"compared":false},{"name":"no","type":"text","updated":false,"compared":false}],"key":[0,1],"scope":[],"missing":[],"present":[],"inherited":1},"columns":[{"name":"fare_id","type":"integer","slot":"c8b95ced9803c"},{"name":"no","type":"text","slot":"cbdd0397e2f08"}]}');
INSERT INTO public.freshet_layouts VALUES ('fares', 'e6fd6570d12f2ef10eee5634', 4, '{"layout":{"table":"fares","columns":[{"name":"id","type":"integer","updated":false,"compared":false},{"name":"price","type":"decimal","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[{"name":"id","type":"integer","slot":"c72ac2b018230"},{"name":"price","type":"decimal","slot":"cbe8688630237"}]}');
INSERT INTO public.freshet_layouts VALUES ('buoys', '0c0591a36665514387da30bf', 1, '{"layout":{"table":"buoys","columns":[{"name":"id","type":"text","updated":false,"compared":false},{"name":"lat","type":"number","updated":true,"compared":true},{"name":"lon","type":"number","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[]}');
INSERT INTO public.freshet_layouts VALUES ('many', '40e289f0e064f990bb7eb5d5', 1, '{"layout":{"table":"many","columns":[{"name":"id","type":"text","updated":false,"compared":false}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[]}');
INSERT INTO public.freshet_layouts VALUES ('newer', 'cc03e3025980f842aee0fb56', 1, '{"layout":{"table":"newer","columns":[{"name":"id","type":"text","updated":false,"compared":false},{"name":"price","type":"text","updated":true,"compared":true}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[]}');
INSERT INTO public.freshet_layouts VALUES ('asking', 'd220d8032fff1720b70713e0', 1, '{"layout":{"table":"asking","columns":[{"name":"id","type":"text","updated":false,"compared":false}],"key":[0],"scope":[],"missing":[],"present":[]},"columns":[]}');
INSERT INTO public.freshet_migrations VALUES (1, '001-history', '2027-01-01 23:24:27.445475+00');
INSERT INTO public.freshet_migrations VALUES (2, '002-releases', '2027-01-01 23:24:27.445475+00');
INSERT INTO public.freshet_migrations VALUES (3, '003-expectations', '2027-01-01 23:24:27.445475+00');
INSERT INTO public.freshet_notes_70ea8b33fc87_1622958d VALUES ('south 1', '"region=south"', NULL);
INSERT INTO public.freshet_notes_70ea8b33fc87_1622958d VALUES ('north 2', '"region=north"', NULL);
INSERT INTO public.freshet_notes_70ea8b33fc87_1622958d VALUES ('south 2', '"region=south"', NULL);
INSERT INTO public.freshet_notes_70ea8b33fc87_1622958d VALUES ('north 1', '"region=north"', NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["1"]', '1833780204f6ec36:["1"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["2"]', '1833780204f6ec36:["2"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["3"]', '1833780204f6ec36:["3"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["4"]', '1833780204f6ec36:["4"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["5"]', '1833780204f6ec36:["5"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["6"]', '1833780204f6ec36:["6"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["7"]', '1833780204f6ec36:["7"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["8"]', '1833780204f6ec36:["8"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["9"]', '1833780204f6ec36:["9"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["10"]', '1833780204f6ec36:["10"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["11"]', '1833780204f6ec36:["11"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["12"]', '1833780204f6ec36:["12"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["13"]', '1833780204f6ec36:["13"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["14"]', '1833780204f6ec36:["14"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["15"]', '1833780204f6ec36:["15"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["16"]', '1833780204f6ec36:["16"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["17"]', '1833780204f6ec36:["17"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["18"]', '1833780204f6ec36:["18"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["19"]', '1833780204f6ec36:["19"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('1833780204f6ec36:["20"]', '1833780204f6ec36:["20"]', NULL, 1772409600000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('cf78c0f07415b87e:["1"]', 'cf78c0f07415b87e:["1"]', NULL, 1772452800000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('cf78c0f07415b87e:["2"]', 'cf78c0f07415b87e:["2"]', NULL, 1772452800000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('cf78c0f07415b87e:["3"]', 'cf78c0f07415b87e:["3"]', NULL, 1772452800000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('cf78c0f07415b87e:["4"]', 'cf78c0f07415b87e:["4"]', NULL, 1772452800000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('cf78c0f07415b87e:["5"]', 'cf78c0f07415b87e:["5"]', NULL, 1772452800000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('cf78c0f07415b87e:["6"]', 'cf78c0f07415b87e:["6"]', NULL, 1772452800000, NULL, NULL);
INSERT INTO public.freshet_origins VALUES ('cf78c0f07415b87e:["7"]', 'cf78c0f07415b87e:["7"]', NULL, 1772452800000, NULL, NULL);
INSERT INTO public.freshet_releases VALUES ('kinds', 1, 'kinds', 1772409600000, 0, '{"job":"kinds","run":{"id":"2","fence":1772409600000},"publishedAt":1772409600775,"expiresAt":1775001600775,"changes":{"inserted":2,"updated":0,"deleted":0},"number":1,"ids":[0,0],"mark":"first load"}', '{"digest":"54e5eda95dc22579240e5900"}');
INSERT INTO public.freshet_releases VALUES ('regions', 1, 'regions', 1772409600000, 0, '{"job":"regions","run":{"id":"4","fence":1772409600000},"publishedAt":1772409600440,"expiresAt":1775001600440,"changes":{"inserted":4,"updated":0,"deleted":0},"number":1,"ids":[0,0],"mark":"first load"}', '{"digest":"890f87c63d448f63dc86b376"}');
INSERT INTO public.freshet_releases VALUES ('shops', 1, 'shops', 1772409600000, 0, '{"job":"shops","run":{"id":"5","fence":1772409600000},"publishedAt":1772409600586,"expiresAt":1775001600586,"changes":{"inserted":20,"updated":0,"deleted":0},"number":1,"ids":[0,0],"mark":"first load"}', '{"digest":"d7f638c6a97be86de9feb6f9"}');
INSERT INTO public.freshet_releases VALUES ('stops', 1, 'fares', 1772409600000, 0, '{"job":"fares","run":{"id":"6","fence":1772409600000},"publishedAt":1772409600736,"expiresAt":1775001600736,"changes":{"inserted":40,"updated":0,"deleted":0},"number":1,"ids":[0,0],"mark":"first load"}', '{"digest":"86884a3638aabcf4adc37bff"}');
INSERT INTO public.freshet_releases VALUES ('fares', 1, 'fares', 1772409600000, 0, '{"job":"fares","run":{"id":"6","fence":1772409600000},"publishedAt":1772409600739,"expiresAt":1775001600739,"changes":{"inserted":20,"updated":0,"deleted":0},"children":[{"table":"stops","number":1,"changes":{"inserted":40,"updated":0,"deleted":0}}],"number":1,"ids":[0,0],"mark":"first load"}', '{"digest":"f2ac5798a6360b507bf49509"}');
INSERT INTO public.freshet_releases VALUES ('stops', 2, 'fares', 1772409600001, 1, '{"job":"fares","run":{"id":"7","fence":1772409600001},"publishedAt":1772409600794,"expiresAt":1775001600794,"changes":{"inserted":0,"updated":0,"deleted":1},"number":2,"ids":[0,82]}', '{"before":{"caughtUp":"814b48bbd9099ad2eb5d0e5e907442758246904d1ca5349fdab7522beff0ec7e","generation":"1.0/1.0","clocks":{"readAt":1772409600743,"since":1772409600000,"changedAt":1772409600743,"sourceTime":null,"sourceChangedAt":1772409600743,"sourceModifiedAt":null}},"digest":"2ba80423276535077dd92585"}');
INSERT INTO public.freshet_releases VALUES ('fares', 2, 'fares', 1772409600001, 1, '{"job":"fares","run":{"id":"7","fence":1772409600001},"publishedAt":1772409600800,"expiresAt":1775001600800,"changes":{"inserted":0,"updated":1,"deleted":0},"children":[{"table":"stops","number":2,"changes":{"inserted":0,"updated":0,"deleted":1}}],"number":2,"ids":[0,4]}', '{"before":{"caughtUp":"814b48bbd9099ad2eb5d0e5e907442758246904d1ca5349fdab7522beff0ec7e","generation":"1.0/1.0","clocks":{"readAt":1772409600743,"since":1772409600000,"changedAt":1772409600743,"sourceTime":null,"sourceChangedAt":1772409600743,"sourceModifiedAt":null}},"digest":"e6fd6570d12f2ef10eee5634"}');
INSERT INTO public.freshet_releases VALUES ('fares_copy', 1, 'follower', 1772409600000, 0, '{"job":"follower","run":{"id":"8","fence":1772409600000},"publishedAt":1772409600357,"expiresAt":1775001600357,"changes":{"inserted":20,"updated":0,"deleted":0},"number":1,"ids":[0,0],"mark":"first load"}', '{"digest":"f93596f9500d39a6248db6aa"}');
INSERT INTO public.freshet_releases VALUES ('stops', 3, 'fares', 1772409600002, 1, '{"job":"fares","run":{"id":"9","fence":1772409600002},"publishedAt":1772409600567,"expiresAt":1775001600567,"changes":{"inserted":0,"updated":0,"deleted":1},"number":3,"ids":[82,162]}', '{"before":{"caughtUp":"814b48bbd9099ad2eb5d0e5e907442758246904d1ca5349fdab7522beff0ec7e","generation":"1.0/1.0","clocks":{"readAt":1772409600803,"since":1772409600000,"changedAt":1772409600803,"sourceTime":null,"sourceChangedAt":1772409600803,"sourceModifiedAt":null}},"digest":"2ba80423276535077dd92585"}');
INSERT INTO public.freshet_releases VALUES ('fares', 3, 'fares', 1772409600002, 1, '{"job":"fares","run":{"id":"9","fence":1772409600002},"publishedAt":1772409600570,"expiresAt":1775001600570,"changes":{"inserted":0,"updated":1,"deleted":0},"children":[{"table":"stops","number":3,"changes":{"inserted":0,"updated":0,"deleted":1}}],"number":3,"ids":[4,10]}', '{"before":{"caughtUp":"814b48bbd9099ad2eb5d0e5e907442758246904d1ca5349fdab7522beff0ec7e","generation":"1.0/1.0","clocks":{"readAt":1772409600803,"since":1772409600000,"changedAt":1772409600803,"sourceTime":null,"sourceChangedAt":1772409600803,"sourceModifiedAt":null}},"digest":"e6fd6570d12f2ef10eee5634"}');
INSERT INTO public.freshet_releases VALUES ('stops', 4, 'fares', 1772409600003, 1, '{"job":"fares","run":{"id":"10","fence":1772409600003},"publishedAt":1772409600546,"expiresAt":1775001600546,"changes":{"inserted":1,"updated":0,"deleted":0},"undoes":3,"number":4,"ids":[162,166]}', '{"before":{"caughtUp":"814b48bbd9099ad2eb5d0e5e907442758246904d1ca5349fdab7522beff0ec7e","generation":"1.0/1.0","clocks":{"readAt":1772409600575,"since":1772409600000,"changedAt":1772409600575,"sourceTime":null,"sourceChangedAt":1772409600575,"sourceModifiedAt":null}},"digest":"a10a68525b48f9551d5ed6e5"}');
INSERT INTO public.freshet_releases VALUES ('fares', 4, 'fares', 1772409600003, 1, '{"job":"fares","run":{"id":"10","fence":1772409600003},"publishedAt":1772409600552,"expiresAt":1775001600552,"changes":{"inserted":0,"updated":1,"deleted":0},"undoes":3,"leftAlone":0,"children":[{"table":"stops","number":4,"changes":{"inserted":1,"updated":0,"deleted":0}}],"number":4,"ids":[10,14]}', '{"before":{"caughtUp":"814b48bbd9099ad2eb5d0e5e907442758246904d1ca5349fdab7522beff0ec7e","generation":"1.0/1.0","clocks":{"readAt":1772409600575,"since":1772409600000,"changedAt":1772409600575,"sourceTime":null,"sourceChangedAt":1772409600575,"sourceModifiedAt":null}},"digest":"e6fd6570d12f2ef10eee5634"}');
INSERT INTO public.freshet_releases VALUES ('buoys', 1, 'buoys', 1772409600000, 0, '{"job":"buoys","run":{"id":"12","fence":1772409600000},"publishedAt":1772409600418,"expiresAt":1775001600418,"changes":{"inserted":60,"updated":0,"deleted":0},"number":1,"ids":[0,0],"mark":"first load"}', '{"digest":"0c0591a36665514387da30bf"}');
INSERT INTO public.freshet_releases VALUES ('many', 1, 'many', 1772409600000, 0, '{"job":"many","run":{"id":"15","fence":1772409600000},"publishedAt":1772409600483,"expiresAt":1775001600483,"changes":{"inserted":1000,"updated":0,"deleted":0},"number":1,"ids":[0,0],"mark":"first load"}', '{"digest":"40e289f0e064f990bb7eb5d5"}');
INSERT INTO public.freshet_releases VALUES ('newer', 1, 'newer', 1772452800000, 0, '{"job":"newer","run":{"id":"29","fence":1772452800000},"publishedAt":1772452800446,"expiresAt":1775044800446,"changes":{"inserted":20,"updated":0,"deleted":0},"number":1,"ids":[0,0],"mark":"first load"}', '{"digest":"cc03e3025980f842aee0fb56"}');
INSERT INTO public.freshet_releases VALUES ('asking', 1, 'asking', 1772452800000, 0, '{"job":"asking","run":{"id":"30","fence":1772452800000},"publishedAt":1772452800363,"expiresAt":1775044800363,"changes":{"inserted":1,"updated":0,"deleted":0},"number":1,"ids":[0,0],"mark":"first load"}', '{"digest":"d220d8032fff1720b70713e0"}');
INSERT INTO public.freshet_runs VALUES (1, 'outside', 'SUCCESS', 'EXTERNAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'external', '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (2, 'kinds', 'PARTIAL', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:15553:ee7bb8', '{"read":3,"inserted":2,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":1,"held":0}', NULL, '1 of 3 rows rejected. The first is at line 4, column id ("three"): Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`.', NULL, NULL, '[{"location":"line 4","column":"id","value":"three","reason":"Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`."}]', '[{"at":1798845870548,"level":"debug","message":"The header is line 1."}]', 'PUBLISHED', '{"inserted":2,"updated":0,"deleted":0,"dataId":"2","discardMovesCursor":false}', NULL, 1772409600797, 1, NULL, NULL, NULL, NULL, NULL, '[{"column":"id","reason":"Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`.","count":1,"examples":[{"location":"line 4","column":"id","value":"three","reason":"Not a number. If it stands for no value, list it in `nulls`; a unit or currency sign must be taken off in `transform`."}]}]', NULL, NULL);
INSERT INTO public.freshet_runs VALUES (3, 'charges', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:15553:ee7bb8', '{"read":5,"inserted":2,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, '[]', '[{"at":1798845871624,"level":"debug","message":"The header is line 1."}]', NULL, NULL, NULL, 1772409600000, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (4, 'regions', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:15553:ee7bb8', '{"read":4,"inserted":4,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, '[]', '[]', 'PUBLISHED', '{"inserted":4,"updated":0,"deleted":0,"dataId":"4","discardMovesCursor":false}', NULL, 1772409600447, 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (5, 'shops', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:15553:ee7bb8', '{"read":20,"inserted":20,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, '[]', '[{"at":1798845872967,"level":"debug","message":"The header is line 1."}]', 'PUBLISHED', '{"inserted":20,"updated":0,"deleted":0,"dataId":"5","discardMovesCursor":false}', NULL, 1772409600590, 4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (6, 'fares', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:15553:ee7bb8', '{"read":60,"inserted":60,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, '[]', '[]', 'PUBLISHED', '{"inserted":60,"updated":0,"deleted":0,"dataId":"6","discardMovesCursor":false}', NULL, 1772409600744, 5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (7, 'fares', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600001, 1772409600000, 'host:15553:ee7bb8', '{"read":59,"inserted":0,"updated":1,"unchanged":58,"deleted":1,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, '[]', '[]', 'PUBLISHED', '{"inserted":0,"updated":1,"deleted":1,"dataId":"7","discardMovesCursor":false}', NULL, 1772409600803, 6, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (8, 'follower', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:15553:ee7bb8', '{"read":20,"inserted":20,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, 'Every row of fares is given as an INSERT, since the job has no position in its journal.', NULL, NULL, '[]', '[{"at":1798845875821,"level":"info","message":"Every row of fares is given as an INSERT, since the job has no position in its journal."}]', 'PUBLISHED', '{"inserted":20,"updated":0,"deleted":0,"dataId":"8","discardMovesCursor":false}', NULL, 1772409600376, 7, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (9, 'fares', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600002, 1772409600000, 'host:15553:ee7bb8', '{"read":58,"inserted":0,"updated":1,"unchanged":57,"deleted":1,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, '[]', '[]', 'UNDONE', '{"inserted":0,"updated":1,"deleted":1,"dataId":"9","discardMovesCursor":false,"leftAlone":0}', NULL, 1772409600575, 8, 10, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (10, 'fares', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600003, 1772409600000, 'host:15553:ee7bb8', '{"read":0,"inserted":1,"updated":1,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, 'The changes of run 9 were taken back.', NULL, NULL, '[]', '[]', 'PUBLISHED', '{"inserted":1,"updated":1,"deleted":0,"dataId":"10","discardMovesCursor":false,"leftAlone":0}', NULL, 1772409600552, 9, NULL, 'undo', 9, 'A slip.', NULL, NULL, NULL, '{"expect":"1772409600002"}');
INSERT INTO public.freshet_runs VALUES (12, 'buoys', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:15553:ee7bb8', '{"read":60,"inserted":60,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, '[]', '[{"at":1798845879763,"level":"debug","message":"The header is line 1."}]', 'PUBLISHED', '{"inserted":60,"updated":0,"deleted":0,"dataId":"12","discardMovesCursor":false}', NULL, 1772409600435, 10, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (30, 'asking', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772452800000, NULL, NULL, NULL, 1772452800000, 1772452800000, 1772452800000, 'host:15553:ee7bb8', '{"read":1,"inserted":1,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, '[]', '[]', 'PUBLISHED', '{"inserted":1,"updated":0,"deleted":0,"dataId":"30","discardMovesCursor":false}', NULL, 1772452800368, 13, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (31, 'listed', 'INCOMPLETE', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772452800000, NULL, NULL, NULL, 1772452800000, 1772452800000, 1772452800000, 'host:15553:ee7bb8', '{"read":3,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, 'The quota ran out after 3 rows. It is parked, and goes on at 2026-03-05 00:00:00 UTC. GET http://127.0.0.1:42579/look-up?id=4 answered 429 Too Many Requests: "{"place":"before"}". It asks for a wait of 2d 12h.', NULL, NULL, '[]', '[]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"until":1772668800391,"done":3}', NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (33, 'located', 'INCOMPLETE', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772452800000, NULL, NULL, NULL, 1772452800000, 1772452800000, 1772452800000, 'host:15553:ee7bb8', '{"read":7,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, 'The quota ran out after 7 rows. It is parked, and goes on at 2026-03-05 00:00:00 UTC. GET http://127.0.0.1:42579/look-up?id=8 answered 429 Too Many Requests: "{"place":"before"}". It asks for a wait of 2d 12h.', NULL, NULL, '[]', '[{"at":1798845886721,"level":"info","message":"Every row of fares is given as an INSERT, since the job has no position in its journal."}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"until":1772668800626,"done":7}', NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (11, 'fares', 'INCOMPLETE', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600004, 1772409600000, 'host:15553:ee7bb8', '{"read":59,"inserted":0,"updated":0,"unchanged":39,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":20}', NULL, 'Held, not published: Column "price" was multiplied by about 100 in 20 of 20 rows, far more than the usual 0: "2.25" → "225", "3.25" → "325", "4.25" → "425". If that is how it behaves, approve the release and the audit learns it, or set audit: false on the column.', NULL, NULL, '[]', '[]', 'HELD', '{"inserted":0,"updated":20,"deleted":0,"dataId":"11","discardMovesCursor":false,"waiting":{"inserted":0,"updated":20,"deleted":0,"version":"zalot9ggfqm"}}', '[{"kind":"LEAPT","column":"price","holds":"release","rows":20,"message":"Column \"price\" was multiplied by about 100 in 20 of 20 rows, far more than the usual 0: \"2.25\" → \"225\", \"3.25\" → \"325\", \"4.25\" → \"425\". If that is how it behaves, approve the release and the audit learns it, or set audit: false on the column.","examples":[{"key":{"id":"1"},"before":"2.25","after":"225"},{"key":{"id":"3"},"before":"3.25","after":"325"},{"key":{"id":"4"},"before":"4.25","after":"425"}],"share":1,"earlierShares":[0,0],"lessons":[{"column":"price","sign":"scaled","share":1}]}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (13, 'buoys', 'PARTIAL', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600001, 1772409600000, 'host:15553:ee7bb8', '{"read":60,"inserted":0,"updated":0,"unchanged":58,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":2}', NULL, '2 rows are held for a decision: Column "lat" is far outside its usual 51.4 to 51.99 in 2 of 60 rows: "51.51" → "5.13" in row "11", "51.52" → "5.16" in row "12". If that is how it behaves, approve the rows and the audit learns it, or set audit: false on the column. Column "lon" is far outside its usual 4.8 to 6.57 in 2 of 60 rows: "5.13" → "51.51" in row "11", "5.16" → "51.52" in row "12". If that is how it behaves, approve the rows and the audit learns it, or set audit: false on the column.', NULL, NULL, '[]', '[{"at":1798845880570,"level":"debug","message":"The header is line 1."}]', 'HELD', '{"inserted":0,"updated":1,"deleted":0,"dataId":"13","discardMovesCursor":false,"waiting":{"inserted":0,"updated":1,"deleted":0,"version":"1hhad3us2gfg5"}}', '[{"kind":"STRAYED","column":"lat","holds":"rows","rows":1,"message":"Column \"lat\" is far outside its usual 51.4 to 51.99 in 2 of 60 rows: \"51.51\" → \"5.13\" in row \"11\", \"51.52\" → \"5.16\" in row \"12\". If that is how it behaves, approve the rows and the audit learns it, or set audit: false on the column.","examples":[{"key":{"id":"11"},"before":"51.51","after":"5.13"},{"key":{"id":"12"},"before":"51.52","after":"5.16"}],"share":0.03333333333333333,"earlierShares":[],"lessons":[{"column":"lat","sign":"range","share":0,"reach":5.13},{"column":"lat","sign":"range","share":0,"reach":5.16}]},{"kind":"STRAYED","column":"lon","holds":"rows","rows":1,"message":"Column \"lon\" is far outside its usual 4.8 to 6.57 in 2 of 60 rows: \"5.13\" → \"51.51\" in row \"11\", \"5.16\" → \"51.52\" in row \"12\". If that is how it behaves, approve the rows and the audit learns it, or set audit: false on the column.","examples":[{"key":{"id":"11"},"before":"5.13","after":"51.51"},{"key":{"id":"12"},"before":"5.16","after":"51.52"}],"share":0.03333333333333333,"earlierShares":[],"lessons":[{"column":"lon","sign":"range","share":0,"reach":51.51},{"column":"lon","sign":"range","share":0,"reach":51.52}]}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (14, 'buoys', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600002, 1772409600000, 'host:15553:ee7bb8', '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":1}', NULL, 'Discarded 1 held row.', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, NULL, NULL, 'discard', 13, NULL, NULL, NULL, NULL, '{"keys":[{"id":"12"}]}');
INSERT INTO public.freshet_runs VALUES (15, 'many', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'host:15553:ee7bb8', '{"read":1000,"inserted":1000,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, '[]', '[]', 'PUBLISHED', '{"inserted":1000,"updated":0,"deleted":0,"dataId":"15","discardMovesCursor":false}', NULL, 1772409600488, 11, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (16, 'tides', 'SUCCESS', 'EXTERNAL', 'admin', '{}', false, false, false, 1, 1772409600000, NULL, NULL, NULL, 1772409600000, 1772409600000, 1772409600000, 'external', '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (17, 'tides', 'SUCCESS', 'EXTERNAL', 'admin', '{}', false, false, false, 1, 1772413200000, NULL, NULL, NULL, 1772413200000, 1772413200000, 1772413200000, 'external', '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (18, 'tides', 'SUCCESS', 'EXTERNAL', 'admin', '{}', false, false, false, 1, 1772416800000, NULL, NULL, NULL, 1772416800000, 1772416800000, 1772416800000, 'external', '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (19, 'tides', 'SUCCESS', 'EXTERNAL', 'admin', '{}', false, false, false, 1, 1772420400000, NULL, NULL, NULL, 1772420400000, 1772420400000, 1772420400000, 'external', '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (20, 'tides', 'SUCCESS', 'EXTERNAL', 'admin', '{}', false, false, false, 1, 1772424000000, NULL, NULL, NULL, 1772424000000, 1772424000000, 1772424000000, 'external', '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (21, 'tides', 'SUCCESS', 'EXTERNAL', 'admin', '{}', false, false, false, 1, 1772427600000, NULL, NULL, NULL, 1772427600000, 1772427600000, 1772427600000, 'external', '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (22, 'tides', 'SUCCESS', 'EXTERNAL', 'admin', '{}', false, false, false, 1, 1772431200000, NULL, NULL, NULL, 1772431200000, 1772431200000, 1772431200000, 'external', '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (23, 'tides', 'SUCCESS', 'EXTERNAL', 'admin', '{}', false, false, false, 1, 1772434800000, NULL, NULL, NULL, 1772434800000, 1772434800000, 1772434800000, 'external', '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (24, 'paused', 'SKIPPED', 'SCHEDULE', NULL, '{}', false, false, false, 1, 1772438400000, 1772420400000, 1, 1772420400000, NULL, NULL, 1772438400000, NULL, '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, 'The job was paused.', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (25, 'tides', 'SUCCESS', 'EXTERNAL', 'admin', '{}', false, false, false, 1, 1772438400000, NULL, NULL, NULL, 1772438400000, 1772438400000, 1772438400000, 'external', '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (26, 'tides', 'SUCCESS', 'EXTERNAL', 'admin', '{}', false, false, false, 1, 1772442000000, NULL, NULL, NULL, 1772442000000, 1772442000000, 1772442000000, 'external', '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (27, 'tides', 'SUCCESS', 'EXTERNAL', 'admin', '{}', false, false, false, 1, 1772445600000, NULL, NULL, NULL, 1772445600000, 1772445600000, 1772445600000, 'external', '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (28, 'tides', 'SUCCESS', 'EXTERNAL', 'admin', '{}', false, false, false, 1, 1772449200000, NULL, NULL, NULL, 1772449200000, 1772449200000, 1772449200000, 'external', '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (29, 'newer', 'SUCCESS', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772452800000, NULL, NULL, NULL, 1772452800000, 1772452800000, 1772452800000, 'host:15553:ee7bb8', '{"read":20,"inserted":20,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, '[]', '[]', 'PUBLISHED', '{"inserted":20,"updated":0,"deleted":0,"dataId":"29","discardMovesCursor":false}', NULL, 1772452800454, 12, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (32, 'listed', 'QUEUED', 'RETRY', 'admin', '{}', false, false, false, 1, 1772452800000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (34, 'located', 'QUEUED', 'RETRY', 'admin', '{}', false, false, false, 1, 1772452800000, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (35, 'shops', 'FAILED', 'MANUAL', 'admin', '{}', false, false, false, 1, 1772452800000, NULL, NULL, NULL, 1772452800000, 1772452800000, 1772452800000, 'host:15553:ee7bb8', '{"read":20,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, 'The transform threw at line 25: Cannot read properties of undefined (reading ''such'')', NULL, NULL, '[]', '[{"at":1798845887587,"level":"debug","message":"The header is line 1."},{"at":1798845887690,"level":"debug","message":"TypeError: Cannot read properties of undefined (reading ''such'')\n    at Transformer.transform (/project/jobs/shops.ts:6:62)\n    at Transformer.runLane (/freshet/dist/src/sync/pass/transform.js:90:31)\n    at /freshet/dist/src/sync/pass/transform.js:57:61\n    at Array.map (<anonymous>)\n    at Transformer.chunksOf (/freshet/dist/src/sync/pass/transform.js:57:42)\n    at chunksOf.next (<anonymous>)\n    at Intake.chunks (/freshet/dist/src/sync/pass/intake.js:79:36)\n    at async Intake.readToEnd (/freshet/dist/src/sync/pass/intake.js:40:26)\n    at async PassRunner.readPass (/freshet/dist/src/sync/pass/pass-runner.js:86:21)\n    at async PassRunner.outcome (/freshet/dist/src/sync/pass/pass-runner.js:41:23)"}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (36, 'paused', 'SKIPPED', 'SCHEDULE', NULL, '{}', false, false, false, 1, 1772625600000, 1772506800000, 1, 1772506800000, NULL, NULL, 1772625600000, NULL, '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, '1 slot went by while no instance could run the job.', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_runs VALUES (37, 'paused', 'SKIPPED', 'SCHEDULE', NULL, '{}', false, false, false, 1, 1772625600000, 1772593200000, 1, 1772593200000, NULL, NULL, 1772625600000, NULL, '{"read":0,"inserted":0,"updated":0,"unchanged":0,"deleted":0,"filtered":0,"duplicates":0,"rejected":0,"held":0}', NULL, 'The job was paused.', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.freshet_statistics VALUES ('kinds', 'kinds', '{"rowCount":2,"groups":{"open":[{"value":"false","count":1},{"value":"true","count":1}]}}', 1772409600000, NULL, NULL, 2, NULL);
INSERT INTO public.freshet_statistics VALUES ('charges', 'charges', '{"rowCount":2,"groups":{"tags":[{"value":null,"count":1},{"value":"start_unknown","count":1}]},"details":{"open":1,"overdue":0,"untagged":1,"untaggedSeconds":3600}}', 1772409600000, NULL, NULL, 2, NULL);
INSERT INTO public.freshet_statistics VALUES ('regions', 'regions', '{"rowCount":4,"groups":{}}', 1772409600000, NULL, NULL, 4, NULL);
INSERT INTO public.freshet_statistics VALUES ('follower', 'fares_copy', '{"rowCount":20,"groups":{}}', 1772409600000, NULL, NULL, 20, NULL);
INSERT INTO public.freshet_statistics VALUES ('fares', 'fares', '{"rowCount":20,"groups":{},"childRows":{"stops":39}}', 1772409600000, NULL, NULL, 20, NULL);
INSERT INTO public.freshet_statistics VALUES ('buoys', 'buoys', '{"rowCount":60,"groups":{}}', 1772409600000, NULL, NULL, 60, NULL);
INSERT INTO public.freshet_statistics VALUES ('many', 'many', '{"rowCount":1000,"groups":{}}', 1772409600000, NULL, NULL, 1000, NULL);
INSERT INTO public.freshet_statistics VALUES ('newer', 'newer', '{"rowCount":20,"groups":{}}', 1772452800000, NULL, NULL, 20, NULL);
INSERT INTO public.freshet_statistics VALUES ('asking', 'asking', '{"rowCount":1,"groups":{}}', 1772452800000, NULL, NULL, 1, NULL);
INSERT INTO public.freshet_statistics VALUES ('listed', 'listed', '{"rowCount":0,"groups":{}}', 1772452800000, NULL, NULL, 0, NULL);
INSERT INTO public.freshet_statistics VALUES ('located', 'located', '{"rowCount":0,"groups":{}}', 1772452800000, NULL, NULL, 0, NULL);
INSERT INTO public.freshet_statistics VALUES ('shops', 'shops', '{"rowCount":20,"groups":{}}', 1772452800000, NULL, NULL, 20, NULL);
INSERT INTO public.freshet_tables VALUES ('kinds', '{"rows":2,"losses":0,"created":1,"lastRelease":1,"pruned":0,"lastId":0,"prunedId":0,"entries":0,"columns":{"kinds":["id","name","price","open","day","at","tags"]}}');
INSERT INTO public.freshet_tables VALUES ('regions', '{"rows":4,"losses":0,"created":1,"lastRelease":1,"pruned":0,"lastId":0,"prunedId":0,"entries":0,"columns":{"regions":["id"]}}');
INSERT INTO public.freshet_tables VALUES ('shops', '{"rows":20,"losses":0,"created":1,"lastRelease":1,"pruned":0,"lastId":0,"prunedId":0,"entries":0,"columns":{"shops":["id","name"]}}');
INSERT INTO public.freshet_tables VALUES ('fares_copy', '{"rows":20,"losses":0,"created":1,"lastRelease":1,"pruned":0,"lastId":0,"prunedId":0,"entries":0,"columns":{"follower":["id","price"]}}');
INSERT INTO public.freshet_tables VALUES ('stops', '{"rows":39,"losses":0,"created":1,"lastRelease":4,"pruned":0,"lastId":166,"prunedId":0,"entries":3,"columns":{"fares":["fare_id","no"]}}');
INSERT INTO public.freshet_tables VALUES ('fares', '{"rows":20,"losses":0,"created":1,"lastRelease":4,"pruned":0,"lastId":14,"prunedId":0,"entries":3,"columns":{"fares":["id","price"]}}');
INSERT INTO public.freshet_tables VALUES ('buoys', '{"rows":60,"losses":0,"created":1,"lastRelease":1,"pruned":0,"lastId":0,"prunedId":0,"entries":0,"columns":{"buoys":["id","lat","lon"]}}');
INSERT INTO public.freshet_tables VALUES ('many', '{"rows":1000,"losses":0,"created":1,"lastRelease":1,"pruned":0,"lastId":0,"prunedId":0,"entries":0,"columns":{"many":["id"]}}');
INSERT INTO public.freshet_tables VALUES ('newer', '{"rows":20,"losses":0,"created":1,"lastRelease":1,"pruned":0,"lastId":0,"prunedId":0,"entries":0,"columns":{"newer":["id","price"]}}');
INSERT INTO public.freshet_tables VALUES ('asking', '{"rows":1,"losses":0,"created":1,"lastRelease":1,"pruned":0,"lastId":0,"prunedId":0,"entries":0,"columns":{"asking":["id"]}}');
INSERT INTO public.freshet_uptime VALUES ('16eff0');
INSERT INTO public.freshet_work_67c3770223ca_1772409600002_blame_659db6 VALUES (13, 'STRAYED:lat');
INSERT INTO public.freshet_work_67c3770223ca_1772409600002_blame_659db6 VALUES (13, 'STRAYED:lon');
INSERT INTO public.freshet_work_67c3770223ca_1772409600002_blame_d06ce3 VALUES (12, 'STRAYED:lat');
INSERT INTO public.freshet_work_67c3770223ca_1772409600002_blame_d06ce3 VALUES (12, 'STRAYED:lon');
INSERT INTO public.freshet_work_67c3770223ca_1772409600002_held_a45195 VALUES (26, 1772409600640, 'U', '12', 51.52, 5.16);
INSERT INTO public.freshet_work_67c3770223ca_1772409600002_held_a45195 VALUES (27, 1772409600640, 'U', '12', 5.16, 51.52);
INSERT INTO public.freshet_work_67c3770223ca_1772409600002_held_bc8e04 VALUES (24, 1772409600640, 'U', '11', 51.51, 5.13);
INSERT INTO public.freshet_work_67c3770223ca_1772409600002_held_bc8e04 VALUES (25, 1772409600640, 'U', '11', 5.13, 51.51);
INSERT INTO public.freshet_work_7edfdd5cc813_1772452800000_stage_930fc7 VALUES ('1', 'before', 1);
INSERT INTO public.freshet_work_7edfdd5cc813_1772452800000_stage_930fc7 VALUES ('2', 'before', 2);
INSERT INTO public.freshet_work_7edfdd5cc813_1772452800000_stage_930fc7 VALUES ('3', 'before', 3);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (1, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (2, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (3, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (4, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (5, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (6, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (7, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (8, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (9, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (10, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (11, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (12, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (13, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (14, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (15, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (16, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (17, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (18, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (19, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3 VALUES (20, 'LEAPT:price');
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (2, 1772409600871, 'U', 1, 2.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (4, 1772409600871, 'U', 2, 2.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (6, 1772409600871, 'U', 3, 3.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (8, 1772409600871, 'U', 4, 4.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (10, 1772409600871, 'U', 5, 5.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (12, 1772409600871, 'U', 6, 6.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (14, 1772409600871, 'U', 7, 7.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (16, 1772409600871, 'U', 8, 8.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (18, 1772409600871, 'U', 9, 9.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (20, 1772409600871, 'U', 10, 10.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (22, 1772409600871, 'U', 11, 11.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (24, 1772409600871, 'U', 12, 12.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (26, 1772409600871, 'U', 13, 13.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (28, 1772409600871, 'U', 14, 14.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (30, 1772409600871, 'U', 15, 15.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (32, 1772409600871, 'U', 16, 16.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (34, 1772409600871, 'U', 17, 17.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (36, 1772409600871, 'U', 18, 18.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (38, 1772409600871, 'U', 19, 19.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (40, 1772409600871, 'U', 20, 20.25);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (3, 1772409600871, 'U', 1, 225);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (5, 1772409600871, 'U', 2, 225);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (7, 1772409600871, 'U', 3, 325);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (9, 1772409600871, 'U', 4, 425);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (11, 1772409600871, 'U', 5, 525);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (13, 1772409600871, 'U', 6, 625);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (15, 1772409600871, 'U', 7, 725);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (17, 1772409600871, 'U', 8, 825);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (19, 1772409600871, 'U', 9, 925);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (21, 1772409600871, 'U', 10, 1025);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (23, 1772409600871, 'U', 11, 1125);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (25, 1772409600871, 'U', 12, 1225);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (27, 1772409600871, 'U', 13, 1325);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (29, 1772409600871, 'U', 14, 1425);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (31, 1772409600871, 'U', 15, 1525);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (33, 1772409600871, 'U', 16, 1625);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (35, 1772409600871, 'U', 17, 1725);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (37, 1772409600871, 'U', 18, 1825);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (39, 1772409600871, 'U', 19, 1925);
INSERT INTO public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 VALUES (41, 1772409600871, 'U', 20, 2025);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('2', 'Shop 2', NULL, 1);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('3', 'Shop 3', NULL, 2);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('4', 'Shop 4', NULL, 3);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('5', 'Shop 5', NULL, 4);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('6', 'Shop 6', NULL, 5);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('7', 'Shop 7', NULL, 6);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('8', 'Shop 8', NULL, 7);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('9', 'Shop 9', NULL, 8);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('10', 'Shop 10', NULL, 9);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('11', 'Shop 11', NULL, 10);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('12', 'Shop 12', NULL, 11);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('13', 'Shop 13', NULL, 12);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('14', 'Shop 14', NULL, 13);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('15', 'Shop 15', NULL, 14);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('16', 'Shop 16', NULL, 15);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('17', 'Shop 17', NULL, 16);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('18', 'Shop 18', NULL, 17);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('19', 'Shop 19', NULL, 18);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('20', 'Shop 20', NULL, 19);
INSERT INTO public.freshet_work_ca271a0c65c8_1772452800000_stage_d5fb63 VALUES ('21', 'Shop 21', NULL, 20);
INSERT INTO public.freshet_work_dfc08d507edb_1772452800000_stage_08a48a VALUES ('1', 'before', 1);
INSERT INTO public.freshet_work_dfc08d507edb_1772452800000_stage_08a48a VALUES ('2', 'before', 2);
INSERT INTO public.freshet_work_dfc08d507edb_1772452800000_stage_08a48a VALUES ('3', 'before', 3);
INSERT INTO public.freshet_work_dfc08d507edb_1772452800000_stage_08a48a VALUES ('4', 'before', 4);
INSERT INTO public.freshet_work_dfc08d507edb_1772452800000_stage_08a48a VALUES ('5', 'before', 5);
INSERT INTO public.freshet_work_dfc08d507edb_1772452800000_stage_08a48a VALUES ('6', 'before', 6);
INSERT INTO public.freshet_work_dfc08d507edb_1772452800000_stage_08a48a VALUES ('7', 'before', 7);
INSERT INTO public.kinds VALUES (9007199254740993, 'O''Neil 도서관', 0.1, true, '2026-02-28', '2026-03-01 10:00:00+00', '[1]');
INSERT INTO public.kinds VALUES (2, '007', NULL, false, NULL, NULL, NULL);
INSERT INTO public.many VALUES ('0');
INSERT INTO public.many VALUES ('1');
INSERT INTO public.many VALUES ('2');
INSERT INTO public.many VALUES ('3');
INSERT INTO public.many VALUES ('4');
INSERT INTO public.many VALUES ('5');
INSERT INTO public.many VALUES ('6');
INSERT INTO public.many VALUES ('7');
INSERT INTO public.many VALUES ('8');
INSERT INTO public.many VALUES ('9');
INSERT INTO public.many VALUES ('10');
INSERT INTO public.many VALUES ('11');
INSERT INTO public.many VALUES ('12');
INSERT INTO public.many VALUES ('13');
INSERT INTO public.many VALUES ('14');
INSERT INTO public.many VALUES ('15');
INSERT INTO public.many VALUES ('16');
INSERT INTO public.many VALUES ('17');
INSERT INTO public.many VALUES ('18');
INSERT INTO public.many VALUES ('19');
INSERT INTO public.many VALUES ('20');
INSERT INTO public.many VALUES ('21');
INSERT INTO public.many VALUES ('22');
INSERT INTO public.many VALUES ('23');
INSERT INTO public.many VALUES ('24');
INSERT INTO public.many VALUES ('25');
INSERT INTO public.many VALUES ('26');
INSERT INTO public.many VALUES ('27');
INSERT INTO public.many VALUES ('28');
INSERT INTO public.many VALUES ('29');
INSERT INTO public.many VALUES ('30');
INSERT INTO public.many VALUES ('31');
INSERT INTO public.many VALUES ('32');
INSERT INTO public.many VALUES ('33');
INSERT INTO public.many VALUES ('34');
INSERT INTO public.many VALUES ('35');
INSERT INTO public.many VALUES ('36');
INSERT INTO public.many VALUES ('37');
INSERT INTO public.many VALUES ('38');
INSERT INTO public.many VALUES ('39');
INSERT INTO public.many VALUES ('40');
INSERT INTO public.many VALUES ('41');
INSERT INTO public.many VALUES ('42');
INSERT INTO public.many VALUES ('43');
INSERT INTO public.many VALUES ('44');
INSERT INTO public.many VALUES ('45');
INSERT INTO public.many VALUES ('46');
INSERT INTO public.many VALUES ('47');
INSERT INTO public.many VALUES ('48');
INSERT INTO public.many VALUES ('49');
INSERT INTO public.many VALUES ('50');
INSERT INTO public.many VALUES ('51');
INSERT INTO public.many VALUES ('52');
INSERT INTO public.many VALUES ('53');
INSERT INTO public.many VALUES ('54');
INSERT INTO public.many VALUES ('55');
INSERT INTO public.many VALUES ('56');
INSERT INTO public.many VALUES ('57');
INSERT INTO public.many VALUES ('58');
INSERT INTO public.many VALUES ('59');
INSERT INTO public.many VALUES ('60');
INSERT INTO public.many VALUES ('61');
INSERT INTO public.many VALUES ('62');
INSERT INTO public.many VALUES ('63');
INSERT INTO public.many VALUES ('64');
INSERT INTO public.many VALUES ('65');
INSERT INTO public.many VALUES ('66');
INSERT INTO public.many VALUES ('67');
INSERT INTO public.many VALUES ('68');
INSERT INTO public.many VALUES ('69');
INSERT INTO public.many VALUES ('70');
INSERT INTO public.many VALUES ('71');
INSERT INTO public.many VALUES ('72');
INSERT INTO public.many VALUES ('73');
INSERT INTO public.many VALUES ('74');
INSERT INTO public.many VALUES ('75');
INSERT INTO public.many VALUES ('76');
INSERT INTO public.many VALUES ('77');
INSERT INTO public.many VALUES ('78');
INSERT INTO public.many VALUES ('79');
INSERT INTO public.many VALUES ('80');
INSERT INTO public.many VALUES ('81');
INSERT INTO public.many VALUES ('82');
INSERT INTO public.many VALUES ('83');
INSERT INTO public.many VALUES ('84');
INSERT INTO public.many VALUES ('85');
INSERT INTO public.many VALUES ('86');
INSERT INTO public.many VALUES ('87');
INSERT INTO public.many VALUES ('88');
INSERT INTO public.many VALUES ('89');
INSERT INTO public.many VALUES ('90');
INSERT INTO public.many VALUES ('91');
INSERT INTO public.many VALUES ('92');
INSERT INTO public.many VALUES ('93');
INSERT INTO public.many VALUES ('94');
INSERT INTO public.many VALUES ('95');
INSERT INTO public.many VALUES ('96');
INSERT INTO public.many VALUES ('97');
INSERT INTO public.many VALUES ('98');
INSERT INTO public.many VALUES ('99');
INSERT INTO public.many VALUES ('100');
INSERT INTO public.many VALUES ('101');
INSERT INTO public.many VALUES ('102');
INSERT INTO public.many VALUES ('103');
INSERT INTO public.many VALUES ('104');
INSERT INTO public.many VALUES ('105');
INSERT INTO public.many VALUES ('106');
INSERT INTO public.many VALUES ('107');
INSERT INTO public.many VALUES ('108');
INSERT INTO public.many VALUES ('109');
INSERT INTO public.many VALUES ('110');
INSERT INTO public.many VALUES ('111');
INSERT INTO public.many VALUES ('112');
INSERT INTO public.many VALUES ('113');
INSERT INTO public.many VALUES ('114');
INSERT INTO public.many VALUES ('115');
INSERT INTO public.many VALUES ('116');
INSERT INTO public.many VALUES ('117');
INSERT INTO public.many VALUES ('118');
INSERT INTO public.many VALUES ('119');
INSERT INTO public.many VALUES ('120');
INSERT INTO public.many VALUES ('121');
INSERT INTO public.many VALUES ('122');
INSERT INTO public.many VALUES ('123');
INSERT INTO public.many VALUES ('124');
INSERT INTO public.many VALUES ('125');
INSERT INTO public.many VALUES ('126');
INSERT INTO public.many VALUES ('127');
INSERT INTO public.many VALUES ('128');
INSERT INTO public.many VALUES ('129');
INSERT INTO public.many VALUES ('130');
INSERT INTO public.many VALUES ('131');
INSERT INTO public.many VALUES ('132');
INSERT INTO public.many VALUES ('133');
INSERT INTO public.many VALUES ('134');
INSERT INTO public.many VALUES ('135');
INSERT INTO public.many VALUES ('136');
INSERT INTO public.many VALUES ('137');
INSERT INTO public.many VALUES ('138');
INSERT INTO public.many VALUES ('139');
INSERT INTO public.many VALUES ('140');
INSERT INTO public.many VALUES ('141');
INSERT INTO public.many VALUES ('142');
INSERT INTO public.many VALUES ('143');
INSERT INTO public.many VALUES ('144');
INSERT INTO public.many VALUES ('145');
INSERT INTO public.many VALUES ('146');
INSERT INTO public.many VALUES ('147');
INSERT INTO public.many VALUES ('148');
INSERT INTO public.many VALUES ('149');
INSERT INTO public.many VALUES ('150');
INSERT INTO public.many VALUES ('151');
INSERT INTO public.many VALUES ('152');
INSERT INTO public.many VALUES ('153');
INSERT INTO public.many VALUES ('154');
INSERT INTO public.many VALUES ('155');
INSERT INTO public.many VALUES ('156');
INSERT INTO public.many VALUES ('157');
INSERT INTO public.many VALUES ('158');
INSERT INTO public.many VALUES ('159');
INSERT INTO public.many VALUES ('160');
INSERT INTO public.many VALUES ('161');
INSERT INTO public.many VALUES ('162');
INSERT INTO public.many VALUES ('163');
INSERT INTO public.many VALUES ('164');
INSERT INTO public.many VALUES ('165');
INSERT INTO public.many VALUES ('166');
INSERT INTO public.many VALUES ('167');
INSERT INTO public.many VALUES ('168');
INSERT INTO public.many VALUES ('169');
INSERT INTO public.many VALUES ('170');
INSERT INTO public.many VALUES ('171');
INSERT INTO public.many VALUES ('172');
INSERT INTO public.many VALUES ('173');
INSERT INTO public.many VALUES ('174');
INSERT INTO public.many VALUES ('175');
INSERT INTO public.many VALUES ('176');
INSERT INTO public.many VALUES ('177');
INSERT INTO public.many VALUES ('178');
INSERT INTO public.many VALUES ('179');
INSERT INTO public.many VALUES ('180');
INSERT INTO public.many VALUES ('181');
INSERT INTO public.many VALUES ('182');
INSERT INTO public.many VALUES ('183');
INSERT INTO public.many VALUES ('184');
INSERT INTO public.many VALUES ('185');
INSERT INTO public.many VALUES ('186');
INSERT INTO public.many VALUES ('187');
INSERT INTO public.many VALUES ('188');
INSERT INTO public.many VALUES ('189');
INSERT INTO public.many VALUES ('190');
INSERT INTO public.many VALUES ('191');
INSERT INTO public.many VALUES ('192');
INSERT INTO public.many VALUES ('193');
INSERT INTO public.many VALUES ('194');
INSERT INTO public.many VALUES ('195');
INSERT INTO public.many VALUES ('196');
INSERT INTO public.many VALUES ('197');
INSERT INTO public.many VALUES ('198');
INSERT INTO public.many VALUES ('199');
INSERT INTO public.many VALUES ('200');
INSERT INTO public.many VALUES ('201');
INSERT INTO public.many VALUES ('202');
INSERT INTO public.many VALUES ('203');
INSERT INTO public.many VALUES ('204');
INSERT INTO public.many VALUES ('205');
INSERT INTO public.many VALUES ('206');
INSERT INTO public.many VALUES ('207');
INSERT INTO public.many VALUES ('208');
INSERT INTO public.many VALUES ('209');
INSERT INTO public.many VALUES ('210');
INSERT INTO public.many VALUES ('211');
INSERT INTO public.many VALUES ('212');
INSERT INTO public.many VALUES ('213');
INSERT INTO public.many VALUES ('214');
INSERT INTO public.many VALUES ('215');
INSERT INTO public.many VALUES ('216');
INSERT INTO public.many VALUES ('217');
INSERT INTO public.many VALUES ('218');
INSERT INTO public.many VALUES ('219');
INSERT INTO public.many VALUES ('220');
INSERT INTO public.many VALUES ('221');
INSERT INTO public.many VALUES ('222');
INSERT INTO public.many VALUES ('223');
INSERT INTO public.many VALUES ('224');
INSERT INTO public.many VALUES ('225');
INSERT INTO public.many VALUES ('226');
INSERT INTO public.many VALUES ('227');
INSERT INTO public.many VALUES ('228');
INSERT INTO public.many VALUES ('229');
INSERT INTO public.many VALUES ('230');
INSERT INTO public.many VALUES ('231');
INSERT INTO public.many VALUES ('232');
INSERT INTO public.many VALUES ('233');
INSERT INTO public.many VALUES ('234');
INSERT INTO public.many VALUES ('235');
INSERT INTO public.many VALUES ('236');
INSERT INTO public.many VALUES ('237');
INSERT INTO public.many VALUES ('238');
INSERT INTO public.many VALUES ('239');
INSERT INTO public.many VALUES ('240');
INSERT INTO public.many VALUES ('241');
INSERT INTO public.many VALUES ('242');
INSERT INTO public.many VALUES ('243');
INSERT INTO public.many VALUES ('244');
INSERT INTO public.many VALUES ('245');
INSERT INTO public.many VALUES ('246');
INSERT INTO public.many VALUES ('247');
INSERT INTO public.many VALUES ('248');
INSERT INTO public.many VALUES ('249');
INSERT INTO public.many VALUES ('250');
INSERT INTO public.many VALUES ('251');
INSERT INTO public.many VALUES ('252');
INSERT INTO public.many VALUES ('253');
INSERT INTO public.many VALUES ('254');
INSERT INTO public.many VALUES ('255');
INSERT INTO public.many VALUES ('256');
INSERT INTO public.many VALUES ('257');
INSERT INTO public.many VALUES ('258');
INSERT INTO public.many VALUES ('259');
INSERT INTO public.many VALUES ('260');
INSERT INTO public.many VALUES ('261');
INSERT INTO public.many VALUES ('262');
INSERT INTO public.many VALUES ('263');
INSERT INTO public.many VALUES ('264');
INSERT INTO public.many VALUES ('265');
INSERT INTO public.many VALUES ('266');
INSERT INTO public.many VALUES ('267');
INSERT INTO public.many VALUES ('268');
INSERT INTO public.many VALUES ('269');
INSERT INTO public.many VALUES ('270');
INSERT INTO public.many VALUES ('271');
INSERT INTO public.many VALUES ('272');
INSERT INTO public.many VALUES ('273');
INSERT INTO public.many VALUES ('274');
INSERT INTO public.many VALUES ('275');
INSERT INTO public.many VALUES ('276');
INSERT INTO public.many VALUES ('277');
INSERT INTO public.many VALUES ('278');
INSERT INTO public.many VALUES ('279');
INSERT INTO public.many VALUES ('280');
INSERT INTO public.many VALUES ('281');
INSERT INTO public.many VALUES ('282');
INSERT INTO public.many VALUES ('283');
INSERT INTO public.many VALUES ('284');
INSERT INTO public.many VALUES ('285');
INSERT INTO public.many VALUES ('286');
INSERT INTO public.many VALUES ('287');
INSERT INTO public.many VALUES ('288');
INSERT INTO public.many VALUES ('289');
INSERT INTO public.many VALUES ('290');
INSERT INTO public.many VALUES ('291');
INSERT INTO public.many VALUES ('292');
INSERT INTO public.many VALUES ('293');
INSERT INTO public.many VALUES ('294');
INSERT INTO public.many VALUES ('295');
INSERT INTO public.many VALUES ('296');
INSERT INTO public.many VALUES ('297');
INSERT INTO public.many VALUES ('298');
INSERT INTO public.many VALUES ('299');
INSERT INTO public.many VALUES ('300');
INSERT INTO public.many VALUES ('301');
INSERT INTO public.many VALUES ('302');
INSERT INTO public.many VALUES ('303');
INSERT INTO public.many VALUES ('304');
INSERT INTO public.many VALUES ('305');
INSERT INTO public.many VALUES ('306');
INSERT INTO public.many VALUES ('307');
INSERT INTO public.many VALUES ('308');
INSERT INTO public.many VALUES ('309');
INSERT INTO public.many VALUES ('310');
INSERT INTO public.many VALUES ('311');
INSERT INTO public.many VALUES ('312');
INSERT INTO public.many VALUES ('313');
INSERT INTO public.many VALUES ('314');
INSERT INTO public.many VALUES ('315');
INSERT INTO public.many VALUES ('316');
INSERT INTO public.many VALUES ('317');
INSERT INTO public.many VALUES ('318');
INSERT INTO public.many VALUES ('319');
INSERT INTO public.many VALUES ('320');
INSERT INTO public.many VALUES ('321');
INSERT INTO public.many VALUES ('322');
INSERT INTO public.many VALUES ('323');
INSERT INTO public.many VALUES ('324');
INSERT INTO public.many VALUES ('325');
INSERT INTO public.many VALUES ('326');
INSERT INTO public.many VALUES ('327');
INSERT INTO public.many VALUES ('328');
INSERT INTO public.many VALUES ('329');
INSERT INTO public.many VALUES ('330');
INSERT INTO public.many VALUES ('331');
INSERT INTO public.many VALUES ('332');
INSERT INTO public.many VALUES ('333');
INSERT INTO public.many VALUES ('334');
INSERT INTO public.many VALUES ('335');
INSERT INTO public.many VALUES ('336');
INSERT INTO public.many VALUES ('337');
INSERT INTO public.many VALUES ('338');
INSERT INTO public.many VALUES ('339');
INSERT INTO public.many VALUES ('340');
INSERT INTO public.many VALUES ('341');
INSERT INTO public.many VALUES ('342');
INSERT INTO public.many VALUES ('343');
INSERT INTO public.many VALUES ('344');
INSERT INTO public.many VALUES ('345');
INSERT INTO public.many VALUES ('346');
INSERT INTO public.many VALUES ('347');
INSERT INTO public.many VALUES ('348');
INSERT INTO public.many VALUES ('349');
INSERT INTO public.many VALUES ('350');
INSERT INTO public.many VALUES ('351');
INSERT INTO public.many VALUES ('352');
INSERT INTO public.many VALUES ('353');
INSERT INTO public.many VALUES ('354');
INSERT INTO public.many VALUES ('355');
INSERT INTO public.many VALUES ('356');
INSERT INTO public.many VALUES ('357');
INSERT INTO public.many VALUES ('358');
INSERT INTO public.many VALUES ('359');
INSERT INTO public.many VALUES ('360');
INSERT INTO public.many VALUES ('361');
INSERT INTO public.many VALUES ('362');
INSERT INTO public.many VALUES ('363');
INSERT INTO public.many VALUES ('364');
INSERT INTO public.many VALUES ('365');
INSERT INTO public.many VALUES ('366');
INSERT INTO public.many VALUES ('367');
INSERT INTO public.many VALUES ('368');
INSERT INTO public.many VALUES ('369');
INSERT INTO public.many VALUES ('370');
INSERT INTO public.many VALUES ('371');
INSERT INTO public.many VALUES ('372');
INSERT INTO public.many VALUES ('373');
INSERT INTO public.many VALUES ('374');
INSERT INTO public.many VALUES ('375');
INSERT INTO public.many VALUES ('376');
INSERT INTO public.many VALUES ('377');
INSERT INTO public.many VALUES ('378');
INSERT INTO public.many VALUES ('379');
INSERT INTO public.many VALUES ('380');
INSERT INTO public.many VALUES ('381');
INSERT INTO public.many VALUES ('382');
INSERT INTO public.many VALUES ('383');
INSERT INTO public.many VALUES ('384');
INSERT INTO public.many VALUES ('385');
INSERT INTO public.many VALUES ('386');
INSERT INTO public.many VALUES ('387');
INSERT INTO public.many VALUES ('388');
INSERT INTO public.many VALUES ('389');
INSERT INTO public.many VALUES ('390');
INSERT INTO public.many VALUES ('391');
INSERT INTO public.many VALUES ('392');
INSERT INTO public.many VALUES ('393');
INSERT INTO public.many VALUES ('394');
INSERT INTO public.many VALUES ('395');
INSERT INTO public.many VALUES ('396');
INSERT INTO public.many VALUES ('397');
INSERT INTO public.many VALUES ('398');
INSERT INTO public.many VALUES ('399');
INSERT INTO public.many VALUES ('400');
INSERT INTO public.many VALUES ('401');
INSERT INTO public.many VALUES ('402');
INSERT INTO public.many VALUES ('403');
INSERT INTO public.many VALUES ('404');
INSERT INTO public.many VALUES ('405');
INSERT INTO public.many VALUES ('406');
INSERT INTO public.many VALUES ('407');
INSERT INTO public.many VALUES ('408');
INSERT INTO public.many VALUES ('409');
INSERT INTO public.many VALUES ('410');
INSERT INTO public.many VALUES ('411');
INSERT INTO public.many VALUES ('412');
INSERT INTO public.many VALUES ('413');
INSERT INTO public.many VALUES ('414');
INSERT INTO public.many VALUES ('415');
INSERT INTO public.many VALUES ('416');
INSERT INTO public.many VALUES ('417');
INSERT INTO public.many VALUES ('418');
INSERT INTO public.many VALUES ('419');
INSERT INTO public.many VALUES ('420');
INSERT INTO public.many VALUES ('421');
INSERT INTO public.many VALUES ('422');
INSERT INTO public.many VALUES ('423');
INSERT INTO public.many VALUES ('424');
INSERT INTO public.many VALUES ('425');
INSERT INTO public.many VALUES ('426');
INSERT INTO public.many VALUES ('427');
INSERT INTO public.many VALUES ('428');
INSERT INTO public.many VALUES ('429');
INSERT INTO public.many VALUES ('430');
INSERT INTO public.many VALUES ('431');
INSERT INTO public.many VALUES ('432');
INSERT INTO public.many VALUES ('433');
INSERT INTO public.many VALUES ('434');
INSERT INTO public.many VALUES ('435');
INSERT INTO public.many VALUES ('436');
INSERT INTO public.many VALUES ('437');
INSERT INTO public.many VALUES ('438');
INSERT INTO public.many VALUES ('439');
INSERT INTO public.many VALUES ('440');
INSERT INTO public.many VALUES ('441');
INSERT INTO public.many VALUES ('442');
INSERT INTO public.many VALUES ('443');
INSERT INTO public.many VALUES ('444');
INSERT INTO public.many VALUES ('445');
INSERT INTO public.many VALUES ('446');
INSERT INTO public.many VALUES ('447');
INSERT INTO public.many VALUES ('448');
INSERT INTO public.many VALUES ('449');
INSERT INTO public.many VALUES ('450');
INSERT INTO public.many VALUES ('451');
INSERT INTO public.many VALUES ('452');
INSERT INTO public.many VALUES ('453');
INSERT INTO public.many VALUES ('454');
INSERT INTO public.many VALUES ('455');
INSERT INTO public.many VALUES ('456');
INSERT INTO public.many VALUES ('457');
INSERT INTO public.many VALUES ('458');
INSERT INTO public.many VALUES ('459');
INSERT INTO public.many VALUES ('460');
INSERT INTO public.many VALUES ('461');
INSERT INTO public.many VALUES ('462');
INSERT INTO public.many VALUES ('463');
INSERT INTO public.many VALUES ('464');
INSERT INTO public.many VALUES ('465');
INSERT INTO public.many VALUES ('466');
INSERT INTO public.many VALUES ('467');
INSERT INTO public.many VALUES ('468');
INSERT INTO public.many VALUES ('469');
INSERT INTO public.many VALUES ('470');
INSERT INTO public.many VALUES ('471');
INSERT INTO public.many VALUES ('472');
INSERT INTO public.many VALUES ('473');
INSERT INTO public.many VALUES ('474');
INSERT INTO public.many VALUES ('475');
INSERT INTO public.many VALUES ('476');
INSERT INTO public.many VALUES ('477');
INSERT INTO public.many VALUES ('478');
INSERT INTO public.many VALUES ('479');
INSERT INTO public.many VALUES ('480');
INSERT INTO public.many VALUES ('481');
INSERT INTO public.many VALUES ('482');
INSERT INTO public.many VALUES ('483');
INSERT INTO public.many VALUES ('484');
INSERT INTO public.many VALUES ('485');
INSERT INTO public.many VALUES ('486');
INSERT INTO public.many VALUES ('487');
INSERT INTO public.many VALUES ('488');
INSERT INTO public.many VALUES ('489');
INSERT INTO public.many VALUES ('490');
INSERT INTO public.many VALUES ('491');
INSERT INTO public.many VALUES ('492');
INSERT INTO public.many VALUES ('493');
INSERT INTO public.many VALUES ('494');
INSERT INTO public.many VALUES ('495');
INSERT INTO public.many VALUES ('496');
INSERT INTO public.many VALUES ('497');
INSERT INTO public.many VALUES ('498');
INSERT INTO public.many VALUES ('499');
INSERT INTO public.many VALUES ('500');
INSERT INTO public.many VALUES ('501');
INSERT INTO public.many VALUES ('502');
INSERT INTO public.many VALUES ('503');
INSERT INTO public.many VALUES ('504');
INSERT INTO public.many VALUES ('505');
INSERT INTO public.many VALUES ('506');
INSERT INTO public.many VALUES ('507');
INSERT INTO public.many VALUES ('508');
INSERT INTO public.many VALUES ('509');
INSERT INTO public.many VALUES ('510');
INSERT INTO public.many VALUES ('511');
INSERT INTO public.many VALUES ('512');
INSERT INTO public.many VALUES ('513');
INSERT INTO public.many VALUES ('514');
INSERT INTO public.many VALUES ('515');
INSERT INTO public.many VALUES ('516');
INSERT INTO public.many VALUES ('517');
INSERT INTO public.many VALUES ('518');
INSERT INTO public.many VALUES ('519');
INSERT INTO public.many VALUES ('520');
INSERT INTO public.many VALUES ('521');
INSERT INTO public.many VALUES ('522');
INSERT INTO public.many VALUES ('523');
INSERT INTO public.many VALUES ('524');
INSERT INTO public.many VALUES ('525');
INSERT INTO public.many VALUES ('526');
INSERT INTO public.many VALUES ('527');
INSERT INTO public.many VALUES ('528');
INSERT INTO public.many VALUES ('529');
INSERT INTO public.many VALUES ('530');
INSERT INTO public.many VALUES ('531');
INSERT INTO public.many VALUES ('532');
INSERT INTO public.many VALUES ('533');
INSERT INTO public.many VALUES ('534');
INSERT INTO public.many VALUES ('535');
INSERT INTO public.many VALUES ('536');
INSERT INTO public.many VALUES ('537');
INSERT INTO public.many VALUES ('538');
INSERT INTO public.many VALUES ('539');
INSERT INTO public.many VALUES ('540');
INSERT INTO public.many VALUES ('541');
INSERT INTO public.many VALUES ('542');
INSERT INTO public.many VALUES ('543');
INSERT INTO public.many VALUES ('544');
INSERT INTO public.many VALUES ('545');
INSERT INTO public.many VALUES ('546');
INSERT INTO public.many VALUES ('547');
INSERT INTO public.many VALUES ('548');
INSERT INTO public.many VALUES ('549');
INSERT INTO public.many VALUES ('550');
INSERT INTO public.many VALUES ('551');
INSERT INTO public.many VALUES ('552');
INSERT INTO public.many VALUES ('553');
INSERT INTO public.many VALUES ('554');
INSERT INTO public.many VALUES ('555');
INSERT INTO public.many VALUES ('556');
INSERT INTO public.many VALUES ('557');
INSERT INTO public.many VALUES ('558');
INSERT INTO public.many VALUES ('559');
INSERT INTO public.many VALUES ('560');
INSERT INTO public.many VALUES ('561');
INSERT INTO public.many VALUES ('562');
INSERT INTO public.many VALUES ('563');
INSERT INTO public.many VALUES ('564');
INSERT INTO public.many VALUES ('565');
INSERT INTO public.many VALUES ('566');
INSERT INTO public.many VALUES ('567');
INSERT INTO public.many VALUES ('568');
INSERT INTO public.many VALUES ('569');
INSERT INTO public.many VALUES ('570');
INSERT INTO public.many VALUES ('571');
INSERT INTO public.many VALUES ('572');
INSERT INTO public.many VALUES ('573');
INSERT INTO public.many VALUES ('574');
INSERT INTO public.many VALUES ('575');
INSERT INTO public.many VALUES ('576');
INSERT INTO public.many VALUES ('577');
INSERT INTO public.many VALUES ('578');
INSERT INTO public.many VALUES ('579');
INSERT INTO public.many VALUES ('580');
INSERT INTO public.many VALUES ('581');
INSERT INTO public.many VALUES ('582');
INSERT INTO public.many VALUES ('583');
INSERT INTO public.many VALUES ('584');
INSERT INTO public.many VALUES ('585');
INSERT INTO public.many VALUES ('586');
INSERT INTO public.many VALUES ('587');
INSERT INTO public.many VALUES ('588');
INSERT INTO public.many VALUES ('589');
INSERT INTO public.many VALUES ('590');
INSERT INTO public.many VALUES ('591');
INSERT INTO public.many VALUES ('592');
INSERT INTO public.many VALUES ('593');
INSERT INTO public.many VALUES ('594');
INSERT INTO public.many VALUES ('595');
INSERT INTO public.many VALUES ('596');
INSERT INTO public.many VALUES ('597');
INSERT INTO public.many VALUES ('598');
INSERT INTO public.many VALUES ('599');
INSERT INTO public.many VALUES ('600');
INSERT INTO public.many VALUES ('601');
INSERT INTO public.many VALUES ('602');
INSERT INTO public.many VALUES ('603');
INSERT INTO public.many VALUES ('604');
INSERT INTO public.many VALUES ('605');
INSERT INTO public.many VALUES ('606');
INSERT INTO public.many VALUES ('607');
INSERT INTO public.many VALUES ('608');
INSERT INTO public.many VALUES ('609');
INSERT INTO public.many VALUES ('610');
INSERT INTO public.many VALUES ('611');
INSERT INTO public.many VALUES ('612');
INSERT INTO public.many VALUES ('613');
INSERT INTO public.many VALUES ('614');
INSERT INTO public.many VALUES ('615');
INSERT INTO public.many VALUES ('616');
INSERT INTO public.many VALUES ('617');
INSERT INTO public.many VALUES ('618');
INSERT INTO public.many VALUES ('619');
INSERT INTO public.many VALUES ('620');
INSERT INTO public.many VALUES ('621');
INSERT INTO public.many VALUES ('622');
INSERT INTO public.many VALUES ('623');
INSERT INTO public.many VALUES ('624');
INSERT INTO public.many VALUES ('625');
INSERT INTO public.many VALUES ('626');
INSERT INTO public.many VALUES ('627');
INSERT INTO public.many VALUES ('628');
INSERT INTO public.many VALUES ('629');
INSERT INTO public.many VALUES ('630');
INSERT INTO public.many VALUES ('631');
INSERT INTO public.many VALUES ('632');
INSERT INTO public.many VALUES ('633');
INSERT INTO public.many VALUES ('634');
INSERT INTO public.many VALUES ('635');
INSERT INTO public.many VALUES ('636');
INSERT INTO public.many VALUES ('637');
INSERT INTO public.many VALUES ('638');
INSERT INTO public.many VALUES ('639');
INSERT INTO public.many VALUES ('640');
INSERT INTO public.many VALUES ('641');
INSERT INTO public.many VALUES ('642');
INSERT INTO public.many VALUES ('643');
INSERT INTO public.many VALUES ('644');
INSERT INTO public.many VALUES ('645');
INSERT INTO public.many VALUES ('646');
INSERT INTO public.many VALUES ('647');
INSERT INTO public.many VALUES ('648');
INSERT INTO public.many VALUES ('649');
INSERT INTO public.many VALUES ('650');
INSERT INTO public.many VALUES ('651');
INSERT INTO public.many VALUES ('652');
INSERT INTO public.many VALUES ('653');
INSERT INTO public.many VALUES ('654');
INSERT INTO public.many VALUES ('655');
INSERT INTO public.many VALUES ('656');
INSERT INTO public.many VALUES ('657');
INSERT INTO public.many VALUES ('658');
INSERT INTO public.many VALUES ('659');
INSERT INTO public.many VALUES ('660');
INSERT INTO public.many VALUES ('661');
INSERT INTO public.many VALUES ('662');
INSERT INTO public.many VALUES ('663');
INSERT INTO public.many VALUES ('664');
INSERT INTO public.many VALUES ('665');
INSERT INTO public.many VALUES ('666');
INSERT INTO public.many VALUES ('667');
INSERT INTO public.many VALUES ('668');
INSERT INTO public.many VALUES ('669');
INSERT INTO public.many VALUES ('670');
INSERT INTO public.many VALUES ('671');
INSERT INTO public.many VALUES ('672');
INSERT INTO public.many VALUES ('673');
INSERT INTO public.many VALUES ('674');
INSERT INTO public.many VALUES ('675');
INSERT INTO public.many VALUES ('676');
INSERT INTO public.many VALUES ('677');
INSERT INTO public.many VALUES ('678');
INSERT INTO public.many VALUES ('679');
INSERT INTO public.many VALUES ('680');
INSERT INTO public.many VALUES ('681');
INSERT INTO public.many VALUES ('682');
INSERT INTO public.many VALUES ('683');
INSERT INTO public.many VALUES ('684');
INSERT INTO public.many VALUES ('685');
INSERT INTO public.many VALUES ('686');
INSERT INTO public.many VALUES ('687');
INSERT INTO public.many VALUES ('688');
INSERT INTO public.many VALUES ('689');
INSERT INTO public.many VALUES ('690');
INSERT INTO public.many VALUES ('691');
INSERT INTO public.many VALUES ('692');
INSERT INTO public.many VALUES ('693');
INSERT INTO public.many VALUES ('694');
INSERT INTO public.many VALUES ('695');
INSERT INTO public.many VALUES ('696');
INSERT INTO public.many VALUES ('697');
INSERT INTO public.many VALUES ('698');
INSERT INTO public.many VALUES ('699');
INSERT INTO public.many VALUES ('700');
INSERT INTO public.many VALUES ('701');
INSERT INTO public.many VALUES ('702');
INSERT INTO public.many VALUES ('703');
INSERT INTO public.many VALUES ('704');
INSERT INTO public.many VALUES ('705');
INSERT INTO public.many VALUES ('706');
INSERT INTO public.many VALUES ('707');
INSERT INTO public.many VALUES ('708');
INSERT INTO public.many VALUES ('709');
INSERT INTO public.many VALUES ('710');
INSERT INTO public.many VALUES ('711');
INSERT INTO public.many VALUES ('712');
INSERT INTO public.many VALUES ('713');
INSERT INTO public.many VALUES ('714');
INSERT INTO public.many VALUES ('715');
INSERT INTO public.many VALUES ('716');
INSERT INTO public.many VALUES ('717');
INSERT INTO public.many VALUES ('718');
INSERT INTO public.many VALUES ('719');
INSERT INTO public.many VALUES ('720');
INSERT INTO public.many VALUES ('721');
INSERT INTO public.many VALUES ('722');
INSERT INTO public.many VALUES ('723');
INSERT INTO public.many VALUES ('724');
INSERT INTO public.many VALUES ('725');
INSERT INTO public.many VALUES ('726');
INSERT INTO public.many VALUES ('727');
INSERT INTO public.many VALUES ('728');
INSERT INTO public.many VALUES ('729');
INSERT INTO public.many VALUES ('730');
INSERT INTO public.many VALUES ('731');
INSERT INTO public.many VALUES ('732');
INSERT INTO public.many VALUES ('733');
INSERT INTO public.many VALUES ('734');
INSERT INTO public.many VALUES ('735');
INSERT INTO public.many VALUES ('736');
INSERT INTO public.many VALUES ('737');
INSERT INTO public.many VALUES ('738');
INSERT INTO public.many VALUES ('739');
INSERT INTO public.many VALUES ('740');
INSERT INTO public.many VALUES ('741');
INSERT INTO public.many VALUES ('742');
INSERT INTO public.many VALUES ('743');
INSERT INTO public.many VALUES ('744');
INSERT INTO public.many VALUES ('745');
INSERT INTO public.many VALUES ('746');
INSERT INTO public.many VALUES ('747');
INSERT INTO public.many VALUES ('748');
INSERT INTO public.many VALUES ('749');
INSERT INTO public.many VALUES ('750');
INSERT INTO public.many VALUES ('751');
INSERT INTO public.many VALUES ('752');
INSERT INTO public.many VALUES ('753');
INSERT INTO public.many VALUES ('754');
INSERT INTO public.many VALUES ('755');
INSERT INTO public.many VALUES ('756');
INSERT INTO public.many VALUES ('757');
INSERT INTO public.many VALUES ('758');
INSERT INTO public.many VALUES ('759');
INSERT INTO public.many VALUES ('760');
INSERT INTO public.many VALUES ('761');
INSERT INTO public.many VALUES ('762');
INSERT INTO public.many VALUES ('763');
INSERT INTO public.many VALUES ('764');
INSERT INTO public.many VALUES ('765');
INSERT INTO public.many VALUES ('766');
INSERT INTO public.many VALUES ('767');
INSERT INTO public.many VALUES ('768');
INSERT INTO public.many VALUES ('769');
INSERT INTO public.many VALUES ('770');
INSERT INTO public.many VALUES ('771');
INSERT INTO public.many VALUES ('772');
INSERT INTO public.many VALUES ('773');
INSERT INTO public.many VALUES ('774');
INSERT INTO public.many VALUES ('775');
INSERT INTO public.many VALUES ('776');
INSERT INTO public.many VALUES ('777');
INSERT INTO public.many VALUES ('778');
INSERT INTO public.many VALUES ('779');
INSERT INTO public.many VALUES ('780');
INSERT INTO public.many VALUES ('781');
INSERT INTO public.many VALUES ('782');
INSERT INTO public.many VALUES ('783');
INSERT INTO public.many VALUES ('784');
INSERT INTO public.many VALUES ('785');
INSERT INTO public.many VALUES ('786');
INSERT INTO public.many VALUES ('787');
INSERT INTO public.many VALUES ('788');
INSERT INTO public.many VALUES ('789');
INSERT INTO public.many VALUES ('790');
INSERT INTO public.many VALUES ('791');
INSERT INTO public.many VALUES ('792');
INSERT INTO public.many VALUES ('793');
INSERT INTO public.many VALUES ('794');
INSERT INTO public.many VALUES ('795');
INSERT INTO public.many VALUES ('796');
INSERT INTO public.many VALUES ('797');
INSERT INTO public.many VALUES ('798');
INSERT INTO public.many VALUES ('799');
INSERT INTO public.many VALUES ('800');
INSERT INTO public.many VALUES ('801');
INSERT INTO public.many VALUES ('802');
INSERT INTO public.many VALUES ('803');
INSERT INTO public.many VALUES ('804');
INSERT INTO public.many VALUES ('805');
INSERT INTO public.many VALUES ('806');
INSERT INTO public.many VALUES ('807');
INSERT INTO public.many VALUES ('808');
INSERT INTO public.many VALUES ('809');
INSERT INTO public.many VALUES ('810');
INSERT INTO public.many VALUES ('811');
INSERT INTO public.many VALUES ('812');
INSERT INTO public.many VALUES ('813');
INSERT INTO public.many VALUES ('814');
INSERT INTO public.many VALUES ('815');
INSERT INTO public.many VALUES ('816');
INSERT INTO public.many VALUES ('817');
INSERT INTO public.many VALUES ('818');
INSERT INTO public.many VALUES ('819');
INSERT INTO public.many VALUES ('820');
INSERT INTO public.many VALUES ('821');
INSERT INTO public.many VALUES ('822');
INSERT INTO public.many VALUES ('823');
INSERT INTO public.many VALUES ('824');
INSERT INTO public.many VALUES ('825');
INSERT INTO public.many VALUES ('826');
INSERT INTO public.many VALUES ('827');
INSERT INTO public.many VALUES ('828');
INSERT INTO public.many VALUES ('829');
INSERT INTO public.many VALUES ('830');
INSERT INTO public.many VALUES ('831');
INSERT INTO public.many VALUES ('832');
INSERT INTO public.many VALUES ('833');
INSERT INTO public.many VALUES ('834');
INSERT INTO public.many VALUES ('835');
INSERT INTO public.many VALUES ('836');
INSERT INTO public.many VALUES ('837');
INSERT INTO public.many VALUES ('838');
INSERT INTO public.many VALUES ('839');
INSERT INTO public.many VALUES ('840');
INSERT INTO public.many VALUES ('841');
INSERT INTO public.many VALUES ('842');
INSERT INTO public.many VALUES ('843');
INSERT INTO public.many VALUES ('844');
INSERT INTO public.many VALUES ('845');
INSERT INTO public.many VALUES ('846');
INSERT INTO public.many VALUES ('847');
INSERT INTO public.many VALUES ('848');
INSERT INTO public.many VALUES ('849');
INSERT INTO public.many VALUES ('850');
INSERT INTO public.many VALUES ('851');
INSERT INTO public.many VALUES ('852');
INSERT INTO public.many VALUES ('853');
INSERT INTO public.many VALUES ('854');
INSERT INTO public.many VALUES ('855');
INSERT INTO public.many VALUES ('856');
INSERT INTO public.many VALUES ('857');
INSERT INTO public.many VALUES ('858');
INSERT INTO public.many VALUES ('859');
INSERT INTO public.many VALUES ('860');
INSERT INTO public.many VALUES ('861');
INSERT INTO public.many VALUES ('862');
INSERT INTO public.many VALUES ('863');
INSERT INTO public.many VALUES ('864');
INSERT INTO public.many VALUES ('865');
INSERT INTO public.many VALUES ('866');
INSERT INTO public.many VALUES ('867');
INSERT INTO public.many VALUES ('868');
INSERT INTO public.many VALUES ('869');
INSERT INTO public.many VALUES ('870');
INSERT INTO public.many VALUES ('871');
INSERT INTO public.many VALUES ('872');
INSERT INTO public.many VALUES ('873');
INSERT INTO public.many VALUES ('874');
INSERT INTO public.many VALUES ('875');
INSERT INTO public.many VALUES ('876');
INSERT INTO public.many VALUES ('877');
INSERT INTO public.many VALUES ('878');
INSERT INTO public.many VALUES ('879');
INSERT INTO public.many VALUES ('880');
INSERT INTO public.many VALUES ('881');
INSERT INTO public.many VALUES ('882');
INSERT INTO public.many VALUES ('883');
INSERT INTO public.many VALUES ('884');
INSERT INTO public.many VALUES ('885');
INSERT INTO public.many VALUES ('886');
INSERT INTO public.many VALUES ('887');
INSERT INTO public.many VALUES ('888');
INSERT INTO public.many VALUES ('889');
INSERT INTO public.many VALUES ('890');
INSERT INTO public.many VALUES ('891');
INSERT INTO public.many VALUES ('892');
INSERT INTO public.many VALUES ('893');
INSERT INTO public.many VALUES ('894');
INSERT INTO public.many VALUES ('895');
INSERT INTO public.many VALUES ('896');
INSERT INTO public.many VALUES ('897');
INSERT INTO public.many VALUES ('898');
INSERT INTO public.many VALUES ('899');
INSERT INTO public.many VALUES ('900');
INSERT INTO public.many VALUES ('901');
INSERT INTO public.many VALUES ('902');
INSERT INTO public.many VALUES ('903');
INSERT INTO public.many VALUES ('904');
INSERT INTO public.many VALUES ('905');
INSERT INTO public.many VALUES ('906');
INSERT INTO public.many VALUES ('907');
INSERT INTO public.many VALUES ('908');
INSERT INTO public.many VALUES ('909');
INSERT INTO public.many VALUES ('910');
INSERT INTO public.many VALUES ('911');
INSERT INTO public.many VALUES ('912');
INSERT INTO public.many VALUES ('913');
INSERT INTO public.many VALUES ('914');
INSERT INTO public.many VALUES ('915');
INSERT INTO public.many VALUES ('916');
INSERT INTO public.many VALUES ('917');
INSERT INTO public.many VALUES ('918');
INSERT INTO public.many VALUES ('919');
INSERT INTO public.many VALUES ('920');
INSERT INTO public.many VALUES ('921');
INSERT INTO public.many VALUES ('922');
INSERT INTO public.many VALUES ('923');
INSERT INTO public.many VALUES ('924');
INSERT INTO public.many VALUES ('925');
INSERT INTO public.many VALUES ('926');
INSERT INTO public.many VALUES ('927');
INSERT INTO public.many VALUES ('928');
INSERT INTO public.many VALUES ('929');
INSERT INTO public.many VALUES ('930');
INSERT INTO public.many VALUES ('931');
INSERT INTO public.many VALUES ('932');
INSERT INTO public.many VALUES ('933');
INSERT INTO public.many VALUES ('934');
INSERT INTO public.many VALUES ('935');
INSERT INTO public.many VALUES ('936');
INSERT INTO public.many VALUES ('937');
INSERT INTO public.many VALUES ('938');
INSERT INTO public.many VALUES ('939');
INSERT INTO public.many VALUES ('940');
INSERT INTO public.many VALUES ('941');
INSERT INTO public.many VALUES ('942');
INSERT INTO public.many VALUES ('943');
INSERT INTO public.many VALUES ('944');
INSERT INTO public.many VALUES ('945');
INSERT INTO public.many VALUES ('946');
INSERT INTO public.many VALUES ('947');
INSERT INTO public.many VALUES ('948');
INSERT INTO public.many VALUES ('949');
INSERT INTO public.many VALUES ('950');
INSERT INTO public.many VALUES ('951');
INSERT INTO public.many VALUES ('952');
INSERT INTO public.many VALUES ('953');
INSERT INTO public.many VALUES ('954');
INSERT INTO public.many VALUES ('955');
INSERT INTO public.many VALUES ('956');
INSERT INTO public.many VALUES ('957');
INSERT INTO public.many VALUES ('958');
INSERT INTO public.many VALUES ('959');
INSERT INTO public.many VALUES ('960');
INSERT INTO public.many VALUES ('961');
INSERT INTO public.many VALUES ('962');
INSERT INTO public.many VALUES ('963');
INSERT INTO public.many VALUES ('964');
INSERT INTO public.many VALUES ('965');
INSERT INTO public.many VALUES ('966');
INSERT INTO public.many VALUES ('967');
INSERT INTO public.many VALUES ('968');
INSERT INTO public.many VALUES ('969');
INSERT INTO public.many VALUES ('970');
INSERT INTO public.many VALUES ('971');
INSERT INTO public.many VALUES ('972');
INSERT INTO public.many VALUES ('973');
INSERT INTO public.many VALUES ('974');
INSERT INTO public.many VALUES ('975');
INSERT INTO public.many VALUES ('976');
INSERT INTO public.many VALUES ('977');
INSERT INTO public.many VALUES ('978');
INSERT INTO public.many VALUES ('979');
INSERT INTO public.many VALUES ('980');
INSERT INTO public.many VALUES ('981');
INSERT INTO public.many VALUES ('982');
INSERT INTO public.many VALUES ('983');
INSERT INTO public.many VALUES ('984');
INSERT INTO public.many VALUES ('985');
INSERT INTO public.many VALUES ('986');
INSERT INTO public.many VALUES ('987');
INSERT INTO public.many VALUES ('988');
INSERT INTO public.many VALUES ('989');
INSERT INTO public.many VALUES ('990');
INSERT INTO public.many VALUES ('991');
INSERT INTO public.many VALUES ('992');
INSERT INTO public.many VALUES ('993');
INSERT INTO public.many VALUES ('994');
INSERT INTO public.many VALUES ('995');
INSERT INTO public.many VALUES ('996');
INSERT INTO public.many VALUES ('997');
INSERT INTO public.many VALUES ('998');
INSERT INTO public.many VALUES ('999');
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
SELECT pg_catalog.setval('public.freshet_migrations_id_seq', 3, true);
SELECT pg_catalog.setval('public.freshet_runs_id_seq', 37, true);
ALTER TABLE ONLY public.asking
    ADD CONSTRAINT asking_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.buoys
    ADD CONSTRAINT buoys_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY public.freshet_fingerprints
    ADD CONSTRAINT freshet_fingerprints_pkey PRIMARY KEY (job, block);
ALTER TABLE ONLY public.freshet_format
    ADD CONSTRAINT freshet_format_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.freshet_instances
    ADD CONSTRAINT freshet_instances_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.freshet_job_actions
    ADD CONSTRAINT freshet_job_actions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.freshet_jobs
    ADD CONSTRAINT freshet_jobs_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.freshet_journal_0c2ec8efe4fb99b9
    ADD CONSTRAINT freshet_journal_0c2ec8efe4fb99b9_pkey PRIMARY KEY (freshet_id);
ALTER TABLE ONLY public.freshet_journal_23b53a5f7119168e
    ADD CONSTRAINT freshet_journal_23b53a5f7119168e_pkey PRIMARY KEY (freshet_id);
ALTER TABLE ONLY public.freshet_journal_2eafca4b8245db0a
    ADD CONSTRAINT freshet_journal_2eafca4b8245db0a_pkey PRIMARY KEY (freshet_id);
ALTER TABLE ONLY public.freshet_journal_67c3770223cae099
    ADD CONSTRAINT freshet_journal_67c3770223cae099_pkey PRIMARY KEY (freshet_id);
ALTER TABLE ONLY public.freshet_journal_70ea8b33fc875919
    ADD CONSTRAINT freshet_journal_70ea8b33fc875919_pkey PRIMARY KEY (freshet_id);
ALTER TABLE ONLY public.freshet_journal_73a42cd9042c9354
    ADD CONSTRAINT freshet_journal_73a42cd9042c9354_pkey PRIMARY KEY (freshet_id);
ALTER TABLE ONLY public.freshet_journal_8e6a381d6ee50804
    ADD CONSTRAINT freshet_journal_8e6a381d6ee50804_pkey PRIMARY KEY (freshet_id);
ALTER TABLE ONLY public.freshet_journal_b86bcd4fda40ed49
    ADD CONSTRAINT freshet_journal_b86bcd4fda40ed49_pkey PRIMARY KEY (freshet_id);
ALTER TABLE ONLY public.freshet_journal_bb05d771df75bf83
    ADD CONSTRAINT freshet_journal_bb05d771df75bf83_pkey PRIMARY KEY (freshet_id);
ALTER TABLE ONLY public.freshet_journal_ca271a0c65c80f92
    ADD CONSTRAINT freshet_journal_ca271a0c65c80f92_pkey PRIMARY KEY (freshet_id);
ALTER TABLE ONLY public.freshet_keys
    ADD CONSTRAINT freshet_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.freshet_layouts
    ADD CONSTRAINT freshet_layouts_pkey PRIMARY KEY (table_name, digest);
ALTER TABLE ONLY public.freshet_migrations
    ADD CONSTRAINT freshet_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.freshet_notes_0c2ec8efe4fb_e45938a9
    ADD CONSTRAINT freshet_notes_0c2ec8efe4fb_e45938a9_pkey PRIMARY KEY (k0);
ALTER TABLE ONLY public.freshet_notes_67c3770223ca_2028ff8c
    ADD CONSTRAINT freshet_notes_67c3770223ca_2028ff8c_pkey PRIMARY KEY (k0);
ALTER TABLE ONLY public.freshet_notes_70ea8b33fc87_1622958d
    ADD CONSTRAINT freshet_notes_70ea8b33fc87_1622958d_pkey PRIMARY KEY (k0);
ALTER TABLE ONLY public.freshet_notes_8e6a381d6ee5_03402f1a
    ADD CONSTRAINT freshet_notes_8e6a381d6ee5_03402f1a_pkey PRIMARY KEY (k0);
ALTER TABLE ONLY public.freshet_notes_ca271a0c65c8_a341d409
    ADD CONSTRAINT freshet_notes_ca271a0c65c8_a341d409_pkey PRIMARY KEY (k0);
ALTER TABLE ONLY public.freshet_origins
    ADD CONSTRAINT freshet_origins_pkey PRIMARY KEY (origin, target);
ALTER TABLE ONLY public.freshet_releases
    ADD CONSTRAINT freshet_releases_pkey PRIMARY KEY (table_name, release_number);
ALTER TABLE ONLY public.freshet_runs
    ADD CONSTRAINT freshet_runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.freshet_statistics
    ADD CONSTRAINT freshet_statistics_pkey PRIMARY KEY (job_name);
ALTER TABLE ONLY public.freshet_tables
    ADD CONSTRAINT freshet_tables_pkey PRIMARY KEY (table_name);
ALTER TABLE ONLY public.freshet_work_67c3770223ca_1772409600002_blame_659db6
    ADD CONSTRAINT freshet_work_67c3770223ca_1772409600002_blame_659db6_pkey PRIMARY KEY (freshet_number, freshet_finding);
ALTER TABLE ONLY public.freshet_work_67c3770223ca_1772409600002_blame_d06ce3
    ADD CONSTRAINT freshet_work_67c3770223ca_1772409600002_blame_d06ce3_pkey PRIMARY KEY (freshet_number, freshet_finding);
ALTER TABLE ONLY public.freshet_work_67c3770223ca_1772409600002_held_a45195
    ADD CONSTRAINT freshet_work_67c3770223ca_1772409600002_held_a45195_pkey PRIMARY KEY (freshet_id);
ALTER TABLE ONLY public.freshet_work_67c3770223ca_1772409600002_held_bc8e04
    ADD CONSTRAINT freshet_work_67c3770223ca_1772409600002_held_bc8e04_pkey PRIMARY KEY (freshet_id);
ALTER TABLE ONLY public.freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3
    ADD CONSTRAINT freshet_work_8e6a381d6ee5_1772409600004_blame_9141c3_pkey PRIMARY KEY (freshet_number, freshet_finding);
ALTER TABLE ONLY public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757
    ADD CONSTRAINT freshet_work_8e6a381d6ee5_1772409600004_held_6b1757_pkey PRIMARY KEY (freshet_id);
ALTER TABLE ONLY public.freshet_work_8e6a381d6ee5_1772409600004_held_a378e4
    ADD CONSTRAINT freshet_work_8e6a381d6ee5_1772409600004_held_a378e4_pkey PRIMARY KEY (freshet_id);
ALTER TABLE ONLY public.kinds
    ADD CONSTRAINT kinds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.many
    ADD CONSTRAINT many_pkey PRIMARY KEY (id);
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
CREATE INDEX freshet_index_0004fc8561ee8254 ON public.freshet_journal_b86bcd4fda40ed49 USING btree (c05cc422db5b8);
CREATE INDEX freshet_index_0717b20a3f4f36a9 ON public.freshet_journal_0c2ec8efe4fb99b9 USING btree (c05cc422db5b8);
CREATE INDEX freshet_index_163c5ee4932e0d12 ON public.freshet_journal_ca271a0c65c80f92 USING btree (c05cc422db5b8);
CREATE INDEX freshet_index_22575f5106f3ea9a ON public.freshet_journal_67c3770223cae099 USING btree (c05cc422db5b8);
CREATE INDEX freshet_index_27d0b4618378d604 ON public.freshet_journal_70ea8b33fc875919 USING btree (c05cc422db5b8);
CREATE INDEX freshet_index_3d836bd9f2d5227e ON public.freshet_work_67c3770223ca_1772409600002_held_bc8e04 USING btree (c05cc422db5b8);
CREATE INDEX freshet_index_5a243f316382c00b ON public.freshet_work_8e6a381d6ee5_1772409600004_held_a378e4 USING btree (c8b95ced9803c, cbdd0397e2f08);
CREATE INDEX freshet_index_656ff02b8b7642e2 ON public.freshet_journal_23b53a5f7119168e USING btree (c8b95ced9803c, cbdd0397e2f08);
CREATE INDEX freshet_index_96be78a09b27306f ON public.freshet_work_8e6a381d6ee5_1772409600004_held_6b1757 USING btree (c72ac2b018230);
CREATE INDEX freshet_index_a14eaef3679229a9 ON public.freshet_journal_73a42cd9042c9354 USING btree (c72ac2b018230);
CREATE INDEX freshet_index_c4653ddf9365b9fc ON public.freshet_work_67c3770223ca_1772409600002_held_a45195 USING btree (c05cc422db5b8);
CREATE INDEX freshet_index_e171e129abd26494 ON public.freshet_journal_bb05d771df75bf83 USING btree (c05cc422db5b8);
CREATE INDEX freshet_index_f03d03ab65282b09 ON public.freshet_journal_8e6a381d6ee50804 USING btree (c72ac2b018230);
CREATE INDEX freshet_index_fee4411717c658d6 ON public.freshet_journal_2eafca4b8245db0a USING btree (c05cc422db5b8);
CREATE INDEX freshet_job_actions_job_name_index ON public.freshet_job_actions USING btree (job_name);
CREATE INDEX freshet_jobs_check_at_index ON public.freshet_jobs USING btree (check_at);
CREATE INDEX freshet_jobs_dataset_index ON public.freshet_jobs USING btree (dataset);
CREATE INDEX freshet_jobs_decision_run_id_index ON public.freshet_jobs USING btree (decision_run_id);
CREATE INDEX freshet_jobs_lease_until_index ON public.freshet_jobs USING btree (lease_until);
CREATE INDEX freshet_jobs_next_slot_at_index ON public.freshet_jobs USING btree (next_slot_at);
CREATE INDEX freshet_jobs_queued_until_index ON public.freshet_jobs USING btree (queued_until);
CREATE INDEX freshet_jobs_run_after_index ON public.freshet_jobs USING btree (run_after);
CREATE INDEX freshet_origins_target ON public.freshet_origins USING btree (target);
CREATE INDEX freshet_releases_fence ON public.freshet_releases USING btree (fence);
CREATE INDEX freshet_runs_finished_at_index ON public.freshet_runs USING btree (finished_at);
CREATE INDEX freshet_runs_job_name_fence_index ON public.freshet_runs USING btree (job_name, fence);
CREATE INDEX freshet_runs_job_name_id_index ON public.freshet_runs USING btree (job_name, id);
CREATE INDEX freshet_runs_job_name_status_id_index ON public.freshet_runs USING btree (job_name, status, id);
CREATE INDEX freshet_runs_published_position_index ON public.freshet_runs USING btree (published_position);
CREATE INDEX freshet_runs_status_id_index ON public.freshet_runs USING btree (status, id);
CREATE INDEX freshet_statistics_refresh_at_index ON public.freshet_statistics USING btree (refresh_at);
CREATE INDEX freshet_statistics_table_name_index ON public.freshet_statistics USING btree (table_name);

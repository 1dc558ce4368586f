SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.check_fence(bigint) RETURNS void
    LANGUAGE plpgsql
    AS $_$ BEGIN    PERFORM FROM nodes WHERE fence = $1 FOR KEY SHARE;    IF NOT FOUND THEN RAISE 'this node has lost its lease'; END IF; END $_$;
CREATE FUNCTION public.count_bytes() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN    INSERT INTO replay_shares SELECT kind, share, sum(bytes) * TG_ARGV[0]::int        FROM changed GROUP BY 1, 2        ON CONFLICT (kind, share) DO UPDATE SET bytes = replay_shares.bytes + excluded.bytes;    RETURN NULL; END $$;
CREATE FUNCTION public.count_names() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN    INSERT INTO boards SELECT room_key, code_hash, count(*) * TG_ARGV[0]::int        FROM changed GROUP BY 1, 2        ON CONFLICT (room_key, code_hash) DO UPDATE SET names = boards.names + excluded.names;    RETURN NULL; END $$;
CREATE FUNCTION public.unix_time() RETURNS bigint
    LANGUAGE sql
    RETURN floor(EXTRACT(epoch FROM clock_timestamp()));
CREATE FUNCTION public.utc_text(bigint) RETURNS text
    LANGUAGE sql STABLE
    RETURN to_char((to_timestamp(($1)::double precision) AT TIME ZONE 'UTC'::text), 'YYYY-MM-DD"T"HH24:MI:SS"Z"'::text);
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.accounts (
    key text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    token_hash text NOT NULL,
    created bigint NOT NULL,
    details text,
    rowid bigint NOT NULL
);
CREATE TABLE public.bans (
    id bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    target text NOT NULL,
    reason text,
    created bigint NOT NULL
);
CREATE TABLE public.boards (
    room_key text NOT NULL COLLATE pg_catalog."C",
    code_hash text NOT NULL COLLATE pg_catalog."C",
    names bigint NOT NULL
);
CREATE TABLE public.changes (
    number bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.contest_rosters (
    contest bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    place bigint NOT NULL,
    details text
);
CREATE TABLE public.contest_scores (
    contest bigint NOT NULL,
    maze bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    round_key text NOT NULL COLLATE pg_catalog."C",
    par bigint NOT NULL,
    steps bigint NOT NULL,
    finished bigint NOT NULL,
    attended bigint NOT NULL,
    best bigint NOT NULL,
    sum bigint NOT NULL
);
CREATE TABLE public.contests (
    number bigint NOT NULL,
    started bigint NOT NULL,
    plan text NOT NULL,
    state text NOT NULL,
    restarts bigint NOT NULL,
    published text
);
CREATE TABLE public.cup_matches (
    cup bigint NOT NULL,
    number bigint NOT NULL,
    outcome text NOT NULL
);
CREATE TABLE public.cups (
    number bigint NOT NULL,
    started bigint NOT NULL,
    plan text NOT NULL,
    state text NOT NULL,
    restarts bigint NOT NULL
);
CREATE TABLE public.journal (
    room_key text NOT NULL COLLATE pg_catalog."C",
    entry text NOT NULL COLLATE pg_catalog."C",
    text text NOT NULL
);
CREATE TABLE public.match_players (
    match bigint NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    season bigint NOT NULL,
    rank bigint NOT NULL,
    score bigint NOT NULL,
    forfeited bigint NOT NULL,
    mu_before double precision NOT NULL,
    sigma_before double precision NOT NULL,
    mu double precision NOT NULL,
    sigma double precision NOT NULL
);
CREATE TABLE public.matches (
    id bigint NOT NULL,
    season bigint NOT NULL,
    ended bigint NOT NULL,
    rounds text NOT NULL
);
CREATE TABLE public.mazed_schema (
    version integer NOT NULL
);
CREATE TABLE public.nodes (
    fence bigint NOT NULL,
    address text NOT NULL COLLATE pg_catalog."C",
    process text NOT NULL COLLATE pg_catalog."C",
    started timestamp with time zone DEFAULT now() NOT NULL,
    expires timestamp with time zone NOT NULL,
    draining bigint DEFAULT 0 NOT NULL,
    connections bigint DEFAULT 0 NOT NULL,
    configured jsonb DEFAULT '{}'::jsonb NOT NULL
);
CREATE SEQUENCE public.nodes_fence_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.nodes_fence_seq OWNED BY public.nodes.fence;
CREATE TABLE public.ratings (
    season bigint NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    mu double precision NOT NULL,
    sigma double precision NOT NULL,
    matches bigint NOT NULL,
    wins bigint NOT NULL,
    draws bigint NOT NULL,
    landmark bigint NOT NULL
);
CREATE TABLE public.receipts (
    process text NOT NULL COLLATE pg_catalog."C",
    series text NOT NULL COLLATE pg_catalog."C",
    transaction bigint NOT NULL,
    signed bigint NOT NULL
);
CREATE TABLE public.replay_chunks (
    key text NOT NULL COLLATE pg_catalog."C",
    place bigint NOT NULL,
    bytes bytea NOT NULL
);
CREATE TABLE public.replay_shares (
    kind bigint NOT NULL,
    share text NOT NULL COLLATE pg_catalog."C",
    bytes bigint NOT NULL
);
CREATE TABLE public.replays (
    key text NOT NULL COLLATE pg_catalog."C",
    kind bigint NOT NULL,
    share text NOT NULL COLLATE pg_catalog."C",
    place bigint NOT NULL,
    bytes bigint NOT NULL
);
CREATE TABLE public.results (
    round bigint NOT NULL,
    place bigint NOT NULL,
    rank bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    score bigint NOT NULL,
    steps bigint NOT NULL,
    turns bigint NOT NULL,
    finished bigint NOT NULL,
    bumps bigint NOT NULL,
    revisits bigint NOT NULL,
    missed_turns bigint NOT NULL,
    mean_reply_us bigint NOT NULL,
    worst_reply_us bigint NOT NULL,
    won bigint NOT NULL,
    lap_score numeric
);
CREATE TABLE public.rivalries (
    season bigint NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    rival text NOT NULL COLLATE pg_catalog."C",
    matches bigint NOT NULL,
    wins bigint NOT NULL,
    draws bigint NOT NULL
);
CREATE TABLE public.rooms (
    key text NOT NULL COLLATE pg_catalog."C",
    place bigint NOT NULL,
    fence bigint DEFAULT 0 NOT NULL,
    open bigint DEFAULT 0 NOT NULL,
    players bigint DEFAULT 0 NOT NULL,
    facts text
);
CREATE SEQUENCE public.rooms_place_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.rooms_place_seq OWNED BY public.rooms.place;
CREATE TABLE public.rounds (
    id bigint NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    room text NOT NULL,
    room_key text NOT NULL COLLATE pg_catalog."C",
    code_hash text NOT NULL COLLATE pg_catalog."C",
    round bigint NOT NULL,
    ended bigint NOT NULL,
    mode text NOT NULL,
    clock text NOT NULL,
    width bigint NOT NULL,
    height bigint NOT NULL,
    par bigint NOT NULL,
    par_exact bigint NOT NULL,
    seed text NOT NULL,
    players bigint NOT NULL,
    replay_bytes bigint NOT NULL,
    winners bigint NOT NULL
);
CREATE TABLE public.scores (
    room_key text NOT NULL COLLATE pg_catalog."C",
    code_hash text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    rounds bigint NOT NULL,
    wins bigint NOT NULL,
    contested_wins bigint NOT NULL
);
CREATE TABLE public.seasons (
    id bigint NOT NULL,
    room_key text NOT NULL COLLATE pg_catalog."C",
    code_hash text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    began bigint NOT NULL,
    ended bigint
);
CREATE TABLE public.secrets (
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL
);
CREATE TABLE public.settings (
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL
);
ALTER TABLE ONLY public.nodes ALTER COLUMN fence SET DEFAULT nextval('public.nodes_fence_seq'::regclass);
ALTER TABLE ONLY public.rooms ALTER COLUMN place SET DEFAULT nextval('public.rooms_place_seq'::regclass);
COPY public.accounts (key, name, token_hash, created, details, rowid) FROM stdin;
ada	Ada	ad32c3b7c5918d52b62b8f9cdbb02c9cbe5b1257d7aa5a89ac6bfb0398683235	1798693109	\N	1
\.
COPY public.bans (id, kind, key, target, reason, created) FROM stdin;
\.
COPY public.boards (room_key, code_hash, names) FROM stdin;
main		3
\.
COPY public.changes (number, kind, key) FROM stdin;
\.
COPY public.contest_rosters (contest, name, place, details) FROM stdin;
\.
COPY public.contest_scores (contest, maze, name, round_key, par, steps, finished, attended, best, sum) FROM stdin;
\.
COPY public.contests (number, started, plan, state, restarts, published) FROM stdin;
\.
COPY public.cup_matches (cup, number, outcome) FROM stdin;
\.
COPY public.cups (number, started, plan, state, restarts) FROM stdin;
\.
COPY public.journal (room_key, entry, text) FROM stdin;
\.
COPY public.match_players (match, key, season, rank, score, forfeited, mu_before, sigma_before, mu, sigma) FROM stdin;
\.
COPY public.matches (id, season, ended, rounds) FROM stdin;
\.
COPY public.mazed_schema (version) FROM stdin;
1
\.
COPY public.nodes (fence, address, process, started, expires, draining, connections, configured) FROM stdin;
\.
COPY public.ratings (season, key, name, mu, sigma, matches, wins, draws, landmark) FROM stdin;
\.
COPY public.receipts (process, series, transaction, signed) FROM stdin;
mazed 250bbe248011628a	migration	725	1798699497
\.
COPY public.replay_chunks (key, place, bytes) FROM stdin;
x6vz2dmnv7as70e73nfx	0	\\x7b2274797065223a227265706c6179222c2276657273696f6e223a312c2272756c65735f76657273696f6e223a312c226b6579223a227836767a32646d6e7637617337306537336e6678222c22726f6f6d223a226d61696e222c22726f756e64223a312c2273656564223a226533616161366166623137613430616265613665663534656662316338646631222c2272756c6573223a7b226d6f6465223a2268756e74222c22636c6f636b223a2266726565222c2272617465223a302c227475726e5f6d73223a35302c22666f67223a312c22726976616c73223a2273686f776e222c227370656374617465223a226578706c6f726564222c2263686174223a747275652c22677565737473223a747275652c226d696e5f706c6179657273223a312c226d61785f706c6179657273223a31303030302c226c6174655f6a6f696e223a747275652c2270617573655f6d73223a333030302c22726f756e6473223a302c226d61785f7374657073223a32302c22726f756e645f7365636f6e6473223a302c2267726163655f7365636f6e6473223a36302c22726573756d655f7365636f6e6473223a36302c226f726373223a31307d2c227769647468223a392c22686569676874223a352c227374617274223a5b302c315d2c22636865636b223a2239326164316630616235323139623331227d0a7b2274797065223a226d617a65222c22726f7773223a5b22232323232323232323222c22202054202054202023222c22232023232320235423222c22234520542020202023222c22232323232323232323225d2c22636865636b223a2233303436303439633739373133333539227d0a7b2274797065223a22696e70757473222c22696e70757473223a222b41646120302e20306e203065202b5a6fc3ab202b626f62203165202d31203265203265202d32203d3120306520316520306520316520306520316520306520316520306520317320306520317320307320317720307320316e203077203177222c22636865636b223a2264393232336333366663383738613661227d0a7b2274797065223a2272616e6b696e67222c22726f7773223a5b7b2272616e6b223a312c226e616d65223a22416461222c2273636f7265223a322c227374657073223a31312c227475726e73223a31322c2266696e6973686564223a747275652c2262756d7073223a312c227265766973697473223a302c226d69737365645f7475726e73223a307d2c7b2272616e6b223a322c226e616d65223a22626f62222c2273636f7265223a312c227374657073223a322c227475726e73223a322c2266696e6973686564223a66616c73652c2262756d7073223a302c227265766973697473223a302c226d69737365645f7475726e73223a307d2c7b2272616e6b223a332c226e616d65223a225a6fc3ab222c2273636f7265223a312c227374657073223a31302c227475726e73223a31302c2266696e6973686564223a747275652c2262756d7073223a312c227265766973697473223a302c226d69737365645f7475726e73223a307d5d2c2274696d696e6773223a5b5b333839302c32343630325d2c5b333930372c363831345d2c5b333034342c31303536375d5d2c22636865636b223a2261626265316136363135663961666663227d0a7b2274797065223a22656e64222c22706c6179657273223a332c22706172223a31352c227061725f6578616374223a747275652c22636865636b223a2239353138343435373235613432343063227d0a
\.
COPY public.replay_shares (kind, share, bytes) FROM stdin;
1	main	1287
\.
COPY public.replays (key, kind, share, place, bytes) FROM stdin;
x6vz2dmnv7as70e73nfx	1	main	1	1287
\.
COPY public.results (round, place, rank, name, score, steps, turns, finished, bumps, revisits, missed_turns, mean_reply_us, worst_reply_us, won, lap_score) FROM stdin;
1	0	1	Ada	2	11	12	1	1	0	0	3890	24602	1	\N
1	1	2	bob	1	2	2	0	0	0	0	3907	6814	0	\N
1	2	3	Zoë	1	10	10	1	1	0	0	3044	10567	0	\N
\.
COPY public.rivalries (season, key, rival, matches, wins, draws) FROM stdin;
\.
COPY public.rooms (key, place, fence, open, players, facts) FROM stdin;
\.
COPY public.rounds (id, key, room, room_key, code_hash, round, ended, mode, clock, width, height, par, par_exact, seed, players, replay_bytes, winners) FROM stdin;
1	x6vz2dmnv7as70e73nfx	main	main		1	1798693109	hunt	free	9	5	15	1	e3aaa6afb17a40abea6ef54efb1c8df1	3	1287	1
\.
COPY public.scores (room_key, code_hash, key, name, rounds, wins, contested_wins) FROM stdin;
main		ada	Ada	1	1	1
main		bob	bob	1	0	0
main		zoë	Zoë	1	0	0
\.
COPY public.seasons (id, room_key, code_hash, number, began, ended) FROM stdin;
\.
COPY public.secrets (name, value) FROM stdin;
\.
COPY public.settings (name, value) FROM stdin;
\.
SELECT pg_catalog.setval('public.nodes_fence_seq', 1, false);
SELECT pg_catalog.setval('public.rooms_place_seq', 1, false);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_rowid_key UNIQUE (rowid);
ALTER TABLE ONLY public.bans
    ADD CONSTRAINT bans_kind_key_key UNIQUE (kind, key);
ALTER TABLE ONLY public.bans
    ADD CONSTRAINT bans_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.boards
    ADD CONSTRAINT boards_pkey PRIMARY KEY (room_key, code_hash);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.contest_rosters
    ADD CONSTRAINT contest_rosters_pkey PRIMARY KEY (contest, name);
ALTER TABLE ONLY public.contest_scores
    ADD CONSTRAINT contest_scores_pkey PRIMARY KEY (contest, maze, name);
ALTER TABLE ONLY public.contests
    ADD CONSTRAINT contests_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.cup_matches
    ADD CONSTRAINT cup_matches_pkey PRIMARY KEY (cup, number);
ALTER TABLE ONLY public.cups
    ADD CONSTRAINT cups_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY (room_key, entry);
ALTER TABLE ONLY public.match_players
    ADD CONSTRAINT match_players_pkey PRIMARY KEY (match, key);
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (fence);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_pkey PRIMARY KEY (season, key);
ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (process, series);
ALTER TABLE ONLY public.replay_chunks
    ADD CONSTRAINT replay_chunks_pkey PRIMARY KEY (key, place);
ALTER TABLE ONLY public.replay_shares
    ADD CONSTRAINT replay_shares_pkey PRIMARY KEY (kind, share);
ALTER TABLE ONLY public.replays
    ADD CONSTRAINT replays_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_pkey PRIMARY KEY (round, place);
ALTER TABLE ONLY public.rivalries
    ADD CONSTRAINT rivalries_pkey PRIMARY KEY (season, key, rival);
ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT rounds_key_key UNIQUE (key);
ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT rounds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.scores
    ADD CONSTRAINT scores_pkey PRIMARY KEY (room_key, code_hash, key);
ALTER TABLE ONLY public.seasons
    ADD CONSTRAINT seasons_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.seasons
    ADD CONSTRAINT seasons_room_key_code_hash_number_key UNIQUE (room_key, code_hash, number);
ALTER TABLE ONLY public.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (name);
CREATE INDEX matches_by_player ON public.match_players USING btree (season, key, match);
CREATE INDEX matches_by_season ON public.matches USING btree (season, id);
CREATE INDEX replays_by_age ON public.replays USING btree (kind, share, place);
CREATE INDEX results_by_name ON public.results USING btree (lower(name), round);
CREATE INDEX rounds_by_board ON public.rounds USING btree (room_key, code_hash, id);
CREATE INDEX scores_by_contested_wins ON public.scores USING btree (room_key, code_hash, contested_wins DESC, wins DESC, rounds, key);
CREATE INDEX scores_by_wins ON public.scores USING btree (room_key, code_hash, wins DESC, rounds, key);
CREATE TRIGGER added AFTER INSERT ON public.replays REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.count_bytes('1');
CREATE TRIGGER added AFTER INSERT ON public.scores REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.count_names('1');
CREATE TRIGGER changed_from AFTER UPDATE ON public.replays REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.count_bytes('-1');
CREATE TRIGGER changed_to AFTER UPDATE ON public.replays REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.count_bytes('1');
CREATE TRIGGER removed AFTER DELETE ON public.replays REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.count_bytes('-1');
CREATE TRIGGER removed AFTER DELETE ON public.scores REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.count_names('-1');
ALTER TABLE ONLY public.replay_chunks
    ADD CONSTRAINT replay_chunks_key_fkey FOREIGN KEY (key) REFERENCES public.replays(key) ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED;

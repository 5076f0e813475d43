CREATE TABLE public.bests (
    id text NOT NULL,
    board text NOT NULL,
    name text NOT NULL,
    points integer NOT NULL,
    date text NOT NULL,
    name_key text NOT NULL
);
CREATE TABLE public.deleted_rooms (
    code text NOT NULL
);
CREATE TABLE public.devices (
    id text NOT NULL,
    seen bigint NOT NULL,
    name text DEFAULT ''::text NOT NULL,
    difficulty text DEFAULT 'normal'::text NOT NULL,
    category text DEFAULT ''::text NOT NULL,
    run text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.room_hosts (
    holder text NOT NULL,
    room text NOT NULL
);
CREATE TABLE public.room_members (
    room text NOT NULL,
    id text NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL,
    device text NOT NULL,
    joined integer NOT NULL,
    declined_match integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.room_scores (
    room text NOT NULL,
    set_number integer NOT NULL,
    member text NOT NULL,
    done integer NOT NULL,
    points integer NOT NULL,
    wrong integer NOT NULL,
    reached text NOT NULL,
    moves integer NOT NULL,
    moved text NOT NULL
);
CREATE TABLE public.room_secrets (
    room text NOT NULL,
    member text NOT NULL,
    number integer NOT NULL,
    secret text NOT NULL
);
CREATE TABLE public.room_sets (
    room text NOT NULL,
    number integer NOT NULL,
    words text NOT NULL
);
CREATE TABLE public.rooms (
    code text NOT NULL,
    set_number integer NOT NULL,
    locked integer NOT NULL,
    version integer NOT NULL,
    changed text NOT NULL,
    shared_devices integer DEFAULT 0 NOT NULL,
    retention_days integer DEFAULT 90 NOT NULL
);
CREATE TABLE public.rounds (
    run text NOT NULL,
    number integer NOT NULL,
    device text NOT NULL,
    guesser text NOT NULL,
    turn integer NOT NULL,
    secret text NOT NULL,
    hint text NOT NULL,
    category text NOT NULL,
    guesses text NOT NULL,
    hinted integer NOT NULL,
    gave_up integer NOT NULL,
    won integer,
    cost integer NOT NULL,
    points integer NOT NULL,
    extra text DEFAULT '{}'::text NOT NULL,
    finished_at text
);
CREATE TABLE public.runs (
    id text NOT NULL,
    device text NOT NULL,
    player_key text NOT NULL,
    seat text,
    player_name text NOT NULL,
    board text NOT NULL,
    contest text NOT NULL,
    discriminator text NOT NULL,
    category text NOT NULL,
    length integer NOT NULL,
    scored_at text NOT NULL,
    points integer DEFAULT 0 NOT NULL,
    ended integer DEFAULT 0 NOT NULL,
    version integer DEFAULT 0 NOT NULL,
    shown_name text NOT NULL,
    shown_key text NOT NULL,
    forfeited integer NOT NULL,
    sent integer DEFAULT 0 NOT NULL,
    ranked integer DEFAULT 1 NOT NULL,
    once integer DEFAULT 0 NOT NULL,
    offered integer DEFAULT 0 NOT NULL,
    kept integer DEFAULT 0 NOT NULL,
    started_at text,
    daily_date text,
    opponent_name text,
    practice_category text,
    room_code text,
    set_number integer
);
CREATE TABLE public.sheet_scores (
    id text NOT NULL,
    board text NOT NULL,
    name text NOT NULL,
    points integer NOT NULL,
    date text NOT NULL,
    name_key text NOT NULL
);
CREATE VIEW public.scores AS
 SELECT sheet_scores.id,
    sheet_scores.board,
    sheet_scores.name,
    sheet_scores.points,
    sheet_scores.date,
    sheet_scores.name_key
   FROM public.sheet_scores
UNION ALL
 SELECT runs.id,
    runs.board,
    runs.shown_name AS name,
    ((runs.points - runs.forfeited) + runs.kept) AS points,
    runs.scored_at AS date,
    runs.shown_key AS name_key
   FROM public.runs
  WHERE ((runs.ranked = 1) AND (runs.points > runs.sent));
CREATE TABLE public.sheet (
    tab text NOT NULL,
    read_at bigint NOT NULL,
    tried_at bigint NOT NULL
);
CREATE TABLE public.tallies (
    board text NOT NULL,
    points integer NOT NULL,
    month text NOT NULL,
    names integer NOT NULL
);
CREATE TABLE public.uploads (
    device text NOT NULL,
    data bytea NOT NULL,
    made text NOT NULL
);
CREATE TABLE public.word_arcade (
    format integer NOT NULL
);
INSERT INTO public.bests VALUES ('r0000000000000000000000', 'hangman/normal/own', 'Far', 70, '2026-12-01 10:00:00', 'far');
INSERT INTO public.bests VALUES ('r06648ca5cac0e10a01ed23', 'hangman/normal/own', 'Kind', 10, '2027-01-08 10:44:59.997967', 'kind');
INSERT INTO public.bests VALUES ('r06648ca5d388874be6f754', 'ufo/normal/', 'Zoë', 15, '2027-01-08 10:45:00.583300', 'zoë');
INSERT INTO public.devices VALUES ('a browser', 1799405100, 'Eve', 'normal', '', 'r06648ca5d5209dc4bb8953');
INSERT INTO public.devices VALUES ('terminal', 1799405100, 'Zoë', 'normal', '', 'r06648ca5d5447a15bd7b46');
INSERT INTO public.devices VALUES ('a host', 1799405100, 'Host', 'normal', '', '');
INSERT INTO public.devices VALUES ('a pupil', 1799405100, 'Max', 'normal', '', '');
INSERT INTO public.room_hosts VALUES ('a host', '9K92MT');
INSERT INTO public.room_members VALUES ('9K92MT', 'dc65d6ab841f', 'Eve', 'eve', 'a pupil', 1, 0);
INSERT INTO public.room_members VALUES ('9K92MT', '3fd344cebfde', 'Max', 'max', 'a pupil', 3, 0);
INSERT INTO public.room_scores VALUES ('9K92MT', 1, 'dc65d6ab841f', 1, 0, 6, '2027-01-08 10:45:00.735413', 3, '2027-01-08 10:45:00.755146');
INSERT INTO public.room_scores VALUES ('9K92MT', 1, '3fd344cebfde', 1, 0, 6, '2027-01-08 10:45:00.807229', 1, '2027-01-08 10:45:00.807229');
INSERT INTO public.room_sets VALUES ('9K92MT', 1, '{"game": "hangman", "difficulty": "normal", "secrets": [["a\u00f1o", "", "", []], ["ni\u00f1a", "", "", []], ["ca\u00f1a", "", "", []]], "language": "es", "own": true, "duel_length": 0}');
INSERT INTO public.rooms VALUES ('9K92MT', 1, 0, 3, '2027-01-08 10:45:00.781396', 1, 400);
INSERT INTO public.rounds VALUES ('r06648ca5ca0a7208a80d11', 0, 'terminal', 'gone', 2, 'cake', '', '', 'cake', 0, 0, 1, 0, 10, '{''language'': ''en''}', '2027-01-08 10:44:59.951271');
INSERT INTO public.rounds VALUES ('r06648ca5cac0e10a01ed23', 0, 'terminal', 'rude', 2, 'cake', '', '', 'cake', 0, 0, 1, 0, 10, '{''language'': ''en''}', '2027-01-08 10:44:59.997432');
INSERT INTO public.rounds VALUES ('r06648ca5d2f44c7f0c1ae3', 0, 'terminal', 'zoë', 2, 'ranger', 'Protects a national park and its wildlife.', 'jobs', 'ranger', 0, 0, 1, 0, 10, '{''language'': ''en'', ''par'': 1}', '2027-01-08 10:45:00.538859');
INSERT INTO public.rounds VALUES ('r06648ca5d3424822dfd2f7', 0, 'terminal', 'zoë', 4, 'moor', 'Windy, open upland covered in heather.', 'landscape', 'moor', 0, 0, 1, 0, 10, '{''language'': ''en'', ''par'': 5}', '2027-01-08 10:45:00.554742');
INSERT INTO public.rounds VALUES ('r06648ca5d388874be6f754', 0, 'terminal', 'zoë', 6, 'hospital', 'Where doctors and nurses care for patients day and night.', 'buildings', 'hospital', 1, 0, 1, 0, 5, '{''language'': ''en''}', '2027-01-08 10:45:00.574787');
INSERT INTO public.rounds VALUES ('r06648ca5d388874be6f754', 1, 'terminal', 'zoë', 8, 'sunset', 'When the sky glows red at the end of the day.', 'weather', 'sunset', 0, 0, 1, 0, 10, '{''language'': ''en''}', '2027-01-08 10:45:00.582781');
INSERT INTO public.rounds VALUES ('r06648ca5d388874be6f754', 2, 'terminal', 'zoë', 9, 'panther', 'A leopard or jaguar with a black coat.', 'animals', '', 1, 0, NULL, 0, 0, '{''language'': ''en''}', NULL);
INSERT INTO public.rounds VALUES ('r06648ca5d3fa00a3f6732b', 0, 'terminal', 'bob', 2, 'jazz', '', '', 'lake
jazz', 0, 0, 1, 2, 10, '{''language'': ''en''}', '2027-01-08 10:45:00.602458');
INSERT INTO public.rounds VALUES ('r06648ca5d3fa00a3f6732b', 1, 'terminal', 'zoë', 11, 'frog', '', '', 'frog', 0, 0, 1, 1, 10, '{''language'': ''en''}', '2027-01-08 10:45:00.610834');
INSERT INTO public.rounds VALUES ('r06648ca5d3fa00a3f6732b', 2, 'terminal', 'bob', 3, 'lion', '', '', 'lamb', 0, 0, NULL, 1, 0, '{''language'': ''en''}', NULL);
INSERT INTO public.rounds VALUES ('r06648ca5d4635cf6d7f149', 0, 'terminal', '', 2, 'jazzy', '', '', 'bench
silly
stunt
where
lobby
ready
dummy
stray
pappy
jazzy', 0, 0, 1, 10, 10, '{''language'': ''en''}', '2027-01-08 10:45:00.629637');
INSERT INTO public.rounds VALUES ('r06648ca5d4635cf6d7f149', 1, 'terminal', 'zoë', 13, 'barge', 'A long, flat boat that carries loads on canals.', 'transport', 'barge', 0, 0, 1, 1, 10, '{''language'': ''en''}', '2027-01-08 10:45:00.643135');
INSERT INTO public.rounds VALUES ('r06648ca5d4d4f000d00e13', 0, 'terminal', 'zoë', 14, 'Straße', '', '', 'ß
q', 0, 0, NULL, 1, 0, '{''language'': ''de''}', NULL);
INSERT INTO public.rounds VALUES ('r06648ca5d5209dc4bb8953', 0, 'a browser', 'eve', 1, 'año', '', '', 'n', 0, 0, NULL, 0, 0, '{''language'': ''en''}', NULL);
INSERT INTO public.rounds VALUES ('r06648ca5d5447a15bd7b46', 0, 'terminal', 'zoë', 16, 'rhythm', '', '', 'rythm', 0, 0, 0, 1, 0, '{''language'': ''en''}', '2027-01-08 10:45:00.687455');
INSERT INTO public.rounds VALUES ('r06648ca5d5447a15bd7b46', 1, 'terminal', 'zoë', 17, 'rhythm', '', '', '', 0, 0, NULL, 0, 0, '{''language'': ''en'', ''returned'': True}', NULL);
INSERT INTO public.rounds VALUES ('r06648ca5d6007f4adb5030', 0, 'room 9K92MT', 'dc65d6ab841f', 2, 'niña', '', '', '', 0, 1, 0, 0, 0, '{''language'': ''es''}', '2027-01-08 10:45:00.734724');
INSERT INTO public.rounds VALUES ('r06648ca5d6007f4adb5030', 1, 'room 9K92MT', 'dc65d6ab841f', 3, 'año', '', '', 'z', 0, 0, NULL, 1, 0, '{''language'': ''es''}', NULL);
INSERT INTO public.rounds VALUES ('r06648ca5d708f6889d3752', 0, 'room 9K92MT', '3fd344cebfde', 2, 'niña', '', '', '', 0, 1, 0, 0, 0, '{''language'': ''es''}', '2027-01-08 10:45:00.806608');
INSERT INTO public.runs VALUES ('r06648ca5d388874be6f754', 'terminal', 'zoë', 'solo/ufo/normal//', 'Zoë', 'ufo/normal/', 'solo', '', '', 0, '2027-01-08 10:45:00.583300', 15, 0, 6, 'Zoë', 'zoë', 0, 0, 1, 0, 0, 0, '2027-01-08 10:45:00.566677', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('r06648ca5d5447a15bd7b46', 'terminal', 'zoë', 'practice/practice/normal/own/', 'Zoë', 'practice/normal/own', 'practice', '', '', 1, '2027-01-08 10:45:00.680328', 0, 0, 2, 'Zoë', 'zoë', 0, 0, 0, 0, 0, 0, '2027-01-08 10:45:00.680328', NULL, NULL, '', NULL, NULL);
INSERT INTO public.runs VALUES ('r06648ca5ca0a7208a80d11', 'terminal', 'gone', NULL, 'Gone', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-08 10:44:59.958237', 10, 1, 2, 'Gone', 'gone', 10, 10, 1, 0, 10, 0, '2027-01-08 10:44:59.944587', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('r06648ca5cac0e10a01ed23', 'terminal', 'rude', NULL, 'Rude', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-08 10:44:59.997967', 10, 1, 2, 'Kind', 'kind', 0, 10, 1, 0, 10, 0, '2027-01-08 10:44:59.991281', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('r06648ca5d2f44c7f0c1ae3', 'terminal', 'zoë', 'daily/hangman/normal//2027-01-01', 'Zoë', 'hangman/normal/', 'daily', '', '', 0, '2027-01-08 10:45:00.539429', 10, 1, 1, 'Zoë', 'zoë', 0, 0, 0, 1, 0, 0, '2027-01-08 10:45:00.528734', '2027-01-01', NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('r06648ca5d3424822dfd2f7', 'terminal', 'zoë', 'daily/hangman/normal//2027-01-02', 'Zoë', 'hangman/normal/', 'daily', '', '', 0, '2027-01-08 10:45:00.555247', 10, 1, 1, 'Zoë', 'zoë', 0, 0, 0, 1, 0, 0, '2027-01-08 10:45:00.548694', '2027-01-02', NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('r06648ca5d6007f4adb5030', 'room 9K92MT', 'dc65d6ab841f', 'room/hangman/normal//1', 'dc65d6ab841f', 'hangman/normal/', 'room', '', '', 0, '2027-01-08 10:45:00.728466', 0, 0, 3, 'dc65d6ab841f', 'dc65d6ab841f', 0, 0, 0, 1, 0, 0, '2027-01-08 10:45:00.728466', NULL, NULL, NULL, '9K92MT', 1);
INSERT INTO public.runs VALUES ('r06648ca5d3fa00a3f6732b', 'terminal', 'zoë', 'duel/challenge/normal//bob', 'Zoë', 'challenge/normal/', 'duel', '', '', 4, '2027-01-08 10:45:00.611323', 20, 0, 6, 'Zoë', 'zoë', 0, 0, 0, 0, 0, 0, '2027-01-08 10:45:00.595725', NULL, 'Bob', NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('r06648ca5d708f6889d3752', 'room 9K92MT', '3fd344cebfde', 'room/hangman/normal//1', '3fd344cebfde', 'hangman/normal/', 'room', '', '', 0, '2027-01-08 10:45:00.796168', 0, 0, 1, '3fd344cebfde', '3fd344cebfde', 0, 0, 0, 1, 0, 0, '2027-01-08 10:45:00.796168', NULL, NULL, NULL, '9K92MT', 1);
INSERT INTO public.runs VALUES ('r06648ca5d4635cf6d7f149', 'terminal', 'zoë', NULL, 'Zoë', 'challenge/normal/', 'computer', '', '', 5, '2027-01-08 10:45:00.643605', 20, 1, 4, 'Zoë', 'zoë', 0, 0, 0, 0, 0, 0, '2027-01-08 10:45:00.622699', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('r06648ca5d4d4f000d00e13', 'terminal', 'zoë', 'solo/hangman/normal/own/', 'Zoë', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-08 10:45:00.651773', 0, 0, 2, 'Zoë', 'zoë', 0, 0, 1, 0, 0, 0, '2027-01-08 10:45:00.651773', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('r06648ca5d5209dc4bb8953', 'a browser', 'eve', 'solo/hangman/normal/own/', 'Eve', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-08 10:45:00.671150', 0, 0, 1, 'Eve', 'eve', 0, 0, 1, 0, 0, 0, '2027-01-08 10:45:00.671150', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.sheet VALUES ('14dyDVTbB5Q8yvrLSlLC6MoN9jyalVW54226Od_Hi33c/275391325', 1799405100, 1799405100);
INSERT INTO public.sheet_scores VALUES ('r0000000000000000000000', 'hangman/normal/own', 'Far', 70, '2026-12-01 10:00:00', 'far');
INSERT INTO public.sheet_scores VALUES ('r06648ca5cac0e10a01ed23', 'hangman/normal/own', 'Kind', 10, '2027-01-08 10:44:59.997967', 'kind');
INSERT INTO public.tallies VALUES ('hangman/normal/own', 70, '2026-12', 1);
INSERT INTO public.tallies VALUES ('hangman/normal/own', 10, '2027-01', 1);
INSERT INTO public.tallies VALUES ('ufo/normal/', 5, '2027-01', 0);
INSERT INTO public.tallies VALUES ('ufo/normal/', 15, '2027-01', 1);
INSERT INTO public.word_arcade VALUES (1);
INSERT INTO public.word_arcade VALUES (2);
INSERT INTO public.word_arcade VALUES (3);
INSERT INTO public.word_arcade VALUES (4);
INSERT INTO public.word_arcade VALUES (5);
INSERT INTO public.word_arcade VALUES (6);
ALTER TABLE ONLY public.bests
    ADD CONSTRAINT bests_pkey PRIMARY KEY (board, name_key);
ALTER TABLE ONLY public.deleted_rooms
    ADD CONSTRAINT deleted_rooms_pkey PRIMARY KEY (code);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.room_hosts
    ADD CONSTRAINT room_hosts_pkey PRIMARY KEY (holder, room);
ALTER TABLE ONLY public.room_members
    ADD CONSTRAINT room_members_pkey PRIMARY KEY (room, id);
ALTER TABLE ONLY public.room_members
    ADD CONSTRAINT room_members_room_name_key_key UNIQUE (room, name_key);
ALTER TABLE ONLY public.room_scores
    ADD CONSTRAINT room_scores_pkey PRIMARY KEY (room, set_number, member);
ALTER TABLE ONLY public.room_secrets
    ADD CONSTRAINT room_secrets_pkey PRIMARY KEY (room, member, number);
ALTER TABLE ONLY public.room_sets
    ADD CONSTRAINT room_sets_pkey PRIMARY KEY (room, number);
ALTER TABLE ONLY public.rooms
    ADD CONSTRAINT rooms_pkey PRIMARY KEY (code);
ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT rounds_pkey PRIMARY KEY (run, number);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_device_player_seat_key UNIQUE (device, player_key, seat);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sheet_scores
    ADD CONSTRAINT sheet_scores_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (board, points, month);
ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT uploads_pkey PRIMARY KEY (device);
ALTER TABLE ONLY public.word_arcade
    ADD CONSTRAINT word_arcade_pkey PRIMARY KEY (format);
CREATE INDEX bests_in_order ON public.bests USING btree (board, points DESC, date, id);
CREATE INDEX devices_by_age ON public.devices USING btree (seen);
CREATE INDEX hosts_by_room ON public.room_hosts USING btree (room);
CREATE INDEX members_by_device ON public.room_members USING btree (device);
CREATE INDEX rounds_by_turn ON public.rounds USING btree (device, guesser, turn);
CREATE INDEX runs_by_room ON public.runs USING btree (room_code, player_key, set_number) WHERE (room_code IS NOT NULL);
CREATE INDEX sheet_scores_by_name ON public.sheet_scores USING btree (board, name_key, points DESC, date, id);
CREATE INDEX unsent_runs ON public.runs USING btree (board, shown_key, (((points - forfeited) + kept)) DESC, scored_at, id) WHERE ((ranked = 1) AND (points > sent));
CREATE INDEX won_rounds ON public.rounds USING btree (run, number) WHERE (won = 1);

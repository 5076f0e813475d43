CREATE TABLE public.bests (
    id text NOT NULL,
    board text NOT NULL,
    name text NOT NULL,
    points integer NOT NULL,
    date text NOT NULL,
    name_key text NOT NULL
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
    joined integer NOT NULL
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
    changed text NOT NULL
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
    extra text DEFAULT '{}'::text NOT NULL
);
CREATE TABLE public.runs (
    id text NOT NULL,
    device text NOT NULL,
    player_key text NOT NULL,
    seat text,
    player_name text NOT NULL,
    board text NOT NULL,
    contest text NOT NULL,
    tag text NOT NULL,
    category text NOT NULL,
    length integer NOT NULL,
    date text NOT NULL,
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
    kept integer DEFAULT 0 NOT NULL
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
    runs.date,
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
INSERT INTO public.bests VALUES ('r06641837a526d09e426a4e', 'hangman/normal/own', 'Kind', 10, '2027-01-02 15:50:35.829687', 'kind');
INSERT INTO public.bests VALUES ('r06641837a9653c6e5f80d4', 'ufo/normal/', 'Zoë', 15, '2027-01-02 15:50:36.115897', 'zoë');
INSERT INTO public.devices VALUES ('a browser', 1798905036, 'Eve', 'normal', '', 'r06641837aa43f9f6dea78c');
INSERT INTO public.devices VALUES ('terminal', 1798905036, 'Zoë', 'normal', '', 'r06641837aa589b89f6e1da');
INSERT INTO public.devices VALUES ('a host', 1798905036, 'Host', 'normal', '', '');
INSERT INTO public.devices VALUES ('a pupil', 1798905036, 'Eve', 'normal', '', '');
INSERT INTO public.room_hosts VALUES ('a host', '62KT8W');
INSERT INTO public.room_members VALUES ('62KT8W', '91fa630eaf1b', 'Eve', 'eve', 'a pupil', 1);
INSERT INTO public.room_scores VALUES ('62KT8W', 1, '91fa630eaf1b', 1, 0, 0, '2027-01-02 15:50:36.191218', 3, '2027-01-02 15:50:36.196494');
INSERT INTO public.room_sets VALUES ('62KT8W', 1, '{"game": "hangman", "difficulty": "normal", "secrets": [["a\u00f1o", "", ""], ["ni\u00f1a", "", ""], ["ca\u00f1a", "", ""]], "language": "es", "own": true, "duel_length": 0}');
INSERT INTO public.rooms VALUES ('62KT8W', 1, 0, 1, '2027-01-02 15:50:36.184411');
INSERT INTO public.rounds VALUES ('r06641837a4ddb2779fa7fc', 0, 'terminal', 'gone', 2, 'cake', '', '', 'cake', 0, 0, 1, 0, 10, '{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO public.rounds VALUES ('r06641837a526d09e426a4e', 0, 'terminal', 'rude', 2, 'cake', '', '', 'cake', 0, 0, 1, 0, 10, '{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO public.rounds VALUES ('r06641837a92d78312b7304', 0, 'terminal', 'zoë', 2, 'ranger', 'Protects a national park and its wildlife.', 'jobs', 'ranger', 0, 0, 1, 0, 10, '{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO public.rounds VALUES ('r06641837a94ad2c319c015', 0, 'terminal', 'zoë', 4, 'moor', 'Windy, open upland covered in heather.', 'landscape', 'moor', 0, 0, 1, 0, 10, '{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO public.rounds VALUES ('r06641837a9653c6e5f80d4', 0, 'terminal', 'zoë', 7, 'hospital', 'Where doctors and nurses care for patients day and night.', 'buildings', 'hospital', 1, 0, 1, 0, 5, '{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO public.rounds VALUES ('r06641837a9653c6e5f80d4', 1, 'terminal', 'zoë', 9, 'lemming', 'Small Arctic rodent wrongly said to leap off cliffs.', 'animals', 'lemming', 0, 0, 1, 0, 10, '{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO public.rounds VALUES ('r06641837a9653c6e5f80d4', 2, 'terminal', 'zoë', 11, 'sprint', 'A short race run at top speed.', 'sports', '', 1, 0, NULL, 0, 0, '{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO public.rounds VALUES ('r06641837a9b001cf52c968', 0, 'terminal', 'bob', 3, 'jazz', '', '', 'lake
jazz', 0, 0, 1, 2, 10, '{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO public.rounds VALUES ('r06641837a9b001cf52c968', 1, 'terminal', 'zoë', 13, 'frog', '', '', 'frog', 0, 0, 1, 1, 10, '{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO public.rounds VALUES ('r06641837a9b001cf52c968', 2, 'terminal', 'bob', 5, 'lion', '', '', 'lamb', 0, 0, NULL, 1, 0, '{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO public.rounds VALUES ('r06641837a9df92f89a1b6c', 0, 'terminal', '', 2, 'jazzy', '', '', 'perch
kitty
orate
usual
lithe
prawn
mount
alias
yabby
daddy
jazzy', 0, 0, 1, 11, 10, '{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO public.rounds VALUES ('r06641837a9df92f89a1b6c', 1, 'terminal', 'zoë', 15, 'siren', 'The wailing warning sound of a police car.', 'transport', 'siren', 0, 0, 1, 1, 10, '{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO public.rounds VALUES ('r06641837aa295022e2e917', 0, 'terminal', 'zoë', 18, 'Straße', '', '', 'ß
q', 0, 0, NULL, 1, 0, '{''before_hint'': 0, ''language'': ''de''}');
INSERT INTO public.rounds VALUES ('r06641837aa43f9f6dea78c', 0, 'a browser', 'eve', 2, 'año', '', '', 'n', 0, 0, NULL, 0, 0, '{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO public.rounds VALUES ('r06641837aa589b89f6e1da', 0, 'terminal', 'zoë', 20, 'rhythm', '', '', 'rythm', 0, 0, 0, 1, 0, '{''before_hint'': 0, ''language'': ''en'', ''also_right'': (), ''returned'': False}');
INSERT INTO public.rounds VALUES ('r06641837aa589b89f6e1da', 1, 'terminal', 'zoë', 21, 'rhythm', '', '', '', 0, 0, NULL, 0, 0, '{''before_hint'': 0, ''language'': ''en'', ''also_right'': (), ''returned'': True}');
INSERT INTO public.rounds VALUES ('r06641837aaad0259d3fbcf', 0, 'room 62KT8W', '91fa630eaf1b', 2, 'caña', '', '', '', 0, 1, 0, 0, 0, '{''before_hint'': 0, ''language'': ''es''}');
INSERT INTO public.rounds VALUES ('r06641837aaad0259d3fbcf', 1, 'room 62KT8W', '91fa630eaf1b', 4, 'año', '', '', 'z', 0, 0, NULL, 1, 0, '{''before_hint'': 0, ''language'': ''es''}');
INSERT INTO public.runs VALUES ('r06641837a9b001cf52c968', 'terminal', 'zoë', 'duel/challenge/normal//bob', 'Zoë', 'challenge/normal/', 'duel', 'Bob', '', 4, '2027-01-02 15:50:36.131160', 20, 0, 6, 'Zoë', 'zoë', 0, 0, 0, 0, 0, 0);
INSERT INTO public.runs VALUES ('r06641837a4ddb2779fa7fc', 'terminal', 'gone', NULL, 'Gone', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-02 15:50:35.812546', 10, 1, 2, 'Gone', 'gone', 10, 10, 1, 0, 10, 0);
INSERT INTO public.runs VALUES ('r06641837a526d09e426a4e', 'terminal', 'rude', NULL, 'Rude', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-02 15:50:35.829687', 10, 1, 2, 'Kind', 'kind', 0, 10, 1, 0, 10, 0);
INSERT INTO public.runs VALUES ('r06641837a92d78312b7304', 'terminal', 'zoë', 'daily/hangman/normal//2027-01-01', 'Zoë', 'hangman/normal/', 'daily', '2027-01-01', '', 0, '2027-01-02 15:50:36.093443', 10, 1, 1, 'Zoë', 'zoë', 0, 0, 0, 1, 0, 0);
INSERT INTO public.runs VALUES ('r06641837a94ad2c319c015', 'terminal', 'zoë', 'daily/hangman/normal//2027-01-02', 'Zoë', 'hangman/normal/', 'daily', '2027-01-02', '', 0, '2027-01-02 15:50:36.100625', 10, 1, 1, 'Zoë', 'zoë', 0, 0, 0, 1, 0, 0);
INSERT INTO public.runs VALUES ('r06641837a9df92f89a1b6c', 'terminal', 'zoë', NULL, 'Zoë', 'challenge/normal/', 'computer', '', '', 5, '2027-01-02 15:50:36.150007', 20, 1, 4, 'Zoë', 'zoë', 0, 0, 0, 0, 0, 0);
INSERT INTO public.runs VALUES ('r06641837a9653c6e5f80d4', 'terminal', 'zoë', 'solo/ufo/normal//', 'Zoë', 'ufo/normal/', 'solo', '', '', 0, '2027-01-02 15:50:36.115897', 15, 0, 6, 'Zoë', 'zoë', 0, 0, 1, 0, 0, 0);
INSERT INTO public.runs VALUES ('r06641837aa295022e2e917', 'terminal', 'zoë', 'solo/hangman/normal/own/', 'Zoë', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-02 15:50:36.155237', 0, 0, 2, 'Zoë', 'zoë', 0, 0, 1, 0, 0, 0);
INSERT INTO public.runs VALUES ('r06641837aa43f9f6dea78c', 'a browser', 'eve', 'solo/hangman/normal/own/', 'Eve', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-02 15:50:36.162060', 0, 0, 1, 'Eve', 'eve', 0, 0, 1, 0, 0, 0);
INSERT INTO public.runs VALUES ('r06641837aa589b89f6e1da', 'terminal', 'zoë', 'practice/practice/normal/own/', 'Zoë', 'practice/normal/own', 'practice', '', '', 1, '2027-01-02 15:50:36.167339', 0, 0, 2, 'Zoë', 'zoë', 0, 0, 0, 0, 0, 0);
INSERT INTO public.runs VALUES ('r06641837aaad0259d3fbcf', 'room 62KT8W', '91fa630eaf1b', 'room/hangman/normal//1', '91fa630eaf1b', 'hangman/normal/', 'room', '1', '', 0, '2027-01-02 15:50:36.188954', 0, 0, 3, '91fa630eaf1b', '91fa630eaf1b', 0, 0, 0, 1, 0, 0);
INSERT INTO public.sheet VALUES ('1jg71udnDS7lM57HzK4HZdSPWXOgZAn5n0wpBwhZJ4MI/553701885', 1798905036, 1798905036);
INSERT INTO public.sheet_scores VALUES ('r0000000000000000000000', 'hangman/normal/own', 'Far', 70, '2026-12-01 10:00:00', 'far');
INSERT INTO public.sheet_scores VALUES ('r06641837a526d09e426a4e', 'hangman/normal/own', 'Kind', 10, '2027-01-02 15:50:35.829687', 'kind');
INSERT INTO public.tallies VALUES ('hangman/normal/own', 70, '2026-12', 1);
INSERT INTO public.tallies VALUES ('hangman/normal/own', 10, '2027-01', 1);
INSERT INTO public.tallies VALUES ('ufo/normal/', 5, '2027-01', 0);
INSERT INTO public.tallies VALUES ('ufo/normal/', 15, '2027-01', 1);
INSERT INTO public.word_arcade VALUES (1);
INSERT INTO public.word_arcade VALUES (2);
INSERT INTO public.word_arcade VALUES (3);
INSERT INTO public.word_arcade VALUES (4);
ALTER TABLE ONLY public.bests
    ADD CONSTRAINT bests_pkey PRIMARY KEY (board, name_key);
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
CREATE INDEX sheet_scores_by_name ON public.sheet_scores USING btree (board, name_key, points DESC, date, id);
CREATE INDEX unsent_runs ON public.runs USING btree (board, shown_key, (((points - forfeited) + kept)) DESC, date, id) WHERE ((ranked = 1) AND (points > sent));

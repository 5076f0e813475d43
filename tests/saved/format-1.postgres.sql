CREATE TABLE public.bests (
    id text NOT NULL,
    board text NOT NULL,
    name text NOT NULL,
    points integer NOT NULL,
    date text NOT NULL,
    who text NOT NULL
);
CREATE TABLE public.devices (
    id text NOT NULL,
    seen bigint NOT NULL,
    name text DEFAULT ''::text NOT NULL,
    difficulty text DEFAULT 'normal'::text NOT NULL,
    category text DEFAULT ''::text NOT NULL,
    run text DEFAULT ''::text NOT NULL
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
    points integer NOT NULL
);
CREATE TABLE public.runs (
    id text NOT NULL,
    device text NOT NULL,
    player text NOT NULL,
    seat text,
    typed_name text NOT NULL,
    board text NOT NULL,
    mode text NOT NULL,
    tag text NOT NULL,
    category text NOT NULL,
    length integer NOT NULL,
    date text NOT NULL,
    points integer DEFAULT 0 NOT NULL,
    ended integer DEFAULT 0 NOT NULL,
    version integer DEFAULT 0 NOT NULL,
    name text NOT NULL,
    who text NOT NULL,
    listed integer NOT NULL,
    sent integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.sheet_scores (
    id text NOT NULL,
    board text NOT NULL,
    name text NOT NULL,
    points integer NOT NULL,
    date text NOT NULL,
    who text NOT NULL
);
CREATE VIEW public.scores AS
 SELECT sheet_scores.id,
    sheet_scores.board,
    sheet_scores.name,
    sheet_scores.points,
    sheet_scores.date,
    sheet_scores.who
   FROM public.sheet_scores
UNION ALL
 SELECT runs.id,
    runs.board,
    runs.name,
    runs.points,
    runs.date,
    runs.who
   FROM public.runs
  WHERE ((runs.listed = 1) AND (runs.points > runs.sent));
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
CREATE TABLE public.word_arcade (
    format integer NOT NULL
);
INSERT INTO public.bests VALUES ('r0000000000000000000000', 'hangman/normal/own', 'Far', 70, '2026-12-01 10:00:00', 'far');
INSERT INTO public.bests VALUES ('r06641774f434f6e240a8e3', 'hangman/normal/own', 'Kind', 10, '2027-01-02 14:56:09', 'kind');
INSERT INTO public.bests VALUES ('r06641774f91f360f75cfef', 'ufo/normal/', 'Zoë', 15, '2027-01-02 14:56:09', 'zoë');
INSERT INTO public.devices VALUES ('terminal', 1798901769, 'Zoë', 'normal', '', 'r06641774f9d8b01a426aff');
INSERT INTO public.devices VALUES ('a browser', 1798901769, 'Eve', 'normal', '', 'r06641774f9f0e109d74b02');
INSERT INTO public.rounds VALUES ('r06641774f3e6597db0c9e7', 0, 'terminal', 'gone', 3, 'cake', '', '', 'cake', 0, 0, 1, 0, 10);
INSERT INTO public.rounds VALUES ('r06641774f434f6e240a8e3', 0, 'terminal', 'rude', 3, 'cake', '', '', 'cake', 0, 0, 1, 0, 10);
INSERT INTO public.rounds VALUES ('r06641774f8e4784a303eb0', 0, 'terminal', 'zoë', 2, 'ranger', 'Protects a national park and its wildlife.', 'jobs', 'ranger', 0, 0, 1, 0, 10);
INSERT INTO public.rounds VALUES ('r06641774f9065112000aca', 0, 'terminal', 'zoë', 4, 'moor', 'Windy, open upland covered in heather.', 'landscape', 'moor', 0, 0, 1, 0, 10);
INSERT INTO public.rounds VALUES ('r06641774f91f360f75cfef', 0, 'terminal', 'zoë', 7, 'hospital', 'Where doctors and nurses care for patients day and night.', 'buildings', 'hospital', 1, 0, 1, 0, 5);
INSERT INTO public.rounds VALUES ('r06641774f91f360f75cfef', 1, 'terminal', 'zoë', 9, 'thermometer', 'It tells you how hot or cold something is.', 'science', 'thermometer', 0, 0, 1, 0, 10);
INSERT INTO public.rounds VALUES ('r06641774f91f360f75cfef', 2, 'terminal', 'zoë', 11, 'chew', 'To grind food with your teeth.', 'actions', '', 1, 0, NULL, 0, 0);
INSERT INTO public.rounds VALUES ('r06641774f9654648ccc576', 0, 'terminal', 'bob', 3, 'jazz', '', '', 'lake
jazz', 0, 0, 1, 2, 10);
INSERT INTO public.rounds VALUES ('r06641774f9654648ccc576', 1, 'terminal', 'zoë', 13, 'frog', '', '', 'frog', 0, 0, 1, 1, 10);
INSERT INTO public.rounds VALUES ('r06641774f9654648ccc576', 2, 'terminal', 'bob', 5, 'lion', '', '', 'lamb', 0, 0, NULL, 1, 0);
INSERT INTO public.rounds VALUES ('r06641774f995c594f718dc', 0, 'terminal', '', 2, 'jazzy', '', '', 'ditto
rarer
tumor
skiff
ozone
feast
tough
panic
jazzy', 0, 0, 1, 9, 10);
INSERT INTO public.rounds VALUES ('r06641774f995c594f718dc', 1, 'terminal', 'zoë', 16, 'hinge', 'The metal joint that lets a door swing.', 'home', 'hinge', 0, 0, 1, 1, 10);
INSERT INTO public.rounds VALUES ('r06641774f9d8b01a426aff', 0, 'terminal', 'zoë', 19, 'Straße', '', '', 'ß
q', 0, 0, NULL, 1, 0);
INSERT INTO public.rounds VALUES ('r06641774f9f0e109d74b02', 0, 'a browser', 'eve', 2, 'año', '', '', 'n', 0, 0, NULL, 0, 0);
INSERT INTO public.runs VALUES ('r06641774f995c594f718dc', 'terminal', 'zoë', NULL, 'Zoë', 'challenge/normal/', 'computer', '', '', 5, '2027-01-02 14:56:09', 20, 1, 4, 'Zoë', 'zoë', 0, 0);
INSERT INTO public.runs VALUES ('r06641774f3e6597db0c9e7', 'terminal', 'gone', NULL, 'Gone', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-02 14:56:09', 10, 1, 2, 'Gone', 'gone', 0, 10);
INSERT INTO public.runs VALUES ('r06641774f434f6e240a8e3', 'terminal', 'rude', NULL, 'Rude', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-02 14:56:09', 10, 1, 2, 'Kind', 'kind', 1, 10);
INSERT INTO public.runs VALUES ('r06641774f8e4784a303eb0', 'terminal', 'zoë', 'daily/hangman/normal//2027-01-01', 'Zoë', 'hangman/normal/', 'daily', '2027-01-01', '', 0, '2027-01-02 14:56:09', 10, 1, 1, 'Zoë', 'zoë', 0, 0);
INSERT INTO public.runs VALUES ('r06641774f9065112000aca', 'terminal', 'zoë', 'daily/hangman/normal//2027-01-02', 'Zoë', 'hangman/normal/', 'daily', '2027-01-02', '', 0, '2027-01-02 14:56:09', 10, 1, 1, 'Zoë', 'zoë', 0, 0);
INSERT INTO public.runs VALUES ('r06641774f9d8b01a426aff', 'terminal', 'zoë', 'solo/hangman/normal/own/', 'Zoë', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-02 14:56:09', 0, 0, 2, 'Zoë', 'zoë', 1, 0);
INSERT INTO public.runs VALUES ('r06641774f9f0e109d74b02', 'a browser', 'eve', 'solo/hangman/normal/own/', 'Eve', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-02 14:56:09', 0, 0, 1, 'Eve', 'eve', 1, 0);
INSERT INTO public.runs VALUES ('r06641774f91f360f75cfef', 'terminal', 'zoë', 'solo/ufo/normal//', 'Zoë', 'ufo/normal/', 'solo', '', '', 0, '2027-01-02 14:56:09', 15, 0, 6, 'Zoë', 'zoë', 1, 0);
INSERT INTO public.runs VALUES ('r06641774f9654648ccc576', 'terminal', 'zoë', 'duel/challenge/normal//bob', 'Zoë', 'challenge/normal/', 'duel', 'Bob', '', 4, '2027-01-02 14:56:09', 20, 0, 6, 'Zoë', 'zoë', 0, 0);
INSERT INTO public.sheet VALUES ('1GanhYWzhgNCe60WVCwYv2SDLqgPgt0lmheUUuTbtASM/805692603', 1798901769, 1798901769);
INSERT INTO public.sheet_scores VALUES ('r0000000000000000000000', 'hangman/normal/own', 'Far', 70, '2026-12-01 10:00:00', 'far');
INSERT INTO public.sheet_scores VALUES ('r06641774f434f6e240a8e3', 'hangman/normal/own', 'Kind', 10, '2027-01-02 14:56:09', 'kind');
INSERT INTO public.tallies VALUES ('hangman/normal/own', 70, '2026-12', 1);
INSERT INTO public.tallies VALUES ('hangman/normal/own', 10, '2027-01', 1);
INSERT INTO public.tallies VALUES ('ufo/normal/', 5, '2027-01', 0);
INSERT INTO public.tallies VALUES ('ufo/normal/', 15, '2027-01', 1);
INSERT INTO public.word_arcade VALUES (1);
ALTER TABLE ONLY public.bests
    ADD CONSTRAINT bests_pkey PRIMARY KEY (board, who);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT rounds_pkey PRIMARY KEY (run, number);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_device_player_seat_key UNIQUE (device, player, seat);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sheet_scores
    ADD CONSTRAINT sheet_scores_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (board, points, month);
ALTER TABLE ONLY public.word_arcade
    ADD CONSTRAINT word_arcade_pkey PRIMARY KEY (format);
CREATE INDEX bests_in_order ON public.bests USING btree (board, points DESC, date, id);
CREATE INDEX devices_by_age ON public.devices USING btree (seen);
CREATE INDEX rounds_by_turn ON public.rounds USING btree (device, guesser, turn);
CREATE INDEX sheet_scores_by_name ON public.sheet_scores USING btree (board, who, points DESC, date, id);
CREATE INDEX unsent_runs ON public.runs USING btree (board, who, points DESC, date, id) WHERE ((listed = 1) AND (points > sent));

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
    offered integer DEFAULT 0 NOT NULL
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
    (runs.points - runs.forfeited) AS points,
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
CREATE TABLE public.word_arcade (
    format integer NOT NULL
);
INSERT INTO public.bests VALUES ('r0000000000000000000000', 'hangman/normal/own', 'Far', 70, '2026-12-01 10:00:00', 'far');
INSERT INTO public.bests VALUES ('r066417b8bc7cdc77eb1451', 'hangman/normal/own', 'Kind', 10, '2027-01-02 15:15:06.652427', 'kind');
INSERT INTO public.bests VALUES ('r066417b8c26d139c6d710a', 'ufo/normal/', 'Zoë', 15, '2027-01-02 15:15:07.052432', 'zoë');
INSERT INTO public.devices VALUES ('terminal', 1798902907, 'Zoë', 'normal', '', 'r066417b8c354d7b7722cc7');
INSERT INTO public.devices VALUES ('a browser', 1798902907, 'Eve', 'normal', '', 'r066417b8c375be38e7f35d');
INSERT INTO public.rounds VALUES ('r066417b8bc35d330937b6b', 0, 'terminal', 'gone', 2, 'cake', '', '', 'cake', 0, 0, 1, 0, 10, '{''before_hint'': 0}');
INSERT INTO public.rounds VALUES ('r066417b8bc7cdc77eb1451', 0, 'terminal', 'rude', 2, 'cake', '', '', 'cake', 0, 0, 1, 0, 10, '{''before_hint'': 0}');
INSERT INTO public.rounds VALUES ('r066417b8c2250f0fd202f4', 0, 'terminal', 'zoë', 2, 'ranger', 'Protects a national park and its wildlife.', 'jobs', 'ranger', 0, 0, 1, 0, 10, '{''before_hint'': 0}');
INSERT INTO public.rounds VALUES ('r066417b8c249acd91bdcb8', 0, 'terminal', 'zoë', 4, 'moor', 'Windy, open upland covered in heather.', 'landscape', 'moor', 0, 0, 1, 0, 10, '{''before_hint'': 0}');
INSERT INTO public.rounds VALUES ('r066417b8c26d139c6d710a', 0, 'terminal', 'zoë', 7, 'hospital', 'Where doctors and nurses care for patients day and night.', 'buildings', 'hospital', 1, 0, 1, 0, 5, '{''before_hint'': 0}');
INSERT INTO public.rounds VALUES ('r066417b8c26d139c6d710a', 1, 'terminal', 'zoë', 9, 'lemming', 'Small Arctic rodent wrongly said to leap off cliffs.', 'animals', 'lemming', 0, 0, 1, 0, 10, '{''before_hint'': 0}');
INSERT INTO public.rounds VALUES ('r066417b8c26d139c6d710a', 2, 'terminal', 'zoë', 11, 'sprint', 'A short race run at top speed.', 'sports', '', 1, 0, NULL, 0, 0, '{''before_hint'': 0}');
INSERT INTO public.rounds VALUES ('r066417b8c2c734773bead8', 0, 'terminal', 'bob', 3, 'jazz', '', '', 'lake
jazz', 0, 0, 1, 2, 10, '{''before_hint'': 0}');
INSERT INTO public.rounds VALUES ('r066417b8c2c734773bead8', 1, 'terminal', 'zoë', 13, 'frog', '', '', 'frog', 0, 0, 1, 1, 10, '{''before_hint'': 0}');
INSERT INTO public.rounds VALUES ('r066417b8c2c734773bead8', 2, 'terminal', 'bob', 5, 'lion', '', '', 'lamb', 0, 0, NULL, 1, 0, '{''before_hint'': 0}');
INSERT INTO public.rounds VALUES ('r066417b8c30013dc6aa3ce', 0, 'terminal', '', 2, 'jazzy', '', '', 'perch
kitty
orate
usual
lithe
prawn
mount
alias
yabby
daddy
jazzy', 0, 0, 1, 11, 10, '{''before_hint'': 0}');
INSERT INTO public.rounds VALUES ('r066417b8c30013dc6aa3ce', 1, 'terminal', 'zoë', 15, 'siren', 'The wailing warning sound of a police car.', 'transport', 'siren', 0, 0, 1, 1, 10, '{''before_hint'': 0}');
INSERT INTO public.rounds VALUES ('r066417b8c354d7b7722cc7', 0, 'terminal', 'zoë', 18, 'Straße', '', '', 'ß
q', 0, 0, NULL, 1, 0, '{''before_hint'': 0}');
INSERT INTO public.rounds VALUES ('r066417b8c375be38e7f35d', 0, 'a browser', 'eve', 2, 'año', '', '', 'n', 0, 0, NULL, 0, 0, '{''before_hint'': 0}');
INSERT INTO public.runs VALUES ('r066417b8c2c734773bead8', 'terminal', 'zoë', 'duel/challenge/normal//bob', 'Zoë', 'challenge/normal/', 'duel', 'Bob', '', 4, '2027-01-02 15:15:07.070532', 20, 0, 6, 'Zoë', 'zoë', 0, 0, 0, 0, 0);
INSERT INTO public.runs VALUES ('r066417b8bc35d330937b6b', 'terminal', 'gone', NULL, 'Gone', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-02 15:15:06.636856', 10, 1, 2, 'Gone', 'gone', 10, 10, 1, 0, 10);
INSERT INTO public.runs VALUES ('r066417b8bc7cdc77eb1451', 'terminal', 'rude', NULL, 'Rude', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-02 15:15:06.652427', 10, 1, 2, 'Kind', 'kind', 0, 10, 1, 0, 10);
INSERT INTO public.runs VALUES ('r066417b8c2250f0fd202f4', 'terminal', 'zoë', 'daily/hangman/normal//2027-01-01', 'Zoë', 'hangman/normal/', 'daily', '2027-01-01', '', 0, '2027-01-02 15:15:07.023940', 10, 1, 1, 'Zoë', 'zoë', 0, 0, 0, 1, 0);
INSERT INTO public.runs VALUES ('r066417b8c249acd91bdcb8', 'terminal', 'zoë', 'daily/hangman/normal//2027-01-02', 'Zoë', 'hangman/normal/', 'daily', '2027-01-02', '', 0, '2027-01-02 15:15:07.033045', 10, 1, 1, 'Zoë', 'zoë', 0, 0, 0, 1, 0);
INSERT INTO public.runs VALUES ('r066417b8c30013dc6aa3ce', 'terminal', 'zoë', NULL, 'Zoë', 'challenge/normal/', 'computer', '', '', 5, '2027-01-02 15:15:07.092050', 20, 1, 4, 'Zoë', 'zoë', 0, 0, 0, 0, 0);
INSERT INTO public.runs VALUES ('r066417b8c26d139c6d710a', 'terminal', 'zoë', 'solo/ufo/normal//', 'Zoë', 'ufo/normal/', 'solo', '', '', 0, '2027-01-02 15:15:07.052432', 15, 0, 6, 'Zoë', 'zoë', 0, 0, 1, 0, 0);
INSERT INTO public.runs VALUES ('r066417b8c354d7b7722cc7', 'terminal', 'zoë', 'solo/hangman/normal/own/', 'Zoë', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-02 15:15:07.098355', 0, 0, 2, 'Zoë', 'zoë', 0, 0, 1, 0, 0);
INSERT INTO public.runs VALUES ('r066417b8c375be38e7f35d', 'a browser', 'eve', 'solo/hangman/normal/own/', 'Eve', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-02 15:15:07.106777', 0, 0, 1, 'Eve', 'eve', 0, 0, 1, 0, 0);
INSERT INTO public.sheet VALUES ('17y8WsVVgTY6mY7s4N2ZD5IkGAcfCMfWg3wFJ83OUzyU/1979669606', 1798902906, 1798902906);
INSERT INTO public.sheet_scores VALUES ('r0000000000000000000000', 'hangman/normal/own', 'Far', 70, '2026-12-01 10:00:00', 'far');
INSERT INTO public.sheet_scores VALUES ('r066417b8bc7cdc77eb1451', 'hangman/normal/own', 'Kind', 10, '2027-01-02 15:15:06.652427', 'kind');
INSERT INTO public.tallies VALUES ('hangman/normal/own', 70, '2026-12', 1);
INSERT INTO public.tallies VALUES ('hangman/normal/own', 10, '2027-01', 1);
INSERT INTO public.tallies VALUES ('ufo/normal/', 5, '2027-01', 0);
INSERT INTO public.tallies VALUES ('ufo/normal/', 15, '2027-01', 1);
INSERT INTO public.word_arcade VALUES (1);
INSERT INTO public.word_arcade VALUES (2);
INSERT INTO public.word_arcade VALUES (3);
ALTER TABLE ONLY public.bests
    ADD CONSTRAINT bests_pkey PRIMARY KEY (board, name_key);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY public.word_arcade
    ADD CONSTRAINT word_arcade_pkey PRIMARY KEY (format);
CREATE INDEX bests_in_order ON public.bests USING btree (board, points DESC, date, id);
CREATE INDEX devices_by_age ON public.devices USING btree (seen);
CREATE INDEX rounds_by_turn ON public.rounds USING btree (device, guesser, turn);
CREATE INDEX sheet_scores_by_name ON public.sheet_scores USING btree (board, name_key, points DESC, date, id);
CREATE INDEX unsent_runs ON public.runs USING btree (board, shown_key, ((points - forfeited)) DESC, date, id) WHERE ((ranked = 1) AND (points > sent));

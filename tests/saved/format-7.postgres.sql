CREATE TABLE public.board_counts (
    board text NOT NULL,
    period text NOT NULL,
    prefix_length integer NOT NULL,
    points integer NOT NULL,
    date_prefix text NOT NULL,
    entry_count integer NOT NULL
);
CREATE TABLE public.board_entries (
    board text NOT NULL,
    name_key text NOT NULL,
    period text NOT NULL,
    id text NOT NULL,
    name text NOT NULL,
    points integer NOT NULL,
    date text NOT NULL
);
CREATE TABLE public.daily_scores (
    daily_date text NOT NULL,
    board text NOT NULL,
    score integer NOT NULL,
    player_count integer NOT NULL
);
CREATE TABLE public.daily_wins (
    device text NOT NULL,
    player_key text NOT NULL,
    word_list text NOT NULL,
    day integer NOT NULL,
    first_day integer NOT NULL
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
    run text DEFAULT ''::text NOT NULL,
    motion integer DEFAULT 1 NOT NULL,
    sound integer DEFAULT 0 NOT NULL,
    high_contrast integer DEFAULT 0 NOT NULL,
    gallows integer DEFAULT 1 NOT NULL,
    quick_players text DEFAULT ''::text NOT NULL,
    shown_tips text DEFAULT ''::text NOT NULL,
    word_language text DEFAULT ''::text NOT NULL,
    latest_date text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.erased_scores (
    id_hash text NOT NULL
);
CREATE TABLE public.room_devices (
    room text NOT NULL,
    device text NOT NULL,
    member text NOT NULL,
    signed_in_at text NOT NULL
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
    declined_match integer DEFAULT 0 NOT NULL,
    seen_set integer DEFAULT 0 NOT NULL,
    pin text DEFAULT ''::text NOT NULL,
    long_pin text DEFAULT ''::text NOT NULL,
    pin_limited_at text DEFAULT ''::text NOT NULL,
    group_name text DEFAULT ''::text NOT NULL,
    first_set integer DEFAULT 1 NOT NULL,
    confirmed_set integer DEFAULT 0 NOT NULL,
    confirmed_at text DEFAULT ''::text NOT NULL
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
    words text NOT NULL,
    setter text,
    word_count integer,
    created_at text,
    starts_at text,
    ends_at text,
    revision integer DEFAULT 0 NOT NULL,
    has_groups integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.rooms (
    code text NOT NULL,
    set_number integer NOT NULL,
    locked integer NOT NULL,
    version integer NOT NULL,
    changed text NOT NULL,
    shared_devices integer DEFAULT 0 NOT NULL,
    retention_days integer DEFAULT 90 NOT NULL,
    kind text DEFAULT 'group'::text NOT NULL,
    title text DEFAULT ''::text NOT NULL,
    has_roster integer DEFAULT 0 NOT NULL,
    shows_ranks integer DEFAULT 1 NOT NULL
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
    finished_at text,
    is_review integer DEFAULT 0 NOT NULL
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
CREATE TABLE public.uploads (
    device text NOT NULL,
    data bytea NOT NULL,
    made text NOT NULL
);
CREATE TABLE public.word_arcade (
    format integer NOT NULL
);
INSERT INTO public.board_counts VALUES ('hangman/normal/own', '9999-12-31 all', 0, 70, '', 1);
INSERT INTO public.board_counts VALUES ('hangman/normal/own', '9999-12-31 all', 10, 70, '2026-12-01', 1);
INSERT INTO public.board_counts VALUES ('hangman/normal/own', '9999-12-31 all', 13, 70, '2026-12-01 10', 1);
INSERT INTO public.board_counts VALUES ('hangman/normal/own', '2027-01-08 day', 0, 10, '', 1);
INSERT INTO public.board_counts VALUES ('hangman/normal/own', '2027-01-08 day', 10, 10, '2027-01-08', 1);
INSERT INTO public.board_counts VALUES ('hangman/normal/own', '2027-01-08 day', 13, 10, '2027-01-08 15', 1);
INSERT INTO public.board_counts VALUES ('hangman/normal/own', '2027-01-10 week', 0, 10, '', 1);
INSERT INTO public.board_counts VALUES ('hangman/normal/own', '2027-01-10 week', 10, 10, '2027-01-08', 1);
INSERT INTO public.board_counts VALUES ('hangman/normal/own', '2027-01-10 week', 13, 10, '2027-01-08 15', 1);
INSERT INTO public.board_counts VALUES ('hangman/normal/own', '9999-12-31 all', 0, 10, '', 1);
INSERT INTO public.board_counts VALUES ('hangman/normal/own', '9999-12-31 all', 10, 10, '2027-01-08', 1);
INSERT INTO public.board_counts VALUES ('hangman/normal/own', '9999-12-31 all', 13, 10, '2027-01-08 15', 1);
INSERT INTO public.board_counts VALUES ('ufo/normal/', '2027-01-08 day', 0, 15, '', 1);
INSERT INTO public.board_counts VALUES ('ufo/normal/', '2027-01-08 day', 10, 15, '2027-01-08', 1);
INSERT INTO public.board_counts VALUES ('ufo/normal/', '2027-01-08 day', 13, 15, '2027-01-08 15', 1);
INSERT INTO public.board_counts VALUES ('ufo/normal/', '2027-01-10 week', 0, 15, '', 1);
INSERT INTO public.board_counts VALUES ('ufo/normal/', '2027-01-10 week', 10, 15, '2027-01-08', 1);
INSERT INTO public.board_counts VALUES ('ufo/normal/', '2027-01-10 week', 13, 15, '2027-01-08 15', 1);
INSERT INTO public.board_counts VALUES ('ufo/normal/', '9999-12-31 all', 0, 15, '', 1);
INSERT INTO public.board_counts VALUES ('ufo/normal/', '9999-12-31 all', 10, 15, '2027-01-08', 1);
INSERT INTO public.board_counts VALUES ('ufo/normal/', '9999-12-31 all', 13, 15, '2027-01-08 15', 1);
INSERT INTO public.board_entries VALUES ('hangman/normal/own', 'far', '9999-12-31 all', 'r0000000000000000000000', 'Far', 70, '2026-12-01 10:00:00');
INSERT INTO public.board_entries VALUES ('hangman/normal/own', 'kind', '2027-01-08 day', 'r066490d523781e7b9530f6', 'Kind', 10, '2027-01-08 15:44:34.207932');
INSERT INTO public.board_entries VALUES ('hangman/normal/own', 'kind', '2027-01-10 week', 'r066490d523781e7b9530f6', 'Kind', 10, '2027-01-08 15:44:34.207932');
INSERT INTO public.board_entries VALUES ('hangman/normal/own', 'kind', '9999-12-31 all', 'r066490d523781e7b9530f6', 'Kind', 10, '2027-01-08 15:44:34.207932');
INSERT INTO public.board_entries VALUES ('ufo/normal/', 'zoë', '2027-01-08 day', 'r066490d52dbf8279edfc8d', 'Zoë', 15, '2027-01-08 15:44:34.931266');
INSERT INTO public.board_entries VALUES ('ufo/normal/', 'zoë', '2027-01-10 week', 'r066490d52dbf8279edfc8d', 'Zoë', 15, '2027-01-08 15:44:34.931266');
INSERT INTO public.board_entries VALUES ('ufo/normal/', 'zoë', '9999-12-31 all', 'r066490d52dbf8279edfc8d', 'Zoë', 15, '2027-01-08 15:44:34.931266');
INSERT INTO public.daily_scores VALUES ('2027-01-01', 'hangman/normal/', 0, 1);
INSERT INTO public.daily_scores VALUES ('2027-01-02', 'hangman/normal/', 0, 1);
INSERT INTO public.daily_wins VALUES ('terminal', 'zoë', '', 739982, 739982);
INSERT INTO public.daily_wins VALUES ('terminal', 'zoë', '', 739983, 739982);
INSERT INTO public.devices VALUES ('a browser', 1799423075, 'Eve', 'normal', '', 'r066490d530a8ca1ba6e215', 1, 0, 0, 1, '', '', '', '');
INSERT INTO public.devices VALUES ('terminal', 1799423075, 'Zoë', 'normal', '', 'r066490d530f0964b1b79f5', 1, 0, 0, 1, '', 'hangman/gone
/quick/gone
hangman/rude
/quick/rude
hangman/zoë
/quick/zoë
ufo/zoë
challenge/zoë
practice/zoë', '', '2027-01-02');
INSERT INTO public.devices VALUES ('a host', 1799423075, 'Host', 'normal', '', '', 1, 0, 0, 1, '', '', '', '');
INSERT INTO public.devices VALUES ('a pupil', 1799423075, 'Max', 'normal', '', '', 1, 0, 0, 1, '', 'hangman/eve
/quick/eve
hangman/max
/quick/max', '', '');
INSERT INTO public.devices VALUES ('host', 1799423075, 'Host', 'normal', '', '', 1, 0, 0, 1, '', '', '', '');
INSERT INTO public.devices VALUES ('Jo', 1799423075, '', 'normal', '', '', 1, 0, 0, 1, '', 'room/
hangman/
/quick/', '', '');
INSERT INTO public.devices VALUES ('a setter', 1799423075, 'Ida', 'normal', '', '', 1, 0, 0, 1, '', '', '', '');
INSERT INTO public.devices VALUES ('a friend', 1799423075, 'Sam', 'normal', '', '', 1, 0, 0, 1, 'sam', '/quick/sam', '', '');
INSERT INTO public.room_devices VALUES ('M267R8', 'Jo', '89e3ad6b71b2', '2027-01-08 15:44:35.288130');
INSERT INTO public.room_hosts VALUES ('a host', '896FT7');
INSERT INTO public.room_hosts VALUES ('host', 'M267R8');
INSERT INTO public.room_members VALUES ('896FT7', 'dc4f18b5ae0b', 'Eve', 'eve', 'a pupil', 1, 0, 0, '', '', '', '', 1, 1, '2027-01-08 15:44:35.134978');
INSERT INTO public.room_members VALUES ('896FT7', 'f24e999c4b0c', 'Max', 'max', 'a pupil', 3, 0, 0, '', '', '', '', 1, 1, '2027-01-08 15:44:35.202969');
INSERT INTO public.room_members VALUES ('M267R8', '2baf43d14385', 'Christopher', 'christopher', '', 1, 0, 0, '834404', '4315578028381033', '', 'Blue', 1, 0, '');
INSERT INTO public.room_members VALUES ('M267R8', '89e3ad6b71b2', 'Jo', 'jo', 'Jo', 2, 0, 0, '691397', '8215084344086973', '', 'Red', 1, 1, '2027-01-08 15:44:35.288086');
INSERT INTO public.room_members VALUES ('5V62F9', '53cc28af4d8a', 'Ida', 'ida', 'a setter', 0, 0, 0, '', '', '', '', 1, 1, '2027-01-08 15:44:35.370241');
INSERT INTO public.room_members VALUES ('5V62F9', 'de1325765639', 'Sam', 'sam', 'a friend', 1, 0, 0, '', '', '', '', 1, 1, '2027-01-08 15:44:35.391782');
INSERT INTO public.room_scores VALUES ('896FT7', 1, 'dc4f18b5ae0b', 1, 0, 6, '', 3, '2027-01-08 15:44:35.174778');
INSERT INTO public.room_scores VALUES ('896FT7', 1, 'f24e999c4b0c', 1, 0, 6, '', 1, '2027-01-08 15:44:35.220750');
INSERT INTO public.room_scores VALUES ('M267R8', 1, '89e3ad6b71b2', 2, 10, 6, '2027-01-08 15:44:35.331806', 3, '2027-01-08 15:44:35.331806');
INSERT INTO public.room_scores VALUES ('5V62F9', 1, 'de1325765639', 0, 0, 0, '', 1, '2027-01-08 15:44:35.415786');
INSERT INTO public.room_sets VALUES ('896FT7', 1, '{"game": "hangman", "difficulty": "normal", "secrets": [["a\u00f1o", "", "", [], []], ["ni\u00f1a", "", "", [], []], ["ca\u00f1a", "", "", [], []]], "language": "es", "own": true, "duel_length": 0, "minutes": 0, "title": "", "date": "2027-01-08", "ignores_accents": false}', NULL, 3, '2027-01-08 15:44:35.118590', NULL, NULL, 0, 0);
INSERT INTO public.room_sets VALUES ('M267R8', 1, '{"game": "hangman", "difficulty": "normal", "secrets": [["cat", "It purrs.", "", [], []], ["lion", "It roars.", "", [], ["Red"]], ["tiger", "It has stripes.", "", [], ["Blue"]]], "language": "en", "own": true, "duel_length": 0, "minutes": 0, "title": "", "date": "2027-01-08", "ignores_accents": false}', NULL, 3, '2027-01-08 15:44:35.246374', NULL, NULL, 0, 1);
INSERT INTO public.room_sets VALUES ('M267R8', 2, '{"game": "practice", "difficulty": "normal", "secrets": [["duck", "", "", [], []], ["friend", "", "", [], []]], "language": "en", "own": true, "duel_length": 0, "minutes": 0, "title": "", "date": "2027-01-08", "ignores_accents": false}', NULL, 2, '2027-01-08 15:44:35.356730', NULL, NULL, 0, 0);
INSERT INTO public.room_sets VALUES ('5V62F9', 1, '{"game": "hangman", "difficulty": "normal", "secrets": [["otter", "It swims.", "", [], []]], "language": "en", "own": true, "duel_length": 0, "minutes": 0, "title": "", "date": null, "ignores_accents": false}', '53cc28af4d8a', 1, '2027-01-08 15:44:35.370333', NULL, NULL, 0, 0);
INSERT INTO public.rooms VALUES ('896FT7', 1, 0, 3, '2027-01-08 15:44:35.199112', 1, 400, 'group', '', 0, 1);
INSERT INTO public.rooms VALUES ('M267R8', 2, 0, 3, '2027-01-08 15:44:35.356314', 0, 400, 'group', '', 1, 0);
INSERT INTO public.rooms VALUES ('5V62F9', 1, 0, 1, '2027-01-08 15:44:35.390748', 0, 90, 'rally', '', 0, 1);
INSERT INTO public.rounds VALUES ('r066490d522c1d99f326022', 0, 'terminal', 'gone', 2, 'cake', '', '', 'cake', 0, 0, 1, 0, 10, '{''language'': ''en''}', '2027-01-08 15:44:34.164901', 0);
INSERT INTO public.rounds VALUES ('r066490d523781e7b9530f6', 0, 'terminal', 'rude', 2, 'cake', '', '', 'cake', 0, 0, 1, 0, 10, '{''language'': ''en''}', '2027-01-08 15:44:34.207961', 0);
INSERT INTO public.rounds VALUES ('r066490d52ca9f1b1ed444c', 0, 'terminal', 'zoë', 2, 'ranger', 'Protects a national park and its wildlife.', 'jobs', 'ranger', 0, 0, 1, 0, 10, '{''language'': ''en'', ''par'': 1}', '2027-01-08 15:44:34.815927', 0);
INSERT INTO public.rounds VALUES ('r066490d52d58bdc80ab3f4', 0, 'terminal', 'zoë', 4, 'moor', 'Windy, open upland covered in heather.', 'landscape', 'moor', 0, 0, 1, 0, 10, '{''language'': ''en'', ''par'': 5}', '2027-01-08 15:44:34.862987', 0);
INSERT INTO public.rounds VALUES ('r066490d535d4fa5f8ada9d', 0, '', 'de1325765639', 1, 'otter', 'It swims.', '', 'z', 0, 0, NULL, 1, 0, '{''language'': ''en''}', NULL, 0);
INSERT INTO public.rounds VALUES ('r066490d52dbf8279edfc8d', 0, 'terminal', 'zoë', 6, 'hospital', 'Where doctors and nurses care for patients day and night.', 'buildings', 'hospital', 1, 0, 1, 0, 5, '{''language'': ''en''}', '2027-01-08 15:44:34.902510', 0);
INSERT INTO public.rounds VALUES ('r066490d52dbf8279edfc8d', 1, 'terminal', 'zoë', 8, 'sunset', 'When the sky glows red at the end of the day.', 'weather', 'sunset', 0, 0, 1, 0, 10, '{''language'': ''en''}', '2027-01-08 15:44:34.931302', 0);
INSERT INTO public.rounds VALUES ('r066490d52dbf8279edfc8d', 2, 'terminal', 'zoë', 9, 'panther', 'A leopard or jaguar with a black coat.', 'animals', '', 1, 0, NULL, 0, 0, '{''language'': ''en''}', NULL, 0);
INSERT INTO public.rounds VALUES ('r066490d52f4dd2ddd32686', 0, 'terminal', 'bob', 2, 'jazz', '', '', 'lake
jazz', 0, 0, 1, 2, 10, '{''language'': ''en''}', '2027-01-08 15:44:34.994767', 0);
INSERT INTO public.rounds VALUES ('r066490d52f4dd2ddd32686', 1, 'terminal', 'zoë', 11, 'frog', '', '', 'frog', 0, 0, 1, 1, 10, '{''language'': ''en''}', '2027-01-08 15:44:35.007004', 0);
INSERT INTO public.rounds VALUES ('r066490d52f4dd2ddd32686', 2, 'terminal', 'bob', 3, 'lion', '', '', 'lamb', 0, 0, NULL, 1, 0, '{''language'': ''en''}', NULL, 0);
INSERT INTO public.rounds VALUES ('r066490d52ff10f8c29ee88', 0, 'terminal', '', 2, 'jazzy', '', '', 'bench
silly
stunt
where
lobby
ready
dummy
stray
pappy
jazzy', 0, 0, 1, 10, 10, '{''language'': ''en''}', '2027-01-08 15:44:35.029493', 0);
INSERT INTO public.rounds VALUES ('r066490d52ff10f8c29ee88', 1, 'terminal', 'zoë', 13, 'barge', 'A long, flat boat that carries loads on canals.', 'transport', 'barge', 0, 0, 1, 1, 10, '{''language'': ''en''}', '2027-01-08 15:44:35.039275', 0);
INSERT INTO public.rounds VALUES ('r066490d530646b3a4f4afd', 0, 'terminal', 'zoë', 14, 'Straße', '', '', 'ß
q', 0, 0, NULL, 1, 0, '{''language'': ''de''}', NULL, 0);
INSERT INTO public.rounds VALUES ('r066490d530a8ca1ba6e215', 0, 'a browser', 'eve', 1, 'año', '', '', 'n', 0, 0, NULL, 0, 0, '{''language'': ''en''}', NULL, 0);
INSERT INTO public.rounds VALUES ('r066490d530f0964b1b79f5', 0, 'terminal', 'zoë', 16, 'rhythm', '', '', 'rythm', 0, 0, 0, 1, 0, '{''language'': ''en'', ''date'': ''2027-01-02''}', '2027-01-08 15:44:35.092501', 0);
INSERT INTO public.rounds VALUES ('r066490d530f0964b1b79f5', 1, 'terminal', 'zoë', 17, 'rhythm', '', '', '', 0, 0, NULL, 0, 0, '{''language'': ''en'', ''returned'': True}', NULL, 0);
INSERT INTO public.rounds VALUES ('r066490d531e4f41a13d1bd', 0, '', 'dc4f18b5ae0b', 2, 'año', '', '', '', 0, 1, 0, 0, 0, '{''language'': ''es''}', '2027-01-08 15:44:35.159442', 0);
INSERT INTO public.rounds VALUES ('r066490d531e4f41a13d1bd', 1, '', 'dc4f18b5ae0b', 3, 'caña', '', '', 'z', 0, 0, NULL, 1, 0, '{''language'': ''es''}', NULL, 0);
INSERT INTO public.rounds VALUES ('r066490d532dd9b3f5c9f01', 0, '', 'f24e999c4b0c', 2, 'año', '', '', '', 0, 1, 0, 0, 0, '{''language'': ''es''}', '2027-01-08 15:44:35.219893', 0);
INSERT INTO public.rounds VALUES ('r066490d5344743ea3de039', 0, '', '89e3ad6b71b2', 2, 'lion', 'It roars.', '', '', 0, 1, 0, 0, 0, '{''language'': ''en''}', '2027-01-08 15:44:35.311801', 0);
INSERT INTO public.rounds VALUES ('r066490d5344743ea3de039', 1, '', '89e3ad6b71b2', 4, 'cat', 'It purrs.', '', 'cat', 0, 0, 1, 0, 10, '{''language'': ''en''}', '2027-01-08 15:44:35.330831', 0);
INSERT INTO public.runs VALUES ('r066490d531e4f41a13d1bd', '', 'dc4f18b5ae0b', 'room/hangman/normal//1/896FT7', 'dc4f18b5ae0b', 'hangman/normal/', 'room', '', '', 0, '2027-01-08 15:44:35.149064', 0, 0, 3, 'dc4f18b5ae0b', 'dc4f18b5ae0b', 0, 0, 0, 1, 0, 0, '2027-01-08 15:44:35.149064', NULL, NULL, NULL, '896FT7', 1);
INSERT INTO public.runs VALUES ('r066490d522c1d99f326022', 'terminal', 'gone', NULL, 'Gone', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-08 15:44:34.164860', 10, 1, 2, 'Gone', 'gone', 10, 10, 1, 0, 10, 0, '2027-01-08 15:44:34.157057', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('r066490d523781e7b9530f6', 'terminal', 'rude', NULL, 'Rude', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-08 15:44:34.207932', 10, 1, 2, 'Kind', 'kind', 0, 10, 1, 0, 10, 0, '2027-01-08 15:44:34.203701', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('r066490d52ca9f1b1ed444c', 'terminal', 'zoë', 'daily/hangman/normal//2027-01-01', 'Zoë', 'hangman/normal/', 'daily', '', '', 0, '2027-01-08 15:44:34.815894', 10, 1, 1, 'Zoë', 'zoë', 0, 0, 0, 1, 0, 0, '2027-01-08 15:44:34.806277', '2027-01-01', NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('r066490d52d58bdc80ab3f4', 'terminal', 'zoë', 'daily/hangman/normal//2027-01-02', 'Zoë', 'hangman/normal/', 'daily', '', '', 0, '2027-01-08 15:44:34.862934', 10, 1, 1, 'Zoë', 'zoë', 0, 0, 0, 1, 0, 0, '2027-01-08 15:44:34.851036', '2027-01-02', NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('r066490d52f4dd2ddd32686', 'terminal', 'zoë', 'duel/challenge/normal//bob', 'Zoë', 'challenge/normal/', 'duel', '', '', 4, '2027-01-08 15:44:35.006963', 20, 0, 6, 'Zoë', 'zoë', 0, 0, 0, 0, 0, 0, '2027-01-08 15:44:34.979307', NULL, 'Bob', NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('r066490d532dd9b3f5c9f01', '', 'f24e999c4b0c', 'room/hangman/normal//1/896FT7', 'f24e999c4b0c', 'hangman/normal/', 'room', '', '', 0, '2027-01-08 15:44:35.212719', 0, 0, 1, 'f24e999c4b0c', 'f24e999c4b0c', 0, 0, 0, 1, 0, 0, '2027-01-08 15:44:35.212719', NULL, NULL, NULL, '896FT7', 1);
INSERT INTO public.runs VALUES ('r066490d52dbf8279edfc8d', 'terminal', 'zoë', 'solo/ufo/normal//', 'Zoë', 'ufo/normal/', 'solo', '', '', 0, '2027-01-08 15:44:34.931266', 15, 0, 6, 'Zoë', 'zoë', 0, 0, 1, 0, 0, 0, '2027-01-08 15:44:34.877339', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('r066490d52ff10f8c29ee88', 'terminal', 'zoë', NULL, 'Zoë', 'challenge/normal/', 'computer', '', '', 5, '2027-01-08 15:44:35.039236', 20, 1, 4, 'Zoë', 'zoë', 0, 0, 0, 0, 0, 0, '2027-01-08 15:44:35.021090', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('r066490d530646b3a4f4afd', 'terminal', 'zoë', 'solo/hangman/normal/own/', 'Zoë', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-08 15:44:35.050623', 0, 0, 2, 'Zoë', 'zoë', 0, 0, 1, 0, 0, 0, '2027-01-08 15:44:35.050623', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('r066490d530a8ca1ba6e215', 'a browser', 'eve', 'solo/hangman/normal/own/', 'Eve', 'hangman/normal/own', 'solo', '', '', 0, '2027-01-08 15:44:35.068138', 0, 0, 1, 'Eve', 'eve', 0, 0, 1, 0, 0, 0, '2027-01-08 15:44:35.068138', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('r066490d5344743ea3de039', '', '89e3ad6b71b2', 'room/hangman/normal//1/M267R8', '89e3ad6b71b2', 'hangman/normal/', 'room', '', 'Red', 0, '2027-01-08 15:44:35.330792', 10, 1, 4, '89e3ad6b71b2', '89e3ad6b71b2', 0, 0, 0, 1, 0, 0, '2027-01-08 15:44:35.305304', NULL, NULL, NULL, 'M267R8', 1);
INSERT INTO public.runs VALUES ('r066490d530f0964b1b79f5', 'terminal', 'zoë', 'practice/practice/normal/own/', 'Zoë', 'practice/normal/own', 'practice', '', '', 1, '2027-01-08 15:44:35.086506', 0, 0, 2, 'Zoë', 'zoë', 0, 0, 0, 0, 0, 0, '2027-01-08 15:44:35.086506', NULL, NULL, '', NULL, NULL);
INSERT INTO public.runs VALUES ('r066490d535d4fa5f8ada9d', '', 'de1325765639', 'room/hangman/normal//1/5V62F9', 'de1325765639', 'hangman/normal/', 'room', '', '', 0, '2027-01-08 15:44:35.407123', 0, 0, 1, 'de1325765639', 'de1325765639', 0, 0, 0, 1, 0, 0, '2027-01-08 15:44:35.407123', NULL, NULL, NULL, '5V62F9', 1);
INSERT INTO public.sheet VALUES ('1X-W3zCssP0XlFyvUZHR0oAcTfv0YG7rf6RSQaumJV3g/547231429', 1799423074, 1799423074);
INSERT INTO public.sheet_scores VALUES ('r0000000000000000000000', 'hangman/normal/own', 'Far', 70, '2026-12-01 10:00:00', 'far');
INSERT INTO public.sheet_scores VALUES ('r066490d523781e7b9530f6', 'hangman/normal/own', 'Kind', 10, '2027-01-08 15:44:34.207932', 'kind');
INSERT INTO public.uploads VALUES ('host', '\x6e616d652c67726f75700a4a6f2c5265640a4368726973746f706865722c426c7565', '2027-01-08 15:44:35.253596');
INSERT INTO public.word_arcade VALUES (1);
INSERT INTO public.word_arcade VALUES (2);
INSERT INTO public.word_arcade VALUES (3);
INSERT INTO public.word_arcade VALUES (4);
INSERT INTO public.word_arcade VALUES (5);
INSERT INTO public.word_arcade VALUES (6);
INSERT INTO public.word_arcade VALUES (7);
ALTER TABLE ONLY public.board_counts
    ADD CONSTRAINT board_counts_pkey PRIMARY KEY (board, period, prefix_length, points, date_prefix);
ALTER TABLE ONLY public.board_entries
    ADD CONSTRAINT board_entries_pkey PRIMARY KEY (board, name_key, period);
ALTER TABLE ONLY public.daily_scores
    ADD CONSTRAINT daily_scores_pkey PRIMARY KEY (daily_date, board, score);
ALTER TABLE ONLY public.daily_wins
    ADD CONSTRAINT daily_wins_pkey PRIMARY KEY (device, player_key, word_list, day);
ALTER TABLE ONLY public.deleted_rooms
    ADD CONSTRAINT deleted_rooms_pkey PRIMARY KEY (code);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.erased_scores
    ADD CONSTRAINT erased_scores_pkey PRIMARY KEY (id_hash);
ALTER TABLE ONLY public.room_devices
    ADD CONSTRAINT room_devices_pkey PRIMARY KEY (room, device);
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
ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT uploads_pkey PRIMARY KEY (device);
ALTER TABLE ONLY public.word_arcade
    ADD CONSTRAINT word_arcade_pkey PRIMARY KEY (format);
CREATE INDEX board_entries_by_rank ON public.board_entries USING btree (board, period, points DESC, date, id);
CREATE INDEX devices_by_age ON public.devices USING btree (seen);
CREATE INDEX empty_board_counts ON public.board_counts USING btree (board) WHERE (entry_count = 0);
CREATE INDEX hosts_by_room ON public.room_hosts USING btree (room);
CREATE INDEX members_by_device ON public.room_members USING btree (device);
CREATE INDEX open_runs ON public.runs USING btree (device, player_key, scored_at) WHERE (ended = 0);
CREATE INDEX review_rounds ON public.rounds USING btree (run) WHERE (is_review = 1);
CREATE INDEX rounds_by_turn ON public.rounds USING btree (device, guesser, turn);
CREATE INDEX runs_by_room ON public.runs USING btree (room_code, player_key, set_number) WHERE (room_code IS NOT NULL);
CREATE INDEX sheet_scores_by_date ON public.sheet_scores USING btree (board, name_key, date);
CREATE INDEX sheet_scores_by_name ON public.sheet_scores USING btree (board, name_key, points DESC, date, id);
CREATE INDEX unsent_runs ON public.runs USING btree (board, shown_key, (((points - forfeited) + kept)) DESC, scored_at, id) WHERE ((ranked = 1) AND (points > sent));
CREATE INDEX unsent_runs_by_date ON public.runs USING btree (board, shown_key, scored_at) WHERE ((ranked = 1) AND (points > sent));
CREATE INDEX won_rounds ON public.rounds USING btree (run, number) WHERE (won = 1);

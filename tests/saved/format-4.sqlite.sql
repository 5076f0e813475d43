BEGIN TRANSACTION;
CREATE TABLE bests (
        id TEXT NOT NULL, board TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL,
        date TEXT NOT NULL, name_key TEXT NOT NULL, PRIMARY KEY (board, name_key)
    );
INSERT INTO "bests" VALUES('r0000000000000000000000','hangman/normal/own','Far',70,'2026-12-01 10:00:00','far');
INSERT INTO "bests" VALUES('r0664183789a0f250e925a2','hangman/normal/own','Kind',10,'2027-01-02 15:50:34.023671','kind');
INSERT INTO "bests" VALUES('r066418379273c6b0c01bf5','ufo/normal/','Zoë',15,'2027-01-02 15:50:34.616553','zoë');
CREATE TABLE devices (
        id TEXT PRIMARY KEY, seen BIGINT NOT NULL, name TEXT NOT NULL DEFAULT '',
        difficulty TEXT NOT NULL DEFAULT 'normal', category TEXT NOT NULL DEFAULT '', run TEXT NOT NULL DEFAULT ''
    );
INSERT INTO "devices" VALUES('terminal',1798905034,'Zoë','normal','','r06641837932d4b8fe54465');
INSERT INTO "devices" VALUES('a browser',1798905034,'Eve','normal','','r066418379328388688c0d5');
INSERT INTO "devices" VALUES('a host',1798905034,'Host','normal','','');
INSERT INTO "devices" VALUES('a pupil',1798905034,'Eve','normal','','');
CREATE TABLE room_hosts (holder TEXT NOT NULL, room TEXT NOT NULL, PRIMARY KEY (holder, room));
INSERT INTO "room_hosts" VALUES('a host','Q7RP8N');
CREATE TABLE room_members (
        room TEXT NOT NULL, id TEXT NOT NULL, name TEXT NOT NULL, name_key TEXT NOT NULL, device TEXT NOT NULL,
        joined INTEGER NOT NULL, PRIMARY KEY (room, id), UNIQUE (room, name_key)
    );
INSERT INTO "room_members" VALUES('Q7RP8N','decebd0b0417','Eve','eve','a pupil',1);
CREATE TABLE room_scores (
        room TEXT NOT NULL, set_number INTEGER NOT NULL, member TEXT NOT NULL,
        done INTEGER NOT NULL, points INTEGER NOT NULL, wrong INTEGER NOT NULL, reached TEXT NOT NULL,
        moves INTEGER NOT NULL, moved TEXT NOT NULL, PRIMARY KEY (room, set_number, member)
    );
INSERT INTO "room_scores" VALUES('Q7RP8N',1,'decebd0b0417',1,0,0,'2027-01-02 15:50:34.802728',3,'2027-01-02 15:50:34.804310');
CREATE TABLE room_secrets (
        room TEXT NOT NULL, member TEXT NOT NULL, number INTEGER NOT NULL, secret TEXT NOT NULL,
        PRIMARY KEY (room, member, number)
    );
CREATE TABLE room_sets (
        room TEXT NOT NULL, number INTEGER NOT NULL, words TEXT NOT NULL, PRIMARY KEY (room, number)
    );
INSERT INTO "room_sets" VALUES('Q7RP8N',1,'{"game": "hangman", "difficulty": "normal", "secrets": [["a\u00f1o", "", ""], ["ni\u00f1a", "", ""], ["ca\u00f1a", "", ""]], "language": "es", "own": true, "duel_length": 0}');
CREATE TABLE rooms (
        code TEXT PRIMARY KEY, set_number INTEGER NOT NULL, locked INTEGER NOT NULL, version INTEGER NOT NULL,
        changed TEXT NOT NULL
    );
INSERT INTO "rooms" VALUES('Q7RP8N',1,0,1,'2027-01-02 15:50:34.801460');
CREATE TABLE rounds (
        run TEXT NOT NULL, number INTEGER NOT NULL, device TEXT NOT NULL, guesser TEXT NOT NULL,
        turn INTEGER NOT NULL, -- orders a guesser's rounds without trusting a clock
        secret TEXT NOT NULL, hint TEXT NOT NULL, category TEXT NOT NULL,
        guesses TEXT NOT NULL, hinted INTEGER NOT NULL, gave_up INTEGER NOT NULL,
        won INTEGER, -- NULL until the round is over
        cost INTEGER NOT NULL, points INTEGER NOT NULL, extra TEXT NOT NULL DEFAULT '{}',
        PRIMARY KEY (run, number)
    );
INSERT INTO "rounds" VALUES('r06641837898a60ba2a5596',0,'terminal','gone',2,'cake','','','cake',0,0,1,0,10,'{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO "rounds" VALUES('r0664183789a0f250e925a2',0,'terminal','rude',2,'cake','','','cake',0,0,1,0,10,'{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO "rounds" VALUES('r0664183792473cb737478a',0,'terminal','zoë',2,'ranger','Protects a national park and its wildlife.','jobs','ranger',0,0,1,0,10,'{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO "rounds" VALUES('r06641837925340c181241f',0,'terminal','zoë',4,'moor','Windy, open upland covered in heather.','landscape','moor',0,0,1,0,10,'{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO "rounds" VALUES('r066418379273c6b0c01bf5',0,'terminal','zoë',7,'hospital','Where doctors and nurses care for patients day and night.','buildings','hospital',1,0,1,0,5,'{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO "rounds" VALUES('r066418379273c6b0c01bf5',1,'terminal','zoë',9,'lemming','Small Arctic rodent wrongly said to leap off cliffs.','animals','lemming',0,0,1,0,10,'{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO "rounds" VALUES('r066418379273c6b0c01bf5',2,'terminal','zoë',11,'sprint','A short race run at top speed.','sports','',1,0,NULL,0,0,'{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO "rounds" VALUES('r0664183792cbfbaaed9f2f',0,'terminal','bob',3,'jazz','','','lake
jazz',0,0,1,2,10,'{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO "rounds" VALUES('r0664183792cbfbaaed9f2f',1,'terminal','zoë',13,'frog','','','frog',0,0,1,1,10,'{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO "rounds" VALUES('r0664183792cbfbaaed9f2f',2,'terminal','bob',5,'lion','','','lamb',0,0,NULL,1,0,'{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO "rounds" VALUES('r0664183792e8c38c4f948d',0,'terminal','',2,'jazzy','','','perch
kitty
orate
usual
lithe
prawn
mount
alias
yabby
daddy
jazzy',0,0,1,11,10,'{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO "rounds" VALUES('r0664183792e8c38c4f948d',1,'terminal','zoë',15,'siren','The wailing warning sound of a police car.','transport','siren',0,0,1,1,10,'{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO "rounds" VALUES('r0664183793212e5f933155',0,'terminal','zoë',18,'Straße','','','ß
q',0,0,NULL,1,0,'{''before_hint'': 0, ''language'': ''de''}');
INSERT INTO "rounds" VALUES('r066418379328388688c0d5',0,'a browser','eve',2,'año','','','n',0,0,NULL,0,0,'{''before_hint'': 0, ''language'': ''en''}');
INSERT INTO "rounds" VALUES('r06641837932d4b8fe54465',0,'terminal','zoë',20,'rhythm','','','rythm',0,0,0,1,0,'{''before_hint'': 0, ''language'': ''en'', ''also_right'': (), ''returned'': False}');
INSERT INTO "rounds" VALUES('r06641837932d4b8fe54465',1,'terminal','zoë',21,'rhythm','','','',0,0,NULL,0,0,'{''before_hint'': 0, ''language'': ''en'', ''also_right'': (), ''returned'': True}');
INSERT INTO "rounds" VALUES('r066418379583d975c0a6c6',0,'room Q7RP8N','decebd0b0417',2,'caña','','','',0,1,0,0,0,'{''before_hint'': 0, ''language'': ''es''}');
INSERT INTO "rounds" VALUES('r066418379583d975c0a6c6',1,'room Q7RP8N','decebd0b0417',4,'año','','','z',0,0,NULL,1,0,'{''before_hint'': 0, ''language'': ''es''}');
CREATE TABLE runs (
        id TEXT PRIMARY KEY, device TEXT NOT NULL, player_key TEXT NOT NULL,
        seat TEXT, -- NULL once the run has ended and makes room for another
        player_name TEXT NOT NULL, board TEXT NOT NULL, contest TEXT NOT NULL, tag TEXT NOT NULL,
        category TEXT NOT NULL, length INTEGER NOT NULL, date TEXT NOT NULL,
        points INTEGER NOT NULL DEFAULT 0, ended INTEGER NOT NULL DEFAULT 0, version INTEGER NOT NULL DEFAULT 0,
        -- The owner of the sheet may rename a run or take it off the board.
        shown_name TEXT NOT NULL, shown_key TEXT NOT NULL, forfeited INTEGER NOT NULL,
        sent INTEGER NOT NULL DEFAULT 0, ranked INTEGER NOT NULL DEFAULT 1, once INTEGER NOT NULL DEFAULT 0, offered INTEGER NOT NULL DEFAULT 0, kept INTEGER NOT NULL DEFAULT 0, -- the points that the sheet is known to have had
        UNIQUE (device, player_key, seat)
    );
INSERT INTO "runs" VALUES('r06641837898a60ba2a5596','terminal','gone',NULL,'Gone','hangman/normal/own','solo','','',0,'2027-01-02 15:50:34.018353',10,1,2,'Gone','gone',10,10,1,0,10,0);
INSERT INTO "runs" VALUES('r0664183789a0f250e925a2','terminal','rude',NULL,'Rude','hangman/normal/own','solo','','',0,'2027-01-02 15:50:34.023671',10,1,2,'Kind','kind',0,10,1,0,10,0);
INSERT INTO "runs" VALUES('r0664183792473cb737478a','terminal','zoë','daily/hangman/normal//2027-01-01','Zoë','hangman/normal/','daily','2027-01-01','',0,'2027-01-02 15:50:34.590956',10,1,1,'Zoë','zoë',0,0,0,1,0,0);
INSERT INTO "runs" VALUES('r06641837925340c181241f','terminal','zoë','daily/hangman/normal//2027-01-02','Zoë','hangman/normal/','daily','2027-01-02','',0,'2027-01-02 15:50:34.593754',10,1,1,'Zoë','zoë',0,0,0,1,0,0);
INSERT INTO "runs" VALUES('r066418379273c6b0c01bf5','terminal','zoë','solo/ufo/normal//','Zoë','ufo/normal/','solo','','',0,'2027-01-02 15:50:34.616553',15,0,6,'Zoë','zoë',0,0,1,0,0,0);
INSERT INTO "runs" VALUES('r0664183792cbfbaaed9f2f','terminal','zoë','duel/challenge/normal//bob','Zoë','challenge/normal/','duel','Bob','',4,'2027-01-02 15:50:34.627590',20,0,6,'Zoë','zoë',0,0,0,0,0,0);
INSERT INTO "runs" VALUES('r0664183792e8c38c4f948d','terminal','zoë',NULL,'Zoë','challenge/normal/','computer','','',5,'2027-01-02 15:50:34.643445',20,1,4,'Zoë','zoë',0,0,0,0,0,0);
INSERT INTO "runs" VALUES('r0664183793212e5f933155','terminal','zoë','solo/hangman/normal/own/','Zoë','hangman/normal/own','solo','','',0,'2027-01-02 15:50:34.645826',0,0,2,'Zoë','zoë',0,0,1,0,0,0);
INSERT INTO "runs" VALUES('r066418379328388688c0d5','a browser','eve','solo/hangman/normal/own/','Eve','hangman/normal/own','solo','','',0,'2027-01-02 15:50:34.647623',0,0,1,'Eve','eve',0,0,1,0,0,0);
INSERT INTO "runs" VALUES('r06641837932d4b8fe54465','terminal','zoë','practice/practice/normal/own/','Zoë','practice/normal/own','practice','','',1,'2027-01-02 15:50:34.648920',0,0,2,'Zoë','zoë',0,0,0,0,0,0);
INSERT INTO "runs" VALUES('r066418379583d975c0a6c6','room Q7RP8N','decebd0b0417','room/hangman/normal//1','decebd0b0417','hangman/normal/','room','1','',0,'2027-01-02 15:50:34.802158',0,0,3,'decebd0b0417','decebd0b0417',0,0,0,1,0,0);
CREATE TABLE sheet (tab TEXT NOT NULL, read_at BIGINT NOT NULL, tried_at BIGINT NOT NULL);
INSERT INTO "sheet" VALUES('1rsoqD6fr2z7HXdFjTAPS5hA9OTL6BycWP-nO8sTE8WY/554214546',1798905034,1798905034);
CREATE TABLE sheet_scores (
        id TEXT PRIMARY KEY, board TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL,
        date TEXT NOT NULL, name_key TEXT NOT NULL
    );
INSERT INTO "sheet_scores" VALUES('r0000000000000000000000','hangman/normal/own','Far',70,'2026-12-01 10:00:00','far');
INSERT INTO "sheet_scores" VALUES('r0664183789a0f250e925a2','hangman/normal/own','Kind',10,'2027-01-02 15:50:34.023671','kind');
CREATE TABLE tallies (
        board TEXT NOT NULL, points INTEGER NOT NULL, month TEXT NOT NULL, names INTEGER NOT NULL,
        PRIMARY KEY (board, points, month)
    );
INSERT INTO "tallies" VALUES('hangman/normal/own',10,'2027-01',1);
INSERT INTO "tallies" VALUES('hangman/normal/own',70,'2026-12',1);
INSERT INTO "tallies" VALUES('ufo/normal/',5,'2027-01',0);
INSERT INTO "tallies" VALUES('ufo/normal/',15,'2027-01',1);
CREATE TABLE uploads (device TEXT PRIMARY KEY, data BYTEA NOT NULL, made TEXT NOT NULL);
CREATE TABLE word_arcade (format INTEGER PRIMARY KEY);
INSERT INTO "word_arcade" VALUES(1);
INSERT INTO "word_arcade" VALUES(2);
INSERT INTO "word_arcade" VALUES(3);
INSERT INTO "word_arcade" VALUES(4);
CREATE INDEX devices_by_age ON devices (seen);
CREATE INDEX rounds_by_turn ON rounds (device, guesser, turn);
CREATE INDEX sheet_scores_by_name ON sheet_scores (board, name_key, points DESC, date, id);
CREATE INDEX bests_in_order ON bests (board, points DESC, date, id);
CREATE INDEX hosts_by_room ON room_hosts (room);
CREATE INDEX members_by_device ON room_members (device);
CREATE INDEX unsent_runs ON runs (board, shown_key, (points - forfeited + kept) DESC, date, id)
        WHERE ranked = 1 AND points > sent;
CREATE VIEW scores AS
        SELECT id, board, name, points, date, name_key FROM sheet_scores UNION ALL
        SELECT id, board, shown_name, points - forfeited + kept, date, shown_key FROM runs
            WHERE ranked = 1 AND points > sent;
COMMIT;

BEGIN TRANSACTION;
CREATE TABLE bests (
        id TEXT NOT NULL, board TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL,
        date TEXT NOT NULL, name_key TEXT NOT NULL, PRIMARY KEY (board, name_key)
    );
INSERT INTO "bests" VALUES('r0000000000000000000000','hangman/normal/own','Far',70,'2026-12-01 10:00:00','far');
INSERT INTO "bests" VALUES('r066417b8a3528794f9f903','hangman/normal/own','Kind',10,'2027-01-02 15:15:05.001112','kind');
INSERT INTO "bests" VALUES('r066417b8ac84f295cf8bcc','ufo/normal/','Zoë',15,'2027-01-02 15:15:05.617937','zoë');
CREATE TABLE devices (
        id TEXT PRIMARY KEY, seen BIGINT NOT NULL, name TEXT NOT NULL DEFAULT '',
        difficulty TEXT NOT NULL DEFAULT 'normal', category TEXT NOT NULL DEFAULT '', run TEXT NOT NULL DEFAULT ''
    );
INSERT INTO "devices" VALUES('terminal',1798902905,'Zoë','normal','','r066417b8ad2a032a7617a5');
INSERT INTO "devices" VALUES('a browser',1798902905,'Eve','normal','','r066417b8ad3101742f19fb');
CREATE TABLE rounds (
        run TEXT NOT NULL, number INTEGER NOT NULL, device TEXT NOT NULL, guesser TEXT NOT NULL,
        turn INTEGER NOT NULL, -- orders a guesser's rounds without trusting a clock
        secret TEXT NOT NULL, hint TEXT NOT NULL, category TEXT NOT NULL,
        guesses TEXT NOT NULL, hinted INTEGER NOT NULL, gave_up INTEGER NOT NULL,
        won INTEGER, -- NULL until the round is over
        cost INTEGER NOT NULL, points INTEGER NOT NULL, extra TEXT NOT NULL DEFAULT '{}',
        PRIMARY KEY (run, number)
    );
INSERT INTO "rounds" VALUES('r066417b8a342de874b3fb6',0,'terminal','gone',2,'cake','','','cake',0,0,1,0,10,'{''before_hint'': 0}');
INSERT INTO "rounds" VALUES('r066417b8a3528794f9f903',0,'terminal','rude',2,'cake','','','cake',0,0,1,0,10,'{''before_hint'': 0}');
INSERT INTO "rounds" VALUES('r066417b8ac5c8d9a686a86',0,'terminal','zoë',2,'ranger','Protects a national park and its wildlife.','jobs','ranger',0,0,1,0,10,'{''before_hint'': 0}');
INSERT INTO "rounds" VALUES('r066417b8ac68eadf852a07',0,'terminal','zoë',4,'moor','Windy, open upland covered in heather.','landscape','moor',0,0,1,0,10,'{''before_hint'': 0}');
INSERT INTO "rounds" VALUES('r066417b8ac84f295cf8bcc',0,'terminal','zoë',7,'hospital','Where doctors and nurses care for patients day and night.','buildings','hospital',1,0,1,0,5,'{''before_hint'': 0}');
INSERT INTO "rounds" VALUES('r066417b8ac84f295cf8bcc',1,'terminal','zoë',9,'lemming','Small Arctic rodent wrongly said to leap off cliffs.','animals','lemming',0,0,1,0,10,'{''before_hint'': 0}');
INSERT INTO "rounds" VALUES('r066417b8ac84f295cf8bcc',2,'terminal','zoë',11,'sprint','A short race run at top speed.','sports','',1,0,NULL,0,0,'{''before_hint'': 0}');
INSERT INTO "rounds" VALUES('r066417b8acda6facec8259',0,'terminal','bob',3,'jazz','','','lake
jazz',0,0,1,2,10,'{''before_hint'': 0}');
INSERT INTO "rounds" VALUES('r066417b8acda6facec8259',1,'terminal','zoë',13,'frog','','','frog',0,0,1,1,10,'{''before_hint'': 0}');
INSERT INTO "rounds" VALUES('r066417b8acda6facec8259',2,'terminal','bob',5,'lion','','','lamb',0,0,NULL,1,0,'{''before_hint'': 0}');
INSERT INTO "rounds" VALUES('r066417b8acf68702d1f66c',0,'terminal','',2,'jazzy','','','perch
kitty
orate
usual
lithe
prawn
mount
alias
yabby
daddy
jazzy',0,0,1,11,10,'{''before_hint'': 0}');
INSERT INTO "rounds" VALUES('r066417b8acf68702d1f66c',1,'terminal','zoë',15,'siren','The wailing warning sound of a police car.','transport','siren',0,0,1,1,10,'{''before_hint'': 0}');
INSERT INTO "rounds" VALUES('r066417b8ad2a032a7617a5',0,'terminal','zoë',18,'Straße','','','ß
q',0,0,NULL,1,0,'{''before_hint'': 0}');
INSERT INTO "rounds" VALUES('r066417b8ad3101742f19fb',0,'a browser','eve',2,'año','','','n',0,0,NULL,0,0,'{''before_hint'': 0}');
CREATE TABLE runs (
        id TEXT PRIMARY KEY, device TEXT NOT NULL, player_key TEXT NOT NULL,
        seat TEXT, -- NULL once the run has ended and makes room for another
        player_name TEXT NOT NULL, board TEXT NOT NULL, contest TEXT NOT NULL, tag TEXT NOT NULL,
        category TEXT NOT NULL, length INTEGER NOT NULL, date TEXT NOT NULL,
        points INTEGER NOT NULL DEFAULT 0, ended INTEGER NOT NULL DEFAULT 0, version INTEGER NOT NULL DEFAULT 0,
        -- The owner of the sheet may rename a run or take it off the board.
        shown_name TEXT NOT NULL, shown_key TEXT NOT NULL, forfeited INTEGER NOT NULL,
        sent INTEGER NOT NULL DEFAULT 0, ranked INTEGER NOT NULL DEFAULT 1, once INTEGER NOT NULL DEFAULT 0, offered INTEGER NOT NULL DEFAULT 0, -- the points that the sheet is known to have had
        UNIQUE (device, player_key, seat)
    );
INSERT INTO "runs" VALUES('r066417b8a342de874b3fb6','terminal','gone',NULL,'Gone','hangman/normal/own','solo','','',0,'2027-01-02 15:15:04.997597',10,1,2,'Gone','gone',10,10,1,0,10);
INSERT INTO "runs" VALUES('r066417b8a3528794f9f903','terminal','rude',NULL,'Rude','hangman/normal/own','solo','','',0,'2027-01-02 15:15:05.001112',10,1,2,'Kind','kind',0,10,1,0,10);
INSERT INTO "runs" VALUES('r066417b8ac5c8d9a686a86','terminal','zoë','daily/hangman/normal//2027-01-01','Zoë','hangman/normal/','daily','2027-01-01','',0,'2027-01-02 15:15:05.593954',10,1,1,'Zoë','zoë',0,0,0,1,0);
INSERT INTO "runs" VALUES('r066417b8ac68eadf852a07','terminal','zoë','daily/hangman/normal//2027-01-02','Zoë','hangman/normal/','daily','2027-01-02','',0,'2027-01-02 15:15:05.596716',10,1,1,'Zoë','zoë',0,0,0,1,0);
INSERT INTO "runs" VALUES('r066417b8ac84f295cf8bcc','terminal','zoë','solo/ufo/normal//','Zoë','ufo/normal/','solo','','',0,'2027-01-02 15:15:05.617937',15,0,6,'Zoë','zoë',0,0,1,0,0);
INSERT INTO "runs" VALUES('r066417b8acda6facec8259','terminal','zoë','duel/challenge/normal//bob','Zoë','challenge/normal/','duel','Bob','',4,'2027-01-02 15:15:05.628640',20,0,6,'Zoë','zoë',0,0,0,0,0);
INSERT INTO "runs" VALUES('r066417b8acf68702d1f66c','terminal','zoë',NULL,'Zoë','challenge/normal/','computer','','',5,'2027-01-02 15:15:05.643755',20,1,4,'Zoë','zoë',0,0,0,0,0);
INSERT INTO "runs" VALUES('r066417b8ad2a032a7617a5','terminal','zoë','solo/hangman/normal/own/','Zoë','hangman/normal/own','solo','','',0,'2027-01-02 15:15:05.645592',0,0,2,'Zoë','zoë',0,0,1,0,0);
INSERT INTO "runs" VALUES('r066417b8ad3101742f19fb','a browser','eve','solo/hangman/normal/own/','Eve','hangman/normal/own','solo','','',0,'2027-01-02 15:15:05.647376',0,0,1,'Eve','eve',0,0,1,0,0);
CREATE TABLE sheet (tab TEXT NOT NULL, read_at BIGINT NOT NULL, tried_at BIGINT NOT NULL);
INSERT INTO "sheet" VALUES('1KSyrMZR47VKzC_njZ2ZNUZ9yMA1YDhH7SpbP8Ytq3dM/615142243',1798902905,1798902905);
CREATE TABLE sheet_scores (
        id TEXT PRIMARY KEY, board TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL,
        date TEXT NOT NULL, name_key TEXT NOT NULL
    );
INSERT INTO "sheet_scores" VALUES('r0000000000000000000000','hangman/normal/own','Far',70,'2026-12-01 10:00:00','far');
INSERT INTO "sheet_scores" VALUES('r066417b8a3528794f9f903','hangman/normal/own','Kind',10,'2027-01-02 15:15:05.001112','kind');
CREATE TABLE tallies (
        board TEXT NOT NULL, points INTEGER NOT NULL, month TEXT NOT NULL, names INTEGER NOT NULL,
        PRIMARY KEY (board, points, month)
    );
INSERT INTO "tallies" VALUES('hangman/normal/own',10,'2027-01',1);
INSERT INTO "tallies" VALUES('hangman/normal/own',70,'2026-12',1);
INSERT INTO "tallies" VALUES('ufo/normal/',5,'2027-01',0);
INSERT INTO "tallies" VALUES('ufo/normal/',15,'2027-01',1);
CREATE TABLE word_arcade (format INTEGER PRIMARY KEY);
INSERT INTO "word_arcade" VALUES(1);
INSERT INTO "word_arcade" VALUES(2);
INSERT INTO "word_arcade" VALUES(3);
CREATE INDEX devices_by_age ON devices (seen);
CREATE INDEX rounds_by_turn ON rounds (device, guesser, turn);
CREATE INDEX sheet_scores_by_name ON sheet_scores (board, name_key, points DESC, date, id);
CREATE INDEX bests_in_order ON bests (board, points DESC, date, id);
CREATE INDEX unsent_runs ON runs (board, shown_key, (points - forfeited) DESC, date, id)
        WHERE ranked = 1 AND points > sent;
CREATE VIEW scores AS
        SELECT id, board, name, points, date, name_key FROM sheet_scores UNION ALL
        SELECT id, board, shown_name, points - forfeited, date, shown_key FROM runs WHERE ranked = 1 AND points > sent;
COMMIT;

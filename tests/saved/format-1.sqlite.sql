BEGIN TRANSACTION;
CREATE TABLE bests (
        id TEXT NOT NULL, board TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL,
        date TEXT NOT NULL, who TEXT NOT NULL, PRIMARY KEY (board, who)
    );
INSERT INTO "bests" VALUES('r0000000000000000000000','hangman/normal/own','Far',70,'2026-12-01 10:00:00','far');
INSERT INTO "bests" VALUES('r06641774dc8d779562e502','hangman/normal/own','Kind',10,'2027-01-02 14:56:07','kind');
INSERT INTO "bests" VALUES('r06641774e46f3de7ad5b9d','ufo/normal/','Zoë',15,'2027-01-02 14:56:08','zoë');
CREATE TABLE devices (
        id TEXT PRIMARY KEY, seen BIGINT NOT NULL, name TEXT NOT NULL DEFAULT '',
        difficulty TEXT NOT NULL DEFAULT 'normal', category TEXT NOT NULL DEFAULT '', run TEXT NOT NULL DEFAULT ''
    );
INSERT INTO "devices" VALUES('terminal',1798901768,'Zoë','normal','','r06641774e4ccaeb4af080e');
INSERT INTO "devices" VALUES('a browser',1798901768,'Eve','normal','','r06641774e4d2704dcc036a');
CREATE TABLE rounds (
        run TEXT NOT NULL, number INTEGER NOT NULL, device TEXT NOT NULL, guesser TEXT NOT NULL,
        turn INTEGER NOT NULL, -- orders a guesser's rounds without trusting a clock
        secret TEXT NOT NULL, hint TEXT NOT NULL, category TEXT NOT NULL,
        guesses TEXT NOT NULL, hinted INTEGER NOT NULL, gave_up INTEGER NOT NULL,
        won INTEGER, -- NULL until the round is over
        cost INTEGER NOT NULL, points INTEGER NOT NULL,
        PRIMARY KEY (run, number)
    );
INSERT INTO "rounds" VALUES('r06641774dc83bcd72bb83a',0,'terminal','gone',3,'cake','','','cake',0,0,1,0,10);
INSERT INTO "rounds" VALUES('r06641774dc8d779562e502',0,'terminal','rude',3,'cake','','','cake',0,0,1,0,10);
INSERT INTO "rounds" VALUES('r06641774e4574cf0d891a6',0,'terminal','zoë',2,'ranger','Protects a national park and its wildlife.','jobs','ranger',0,0,1,0,10);
INSERT INTO "rounds" VALUES('r06641774e465706aa36c63',0,'terminal','zoë',4,'moor','Windy, open upland covered in heather.','landscape','moor',0,0,1,0,10);
INSERT INTO "rounds" VALUES('r06641774e46f3de7ad5b9d',0,'terminal','zoë',7,'hospital','Where doctors and nurses care for patients day and night.','buildings','hospital',1,0,1,0,5);
INSERT INTO "rounds" VALUES('r06641774e46f3de7ad5b9d',1,'terminal','zoë',9,'thermometer','It tells you how hot or cold something is.','science','thermometer',0,0,1,0,10);
INSERT INTO "rounds" VALUES('r06641774e46f3de7ad5b9d',2,'terminal','zoë',11,'chew','To grind food with your teeth.','actions','',1,0,NULL,0,0);
INSERT INTO "rounds" VALUES('r06641774e4930c3b14ffbf',0,'terminal','bob',3,'jazz','','','lake
jazz',0,0,1,2,10);
INSERT INTO "rounds" VALUES('r06641774e4930c3b14ffbf',1,'terminal','zoë',13,'frog','','','frog',0,0,1,1,10);
INSERT INTO "rounds" VALUES('r06641774e4930c3b14ffbf',2,'terminal','bob',5,'lion','','','lamb',0,0,NULL,1,0);
INSERT INTO "rounds" VALUES('r06641774e4a0f9ef1156fb',0,'terminal','',2,'jazzy','','','ditto
rarer
tumor
skiff
ozone
feast
tough
panic
jazzy',0,0,1,9,10);
INSERT INTO "rounds" VALUES('r06641774e4a0f9ef1156fb',1,'terminal','zoë',16,'hinge','The metal joint that lets a door swing.','home','hinge',0,0,1,1,10);
INSERT INTO "rounds" VALUES('r06641774e4ccaeb4af080e',0,'terminal','zoë',19,'Straße','','','ß
q',0,0,NULL,1,0);
INSERT INTO "rounds" VALUES('r06641774e4d2704dcc036a',0,'a browser','eve',2,'año','','','n',0,0,NULL,0,0);
CREATE TABLE runs (
        id TEXT PRIMARY KEY, device TEXT NOT NULL, player TEXT NOT NULL,
        seat TEXT, -- NULL once the run has ended and makes room for another
        typed_name TEXT NOT NULL, board TEXT NOT NULL, mode TEXT NOT NULL, tag TEXT NOT NULL,
        category TEXT NOT NULL, length INTEGER NOT NULL, date TEXT NOT NULL,
        points INTEGER NOT NULL DEFAULT 0, ended INTEGER NOT NULL DEFAULT 0, version INTEGER NOT NULL DEFAULT 0,
        -- The owner of the sheet may rename a run or take it off the board.
        name TEXT NOT NULL, who TEXT NOT NULL, listed INTEGER NOT NULL,
        sent INTEGER NOT NULL DEFAULT 0, -- the points that the sheet is known to have had
        UNIQUE (device, player, seat)
    );
INSERT INTO "runs" VALUES('r06641774dc83bcd72bb83a','terminal','gone',NULL,'Gone','hangman/normal/own','solo','','',0,'2027-01-02 14:56:07',10,1,2,'Gone','gone',0,10);
INSERT INTO "runs" VALUES('r06641774dc8d779562e502','terminal','rude',NULL,'Rude','hangman/normal/own','solo','','',0,'2027-01-02 14:56:07',10,1,2,'Kind','kind',1,10);
INSERT INTO "runs" VALUES('r06641774e4574cf0d891a6','terminal','zoë','daily/hangman/normal//2027-01-01','Zoë','hangman/normal/','daily','2027-01-01','',0,'2027-01-02 14:56:08',10,1,1,'Zoë','zoë',0,0);
INSERT INTO "runs" VALUES('r06641774e465706aa36c63','terminal','zoë','daily/hangman/normal//2027-01-02','Zoë','hangman/normal/','daily','2027-01-02','',0,'2027-01-02 14:56:08',10,1,1,'Zoë','zoë',0,0);
INSERT INTO "runs" VALUES('r06641774e46f3de7ad5b9d','terminal','zoë','solo/ufo/normal//','Zoë','ufo/normal/','solo','','',0,'2027-01-02 14:56:08',15,0,6,'Zoë','zoë',1,0);
INSERT INTO "runs" VALUES('r06641774e4930c3b14ffbf','terminal','zoë','duel/challenge/normal//bob','Zoë','challenge/normal/','duel','Bob','',4,'2027-01-02 14:56:08',20,0,6,'Zoë','zoë',0,0);
INSERT INTO "runs" VALUES('r06641774e4a0f9ef1156fb','terminal','zoë',NULL,'Zoë','challenge/normal/','computer','','',5,'2027-01-02 14:56:08',20,1,4,'Zoë','zoë',0,0);
INSERT INTO "runs" VALUES('r06641774e4ccaeb4af080e','terminal','zoë','solo/hangman/normal/own/','Zoë','hangman/normal/own','solo','','',0,'2027-01-02 14:56:08',0,0,2,'Zoë','zoë',1,0);
INSERT INTO "runs" VALUES('r06641774e4d2704dcc036a','a browser','eve','solo/hangman/normal/own/','Eve','hangman/normal/own','solo','','',0,'2027-01-02 14:56:08',0,0,1,'Eve','eve',1,0);
CREATE TABLE sheet (tab TEXT NOT NULL, read_at BIGINT NOT NULL, tried_at BIGINT NOT NULL);
INSERT INTO "sheet" VALUES('1xZ8TKeTmSDnQNiYCDhAAC79dkcGgnJrSnXRfqsZzfgw/2110801925',1798901768,1798901768);
CREATE TABLE sheet_scores (
        id TEXT PRIMARY KEY, board TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL,
        date TEXT NOT NULL, who TEXT NOT NULL
    );
INSERT INTO "sheet_scores" VALUES('r0000000000000000000000','hangman/normal/own','Far',70,'2026-12-01 10:00:00','far');
INSERT INTO "sheet_scores" VALUES('r06641774dc8d779562e502','hangman/normal/own','Kind',10,'2027-01-02 14:56:07','kind');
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
CREATE INDEX devices_by_age ON devices (seen);
CREATE INDEX unsent_runs ON runs (board, who, points DESC, date, id) WHERE listed = 1 AND points > sent;
CREATE INDEX rounds_by_turn ON rounds (device, guesser, turn);
CREATE INDEX sheet_scores_by_name ON sheet_scores (board, who, points DESC, date, id);
CREATE VIEW scores AS
        SELECT id, board, name, points, date, who FROM sheet_scores UNION ALL
        SELECT id, board, name, points, date, who FROM runs WHERE listed = 1 AND points > sent;
CREATE INDEX bests_in_order ON bests (board, points DESC, date, id);
COMMIT;

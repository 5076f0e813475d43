BEGIN TRANSACTION;
CREATE TABLE bests (
        id TEXT NOT NULL, board TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL,
        date TEXT NOT NULL, name_key TEXT NOT NULL, PRIMARY KEY (board, name_key)
    );
INSERT INTO "bests" VALUES('r0000000000000000000000','hangman/normal/own','Far',70,'2026-12-01 10:00:00','far');
INSERT INTO "bests" VALUES('r0664177506592967145d6c','hangman/normal/own','Kind',10,'2027-01-02 14:56:10','kind');
INSERT INTO "bests" VALUES('r066417750d3ba9529991e1','ufo/normal/','Zoë',15,'2027-01-02 14:56:11','zoë');
CREATE TABLE devices (
        id TEXT PRIMARY KEY, seen BIGINT NOT NULL, name TEXT NOT NULL DEFAULT '',
        difficulty TEXT NOT NULL DEFAULT 'normal', category TEXT NOT NULL DEFAULT '', run TEXT NOT NULL DEFAULT ''
    );
INSERT INTO "devices" VALUES('terminal',1798901771,'Zoë','normal','','r066417750da7c7c9b182ed');
INSERT INTO "devices" VALUES('a browser',1798901771,'Eve','normal','','r066417750dadb118d4a020');
CREATE TABLE rounds (
        run TEXT NOT NULL, number INTEGER NOT NULL, device TEXT NOT NULL, guesser TEXT NOT NULL,
        turn INTEGER NOT NULL, -- orders a guesser's rounds without trusting a clock
        secret TEXT NOT NULL, hint TEXT NOT NULL, category TEXT NOT NULL,
        guesses TEXT NOT NULL, hinted INTEGER NOT NULL, gave_up INTEGER NOT NULL,
        won INTEGER, -- NULL until the round is over
        cost INTEGER NOT NULL, points INTEGER NOT NULL, extra TEXT NOT NULL DEFAULT '{}',
        PRIMARY KEY (run, number)
    );
INSERT INTO "rounds" VALUES('r06641775064f0832080e12',0,'terminal','gone',3,'cake','','','cake',0,0,1,0,10,'{}');
INSERT INTO "rounds" VALUES('r0664177506592967145d6c',0,'terminal','rude',3,'cake','','','cake',0,0,1,0,10,'{}');
INSERT INTO "rounds" VALUES('r066417750d2140bec46c43',0,'terminal','zoë',2,'ranger','Protects a national park and its wildlife.','jobs','ranger',0,0,1,0,10,'{}');
INSERT INTO "rounds" VALUES('r066417750d30c5b8d545da',0,'terminal','zoë',4,'moor','Windy, open upland covered in heather.','landscape','moor',0,0,1,0,10,'{}');
INSERT INTO "rounds" VALUES('r066417750d3ba9529991e1',0,'terminal','zoë',7,'hospital','Where doctors and nurses care for patients day and night.','buildings','hospital',1,0,1,0,5,'{}');
INSERT INTO "rounds" VALUES('r066417750d3ba9529991e1',1,'terminal','zoë',9,'thermometer','It tells you how hot or cold something is.','science','thermometer',0,0,1,0,10,'{}');
INSERT INTO "rounds" VALUES('r066417750d3ba9529991e1',2,'terminal','zoë',11,'chew','To grind food with your teeth.','actions','',1,0,NULL,0,0,'{}');
INSERT INTO "rounds" VALUES('r066417750d63611e230048',0,'terminal','bob',3,'jazz','','','lake
jazz',0,0,1,2,10,'{}');
INSERT INTO "rounds" VALUES('r066417750d63611e230048',1,'terminal','zoë',13,'frog','','','frog',0,0,1,1,10,'{}');
INSERT INTO "rounds" VALUES('r066417750d63611e230048',2,'terminal','bob',5,'lion','','','lamb',0,0,NULL,1,0,'{}');
INSERT INTO "rounds" VALUES('r066417750d72173c473f63',0,'terminal','',2,'jazzy','','','ditto
rarer
tumor
skiff
ozone
feast
tough
panic
jazzy',0,0,1,9,10,'{}');
INSERT INTO "rounds" VALUES('r066417750d72173c473f63',1,'terminal','zoë',16,'hinge','The metal joint that lets a door swing.','home','hinge',0,0,1,1,10,'{}');
INSERT INTO "rounds" VALUES('r066417750da7c7c9b182ed',0,'terminal','zoë',19,'Straße','','','ß
q',0,0,NULL,1,0,'{}');
INSERT INTO "rounds" VALUES('r066417750dadb118d4a020',0,'a browser','eve',2,'año','','','n',0,0,NULL,0,0,'{}');
CREATE TABLE runs (
        id TEXT PRIMARY KEY, device TEXT NOT NULL, player_key TEXT NOT NULL,
        seat TEXT, -- NULL once the run has ended and makes room for another
        player_name TEXT NOT NULL, board TEXT NOT NULL, contest TEXT NOT NULL, tag TEXT NOT NULL,
        category TEXT NOT NULL, length INTEGER NOT NULL, date TEXT NOT NULL,
        points INTEGER NOT NULL DEFAULT 0, ended INTEGER NOT NULL DEFAULT 0, version INTEGER NOT NULL DEFAULT 0,
        -- The owner of the sheet may rename a run or take it off the board.
        shown_name TEXT NOT NULL, shown_key TEXT NOT NULL, listed INTEGER NOT NULL,
        sent INTEGER NOT NULL DEFAULT 0, ranked INTEGER NOT NULL DEFAULT 1, once INTEGER NOT NULL DEFAULT 0, -- the points that the sheet is known to have had
        UNIQUE (device, player_key, seat)
    );
INSERT INTO "runs" VALUES('r06641775064f0832080e12','terminal','gone',NULL,'Gone','hangman/normal/own','solo','','',0,'2027-01-02 14:56:10',10,1,2,'Gone','gone',0,10,1,0);
INSERT INTO "runs" VALUES('r0664177506592967145d6c','terminal','rude',NULL,'Rude','hangman/normal/own','solo','','',0,'2027-01-02 14:56:10',10,1,2,'Kind','kind',1,10,1,0);
INSERT INTO "runs" VALUES('r066417750d2140bec46c43','terminal','zoë','daily/hangman/normal//2027-01-01','Zoë','hangman/normal/','daily','2027-01-01','',0,'2027-01-02 14:56:11',10,1,1,'Zoë','zoë',0,0,0,1);
INSERT INTO "runs" VALUES('r066417750d30c5b8d545da','terminal','zoë','daily/hangman/normal//2027-01-02','Zoë','hangman/normal/','daily','2027-01-02','',0,'2027-01-02 14:56:11',10,1,1,'Zoë','zoë',0,0,0,1);
INSERT INTO "runs" VALUES('r066417750d3ba9529991e1','terminal','zoë','solo/ufo/normal//','Zoë','ufo/normal/','solo','','',0,'2027-01-02 14:56:11',15,0,6,'Zoë','zoë',1,0,1,0);
INSERT INTO "runs" VALUES('r066417750d63611e230048','terminal','zoë','duel/challenge/normal//bob','Zoë','challenge/normal/','duel','Bob','',4,'2027-01-02 14:56:11',20,0,6,'Zoë','zoë',0,0,0,0);
INSERT INTO "runs" VALUES('r066417750d72173c473f63','terminal','zoë',NULL,'Zoë','challenge/normal/','computer','','',5,'2027-01-02 14:56:11',20,1,4,'Zoë','zoë',0,0,0,0);
INSERT INTO "runs" VALUES('r066417750da7c7c9b182ed','terminal','zoë','solo/hangman/normal/own/','Zoë','hangman/normal/own','solo','','',0,'2027-01-02 14:56:11',0,0,2,'Zoë','zoë',1,0,1,0);
INSERT INTO "runs" VALUES('r066417750dadb118d4a020','a browser','eve','solo/hangman/normal/own/','Eve','hangman/normal/own','solo','','',0,'2027-01-02 14:56:11',0,0,1,'Eve','eve',1,0,1,0);
CREATE TABLE sheet (tab TEXT NOT NULL, read_at BIGINT NOT NULL, tried_at BIGINT NOT NULL);
INSERT INTO "sheet" VALUES('1kCFb_YLDel_N1F_fd0Tvmdq_gkmR8QpO-j1GFdbn53Q/1807529240',1798901771,1798901770);
CREATE TABLE sheet_scores (
        id TEXT PRIMARY KEY, board TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL,
        date TEXT NOT NULL, name_key TEXT NOT NULL
    );
INSERT INTO "sheet_scores" VALUES('r0000000000000000000000','hangman/normal/own','Far',70,'2026-12-01 10:00:00','far');
INSERT INTO "sheet_scores" VALUES('r0664177506592967145d6c','hangman/normal/own','Kind',10,'2027-01-02 14:56:10','kind');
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
CREATE INDEX devices_by_age ON devices (seen);
CREATE INDEX unsent_runs ON runs (board, shown_key, points DESC, date, id) WHERE listed = 1 AND points > sent;
CREATE INDEX rounds_by_turn ON rounds (device, guesser, turn);
CREATE INDEX sheet_scores_by_name ON sheet_scores (board, name_key, points DESC, date, id);
CREATE INDEX bests_in_order ON bests (board, points DESC, date, id);
CREATE VIEW scores AS
        SELECT id, board, name, points, date, name_key FROM sheet_scores UNION ALL
        SELECT id, board, shown_name, points, date, shown_key FROM runs WHERE listed = 1 AND points > sent;
COMMIT;

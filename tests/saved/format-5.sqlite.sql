BEGIN TRANSACTION;
CREATE TABLE bests (
        id TEXT NOT NULL, board TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL,
        date TEXT NOT NULL, name_key TEXT NOT NULL, PRIMARY KEY (board, name_key)
    );
INSERT INTO "bests" VALUES('r0000000000000000000000','hangman/normal/own','Far',70,'2026-12-01 10:00:00','far');
INSERT INTO "bests" VALUES('r06648c2f55e35df8c15c05','hangman/normal/own','Kind',10,'2027-01-08 10:11:52.621256','kind');
INSERT INTO "bests" VALUES('r06648c2f617b9ea8d5eba3','ufo/normal/','Zoë',15,'2027-01-08 10:11:53.392604','zoë');
CREATE TABLE deleted_rooms (code TEXT PRIMARY KEY);
CREATE TABLE devices (
        id TEXT PRIMARY KEY, seen BIGINT NOT NULL, name TEXT NOT NULL DEFAULT '',
        difficulty TEXT NOT NULL DEFAULT 'normal', category TEXT NOT NULL DEFAULT '', run TEXT NOT NULL DEFAULT ''
    );
INSERT INTO "devices" VALUES('terminal',1799403113,'Zoë','normal','','r06648c2f62b4559cd7c9ff');
INSERT INTO "devices" VALUES('a browser',1799403113,'Eve','normal','','r06648c2f62b037d2048be9');
INSERT INTO "devices" VALUES('a host',1799403113,'Host','normal','','');
INSERT INTO "devices" VALUES('a pupil',1799403113,'Max','normal','','');
CREATE TABLE room_hosts (holder TEXT NOT NULL, room TEXT NOT NULL, PRIMARY KEY (holder, room));
INSERT INTO "room_hosts" VALUES('a host','2WH8J7');
CREATE TABLE room_members (
        room TEXT NOT NULL, id TEXT NOT NULL, name TEXT NOT NULL, name_key TEXT NOT NULL, device TEXT NOT NULL,
        joined INTEGER NOT NULL, declined_match INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (room, id), UNIQUE (room, name_key)
    );
INSERT INTO "room_members" VALUES('2WH8J7','546b315688d9','Eve','eve','a pupil',1,0);
INSERT INTO "room_members" VALUES('2WH8J7','f09078638fd4','Max','max','a pupil',3,0);
CREATE TABLE room_scores (
        room TEXT NOT NULL, set_number INTEGER NOT NULL, member TEXT NOT NULL,
        done INTEGER NOT NULL, points INTEGER NOT NULL, wrong INTEGER NOT NULL, reached TEXT NOT NULL,
        moves INTEGER NOT NULL, moved TEXT NOT NULL, PRIMARY KEY (room, set_number, member)
    );
INSERT INTO "room_scores" VALUES('2WH8J7',1,'546b315688d9',1,0,6,'2027-01-08 10:11:53.591555',3,'2027-01-08 10:11:53.594599');
INSERT INTO "room_scores" VALUES('2WH8J7',1,'f09078638fd4',1,0,6,'2027-01-08 10:11:53.596705',1,'2027-01-08 10:11:53.596705');
CREATE TABLE room_secrets (
        room TEXT NOT NULL, member TEXT NOT NULL, number INTEGER NOT NULL, secret TEXT NOT NULL,
        PRIMARY KEY (room, member, number)
    );
CREATE TABLE room_sets (
        room TEXT NOT NULL, number INTEGER NOT NULL, words TEXT NOT NULL, PRIMARY KEY (room, number)
    );
INSERT INTO "room_sets" VALUES('2WH8J7',1,'{"game": "hangman", "difficulty": "normal", "secrets": [["a\u00f1o", "", "", []], ["ni\u00f1a", "", "", []], ["ca\u00f1a", "", "", []]], "language": "es", "own": true, "duel_length": 0}');
CREATE TABLE rooms (
        code TEXT PRIMARY KEY, set_number INTEGER NOT NULL, locked INTEGER NOT NULL, version INTEGER NOT NULL,
        changed TEXT NOT NULL
    , shared_devices INTEGER NOT NULL DEFAULT 0, retention_days INTEGER NOT NULL DEFAULT 90);
INSERT INTO "rooms" VALUES('2WH8J7',1,0,3,'2027-01-08 10:11:53.595966',1,400);
CREATE TABLE rounds (
        run TEXT NOT NULL, number INTEGER NOT NULL, device TEXT NOT NULL, guesser TEXT NOT NULL,
        turn INTEGER NOT NULL, -- orders a guesser's rounds without trusting a clock
        secret TEXT NOT NULL, hint TEXT NOT NULL, category TEXT NOT NULL,
        guesses TEXT NOT NULL, hinted INTEGER NOT NULL, gave_up INTEGER NOT NULL,
        won INTEGER, -- NULL until the round is over
        cost INTEGER NOT NULL, points INTEGER NOT NULL, extra TEXT NOT NULL DEFAULT '{}',
        PRIMARY KEY (run, number)
    );
INSERT INTO "rounds" VALUES('r06648c2f55cf6e4f8aa0f7',0,'terminal','gone',2,'cake','','','cake',0,0,1,0,10,'{''language'': ''en''}');
INSERT INTO "rounds" VALUES('r06648c2f55e35df8c15c05',0,'terminal','rude',2,'cake','','','cake',0,0,1,0,10,'{''language'': ''en''}');
INSERT INTO "rounds" VALUES('r06648c2f61356b866cc4ed',0,'terminal','zoë',2,'ranger','Protects a national park and its wildlife.','jobs','ranger',0,0,1,0,10,'{''language'': ''en'', ''par'': 1}');
INSERT INTO "rounds" VALUES('r06648c2f6159cd2f7c405e',0,'terminal','zoë',4,'moor','Windy, open upland covered in heather.','landscape','moor',0,0,1,0,10,'{''language'': ''en'', ''par'': 5}');
INSERT INTO "rounds" VALUES('r06648c2f617b9ea8d5eba3',0,'terminal','zoë',6,'hospital','Where doctors and nurses care for patients day and night.','buildings','hospital',1,0,1,0,5,'{''language'': ''en''}');
INSERT INTO "rounds" VALUES('r06648c2f617b9ea8d5eba3',1,'terminal','zoë',8,'sunset','When the sky glows red at the end of the day.','weather','sunset',0,0,1,0,10,'{''language'': ''en''}');
INSERT INTO "rounds" VALUES('r06648c2f617b9ea8d5eba3',2,'terminal','zoë',9,'panther','A leopard or jaguar with a black coat.','animals','',1,0,NULL,0,0,'{''language'': ''en''}');
INSERT INTO "rounds" VALUES('r06648c2f61cad7b2ae584b',0,'terminal','bob',2,'jazz','','','lake
jazz',0,0,1,2,10,'{''language'': ''en''}');
INSERT INTO "rounds" VALUES('r06648c2f61cad7b2ae584b',1,'terminal','zoë',11,'frog','','','frog',0,0,1,1,10,'{''language'': ''en''}');
INSERT INTO "rounds" VALUES('r06648c2f61cad7b2ae584b',2,'terminal','bob',3,'lion','','','lamb',0,0,NULL,1,0,'{''language'': ''en''}');
INSERT INTO "rounds" VALUES('r06648c2f620b08cd6c1428',0,'terminal','',2,'jazzy','','','bench
silly
stunt
where
lobby
ready
dummy
stray
pappy
jazzy',0,0,1,10,10,'{''language'': ''en''}');
INSERT INTO "rounds" VALUES('r06648c2f620b08cd6c1428',1,'terminal','zoë',13,'barge','A long, flat boat that carries loads on canals.','transport','barge',0,0,1,1,10,'{''language'': ''en''}');
INSERT INTO "rounds" VALUES('r06648c2f62a7f153bda498',0,'terminal','zoë',14,'Straße','','','ß
q',0,0,NULL,1,0,'{''language'': ''de''}');
INSERT INTO "rounds" VALUES('r06648c2f62b037d2048be9',0,'a browser','eve',1,'año','','','n',0,0,NULL,0,0,'{''language'': ''en''}');
INSERT INTO "rounds" VALUES('r06648c2f62b4559cd7c9ff',0,'terminal','zoë',16,'rhythm','','','rythm',0,0,0,1,0,'{''language'': ''en''}');
INSERT INTO "rounds" VALUES('r06648c2f62b4559cd7c9ff',1,'terminal','zoë',17,'rhythm','','','',0,0,NULL,0,0,'{''language'': ''en'', ''returned'': True}');
INSERT INTO "rounds" VALUES('r06648c2f64b115385c8ad9',0,'room 2WH8J7','546b315688d9',2,'caña','','','',0,1,0,0,0,'{''language'': ''es''}');
INSERT INTO "rounds" VALUES('r06648c2f64b115385c8ad9',1,'room 2WH8J7','546b315688d9',3,'año','','','z',0,0,NULL,1,0,'{''language'': ''es''}');
INSERT INTO "rounds" VALUES('r06648c2f64c5ad5f52f98d',0,'room 2WH8J7','f09078638fd4',2,'caña','','','',0,1,0,0,0,'{''language'': ''es''}');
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
INSERT INTO "runs" VALUES('r06648c2f55cf6e4f8aa0f7','terminal','gone',NULL,'Gone','hangman/normal/own','solo','','',0,'2027-01-08 10:11:52.616530',10,1,2,'Gone','gone',10,10,1,0,10,0);
INSERT INTO "runs" VALUES('r06648c2f55e35df8c15c05','terminal','rude',NULL,'Rude','hangman/normal/own','solo','','',0,'2027-01-08 10:11:52.621256',10,1,2,'Kind','kind',0,10,1,0,10,0);
INSERT INTO "runs" VALUES('r06648c2f61356b866cc4ed','terminal','zoë','daily/hangman/normal//2027-01-01','Zoë','hangman/normal/','daily','2027-01-01','',0,'2027-01-08 10:11:53.363478',10,1,1,'Zoë','zoë',0,0,0,1,0,0);
INSERT INTO "runs" VALUES('r06648c2f6159cd2f7c405e','terminal','zoë','daily/hangman/normal//2027-01-02','Zoë','hangman/normal/','daily','2027-01-02','',0,'2027-01-08 10:11:53.372584',10,1,1,'Zoë','zoë',0,0,0,1,0,0);
INSERT INTO "runs" VALUES('r06648c2f617b9ea8d5eba3','terminal','zoë','solo/ufo/normal//','Zoë','ufo/normal/','solo','','',0,'2027-01-08 10:11:53.392604',15,0,6,'Zoë','zoë',0,0,1,0,0,0);
INSERT INTO "runs" VALUES('r06648c2f61cad7b2ae584b','terminal','zoë','duel/challenge/normal//bob','Zoë','challenge/normal/','duel','Bob','',4,'2027-01-08 10:11:53.412762',20,0,6,'Zoë','zoë',0,0,0,0,0,0);
INSERT INTO "runs" VALUES('r06648c2f620b08cd6c1428','terminal','zoë',NULL,'Zoë','challenge/normal/','computer','','',5,'2027-01-08 10:11:53.451336',20,1,4,'Zoë','zoë',0,0,0,0,0,0);
INSERT INTO "runs" VALUES('r06648c2f62a7f153bda498','terminal','zoë','solo/hangman/normal/own/','Zoë','hangman/normal/own','solo','','',0,'2027-01-08 10:11:53.457679',0,0,2,'Zoë','zoë',0,0,1,0,0,0);
INSERT INTO "runs" VALUES('r06648c2f62b037d2048be9','a browser','eve','solo/hangman/normal/own/','Eve','hangman/normal/own','solo','','',0,'2027-01-08 10:11:53.459779',0,0,1,'Eve','eve',0,0,1,0,0,0);
INSERT INTO "runs" VALUES('r06648c2f62b4559cd7c9ff','terminal','zoë','practice/practice/normal/own/','Zoë','practice/normal/own','practice','','',1,'2027-01-08 10:11:53.460832',0,0,2,'Zoë','zoë',0,0,0,0,0,0);
INSERT INTO "runs" VALUES('r06648c2f64b115385c8ad9','room 2WH8J7','546b315688d9','room/hangman/normal//1','546b315688d9','hangman/normal/','room','1','',0,'2027-01-08 10:11:53.591075',0,0,3,'546b315688d9','546b315688d9',0,0,0,1,0,0);
INSERT INTO "runs" VALUES('r06648c2f64c5ad5f52f98d','room 2WH8J7','f09078638fd4','room/hangman/normal//1','f09078638fd4','hangman/normal/','room','1','',0,'2027-01-08 10:11:53.596343',0,0,1,'f09078638fd4','f09078638fd4',0,0,0,1,0,0);
CREATE TABLE sheet (tab TEXT NOT NULL, read_at BIGINT NOT NULL, tried_at BIGINT NOT NULL);
INSERT INTO "sheet" VALUES('1wMxbTiD5E_ePB3tX_CV3mUM-IRZ2uQUrZs9yPrcFU-c/1060974767',1799403113,1799403113);
CREATE TABLE sheet_scores (
        id TEXT PRIMARY KEY, board TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL,
        date TEXT NOT NULL, name_key TEXT NOT NULL
    );
INSERT INTO "sheet_scores" VALUES('r06648c2f55e35df8c15c05','hangman/normal/own','Kind',10,'2027-01-08 10:11:52.621256','kind');
INSERT INTO "sheet_scores" VALUES('r0000000000000000000000','hangman/normal/own','Far',70,'2026-12-01 10:00:00','far');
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
INSERT INTO "word_arcade" VALUES(5);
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
CREATE INDEX won_rounds ON rounds (run, number) WHERE won = 1;
COMMIT;

BEGIN TRANSACTION;
CREATE TABLE bests (
        id TEXT NOT NULL, board TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL,
        date TEXT NOT NULL, name_key TEXT NOT NULL, PRIMARY KEY (board, name_key)
    );
INSERT INTO "bests" VALUES('r0000000000000000000000','hangman/normal/own','Far',70,'2026-12-01 10:00:00','far');
INSERT INTO "bests" VALUES('r06648ca59327a3037e0ea1','hangman/normal/own','Kind',10,'2027-01-08 10:44:56.348100','kind');
INSERT INTO "bests" VALUES('r06648ca5a602362f2541a8','ufo/normal/','Zoë',15,'2027-01-08 10:44:57.602745','zoë');
CREATE TABLE deleted_rooms (code TEXT PRIMARY KEY);
CREATE TABLE devices (
        id TEXT PRIMARY KEY, seen BIGINT NOT NULL, name TEXT NOT NULL DEFAULT '',
        difficulty TEXT NOT NULL DEFAULT 'normal', category TEXT NOT NULL DEFAULT '', run TEXT NOT NULL DEFAULT ''
    );
INSERT INTO "devices" VALUES('terminal',1799405097,'Zoë','normal','','r06648ca5a726cb063cea4e');
INSERT INTO "devices" VALUES('a browser',1799405097,'Eve','normal','','r06648ca5a722642016ddff');
INSERT INTO "devices" VALUES('a host',1799405097,'Host','normal','','');
INSERT INTO "devices" VALUES('a pupil',1799405097,'Max','normal','','');
CREATE TABLE room_hosts (holder TEXT NOT NULL, room TEXT NOT NULL, PRIMARY KEY (holder, room));
INSERT INTO "room_hosts" VALUES('a host','P27J27');
CREATE TABLE room_members (
        room TEXT NOT NULL, id TEXT NOT NULL, name TEXT NOT NULL, name_key TEXT NOT NULL, device TEXT NOT NULL,
        joined INTEGER NOT NULL, declined_match INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (room, id), UNIQUE (room, name_key)
    );
INSERT INTO "room_members" VALUES('P27J27','58c918c4221e','Eve','eve','a pupil',1,0);
INSERT INTO "room_members" VALUES('P27J27','9d22ca079fdd','Max','max','a pupil',3,0);
CREATE TABLE room_scores (
        room TEXT NOT NULL, set_number INTEGER NOT NULL, member TEXT NOT NULL,
        done INTEGER NOT NULL, points INTEGER NOT NULL, wrong INTEGER NOT NULL, reached TEXT NOT NULL,
        moves INTEGER NOT NULL, moved TEXT NOT NULL, PRIMARY KEY (room, set_number, member)
    );
INSERT INTO "room_scores" VALUES('P27J27',1,'58c918c4221e',1,0,6,'2027-01-08 10:44:57.837056',3,'2027-01-08 10:44:57.842630');
INSERT INTO "room_scores" VALUES('P27J27',1,'9d22ca079fdd',1,0,6,'2027-01-08 10:44:57.845118',1,'2027-01-08 10:44:57.845118');
CREATE TABLE room_secrets (
        room TEXT NOT NULL, member TEXT NOT NULL, number INTEGER NOT NULL, secret TEXT NOT NULL,
        PRIMARY KEY (room, member, number)
    );
CREATE TABLE room_sets (
        room TEXT NOT NULL, number INTEGER NOT NULL, words TEXT NOT NULL, PRIMARY KEY (room, number)
    );
INSERT INTO "room_sets" VALUES('P27J27',1,'{"game": "hangman", "difficulty": "normal", "secrets": [["a\u00f1o", "", "", []], ["ni\u00f1a", "", "", []], ["ca\u00f1a", "", "", []]], "language": "es", "own": true, "duel_length": 0}');
CREATE TABLE rooms (
        code TEXT PRIMARY KEY, set_number INTEGER NOT NULL, locked INTEGER NOT NULL, version INTEGER NOT NULL,
        changed TEXT NOT NULL
    , shared_devices INTEGER NOT NULL DEFAULT 0, retention_days INTEGER NOT NULL DEFAULT 90);
INSERT INTO "rooms" VALUES('P27J27',1,0,3,'2027-01-08 10:44:57.844200',1,400);
CREATE TABLE rounds (
        run TEXT NOT NULL, number INTEGER NOT NULL, device TEXT NOT NULL, guesser TEXT NOT NULL,
        turn INTEGER NOT NULL, -- orders a guesser's rounds without trusting a clock
        secret TEXT NOT NULL, hint TEXT NOT NULL, category TEXT NOT NULL,
        guesses TEXT NOT NULL, hinted INTEGER NOT NULL, gave_up INTEGER NOT NULL,
        won INTEGER, -- NULL until the round is over
        cost INTEGER NOT NULL, points INTEGER NOT NULL, extra TEXT NOT NULL DEFAULT '{}', finished_at TEXT,
        PRIMARY KEY (run, number)
    );
INSERT INTO "rounds" VALUES('r06648ca592eb68d386fefd',0,'terminal','gone',2,'cake','','','cake',0,0,1,0,10,'{''language'': ''en''}','2027-01-08 10:44:56.333043');
INSERT INTO "rounds" VALUES('r06648ca59327a3037e0ea1',0,'terminal','rude',2,'cake','','','cake',0,0,1,0,10,'{''language'': ''en''}','2027-01-08 10:44:56.348036');
INSERT INTO "rounds" VALUES('r06648ca5a56a21f5cd80cc',0,'terminal','zoë',2,'ranger','Protects a national park and its wildlife.','jobs','ranger',0,0,1,0,10,'{''language'': ''en'', ''par'': 1}','2027-01-08 10:44:57.551975');
INSERT INTO "rounds" VALUES('r06648ca5a5bdfddf4e4075',0,'terminal','zoë',4,'moor','Windy, open upland covered in heather.','landscape','moor',0,0,1,0,10,'{''language'': ''en'', ''par'': 5}','2027-01-08 10:44:57.570667');
INSERT INTO "rounds" VALUES('r06648ca5a602362f2541a8',0,'terminal','zoë',6,'hospital','Where doctors and nurses care for patients day and night.','buildings','hospital',1,0,1,0,5,'{''language'': ''en''}','2027-01-08 10:44:57.598933');
INSERT INTO "rounds" VALUES('r06648ca5a602362f2541a8',1,'terminal','zoë',8,'sunset','When the sky glows red at the end of the day.','weather','sunset',0,0,1,0,10,'{''language'': ''en''}','2027-01-08 10:44:57.602697');
INSERT INTO "rounds" VALUES('r06648ca5a602362f2541a8',2,'terminal','zoë',9,'panther','A leopard or jaguar with a black coat.','animals','',1,0,NULL,0,0,'{''language'': ''en''}',NULL);
INSERT INTO "rounds" VALUES('r06648ca5a67b8449a28f94',0,'terminal','bob',2,'jazz','','','lake
jazz',0,0,1,2,10,'{''language'': ''en''}','2027-01-08 10:44:57.615221');
INSERT INTO "rounds" VALUES('r06648ca5a67b8449a28f94',1,'terminal','zoë',11,'frog','','','frog',0,0,1,1,10,'{''language'': ''en''}','2027-01-08 10:44:57.623190');
INSERT INTO "rounds" VALUES('r06648ca5a67b8449a28f94',2,'terminal','bob',3,'lion','','','lamb',0,0,NULL,1,0,'{''language'': ''en''}',NULL);
INSERT INTO "rounds" VALUES('r06648ca5a6b285999aa088',0,'terminal','',2,'jazzy','','','bench
silly
stunt
where
lobby
ready
dummy
stray
pappy
jazzy',0,0,1,10,10,'{''language'': ''en''}','2027-01-08 10:44:57.641688');
INSERT INTO "rounds" VALUES('r06648ca5a6b285999aa088',1,'terminal','zoë',13,'barge','A long, flat boat that carries loads on canals.','transport','barge',0,0,1,1,10,'{''language'': ''en''}','2027-01-08 10:44:57.647972');
INSERT INTO "rounds" VALUES('r06648ca5a71c11cb431542',0,'terminal','zoë',14,'Straße','','','ß
q',0,0,NULL,1,0,'{''language'': ''de''}',NULL);
INSERT INTO "rounds" VALUES('r06648ca5a722642016ddff',0,'a browser','eve',1,'año','','','n',0,0,NULL,0,0,'{''language'': ''en''}',NULL);
INSERT INTO "rounds" VALUES('r06648ca5a726cb063cea4e',0,'terminal','zoë',16,'rhythm','','','rythm',0,0,0,1,0,'{''language'': ''en''}','2027-01-08 10:44:57.665042');
INSERT INTO "rounds" VALUES('r06648ca5a726cb063cea4e',1,'terminal','zoë',17,'rhythm','','','',0,0,NULL,0,0,'{''language'': ''en'', ''returned'': True}',NULL);
INSERT INTO "rounds" VALUES('r06648ca5a9df64d4b0746b',0,'room P27J27','58c918c4221e',2,'niña','','','',0,1,0,0,0,'{''language'': ''es''}','2027-01-08 10:44:57.837016');
INSERT INTO "rounds" VALUES('r06648ca5a9df64d4b0746b',1,'room P27J27','58c918c4221e',3,'caña','','','z',0,0,NULL,1,0,'{''language'': ''es''}',NULL);
INSERT INTO "rounds" VALUES('r06648ca5a9ffa93e61eb08',0,'room P27J27','9d22ca079fdd',2,'caña','','','',0,1,0,0,0,'{''language'': ''es''}','2027-01-08 10:44:57.845064');
CREATE TABLE runs (
        id TEXT PRIMARY KEY, device TEXT NOT NULL, player_key TEXT NOT NULL,
        seat TEXT, -- NULL once the run has ended and makes room for another
        player_name TEXT NOT NULL, board TEXT NOT NULL, contest TEXT NOT NULL, discriminator TEXT NOT NULL,
        category TEXT NOT NULL, length INTEGER NOT NULL, scored_at TEXT NOT NULL,
        points INTEGER NOT NULL DEFAULT 0, ended INTEGER NOT NULL DEFAULT 0, version INTEGER NOT NULL DEFAULT 0,
        -- The owner of the sheet may rename a run or take it off the board.
        shown_name TEXT NOT NULL, shown_key TEXT NOT NULL, forfeited INTEGER NOT NULL,
        sent INTEGER NOT NULL DEFAULT 0, ranked INTEGER NOT NULL DEFAULT 1, once INTEGER NOT NULL DEFAULT 0, offered INTEGER NOT NULL DEFAULT 0, kept INTEGER NOT NULL DEFAULT 0, started_at TEXT, daily_date TEXT, opponent_name TEXT, practice_category TEXT, room_code TEXT, set_number INTEGER, -- the points that the sheet is known to have had
        UNIQUE (device, player_key, seat)
    );
INSERT INTO "runs" VALUES('r06648ca592eb68d386fefd','terminal','gone',NULL,'Gone','hangman/normal/own','solo','','',0,'2027-01-08 10:44:56.333127',10,1,2,'Gone','gone',10,10,1,0,10,0,'2027-01-08 10:44:56.332156',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('r06648ca59327a3037e0ea1','terminal','rude',NULL,'Rude','hangman/normal/own','solo','','',0,'2027-01-08 10:44:56.348100',10,1,2,'Kind','kind',0,10,1,0,10,0,'2027-01-08 10:44:56.347571',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('r06648ca5a56a21f5cd80cc','terminal','zoë','daily/hangman/normal//2027-01-01','Zoë','hangman/normal/','daily','','',0,'2027-01-08 10:44:57.552042',10,1,1,'Zoë','zoë',0,0,0,1,0,0,'2027-01-08 10:44:57.544247','2027-01-01',NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('r06648ca5a5bdfddf4e4075','terminal','zoë','daily/hangman/normal//2027-01-02','Zoë','hangman/normal/','daily','','',0,'2027-01-08 10:44:57.570724',10,1,1,'Zoë','zoë',0,0,0,1,0,0,'2027-01-08 10:44:57.565717','2027-01-02',NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('r06648ca5a602362f2541a8','terminal','zoë','solo/ufo/normal//','Zoë','ufo/normal/','solo','','',0,'2027-01-08 10:44:57.602745',15,0,6,'Zoë','zoë',0,0,1,0,0,0,'2027-01-08 10:44:57.583181',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('r06648ca5a67b8449a28f94','terminal','zoë','duel/challenge/normal//bob','Zoë','challenge/normal/','duel','','',4,'2027-01-08 10:44:57.623239',20,0,6,'Zoë','zoë',0,0,0,0,0,0,'2027-01-08 10:44:57.614228',NULL,'Bob',NULL,NULL,NULL);
INSERT INTO "runs" VALUES('r06648ca5a6b285999aa088','terminal','zoë',NULL,'Zoë','challenge/normal/','computer','','',5,'2027-01-08 10:44:57.648020',20,1,4,'Zoë','zoë',0,0,0,0,0,0,'2027-01-08 10:44:57.628309',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('r06648ca5a71c11cb431542','terminal','zoë','solo/hangman/normal/own/','Zoë','hangman/normal/own','solo','','',0,'2027-01-08 10:44:57.655328',0,0,2,'Zoë','zoë',0,0,1,0,0,0,'2027-01-08 10:44:57.655328',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('r06648ca5a722642016ddff','a browser','eve','solo/hangman/normal/own/','Eve','hangman/normal/own','solo','','',0,'2027-01-08 10:44:57.656944',0,0,1,'Eve','eve',0,0,1,0,0,0,'2027-01-08 10:44:57.656944',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('r06648ca5a726cb063cea4e','terminal','zoë','practice/practice/normal/own/','Zoë','practice/normal/own','practice','','',1,'2027-01-08 10:44:57.658071',0,0,2,'Zoë','zoë',0,0,0,0,0,0,'2027-01-08 10:44:57.658071',NULL,NULL,'',NULL,NULL);
INSERT INTO "runs" VALUES('r06648ca5a9df64d4b0746b','room P27J27','58c918c4221e','room/hangman/normal//1','58c918c4221e','hangman/normal/','room','','',0,'2027-01-08 10:44:57.836403',0,0,3,'58c918c4221e','58c918c4221e',0,0,0,1,0,0,'2027-01-08 10:44:57.836403',NULL,NULL,NULL,'P27J27',1);
INSERT INTO "runs" VALUES('r06648ca5a9ffa93e61eb08','room P27J27','9d22ca079fdd','room/hangman/normal//1','9d22ca079fdd','hangman/normal/','room','','',0,'2027-01-08 10:44:57.844660',0,0,1,'9d22ca079fdd','9d22ca079fdd',0,0,0,1,0,0,'2027-01-08 10:44:57.844660',NULL,NULL,NULL,'P27J27',1);
CREATE TABLE sheet (tab TEXT NOT NULL, read_at BIGINT NOT NULL, tried_at BIGINT NOT NULL);
INSERT INTO "sheet" VALUES('1paM4f3jDE83cwPn2k6ewQAlk4kYMdvI00PFst2k1nzI/537432989',1799405097,1799405097);
CREATE TABLE sheet_scores (
        id TEXT PRIMARY KEY, board TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL,
        date TEXT NOT NULL, name_key TEXT NOT NULL
    );
INSERT INTO "sheet_scores" VALUES('r06648ca59327a3037e0ea1','hangman/normal/own','Kind',10,'2027-01-08 10:44:56.348100','kind');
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
INSERT INTO "word_arcade" VALUES(6);
CREATE INDEX devices_by_age ON devices (seen);
CREATE INDEX rounds_by_turn ON rounds (device, guesser, turn);
CREATE INDEX sheet_scores_by_name ON sheet_scores (board, name_key, points DESC, date, id);
CREATE INDEX bests_in_order ON bests (board, points DESC, date, id);
CREATE INDEX hosts_by_room ON room_hosts (room);
CREATE INDEX members_by_device ON room_members (device);
CREATE INDEX unsent_runs ON runs (board, shown_key, (points - forfeited + kept) DESC, scored_at, id)
        WHERE ranked = 1 AND points > sent;
CREATE VIEW scores AS
        SELECT id, board, name, points, date, name_key FROM sheet_scores UNION ALL
        SELECT id, board, shown_name, points - forfeited + kept, scored_at, shown_key FROM runs
            WHERE ranked = 1 AND points > sent;
CREATE INDEX won_rounds ON rounds (run, number) WHERE won = 1;
CREATE INDEX runs_by_room ON runs (room_code, player_key, set_number) WHERE room_code IS NOT NULL
    ;
COMMIT;

BEGIN TRANSACTION;
CREATE TABLE board_counts (
        board TEXT NOT NULL, period TEXT NOT NULL, prefix_length INTEGER NOT NULL, points INTEGER NOT NULL,
        date_prefix TEXT NOT NULL, entry_count INTEGER NOT NULL,
        PRIMARY KEY (board, period, prefix_length, points, date_prefix)
    );
INSERT INTO "board_counts" VALUES('hangman/normal/own','2027-01-08 day',0,10,'',1);
INSERT INTO "board_counts" VALUES('hangman/normal/own','2027-01-08 day',10,10,'2027-01-08',1);
INSERT INTO "board_counts" VALUES('hangman/normal/own','2027-01-08 day',13,10,'2027-01-08 15',1);
INSERT INTO "board_counts" VALUES('hangman/normal/own','2027-01-10 week',0,10,'',1);
INSERT INTO "board_counts" VALUES('hangman/normal/own','2027-01-10 week',10,10,'2027-01-08',1);
INSERT INTO "board_counts" VALUES('hangman/normal/own','2027-01-10 week',13,10,'2027-01-08 15',1);
INSERT INTO "board_counts" VALUES('hangman/normal/own','9999-12-31 all',0,10,'',1);
INSERT INTO "board_counts" VALUES('hangman/normal/own','9999-12-31 all',10,10,'2027-01-08',1);
INSERT INTO "board_counts" VALUES('hangman/normal/own','9999-12-31 all',13,10,'2027-01-08 15',1);
INSERT INTO "board_counts" VALUES('hangman/normal/own','9999-12-31 all',0,70,'',1);
INSERT INTO "board_counts" VALUES('hangman/normal/own','9999-12-31 all',10,70,'2026-12-01',1);
INSERT INTO "board_counts" VALUES('hangman/normal/own','9999-12-31 all',13,70,'2026-12-01 10',1);
INSERT INTO "board_counts" VALUES('ufo/normal/','2027-01-08 day',0,15,'',1);
INSERT INTO "board_counts" VALUES('ufo/normal/','2027-01-08 day',10,15,'2027-01-08',1);
INSERT INTO "board_counts" VALUES('ufo/normal/','2027-01-08 day',13,15,'2027-01-08 15',1);
INSERT INTO "board_counts" VALUES('ufo/normal/','2027-01-10 week',0,15,'',1);
INSERT INTO "board_counts" VALUES('ufo/normal/','2027-01-10 week',10,15,'2027-01-08',1);
INSERT INTO "board_counts" VALUES('ufo/normal/','2027-01-10 week',13,15,'2027-01-08 15',1);
INSERT INTO "board_counts" VALUES('ufo/normal/','9999-12-31 all',0,15,'',1);
INSERT INTO "board_counts" VALUES('ufo/normal/','9999-12-31 all',10,15,'2027-01-08',1);
INSERT INTO "board_counts" VALUES('ufo/normal/','9999-12-31 all',13,15,'2027-01-08 15',1);
CREATE TABLE board_entries (
        board TEXT NOT NULL, name_key TEXT NOT NULL, period TEXT NOT NULL,
        id TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL, date TEXT NOT NULL,
        PRIMARY KEY (board, name_key, period)
    );
INSERT INTO "board_entries" VALUES('hangman/normal/own','far','9999-12-31 all','r0000000000000000000000','Far',70,'2026-12-01 10:00:00');
INSERT INTO "board_entries" VALUES('hangman/normal/own','kind','2027-01-08 day','r066490d4f8f41cba180d59','Kind',10,'2027-01-08 15:44:31.418056');
INSERT INTO "board_entries" VALUES('hangman/normal/own','kind','2027-01-10 week','r066490d4f8f41cba180d59','Kind',10,'2027-01-08 15:44:31.418056');
INSERT INTO "board_entries" VALUES('hangman/normal/own','kind','9999-12-31 all','r066490d4f8f41cba180d59','Kind',10,'2027-01-08 15:44:31.418056');
INSERT INTO "board_entries" VALUES('ufo/normal/','zoë','2027-01-08 day','r066490d504416f10519839','Zoë',15,'2027-01-08 15:44:32.176597');
INSERT INTO "board_entries" VALUES('ufo/normal/','zoë','2027-01-10 week','r066490d504416f10519839','Zoë',15,'2027-01-08 15:44:32.176597');
INSERT INTO "board_entries" VALUES('ufo/normal/','zoë','9999-12-31 all','r066490d504416f10519839','Zoë',15,'2027-01-08 15:44:32.176597');
CREATE TABLE daily_scores (
        daily_date TEXT NOT NULL, board TEXT NOT NULL, score INTEGER NOT NULL, player_count INTEGER NOT NULL,
        PRIMARY KEY (daily_date, board, score)
    );
INSERT INTO "daily_scores" VALUES('2027-01-01','hangman/normal/',0,1);
INSERT INTO "daily_scores" VALUES('2027-01-02','hangman/normal/',0,1);
CREATE TABLE daily_wins (
        device TEXT NOT NULL, player_key TEXT NOT NULL, word_list TEXT NOT NULL, day INTEGER NOT NULL,
        first_day INTEGER NOT NULL, PRIMARY KEY (device, player_key, word_list, day)
    );
INSERT INTO "daily_wins" VALUES('terminal','zoë','',739982,739982);
INSERT INTO "daily_wins" VALUES('terminal','zoë','',739983,739982);
CREATE TABLE deleted_rooms (code TEXT PRIMARY KEY);
CREATE TABLE devices (
        id TEXT PRIMARY KEY, seen BIGINT NOT NULL, name TEXT NOT NULL DEFAULT '',
        difficulty TEXT NOT NULL DEFAULT 'normal', category TEXT NOT NULL DEFAULT '', run TEXT NOT NULL DEFAULT ''
    , motion INTEGER NOT NULL DEFAULT 1, sound INTEGER NOT NULL DEFAULT 0, high_contrast INTEGER NOT NULL DEFAULT 0, gallows INTEGER NOT NULL DEFAULT 1, quick_players TEXT NOT NULL DEFAULT '', shown_tips TEXT NOT NULL DEFAULT '', word_language TEXT NOT NULL DEFAULT '', latest_date TEXT NOT NULL DEFAULT '');
INSERT INTO "devices" VALUES('terminal',1799423072,'Zoë','normal','','r066490d50564b5d61baf5f',1,0,0,1,'','hangman/gone
/quick/gone
hangman/rude
/quick/rude
hangman/zoë
/quick/zoë
ufo/zoë
challenge/zoë
practice/zoë','','2027-01-02');
INSERT INTO "devices" VALUES('a browser',1799423072,'Eve','normal','','r066490d5055c58d68baa1b',1,0,0,1,'','','','');
INSERT INTO "devices" VALUES('a host',1799423072,'Host','normal','','',1,0,0,1,'','','','');
INSERT INTO "devices" VALUES('a pupil',1799423072,'Max','normal','','',1,0,0,1,'','hangman/eve
/quick/eve
hangman/max
/quick/max','','');
INSERT INTO "devices" VALUES('host',1799423072,'Host','normal','','',1,0,0,1,'','','','');
INSERT INTO "devices" VALUES('Jo',1799423072,'','normal','','',1,0,0,1,'','room/
hangman/
/quick/','','');
INSERT INTO "devices" VALUES('a setter',1799423072,'Ida','normal','','',1,0,0,1,'','','','');
INSERT INTO "devices" VALUES('a friend',1799423072,'Sam','normal','','',1,0,0,1,'sam','/quick/sam','','');
CREATE TABLE erased_scores (id_hash TEXT PRIMARY KEY);
CREATE TABLE room_devices (
        room TEXT NOT NULL, device TEXT NOT NULL, member TEXT NOT NULL, signed_in_at TEXT NOT NULL,
        PRIMARY KEY (room, device)
    );
INSERT INTO "room_devices" VALUES('RV5JP5','Jo','ca35a7ced88c','2027-01-08 15:44:32.343961');
CREATE TABLE room_hosts (holder TEXT NOT NULL, room TEXT NOT NULL, PRIMARY KEY (holder, room));
INSERT INTO "room_hosts" VALUES('a host','55M5H5');
INSERT INTO "room_hosts" VALUES('host','RV5JP5');
CREATE TABLE room_members (
        room TEXT NOT NULL, id TEXT NOT NULL, name TEXT NOT NULL, name_key TEXT NOT NULL, device TEXT NOT NULL,
        joined INTEGER NOT NULL, declined_match INTEGER NOT NULL DEFAULT 0, seen_set INTEGER NOT NULL DEFAULT 0, pin TEXT NOT NULL DEFAULT '', long_pin TEXT NOT NULL DEFAULT '', pin_limited_at TEXT NOT NULL DEFAULT '', group_name TEXT NOT NULL DEFAULT '', first_set INTEGER NOT NULL DEFAULT 1, confirmed_set INTEGER NOT NULL DEFAULT 0, confirmed_at TEXT NOT NULL DEFAULT '', PRIMARY KEY (room, id), UNIQUE (room, name_key)
    );
INSERT INTO "room_members" VALUES('55M5H5','f71548530c4e','Eve','eve','a pupil',1,0,0,'','','','',1,1,'2027-01-08 15:44:32.296419');
INSERT INTO "room_members" VALUES('55M5H5','e81861fe855c','Max','max','a pupil',3,0,0,'','','','',1,1,'2027-01-08 15:44:32.304757');
INSERT INTO "room_members" VALUES('RV5JP5','ca35a7ced88c','Jo','jo','Jo',2,0,0,'642023','5375015096497465','','Red',1,1,'2027-01-08 15:44:32.343920');
INSERT INTO "room_members" VALUES('RV5JP5','9f20a57cfba1','Christopher','christopher','',1,0,0,'573579','4957967442849235','','Blue',1,0,'');
INSERT INTO "room_members" VALUES('FJ8679','fb94ccf71f96','Ida','ida','a setter',0,0,0,'','','','',1,1,'2027-01-08 15:44:32.364713');
INSERT INTO "room_members" VALUES('FJ8679','118857234c88','Sam','sam','a friend',1,0,0,'','','','',1,1,'2027-01-08 15:44:32.367937');
CREATE TABLE room_scores (
        room TEXT NOT NULL, set_number INTEGER NOT NULL, member TEXT NOT NULL,
        done INTEGER NOT NULL, points INTEGER NOT NULL, wrong INTEGER NOT NULL, reached TEXT NOT NULL,
        moves INTEGER NOT NULL, moved TEXT NOT NULL, PRIMARY KEY (room, set_number, member)
    );
INSERT INTO "room_scores" VALUES('55M5H5',1,'f71548530c4e',1,0,6,'',3,'2027-01-08 15:44:32.302656');
INSERT INTO "room_scores" VALUES('55M5H5',1,'e81861fe855c',1,0,6,'',1,'2027-01-08 15:44:32.305914');
INSERT INTO "room_scores" VALUES('RV5JP5',1,'ca35a7ced88c',2,10,6,'2027-01-08 15:44:32.351439',3,'2027-01-08 15:44:32.351439');
INSERT INTO "room_scores" VALUES('FJ8679',1,'118857234c88',0,0,0,'',1,'2027-01-08 15:44:32.369298');
CREATE TABLE room_secrets (
        room TEXT NOT NULL, member TEXT NOT NULL, number INTEGER NOT NULL, secret TEXT NOT NULL,
        PRIMARY KEY (room, member, number)
    );
CREATE TABLE room_sets (
        room TEXT NOT NULL, number INTEGER NOT NULL, words TEXT NOT NULL, setter TEXT, word_count INTEGER, created_at TEXT, starts_at TEXT, ends_at TEXT, revision INTEGER NOT NULL DEFAULT 0, has_groups INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (room, number)
    );
INSERT INTO "room_sets" VALUES('55M5H5',1,'{"game": "hangman", "difficulty": "normal", "secrets": [["a\u00f1o", "", "", [], []], ["ni\u00f1a", "", "", [], []], ["ca\u00f1a", "", "", [], []]], "language": "es", "own": true, "duel_length": 0, "minutes": 0, "title": "", "date": "2027-01-08", "ignores_accents": false}',NULL,3,'2027-01-08 15:44:32.288422',NULL,NULL,0,0);
INSERT INTO "room_sets" VALUES('RV5JP5',1,'{"game": "hangman", "difficulty": "normal", "secrets": [["cat", "It purrs.", "", [], []], ["lion", "It roars.", "", [], ["Red"]], ["tiger", "It has stripes.", "", [], ["Blue"]]], "language": "en", "own": true, "duel_length": 0, "minutes": 0, "title": "", "date": "2027-01-08", "ignores_accents": false}',NULL,3,'2027-01-08 15:44:32.313276',NULL,NULL,0,1);
INSERT INTO "room_sets" VALUES('RV5JP5',2,'{"game": "practice", "difficulty": "normal", "secrets": [["duck", "", "", [], []], ["friend", "", "", [], []]], "language": "en", "own": true, "duel_length": 0, "minutes": 0, "title": "", "date": "2027-01-08", "ignores_accents": false}',NULL,2,'2027-01-08 15:44:32.360346',NULL,NULL,0,0);
INSERT INTO "room_sets" VALUES('FJ8679',1,'{"game": "hangman", "difficulty": "normal", "secrets": [["otter", "It swims.", "", [], []]], "language": "en", "own": true, "duel_length": 0, "minutes": 0, "title": "", "date": null, "ignores_accents": false}','fb94ccf71f96',1,'2027-01-08 15:44:32.364780',NULL,NULL,0,0);
CREATE TABLE rooms (
        code TEXT PRIMARY KEY, set_number INTEGER NOT NULL, locked INTEGER NOT NULL, version INTEGER NOT NULL,
        changed TEXT NOT NULL
    , shared_devices INTEGER NOT NULL DEFAULT 0, retention_days INTEGER NOT NULL DEFAULT 90, kind TEXT NOT NULL DEFAULT 'group', title TEXT NOT NULL DEFAULT '', has_roster INTEGER NOT NULL DEFAULT 0, shows_ranks INTEGER NOT NULL DEFAULT 1);
INSERT INTO "rooms" VALUES('55M5H5',1,0,3,'2027-01-08 15:44:32.304684',1,400,'group','',0,1);
INSERT INTO "rooms" VALUES('RV5JP5',2,0,3,'2027-01-08 15:44:32.360284',0,400,'group','',1,0);
INSERT INTO "rooms" VALUES('FJ8679',1,0,1,'2027-01-08 15:44:32.367867',0,90,'rally','',0,1);
CREATE TABLE rounds (
        run TEXT NOT NULL, number INTEGER NOT NULL, device TEXT NOT NULL, guesser TEXT NOT NULL,
        turn INTEGER NOT NULL, -- orders a guesser's rounds without trusting a clock
        secret TEXT NOT NULL, hint TEXT NOT NULL, category TEXT NOT NULL,
        guesses TEXT NOT NULL, hinted INTEGER NOT NULL, gave_up INTEGER NOT NULL,
        won INTEGER, -- NULL until the round is over
        cost INTEGER NOT NULL, points INTEGER NOT NULL, extra TEXT NOT NULL DEFAULT '{}', finished_at TEXT, is_review INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (run, number)
    );
INSERT INTO "rounds" VALUES('r066490d4f8b8d1135aa502',0,'terminal','gone',2,'cake','','','cake',0,0,1,0,10,'{''language'': ''en''}','2027-01-08 15:44:31.405483',0);
INSERT INTO "rounds" VALUES('r066490d4f8f41cba180d59',0,'terminal','rude',2,'cake','','','cake',0,0,1,0,10,'{''language'': ''en''}','2027-01-08 15:44:31.418082',0);
INSERT INTO "rounds" VALUES('r066490d503e11dcdb030c5',0,'terminal','zoë',2,'ranger','Protects a national park and its wildlife.','jobs','ranger',0,0,1,0,10,'{''language'': ''en'', ''par'': 1}','2027-01-08 15:44:32.141467',0);
INSERT INTO "rounds" VALUES('r066490d5041b5fb580780d',0,'terminal','zoë',4,'moor','Windy, open upland covered in heather.','landscape','moor',0,0,1,0,10,'{''language'': ''en'', ''par'': 5}','2027-01-08 15:44:32.148985',0);
INSERT INTO "rounds" VALUES('r066490d504416f10519839',0,'terminal','zoë',6,'hospital','Where doctors and nurses care for patients day and night.','buildings','hospital',1,0,1,0,5,'{''language'': ''en''}','2027-01-08 15:44:32.168346',0);
INSERT INTO "rounds" VALUES('r066490d504416f10519839',1,'terminal','zoë',8,'sunset','When the sky glows red at the end of the day.','weather','sunset',0,0,1,0,10,'{''language'': ''en''}','2027-01-08 15:44:32.176633',0);
INSERT INTO "rounds" VALUES('r066490d504416f10519839',2,'terminal','zoë',9,'panther','A leopard or jaguar with a black coat.','animals','',1,0,NULL,0,0,'{''language'': ''en''}',NULL,0);
INSERT INTO "rounds" VALUES('r066490d504b1edc3ebb577',0,'terminal','bob',2,'jazz','','','lake
jazz',0,0,1,2,10,'{''language'': ''en''}','2027-01-08 15:44:32.188094',0);
INSERT INTO "rounds" VALUES('r066490d504b1edc3ebb577',1,'terminal','zoë',11,'frog','','','frog',0,0,1,1,10,'{''language'': ''en''}','2027-01-08 15:44:32.199411',0);
INSERT INTO "rounds" VALUES('r066490d504b1edc3ebb577',2,'terminal','bob',3,'lion','','','lamb',0,0,NULL,1,0,'{''language'': ''en''}',NULL,0);
INSERT INTO "rounds" VALUES('r066490d504f4bd53cef76d',0,'terminal','',2,'jazzy','','','bench
silly
stunt
where
lobby
ready
dummy
stray
pappy
jazzy',0,0,1,10,10,'{''language'': ''en''}','2027-01-08 15:44:32.213302',0);
INSERT INTO "rounds" VALUES('r066490d504f4bd53cef76d',1,'terminal','zoë',13,'barge','A long, flat boat that carries loads on canals.','transport','barge',0,0,1,1,10,'{''language'': ''en''}','2027-01-08 15:44:32.218394',0);
INSERT INTO "rounds" VALUES('r066490d50551dfc9044fee',0,'terminal','zoë',14,'Straße','','','ß
q',0,0,NULL,1,0,'{''language'': ''de''}',NULL,0);
INSERT INTO "rounds" VALUES('r066490d5055c58d68baa1b',0,'a browser','eve',1,'año','','','n',0,0,NULL,0,0,'{''language'': ''en''}',NULL,0);
INSERT INTO "rounds" VALUES('r066490d50564b5d61baf5f',0,'terminal','zoë',16,'rhythm','','','rythm',0,0,0,1,0,'{''language'': ''en'', ''date'': ''2027-01-02''}','2027-01-08 15:44:32.233613',0);
INSERT INTO "rounds" VALUES('r066490d50564b5d61baf5f',1,'terminal','zoë',17,'rhythm','','','',0,0,NULL,0,0,'{''language'': ''en'', ''returned'': True}',NULL,0);
INSERT INTO "rounds" VALUES('r066490d50660cbf6e47411',0,'','f71548530c4e',2,'niña','','','',0,1,0,0,0,'{''language'': ''es''}','2027-01-08 15:44:32.298072',0);
INSERT INTO "rounds" VALUES('r066490d50660cbf6e47411',1,'','f71548530c4e',3,'año','','','z',0,0,NULL,1,0,'{''language'': ''es''}',NULL,0);
INSERT INTO "rounds" VALUES('r066490d506805acfcae4ee',0,'','e81861fe855c',2,'año','','','',0,1,0,0,0,'{''language'': ''es''}','2027-01-08 15:44:32.305873',0);
INSERT INTO "rounds" VALUES('r066490d5071b7fcf6311d1',0,'','ca35a7ced88c',2,'lion','It roars.','','',0,1,0,0,0,'{''language'': ''en''}','2027-01-08 15:44:32.345809',0);
INSERT INTO "rounds" VALUES('r066490d5071b7fcf6311d1',1,'','ca35a7ced88c',4,'cat','It purrs.','','cat',0,0,1,0,10,'{''language'': ''en''}','2027-01-08 15:44:32.351405',0);
INSERT INTO "rounds" VALUES('r066490d5077787fbb80fbe',0,'','118857234c88',1,'otter','It swims.','','z',0,0,NULL,1,0,'{''language'': ''en''}',NULL,0);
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
INSERT INTO "runs" VALUES('r066490d4f8b8d1135aa502','terminal','gone',NULL,'Gone','hangman/normal/own','solo','','',0,'2027-01-08 15:44:31.405404',10,1,2,'Gone','gone',10,10,1,0,10,0,'2027-01-08 15:44:31.402217',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('r066490d4f8f41cba180d59','terminal','rude',NULL,'Rude','hangman/normal/own','solo','','',0,'2027-01-08 15:44:31.418056',10,1,2,'Kind','kind',0,10,1,0,10,0,'2027-01-08 15:44:31.417388',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('r066490d503e11dcdb030c5','terminal','zoë','daily/hangman/normal//2027-01-01','Zoë','hangman/normal/','daily','','',0,'2027-01-08 15:44:32.141428',10,1,1,'Zoë','zoë',0,0,0,1,0,0,'2027-01-08 15:44:32.133430','2027-01-01',NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('r066490d5041b5fb580780d','terminal','zoë','daily/hangman/normal//2027-01-02','Zoë','hangman/normal/','daily','','',0,'2027-01-08 15:44:32.148955',10,1,1,'Zoë','zoë',0,0,0,1,0,0,'2027-01-08 15:44:32.148334','2027-01-02',NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('r066490d504416f10519839','terminal','zoë','solo/ufo/normal//','Zoë','ufo/normal/','solo','','',0,'2027-01-08 15:44:32.176597',15,0,6,'Zoë','zoë',0,0,1,0,0,0,'2027-01-08 15:44:32.158077',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('r066490d504b1edc3ebb577','terminal','zoë','duel/challenge/normal//bob','Zoë','challenge/normal/','duel','','',4,'2027-01-08 15:44:32.199368',20,0,6,'Zoë','zoë',0,0,0,0,0,0,'2027-01-08 15:44:32.186875',NULL,'Bob',NULL,NULL,NULL);
INSERT INTO "runs" VALUES('r066490d504f4bd53cef76d','terminal','zoë',NULL,'Zoë','challenge/normal/','computer','','',5,'2027-01-08 15:44:32.218360',20,1,4,'Zoë','zoë',0,0,0,0,0,0,'2027-01-08 15:44:32.203981',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('r066490d50551dfc9044fee','terminal','zoë','solo/hangman/normal/own/','Zoë','hangman/normal/own','solo','','',0,'2027-01-08 15:44:32.227821',0,0,2,'Zoë','zoë',0,0,1,0,0,0,'2027-01-08 15:44:32.227821',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('r066490d5055c58d68baa1b','a browser','eve','solo/hangman/normal/own/','Eve','hangman/normal/own','solo','','',0,'2027-01-08 15:44:32.230500',0,0,1,'Eve','eve',0,0,1,0,0,0,'2027-01-08 15:44:32.230500',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "runs" VALUES('r066490d50564b5d61baf5f','terminal','zoë','practice/practice/normal/own/','Zoë','practice/normal/own','practice','','',1,'2027-01-08 15:44:32.232641',0,0,2,'Zoë','zoë',0,0,0,0,0,0,'2027-01-08 15:44:32.232641',NULL,NULL,'',NULL,NULL);
INSERT INTO "runs" VALUES('r066490d50660cbf6e47411','','f71548530c4e','room/hangman/normal//1/55M5H5','f71548530c4e','hangman/normal/','room','','',0,'2027-01-08 15:44:32.297173',0,0,3,'f71548530c4e','f71548530c4e',0,0,0,1,0,0,'2027-01-08 15:44:32.297173',NULL,NULL,NULL,'55M5H5',1);
INSERT INTO "runs" VALUES('r066490d506805acfcae4ee','','e81861fe855c','room/hangman/normal//1/55M5H5','e81861fe855c','hangman/normal/','room','','',0,'2027-01-08 15:44:32.305253',0,0,1,'e81861fe855c','e81861fe855c',0,0,0,1,0,0,'2027-01-08 15:44:32.305253',NULL,NULL,NULL,'55M5H5',1);
INSERT INTO "runs" VALUES('r066490d5071b7fcf6311d1','','ca35a7ced88c','room/hangman/normal//1/RV5JP5','ca35a7ced88c','hangman/normal/','room','','Red',0,'2027-01-08 15:44:32.351374',10,1,4,'ca35a7ced88c','ca35a7ced88c',0,0,0,1,0,0,'2027-01-08 15:44:32.344974',NULL,NULL,NULL,'RV5JP5',1);
INSERT INTO "runs" VALUES('r066490d5077787fbb80fbe','','118857234c88','room/hangman/normal//1/FJ8679','118857234c88','hangman/normal/','room','','',0,'2027-01-08 15:44:32.368546',0,0,1,'118857234c88','118857234c88',0,0,0,1,0,0,'2027-01-08 15:44:32.368546',NULL,NULL,NULL,'FJ8679',1);
CREATE TABLE sheet (tab TEXT NOT NULL, read_at BIGINT NOT NULL, tried_at BIGINT NOT NULL);
INSERT INTO "sheet" VALUES('1ANjsDA1G8c_TK7xQQX7nFu7xTyETzKJWFQ1Aza6v0BE/373385623',1799423072,1799423071);
CREATE TABLE sheet_scores (
        id TEXT PRIMARY KEY, board TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL,
        date TEXT NOT NULL, name_key TEXT NOT NULL
    );
INSERT INTO "sheet_scores" VALUES('r066490d4f8f41cba180d59','hangman/normal/own','Kind',10,'2027-01-08 15:44:31.418056','kind');
INSERT INTO "sheet_scores" VALUES('r0000000000000000000000','hangman/normal/own','Far',70,'2026-12-01 10:00:00','far');
CREATE TABLE uploads (device TEXT PRIMARY KEY, data BYTEA NOT NULL, made TEXT NOT NULL);
INSERT INTO "uploads" VALUES('host',X'6E616D652C67726F75700A4A6F2C5265640A4368726973746F706865722C426C7565','2027-01-08 15:44:32.317114');
CREATE TABLE word_arcade (format INTEGER PRIMARY KEY);
INSERT INTO "word_arcade" VALUES(1);
INSERT INTO "word_arcade" VALUES(2);
INSERT INTO "word_arcade" VALUES(3);
INSERT INTO "word_arcade" VALUES(4);
INSERT INTO "word_arcade" VALUES(5);
INSERT INTO "word_arcade" VALUES(6);
INSERT INTO "word_arcade" VALUES(7);
CREATE INDEX devices_by_age ON devices (seen);
CREATE INDEX rounds_by_turn ON rounds (device, guesser, turn);
CREATE INDEX sheet_scores_by_name ON sheet_scores (board, name_key, points DESC, date, id);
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
CREATE INDEX open_runs ON runs (device, player_key, scored_at) WHERE ended = 0;
CREATE INDEX board_entries_by_rank ON board_entries (board, period, points DESC, date, id);
CREATE INDEX empty_board_counts ON board_counts (board) WHERE entry_count = 0;
CREATE INDEX unsent_runs_by_date ON runs (board, shown_key, scored_at) WHERE ranked = 1 AND points > sent;
CREATE INDEX sheet_scores_by_date ON sheet_scores (board, name_key, date);
CREATE INDEX review_rounds ON rounds (run) WHERE is_review = 1;
COMMIT;

"""The schema, as a list of migrations."""

# A database of schema version (format) n has had the first n migrations. Never edit a released one: append another.
# Each must run on SQLite and on PostgreSQL. Statements are split at every semicolon, even in a comment.
#
# Columns whose names differ from the code's: `runs.contest` is the mode, `runs.seat` is `RunKey.storage_key`,
# `runs.once` is `is_single_attempt`, and `room_hosts.holder` is a credential's hash.
MIGRATIONS = [
    """
    CREATE TABLE devices (
        id TEXT PRIMARY KEY, seen BIGINT NOT NULL, name TEXT NOT NULL DEFAULT '',
        difficulty TEXT NOT NULL DEFAULT 'normal', category TEXT NOT NULL DEFAULT '', run TEXT NOT NULL DEFAULT ''
    );
    CREATE INDEX devices_by_age ON devices (seen);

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
    CREATE INDEX unsent_runs ON runs (board, who, points DESC, date, id) WHERE listed = 1 AND points > sent;

    CREATE TABLE rounds (
        run TEXT NOT NULL, number INTEGER NOT NULL, device TEXT NOT NULL, guesser TEXT NOT NULL,
        turn INTEGER NOT NULL, -- orders a guesser's rounds without trusting a clock
        secret TEXT NOT NULL, hint TEXT NOT NULL, category TEXT NOT NULL,
        guesses TEXT NOT NULL, hinted INTEGER NOT NULL, gave_up INTEGER NOT NULL,
        won INTEGER, -- NULL until the round is over
        cost INTEGER NOT NULL, points INTEGER NOT NULL,
        PRIMARY KEY (run, number)
    );
    CREATE INDEX rounds_by_turn ON rounds (device, guesser, turn);

    -- The sheet as it was last read: its address, and one row for each run.
    CREATE TABLE sheet (tab TEXT NOT NULL, read_at BIGINT NOT NULL, tried_at BIGINT NOT NULL);
    INSERT INTO sheet VALUES ('', 0, 0);
    CREATE TABLE sheet_scores (
        id TEXT PRIMARY KEY, board TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL,
        date TEXT NOT NULL, who TEXT NOT NULL
    );
    CREATE INDEX sheet_scores_by_name ON sheet_scores (board, who, points DESC, date, id);

    CREATE VIEW scores AS
        SELECT id, board, name, points, date, who FROM sheet_scores UNION ALL
        SELECT id, board, name, points, date, who FROM runs WHERE listed = 1 AND points > sent;

    -- Derived from `scores`, so that a top 5 or a rank never reads a whole board.
    CREATE TABLE bests (
        id TEXT NOT NULL, board TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL,
        date TEXT NOT NULL, who TEXT NOT NULL, PRIMARY KEY (board, who)
    );
    CREATE INDEX bests_in_order ON bests (board, points DESC, date, id);
    CREATE TABLE tallies (
        board TEXT NOT NULL, points INTEGER NOT NULL, month TEXT NOT NULL, names INTEGER NOT NULL,
        PRIMARY KEY (board, points, month)
    )
    """,
    """
    ALTER TABLE runs RENAME COLUMN mode TO contest;
    ALTER TABLE runs ADD COLUMN ranked INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE runs ADD COLUMN once INTEGER NOT NULL DEFAULT 0;
    UPDATE runs SET ranked = 0, once = CASE contest WHEN 'daily' THEN 1 ELSE 0 END WHERE contest <> 'solo';

    -- The fields that a game's round has beyond the usual ones.
    ALTER TABLE rounds ADD COLUMN extra TEXT NOT NULL DEFAULT '{}';

    -- A run has its player's name, and the name that the board shows. A key is what a name's spellings share.
    DROP VIEW scores;
    ALTER TABLE runs RENAME COLUMN typed_name TO player_name;
    ALTER TABLE runs RENAME COLUMN player TO player_key;
    ALTER TABLE runs RENAME COLUMN name TO shown_name;
    ALTER TABLE runs RENAME COLUMN who TO shown_key;
    ALTER TABLE sheet_scores RENAME COLUMN who TO name_key;
    ALTER TABLE bests RENAME COLUMN who TO name_key;
    CREATE VIEW scores AS
        SELECT id, board, name, points, date, name_key FROM sheet_scores UNION ALL
        SELECT id, board, shown_name, points, date, shown_key FROM runs WHERE listed = 1 AND points > sent
    """,
    """
    -- A run's points are counted from 0. The first `forfeited` were taken off the board by its owner, the first `sent`
    -- are known to have reached the sheet, and the first `offered` may have. Its `date` is when it reached its points.
    DROP VIEW scores;
    DROP INDEX unsent_runs;
    ALTER TABLE runs RENAME COLUMN listed TO forfeited;
    ALTER TABLE runs ADD COLUMN offered INTEGER NOT NULL DEFAULT 0;
    UPDATE runs SET sent = points WHERE sent > points OR (ranked = 1 AND forfeited = 0);
    UPDATE runs SET offered = points, forfeited = CASE WHEN ranked = 1 AND forfeited = 0 THEN points ELSE 0 END;
    CREATE INDEX unsent_runs ON runs (board, shown_key, (points - forfeited) DESC, date, id)
        WHERE ranked = 1 AND points > sent;
    CREATE VIEW scores AS
        SELECT id, board, name, points, date, name_key FROM sheet_scores UNION ALL
        SELECT id, board, shown_name, points - forfeited, date, shown_key FROM runs WHERE ranked = 1 AND points > sent
    """,
    """
    -- A room's runs are in `runs`, with `room CODE` for their device and a member's id for their player.
    CREATE TABLE rooms (
        code TEXT PRIMARY KEY, set_number INTEGER NOT NULL, locked INTEGER NOT NULL, version INTEGER NOT NULL,
        changed TEXT NOT NULL
    );
    CREATE TABLE room_sets (
        room TEXT NOT NULL, number INTEGER NOT NULL, words TEXT NOT NULL, PRIMARY KEY (room, number)
    );

    -- A holder is the hash of a browser's cookie, or of a host link's key.
    CREATE TABLE room_hosts (holder TEXT NOT NULL, room TEXT NOT NULL, PRIMARY KEY (holder, room));
    CREATE INDEX hosts_by_room ON room_hosts (room);
    CREATE TABLE room_members (
        room TEXT NOT NULL, id TEXT NOT NULL, name TEXT NOT NULL, name_key TEXT NOT NULL, device TEXT NOT NULL,
        joined INTEGER NOT NULL, PRIMARY KEY (room, id), UNIQUE (room, name_key)
    );
    CREATE INDEX members_by_device ON room_members (device);

    -- A row for each player, so that a move never waits for another's.
    CREATE TABLE room_scores (
        room TEXT NOT NULL, set_number INTEGER NOT NULL, member TEXT NOT NULL,
        done INTEGER NOT NULL, points INTEGER NOT NULL, wrong INTEGER NOT NULL, reached TEXT NOT NULL,
        moves INTEGER NOT NULL, moved TEXT NOT NULL, PRIMARY KEY (room, set_number, member)
    );
    CREATE TABLE room_secrets (
        room TEXT NOT NULL, member TEXT NOT NULL, number INTEGER NOT NULL, secret TEXT NOT NULL,
        PRIMARY KEY (room, member, number)
    );

    -- `kept` is what the sheet has of a run's forfeited points, since its owner has put their rows back.
    DROP VIEW scores;
    DROP INDEX unsent_runs;
    ALTER TABLE runs ADD COLUMN kept INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX unsent_runs ON runs (board, shown_key, (points - forfeited + kept) DESC, date, id)
        WHERE ranked = 1 AND points > sent;
    CREATE VIEW scores AS
        SELECT id, board, name, points, date, name_key FROM sheet_scores UNION ALL
        SELECT id, board, shown_name, points - forfeited + kept, date, shown_key FROM runs
            WHERE ranked = 1 AND points > sent;

    -- A list on its way to a room: the browser's next request may reach another server.
    CREATE TABLE uploads (device TEXT PRIMARY KEY, data BYTEA NOT NULL, made TEXT NOT NULL)
    """,
    """
    -- In `room_sets.words`, a secret may have a fourth item: the list of its alternative forms.
    ALTER TABLE rooms ADD COLUMN shared_devices INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE rooms ADD COLUMN retention_days INTEGER NOT NULL DEFAULT 90;
    UPDATE rooms SET retention_days = 400
        WHERE code IN (SELECT room FROM room_sets WHERE words LIKE '%], [%"own": true%');

    -- The number of the latest match of a duel that the member has declined, or 0.
    ALTER TABLE room_members ADD COLUMN declined_match INTEGER NOT NULL DEFAULT 0;

    -- The won rounds of a run, so that Practice reads a row for each word and not for each attempt.
    CREATE INDEX won_rounds ON rounds (run, number) WHERE won = 1;

    -- Rooms that are gone from `rooms`, and whose other rows are still being deleted.
    CREATE TABLE deleted_rooms (code TEXT PRIMARY KEY);

    -- Up to format 4, a move that raced with a deletion could leave rows of the deleted room or member.
    DELETE FROM runs WHERE device LIKE 'room %' AND NOT EXISTS (
        SELECT 1 FROM room_members WHERE room = substr(runs.device, 6) AND room_members.id = player_key);
    DELETE FROM rounds WHERE device LIKE 'room %' AND NOT EXISTS (SELECT 1 FROM runs WHERE id = run);
    DELETE FROM room_scores WHERE NOT EXISTS (
        SELECT 1 FROM room_members WHERE room_members.room = room_scores.room AND id = member)
    """,
    """
    -- Times are in UTC. `finished_at` is NULL for a round that is not over, or that ended before format 6.
    ALTER TABLE rounds ADD COLUMN finished_at TEXT;

    -- `scored_at` is when a run reached its present points. Earlier formats had no other time, so `started_at` is NULL
    -- for a run that had won a round by then.
    ALTER TABLE runs RENAME COLUMN date TO scored_at;
    ALTER TABLE runs ADD COLUMN started_at TEXT;
    UPDATE runs SET started_at = scored_at
        WHERE points = 0 AND NOT EXISTS (SELECT 1 FROM rounds WHERE run = id AND won = 1);

    -- Each is NULL outside its mode. `discriminator` remains for a mode that has no column of its own.
    ALTER TABLE runs RENAME COLUMN tag TO discriminator;
    ALTER TABLE runs ADD COLUMN daily_date TEXT;
    ALTER TABLE runs ADD COLUMN opponent_name TEXT;
    ALTER TABLE runs ADD COLUMN practice_category TEXT;
    ALTER TABLE runs ADD COLUMN room_code TEXT;
    ALTER TABLE runs ADD COLUMN set_number INTEGER;
    UPDATE runs SET daily_date = discriminator, discriminator = '' WHERE contest = 'daily';
    UPDATE runs SET opponent_name = discriminator, discriminator = '' WHERE contest = 'duel';
    UPDATE runs SET practice_category = discriminator, discriminator = '' WHERE contest = 'practice';
    UPDATE runs SET room_code = substr(device, 6), set_number = CAST(discriminator AS INTEGER), discriminator = ''
        WHERE contest = 'room';
    CREATE INDEX runs_by_room ON runs (room_code, player_key, set_number) WHERE room_code IS NOT NULL
    """,
    """
    -- A room's runs and rounds belong to no device.
    UPDATE runs SET device = '', seat = seat || '/' || room_code WHERE room_code IS NOT NULL;
    UPDATE rounds SET device = '' WHERE device LIKE 'room %';

    -- Options. `quick_players` has a name key on each line, and `shown_tips` a tip's key, a slash and a name key.
    ALTER TABLE devices ADD COLUMN motion INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE devices ADD COLUMN sound INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE devices ADD COLUMN high_contrast INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE devices ADD COLUMN gallows INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE devices ADD COLUMN quick_players TEXT NOT NULL DEFAULT '';
    ALTER TABLE devices ADD COLUMN shown_tips TEXT NOT NULL DEFAULT '';
    ALTER TABLE devices ADD COLUMN word_language TEXT NOT NULL DEFAULT '';

    -- The latest local date that the device has reported. A daily word of an earlier date is played late.
    ALTER TABLE devices ADD COLUMN latest_date TEXT NOT NULL DEFAULT '';
    CREATE INDEX open_runs ON runs (device, player_key, scored_at) WHERE ended = 0;

    -- Derived from the daily rounds that were not played late. `score` is the cost of a win, or -1 for a loss.
    CREATE TABLE daily_scores (
        daily_date TEXT NOT NULL, board TEXT NOT NULL, score INTEGER NOT NULL, player_count INTEGER NOT NULL,
        PRIMARY KEY (daily_date, board, score)
    );
    INSERT INTO daily_scores
        SELECT daily_date, board, CASE won WHEN 1 THEN cost ELSE -1 END, count(*) FROM runs JOIN rounds ON run = id
        WHERE daily_date IS NOT NULL AND won IS NOT NULL GROUP BY 1, 2, 3;

    -- Likewise, a row for each day with a win, and the first day of its streak. Days are Python's date ordinals.
    CREATE TABLE daily_wins (
        device TEXT NOT NULL, player_key TEXT NOT NULL, word_list TEXT NOT NULL, day INTEGER NOT NULL,
        first_day INTEGER NOT NULL, PRIMARY KEY (device, player_key, word_list, day)
    );
    INSERT INTO daily_wins
        WITH dates AS ( -- with years that begin in March, so that a leap day comes last
            SELECT DISTINCT runs.device, player_key,
                CAST(substr(daily_date, 1, 4) AS INTEGER)
                    - CASE WHEN CAST(substr(daily_date, 6, 2) AS INTEGER) < 3 THEN 1 ELSE 0 END AS y,
                (CAST(substr(daily_date, 6, 2) AS INTEGER) + 9) % 12 AS m,
                CAST(substr(daily_date, 9, 2) AS INTEGER) AS d
            FROM runs JOIN rounds ON run = id WHERE daily_date IS NOT NULL AND won = 1
        ), days AS (
            SELECT device, player_key, 365 * y + y / 4 - y / 100 + y / 400 + (153 * m + 2) / 5 + d - 306 AS day
            FROM dates
        ), streaks AS (
            SELECT *, day - row_number() OVER (PARTITION BY device, player_key ORDER BY day) AS streak FROM days
        )
        SELECT device, player_key, '', day, min(day) OVER (PARTITION BY device, player_key, streak) FROM streaks;

    DROP TABLE bests;
    DROP TABLE tallies;

    -- Both tables are derived from `scores`, and `migrate` fills them. `storage/ranking.py` describes them.
    CREATE TABLE board_entries (
        board TEXT NOT NULL, name_key TEXT NOT NULL, period TEXT NOT NULL,
        id TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL, date TEXT NOT NULL,
        PRIMARY KEY (board, name_key, period)
    );
    CREATE INDEX board_entries_by_rank ON board_entries (board, period, points DESC, date, id);
    CREATE TABLE board_counts (
        board TEXT NOT NULL, period TEXT NOT NULL, prefix_length INTEGER NOT NULL, points INTEGER NOT NULL,
        date_prefix TEXT NOT NULL, entry_count INTEGER NOT NULL,
        PRIMARY KEY (board, period, prefix_length, points, date_prefix)
    );
    CREATE INDEX empty_board_counts ON board_counts (board) WHERE entry_count = 0;
    CREATE INDEX unsent_runs_by_date ON runs (board, shown_key, scored_at) WHERE ranked = 1 AND points > sent;
    CREATE INDEX sheet_scores_by_date ON sheet_scores (board, name_key, date);

    -- `kind` is `group`, `duel` or `rally`. Each turn of a rally is a set of one word, and `setter` is a member's id.
    ALTER TABLE rooms ADD COLUMN kind TEXT NOT NULL DEFAULT 'group';
    UPDATE rooms SET kind = 'duel' WHERE code IN (SELECT room FROM room_sets WHERE words NOT LIKE '%"duel_length": 0}');
    ALTER TABLE room_sets ADD COLUMN setter TEXT;
    -- `seen_set` is the latest set of a rally whose result the member has seen as its setter.
    ALTER TABLE room_members ADD COLUMN seen_set INTEGER NOT NULL DEFAULT 0;

    -- `word_count` and `created_at` are NULL for a set from before format 7, and the others until a timed race starts.
    ALTER TABLE room_sets ADD COLUMN word_count INTEGER;
    ALTER TABLE room_sets ADD COLUMN created_at TEXT;
    ALTER TABLE room_sets ADD COLUMN starts_at TEXT;
    ALTER TABLE room_sets ADD COLUMN ends_at TEXT;

    -- A room with a roster has a member for each pupil. `pin` is readable, since the host can print the slips again.
    ALTER TABLE rooms ADD COLUMN title TEXT NOT NULL DEFAULT '';
    ALTER TABLE rooms ADD COLUMN has_roster INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE rooms ADD COLUMN shows_ranks INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE room_members ADD COLUMN pin TEXT NOT NULL DEFAULT '';
    -- `long_pin` is too long to guess, so it is never rate-limited. `pin_limited_at` is when `pin` last was.
    ALTER TABLE room_members ADD COLUMN long_pin TEXT NOT NULL DEFAULT '';
    ALTER TABLE room_members ADD COLUMN pin_limited_at TEXT NOT NULL DEFAULT '';
    ALTER TABLE room_members ADD COLUMN group_name TEXT NOT NULL DEFAULT '';
    ALTER TABLE room_members ADD COLUMN first_set INTEGER NOT NULL DEFAULT 1;
    -- The set for which, and the time at which, the player on `device` last said that they are this member.
    ALTER TABLE room_members ADD COLUMN confirmed_set INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE room_members ADD COLUMN confirmed_at TEXT NOT NULL DEFAULT '';
    -- The pupil who last gave a correct PIN on each device. It grants no access, and only selects a rate limit.
    CREATE TABLE room_devices (
        room TEXT NOT NULL, device TEXT NOT NULL, member TEXT NOT NULL, signed_in_at TEXT NOT NULL,
        PRIMARY KEY (room, device)
    );

    -- `revision` counts the host's edits of a set. A room's run has its member's group in `runs.category`.
    ALTER TABLE room_sets ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE room_sets ADD COLUMN has_groups INTEGER NOT NULL DEFAULT 0;

    -- A review is an attempt at a word that was missed in an earlier set. It is no part of the score of its run's set.
    ALTER TABLE rounds ADD COLUMN is_review INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX review_rounds ON rounds (run) WHERE is_review = 1;

    -- The SHA-256 of the id of each run that `erase` has removed, so that its rows in the sheet are not read back.
    CREATE TABLE erased_scores (id_hash TEXT PRIMARY KEY);
    """,
]

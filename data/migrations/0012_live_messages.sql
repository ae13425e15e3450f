ALTER TABLE shared_boards RENAME COLUMN turn_of TO last_mover;
ALTER TABLE shared_boards RENAME COLUMN deed TO last_event;
ALTER TABLE shared_boards RENAME COLUMN deed_by TO actor;

-- Messages in Discord that are kept up to date with what they show.
CREATE TABLE live_messages (
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,               -- the id of its race, board, server or player
    day TEXT NOT NULL DEFAULT '',           -- for a kind that has a message each day
    channel INTEGER NOT NULL,
    server INTEGER,
    player INTEGER REFERENCES players ON DELETE CASCADE,    -- whose board it is
    variant TEXT,                           -- the game that was featured when it was first wanted
    message INTEGER,
    version INTEGER NOT NULL DEFAULT 1,     -- rises when what it shows may have changed
    shown INTEGER NOT NULL DEFAULT 0,       -- the version last dealt with; 0 asks for a new message
    digest TEXT,                            -- of what it was last sent
    posting_at REAL,                        -- set from just before a post until that is recorded
    PRIMARY KEY (kind, subject, day, channel)
) WITHOUT ROWID;
CREATE INDEX due_live_messages ON live_messages (kind) WHERE shown < version;
CREATE INDEX live_messages_by_server ON live_messages (server) WHERE server IS NOT NULL;
CREATE INDEX live_messages_by_player ON live_messages (player) WHERE player IS NOT NULL;

INSERT INTO live_messages (kind, subject, channel, server, player, message, shown)
SELECT 'board', player, channel, server, player, message, 1 FROM seats WHERE message IS NOT NULL;
INSERT INTO live_messages (kind, subject, channel, server, message, version, shown)
SELECT 'race', id, channel, server, message, revision + 1, shown_revision + 1 FROM races
WHERE message IS NOT NULL;
INSERT INTO live_messages (kind, subject, channel, server, message, version, shown)
SELECT 'offer', id, channel, server, message, 1 + (
    SELECT count(*) FROM announcements WHERE event = 'offer_changed' AND subject = challenges.id), 1
FROM challenges WHERE message IS NOT NULL AND channel IS NOT NULL;
-- An open shared board is drawn anew, since its buttons have changed.
INSERT INTO live_messages (kind, subject, channel, server, message, version, shown)
SELECT 'shared', id, channel, server, message,
    CASE WHEN stage = 'playing' OR shown < revision THEN 2 ELSE 1 END, 1
FROM shared_boards WHERE message IS NOT NULL;
INSERT INTO live_messages (kind, subject, day, channel, server, variant, message, version, shown)
SELECT 'puzzle', server, day, channel, server, variant, message, revision + 1, shown + 1
FROM puzzle_posts;
INSERT INTO live_messages (kind, subject, day, channel, server, variant, message, version, shown)
SELECT 'morning', server, day, channel, server, daily_game, message, outdated + 1, 1
FROM morning_posts JOIN servers ON id = server;
-- `daily_posted` lists the days of up to eight posts, each in ten characters and a space.
INSERT INTO live_messages (kind, subject, day, channel, server, shown)
SELECT 'morning', id, substr(daily_posted, place, 10), 0, id, 1
FROM servers, (SELECT 1 AS place UNION SELECT 12 UNION SELECT 23 UNION SELECT 34
    UNION SELECT 45 UNION SELECT 56 UNION SELECT 67 UNION SELECT 78) AS places
WHERE substr(daily_posted, place, 10) != '' ON CONFLICT DO NOTHING;
-- A period has only the number of its day, so the date comes from that day's daily.
INSERT INTO live_messages (kind, subject, day, channel, server, variant, message, version, shown)
SELECT 'results', server, day, channel, server, daily_game, message, revision + 1, shown + 1
FROM periods JOIN servers ON id = server JOIN (
    SELECT DISTINCT day, CAST(closes_at / 86400 AS INTEGER) - 1 AS number FROM attempts
    WHERE kind = 'daily' AND closes_at IS NOT NULL) AS dates ON number = first_day
WHERE days = 1 AND channel IS NOT NULL ON CONFLICT DO NOTHING;

DELETE FROM announcements WHERE event = 'offer_changed';
DROP TABLE morning_posts;
DROP TABLE puzzle_posts;
DROP INDEX outdated_races;
DROP INDEX outdated_shared_boards;
ALTER TABLE seats DROP COLUMN message;
ALTER TABLE races DROP COLUMN message;
ALTER TABLE races DROP COLUMN shown_revision;
ALTER TABLE challenges DROP COLUMN message;
ALTER TABLE shared_boards DROP COLUMN message;
ALTER TABLE shared_boards DROP COLUMN shown;
ALTER TABLE periods DROP COLUMN shown;
ALTER TABLE periods DROP COLUMN channel;
ALTER TABLE periods DROP COLUMN message;
ALTER TABLE servers DROP COLUMN daily_posted;

-- Discord keeps it to plain letters, so a picture can show it where it cannot show the name.
ALTER TABLE members ADD COLUMN username TEXT NOT NULL DEFAULT '';

-- When the morning post comes: minutes after midnight, in that time zone.
ALTER TABLE servers ADD COLUMN post_minute INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN post_zone TEXT NOT NULL DEFAULT 'UTC';
-- Whether the bot has said what it is, and that it cannot post in the daily's channel.
ALTER TABLE servers ADD COLUMN greeted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN warned INTEGER NOT NULL DEFAULT 0;

-- A server's latest morning post, whose podium follows a manager's ruling.
CREATE TABLE morning_posts (
    server INTEGER PRIMARY KEY,
    day TEXT NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    outdated INTEGER NOT NULL DEFAULT 0     -- how many rulings it does not show yet
);

-- Whether a move came in the same message as the one before it.
ALTER TABLE steps ADD COLUMN chained INTEGER NOT NULL DEFAULT 0;
-- How many messages the first win's moves came in. NULL for a win from before this was counted.
ALTER TABLE results ADD COLUMN messages INTEGER;

-- A daily that does not count in one server.
CREATE TABLE voids (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day TEXT NOT NULL,
    variant TEXT NOT NULL,
    PRIMARY KEY (server, player, day, variant)
) WITHOUT ROWID;
CREATE INDEX voids_by_player ON voids (player);

-- A hash of the server and the player, so that it can outlast `forget` without naming them.
CREATE TABLE exclusions (
    server INTEGER NOT NULL,
    mark TEXT NOT NULL,
    PRIMARY KEY (server, mark)
) WITHOUT ROWID;

-- The DM's channel, since Discord blocks a bot that opens many; and whether the last was refused.
ALTER TABLE reminders ADD COLUMN channel INTEGER;
ALTER TABLE reminders ADD COLUMN refused INTEGER NOT NULL DEFAULT 0;
CREATE INDEX attempts_at_past_dailies ON attempts (player, day) WHERE kind = 'past_daily';

-- Release 1.0, left running on a migrated database, wrote dailies and races with no closing time.
-- Those dailies get it as in 0003, negative at first so that the next statements can find them.
UPDATE attempts SET closes_at = -(
    SELECT 86400.0 * (365 * y + y / 4 - y / 100 + y / 400 + (153 * m + 2) / 5 + d - 719468)
    FROM (
        SELECT CAST(substr(attempts.day, 1, 4) AS INTEGER)
                   - CASE WHEN substr(attempts.day, 6, 2) <= '02' THEN 1 ELSE 0 END AS y,
               (CAST(substr(attempts.day, 6, 2) AS INTEGER) + 9) % 12 AS m,
               CAST(substr(attempts.day, 9, 2) AS INTEGER) AS d
    ) AS parts
) WHERE kind = 'daily' AND closes_at IS NULL;
-- Their days and weeks are ranked afresh. Day 4 was a Monday.
INSERT INTO periods (server, days, first_day)
SELECT DISTINCT server, days, CASE WHEN days = 1 THEN won ELSE won - (won + 3) % 7 END
FROM (
    SELECT m.server, CAST(-a.closes_at / 86400 AS INTEGER) - 1 AS won
    FROM attempts a JOIN results r ON r.attempt = a.id AND r.won_at < -a.closes_at
    JOIN members m ON m.player = a.player
) AS wins CROSS JOIN (SELECT 1 AS days UNION SELECT 7) AS spans WHERE won > 0
ON CONFLICT (server, days, first_day) DO UPDATE SET revision = periods.revision + 1, settled = 0;
UPDATE attempts SET closes_at = -closes_at WHERE closes_at < 0;
UPDATE attempts SET closes_at = (
    SELECT CASE WHEN stage = 'running' THEN races.started_at + 7200 ELSE active_at END
    FROM races WHERE races.id = attempts.race
) WHERE race IS NOT NULL AND closes_at IS NULL;

-- The instance of Discord's Activity in which this browser's table is open.
ALTER TABLE sign_ins ADD COLUMN instance TEXT;
CREATE INDEX sign_ins_by_instance ON sign_ins (instance) WHERE instance IS NOT NULL;

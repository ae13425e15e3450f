-- The game that the daily's post features; NULL until a manager chooses.
ALTER TABLE servers ADD COLUMN daily_game TEXT;

-- The day, counted from 1970-01-01, on which the player was last known to be in the server.
ALTER TABLE members ADD COLUMN checked INTEGER NOT NULL DEFAULT 0;

-- A past daily has a day too, and can be played any number of times.
DROP INDEX attempts_by_day;
CREATE UNIQUE INDEX attempts_by_day ON attempts (player, day, variant) WHERE kind = 'daily';
CREATE INDEX attempts_of_day ON attempts (day) WHERE kind = 'daily';

-- A day or a week in which a member won a daily. It names nobody, so `forget` leaves it.
CREATE TABLE periods (
    server INTEGER NOT NULL,
    days INTEGER NOT NULL,                  -- 1 or 7
    first_day INTEGER NOT NULL,             -- counted from 1970-01-01
    revision INTEGER NOT NULL DEFAULT 1,    -- rises when its standings change
    settled INTEGER NOT NULL DEFAULT 0,     -- the revision whose places are kept
    shown INTEGER NOT NULL DEFAULT 0,       -- the revision in a day's results message
    channel INTEGER,                        -- where that message was claimed for
    message INTEGER,
    PRIMARY KEY (server, days, first_day)
) WITHOUT ROWID;
CREATE INDEX periods_by_day ON periods (first_day);
CREATE INDEX unsettled_periods ON periods (server) WHERE settled < revision;

-- The places of a closed period are kept, so that they survive another player's `forget`.
CREATE TABLE places (
    server INTEGER NOT NULL,
    days INTEGER NOT NULL,
    first_day INTEGER NOT NULL,
    variant TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    place INTEGER NOT NULL,
    PRIMARY KEY (server, days, first_day, variant, player),
    FOREIGN KEY (server, days, first_day) REFERENCES periods ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX places_by_player ON places (player);

-- Who has asked for a DM before their daily streak ends.
CREATE TABLE reminders (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    hours INTEGER NOT NULL,                 -- before the daily closes
    sent TEXT NOT NULL DEFAULT ''           -- the day of the last one
);

INSERT INTO periods (server, days, first_day)
SELECT DISTINCT m.server, 1, CAST(a.closes_at / 86400 AS INTEGER) - 1
FROM members m JOIN attempts a ON a.player = m.player AND a.kind = 'daily'
JOIN results r ON r.attempt = a.id AND r.won_at < a.closes_at;
-- Day 4 was a Monday.
INSERT INTO periods (server, days, first_day)
SELECT DISTINCT server, 7, first_day - (first_day + 3) % 7 FROM periods;

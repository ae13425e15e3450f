-- What a browser calls an attempt and a game. New ones are random, since a restore hands row
-- numbers out again. Older rows are called by their numbers, as browsers knew them.
ALTER TABLE attempts ADD COLUMN key TEXT;
ALTER TABLE games ADD COLUMN key TEXT;
UPDATE attempts SET key = CAST(id AS TEXT);
UPDATE games SET key = CAST(id AS TEXT);
-- The key comes first, or SQLite would choose this index for every query about one player.
CREATE UNIQUE INDEX attempts_by_key ON attempts (key, player);
CREATE UNIQUE INDEX games_by_key ON games (player, key);

-- How many of its actions are stored, for each opening of the table's page.
CREATE TABLE receipts (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    visit TEXT NOT NULL,
    done INTEGER NOT NULL,
    made_at REAL NOT NULL,                  -- of the last one
    PRIMARY KEY (player, visit)
) WITHOUT ROWID;
ALTER TABLE sign_ins DROP COLUMN last_action;
ALTER TABLE sign_ins DROP COLUMN last_game;
ALTER TABLE sign_ins DROP COLUMN last_version;

-- When the winning move was made, if that was before it arrived at `won_at`.
ALTER TABLE results ADD COLUMN made_at REAL;

-- When the current game became that.
ALTER TABLE players ADD COLUMN chosen_at REAL NOT NULL DEFAULT 0;

-- The game from whose review a practice was begun.
ALTER TABLE attempts ADD COLUMN reviewed_game INTEGER;
UPDATE attempts SET reviewed_game = (SELECT min(came_from) FROM games WHERE attempt = attempts.id)
WHERE kind = 'practice';

-- The ways back are now worked out from `played_at`, so a deal without a move keeps it too.
UPDATE games SET played_at = (SELECT dealt_at FROM attempts WHERE id = games.attempt)
WHERE played_at IS NULL AND id IN (SELECT game FROM slots UNION SELECT put_away_game FROM players);
DROP TABLE slots;
ALTER TABLE players DROP COLUMN put_away_game;
ALTER TABLE games DROP COLUMN came_from;
ALTER TABLE attempts DROP COLUMN left_at;

-- The moment up to which `active_seconds` counts; and when chat last showed the cards, which is
-- NULL once something else has taken their place there, or the table has taken over.
ALTER TABLE games ADD COLUMN counted_to REAL;
ALTER TABLE games ADD COLUMN shown_at REAL;

-- The attempt's player again, so that one index lists a player's games.
ALTER TABLE games ADD COLUMN player INTEGER;
-- When it was last dealt, opened or changed. NULL for a deal that was left without a move.
ALTER TABLE games ADD COLUMN played_at REAL;
-- The game that the way back leads to, from a contest, a practice or a look at a finished game.
ALTER TABLE games ADD COLUMN came_from INTEGER;
-- The time spent at the cards. NULL in a game from before this was counted.
ALTER TABLE games ADD COLUMN active_seconds REAL;
-- The attempt's figures as they stood at this game's win.
ALTER TABLE games ADD COLUMN hints INTEGER;
ALTER TABLE games ADD COLUMN undos INTEGER;
ALTER TABLE games ADD COLUMN helped INTEGER;

UPDATE games SET player = (SELECT player FROM attempts WHERE id = games.attempt);
UPDATE games SET played_at = (
    SELECT coalesce(r.won_at, a.left_at, a.started_at, a.dealt_at)
    FROM attempts a LEFT JOIN results r ON r.attempt = a.id WHERE a.id = games.attempt
) WHERE recorded > 0 OR attempt IN (SELECT id FROM attempts WHERE closes_at IS NOT NULL)
    OR id IN (SELECT current_game FROM players);
CREATE INDEX games_by_play ON games (player, (status = 'playing'), played_at, id)
    WHERE played_at IS NOT NULL;
UPDATE games SET came_from = (SELECT interrupted_game FROM players WHERE id = games.player),
    played_at = (
        SELECT max(played_at) + 0.001 FROM games others
        WHERE others.player = games.player AND others.played_at IS NOT NULL
    )
WHERE id IN (SELECT current_game FROM players);
UPDATE games SET (hints, undos, helped) = (
    SELECT hints, undos, helped FROM results WHERE attempt = games.attempt
) WHERE status = 'won' AND (attempt, moves) IN (SELECT attempt, moves FROM results);
ALTER TABLE players DROP COLUMN interrupted_game;

-- 1 if the current game was changed for the player, who has not been shown it since.
ALTER TABLE players ADD COLUMN unseen INTEGER NOT NULL DEFAULT 0;

-- The casual game of each variant whose replacement ends a streak.
INSERT INTO slots (player, slot, game)
SELECT s.player, 'counted ' || s.slot, s.game
FROM slots s JOIN games g ON g.id = s.game JOIN attempts a ON a.id = g.attempt
WHERE a.kind = 'casual';

-- 1 once the review has shown the way to win these cards.
ALTER TABLE attempts ADD COLUMN line_shown INTEGER NOT NULL DEFAULT 0;

-- The quickest of an attempt's wins.
ALTER TABLE results ADD COLUMN fewest_seconds REAL NOT NULL DEFAULT 0;
UPDATE results SET fewest_seconds = coalesce((
    SELECT min(g.seconds) FROM games g
    WHERE g.attempt = results.attempt AND g.seconds < results.seconds
), seconds);

-- The message that offers a challenge.
ALTER TABLE challenges ADD COLUMN message INTEGER;

-- What `forget` keeps until midnight: a hash of the day, game and player, for each daily seen.
CREATE TABLE seen_dailies (
    day TEXT NOT NULL,
    mark TEXT NOT NULL,
    PRIMARY KEY (day, mark)
) WITHOUT ROWID;

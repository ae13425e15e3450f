ALTER TABLE attempts ADD COLUMN cells INTEGER NOT NULL DEFAULT 4;
-- When a daily or a race closes, or closed. Its cards are secret until then.
ALTER TABLE attempts ADD COLUMN closes_at REAL;
CREATE INDEX attempts_by_race ON attempts (race) WHERE race IS NOT NULL;
DROP INDEX attempts_by_start;
CREATE INDEX attempts_by_player ON attempts (player, variant, started_at);
CREATE INDEX attempts_by_deal ON attempts (deal, player);

-- The midnight after the day, by calendar arithmetic, since the engines share no date function.
-- Years are counted from March, so that a leap day comes last.
UPDATE attempts SET closes_at = (
    SELECT 86400.0 * (365 * y + y / 4 - y / 100 + y / 400 + (153 * m + 2) / 5 + d - 719468)
    FROM (
        SELECT CAST(substr(attempts.day, 1, 4) AS INTEGER)
                   - CASE WHEN substr(attempts.day, 6, 2) <= '02' THEN 1 ELSE 0 END AS y,
               (CAST(substr(attempts.day, 6, 2) AS INTEGER) + 9) % 12 AS m,
               CAST(substr(attempts.day, 9, 2) AS INTEGER) AS d
    ) AS parts
) WHERE day IS NOT NULL;
UPDATE attempts SET closes_at = (
    SELECT CASE WHEN stage = 'running' THEN races.started_at + 7200 ELSE active_at END
    FROM races WHERE races.id = attempts.race
) WHERE race IS NOT NULL;

-- The shortest of an attempt's wins; the other columns stay those of the first.
ALTER TABLE results ADD COLUMN fewest_moves INTEGER NOT NULL DEFAULT 0;
UPDATE results SET fewest_moves = coalesce((
    SELECT min(g.moves) FROM games g
    WHERE g.attempt = results.attempt AND g.status = 'won' AND g.moves < results.moves
), moves);

-- Where this game's clock starts if not at the deal, and its reading at this game's win.
ALTER TABLE games ADD COLUMN began_at REAL;
ALTER TABLE games ADD COLUMN seconds REAL;
UPDATE games SET seconds = (
    SELECT r.seconds FROM results r WHERE r.attempt = games.attempt AND r.moves = games.moves
) WHERE status = 'won';

-- The casual game that a daily or a race interrupted.
ALTER TABLE players ADD COLUMN interrupted_game INTEGER;

-- A place is kept, not worked out, so that it survives another racer's `forget`.
ALTER TABLE racers ADD COLUMN place INTEGER;
UPDATE racers SET place = (
    SELECT count(*) FROM racers other
    WHERE other.race = racers.race AND other.helped = 0
        AND (other.finished_at, other.player) <= (racers.finished_at, racers.player)
) WHERE finished_at IS NOT NULL AND helped = 0;
ALTER TABLE races ADD COLUMN places_given INTEGER NOT NULL DEFAULT 0;
UPDATE races SET places_given = (SELECT count(place) FROM racers WHERE race = races.id);

-- So that a server's channels go when the bot is removed from it.
ALTER TABLE seats ADD COLUMN server INTEGER;
CREATE INDEX seats_by_server ON seats (server) WHERE server IS NOT NULL;
CREATE INDEX races_by_server ON races (server);

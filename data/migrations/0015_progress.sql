-- The number of a journey's stage, or of a puzzle in its run.
ALTER TABLE attempts ADD COLUMN stage INTEGER;
CREATE INDEX attempts_at_stages ON attempts (player, kind, stage) WHERE stage IS NOT NULL;

-- What a puzzle asks for, if that is not a win.
ALTER TABLE attempts ADD COLUMN goal TEXT;

-- How hard the deal is: NULL until it has been rated, and empty if it has no level.
ALTER TABLE attempts ADD COLUMN level TEXT;

CREATE INDEX resigned_games ON games (attempt, played_at) WHERE status = 'resigned';

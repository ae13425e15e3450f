-- At a puzzle, how many times the player has begun a line, up to their first win.
ALTER TABLE attempts ADD COLUMN tries INTEGER NOT NULL DEFAULT 1;
CREATE INDEX attempts_at_puzzles ON attempts (player, id) WHERE kind = 'puzzle';
CREATE UNIQUE INDEX attempts_at_daily_puzzles ON attempts (day, player, variant)
    WHERE kind = 'puzzle' AND day IS NOT NULL;

CREATE TABLE daily_puzzles (
    day TEXT NOT NULL,
    variant TEXT NOT NULL,
    start TEXT NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (day, variant)
) WITHOUT ROWID;

-- The message with the day's puzzle. The row is the claim to post it.
CREATE TABLE puzzle_posts (
    server INTEGER NOT NULL,
    day TEXT NOT NULL,
    variant TEXT NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER,
    revision INTEGER NOT NULL DEFAULT 1,    -- rises when its line of solvers may have changed
    shown INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server, day)
) WITHOUT ROWID;
CREATE INDEX outdated_puzzle_posts ON puzzle_posts (day) WHERE shown < revision;

-- A channel's public board, on which anyone may move.
CREATE TABLE shared_boards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    language TEXT NOT NULL,
    variant TEXT NOT NULL,
    cells INTEGER NOT NULL,
    autoplay TEXT NOT NULL,
    deal INTEGER NOT NULL,
    par INTEGER NOT NULL,
    stage TEXT NOT NULL,                    -- playing, won or ended
    version INTEGER NOT NULL,               -- rises when a card moves
    moves INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    helped INTEGER NOT NULL,
    hint TEXT NOT NULL,
    turn_of INTEGER REFERENCES players ON DELETE SET NULL,  -- who last moved, or undid
    moved_at REAL NOT NULL,
    deed TEXT NOT NULL,                     -- what was last done to it, and by whom
    deed_by INTEGER REFERENCES players ON DELETE SET NULL,
    revision INTEGER NOT NULL,              -- rises when its message must change
    message INTEGER,
    shown INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX open_shared_boards ON shared_boards (channel) WHERE stage = 'playing';
CREATE INDEX outdated_shared_boards ON shared_boards (id) WHERE shown < revision;
CREATE INDEX shared_boards_by_server ON shared_boards (server);
CREATE INDEX shared_boards_by_turn ON shared_boards (turn_of);
CREATE INDEX shared_boards_by_deed ON shared_boards (deed_by);

-- Step 0 is the opening, by whoever started the board.
CREATE TABLE shared_steps (
    board INTEGER NOT NULL REFERENCES shared_boards ON DELETE CASCADE,
    number INTEGER NOT NULL,
    step TEXT NOT NULL,
    player INTEGER REFERENCES players ON DELETE SET NULL,
    PRIMARY KEY (board, number)
) WITHOUT ROWID;
CREATE INDEX shared_steps_by_player ON shared_steps (player);

-- A contest's terms. NULL is the game's own auto-play, or any level.
ALTER TABLE races ADD COLUMN cells INTEGER NOT NULL DEFAULT 4;
ALTER TABLE races ADD COLUMN autoplay TEXT;
ALTER TABLE races ADD COLUMN level TEXT;
ALTER TABLE challenges ADD COLUMN cells INTEGER NOT NULL DEFAULT 4;
ALTER TABLE challenges ADD COLUMN autoplay TEXT;
ALTER TABLE challenges ADD COLUMN level TEXT;
-- The challenger's own game, if they had won the deal before they made the challenge.
ALTER TABLE challenges ADD COLUMN won_game INTEGER;

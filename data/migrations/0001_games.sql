CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    current_game INTEGER,
    put_away_game INTEGER,                  -- where `resume` goes
    preferences TEXT NOT NULL DEFAULT '{}'  -- JSON; a missing key has its default
);

-- One go at a deal. Restarting adds a game to the same attempt, so it counts once.
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    kind TEXT NOT NULL,                     -- casual, daily, race or imported
    variant TEXT NOT NULL,
    deal INTEGER,                           -- NULL for an imported board
    start TEXT NOT NULL,                    -- the position before any auto-play
    day TEXT,                               -- of a daily, YYYY-MM-DD in UTC
    race INTEGER,
    dealt_at REAL NOT NULL,                 -- times are Unix seconds
    started_at REAL,                        -- of the first move
    left_at REAL,                           -- when it was resigned or replaced, ending a streak
    hints INTEGER NOT NULL DEFAULT 0,
    undos INTEGER NOT NULL DEFAULT 0,
    helped INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX attempts_by_start ON attempts (player, start);
CREATE UNIQUE INDEX attempts_by_day ON attempts (player, day, variant) WHERE day IS NOT NULL;

-- The first win of an attempt.
CREATE TABLE results (
    attempt INTEGER PRIMARY KEY REFERENCES attempts ON DELETE CASCADE,
    won_at REAL NOT NULL,
    seconds REAL NOT NULL,
    moves INTEGER NOT NULL,
    par INTEGER,
    hints INTEGER NOT NULL,
    undos INTEGER NOT NULL,
    helped INTEGER NOT NULL
);

-- AUTOINCREMENT, because buttons on old messages name games by id.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    attempt INTEGER NOT NULL REFERENCES attempts ON DELETE CASCADE,
    status TEXT NOT NULL,                   -- playing, won or resigned
    autoplay TEXT NOT NULL,
    version INTEGER NOT NULL DEFAULT 1,
    moves INTEGER NOT NULL,                 -- the step that is on the table
    recorded INTEGER NOT NULL,              -- the last step, as far as redo goes
    par INTEGER,
    line TEXT NOT NULL DEFAULT '',          -- the hinted moves still to make
    hinted_version INTEGER                  -- asking again for the same hint counts once
);
CREATE INDEX games_by_attempt ON games (attempt);

-- Step 0 is the opening. Each step holds its result, so nothing is replayed to load a game.
CREATE TABLE steps (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    step TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;

-- The game that `switch` goes back to: one for each variant, each variant's daily, and races.
CREATE TABLE slots (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    slot TEXT NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (player, slot)
) WITHOUT ROWID;

-- Where a player has played, and the message there that shows the board.
CREATE TABLE seats (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    message INTEGER,
    played_at REAL NOT NULL,
    PRIMARY KEY (player, channel)
) WITHOUT ROWID;

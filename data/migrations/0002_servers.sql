CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    prefix TEXT NOT NULL DEFAULT '!',       -- empty when turned off
    channels TEXT NOT NULL DEFAULT '[]',    -- JSON list of ids; empty allows every channel
    daily_channel INTEGER,
    daily_posted TEXT                       -- the last day that was announced
);

-- Who has played in a server, for its leaderboard.
CREATE TABLE members (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (server, player)
) WITHOUT ROWID;
CREATE INDEX members_by_player ON members (player);

CREATE TABLE dailies (
    day TEXT NOT NULL,
    variant TEXT NOT NULL,
    deal INTEGER NOT NULL,
    par INTEGER NOT NULL,
    PRIMARY KEY (day, variant)
) WITHOUT ROWID;

CREATE TABLE races (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER,
    language TEXT NOT NULL,
    variant TEXT NOT NULL,
    deal INTEGER NOT NULL,
    par INTEGER NOT NULL,
    stage TEXT NOT NULL DEFAULT 'lobby',    -- lobby, running, finished or cancelled
    started_at REAL,
    active_at REAL NOT NULL,
    revision INTEGER NOT NULL DEFAULT 1,
    shown_revision INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX open_races ON races (channel) WHERE stage IN ('lobby', 'running');
CREATE INDEX outdated_races ON races (id) WHERE shown_revision < revision;

CREATE TABLE racers (
    race INTEGER NOT NULL REFERENCES races ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    joined_at REAL NOT NULL,
    status TEXT NOT NULL DEFAULT 'playing',
    cards_home INTEGER NOT NULL DEFAULT 0,
    moves INTEGER NOT NULL DEFAULT 0,
    finished_at REAL,
    helped INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (race, player)
) WITHOUT ROWID;
CREATE INDEX racers_by_player ON racers (player);

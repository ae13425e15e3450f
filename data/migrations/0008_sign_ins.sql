-- A link to the table, which becomes a browser's session when it is opened.
CREATE TABLE sign_ins (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    secret_hash TEXT NOT NULL UNIQUE,
    opened INTEGER NOT NULL DEFAULT 0,      -- 0 while it is a link
    expires_at REAL NOT NULL,
    name TEXT NOT NULL,                     -- who asked for the link, and where
    server INTEGER,
    channel INTEGER,
    parent_channel INTEGER,
    last_action INTEGER NOT NULL DEFAULT 0, -- the browser's latest stored action, and what it left
    last_game INTEGER NOT NULL DEFAULT 0,
    last_version INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX sign_ins_by_player ON sign_ins (player);
CREATE INDEX sign_ins_by_expiry ON sign_ins (expires_at);

-- Steps that were undone and played over at one version of a game, from the step they started at.
CREATE TABLE undone_steps (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    number INTEGER NOT NULL,
    step TEXT NOT NULL,
    PRIMARY KEY (game, version, number)
) WITHOUT ROWID;

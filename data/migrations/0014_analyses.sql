-- What the searches of a review found, so that it need not be worked out again.
CREATE TABLE analyses (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,               -- the game's, when it was analysed
    found TEXT NOT NULL                     -- JSON, as data/analyses.py has it
);

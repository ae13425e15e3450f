CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER,                         -- NULL once the bot has left it
    channel INTEGER,
    language TEXT NOT NULL,
    variant TEXT NOT NULL,
    deal INTEGER NOT NULL,
    par INTEGER NOT NULL,
    invited INTEGER,                        -- the player who is named, until they take it up
    stage TEXT NOT NULL,                    -- offered, taken, decided or dropped
    closes_at REAL NOT NULL
);
CREATE INDEX open_challenges ON challenges (closes_at) WHERE stage IN ('offered', 'taken');
CREATE INDEX challenges_by_channel ON challenges (channel) WHERE stage = 'offered';
CREATE INDEX challenges_by_invited ON challenges (invited) WHERE invited IS NOT NULL;
CREATE INDEX challenges_by_server ON challenges (server);

-- An outcome is kept on each side, so that it survives the other's `forget`.
CREATE TABLE challengers (
    challenge INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    side INTEGER NOT NULL,                  -- 0 for the one who challenged
    status TEXT NOT NULL,                   -- playing, won or resigned
    moves INTEGER NOT NULL,
    undos INTEGER NOT NULL,
    seconds REAL NOT NULL,
    helped INTEGER NOT NULL,
    outcome TEXT,                           -- won, lost or drawn
    PRIMARY KEY (challenge, player)
) WITHOUT ROWID;
CREATE INDEX challengers_by_player ON challengers (player);

ALTER TABLE attempts ADD COLUMN challenge INTEGER;
CREATE INDEX attempts_by_challenge ON attempts (challenge) WHERE challenge IS NOT NULL;

-- What is still to be posted about a race or a challenge, written with the event itself.
CREATE TABLE announcements (
    event TEXT NOT NULL,
    subject INTEGER NOT NULL,               -- the race or the challenge
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    made_at REAL NOT NULL,
    PRIMARY KEY (event, subject)
) WITHOUT ROWID;

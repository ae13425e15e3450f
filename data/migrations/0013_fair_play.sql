-- One row, made when it is first needed. Dailies and the day's puzzles are worked out from it.
CREATE TABLE dealing_secret (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    secret TEXT NOT NULL
);

-- 1 from when a server's last allowed channel is deleted, until a manager chooses again.
ALTER TABLE servers ADD COLUMN no_channel_left INTEGER NOT NULL DEFAULT 0;

-- The player whose game this browser shows in an Activity, who is told so.
ALTER TABLE sign_ins ADD COLUMN watching INTEGER;

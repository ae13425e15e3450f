-- A contest of a few deals that a server's manager has set.
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    language TEXT NOT NULL,
    name TEXT NOT NULL,
    variant TEXT NOT NULL,
    cells INTEGER NOT NULL,
    autoplay TEXT NOT NULL,
    level TEXT,
    by_time INTEGER NOT NULL,
    starts_at REAL NOT NULL,
    ends_at REAL NOT NULL,
    stage TEXT NOT NULL                     -- coming, running, over or cancelled
);
CREATE INDEX events_by_server ON events (server);
CREATE INDEX open_events ON events (ends_at) WHERE stage IN ('coming', 'running');

CREATE TABLE event_deals (
    event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    number INTEGER NOT NULL,
    deal INTEGER NOT NULL,
    par INTEGER NOT NULL,
    PRIMARY KEY (event, number)
) WITHOUT ROWID;

-- Who wants a ping at the start.
CREATE TABLE event_sign_ups (
    event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (event, player)
) WITHOUT ROWID;
CREATE INDEX event_sign_ups_by_player ON event_sign_ups (player);

-- Final places are kept, so that they survive another player's `forget`.
CREATE TABLE event_places (
    event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    place INTEGER NOT NULL,
    PRIMARY KEY (event, player)
) WITHOUT ROWID;
CREATE INDEX event_places_by_player ON event_places (player);

-- `stage` is then the number of the event's deal.
ALTER TABLE attempts ADD COLUMN event INTEGER;
CREATE UNIQUE INDEX attempts_by_event ON attempts (event, player, stage) WHERE event IS NOT NULL;

ALTER TABLE servers ADD COLUMN posts_puzzle INTEGER NOT NULL DEFAULT 1;
ALTER TABLE servers ADD COLUMN ping_role INTEGER;
ALTER TABLE servers ADD COLUMN champion_role INTEGER;
-- Why the champion's role could not last be given or taken back; empty if it could.
ALTER TABLE servers ADD COLUMN role_trouble TEXT NOT NULL DEFAULT '';

-- The roles that the bot gave. A row outlasts `forget` until its role has been taken back.
CREATE TABLE role_grants (
    server INTEGER NOT NULL,
    holder INTEGER NOT NULL,
    role INTEGER NOT NULL,
    confirmed INTEGER NOT NULL,             -- 0 from just before Discord is asked until it agrees
    PRIMARY KEY (server, holder, role)
) WITHOUT ROWID;

-- The morning post holds the day's puzzle and results.
DELETE FROM live_messages WHERE kind IN ('puzzle', 'results');

ALTER TABLE shared_boards RENAME COLUMN turn_of TO last_mover;
ALTER TABLE shared_boards RENAME COLUMN deed TO last_event;
ALTER TABLE shared_boards RENAME COLUMN deed_by TO actor;

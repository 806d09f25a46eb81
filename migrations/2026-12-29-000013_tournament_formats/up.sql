ALTER TABLE tournaments
    ADD COLUMN format text NOT NULL DEFAULT 'round_robin',
    ADD COLUMN round_count integer,
    ADD COLUMN best_of integer,
    ADD COLUMN withdraw_after integer,
    ADD COLUMN starts_at timestamptz,
    -- JSON: when each of `players` entered and withdrew. One beyond its end has taken part from the start.
    ADD COLUMN entries text NOT NULL DEFAULT '[]',
    -- JSON: for each round, the indexes in `players` of those with a bye.
    ADD COLUMN byes text NOT NULL DEFAULT '[]',
    -- It has at least this many games. A sharded database can show the row before it shows them all.
    ADD COLUMN game_count integer NOT NULL DEFAULT 0,
    -- Rises with every change, so that a change is made only to the row as it was read.
    ADD COLUMN revision integer NOT NULL DEFAULT 0;
CREATE INDEX tournaments_to_start ON tournaments (starts_at) WHERE status = 'scheduled';

-- The head of the public archive. Whoever adds entries locks this row first, so their positions have no gap.
CREATE TABLE archive (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    -- The archive's name in its checkpoints. The first server to start sets it.
    origin text,
    size bigint NOT NULL DEFAULT 0,
    root bytea NOT NULL DEFAULT sha256(''),
    -- Games that ended before this are entered in the background.
    begun_at timestamptz NOT NULL DEFAULT now()
);
INSERT INTO archive DEFAULT VALUES;

CREATE TABLE archive_entries (
    position bigint PRIMARY KEY,
    game_id uuid NOT NULL,
    -- The seat whose sheet was removed. It is null in the entry of the game itself.
    redacted smallint,
    body text NOT NULL
);
CREATE UNIQUE INDEX archive_entries_once ON archive_entries (game_id, coalesce(redacted, -1));

-- The Merkle tree, in tiles of up to 256 hashes. The last tile of each level grows.
CREATE TABLE archive_tiles (
    level smallint NOT NULL,
    position bigint NOT NULL,
    hashes bytea NOT NULL,
    PRIMARY KEY (level, position)
);

-- A JWT in which the key before this one names it as its successor.
ALTER TABLE signing_keys ADD voucher text;

-- Without the block, Citus would send this whole file to its workers as the text of each statement.
DO $$ BEGIN
    ALTER TABLE games ADD archived boolean NOT NULL DEFAULT false;
    CREATE INDEX games_to_archive ON games (ended_at, id) WHERE ended_at IS NOT NULL AND NOT archived;
    CREATE INDEX games_by_end ON games (ended_at) WHERE ended_at IS NOT NULL;
    CREATE INDEX games_with_violations ON games (id) WHERE (mark0 | mark1) & 8 <> 0;
END $$;

-- A hosted Postgres may grant every new table to roles that its own web API uses.
DO $$
DECLARE
    statement text;
BEGIN
    FOR statement IN
        SELECT DISTINCT format('REVOKE ALL ON %s FROM %s CASCADE', oid::regclass,
            CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
        FROM pg_class, aclexplode(relacl)
        WHERE grantee NOT IN (relowner, (SELECT oid FROM pg_roles WHERE rolname = current_user))
            AND oid = ANY (ARRAY['archive', 'archive_entries', 'archive_tiles']::regclass[]::oid[])
    LOOP
        EXECUTE statement;
    END LOOP;
END
$$;

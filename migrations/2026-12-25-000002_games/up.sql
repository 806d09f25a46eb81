-- A game's tables lead their keys with its id and refer to no other table, so that they can be sharded by it.

-- Apart from the two secrets, this row only indexes and summarises the log.
-- A move changes no indexed column, and the spare room keeps its update within the page.
CREATE TABLE games (
    id uuid PRIMARY KEY,
    kind text NOT NULL,
    setup text NOT NULL,
    lot_secret text NOT NULL,
    invite_code text,
    challenged uuid,
    group_id uuid,
    tournament_id uuid,
    round integer,
    seq integer NOT NULL DEFAULT 0,
    -- Goes up when a sheet or a remark is removed, which the log does not show.
    revision integer NOT NULL DEFAULT 0,
    status text NOT NULL DEFAULT 'open',
    rated boolean NOT NULL DEFAULT false,
    player0 uuid,
    player1 uuid,
    progress text NOT NULL DEFAULT '',
    -- Bit 0 and bit 1: the game waits for that seat.
    awaits smallint NOT NULL DEFAULT 0,
    awaits_moderator boolean NOT NULL DEFAULT false,
    -- What the game counts as for each seat: 1 a loss, 2 a draw, 3 a win, plus 4 with a violation.
    mark0 smallint NOT NULL DEFAULT 0,
    mark1 smallint NOT NULL DEFAULT 0,
    -- When the server next has something to do here. The sweep's index may be early, and is put right when reached.
    due_at timestamptz,
    sweep_at timestamptz,
    created_at timestamptz NOT NULL,
    ended_at timestamptz
) WITH (fillfactor = 85);
CREATE INDEX games_sweep ON games (sweep_at) WHERE sweep_at IS NOT NULL;
CREATE INDEX games_by_status ON games (status, id);
CREATE INDEX games_by_kind ON games (kind, id);
CREATE INDEX games_rated ON games (id) WHERE rated;
CREATE INDEX games_of_player0 ON games (player0, id);
CREATE INDEX games_of_player1 ON games (player1, id);
CREATE INDEX games_of_challenged ON games (challenged, id) WHERE status = 'open' AND challenged IS NOT NULL;
CREATE INDEX games_running0 ON games (player0, ended_at);
CREATE INDEX games_running1 ON games (player1, ended_at);
CREATE INDEX games_running_challenged ON games (challenged, ended_at) WHERE challenged IS NOT NULL;
CREATE INDEX games_for_moderators ON games (id) WHERE awaits_moderator;
CREATE INDEX games_of_group ON games (group_id, id) WHERE group_id IS NOT NULL;
CREATE INDEX games_standings ON games (group_id, ended_at) INCLUDE (kind, player0, mark0, player1, mark1)
    WHERE group_id IS NOT NULL AND ended_at IS NOT NULL;
CREATE INDEX games_of_tournament ON games (tournament_id, ended_at) WHERE tournament_id IS NOT NULL;

-- Each event as its canonical JSON, hash included.
CREATE TABLE events (
    game_id uuid NOT NULL,
    seq integer NOT NULL,
    body text NOT NULL,
    PRIMARY KEY (game_id, seq)
);

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the log is append-only';
END
$$;
CREATE TRIGGER events_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- Bytes, as a revealed sheet may hold anything, NUL included.
CREATE TABLE sheets (
    game_id uuid NOT NULL,
    seat smallint NOT NULL,
    sheet bytea NOT NULL,
    salt text NOT NULL,
    random boolean NOT NULL,
    PRIMARY KEY (game_id, seat)
);

-- Hints, notes and reasons: free text, kept out of the log so that it can be removed.
CREATE TABLE remarks (
    game_id uuid NOT NULL,
    kind text NOT NULL,
    seat smallint NOT NULL,
    author uuid NOT NULL,
    body text NOT NULL,
    PRIMARY KEY (game_id, kind, seat)
);
CREATE INDEX remarks_of_author ON remarks (author);

-- Every change to a game: advance its row if it is as expected, and store what goes with that. Returns the games that
-- were advanced. It is a function for the sake of its settings: a plan made while the table is small would scan all of
-- it at every commit, and only the index locks the rows in the order of their ids.
CREATE FUNCTION append_to_games(
    uuid[], integer[], integer[], integer[], text[], boolean[], uuid[], uuid[], text[], smallint[], boolean[],
    smallint[], smallint[], timestamptz[], timestamptz[],
    uuid[], integer[], text[],
    uuid[], smallint[], bytea[], text[], boolean[],
    uuid[], text[], smallint[], uuid[], text[]
) RETURNS SETOF uuid LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    appended uuid[];
BEGIN
    WITH advanced AS (
        UPDATE games SET
            seq = given.seq, status = given.status, rated = given.rated, player0 = given.player0, player1 = given.player1,
            progress = given.progress, awaits = given.awaits, awaits_moderator = given.awaits_moderator,
            mark0 = given.mark0, mark1 = given.mark1, due_at = given.due_at, ended_at = given.ended_at,
            sweep_at = CASE WHEN given.due_at IS NOT NULL THEN least(games.sweep_at, given.due_at) END
        FROM unnest($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15) AS given (
            id, after, revision, seq, status, rated, player0, player1, progress, awaits, awaits_moderator,
            mark0, mark1, due_at, ended_at)
        WHERE games.id = ANY ($1) AND games.id = given.id
            AND games.seq = given.after AND games.revision = given.revision
        RETURNING games.id
    ), logged AS (
        INSERT INTO events (game_id, seq, body)
        SELECT * FROM unnest($16, $17, $18) AS given (id) WHERE id IN (SELECT id FROM advanced)
    )
    SELECT array_agg(id) INTO appended FROM advanced;
    -- Moves bring neither, and should not pay for starting these.
    IF cardinality($19) > 0 THEN
        INSERT INTO sheets (game_id, seat, sheet, salt, random)
        SELECT * FROM unnest($19, $20, $21, $22, $23) AS given (id) WHERE id = ANY (appended);
    END IF;
    IF cardinality($24) > 0 THEN
        INSERT INTO remarks (game_id, kind, seat, author, body)
        SELECT * FROM unnest($24, $25, $26, $27, $28) AS given (id) WHERE id = ANY (appended)
        ON CONFLICT DO NOTHING;
    END IF;
    RETURN QUERY SELECT unnest(appended);
END
$$;

CREATE TABLE rematches (
    game_id uuid PRIMARY KEY,
    next_game_id uuid NOT NULL
);

CREATE TABLE idempotency_keys (
    account_id uuid NOT NULL,
    key bytea NOT NULL,
    request_hash bytea NOT NULL,
    game_id uuid NOT NULL,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (account_id, key)
);
CREATE INDEX idempotency_keys_expiry ON idempotency_keys (expires_at);

-- The last moment at which any instance was serving. A gap in it is an outage.
CREATE TABLE heartbeat (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    beat_at timestamptz,
    instance uuid
);
INSERT INTO heartbeat DEFAULT VALUES;

CREATE TABLE outages (
    ended_at timestamptz PRIMARY KEY,
    started_at timestamptz NOT NULL
);

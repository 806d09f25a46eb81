DROP FUNCTION append_to_games;

-- Appends to many games in one statement, and returns the ids of those that it changed. The planner's settings keep it
-- on the index, which also locks the rows in order. The lock's limit keeps one locked game from holding up the rest.
CREATE FUNCTION append_to_games(
    -- One element for each game. A game is skipped unless its row has the expected seq, revision and hash.
    ids uuid[],
    expected_seqs integer[],
    expected_revisions integer[],
    -- The new values of each game's columns.
    new_seqs integer[],
    statuses text[],
    rated_flags boolean[],
    players0 uuid[],
    players1 uuid[],
    progresses text[],
    awaited_seats smallint[],
    moderator_flags boolean[],
    marks0 smallint[],
    marks1 smallint[],
    due_times timestamptz[],
    end_times timestamptz[],
    -- One element for each new event.
    event_games uuid[],
    event_seqs integer[],
    event_bodies text[],
    -- One element for each new sheet.
    sheet_games uuid[],
    sheet_seats smallint[],
    sheet_bodies bytea[],
    sheet_salts text[],
    sheet_random_flags boolean[],
    -- One element for each new remark.
    remark_games uuid[],
    remark_kinds text[],
    remark_seats smallint[],
    remark_authors uuid[],
    remark_bodies text[],
    -- For each game, the hash of its last event. After a fail-over the same seq may belong to another history.
    expected_hashes text[] DEFAULT NULL
) RETURNS SETOF uuid LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET plan_cache_mode = force_generic_plan
SET lock_timeout = '300ms' AS $$
DECLARE
    appended uuid[];
BEGIN
    -- A reload of the server's settings can turn this off in a session that is already open.
    IF current_setting('synchronous_commit') = 'off' THEN
        SET LOCAL synchronous_commit = on;
    END IF;
    WITH advanced AS (
        UPDATE games SET
            seq = given.seq, status = given.status, rated = given.rated, player0 = given.player0, player1 = given.player1,
            progress = given.progress, awaits = given.awaits, awaits_moderator = given.awaits_moderator,
            mark0 = given.mark0, mark1 = given.mark1, due_at = given.due_at, ended_at = given.ended_at,
            sweep_at = CASE WHEN given.due_at IS NOT NULL THEN least(games.sweep_at, given.due_at) END
        FROM unnest(
            ids, expected_seqs, expected_revisions, new_seqs, statuses, rated_flags, players0, players1, progresses,
            awaited_seats, moderator_flags, marks0, marks1, due_times, end_times, expected_hashes
        ) AS given (
            id, after, revision, seq, status, rated, player0, player1, progress, awaits, awaits_moderator,
            mark0, mark1, due_at, ended_at, hash)
        WHERE games.id = ANY (ids) AND games.id = given.id
            AND games.seq = given.after AND games.revision = given.revision
            AND (SELECT strpos(body, '"hash":"' || given.hash || '"') > 0
                 FROM events WHERE game_id = given.id AND seq = given.after) IS NOT false
        RETURNING games.id
    ), logged AS (
        INSERT INTO events (game_id, seq, body)
        SELECT * FROM unnest(event_games, event_seqs, event_bodies) AS given (id)
        WHERE id IN (SELECT id FROM advanced)
    )
    SELECT array_agg(id) INTO appended FROM advanced;
    -- A move brings no sheet and no remark, so it skips the cost of starting these two statements.
    IF cardinality(sheet_games) > 0 THEN
        INSERT INTO sheets (game_id, seat, sheet, salt, random)
        SELECT * FROM unnest(sheet_games, sheet_seats, sheet_bodies, sheet_salts, sheet_random_flags) AS given (id)
        WHERE id = ANY (appended);
    END IF;
    IF cardinality(remark_games) > 0 THEN
        INSERT INTO remarks (game_id, kind, seat, author, body)
        SELECT * FROM unnest(remark_games, remark_kinds, remark_seats, remark_authors, remark_bodies) AS given (id)
        WHERE id = ANY (appended)
        ON CONFLICT DO NOTHING;
    END IF;
    RETURN QUERY SELECT unnest(appended);
END
$$;

-- Claims up to `most` games that are due at `at` until `lease`. A move does not update the indexed sweep_at, so it can
-- be earlier than due_at. Such a game is returned as not due, and its sweep_at is moved forward.
CREATE FUNCTION take_due_games(at timestamptz, lease timestamptz, most bigint)
RETURNS TABLE (game_id uuid, due boolean) LANGUAGE sql AS $$
    UPDATE games SET sweep_at = CASE WHEN due_at <= at THEN lease ELSE due_at END
    WHERE id = ANY (ARRAY(SELECT id FROM games WHERE sweep_at <= at ORDER BY sweep_at LIMIT most FOR UPDATE SKIP LOCKED))
    RETURNING id, coalesce(due_at <= at, false)
$$;

-- Records an outage, as one row with those that it touches. The caller holds the lock on the heartbeat's row.
CREATE FUNCTION record_outage(since timestamptz, until timestamptz) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    WITH touched AS (DELETE FROM outages WHERE ended_at >= since AND started_at <= until RETURNING *)
    SELECT least(since, min(started_at)), greatest(until, max(ended_at)) INTO since, until FROM touched;
    INSERT INTO outages (started_at, ended_at) VALUES (since, until);
END
$$;

-- Writes a heartbeat, and returns the one before it. The time since that one is an outage if it was before
-- `gap_before`, and so is the time since `stalled_since`. A beat takes the locks that a move takes and waits for the
-- same commit, so that it fails when moves would.
CREATE FUNCTION beat(
    beating uuid, at timestamptz, gap_before timestamptz, stalled_since timestamptz,
    OUT last_instance uuid, OUT last_at timestamptz
) LANGUAGE plpgsql SET lock_timeout = '1400ms' AS $$
BEGIN
    LOCK TABLE games, events IN ROW EXCLUSIVE MODE;
    SELECT instance, beat_at INTO last_instance, last_at FROM heartbeat FOR UPDATE;
    IF last_at < gap_before THEN
        PERFORM record_outage(last_at, at);
    END IF;
    IF stalled_since < at THEN
        PERFORM record_outage(stalled_since, at);
    END IF;
    UPDATE heartbeat SET beat_at = greatest(beat_at, at), instance = beating;
END
$$;

-- Takes back what a clock that was ahead of `at` has written about the time after it.
CREATE FUNCTION rewind_heartbeat(at timestamptz) RETURNS void LANGUAGE plpgsql SET lock_timeout = '1400ms' AS $$
DECLARE
    since timestamptz;
BEGIN
    UPDATE heartbeat SET beat_at = least(beat_at, at);
    WITH ahead AS (DELETE FROM outages WHERE ended_at > at RETURNING started_at)
    SELECT min(started_at) INTO since FROM ahead;
    IF since < at THEN
        PERFORM record_outage(since, at);
    END IF;
END
$$;

-- A command that could not be stored. If its game's deadline then passes, the time since the failure is given back.
CREATE TABLE failed_appends (
    game_id uuid NOT NULL,
    failed_at timestamptz NOT NULL,
    PRIMARY KEY (game_id, failed_at)
);

-- Games that the server must look at, though no deadline has passed. They have a queue of their own, so that a great
-- many of them do not hold up other games' deadlines.
CREATE TABLE backlog (
    id bigint GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY,
    game_id uuid NOT NULL,
    leased_until timestamptz
);

-- For the caps on unfinished games. The owners are those of a challenge's two players: the account itself, or the one
-- that manages it. Games that had ended before this migration keep the defaults.
ALTER TABLE games ADD creator_owner uuid, ADD challenged_owner uuid, ADD paired boolean NOT NULL DEFAULT false;
UPDATE games SET paired = true WHERE ended_at IS NULL AND setup::jsonb #>> '{terms,paired}' = 'true';
UPDATE games
SET creator_owner = coalesce(creator.owner_id, creator.id), challenged_owner = coalesce(other.owner_id, other.id)
FROM accounts AS creator, accounts AS other
WHERE status = 'open' AND creator.id = coalesce(player0, player1) AND other.id = challenged;
CREATE INDEX games_challenges ON games (challenged_owner, creator_owner)
    WHERE status = 'open' AND challenged_owner IS NOT NULL;

-- A managed player is inserted under a lock on its owner, so these times rise in the order of the commits.
ALTER TABLE accounts ALTER created_at SET DEFAULT clock_timestamp();
CREATE INDEX accounts_of_owner ON accounts (owner_id, created_at) WHERE owner_id IS NOT NULL;

-- Where an account has signed in from, as a hash. Wrong passwords from elsewhere do not lock it out there.
CREATE TABLE known_addresses (
    account_id uuid NOT NULL REFERENCES accounts,
    address_hash bytea NOT NULL,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (account_id, address_hash)
);

-- A hosted Postgres may grant every new table in `public` to roles that its own web API uses.
DO $$
DECLARE
    statement text;
BEGIN
    FOR statement IN
        SELECT DISTINCT format('REVOKE ALL ON %s FROM %s CASCADE', oid::regclass,
            CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
        FROM pg_class, aclexplode(relacl)
        WHERE grantee NOT IN (relowner, (SELECT oid FROM pg_roles WHERE rolname = current_user)) AND oid = ANY (ARRAY[
            'accounts', 'backlog', 'blocks', 'credentials', 'departures', 'events', 'failed_appends', 'games', 'groups',
            'heartbeat', 'idempotency_keys', 'known_addresses', 'members', 'names', 'outages', 'rated_pairings',
            'rating_bands', 'rating_ledger', 'ratings', 'refresh_tokens', 'remarks', 'rematches', 'seeks', 'sheets',
            'sign_in_attempts', 'signing_keys', 'stale_marks', 'tournaments'
        ]::regclass[]::oid[])
    LOOP
        EXECUTE statement;
    END LOOP;
END
$$;

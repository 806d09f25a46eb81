-- Without the block, Citus would send this whole file to its workers as the text of each statement.
DO $block$ BEGIN
-- The first 64 bits of the last event's hash, so that an append need not read that event. It is null until the
-- game's next change, and whenever it is not the expected one, the log decides.
ALTER TABLE games ADD head bigint;

-- False if the game has an event at this place, and its hash starts with other bits.
CREATE FUNCTION log_has(game uuid, place integer, head bigint) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT strpos(body, '"hash":"' || lpad(to_hex(head), 16, '0')) > 0
            FROM events WHERE game_id = game AND seq = place) IS NOT false;
END
$$;

DROP FUNCTION append_to_games;

-- Appends to many games in one statement, and returns the ids of those that it changed. The planner's settings make it
-- look each game up once in the index, which also locks the rows in order. The lock's limit keeps one locked game from
-- holding up the rest.
CREATE FUNCTION append_to_games(
    -- One element for each game. A game is skipped unless its row has the expected seq, revision and head.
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
    -- For each game, its head before and after. After a fail-over the same seq may belong to another history.
    expected_heads bigint[] DEFAULT NULL,
    new_heads bigint[] DEFAULT NULL,
    -- For each game, the time of its last event, and the seats whose webhooks are to hear of it.
    change_times timestamptz[] DEFAULT NULL,
    announced_seats smallint[] DEFAULT NULL,
    -- For each game that has no row yet, the columns that never change, as JSON.
    new_games text[] DEFAULT NULL
) RETURNS SETOF uuid LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_nestloop = off SET enable_mergejoin = off
SET plan_cache_mode = force_generic_plan SET lock_timeout = '300ms' AS $$
DECLARE
    appended uuid[];
BEGIN
    -- A reload of the server's settings can turn this off in a session that is already open.
    IF current_setting('synchronous_commit') = 'off' THEN
        SET LOCAL synchronous_commit = on;
    END IF;
    IF cardinality(new_games) > 0 THEN
        INSERT INTO games (
            id, kind, setup, lot_secret, invite_code, challenged, group_id, tournament_id, round, created_at,
            creator_owner, challenged_owner, paired)
        SELECT
            id, kind, setup, lot_secret, invite_code, challenged, group_id, tournament_id, round, created_at,
            creator_owner, challenged_owner, paired
        FROM json_populate_recordset(NULL::games, array_to_json(new_games::json[]));
    END IF;
    -- The arrays are read by subscript, because unnesting each of them costs more than the moves of a small batch.
    WITH advanced AS (
        UPDATE games SET
            seq = new_seqs[i], head = new_heads[i], status = statuses[i], rated = rated_flags[i],
            player0 = players0[i], player1 = players1[i], progress = progresses[i], awaits = awaited_seats[i],
            awaits_moderator = moderator_flags[i], mark0 = marks0[i], mark1 = marks1[i], due_at = due_times[i],
            ended_at = end_times[i], changed_at = coalesce(change_times[i], now()),
            unannounced = unannounced | coalesce(announced_seats[i], 0),
            sweep_at = CASE WHEN due_times[i] IS NOT NULL THEN least(sweep_at, due_times[i]) END
        FROM unnest(ids) WITH ORDINALITY AS given (id, i)
        WHERE games.id = ANY (ids) AND games.id = given.id AND CASE
            WHEN seq <> expected_seqs[i] OR revision <> expected_revisions[i] THEN false
            WHEN seq = 0 OR head = expected_heads[i] THEN true
            ELSE log_has(games.id, seq, expected_heads[i])
        END
        RETURNING games.id
    )
    SELECT array_agg(id) INTO appended FROM advanced;
    INSERT INTO events (game_id, seq, body)
    SELECT id, event_seqs[i], event_bodies[i] FROM unnest(event_games) WITH ORDINALITY AS given (id, i)
    WHERE cardinality(appended) = cardinality(ids) OR id = ANY (appended);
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
END $block$;

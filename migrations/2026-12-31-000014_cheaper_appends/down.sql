DO $block$ BEGIN
ALTER TABLE games DROP head;
DROP FUNCTION log_has;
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
    expected_hashes text[] DEFAULT NULL,
    -- For each game, the time of its last event, and the seats whose webhooks are to hear of it.
    change_times timestamptz[] DEFAULT NULL,
    announced_seats smallint[] DEFAULT NULL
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
            changed_at = coalesce(given.changed_at, now()), unannounced = games.unannounced | coalesce(given.unannounced, 0),
            sweep_at = CASE WHEN given.due_at IS NOT NULL THEN least(games.sweep_at, given.due_at) END
        FROM unnest(
            ids, expected_seqs, expected_revisions, new_seqs, statuses, rated_flags, players0, players1, progresses,
            awaited_seats, moderator_flags, marks0, marks1, due_times, end_times, expected_hashes, change_times,
            announced_seats
        ) AS given (
            id, after, revision, seq, status, rated, player0, player1, progress, awaits, awaits_moderator,
            mark0, mark1, due_at, ended_at, hash, changed_at, unannounced)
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
END $block$;

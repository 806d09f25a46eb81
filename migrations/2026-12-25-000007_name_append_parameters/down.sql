-- CREATE OR REPLACE cannot take the names of parameters away.
DROP FUNCTION append_to_games;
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

-- These replace the two functions of the migrations that Citus cannot plan. They do the same, but each statement that
-- writes names one game, and so goes to one worker.

CREATE OR REPLACE FUNCTION append_to_games(
    ids uuid[], expected_seqs integer[], expected_revisions integer[], new_seqs integer[], statuses text[],
    rated_flags boolean[], players0 uuid[], players1 uuid[], progresses text[], awaited_seats smallint[],
    moderator_flags boolean[], marks0 smallint[], marks1 smallint[], due_times timestamptz[],
    end_times timestamptz[], event_games uuid[], event_seqs integer[], event_bodies text[], sheet_games uuid[],
    sheet_seats smallint[], sheet_bodies bytea[], sheet_salts text[], sheet_random_flags boolean[],
    remark_games uuid[], remark_kinds text[], remark_seats smallint[], remark_authors uuid[], remark_bodies text[],
    expected_heads bigint[] DEFAULT NULL, new_heads bigint[] DEFAULT NULL, change_times timestamptz[] DEFAULT NULL,
    announced_seats smallint[] DEFAULT NULL, new_games text[] DEFAULT NULL
) RETURNS SETOF uuid LANGUAGE plpgsql SET lock_timeout = '300ms' SET citus.propagate_set_commands = 'local' AS $$
DECLARE
    game record;
    item record;
BEGIN
    -- Only a SET LOCAL reaches the workers.
    SET LOCAL lock_timeout = '300ms';
    FOR item IN SELECT * FROM json_populate_recordset(NULL::games, array_to_json(new_games::json[])) LOOP
        INSERT INTO games (
            id, kind, setup, lot_secret, invite_code, challenged, group_id, tournament_id, round, created_at,
            creator_owner, challenged_owner, paired)
        VALUES (
            item.id, item.kind, item.setup, item.lot_secret, item.invite_code, item.challenged, item.group_id,
            item.tournament_id, item.round, item.created_at, item.creator_owner, item.challenged_owner, item.paired);
    END LOOP;
    -- The arrays are read as rows, since a subscript among the new values of an UPDATE crashes Citus 13.2.
    FOR game IN SELECT * FROM unnest(
        ids, expected_seqs, expected_revisions, new_seqs, statuses, rated_flags, players0, players1, progresses,
        awaited_seats, moderator_flags, marks0, marks1, due_times, end_times, expected_heads, new_heads,
        change_times, announced_seats
    ) AS given (
        id, after, revision, seq, status, rated, player0, player1, progress, awaits, awaits_moderator,
        mark0, mark1, due_at, ended_at, expected_head, head, changed_at, unannounced
    ) LOOP
        UPDATE games SET
            seq = game.seq, head = game.head, status = game.status, rated = game.rated,
            player0 = game.player0, player1 = game.player1,
            progress = game.progress, awaits = game.awaits, awaits_moderator = game.awaits_moderator,
            mark0 = game.mark0, mark1 = game.mark1, due_at = game.due_at, ended_at = game.ended_at,
            changed_at = coalesce(game.changed_at, now()), unannounced = games.unannounced | coalesce(game.unannounced, 0),
            sweep_at = CASE WHEN game.due_at IS NOT NULL THEN least(sweep_at, game.due_at) END
        WHERE id = game.id AND seq = game.after AND revision = game.revision
            AND (SELECT strpos(body, '"hash":"' || lpad(to_hex(game.expected_head), 16, '0')) > 0
                 FROM events WHERE game_id = game.id AND seq = game.after) IS NOT false;
        CONTINUE WHEN NOT FOUND;

        FOR item IN SELECT * FROM unnest(event_games, event_seqs, event_bodies) AS given (id, seq, body)
        WHERE id = game.id LOOP
            INSERT INTO events (game_id, seq, body) VALUES (game.id, item.seq, item.body);
        END LOOP;
        FOR item IN SELECT * FROM unnest(sheet_games, sheet_seats, sheet_bodies, sheet_salts, sheet_random_flags)
        AS given (id, seat, sheet, salt, random) WHERE id = game.id LOOP
            INSERT INTO sheets (game_id, seat, sheet, salt, random)
            VALUES (game.id, item.seat, item.sheet, item.salt, item.random);
        END LOOP;
        FOR item IN SELECT * FROM unnest(remark_games, remark_kinds, remark_seats, remark_authors, remark_bodies)
        AS given (id, kind, seat, author, body) WHERE id = game.id LOOP
            INSERT INTO remarks (game_id, kind, seat, author, body)
            VALUES (game.id, item.kind, item.seat, item.author, item.body) ON CONFLICT DO NOTHING;
        END LOOP;
        RETURN NEXT game.id;
    END LOOP;
END
$$;

CREATE OR REPLACE FUNCTION take_due_games(at timestamptz, lease timestamptz, most bigint)
RETURNS TABLE (game_id uuid, due boolean) LANGUAGE plpgsql AS $$
BEGIN
    FOREACH game_id IN ARRAY ARRAY(SELECT id FROM games WHERE sweep_at <= at ORDER BY sweep_at LIMIT most) LOOP
        PERFORM FROM games WHERE id = game_id AND sweep_at <= at FOR UPDATE SKIP LOCKED;
        CONTINUE WHEN NOT FOUND;
        UPDATE games SET sweep_at = CASE WHEN due_at <= at THEN lease ELSE due_at END WHERE id = game_id
        RETURNING coalesce(due_at <= at, false) INTO due;
        RETURN NEXT;
    END LOOP;
END
$$;

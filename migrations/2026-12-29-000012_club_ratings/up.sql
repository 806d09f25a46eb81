-- When the player's last rated game on this board ended.
ALTER TABLE ratings ADD played_at timestamptz;
UPDATE ratings SET played_at = last.ended_at
FROM (
    SELECT player, board, max(ended_at) AS ended_at
    FROM rating_ledger, LATERAL (VALUES (player0, board0), (player1, board1)) AS seat (player, board)
    GROUP BY 1, 2
) AS last
WHERE ratings.account_id = last.player AND ratings.board = last.board;

-- A rank among the active players is counted from the index alone.
DROP INDEX ratings_order;
CREATE INDEX ratings_order ON ratings (board, standing, account_id) INCLUDE (bot, played_at) WHERE listed;

-- Without the block, Citus would send this whole file to its workers as the text of the statement.
DO $$ BEGIN
    -- The front page would otherwise step over every game of a large contest.
    CREATE INDEX games_outside_groups ON games (id) WHERE group_id IS NULL;
END $$;

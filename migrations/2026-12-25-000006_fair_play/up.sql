-- Members who left a group of their own accord, and so give up their tournament games that are in play.
-- One whom the owner removed has no row here, and plays those games to their end.
CREATE TABLE departures (
    group_id uuid NOT NULL REFERENCES groups,
    account_id uuid NOT NULL REFERENCES accounts,
    PRIMARY KEY (group_id, account_id)
);

COMMENT ON COLUMN games.mark0 IS 'What the game counts as for seat 0, as mark1 does for seat 1: 1 a loss, 2 a draw, '
    '3 a win; plus 4 with an established violation, 8 with a proven one other than a missed turn, 16 with a missed '
    'turn, 32 if the seat aborted, and 64 if the game is off the standings of its group.';

-- Games whose marks were written without the bits from 8 up. The server works them out from the logs, in the background.
CREATE TABLE stale_marks (
    game_id uuid PRIMARY KEY
);
INSERT INTO stale_marks
SELECT id FROM games
WHERE ended_at IS NOT NULL AND player0 IS NOT NULL AND player1 IS NOT NULL
    AND (status = 'aborted' OR (mark0 | mark1) & 4 <> 0 OR setup::jsonb #>> '{terms,mode}' = 'paper');

-- The limit on a pair's rated games now holds between owners, so that managed players bring no more of them.
WITH taken AS (
    DELETE FROM rated_pairings USING accounts AS one, accounts AS other
    WHERE one.id = low AND other.id = high AND (one.owner_id IS NOT NULL OR other.owner_id IS NOT NULL)
    RETURNING coalesce(one.owner_id, one.id) AS one, coalesce(other.owner_id, other.id) AS other, game_id, board, taken_at
)
INSERT INTO rated_pairings (low, high, game_id, board, taken_at)
SELECT least(one, other), greatest(one, other), game_id, board, taken_at FROM taken
ON CONFLICT DO NOTHING;

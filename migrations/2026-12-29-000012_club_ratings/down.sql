DO $$ BEGIN
    DROP INDEX games_outside_groups;
END $$;
DROP INDEX ratings_order;
CREATE INDEX ratings_order ON ratings (board, standing, account_id) INCLUDE (bot) WHERE listed;
ALTER TABLE ratings DROP played_at;

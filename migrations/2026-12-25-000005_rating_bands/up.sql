-- How many listed players stand in each whole point of a leaderboard, so that a rank is a short sum and not a count of
-- everyone above. Changes are added as rows, which locks nothing, and are merged later. It follows from `ratings` alone.
CREATE TABLE rating_bands (
    id bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    board text NOT NULL,
    band double precision NOT NULL,
    bot boolean NOT NULL,
    players bigint NOT NULL
);
INSERT INTO rating_bands (board, band, bot, players)
SELECT board, floor(standing), bot, count(*) FROM ratings WHERE listed GROUP BY 1, 2, 3;

CREATE FUNCTION count_rating_bands() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        INSERT INTO rating_bands (board, band, bot, players)
        SELECT board, floor(standing), bot, -count(*) FROM removed WHERE listed GROUP BY 1, 2, 3;
    END IF;
    IF TG_OP <> 'DELETE' THEN
        INSERT INTO rating_bands (board, band, bot, players)
        SELECT board, floor(standing), bot, count(*) FROM added WHERE listed GROUP BY 1, 2, 3;
    END IF;
    RETURN NULL;
END
$$;
CREATE TRIGGER ratings_inserted AFTER INSERT ON ratings REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION count_rating_bands();
CREATE TRIGGER ratings_updated AFTER UPDATE ON ratings REFERENCING OLD TABLE AS removed NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION count_rating_bands();
CREATE TRIGGER ratings_deleted AFTER DELETE ON ratings REFERENCING OLD TABLE AS removed
    FOR EACH STATEMENT EXECUTE FUNCTION count_rating_bands();

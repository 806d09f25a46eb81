DROP TABLE departures, stale_marks;
COMMENT ON COLUMN games.mark0 IS NULL;
UPDATE games SET mark0 = mark0 & 7, mark1 = mark1 & 7 WHERE (mark0 | mark1) > 7;

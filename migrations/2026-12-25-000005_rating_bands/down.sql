DROP FUNCTION count_rating_bands CASCADE;
DROP TABLE rating_bands;

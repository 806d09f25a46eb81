DROP TABLE seeks, rated_pairings, rating_ledger, ratings;

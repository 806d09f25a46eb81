DO $$ BEGIN
    DROP INDEX games_with_violations;
    DROP INDEX games_by_end;
    ALTER TABLE games DROP archived;
END $$;
ALTER TABLE signing_keys DROP voucher;
DROP TABLE archive_tiles, archive_entries, archive;

-- Citus distributes no table that has a trigger, and this one would also refuse to drop the coordinator's copy.
DROP TRIGGER events_append_only ON events;

SELECT create_distributed_table('games', 'id', colocate_with => 'none');
SELECT create_distributed_table(name, 'game_id', colocate_with => 'games')
FROM unnest(ARRAY['events', 'sheets', 'remarks']::regclass[]) AS name;
SELECT truncate_local_data_after_distributing_table(name)
FROM unnest(ARRAY['games', 'events', 'sheets', 'remarks']::regclass[]) AS name;

-- Citus calls every trigger unsafe, since one could write to another shard. These only raise an error.
SET LOCAL citus.enable_unsafe_triggers = on;
-- Without the block, Citus would send this whole file to the workers as the text of the statement.
DO $$ BEGIN
    -- A trigger that names TRUNCATE is not put on the shards, so that has one of its own.
    CREATE TRIGGER events_append_only BEFORE UPDATE OR DELETE ON events FOR EACH ROW EXECUTE FUNCTION refuse_change();
    CREATE TRIGGER events_never_truncated BEFORE TRUNCATE ON events EXECUTE FUNCTION refuse_change();
END $$;

-- Citus distributes no table that has a trigger, and this one would also refuse to drop the coordinator's copy.
DROP TRIGGER events_append_only ON events;

SELECT create_distributed_table('games', 'id', colocate_with => 'none');
SELECT create_distributed_table(name, 'game_id', colocate_with => 'games')
FROM unnest(ARRAY['events', 'sheets', 'remarks']::regclass[]) AS name;
SELECT truncate_local_data_after_distributing_table(name)
FROM unnest(ARRAY['games', 'events', 'sheets', 'remarks']::regclass[]) AS name;

-- Citus calls every trigger unsafe, since one could write to another shard. This one only raises an error.
SET LOCAL citus.enable_unsafe_triggers = on;
-- Without the block, Citus would send this whole file to the workers as the text of the statement.
DO $$ BEGIN
    CREATE TRIGGER events_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
        FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
END $$;

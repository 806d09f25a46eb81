DROP TABLE outages, heartbeat, idempotency_keys, rematches, remarks, sheets, events, games;
DROP FUNCTION append_to_games, refuse_change;

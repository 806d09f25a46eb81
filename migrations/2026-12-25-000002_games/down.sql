DROP TABLE outages, heartbeat, idempotency_keys, rematches, remarks, sheets, events, games;
DROP FUNCTION refuse_change;

//! The heartbeat: each instance regularly writes the time into one row, so a gap shows that no instance was serving.

use diesel::QueryableByName;
use diesel::sql_types::{self, Array, Int8, Nullable, Timestamptz};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use super::{Connection, Store, StoreResult, Timestamp};
use crate::base::AccountId;

/// The connection that writes heartbeats. It is outside the pool, so that a busy pool does not look like an outage.
pub struct HeartbeatConnection(Connection);

pub struct HeartbeatWrite {
    pub instance: Uuid,
    pub at: Timestamp,
    /// If the latest heartbeat of any instance is older than this, the time since then is recorded as an outage.
    pub gap_before: Timestamp,
    /// The end of the last outage that the instance knows of.
    pub known_outages: Option<Timestamp>,
}

#[derive(QueryableByName)]
struct PreviousBeat {
    #[diesel(sql_type = Nullable<sql_types::Uuid>)]
    instance: Option<Uuid>,
}

/// What an instance reads after each heartbeat to keep its caches fresh.
#[derive(QueryableByName)]
pub struct RecentChanges {
    #[diesel(sql_type = Array<Timestamptz>)]
    pub outage_starts: Vec<Timestamp>,
    #[diesel(sql_type = Array<Timestamptz>)]
    pub outage_ends: Vec<Timestamp>,
    /// Accounts that changed in the last ten seconds. The window is that long to cover slow commits and missed
    /// heartbeats.
    #[diesel(sql_type = Array<sql_types::Uuid>)]
    pub changed_accounts: Vec<AccountId>,
    /// How many signing keys exist. A change means that the key was rotated.
    #[diesel(sql_type = Int8)]
    pub signing_keys: i64,
}

impl Store {
    pub async fn pulse(&self) -> StoreResult<HeartbeatConnection> {
        Ok(HeartbeatConnection(self.target().connect().await?))
    }

    pub async fn ping(&self) -> StoreResult<()> {
        Ok(diesel::sql_query("SELECT 1").execute(&mut self.connection().await?).await.map(drop)?)
    }
}

impl HeartbeatConnection {
    /// Writes a heartbeat. Returns the instance that wrote the previous one, and what has changed in the database.
    pub async fn beat(&mut self, beat: &HeartbeatWrite) -> StoreResult<(Option<Uuid>, RecentChanges)> {
        // This commit does not wait for the disk. An event that relies on the heartbeat is committed later, and that
        // commit flushes both.
        let write = diesel::sql_query(
            "WITH last AS (SELECT beat_at, instance, set_config('synchronous_commit', 'off', true) FROM heartbeat FOR UPDATE),
             gap AS (INSERT INTO outages (ended_at, started_at) SELECT $1, beat_at FROM last WHERE beat_at < $2)
             UPDATE heartbeat SET beat_at = greatest(last.beat_at, $1), instance = $3 FROM last RETURNING last.instance",
        );
        let write = write.bind::<Timestamptz, _>(beat.at).bind::<Timestamptz, _>(beat.gap_before);
        let previous: PreviousBeat = write.bind::<sql_types::Uuid, _>(beat.instance).get_result(&mut self.0).await?;
        let read = diesel::sql_query(
            "WITH recent AS (SELECT * FROM outages WHERE ended_at > coalesce($1, '-infinity'))
             SELECT ARRAY(SELECT started_at FROM recent ORDER BY ended_at) AS outage_starts,
                    ARRAY(SELECT ended_at FROM recent ORDER BY ended_at) AS outage_ends,
                    ARRAY(SELECT id FROM accounts WHERE changed_at > now() - interval '10 seconds') AS changed_accounts,
                    (SELECT count(*) FROM signing_keys) AS signing_keys",
        );
        let news = read.bind::<Nullable<Timestamptz>, _>(beat.known_outages).get_result(&mut self.0).await?;
        Ok((previous.instance, news))
    }
}

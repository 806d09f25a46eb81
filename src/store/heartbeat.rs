//! The heartbeat, and the news that comes back with it.

use diesel::QueryableByName;
use diesel::sql_types::{self, Array, Int8, Nullable, Timestamptz};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use super::{Connection, Store, Stored, Timestamp};

/// A connection of its own, so that a busy pool is never taken for an outage.
pub struct Pulse(Connection);

pub struct Beat {
    pub instance: Uuid,
    pub at: Timestamp,
    /// If the last beat of any instance is before this, the time since is an outage.
    pub gap_before: Timestamp,
    /// The end of the last outage that the instance knows of.
    pub known_outages: Option<Timestamp>,
}

#[derive(QueryableByName)]
struct Previous {
    #[diesel(sql_type = Nullable<sql_types::Uuid>)]
    instance: Option<Uuid>,
}

#[derive(QueryableByName)]
pub struct News {
    #[diesel(sql_type = Array<Timestamptz>)]
    pub outage_starts: Vec<Timestamp>,
    #[diesel(sql_type = Array<Timestamptz>)]
    pub outage_ends: Vec<Timestamp>,
    /// Each is reported for some seconds, which covers slow commits and missed beats.
    #[diesel(sql_type = Array<sql_types::Uuid>)]
    pub changed_accounts: Vec<Uuid>,
    #[diesel(sql_type = Int8)]
    pub signing_keys: i64,
}

impl Store {
    pub async fn pulse(&self) -> Stored<Pulse> {
        Ok(Pulse(self.target().connect().await?))
    }

    pub async fn ping(&self) -> Stored<()> {
        Ok(diesel::sql_query("SELECT 1").execute(&mut self.connection().await?).await.map(drop)?)
    }
}

impl Pulse {
    /// Also returns the instance that beat before.
    pub async fn beat(&mut self, beat: &Beat) -> Stored<(Option<Uuid>, News)> {
        // It does not wait for the disk: any event that relies on a beat is committed after it, and flushes it.
        let write = diesel::sql_query(
            "WITH last AS (SELECT beat_at, instance, set_config('synchronous_commit', 'off', true) FROM heartbeat FOR UPDATE),
             gap AS (INSERT INTO outages (ended_at, started_at) SELECT $1, beat_at FROM last WHERE beat_at < $2)
             UPDATE heartbeat SET beat_at = greatest(last.beat_at, $1), instance = $3 FROM last RETURNING last.instance",
        );
        let write = write.bind::<Timestamptz, _>(beat.at).bind::<Timestamptz, _>(beat.gap_before);
        let previous: Previous = write.bind::<sql_types::Uuid, _>(beat.instance).get_result(&mut self.0).await?;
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

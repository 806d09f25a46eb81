//! The heartbeat: each instance regularly writes the time into one row, so a gap shows that no instance was serving.

use diesel::QueryableByName;
use diesel::result::Error;
use diesel::sql_types::{self, Array, Int8, Nullable, Timestamptz};
use diesel_async::{AsyncConnection, RunQueryDsl, SimpleAsyncConnection};
use uuid::Uuid;

use super::append::{Append, GameIndex, HashPrefix, append};
use super::{Connection, Store, StoreResult, Timestamp};
use crate::base::{AccountId, GameId};
use crate::referee::Status;

/// Together these fill more than a page of the table, and reach every worker of a small sharded database.
const TRIAL_GAMES: usize = 16;
const TRIAL_EVENT_BYTES: usize = 600;

/// The connection that writes heartbeats. It is outside the pool, so that a busy pool does not look like an outage.
pub struct HeartbeatConnection(Connection);

pub struct HeartbeatWrite {
    pub instance: Uuid,
    pub at: Timestamp,
    /// If the latest heartbeat of any instance is older than this, the time since then is recorded as an outage.
    pub gap_before: Timestamp,
    /// Since when moves could not be committed. That time is recorded as an outage too.
    pub stalled_since: Option<Timestamp>,
}

/// The heartbeat that a new one replaced. A new database has none.
#[derive(QueryableByName)]
pub struct PreviousBeat {
    #[diesel(sql_type = Nullable<sql_types::Uuid>)]
    pub last_instance: Option<Uuid>,
    #[diesel(sql_type = Nullable<Timestamptz>)]
    pub last_at: Option<Timestamp>,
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
    pub async fn beat(&mut self, beat: &HeartbeatWrite) -> StoreResult<PreviousBeat> {
        let write = diesel::sql_query("SELECT * FROM beat($1, $2, $3, $4)").bind::<sql_types::Uuid, _>(beat.instance);
        let write = write.bind::<Timestamptz, _>(beat.at).bind::<Timestamptz, _>(beat.gap_before);
        Ok(write.bind::<Nullable<Timestamptz>, _>(beat.stalled_since).get_result(&mut self.0).await?)
    }

    /// Takes back the heartbeat and the outages that lie after `at`.
    pub async fn rewind(&mut self, at: Timestamp) -> StoreResult<()> {
        let rewind = diesel::sql_query("SELECT rewind_heartbeat($1)").bind::<Timestamptz, _>(at);
        Ok(rewind.execute(&mut self.0).await.map(drop)?)
    }

    /// Appends to some made-up games and rolls that back, to learn whether moves can be stored.
    pub async fn try_appending(&mut self) -> StoreResult<()> {
        let appends: Vec<Append> = std::iter::repeat_with(trial_append).take(TRIAL_GAMES).collect();
        let tried = self.0.transaction(async |connection| {
            // Checks that would wait for the commit run at once.
            connection.batch_execute("SET LOCAL statement_timeout = '1s'; SET CONSTRAINTS ALL IMMEDIATE").await?;
            let ids: Vec<GameId> = appends.iter().map(|append| append.game_id).collect();
            let insert =
                "INSERT INTO games (id, kind, setup, lot_secret, created_at) SELECT unnest($1), '', '', '', now()";
            diesel::sql_query(insert).bind::<Array<sql_types::Uuid>, _>(ids).execute(connection).await?;
            append(connection, &appends.iter().collect::<Vec<_>>()).await?;
            Err(Error::RollbackTransaction)
        });
        match tried.await {
            Ok(()) | Err(Error::RollbackTransaction) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    /// It has the outages that ended after `outages_after`, or all of them.
    pub async fn recent_changes(&mut self, outages_after: Option<Timestamp>) -> StoreResult<RecentChanges> {
        let read = diesel::sql_query(
            "WITH recent AS (SELECT * FROM outages WHERE ended_at > coalesce($1, '-infinity'))
             SELECT ARRAY(SELECT started_at FROM recent ORDER BY ended_at) AS outage_starts,
                    ARRAY(SELECT ended_at FROM recent ORDER BY ended_at) AS outage_ends,
                    ARRAY(SELECT id FROM accounts WHERE changed_at > now() - interval '10 seconds') AS changed_accounts,
                    (SELECT count(*) FROM signing_keys) AS signing_keys",
        );
        Ok(read.bind::<Nullable<Timestamptz>, _>(outages_after).get_result(&mut self.0).await?)
    }
}

fn trial_append() -> Append {
    Append {
        game_id: GameId(Uuid::new_v4()),
        after: 0,
        revision: 0,
        expected_head: HashPrefix::default(),
        new_game: None,
        events: vec![format!("{:TRIAL_EVENT_BYTES$}", "{}")],
        sheets: Vec::new(),
        remarks: Vec::new(),
        key: None,
        announced: 0,
        index: GameIndex {
            head: HashPrefix::default(),
            status: Status::Open,
            rated: false,
            players: [None; 2],
            progress: String::new(),
            awaits: 0,
            awaits_moderator: false,
            marks: [0; 2],
            due_at: None,
            ended_at: None,
            changed_at: Timestamp::UNIX_EPOCH,
        },
    }
}

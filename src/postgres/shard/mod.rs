//! Sharding with Citus. A game's row, events, sheets and remarks go to one worker, and all other tables stay on the
//! coordinator.

use tokio_postgres::{GenericClient, IsolationLevel, Transaction};

use super::connect::{ConnectError, DURABLE, Target, root_cause};
use super::migrate::LOCK;

pub(super) const TABLES: &str = "games, events, sheets, remarks";
/// Makes a transaction use a single connection to each worker.
pub(super) const ONE_CONNECTION: &str =
    "SET LOCAL citus.multi_shard_modify_mode = 'sequential'; SET LOCAL citus.max_adaptive_executor_pool_size = 1";

/// Each message is one line that says what to do.
#[derive(Debug, thiserror::Error)]
pub enum ShardError {
    #[error("this database has no Citus; run `CREATE EXTENSION citus` and add the workers, as the manual describes")]
    NoCitus,
    #[error("the worker {0} has synchronous_commit off, so it could lose answered moves; turn it on there")]
    NotDurable(String),
    #[error(transparent)]
    Connect(#[from] ConnectError),
    #[error("cannot set up the shards: {}; see the logs of the coordinator and the workers", root_cause(.0))]
    Query(#[from] tokio_postgres::Error),
}

/// Distributes the game tables of a migrated database, unless that has been done. Returns the number of servers that
/// hold their shards.
pub async fn shard(target: &Target) -> Result<i64, ShardError> {
    let mut client = target.connect_driver().await?;
    let transaction = begin(&mut client).await?;
    if !has_citus(&transaction).await? {
        return Err(ShardError::NoCitus);
    }
    check_workers(&transaction).await?;
    if !is_sharded(&transaction).await? {
        distribute(&transaction).await?;
    }
    let servers = "SELECT count(DISTINCT groupid) FROM pg_dist_placement JOIN pg_dist_shard USING (shardid)
        WHERE logicalrelid = 'games'::regclass";
    let servers = transaction.query_one(servers, &[]).await?.get(0);
    transaction.commit().await?;
    Ok(servers)
}

/// Does nothing on plain Postgres. On a sharded database it checks the workers, and puts back the functions that a
/// migration may have replaced.
pub async fn keep_sharded(target: &Target) -> Result<(), ShardError> {
    let mut client = target.connect_driver().await?;
    let transaction = begin(&mut client).await?;
    if is_sharded(&transaction).await? {
        check_workers(&transaction).await?;
        transaction.batch_execute(include_str!("functions.sql")).await?;
    }
    Ok(transaction.commit().await?)
}

async fn begin(client: &mut tokio_postgres::Client) -> Result<Transaction<'_>, tokio_postgres::Error> {
    let transaction = client.build_transaction().isolation_level(IsolationLevel::ReadCommitted).start().await?;
    transaction.batch_execute(&format!("DEALLOCATE ALL; SET LOCAL statement_timeout = 0; {DURABLE}; {LOCK}")).await?;
    Ok(transaction)
}

async fn has_citus(client: &impl GenericClient) -> Result<bool, tokio_postgres::Error> {
    Ok(client.query_opt("SELECT FROM pg_extension WHERE extname = 'citus'", &[]).await?.is_some())
}

pub(super) async fn is_sharded(client: &impl GenericClient) -> Result<bool, tokio_postgres::Error> {
    let games = "SELECT FROM pg_dist_partition WHERE logicalrelid = to_regclass('games') AND partmethod = 'h'";
    Ok(has_citus(client).await? && client.query_opt(games, &[]).await?.is_some())
}

pub(super) async fn distribute(transaction: &Transaction<'_>) -> Result<(), tokio_postgres::Error> {
    // Functions are created on the workers over one connection each, so the tables must be too.
    transaction.batch_execute(&format!("{ONE_CONNECTION}; LOCK {TABLES}")).await?;
    transaction.batch_execute(include_str!("distribute.sql")).await?;
    transaction.batch_execute(include_str!("functions.sql")).await
}

/// Brings the tables back to the coordinator, where a migration's `down.sql` can drop them.
pub(super) async fn gather(transaction: &Transaction<'_>) -> Result<(), tokio_postgres::Error> {
    transaction.batch_execute("SET LOCAL citus.enable_unsafe_triggers = on").await?;
    for trigger in ["events_append_only", "events_never_truncated"] {
        transaction.batch_execute(&format!("DROP TRIGGER {trigger} ON events")).await?;
    }
    let gather = format!("SELECT undistribute_table(name) FROM unnest('{{{TABLES}}}'::regclass[]) AS name");
    transaction.batch_execute(&gather).await
}

/// A worker's setting cannot be raised from here without the risk of lowering a stronger one.
async fn check_workers(transaction: &Transaction<'_>) -> Result<(), ShardError> {
    let weak = "SELECT nodename || ':' || nodeport FROM run_command_on_workers('SHOW synchronous_commit')
        WHERE result = 'off' LIMIT 1";
    transaction.query_opt(weak, &[]).await?.map_or(Ok(()), |worker| Err(ShardError::NotDurable(worker.get(0))))
}

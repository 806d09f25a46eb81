//! One private Postgres for the whole run, and a database in it for each test.
//!
//! `REFEREE_TEST_POSTGRES` gives the URL of a server to use instead. If that is a Citus coordinator,
//! `REFEREE_TEST_CITUS_WORKERS` lists its workers' URLs, parted by commas, and the databases are sharded.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use diesel::QueryableByName;
use diesel::sql_types::Text;
use diesel_async::{RunQueryDsl, SimpleAsyncConnection};
use paper_referee::internal::PrivateError::{Folder, Locked, OtherOwner};
use paper_referee::internal::{Clock, PrivatePostgres, Target};
use serde_json::Value;
use tokio::sync::{Semaphore, SemaphorePermit};

/// Keeps the tests within the server's connections, however many cores run them.
static AT_ONCE: Semaphore = Semaphore::const_new(4);
static NEXT: AtomicUsize = AtomicUsize::new(0);

/// A static is never dropped, so the folders are numbered and used again: a run takes the first that is free.
static POSTGRES: LazyLock<PrivatePostgres> = LazyLock::new(|| {
    let user = std::env::var("USER").unwrap_or_default();
    let folder = |number| std::env::temp_dir().join(format!("paper-referee-tests-{user}-{number}"));
    let programs = std::env::var_os("REFEREE_POSTGRES_BIN").map(PathBuf::from);
    let mut failures = Vec::new();
    for number in 0..64 {
        match PrivatePostgres::start(&folder(number), programs.as_deref()) {
            Ok(postgres) => return postgres,
            Err(error @ (Locked(_) | OtherOwner(_) | Folder { .. })) => failures.push(error),
            Err(error) => panic!("no Postgres for the tests: {error}"),
        }
    }
    panic!("no Postgres for the tests: {failures:?}")
});

/// Dropped with its last clone.
#[derive(Clone)]
pub struct Database(Arc<Owned>);

struct Owned {
    name: String,
    clock: Clock,
    /// The URL of its server, and then those of any workers.
    servers: Vec<String>,
    _permit: SemaphorePermit<'static>,
}

/// Runs the statements on every server, in `database` or else in the one that its URL names.
async fn administer(servers: &[String], database: Option<&str>, statements: &[String]) {
    for url in servers {
        let server = Target::parse(url).unwrap();
        let mut connection =
            database.map_or(server.clone(), |name| server.with_database(name)).connect().await.unwrap();
        for statement in statements {
            connection.batch_execute(statement).await.unwrap();
        }
    }
}

fn drop_statement(name: &str) -> String {
    format!("DROP DATABASE IF EXISTS {name} WITH (FORCE)")
}

impl Database {
    pub async fn create() -> Self {
        let Ok(server) = std::env::var("REFEREE_TEST_POSTGRES") else { return Self::create_private().await };
        let workers = std::env::var("REFEREE_TEST_CITUS_WORKERS").unwrap_or_default();
        let workers = workers.split(',').filter(|url| !url.is_empty()).map(str::to_owned);
        Self::create_on(std::iter::once(server).chain(workers).collect()).await
    }

    /// For a test that looks inside the server, and so cannot use one that was given.
    pub async fn create_private() -> Self {
        Self::create_on(vec![POSTGRES.url()]).await
    }

    async fn create_on(servers: Vec<String>) -> Self {
        let permit = AT_ONCE.acquire().await.unwrap();
        let name = format!("test_{}", NEXT.fetch_add(1, Ordering::Relaxed));
        administer(&servers, None, &[drop_statement(&name), format!("CREATE DATABASE {name}")]).await;
        Self(Arc::new(Owned { name, clock: Clock::system(), servers, _permit: permit }))
    }

    /// Makes it as new. A test holds one database at a time, so that tests never wait for each other's.
    pub async fn wipe(&self) {
        administer(&self.0.servers, None, &[drop_statement(&self.0.name), format!("CREATE DATABASE {}", self.0.name)])
            .await;
    }

    pub async fn shard_if_asked(&self) {
        let workers = &self.0.servers[1..];
        if workers.is_empty() {
            return;
        }
        // Adding a worker rewrites the roles, which all databases of a server share.
        static ADDING: Semaphore = Semaphore::const_new(1);
        let turn = ADDING.acquire().await.unwrap();
        administer(&self.0.servers, Some(&self.0.name), &["CREATE EXTENSION IF NOT EXISTS citus".to_owned()]).await;
        for url in workers {
            let worker = reqwest::Url::parse(url).unwrap();
            let (host, port) = (worker.host_str().unwrap(), worker.port().unwrap_or(5432));
            self.execute(&format!("SELECT citus_add_node('{host}', {port})")).await.unwrap();
        }
        drop(turn);
        super::league::operated(self, &["shard"]).await;
    }

    /// The clock of every instance that a test runs in its own process on this database.
    pub fn clock(&self) -> &Clock {
        &self.0.clock
    }

    /// For `DATABASE_URL`.
    pub fn url(&self) -> String {
        let server = &self.0.servers[0];
        format!("{server}{}dbname={}", if server.contains('?') { '&' } else { '?' }, self.0.name)
    }

    pub fn target(&self) -> Target {
        Target::parse(&self.url()).unwrap()
    }

    pub async fn execute(&self, sql: &str) -> Result<(), diesel::result::Error> {
        self.target().connect().await.unwrap().batch_execute(sql).await
    }

    /// Makes the commit of each shot in the game take this long. The database must not be sharded.
    pub async fn slow_down_shots(&self, game: &str, seconds: f32) {
        let dawdle = format!(
            r#"CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql
            AS $$ BEGIN PERFORM pg_sleep({seconds}); RETURN NULL; END $$;
            CREATE CONSTRAINT TRIGGER dawdle AFTER INSERT ON events INITIALLY DEFERRED FOR EACH ROW
            WHEN (NEW.game_id = '{game}' AND NEW.body LIKE '%"type":"shot"%') EXECUTE FUNCTION dawdle()"#
        );
        self.execute(&dawdle).await.unwrap();
    }

    /// Removes the guard that keeps the log append-only, as the database's owner can.
    pub async fn allow_tampering(&self) {
        let remove = "DO $$ BEGIN DROP TRIGGER IF EXISTS events_append_only ON events; END $$";
        // On a cluster this can lose a deadlock against the running server.
        let sql = format!("SET citus.enable_unsafe_triggers = on; {remove}");
        super::eventually("the guard's removal", async || self.execute(&sql).await.ok()).await;
    }

    /// The rows of a `SELECT`, each as an object.
    pub async fn rows(&self, select: &str) -> Vec<Value> {
        #[derive(QueryableByName)]
        struct Row {
            #[diesel(sql_type = Text)]
            json: String,
        }
        let query = diesel::sql_query(format!(
            "WITH found AS MATERIALIZED ({select}) SELECT row_to_json(found)::text AS json FROM found"
        ));
        let rows: Vec<Row> = query.load(&mut self.target().connect().await.unwrap()).await.unwrap();
        rows.iter().map(|row| serde_json::from_str(&row.json).unwrap()).collect()
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        let (servers, statement) = (self.servers.clone(), drop_statement(&self.name));
        let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        std::thread::spawn(move || runtime().block_on(administer(&servers, None, &[statement]))).join().ok();
    }
}

//! A fresh Postgres, and server processes on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use diesel::QueryableByName;
use diesel::sql_types::Int8;
use diesel_async::{RunQueryDsl, SimpleAsyncConnection};
use paper_referee::internal::{PrivatePostgres, Target};
use tempfile::TempDir;

use crate::Outcome;

pub struct Rig {
    pub postgres: PrivatePostgres,
    pub folder: TempDir,
}

pub struct Instance {
    pub address: String,
    child: Child,
}

impl Rig {
    pub fn start() -> Outcome<Self> {
        let folder = tempfile::tempdir()?;
        Ok(Self { postgres: PrivatePostgres::start(&folder.path().join("data"), None)?, folder })
    }

    pub fn serve(&self) -> Outcome<Instance> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_paper-referee"));
        command.args(["--listen", "127.0.0.1:0", "--rate-limits", "off", "--database-url", &self.postgres.url()]);
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let mut lines = BufReader::new(child.stdout.take().ok_or("no output")?).lines().map_while(Result::ok);
        let address = lines.find_map(|line| line.strip_prefix("Listening on http://").map(str::to_owned));
        Ok(Instance { address: address.ok_or("the server did not start")?, child })
    }

    pub async fn execute(&self, sql: &str) -> Outcome {
        Ok(Target::parse(&self.postgres.url())?.connect().await?.batch_execute(sql).await?)
    }

    /// The value of a query with one row and one column.
    pub async fn number(&self, select: &str) -> Outcome<i64> {
        #[derive(QueryableByName)]
        struct Row {
            #[diesel(sql_type = Int8)]
            number: i64,
        }
        let query = diesel::sql_query(format!("SELECT ({select})::bigint AS number"));
        Ok(query.get_result::<Row>(&mut Target::parse(&self.postgres.url())?.connect().await?).await?.number)
    }
}

impl Instance {
    /// The most memory that it has held, in MB. Only Linux tells.
    pub fn peak_memory(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap_or_default();
        let kilobytes = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok());
        kilobytes.map_or(f64::NAN, |kilobytes| kilobytes * 1024.0 / 1e6)
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

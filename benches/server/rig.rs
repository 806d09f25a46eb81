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
    /// The empty database that `REFEREE_BENCH_DATABASE` names, to be used in place of the private one.
    pub given: Option<String>,
    postgres: PrivatePostgres,
    pub folder: TempDir,
}

pub struct Instance {
    pub address: String,
    child: Child,
}

/// This build, or the program that `REFEREE_BIN` names, so that two builds can be compared.
fn program() -> Command {
    Command::new(std::env::var_os("REFEREE_BIN").unwrap_or_else(|| env!("CARGO_BIN_EXE_paper-referee").into()))
}

impl Rig {
    pub fn start() -> Outcome<Self> {
        let folder = tempfile::tempdir()?;
        Ok(Self {
            given: std::env::var("REFEREE_BENCH_DATABASE").ok(),
            postgres: PrivatePostgres::start(&folder.path().join("data"), None)?,
            folder,
        })
    }

    pub fn url(&self) -> String {
        self.given.clone().unwrap_or_else(|| self.postgres.url())
    }

    pub fn serve(&self) -> Outcome<Instance> {
        let mut command = program();
        command.args(["--listen", "127.0.0.1:0", "--rate-limits", "off", "--database-url", &self.url()]);
        command.args(["--webhook-networks", "127.0.0.1"]);
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let mut lines = BufReader::new(child.stdout.take().ok_or("no output")?).lines().map_while(Result::ok);
        let address = lines.find_map(|line| line.strip_prefix("Listening on http://").map(str::to_owned));
        Ok(Instance { address: address.ok_or("the server did not start")?, child })
    }

    /// The CPU time that Postgres has used so far, in seconds, with all its processes.
    pub fn postgres_cpu(&self) -> Outcome<f64> {
        if self.given.is_some() {
            return Ok(f64::NAN);
        }
        let pid_file = std::fs::read_to_string(self.folder.path().join("data/postgres/data/postmaster.pid"))?;
        let postmaster = pid_file.lines().next().ok_or("postmaster.pid is empty")?;
        let children = std::fs::read_to_string(format!("/proc/{postmaster}/task/{postmaster}/children"));
        let children = children.unwrap_or_default();
        Ok(cpu_seconds(postmaster)
            + children.split_whitespace().map(cpu_seconds).filter(|time| !time.is_nan()).sum::<f64>())
    }

    pub async fn execute(&self, sql: &str) -> Outcome {
        Ok(Target::parse(&self.url())?.connect().await?.batch_execute(sql).await?)
    }

    /// The value of a query with one row and one column.
    pub async fn number(&self, select: &str) -> Outcome<i64> {
        #[derive(QueryableByName)]
        struct Row {
            #[diesel(sql_type = Int8)]
            number: i64,
        }
        let query = diesel::sql_query(format!("SELECT ({select})::bigint AS number"));
        Ok(query.get_result::<Row>(&mut Target::parse(&self.url())?.connect().await?).await?.number)
    }
}

/// The CPU time of a process and of its children that have ended. Only Linux tells.
fn cpu_seconds(pid: &str) -> f64 {
    const TICKS_A_SECOND: f64 = 100.0;
    let Ok(stat) = std::fs::read_to_string(format!("/proc/{pid}/stat")) else { return f64::NAN };
    // After the name, which may hold spaces, the 12th to 15th fields are utime, stime, cutime and cstime.
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    fields.skip(11).take(4).filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>() / TICKS_A_SECOND
}

impl Instance {
    /// Starts a mirror of this server.
    pub fn mirror(&self, folder: &std::path::Path) -> Outcome<Self> {
        let url = format!("http://{}", self.address);
        let child =
            program().env("no_proxy", "127.0.0.1").args(["mirror", &url]).arg(folder).stdout(Stdio::null()).spawn()?;
        Ok(Self { address: String::new(), child })
    }

    /// Waits for it to succeed. Returns its peak memory and its CPU time.
    pub async fn finish(&mut self) -> Outcome<(f64, f64)> {
        let mut used = (0.0, 0.0);
        loop {
            used = (self.peak_memory().max(used.0), self.cpu().max(used.1));
            match self.child.try_wait()? {
                None => tokio::time::sleep(std::time::Duration::from_millis(20)).await,
                Some(status) if status.success() => return Ok(used),
                Some(status) => return Err(format!("the program ended with {status}").into()),
            }
        }
    }

    /// The CPU time that it has used so far, in seconds.
    pub fn cpu(&self) -> f64 {
        cpu_seconds(&self.child.id().to_string())
    }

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

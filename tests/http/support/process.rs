//! The program itself, as a child process.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use super::Client;

/// The binary, with none of the settings that the test run may have.
pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_paper-referee"));
    let is_setting =
        |name: &str| name == "DATABASE_URL" || (name.starts_with("REFEREE_") && name != "REFEREE_POSTGRES_BIN");
    for (name, _) in std::env::vars_os().filter(|(name, _)| is_setting(&name.to_string_lossy())) {
        command.env_remove(name);
    }
    command.stdin(Stdio::null());
    command
}

/// A serving process, killed when it is dropped.
pub struct Process {
    pub url: String,
    pub child: Child,
}

impl Process {
    /// On a free port and with rate limits off, unless the flags say otherwise. Returns once it serves.
    pub fn serve(flags: &[&str]) -> Self {
        let usual = [
            ("REFEREE_LISTEN", "127.0.0.1:0"),
            ("REFEREE_RATE_LIMITS", "off"),
            ("REFEREE_POOL_SIZE", "4"),
            ("REFEREE_LOG", "error"),
        ];
        Self::start(program().envs(usual).env("REFEREE_WORKERS", "1").args(flags))
    }

    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let url = lines.find_map(|line| line.strip_prefix("Listening on ").map(str::to_owned));
        Self { url: url.expect("the server ended before it listened"), child }
    }

    pub fn anonymous(&self) -> Client {
        Client::new(&self.url)
    }

    /// The most memory that the process has held so far.
    #[cfg(target_os = "linux")]
    pub fn peak_megabytes(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        line.trim().trim_end_matches(" kB").parse::<u64>().unwrap() / 1024
    }

    pub async fn player(&self, name: &str) -> Client {
        self.anonymous().register(serde_json::json!({"username": name, "password": super::PASSWORD})).await
    }

    pub async fn until_ready(&self) {
        let client = self.anonymous();
        super::eventually("readiness", async || (client.get("/readyz").await.status == 200).then_some(())).await;
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

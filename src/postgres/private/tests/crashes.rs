use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::{Pid, getpgid, getpgrp};

use super::*;

const SERVE_IN: &str = "PAPER_REFEREE_TEST_SERVE_IN";
const ENDLESS_QUERY: &str = "DO 'BEGIN LOOP END LOOP; END'";

fn pid_file(data_dir: &Path) -> PathBuf {
    data_dir.join("postgres/data/postmaster.pid")
}

fn postmaster(data_dir: &Path) -> Pid {
    Pid::from_raw(fs::read_to_string(pid_file(data_dir)).unwrap().lines().next().unwrap().parse().unwrap())
}

/// Killed when dropped, so that a failed test leaves no process behind.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Serves from another process, one that can be killed: a second run of the calling test, which never gets past here.
fn serve_in_another_process() -> (Process, TempDir, String) {
    if let Some(data_dir) = std::env::var_os(SERVE_IN) {
        let _postgres = start(data_dir.as_ref());
        let _ = std::io::stdin().read_line(&mut String::new());
        std::process::exit(0);
    }
    let dir = prepared_dir();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", std::thread::current().name().unwrap()]).env(SERVE_IN, dir.path());
    command.envs([("PGDATESTYLE", "German"), ("PGPORT", "1"), ("LC_ALL", "no_SUCH.locale")]);
    let server = Process(command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap());
    eventually(|| running_url(dir.path()).is_some());
    let url = running_url(dir.path()).unwrap();
    sql(&url, "CREATE TABLE kept AS SELECT 42 AS answer");
    (server, dir, url)
}

/// Occupies a backend in a way that keeps it from noticing its postmaster's death.
fn keep_a_backend_busy(url: &str) {
    let own_url = url.to_owned();
    std::thread::spawn(move || try_sql(&own_url, ENDLESS_QUERY));
    eventually(|| sql(url, "SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'DO %'") == "1");
}

#[test]
fn a_killed_postmaster_is_restarted_even_if_a_backend_lingers() {
    let dir = prepared_dir();
    let postgres = start(dir.path());
    let url = postgres.url();
    sql(&url, "CREATE TABLE kept AS SELECT 42 AS answer");
    keep_a_backend_busy(&url);
    let killed = postmaster(dir.path());
    kill(killed, Signal::SIGKILL).unwrap();
    eventually(|| try_sql(&url, "SELECT answer FROM kept").is_ok());
    assert_ne!(postmaster(dir.path()), killed);
}

#[test]
fn a_start_right_after_our_process_was_killed_finds_the_data() {
    let (mut server, dir, _) = serve_in_another_process();
    server.0.kill().unwrap();
    assert_eq!(sql(&start(dir.path()).url(), "SELECT answer FROM kept"), "42");
}

#[test]
fn a_start_right_after_both_processes_were_killed_finds_the_data() {
    let (mut server, dir, url) = serve_in_another_process();
    keep_a_backend_busy(&url);
    kill(postmaster(dir.path()), Signal::SIGKILL).unwrap();
    server.0.kill().unwrap();
    assert_eq!(sql(&start(dir.path()).url(), "SELECT answer FROM kept"), "42");
}

#[cfg(target_os = "linux")]
#[test]
fn postgres_shuts_down_when_our_process_is_killed() {
    let (server, dir, _) = serve_in_another_process();
    drop(server);
    eventually(|| !pid_file(dir.path()).exists());
    assert_eq!(running_url(dir.path()), None);
}

#[test]
fn postgres_shares_neither_our_environment_nor_our_process_group() {
    let (server, dir, url) = serve_in_another_process();
    assert_eq!(sql(&url, "SHOW DateStyle"), "ISO, MDY");
    assert_ne!(getpgid(Some(postmaster(dir.path()))).unwrap(), getpgrp());
    drop(server);
    start(dir.path()).stop();
}

#[test]
fn postgres_outlives_the_thread_that_started_it() {
    let dir = prepared_dir();
    let postgres = std::thread::scope(|scope| scope.spawn(|| start(dir.path())).join().unwrap());
    assert_eq!(sql(&postgres.url(), "SELECT pg_sleep(0.2); SELECT 1"), "1");
    assert!(!fs::read_to_string(dir.path().join("postgres.log")).unwrap().contains("shutdown request"));
}

#[test]
fn stale_locks_that_name_a_stranger_neither_stop_us_nor_harm_it() {
    let dir = prepared_dir();
    let mut stranger = Process(real_programs().1.command(Path::new("sleep")).arg("600").spawn().unwrap());
    for lock in [pid_file(dir.path()), dir.path().join("postgres/.s.PGSQL.5432.lock")] {
        fs::write(lock, format!("{}\n", stranger.0.id())).unwrap();
    }
    start(dir.path()).stop();
    assert!(stranger.0.try_wait().unwrap().is_none());
}

#[test]
fn a_postgres_started_by_hand_is_left_alone() {
    let dir = open_temp_dir();
    fs::write(copy_cluster(dir.path()).join("postgresql.auto.conf"), "listen_addresses = ''\n").unwrap();
    let _by_hand = HandStarted::start(dir.path()).unwrap();
    let running = postmaster(dir.path());
    assert_one_line(try_start(dir.path()).unwrap_err(), &["another postmaster", &running.to_string()]);
    assert_eq!(postmaster(dir.path()), running);
}

#[test]
fn a_half_finished_initdb_is_done_again() {
    let dir = temp_dir();
    let unfinished = dir.path().join("postgres/data.new");
    fs::create_dir_all(unfinished.join("base")).unwrap();
    fs::write(unfinished.join("PG_VERSION"), "1").unwrap();
    sql(&start(dir.path()).url(), "CREATE DATABASE another");
    assert!(!unfinished.exists());
}

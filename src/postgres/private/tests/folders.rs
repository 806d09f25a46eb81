use std::os::unix::fs::MetadataExt;

use super::super::log::{LONGEST_LOG, PostgresLog};
use super::*;
use crate::postgres::connect::Target;

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().mode() & 0o777
}

#[test]
fn data_outlives_a_clean_stop() {
    let dir = prepared_dir();
    let postgres = start(dir.path());
    sql(&postgres.url(), "CREATE TABLE kept AS SELECT 'Ґанок' AS word");
    postgres.stop();
    assert!(!dir.path().join("postgres/data/postmaster.pid").exists());

    let postgres = start(dir.path());
    assert_eq!(sql(&postgres.url(), "SELECT word FROM kept"), "Ґанок");
    assert!(!fs::read_to_string(dir.path().join("postgres.log")).unwrap().contains("recovery"));
}

#[test]
fn the_server_is_durable_and_private_whatever_its_configuration_says() {
    let dir = temp_dir();
    let data = copy_cluster(dir.path());
    fs::write(data.join("postgresql.auto.conf"), "fsync = off\nlisten_addresses = 'localhost'\n").unwrap();
    let postgres = start(dir.path());
    let show = |setting| sql(&postgres.url(), &format!("SHOW {setting}"));
    assert_eq!(["fsync", "listen_addresses", "server_encoding"].map(show), ["on", "", "UTF8"]);
    assert_eq!(sql(&postgres.url(), "SELECT datcollate FROM pg_database WHERE datname = current_database()"), "C");
    assert_eq!([dir.path(), &dir.path().join("postgres")].map(mode), [0o700; 2]);
}

#[test]
fn a_folder_serves_one_server_and_tells_others_its_url() {
    let dir = prepared_dir();
    assert_eq!(running_url(dir.path()), None);
    let postgres = start(dir.path());
    assert_one_line(try_start(dir.path()).unwrap_err(), &["another paper-referee", "REFEREE_DATA_DIR"]);
    assert_eq!(running_url(dir.path()), Some(postgres.url()));
    drop(postgres);
    assert_eq!(running_url(dir.path()), None);
}

#[test]
fn a_folder_may_have_any_name() {
    let dir = open_temp_dir();
    for name in ["мої ігри & 100%", "one, \"two\"", &"long".repeat(40)] {
        let data_dir = dir.path().join(name);
        copy_cluster(&data_dir);
        let postgres = start(&data_dir);
        assert_eq!(sql(&postgres.url(), "SELECT 1"), "1");
        Target::parse(&postgres.url()).unwrap();
        let spare = fs::read_link(data_dir.join("socket")).ok();
        assert!(spare.iter().all(|spare| mode(spare) == 0o700));
        postgres.stop();
        assert!(spare.iter().all(|spare| !spare.exists()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_below_a_closed_one_works_and_opens_nothing_else_to_postgres() {
    let closed = temp_dir();
    let data_dir = closed.path().join("project/games");
    copy_cluster(&data_dir);
    fs::write(closed.path().join("project/notes"), "ours").unwrap();
    let postgres = start(&data_dir);
    let notes = try_sql(&postgres.url(), "COPY (SELECT 1 WHERE false) TO PROGRAM 'test -r ../../../notes'");
    assert_eq!(notes.is_err(), super::super::user::we_are_root());
    assert_eq!(mode(closed.path()), 0o700);
}

#[test]
fn a_relative_folder_is_created_with_its_parents() {
    let dir = temp_dir();
    let up_to_root: PathBuf = std::env::current_dir().unwrap().components().skip(1).map(|_| "..").collect();
    let folder = DataFolder::lock(&up_to_root.join(dir.path().strip_prefix("/").unwrap()).join("a/b")).unwrap();
    assert_eq!(folder.path(), dir.path().canonicalize().unwrap().join("a/b"));
}

#[test]
fn a_file_in_the_place_of_the_folder_is_reported() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_one_line(try_start(file.path()).unwrap_err(), &["cannot use", "REFEREE_DATA_DIR"]);
}

#[test]
fn a_failed_start_quotes_postgres() {
    let dir = temp_dir();
    fs::write(copy_cluster(dir.path()).join("postgresql.auto.conf"), "shared_buffers = 'plenty'\n").unwrap();
    assert_one_line(try_start(dir.path()).unwrap_err(), &["shared_buffers", "postgres.log"]);
}

#[test]
fn a_wrong_folder_of_programs_is_reported() {
    let dir = temp_dir();
    let error = PrivatePostgres::start(dir.path(), Some(dir.path())).unwrap_err();
    assert_one_line(error, &["REFEREE_POSTGRES_BIN", "no `postgres`"]);
}

#[test]
fn data_of_another_version_asks_for_that_version() {
    let dir = temp_dir();
    fs::create_dir_all(dir.path().join("postgres/data")).unwrap();
    fs::write(dir.path().join("postgres/data/PG_VERSION"), "99\n").unwrap();
    assert_one_line(PrivatePostgres::start(dir.path(), None).unwrap_err(), &["Postgres 99", "install"]);
}

#[test]
fn a_long_log_is_moved_aside() {
    let dir = temp_dir();
    let log = PostgresLog::open(dir.path()).unwrap();
    for filler in [b'a', b'b'] {
        let output = vec![filler; LONGEST_LOG as usize + 1];
        fs::write(dir.path().join("postgres.log"), &output).unwrap();
        log.trim();
        assert_eq!(log.end(), 0);
        assert!(fs::read(dir.path().join("postgres.log.old")).unwrap() == output);
    }
}

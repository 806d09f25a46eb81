//! Postgres's own output. It writes straight to a file, since a pipe would break if we were killed.

use std::fs::{File, OpenOptions};
use std::io::{self, Seek};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::error::{PrivateError, at, one_line};
use super::folder::open_own_file;

pub(super) const LONGEST_LOG: u64 = 4 << 20;
const LONGEST_TAIL: u64 = 16 << 10;

pub(super) struct PostgresLog {
    path: PathBuf,
    file: File,
}

impl PostgresLog {
    pub fn open(data_dir: &Path) -> Result<Self, PrivateError> {
        let path = data_dir.join("postgres.log");
        let file = open_own_file(&path, OpenOptions::new().append(true)).map_err(at(&path))?;
        Ok(Self { path, file })
    }

    pub fn capture(&self, command: &mut Command) -> io::Result<()> {
        command.stdout(self.file.try_clone()?).stderr(self.file.try_clone()?);
        Ok(())
    }

    pub fn end(&self) -> u64 {
        self.file.metadata().map_or(0, |metadata| metadata.len())
    }

    /// Moves a long log to `postgres.log.old`: by copying, as Postgres keeps the file open.
    pub fn trim(&self) {
        if self.end() > LONGEST_LOG {
            // On a full disk the copy fails, and emptying the log matters all the more.
            let _ = self.copy_to_old();
            let _ = self.file.set_len(0);
        }
    }

    fn copy_to_old(&self) -> io::Result<u64> {
        let mut old =
            open_own_file(&self.path.with_extension("log.old"), OpenOptions::new().write(true).truncate(true))?;
        (&self.file).rewind()?;
        io::copy(&mut &self.file, &mut old)
    }

    /// A failed start, with the cause that was logged after `since`, or else with `fallback`.
    pub fn failure(&self, since: u64, fallback: impl ToString) -> PrivateError {
        let end = self.end();
        let from = since.max(end.saturating_sub(LONGEST_TAIL));
        let mut tail = vec![0; end.saturating_sub(from) as usize];
        let logged =
            self.file.read_exact_at(&mut tail, from).ok().and_then(|()| cause(&String::from_utf8_lossy(&tail)));
        PrivateError::Start { cause: logged.unwrap_or_else(|| fallback.to_string()), log: self.path.clone() }
    }
}

/// The first error in the output, with its detail and hint.
fn cause(output: &str) -> Option<String> {
    let after = |line: &str, labels: &[&str]| labels.iter().find_map(|label| Some(one_line(line.split_once(label)?.1)));
    let error_labels = ["FATAL: ", "PANIC: ", "error: ", "initdb: ", "postgres: "];
    // A client that connects before Postgres is ready is logged as FATAL too, and is not the cause.
    let mut lines = output.lines().filter(|line| !line.contains("the database system is"));
    // A bad setting is named in a mere LOG line; the FATAL one after it names only the file.
    let bad_setting = |line: &str| after(line, &["LOG: "]).filter(|message| message.contains(" parameter \""));
    let first = lines.find_map(|line| after(line, &error_labels).or_else(|| bad_setting(line)))?;
    let more = lines.map_while(|line| after(line, &["DETAIL: ", "HINT: ", "detail: ", "hint: "]));
    Some(std::iter::once(first).chain(more).collect::<Vec<_>>().join("; "))
}

//! The backup file. It is text, and read and written a line at a time.
//!
//! ```text
//! paper-referee backup 1
//! {"taken_at": …, "migrations": […], "tables": [{"name": …, "columns": […]}, …]}
//! the rows of the first table, in the text format of COPY
//! \.
//! …
//! sha256 <of all that comes before this line>
//! ```

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::{BackupError, SavedTable};

const TITLE: &str = "paper-referee backup ";
const FORMAT: u32 = 1;
/// COPY doubles every backslash in a value, so no row looks like this.
const END_OF_TABLE: &[u8] = b"\\.\n";
/// Far more than any row takes. It keeps a damaged file from being read into memory whole.
const LONGEST_LINE: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
pub struct BackupHeader {
    pub taken_at: chrono::DateTime<chrono::Utc>,
    pub migrations: Vec<String>,
    pub tables: Vec<SavedTable>,
}

fn last_line(sum: &Sha256) -> String {
    format!("sha256 {}\n", hex::encode(sum.clone().finalize()))
}

/// Writes under a temporary name, to a file that only its owner can read. Dropped unfinished, it leaves nothing.
pub struct BackupWriter {
    path: PathBuf,
    file: BufWriter<NamedTempFile>,
    sum: Sha256,
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl BackupWriter {
    pub fn create(path: &Path, header: &BackupHeader) -> Result<Self, BackupError> {
        let failed = |error| BackupError::Write(path.to_owned(), error);
        // Renaming would replace a device or a link, and not write to it.
        if path.symlink_metadata().is_ok_and(|existing| !existing.is_file()) {
            return Err(failed(io::Error::other("it is not a plain file")));
        }
        let file = NamedTempFile::with_prefix_in(".unfinished-backup-", folder_of(path)).map_err(failed)?;
        let header = serde_json::to_string(header).map_err(|error| failed(error.into()))?;
        let mut writer = Self { path: path.to_owned(), file: BufWriter::new(file), sum: Sha256::new() };
        writer.write(format!("{TITLE}{FORMAT}\n{header}\n").as_bytes())?;
        Ok(writer)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), BackupError> {
        self.sum.update(bytes);
        self.file.write_all(bytes).map_err(|error| BackupError::Write(self.path.clone(), error))
    }

    pub fn end_table(&mut self) -> Result<(), BackupError> {
        self.write(END_OF_TABLE)
    }

    /// Returns once the file is on the disk under its own name.
    pub fn finish(mut self) -> Result<(), BackupError> {
        self.write(last_line(&self.sum).as_bytes())?;
        let publish = || {
            let file = self.file.into_inner()?;
            file.as_file().sync_all()?;
            file.persist(&self.path)?;
            if cfg!(unix) { File::open(folder_of(&self.path))?.sync_all() } else { Ok(()) }
        };
        publish().map_err(|error| BackupError::Write(self.path.clone(), error))
    }
}

pub struct BackupReader {
    path: PathBuf,
    file: BufReader<File>,
    line: Vec<u8>,
    sum: Sha256,
}

impl BackupReader {
    pub fn open(path: &Path) -> Result<(Self, BackupHeader), BackupError> {
        let file = File::open(path).map_err(|error| BackupError::Read(path.to_owned(), error))?;
        let mut reader =
            Self { path: path.to_owned(), file: BufReader::new(file), line: Vec::new(), sum: Sha256::new() };
        let title = String::from_utf8_lossy(reader.read_line()?);
        match title.strip_prefix(TITLE).and_then(|format| format.trim().parse::<u32>().ok()) {
            Some(FORMAT) => {}
            Some(format) if format > FORMAT => return Err(BackupError::Newer(path.to_owned())),
            _ => return Err(BackupError::Foreign(path.to_owned())),
        }
        let header = serde_json::from_slice(reader.read_line()?).map_err(|_| BackupError::Damaged(path.to_owned()))?;
        Ok((reader, header))
    }

    /// Empty at the end of the file.
    fn read_line(&mut self) -> Result<&[u8], BackupError> {
        self.line.clear();
        let read = (&mut self.file).take(LONGEST_LINE).read_until(b'\n', &mut self.line);
        read.map_err(|error| BackupError::Read(self.path.clone(), error))?;
        self.sum.update(&self.line);
        Ok(&self.line)
    }

    /// The next row with its line feed, or `None` at the end of a table.
    pub fn row(&mut self) -> Result<Option<&[u8]>, BackupError> {
        if !self.read_line()?.ends_with(b"\n") {
            return Err(BackupError::Damaged(self.path.clone()));
        }
        Ok((self.line != END_OF_TABLE).then_some(&self.line))
    }

    /// Verifies the checksum, after the last table. Until it passes, nothing that was read can be trusted.
    pub fn finish(mut self) -> Result<(), BackupError> {
        let expected = last_line(&self.sum);
        let is_whole = self.read_line()? == expected.as_bytes() && self.read_line()?.is_empty();
        if is_whole { Ok(()) } else { Err(BackupError::Damaged(self.path)) }
    }
}

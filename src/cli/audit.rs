use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;

use super::{complain, say};
use crate::base::{json, typed};
use crate::referee::audit::{Audit, Signature, Submission, Verdict};
use crate::referee::receipt::Jwks;

pub const EXIT_CODES: &str = "Exit codes:
  0  intact, and no finding
  1  a finding or a fault
  2  the input cannot be used
  3  as 0, but a seat is unverified, or the log's signature was not checked";

#[derive(Args)]
pub struct Options {
    /// A POST /v1/audits body, or the bare log or record. `-` is standard input
    file: PathBuf,
    /// Print the audit as JSON
    #[arg(long)]
    json: bool,
    /// The server's /.well-known/jwks.json, to check the receipts with
    #[arg(long, value_name = "FILE")]
    jwks: Option<PathBuf>,
}

pub fn run(options: &Options) -> ExitCode {
    let audit = match judge(options) {
        Ok(audit) => audit,
        Err(cause) => {
            complain(cause);
            return ExitCode::from(2);
        }
    };
    if options.json {
        say(serde_json::to_string_pretty(&audit).unwrap_or_default())
    } else {
        say(&audit)
    }
    let unverified = audit.seats.iter().any(|seat| seat.verdict == Verdict::Unverified);
    ExitCode::from(match () {
        () if !audit.intact || !audit.findings.is_empty() => 1,
        () if unverified || (!audit.of_record && audit.signature != Signature::Valid) => 3,
        () => 0,
    })
}

fn judge(options: &Options) -> Result<Audit, String> {
    let keys = |path: &Path| json::read::<Jwks>(&read(path)?).map_err(|refusal| about(path, refusal));
    let keys = options.jwks.as_deref().map(keys).transpose()?;
    crate::audit(&read(&options.file)?, keys.as_ref()).map_err(|refusal| about(&options.file, refusal))
}

/// Reads at most one byte over the size limit, which is enough to know that a file is too large.
fn read(path: &Path) -> Result<Vec<u8>, String> {
    let source: io::Result<Box<dyn Read>> = if path == Path::new("-") {
        Ok(Box::new(io::stdin()))
    } else {
        File::open(path).map(|file| Box::new(file) as _)
    };
    let mut bytes = Vec::new();
    let read = source.and_then(|source| source.take(Submission::MOST_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| about(path, error))
}

fn about(path: &Path, cause: impl std::fmt::Display) -> String {
    format!("{}: {cause}", typed::printable(&path.to_string_lossy()))
}

//! `paper-referee audit`, for one log or record.

mod export;

use std::convert::Infallible;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use flate2::read::MultiGzDecoder;
use serde::Serialize;

use super::{complain, say};
use crate::ProofCheck;
use crate::base::{Locale, Refusal, Translate, json, typed};
use crate::referee::audit::{Audit, Signature, Submission, Verdict};
use crate::referee::receipt::Jwks;
use crate::referee::tlog::{Proof, verifier_key};

pub const EXIT_CODES: &str = "Exit codes:
  0  intact, and no finding
  1  a finding or a fault
  2  the input, or a line of it, cannot be used
  3  as 0, but a seat is unverified, or a signature was not checked";

#[derive(Args)]
pub struct Options {
    /// A POST /v1/audits body, the bare log or record, or an NDJSON export of logs. `-` is standard input
    file: PathBuf,
    /// Print the audit as JSON. For an export, print one audit a line
    #[arg(long)]
    json: bool,
    /// The server's /.well-known/jwks.json, to check the receipts and the proof with
    #[arg(long, value_name = "FILE")]
    jwks: Option<PathBuf>,
    /// The game's /v1/games/{id}/proof, to check that this log is the one in the server's archive
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// The language of the report: en, uk or ru
    #[arg(long, default_value = "en", value_parser = locale)]
    lang: Locale,
}

fn locale(tag: &str) -> Result<Locale, Infallible> {
    Ok(Locale::of_tag(tag).unwrap_or(Locale::English))
}

impl Options {
    fn said(&self, refusal: Refusal) -> String {
        refusal.translated(self.lang).detail
    }
}

/// From the best to the worst. An export has the worst outcome of its lines.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Clean,
    Unverified,
    Found,
    Unusable,
}

impl Outcome {
    fn of(audit: &Audit) -> Self {
        let unverified = audit.seats.iter().any(|seat| seat.verdict == Verdict::Unverified);
        match () {
            () if !audit.intact || !audit.findings.is_empty() => Self::Found,
            () if unverified || (!audit.of_record && audit.signature != Signature::Valid) => Self::Unverified,
            () => Self::Clean,
        }
    }
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    audit: Audit,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<ProofCheck>,
}

pub fn run(options: &Options) -> ExitCode {
    ExitCode::from(match judge(options).map_err(complain).unwrap_or(Outcome::Unusable) {
        Outcome::Clean => 0,
        Outcome::Found => 1,
        Outcome::Unusable => 2,
        Outcome::Unverified => 3,
    })
}

fn judge(options: &Options) -> Result<Outcome, String> {
    let keys =
        |path: &Path| json::read::<Jwks>(&read_start(path)?.0).map_err(|refusal| about(path, options.said(refusal)));
    let keys = options.jwks.as_deref().map(keys).transpose()?;
    let proof = |path: &Path| Proof::read(&read_start(path)?.0).map_err(|refusal| about(path, options.said(refusal)));
    let proof = options.proof.as_deref().map(proof).transpose()?;

    let (start, rest) = read_start(&options.file)?;
    let audit = match (export::is_export(&options.file, &start), &proof) {
        (true, None) => return export::judge(Cursor::new(start).chain(rest), keys.as_ref(), options),
        (true, Some(proof)) => {
            export::audit_of(Cursor::new(start).chain(rest), proof.entry.game_id(), keys.as_ref(), options)
        }
        (false, _) => crate::audit(&start, keys.as_ref()).map_err(|refusal| options.said(refusal)),
    };
    let mut audit = audit.map_err(|cause| about(&options.file, cause))?;
    let check = |(proof, path): (Proof, &Path)| {
        let known = keys.iter().flat_map(|jwks| &jwks.keys).map(|key| verifier_key(&proof.checkpoint.head.origin, key));
        let known: Vec<String> = known.filter(|key| crate::referee::tlog::key_of_verifier(key).is_some()).collect();
        proof.check(&known, Some(&audit)).map_err(|refusal| about(path, options.said(refusal)))
    };
    let proof = proof.zip(options.proof.as_deref()).map(check).transpose()?;
    audit.add_faults(proof.iter().flat_map(|proof| proof.faults.clone()));
    audit.translate(options.lang);

    let of_proof = if proof.as_ref().is_none_or(|proof| proof.valid) { Outcome::Clean } else { Outcome::Unverified };
    let outcome = Outcome::of(&audit).max(of_proof);
    if options.json {
        say(serde_json::to_string_pretty(&Report { audit, proof }).unwrap_or_default());
    } else {
        say(audit);
        proof.into_iter().for_each(|proof| say(proof.line().render(&options.lang)));
    }
    Ok(outcome)
}

/// Reads at most one byte over the size limit of a log, which is enough to know that a file is too large for one.
/// Returns the rest of the file too.
fn read_start(path: &Path) -> Result<(Vec<u8>, Box<dyn Read>), String> {
    let open = || File::open(path).map_err(|error| about(path, error));
    let mut source: Box<dyn Read> = match path.extension() {
        _ if path == Path::new("-") => Box::new(io::stdin()),
        Some(extension) if extension == "gz" => Box::new(MultiGzDecoder::new(open()?)),
        _ => Box::new(open()?),
    };
    let mut bytes = Vec::new();
    let read = source.by_ref().take(Submission::MOST_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map(|_| (bytes, source)).map_err(|error| about(path, error))
}

fn about(path: &Path, cause: impl std::fmt::Display) -> String {
    format!("{}: {cause}", typed::printable(&path.to_string_lossy()))
}

//! `paper-referee audit`, for an export: one log a line, bare or with its entry of the archive.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{Options, Outcome, about};
use crate::base::{GameId, Refusal, Translate, json, text};
use crate::cli::{complain, say};
use crate::referee::audit::{Audit, Submission};
use crate::referee::receipt::Jwks;
use crate::referee::tlog::ArchiveLine;

/// What a line is, read without its log.
#[derive(Deserialize)]
struct Outline {
    game_id: Option<GameId>,
    entry: Option<EntryOutline>,
    events: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct EntryOutline {
    game_id: GameId,
}

#[derive(Serialize)]
struct AuditLine<'a> {
    game_id: Option<GameId>,
    #[serde(flatten)]
    audit: &'a Audit,
}

/// The lines that are not blank, with their numbers. One that is too long for a log is cut off just past that length.
fn lines(file: impl Read) -> impl Iterator<Item = io::Result<(usize, Vec<u8>)>> {
    let mut text = BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file));
    let mut next_line = move || {
        let mut line = Vec::new();
        text.by_ref().take(Submission::MOST_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
        if !line.ends_with(b"\n") {
            text.skip_until(b'\n')?;
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    };
    let numbered = (1..).map_while(move |number| next_line().transpose().map(|line| line.map(|line| (number, line))));
    numbered.filter(|line| !matches!(line, Ok((_, line)) if line.trim_ascii().is_empty()))
}

/// Whether the file is named as an export, or has an entry of the archive on a line, or a whole log and more.
pub fn is_export(path: &Path, start: &[u8]) -> bool {
    let is_named = [".ndjson", ".ndjson.gz"].iter().any(|ending| path.to_string_lossy().ends_with(ending));
    let is_one_document = json::read::<IgnoredAny>(start).is_ok();
    let mut outlines = lines(start).map_while(Result::ok).filter_map(|(_, line)| serde_json::from_slice(&line).ok());
    is_named || outlines.any(|line: Outline| line.entry.is_some() || (line.events.is_some() && !is_one_document))
}

/// A redaction has no audit.
fn audit_line(number: usize, line: &[u8], keys: Option<&Jwks>, options: &Options) -> Result<Option<Audit>, String> {
    let audit = match serde_json::from_slice(line) {
        Ok(Outline { entry: Some(_), .. }) => json::read::<ArchiveLine>(line).and_then(|line| line.audit(keys)),
        _ => crate::audit(line, keys).map(Some),
    };
    let located = |refusal: Refusal| options.said(refusal.within(text!("export-line", number = number)));
    Ok(audit.map_err(located)?.map(|audit| audit.translated(options.lang)))
}

pub fn audit_of(file: impl Read, game: GameId, keys: Option<&Jwks>, options: &Options) -> Result<Audit, String> {
    let is_it = |line: Outline| line.entry.map(|entry| entry.game_id).or(line.game_id) == Some(game);
    for line in lines(file) {
        let (number, line) = line.map_err(|error| error.to_string())?;
        if serde_json::from_slice(&line).is_ok_and(is_it)
            && let Some(audit) = audit_line(number, &line, keys, options)?
        {
            return Ok(audit);
        }
    }
    Err(text!("export-lacks-game", game = game).render(&options.lang))
}

/// Reports each game that has a finding or a fault, and goes on after a line that cannot be used.
pub fn judge(file: impl Read, keys: Option<&Jwks>, options: &Options) -> Result<Outcome, String> {
    let (mut worst, mut counts, mut redactions) = (Outcome::Clean, [0_u64; 4], 0);
    for line in lines(file) {
        let (number, line) = line.map_err(|error| about(&options.file, error))?;
        let outcome = match audit_line(number, &line, keys, options) {
            Ok(None) => {
                redactions += 1;
                continue;
            }
            Ok(Some(audit)) => {
                let (outcome, game_id) = (Outcome::of(&audit), audit.log.as_ref().map(|log| log.head.game_id));
                if options.json {
                    say(serde_json::to_string(&AuditLine { game_id, audit: &audit }).unwrap_or_default());
                } else if outcome == Outcome::Found {
                    say(format_args!("{audit}\n"));
                }
                outcome
            }
            Err(cause) => {
                complain(about(&options.file, cause));
                Outcome::Unusable
            }
        };
        worst = worst.max(outcome);
        counts[outcome as usize] += 1;
    }
    if !options.json {
        let [clean, unverified, found, unusable] = counts;
        let games = clean + unverified + found;
        let summary = text!(
            "export-summary",
            games = games,
            clean = clean,
            found = found,
            unverified = unverified,
            redactions = redactions,
            unusable = unusable
        );
        say(summary.render(&options.lang));
        if keys.is_none() {
            say(text!("export-unchecked").render(&options.lang));
        }
    }
    Ok(worst)
}

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::{complain, say};
use crate::mirror::Mirror;

pub const EXIT_CODES: &str = "Exit codes:
  0  the server is consistent, though players may have cheated
  1  the server dropped, rewrote or misjudged something; the evidence is in DIR/evidence
  2  it could not be checked";

#[derive(Args)]
pub struct Options {
    /// The server, as in https://games.example.org
    url: String,
    /// The folder of the copy. Each run goes on where the last one stopped
    dir: PathBuf,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    /// Pin this verifier key too. On the first run, pin only such keys and those that they vouch for
    #[arg(long = "trust-key", value_name = "KEY")]
    trusted_keys: Vec<String>,
    /// How many of the entries that were copied earlier to compare with what the server gives now. Runs take them in turn
    #[arg(long, default_value_t = 1000, value_name = "ENTRIES")]
    recheck: u64,
}

pub fn run(options: &Options) -> ExitCode {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} entries, {eta} left");
    let progress = ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let mirror = Mirror::open(&options.url, &options.dir, &options.trusted_keys, &progress);
    let outcome = mirror.and_then(|mirror| mirror.run(options.recheck));
    progress.finish_and_clear();
    match outcome {
        // A fault that is proven outweighs whatever could not be checked.
        Ok((summary, obstacle)) if summary.consistent || summary.counts.faults > 0 => {
            say(if options.json {
                serde_json::to_string_pretty(&summary).unwrap_or_default()
            } else {
                summary.to_string()
            });
            obstacle.into_iter().for_each(complain);
            ExitCode::from(u8::from(!summary.consistent))
        }
        outcome => {
            outcome.map_or_else(Some, |(_, obstacle)| obstacle).into_iter().for_each(complain);
            ExitCode::from(2)
        }
    }
}

//! The referee of the paper-referee server, as a library: audit a game, or check a fleet or a word.
//!
//! None of it needs a server, a database or a network.
//!
//! ```
//! use paper_referee::{Seat, Violation};
//!
//! let record = r#"{"kind": "hangman", "hangman": {"rules": {"language": "en"}, "sheet": "gallows",
//!     "moves": [{"letter": "l", "positions": []}]}}"#;
//! let audit = paper_referee::audit(record.as_bytes(), None)?;
//!
//! assert_eq!(audit.findings[0].code, Violation::FalseAnswer);
//! assert_eq!(audit.result.and_then(|result| result.winner), Some(Seat::One));
//! println!("{audit}");
//! # Ok::<(), paper_referee::Refusal>(())
//! ```
//!
//! With `default-features = false` the crate leaves out the server, and needs no async runtime and no C compiler.

// The core also holds and re-exports what only the server calls, such as the ratings. The default build still warns.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports, unused_macros))]

#[cfg(feature = "server")]
mod api;
#[cfg(feature = "server")]
mod app;
mod base;
#[cfg(feature = "server")]
mod cli;
#[cfg(feature = "server")]
mod config;
mod games;
#[cfg(feature = "server")]
mod mirror;
#[cfg(feature = "server")]
mod postgres;
mod rating;
mod referee;
#[cfg(feature = "server")]
mod service;
#[cfg(feature = "server")]
mod store;
#[cfg(feature = "server")]
mod tournament;

pub use base::{Code, Flaw, Locale, Refusal, Translate, Violation, WordFault};
pub use games::battleship::{Alphabet, BattleshipRules, FieldSize, FleetCheck, ShipLengths};
pub use games::hangman::{Language, WordCheck};
pub use games::{GameResult, Outcome, Reason, Seat};
pub use referee::audit::{Audit, Fault, FaultCode, SeatVerdict, Signature, Verdict};
pub use referee::receipt::Jwks;
#[cfg(feature = "proofs")]
pub use referee::tlog::{Entry, ProofCheck};
pub use referee::{Finding, Step, StepCode};

use games::battleship::Fleet;

/// Judges an exported log or the record of a game played elsewhere.
///
/// `file` is JSON in UTF-8 or UTF-16: the body of `POST /v1/audits`, or the bare log or record. `keys` is the server's
/// `/.well-known/jwks.json`, read with `serde_json`. Without it a log's signature is [`Signature::Unchecked`].
///
/// # Errors
///
/// If the file cannot be read, or is of a later release. A log that was tampered with is no error, but has
/// [`Audit::faults`].
///
/// ```
/// let record = r#"{"kind": "battleship", "battleship": {"moves": [{"seat": 0, "cell": "Я1", "answer": "miss"}]}}"#;
/// let refusal = paper_referee::audit(record.as_bytes(), None).unwrap_err();
///
/// assert_eq!(refusal.code, paper_referee::Code::InvalidCell);
/// assert!(refusal.detail.starts_with("Move 1"));
/// ```
pub fn audit(file: &[u8], keys: Option<&Jwks>) -> Result<Audit, Refusal> {
    referee::audit::Submission::from_file(file)?.audit(keys)
}

/// Checks a proof that a game is in a server's public archive, as `GET /v1/games/{id}/proof` gives one.
///
/// `keys` are the `keys` of the server's `GET /v1/archive`. With the [`audit`] of a log, it also checks that the log is
/// intact, and is the one that the archive holds. It needs the feature `proofs`.
///
/// # Errors
///
/// If the proof or a key cannot be read, or the log is of another game. A false proof is no error, but is not
/// [`ProofCheck::valid`].
#[cfg(feature = "proofs")]
pub fn verify_proof(proof: &[u8], keys: &[String], log: Option<&Audit>) -> Result<ProofCheck, Refusal> {
    referee::tlog::Proof::read(proof)?.check(keys, log)
}

/// The seal of a sheet, as lower-case hex. A paper game takes it in place of the sheet until that is revealed.
///
/// # Errors
///
/// If the salt is not up to 128 hex digits. The server would refuse it when the sheet is revealed.
pub fn seal(game: uuid::Uuid, seat: Seat, salt: &str, sheet: &str) -> Result<String, Refusal> {
    referee::seal::check_salt(salt)?;
    Ok(referee::seal::sheet_seal(base::GameId(game), seat, salt, sheet))
}

/// Checks a fleet that is drawn as a grid, and lists everything that is wrong with it.
///
/// ```
/// use paper_referee::{BattleshipRules, Violation, check_fleet};
///
/// let grid = "
///     #.#.#.#.#.
///     #.#.#.#.#.
///     #.#.#.....
///     #.........
///     .#........
///     ....#.#.#.
///     #.........
///     #.........
///     ..........
///     ..........";
/// let mut rules = BattleshipRules::default();
/// let check = check_fleet(&rules, grid);
/// assert_eq!(check.violations[0].code, Violation::ShipsTouch);
/// assert_eq!(check.violations[0].cells, ["А4", "Б5"]);
///
/// rules.corner_touch = true;
/// assert!(check_fleet(&rules, grid).legal);
/// ```
pub fn check_fleet(rules: &BattleshipRules, grid: &str) -> FleetCheck {
    FleetCheck::new(rules, Fleet::read_grid(rules, grid))
}

/// Checks a fleet that is listed ship by ship.
///
/// # Errors
///
/// If a ship names a cell that is not on the field.
///
/// ```
/// let ships = ["А1-А4", "В1-В3", "Д1-Д3", "Ж1-Ж2", "И1-И2", "А6-А7", "В6", "Д6", "Ж6", "И6"];
/// assert!(paper_referee::check_ships(&Default::default(), &ships)?.legal);
/// # Ok::<(), paper_referee::Refusal>(())
/// ```
pub fn check_ships(rules: &BattleshipRules, ships: &[impl AsRef<str>]) -> Result<FleetCheck, Refusal> {
    Fleet::read_ships(rules, ships).map(|reading| FleetCheck::new(rules, reading))
}

/// Checks that a word is a common noun in the nominative singular, or in the plural if it has no singular.
///
/// ```
/// use paper_referee::{Language, WordFault, check_word};
///
/// assert!(check_word(Language::English, "scissors").legal);
/// assert_eq!(check_word(Language::Russian, "Елка").word, "ёлка");
/// assert_eq!(check_word(Language::Ukrainian, "коти").reason, Some(WordFault::Plural));
/// ```
pub fn check_word(language: Language, word: &str) -> WordCheck {
    WordCheck::new(language, true, word)
}

/// For this package's own binary, tests and benchmarks. It may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "server")]
    pub use crate::api::{document, meaning};
    #[cfg(feature = "server")]
    pub use crate::app::{Database, Server, listen};
    #[cfg(feature = "server")]
    pub use crate::cli::{Cli, raise_file_limit, run};
    #[cfg(feature = "server")]
    pub use crate::postgres::connect::Target;
    #[cfg(feature = "server")]
    pub use crate::postgres::private::{PrivateError, PrivatePostgres};

    #[cfg(feature = "server")]
    pub use crate::service::common::Clock;

    pub use crate::base::{AccountId, GameId, Message, json};

    pub mod games {
        pub use crate::games::*;
    }

    #[cfg(feature = "server")]
    pub mod pictures {
        pub use crate::api::pictures::{Highlights, Panel, Scene};
    }

    pub mod referee {
        pub use crate::referee::*;
    }
}

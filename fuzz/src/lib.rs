//! What must hold for any input to the parsers, beside that none of them panics.
//!
//! The manifest of this package is in `fuzz/.package`.

mod mutator;

use paper_referee::internal::{games, referee};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use games::battleship::{Alphabet, BattleshipRules, FieldSize, Fleet, FleetCheck, Notation};
use games::hangman::{Guess, HangmanRules, Language, WordCheck, pattern};
pub use mutator::mutate;
use referee::audit::{Audit, FaultCode, Submission, Verdict};

/// A cell's canonical name is read as the same cell.
pub fn cells(text: &str) {
    for notation in variants().map(|rules| Notation { alphabet: rules.alphabet, size: rules.size }) {
        if let Ok(cell) = notation.parse_cell(text) {
            assert_eq!(notation.parse_cell(&cell.to_string()), Ok(cell));
            assert_eq!(notation.parse_cell(&format!(" {text}\u{200B} ")), Ok(cell));
        }
    }
}

fn variants() -> [BattleshipRules; 4] {
    let loose = BattleshipRules {
        alphabet: Alphabet::Latin,
        corner_touch: true,
        square_ships: true,
        bent_ships: true,
        ..Default::default()
    };
    let small = BattleshipRules { size: FieldSize::try_from(6).unwrap(), ..BattleshipRules::CLASSIC };
    [BattleshipRules::default(), loose, BattleshipRules::CLASSIC, small]
}

/// The grid that the server would keep reads as itself, and is legal if the fleet was.
fn check_kept_grid(rules: &BattleshipRules, check: &FleetCheck) {
    assert!(check.grid.is_some() || !check.legal);
    let Some(grid) = &check.grid else { return };
    let again = FleetCheck::new(rules, Fleet::read_grid(rules, grid));
    // The letters of one illegal ship are read as plain decks, and the server does not keep such a grid.
    assert!(again.grid.as_ref() == Some(grid) || (!check.legal && !grid.contains('B') && rules.side_touch));
    if check.legal {
        assert!(again.legal);
        assert_eq!(grid.matches(|mark| !".\n".contains(mark)).count(), rules.fleet.decks());
    }
}

/// One ship a line.
pub fn ships(text: &str) {
    for rules in variants() {
        if let Ok(reading) = Fleet::read_ships(&rules, &text.lines().collect::<Vec<_>>()) {
            check_kept_grid(&rules, &FleetCheck::new(&rules, reading));
        }
    }
}

pub fn grids(text: &str) {
    for rules in variants() {
        check_kept_grid(&rules, &FleetCheck::new(&rules, Fleet::read_grid(&rules, text)));
    }
}

/// The canonical form of a word, a guess or a pattern is read as itself.
pub fn words(text: &str) {
    for &language in Language::ALL {
        for dictionary in [true, false] {
            let check = WordCheck::new(language, dictionary, text);
            if check.legal {
                assert_eq!(WordCheck::new(language, dictionary, &check.word), check);
            }
        }
        let alphabet = "abcıiσßеё".to_owned().try_into().ok();
        for (show_ends, alphabet, phrases) in [(true, None, false), (false, None, false), (true, alphabet, true)] {
            let rules = HangmanRules { language, show_ends, alphabet, phrases, ..HangmanRules::default() };
            if let Ok(letter) = Guess::parse(&rules, Some(text), None) {
                assert_eq!(Guess::parse(&rules, Some(&letter.to_string()), None), Ok(letter));
            }
            if let Ok(pattern) = pattern::parse(&rules, text) {
                assert_eq!(pattern::parse(&rules, &pattern), Ok(pattern));
            }
        }
    }
}

/// An audit agrees with itself, and can be printed.
fn audit(file: &[u8]) -> Option<Audit> {
    let audit = Submission::from_file(file).and_then(|submission| submission.audit(None)).ok()?;
    assert_eq!(audit.intact, audit.faults.is_empty());
    for seat in &audit.seats {
        assert_eq!(seat.verdict == Verdict::Violated, audit.findings.iter().any(|finding| finding.seat == seat.seat));
    }
    assert!(!audit.to_string().is_empty());
    Some(audit)
}

pub fn records(file: &[u8]) {
    audit(file);
}

/// As it is, and then as a forger would hand it in: numbered and chained again, so that only the replay can object.
pub fn logs(file: &[u8]) {
    audit(file);
    let Some(forged) = serde_json::from_slice(file).ok().and_then(chain_again) else { return };
    let faults = audit(forged.to_string().as_bytes()).map(|audit| audit.faults).unwrap_or_default();
    assert!(faults.iter().all(|fault| !matches!(fault.code, FaultCode::BrokenChain | FaultCode::Gap)), "{faults:?}");
}

fn chain_again(mut log: Value) -> Option<Value> {
    let mut previous = log.get("game_id")?.as_str()?.parse::<uuid::Uuid>().ok()?.to_string();
    log.as_object_mut()?.remove("receipt");
    for (seq, event) in (1..).zip(log.get_mut("events")?.as_array_mut()?) {
        let event = event.as_object_mut()?;
        event.remove("hash");
        event.insert("seq".to_owned(), json!(seq));
        // A fraction may come back from its text as a neighbouring number, and so with another hash.
        if event.values().any(has_fraction) {
            return None;
        }
        previous = hex::encode(Sha256::digest(previous + &serde_json_canonicalizer::to_string(event).ok()?));
        event.insert("hash".to_owned(), json!(previous));
    }
    Some(log)
}

fn has_fraction(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_fraction),
        Value::Object(fields) => fields.values().any(has_fraction),
        _ => value.is_f64(),
    }
}

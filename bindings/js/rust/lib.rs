//! The library as a WebAssembly module, for `index.js`.
//!
//! A call is a request in JSON, followed by any number of files. The host asks `argument` for room for each of them,
//! fills it, and runs `call`. The answer is JSON too.

use std::cell::RefCell;

use paper_referee::internal::games::hangman::WordToCheck;
use paper_referee::internal::games::hangman::lexicon::source::{FILES, provide, take_missing};
use paper_referee::internal::json;
use paper_referee::internal::referee::tlog::key_of_verifier;
use paper_referee::{BattleshipRules, Jwks, Language, Refusal, Seat};
use serde::Deserialize;
use serde_json::{Value, json};
use uuid::Uuid;

thread_local! {
    static ARGUMENTS: RefCell<Vec<Vec<u8>>> = RefCell::default();
    static ANSWER: RefCell<String> = RefCell::default();
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    /// With the log or the record.
    Audit {
        keys: Option<Jwks>,
    },
    CheckGrid {
        grid: String,
        rules: Option<BattleshipRules>,
    },
    CheckShips {
        ships: Vec<String>,
        rules: Option<BattleshipRules>,
    },
    CheckWord(WordToCheck),
    Seal {
        game: Uuid,
        seat: Seat,
        salt: String,
        sheet: String,
    },
    /// With the proof, and perhaps the log.
    VerifyProof {
        keys: Vec<String>,
    },
    /// With the files of the language.
    Lexicon {
        language: Language,
    },
}

fn answer(mut arguments: impl Iterator<Item = Vec<u8>>) -> Result<Value, Refusal> {
    let mut file = || arguments.next().unwrap_or_default();
    Ok(match json::read(&file())? {
        Request::Audit { keys } => json!(paper_referee::audit(&file(), keys.as_ref())?),
        Request::CheckGrid { grid, rules } => json!(paper_referee::check_fleet(&rules.unwrap_or_default(), &grid)),
        Request::CheckShips { ships, rules } => json!(paper_referee::check_ships(&rules.unwrap_or_default(), &ships)?),
        Request::CheckWord(word) => json!(word.check()?),
        Request::Seal { game, seat, salt, sheet } => json!(paper_referee::seal(game, seat, &salt, &sheet)?),
        Request::VerifyProof { keys } => {
            let proof = file();
            let jwks: Vec<_> = keys.iter().filter_map(|key| key_of_verifier(key)).collect();
            let jwks: Jwks = json::shape(&json!({"keys": jwks}))?;
            let audit = arguments.next().map(|log| paper_referee::audit(&log, Some(&jwks))).transpose()?;
            json!(paper_referee::verify_proof(&proof, &keys, audit.as_ref())?)
        }
        Request::Lexicon { language } => json!(provide(language, FILES.map(|_| file())).is_some()),
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn argument(length: usize) -> *mut u8 {
    ARGUMENTS.with_borrow_mut(|arguments| arguments.push_mut(vec![0; length]).as_mut_ptr())
}

/// Returns the length of the answer.
#[unsafe(no_mangle)]
pub extern "C" fn call() -> usize {
    let answer = match (answer(ARGUMENTS.take().into_iter()), take_missing()) {
        (_, Some(language)) => json!({"needs": {"language": language, "files": FILES}}),
        (Ok(result), None) => json!({"result": result}),
        (Err(refusal), None) => json!({"refusal": {"code": refusal.code, "detail": refusal.detail}}),
    };
    ANSWER.set(answer.to_string());
    ANSWER.with_borrow(String::len)
}

#[unsafe(no_mangle)]
pub extern "C" fn answer_start() -> *const u8 {
    ANSWER.with_borrow(|answer| answer.as_ptr())
}

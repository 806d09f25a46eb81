//! A game typed into a form, as the record that `POST /v1/audits` takes.

use serde_json::{Value, json};

use super::form::Form;
use super::paste::move_named;
use crate::base::{Code, Refusal, json, typed};
use crate::referee::audit::{Audit, Submission};

const SKIPPED: [&str; 3] = ["skipped", "пропуск", "пропустил"];
const YES: [&str; 4] = ["yes", "right", "да", "так"];
const NO: [&str; 8] = ["no", "wrong", "miss", "нет", "ні", "мимо", "промах", "-"];

/// A refusal names a record's fields, and the form has its own names for them.
const LABELS: [(&str, &str); 4] = [
    ("`players[0].sheet`", "The field of seat 0"),
    ("`players[1].sheet`", "The field of seat 1"),
    ("Give the word as `sheet`, or its opening mask as `pattern`", "Fill in the word, or its opening mask"),
    ("`pattern`", "opening mask"),
];

pub fn battleship(form: &Form) -> Result<Audit, Refusal> {
    let (lines, moves) = moves(form.text("shots"), shot)?;
    let rules = json!({
        "alphabet": form.filled("alphabet").unwrap_or("cyrillic"),
        "corner_touch": form.ticked("corner_touch"),
        "square_ships": form.ticked("square_ships"),
        "bent_ships": form.ticked("bent_ships"),
    });
    let players = ["field0", "field1"].map(|name| json!({"sheet": form.filled(name)}));
    judge(json!({"kind": "battleship", "battleship": {"rules": rules, "players": players, "moves": moves}}), &lines)
}

pub fn hangman(form: &Form) -> Result<Audit, Refusal> {
    let (lines, moves) = moves(form.text("guesses"), guess)?;
    let rules = json!({
        "language": form.filled("language").unwrap_or("uk"),
        "parts": form.text("parts").parse().unwrap_or(6),
        "show_ends": !form.ticked("hide_ends"),
        "dictionary": !form.ticked("any_word"),
    });
    let game = json!({"rules": rules, "sheet": form.filled("word"), "pattern": form.filled("pattern"), "moves": moves});
    judge(json!({"kind": "hangman", "hangman": game}), &lines)
}

fn judge(record: Value, lines: &[usize]) -> Result<Audit, Refusal> {
    json::shape::<Submission>(&json!({"record": record}))?.audit(None).map_err(|refusal| {
        let at_line = move_named(&refusal).and_then(|(number, cause)| {
            Some(format!("Line {} of the moves: {cause}", lines.get(number.checked_sub(1)?)?))
        });
        let relabelled =
            || LABELS.iter().fold(refusal.detail.clone(), |text, (field, label)| text.replace(field, label));
        refusal.code.because(at_line.unwrap_or_else(relabelled))
    })
}

/// The moves, and the line that each stands on.
fn moves(text: &str, read: fn(&[&str]) -> Result<Value, &'static str>) -> Result<(Vec<usize>, Vec<Value>), Refusal> {
    /// Enough over a record's own limit for that to be the refusal, and so a bound on the work done here.
    const MOST_LINES: usize = 2000;
    let filled = (1..)
        .zip(text.lines())
        .map(|(number, line)| (number, typed::plain(&line.replace('\t', " "))))
        .filter(|(_, line)| !line.is_empty());
    let read_line = |(number, line): (usize, String)| {
        let words: Vec<&str> = line.split([' ', ',', ':', ';']).filter(|word| !word.is_empty()).collect();
        let refused = |cause| Code::InvalidRequest.because(format!("Line {number} of the moves: {cause}"));
        read(&words).map(|made| (number, made)).map_err(refused)
    };
    filled.take(MOST_LINES).map(read_line).collect()
}

fn shot(words: &[&str]) -> Result<Value, &'static str> {
    match words {
        [seat @ ("0" | "1"), word] if SKIPPED.contains(word) => {
            Ok(json!({"seat": u8::from(*seat == "1"), "skipped": true}))
        }
        [seat @ ("0" | "1"), cell @ .., answer] if !cell.is_empty() => {
            Ok(json!({"seat": u8::from(*seat == "1"), "cell": cell.join(" ").to_uppercase(), "answer": answer}))
        }
        _ => Err("Write who fired (0 or 1), the cell and the answer, like “0 А1 мимо”."),
    }
}

fn guess(words: &[&str]) -> Result<Value, &'static str> {
    let is_letter = |word: &str| word.chars().count() == 1;
    match words {
        [word] if SKIPPED.contains(word) => Ok(json!({"skipped": true})),
        [seat @ ("0" | "1"), word] if SKIPPED.contains(word) => {
            Ok(json!({"seat": u8::from(*seat == "1"), "skipped": true}))
        }
        [letter, answer] if is_letter(letter) && NO.contains(answer) => Ok(json!({"letter": letter, "positions": []})),
        [letter, places @ ..] if is_letter(letter) => {
            let places: Result<Vec<i64>, _> = places.iter().map(|place| place.parse()).collect();
            let places = places.map_err(|_| "After a letter write its places, like “и 2 6”, or nothing for a miss.")?;
            Ok(json!({"letter": letter, "positions": places}))
        }
        [word, answer] if YES.contains(answer) || NO.contains(answer) => {
            Ok(json!({"word": word, "correct": YES.contains(answer)}))
        }
        _ => Err("Write a letter with its places, like “и 2 6”, or a word with yes or no."),
    }
}

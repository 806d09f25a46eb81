//! Moves as they are typed into a form, one a line.

use serde_json::{Value, json};

use super::labels::Label;
use crate::base::{Code, Refusal, typed};

const SKIPPED: [&str; 3] = ["skipped", "пропуск", "пропустил"];
const YES: [&str; 4] = ["yes", "right", "да", "так"];
const NO: [&str; 8] = ["no", "wrong", "miss", "нет", "ні", "мимо", "промах", "-"];

/// Enough over a record's own limit for that to be the refusal, and so a bound on the work done here.
const MOST_LINES: usize = 2000;

/// Where the moves of a record stand in the form. Blank lines make the two numberings differ.
pub struct MoveLines {
    label: Label,
    lines: Vec<usize>,
}

impl MoveLines {
    /// Like `line 5 of “Shots”`, for a move that is counted from 1.
    pub fn name(&self, move_number: usize) -> Option<String> {
        Some(self.label.line(*self.lines.get(move_number.checked_sub(1)?)?))
    }
}

/// Reads the words of one line as a record's move, or says how to write it.
type ReadMove = fn(&[&str]) -> Result<Value, &'static str>;

pub fn read(label: Label, text: &str, read_move: ReadMove) -> Result<(MoveLines, Vec<Value>), Refusal> {
    let filled = (1..)
        .zip(text.lines())
        .map(|(number, line)| (number, typed::plain(&line.replace('\t', " "))))
        .filter(|(_, line)| !line.is_empty());
    let read_line = |(number, line): (usize, String)| {
        let words = line.split([' ', ',', ':', ';']).map(|word| word.trim_end_matches(['.', '!']));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let refused = |cause| Code::InvalidRequest.because(cause).at(label.line(number));
        read_move(&words).map(|made| (number, made)).map_err(refused)
    };
    let (lines, moves) = filled.take(MOST_LINES).map(read_line).collect::<Result<_, _>>()?;
    Ok((MoveLines { label, lines }, moves))
}

pub fn shot(words: &[&str]) -> Result<Value, &'static str> {
    match words {
        [seat @ ("0" | "1"), word] if SKIPPED.contains(word) => {
            Ok(json!({"seat": u8::from(*seat == "1"), "skipped": true}))
        }
        [seat @ ("0" | "1"), cell @ .., answer] if !cell.is_empty() => {
            let cell = cell.strip_suffix(&["-"]).unwrap_or(cell);
            Ok(json!({"seat": u8::from(*seat == "1"), "cell": cell.join(" ").to_uppercase(), "answer": answer}))
        }
        _ => Err("Write who fired (0 or 1), the cell and the answer, like “0 А1 мимо”."),
    }
}

pub fn guess(words: &[&str]) -> Result<Value, &'static str> {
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

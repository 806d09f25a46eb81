//! The form on `/check` for a game of Battleship that was played on paper.

use std::collections::HashMap;

use askama::Template;
use serde_json::{Value, json};

use super::cell_list;
use super::messages::BattleshipFormRefusal;
use crate::api::forms::{Form, Label, MoveLines, PossibleSlip, SKIPPED, TypedGame};
use crate::base::{Message, Refusal, Violation, text};
use crate::games::BySeat;
use crate::games::battleship::Alphabet;
use crate::referee::Finding;

const FIELDS: [Label; 2] = [
    Label::new("field0", || text!("form-field", number = 0)),
    Label::new("field1", || text!("form-field", number = 1)),
];
const SHOTS: Label = Label::new("shots", || text!("form-shots"));
const HITS: [Label; 2] =
    [Label::new("hits0", || text!("form-hits", number = 0)), Label::new("hits1", || text!("form-hits", number = 1))];
const MISSES: [Label; 2] = [
    Label::new("misses0", || text!("form-misses", number = 0)),
    Label::new("misses1", || text!("form-misses", number = 1)),
];
/// A cell is written in at most this many words, like `А - 1`.
const MOST_WORDS_A_CELL: usize = 3;

#[derive(Template)]
#[template(path = "battleship/form.html")]
pub struct BattleshipBoxes<'a> {
    pub form: &'a Form,
}

pub fn read(form: &Form) -> Result<TypedGame, Refusal> {
    let (lines, moves) = MoveLines::read(SHOTS, form.text(SHOTS.name), shot)?;
    let mut rules = json!({
        "corner_touch": form.ticked("corner_touch"),
        "square_ships": form.ticked("square_ships"),
        "bent_ships": form.ticked("bent_ships"),
    });
    // If the record names no alphabet, the referee infers it from the labels and the moves.
    if let Some(alphabet) = form.filled("alphabet") {
        rules["alphabet"] = alphabet.into();
    }
    let mut fields = HashMap::new();
    let players = [player(form, 0, &mut fields)?, player(form, 1, &mut fields)?];
    Ok(TypedGame { record: json!({"rules": rules, "players": players, "moves": moves}), fields, moves: lines })
}

/// Reads one player's boxes, and notes in `fields` where each part of them stands.
fn player(form: &Form, seat: usize, fields: &mut HashMap<String, Message>) -> Result<Value, Refusal> {
    let mut player = json!({"sheet": form.filled(FIELDS[seat].name).map(|grid| grid.replace("\r\n", "\n"))});
    fields.insert(format!("players[{seat}].sheet"), FIELDS[seat].place());
    for (list, label) in [("hits", HITS[seat]), ("misses", MISSES[seat])] {
        let Some(text) = form.filled(label.name) else { continue };
        let (lines, cells): (Vec<usize>, Vec<String>) = cell_list::read(label, text)?.into_iter().unzip();
        for (index, line) in lines.into_iter().enumerate() {
            fields.insert(format!("players[{seat}].tracking.{list}[{index}]"), label.line(line));
        }
        player["tracking"][list] = cells.into();
    }
    Ok(player)
}

fn shot(words: &[&str]) -> Result<Value, Refusal> {
    match words {
        [seat @ ("0" | "1"), word] if SKIPPED.contains(word) => {
            Ok(json!({"seat": u8::from(*seat == "1"), "skipped": true}))
        }
        [seat @ ("0" | "1"), rest @ ..] if rest.len() > 1 => {
            let (cell, answer) = split_after_cell(rest);
            let cell = cell.strip_suffix(&["-"]).unwrap_or(cell).join(" ").to_uppercase();
            let answer = answer.strip_prefix(&["-"]).unwrap_or(answer).join(" ");
            Ok(json!({"seat": u8::from(*seat == "1"), "cell": cell, "answer": answer}))
        }
        _ => Err(BattleshipFormRefusal::UnreadableShot.into()),
    }
}

/// Both a cell and an answer can take several words, so the cell is the shortest start that reads as one. If none
/// does, it is all but the last word, and the referee says what is wrong with it.
fn split_after_cell<'a>(words: &'a [&'a str]) -> (&'a [&'a str], &'a [&'a str]) {
    let is_cell = |&count: &usize| {
        let name = words[..count].join(" ").to_uppercase();
        Alphabet::ALL.iter().any(|alphabet| alphabet.parse_cell(&name).is_ok())
    };
    words.split_at((1..words.len()).take(MOST_WORDS_A_CELL).find(is_cell).unwrap_or(words.len() - 1))
}

/// A field of the wrong size or with the wrong labels may only have been copied badly.
pub fn possible_slip(finding: &Finding) -> Option<PossibleSlip> {
    matches!(finding.code, Violation::WrongSize | Violation::WrongCoordinates).then(|| PossibleSlip {
        path: format!("players[{}].sheet", finding.seat),
        label: BySeat(FIELDS)[finding.seat],
        fact: finding.data.clone(),
    })
}

//! The form on `/check` for a game of Battleship that was played on paper.

use std::collections::HashMap;

use askama::Template;
use serde_json::{Value, json};

use super::cell_list;
use super::messages::BattleshipFormRefusal;
use crate::api::forms::{Form, Label, MoveLines, PossibleSlip, SKIPPED, TypedGame};
use crate::base::{Message, Refusal, Violation, text, typed};
use crate::games::BySeat;
use crate::games::battleship::Alphabet;
use crate::games::battleship::messages::RecordAdvice;
use crate::referee::Finding;

const FIELDS: [Label; 2] = [
    Label::new("field0", || text!("form-field", number = 0)),
    Label::new("field1", || text!("form-field", number = 1)),
];
const FLEET: Label = Label::new("fleet", || text!("form-fleet"));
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
    let mut fields = HashMap::from([("rules.fleet".to_owned(), FLEET.place())]);
    let players = [player(form, 0, &mut fields)?, player(form, 1, &mut fields)?];
    Ok(TypedGame { record: json!({"rules": rules(form), "players": players, "moves": moves}), fields, moves: lines })
}

/// A box that is left alone states nothing, so that the preset holds, and the referee can infer the alphabet.
fn rules(form: &Form) -> Value {
    let if_ticked = |name, value| form.ticked(name).then_some(value);
    json!({
        "preset": form.filled("preset"),
        "alphabet": form.filled("alphabet"),
        "size": form.filled("size").map(number),
        "fleet": form.filled(FLEET.name).map(lengths),
        "corner_touch": if_ticked("corner_touch", true),
        "side_touch": if_ticked("side_touch", true),
        "square_ships": if_ticked("square_ships", true),
        "bent_ships": if_ticked("bent_ships", true),
        "extra_shot": if_ticked("no_extra_shot", false),
    })
}

/// Ships' lengths as people type them, like `5-4-3-3-2` or `[5, 4, 3]`, as JSON.
pub fn lengths(text: &str) -> Value {
    let text = typed::plain(text);
    let items = text.split(|sign: char| sign.is_whitespace() || ",;-[]".contains(sign));
    items.filter(|item| !item.is_empty()).map(number).collect()
}

/// A text that is no number stays a text, so that the rules refuse it.
fn number(text: &str) -> Value {
    text.parse::<u64>().map_or_else(|_| text.into(), Value::from)
}

/// Points to the form's own boxes, where a message gives rules as JSON.
pub fn in_form_words(message: &Message) -> Option<Message> {
    matches!(message.get()?, RecordAdvice::StateRules { .. }).then(|| text!("form-state-rules"))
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
        Alphabet::ALL.iter().any(|alphabet| alphabet.on_largest_field().parse_cell(&name).is_ok())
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

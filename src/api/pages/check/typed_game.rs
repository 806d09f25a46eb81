//! A game typed into a form, as the record that `POST /v1/audits` takes.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::form::Form;
use super::labels::{self, FIELDS, GUESSES, HITS, MASK, MISSES, SHOTS, WORD};
use super::moves::{self, MoveLines};
use super::slips::Question;
use super::{Judged, cell_list};
use crate::base::{Code, Refusal, json};
use crate::referee::audit::Submission;

/// Where each part of the record stands in the form.
struct Origins {
    /// By the path of the record's field.
    fields: HashMap<String, String>,
    moves: MoveLines,
}

pub fn battleship(form: &Form) -> Result<Judged, Refusal> {
    let (lines, moves) = moves::read(SHOTS, form.text(SHOTS.name), moves::shot)?;
    let mut rules = json!({
        "corner_touch": form.ticked("corner_touch"),
        "square_ships": form.ticked("square_ships"),
        "bent_ships": form.ticked("bent_ships"),
    });
    // With no alphabet in the record, the referee tells it from the labels and the moves.
    if let Some(alphabet) = form.filled("alphabet") {
        rules["alphabet"] = alphabet.into();
    }
    let mut origins = Origins { fields: HashMap::new(), moves: lines };
    let players = [player(form, 0, &mut origins)?, player(form, 1, &mut origins)?];
    judge(json!({"kind": "battleship", "battleship": {"rules": rules, "players": players, "moves": moves}}), origins)
}

fn player(form: &Form, seat: usize, origins: &mut Origins) -> Result<Value, Refusal> {
    let mut player = json!({"sheet": form.filled(FIELDS[seat].name).map(|grid| grid.replace("\r\n", "\n"))});
    origins.fields.insert(format!("players[{seat}].sheet"), FIELDS[seat].to_string());
    for (list, label) in [("hits", HITS[seat]), ("misses", MISSES[seat])] {
        let Some(text) = form.filled(label.name) else { continue };
        let (lines, cells): (Vec<usize>, Vec<String>) = cell_list::read(label, text)?.into_iter().unzip();
        for (index, line) in lines.into_iter().enumerate() {
            origins.fields.insert(format!("players[{seat}].tracking.{list}[{index}]"), label.line(line));
        }
        player["tracking"][list] = cells.into();
    }
    Ok(player)
}

pub fn hangman(form: &Form) -> Result<Judged, Refusal> {
    let (lines, moves) = moves::read(GUESSES, form.text(GUESSES.name), moves::guess)?;
    let (word, mask) = (form.filled(WORD.name), form.filled(MASK.name));
    if word.or(mask).is_none() {
        return Err(Code::InvalidRequest.because("Fill in the word, or its opening mask."));
    }
    let rules = json!({
        "language": form.filled("language").unwrap_or("uk"),
        "parts": form.text("parts").parse().unwrap_or(6),
        "show_ends": !form.ticked("hide_ends"),
        "dictionary": !form.ticked("any_word"),
    });
    let fields = [("sheet", WORD), ("pattern", MASK)].map(|(path, label)| (path.to_owned(), label.to_string()));
    let game = json!({"rules": rules, "sheet": word, "pattern": mask, "moves": moves});
    judge(json!({"kind": "hangman", "hangman": game}), Origins { fields: fields.into(), moves: lines })
}

fn judge(record: Value, origins: Origins) -> Result<Judged, Refusal> {
    let submission = json!({"record": record});
    let audit = json::shape::<Submission>(&submission)?.audit(None).map_err(|refusal| origins.reword(&refusal))?;
    let question = Question::about(&audit, &submission.to_string(), |_, label| label.to_owned());
    Ok(Judged { audit, question, move_lines: Some(origins.moves) })
}

impl Origins {
    /// The refusal of the record, as a refusal of the form.
    fn reword(&self, refusal: &Refusal) -> Refusal {
        let Some(place) = &refusal.place else { return refusal.code.because(labels::in_form_words(&refusal.detail)) };
        let origin = match place.move_number {
            Some(number) => self.moves.name(number),
            None => place.field.as_ref().and_then(|path| self.fields.get(path).cloned()),
        };
        // Every other field of the record comes from a choice under "Rules".
        refusal.code.because(labels::in_form_words(&place.cause)).at(origin.as_deref().unwrap_or("“Rules”"))
    }
}

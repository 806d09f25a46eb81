//! A game typed into a form, as the record that `POST /v1/audits` takes.

use std::collections::HashMap;

use serde_json::Value;

use super::{FormPlace, Label, MoveLines};
use crate::base::{Message, Refusal};

/// A record, and where each part of it stands in the form.
pub struct TypedGame {
    /// What a record holds under the name of its kind.
    pub record: Value,
    /// The place in the form of each field of the record, by the field's path.
    pub fields: HashMap<String, Message>,
    pub moves: MoveLines,
}

/// A typing mistake that could explain a finding.
pub struct PossibleSlip {
    /// The field of the record that may be mistyped.
    pub path: String,
    /// The box that holds this field in the game's form.
    pub label: Label,
    /// What looks wrong there.
    pub fact: Message,
}

impl TypedGame {
    /// Makes a refusal of the record name a place in the form, and not a move or a JSON field.
    pub fn locate(&self, refusal: Refusal) -> Refusal {
        let Some(place) = &refusal.place else { return refusal };
        let in_form = match place.move_number {
            Some(number) => self.moves.place(number),
            None => place.field.as_ref().and_then(|path| self.fields.get(path).cloned()),
        };
        // Every other field of the record comes from a choice under "Rules".
        Refusal::new(refusal.code, place.data.clone()).within(in_form.unwrap_or_else(|| FormPlace::Rules.into()))
    }
}

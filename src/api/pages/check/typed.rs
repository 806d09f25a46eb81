//! Judges a game that was typed into its form.

use serde_json::json;

use super::Judged;
use super::slips::Question;
use crate::api::forms::Form;
use crate::api::games::ApiGame;
use crate::base::{Locale, Message, Refusal, Wording, json};
use crate::referee::audit::Submission;
use crate::referee::kinds::{Kind, with_kind};

/// Says the referee's messages in the words of the form that was sent.
pub struct FormWording {
    pub kind: Option<Kind>,
    pub locale: Locale,
}

impl Wording for FormWording {
    fn locale(&self) -> Locale {
        self.locale
    }

    fn replace(&self, message: &Message) -> Option<Message> {
        with_kind!(self.kind?, G => G::in_form_words(message))
    }
}

pub fn judge<G: ApiGame>(form: &Form) -> Result<Judged, Refusal> {
    let game = G::read_form(form)?;
    let submission = json!({"record": {"kind": G::KIND, (G::KIND): game.record}});
    let audit = json::shape::<Submission>(&submission)?.audit(None).map_err(|refusal| game.locate(refusal))?;
    let question = Question::about(&audit, &submission.to_string(), |_, label| label);
    Ok(Judged { audit, question, move_lines: Some(game.moves) })
}

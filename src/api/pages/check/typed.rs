//! Judges a game that was typed into its form.

use serde_json::json;

use super::Judged;
use super::slips::Question;
use crate::api::forms::Form;
use crate::api::games::ApiGame;
use crate::base::{Message, Refusal, Wording, json};
use crate::referee::audit::Submission;

/// Says the referee's messages in the words of one game's form.
struct FormWording(fn(&Message) -> Option<Message>);

impl Wording for FormWording {
    fn replace(&self, message: &Message) -> Option<Message> {
        (self.0)(message)
    }
}

pub fn judge<G: ApiGame>(form: &Form) -> Result<Judged, Refusal> {
    let game = G::read_form(form)?;
    let submission = json!({"record": {"kind": G::KIND, (G::KIND): game.record}});
    let audit = json::shape::<Submission>(&submission)?.audit(None).map_err(|refusal| {
        let refusal = game.locate(refusal);
        Refusal { detail: refusal.data.render(&FormWording(G::in_form_words)), ..refusal }
    })?;
    let question = Question::about(&audit, &submission.to_string(), |_, label| label.to_owned());
    Ok(Judged { audit, question, move_lines: Some(game.moves) })
}

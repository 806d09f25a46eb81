//! The referee's messages in a page's words: names for seats, lines for moves, and plain words for codes.

use crate::api::forms::MoveLines;
use crate::api::wording::Names;
use crate::base::{Locale, Message, Wording, messages};
use crate::games::Seat;
use crate::referee::messages::{FindingMessage, StepMessage};

messages! {
    /// The referee's messages call a seat "it". These replace the messages of the same names on pages, where a seat is
    /// shown as a person.
    #[expect(clippy::enum_variant_names, reason = "the names are those of the messages that they replace")]
    AboutAPerson {
        SheetWithheld { seat: Seat };
        SheetAltered { seat: Seat };
        SheetAwaited { seat: Seat };
    }
}

pub struct PageWording<'a> {
    pub locale: Locale,
    /// Absent if the players are not known.
    pub names: Option<&'a Names>,
    /// Set for a game that was typed into a form.
    pub move_lines: Option<&'a MoveLines>,
}

impl Wording for PageWording<'_> {
    fn locale(&self) -> Locale {
        self.locale
    }

    fn seat(&self, number: u8) -> Option<String> {
        self.names?.0.get(usize::from(number)).cloned()
    }

    fn move_name(&self, number: u32) -> Option<String> {
        self.move_lines?.place(number as usize).map(|place| place.render(&self.locale))
    }

    fn spells_out_codes(&self) -> bool {
        true
    }

    fn replace(&self, message: &Message) -> Option<Message> {
        let personal = match (message.get::<FindingMessage>(), message.get::<StepMessage>()) {
            (Some(&FindingMessage::SheetWithheld { seat }), _) => AboutAPerson::SheetWithheld { seat },
            (Some(&FindingMessage::SheetAltered { seat }), _) => AboutAPerson::SheetAltered { seat },
            (_, Some(&StepMessage::SheetAwaited { seat })) => AboutAPerson::SheetAwaited { seat },
            _ => return None,
        };
        Some(personal.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Violation;
    use crate::games::BySeat;

    #[test]
    fn seats_codes_and_pronouns_are_reworded_but_names_are_not() {
        let names = BySeat(["false_answer".to_owned(), "bob".to_owned()]);
        let wording = PageWording { locale: Locale::English, names: Some(&names), move_lines: None };
        let step = StepMessage::WinPasses { from: Seat::Zero, violations: vec![Violation::WrongSize], to: Seat::One };
        assert_eq!(
            Message::from(step).render(&wording),
            "false_answer broke the rules (wrong size), so the win passes to bob."
        );
        assert_eq!(
            Message::from(StepMessage::SheetAwaited { seat: Seat::One }).render(&wording),
            "bob must open their sheet."
        );
    }
}

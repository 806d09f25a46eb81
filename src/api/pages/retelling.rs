//! The referee's messages in a page's words: names for seats, lines for moves, and plain words for codes.

use super::check::MoveLines;
use crate::api::wording::{self, Names};
use crate::base::Violation;
use crate::games::Reason;

/// The referee calls a seat "it", which will not do for a person.
const PRONOUNS: [(&str, &str); 2] = [("its sheet", "their sheet"), ("it had at the start", "they had at the start")];

/// What a message quotes is a player's own text, and stays as it is.
pub fn retell(message: &str, names: &Names, move_lines: Option<&MoveLines>) -> String {
    let quotes = message.find('"').zip(message.rfind('"'));
    let (start, end) = quotes.unwrap_or((message.len(), message.len()));
    let [before, after] = [&message[..start], &message[end..]].map(|text| reword(text, names, move_lines));
    format!("{before}{}{after}", &message[start..end])
}

fn reword(text: &str, names: &Names, move_lines: Option<&MoveLines>) -> String {
    let codes = Violation::ALL.iter().map(|code| code.as_str()).chain(Reason::ALL.iter().map(|code| code.as_str()));
    let text = codes.fold(text.to_owned(), |text, code| text.replace(code, &code.replace('_', " ")));
    let text = PRONOUNS.iter().fold(text, |text, (thing, person)| text.replace(thing, person));
    let line = |number| move_lines?.name(number);
    let text = replace_numbered(&text, "move ", line);
    let text = replace_numbered(&text, "Move ", |number| line(number).map(|line| wording::capitalised(&line)));
    // Names go in last, so that nothing above can change one.
    let name = |seat: usize| names.0.get(seat).cloned();
    replace_numbered(&replace_numbered(&text, "Seat ", name), "seat ", name)
}

/// Replaces each `word` and the number after it, where `replacement` knows that number.
fn replace_numbered(text: &str, word: &str, replacement: impl Fn(usize) -> Option<String>) -> String {
    let mut parts = text.split(word);
    let mut replaced = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (digits, rest) = part.split_at(part.bytes().take_while(u8::is_ascii_digit).count());
        replaced += &digits.parse().ok().and_then(&replacement).unwrap_or_else(|| format!("{word}{digits}"));
        replaced += rest;
    }
    replaced
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::BySeat;

    #[test]
    fn seats_and_codes_are_reworded_but_names_masks_and_quotations_are_not() {
        let names = BySeat(["false_answer".to_owned(), "bob".to_owned()]);
        let retold = |message| retell(message, &names, None);
        assert_eq!(retold("Seat 0 (wrong_size) and seat 1, move 3."), "false_answer (wrong size) and bob, move 3.");
        assert_eq!(
            retold(r#"Seat 1 wrote "seat 0 " wrong_size" as c_t."#),
            r#"bob wrote "seat 0 " wrong_size" as c_t."#
        );
    }
}

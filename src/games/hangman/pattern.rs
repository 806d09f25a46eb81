//! The mask that a word starts with.

use super::language::{fold, folded, is_joiner};
use super::rules::HangmanRules;
use super::word::{LETTERS, Word};
use crate::base::{Code, Flaw, Refusal, Violation, typed};

pub const BLANK: char = '_';

pub fn of(rules: &HangmanRules, Word(word): &Word) -> String {
    let last = word.chars().count().saturating_sub(1);
    let shown =
        |index: usize, character: char| is_joiner(character) || (rules.show_ends && (index == 0 || index == last));
    word.chars().enumerate().map(|(index, character)| if shown(index, character) { character } else { BLANK }).collect()
}

/// Reads a pattern that some word could have under these rules.
pub fn parse(rules: &HangmanRules, text: &str) -> Result<String, Refusal> {
    let mut pattern = typed::plain(text);
    if pattern.split_whitespace().all(|piece| piece.chars().count() == 1) {
        pattern.retain(|character| !character.is_whitespace());
    }
    let places = pattern.chars().filter(|&character| !is_joiner(character)).count();
    let stranger = pattern.chars().find(|&mark| mark != BLANK && !is_joiner(mark) && !rules.language.has(mark));
    let ends_shown = !pattern.starts_with(BLANK) && !pattern.ends_with(BLANK);
    let cause = if let Some(stranger) = stranger {
        format!("{}, and a hidden letter is written _", rules.language.not_a_letter(stranger))
    } else if !LETTERS.contains(&places) {
        format!("A word has 3 to 32 letters, and this pattern has {places}")
    } else if pattern.split(is_joiner).any(str::is_empty) {
        "A hyphen or an apostrophe must stand between two letters".to_owned()
    } else if of(rules, &Word(pattern.clone())) == pattern && ends_shown == rules.show_ends {
        return Ok(pattern);
    } else if rules.show_ends {
        "With `show_ends` a pattern shows the first and last letters and no others, like ш______я".to_owned()
    } else {
        "Without `show_ends` a pattern shows no letter".to_owned()
    };
    Err(Code::InvalidRequest.because(format!("{cause}. Correct the `pattern`.")))
}

pub fn check(rules: &HangmanRules, word: &Word, announced: &str) -> Option<Flaw> {
    let due = of(rules, word);
    if folded(&due).eq(folded(announced)) {
        return None;
    }
    let message = format!("The word was announced as {announced}, but {} starts as {due}.", typed::quoted(&word.0));
    let mut shown = folded(announced);
    let differing = (1..=u8::MAX).zip(due.chars()).filter(|&(_, mark)| shown.next() != Some(fold(mark)));
    Some(Flaw { positions: differing.map(|(place, _)| place).collect(), ..Flaw::new(Violation::WrongPattern, message) })
}

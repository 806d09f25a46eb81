//! The mask that a word starts with.

use super::messages::{HangmanFlaw, HangmanRefusal, PatternProblem};
use super::rules::HangmanRules;
use super::word::{self, Word};
use crate::base::{FieldPath, Flaw, Refusal, Violation};

pub const BLANK: char = '_';

pub fn of(rules: &HangmanRules, Word(word): &Word) -> String {
    let last = word.chars().count().saturating_sub(1);
    let shown = |index: usize, character: char| {
        rules.is_joiner(character) || (rules.show_ends && (index == 0 || index == last))
    };
    word.chars().enumerate().map(|(index, character)| if shown(index, character) { character } else { BLANK }).collect()
}

/// Like `of`, but the first and last letters are also shown wherever else they occur, as many people play.
fn with_ends_everywhere(rules: &HangmanRules, word: &Word) -> String {
    let at_ends = of(rules, word);
    let is_shown = |character: char| rules.yo().folded(&at_ends).any(|shown| shown == rules.yo().fold(character));
    word.0.chars().map(|character| if is_shown(character) { character } else { BLANK }).collect()
}

/// A pattern without its first and last places.
pub fn inside(pattern: &str) -> &str {
    let mut marks = pattern.chars();
    marks.next();
    marks.next_back();
    marks.as_str()
}

/// A pattern in one spelling, without the spaces that people put between its places.
pub fn plain(rules: &HangmanRules, text: &str) -> String {
    if rules.phrases {
        return plain_phrase(rules, text);
    }
    let mut pattern = rules.plain(text);
    if pattern.split_whitespace().all(|piece| piece.chars().count() == 1 || piece.matches(BLANK).count() == 1) {
        pattern.retain(|character| !character.is_whitespace());
    }
    pattern
}

/// In a phrase a space is a place too. So spaces between places are dropped only if the words are set apart in another
/// way: by a slash, or by a wider gap.
fn plain_phrase(rules: &HangmanRules, text: &str) -> String {
    let (written, pattern) = (rules.lower_case(text), rules.plain(text));
    let words: Vec<&str> = match written.trim_matches(' ') {
        written if written.contains('/') => written.split('/').collect(),
        written if written.contains("  ") && is_spaced_out(&pattern) => written.split("  ").collect(),
        _ => return pattern,
    };
    rules.plain(&words.iter().map(|word| word.replace(' ', "")).collect::<Vec<_>>().join(" "))
}

/// Whether a space stands after every character but the last.
pub fn is_spaced_out(text: &str) -> bool {
    text.split(' ').all(|piece| piece.chars().count() == 1)
}

/// Reads a record's pattern, which may show the end letters inside the word too.
pub fn parse_recorded(rules: &HangmanRules, text: &str) -> Result<String, Refusal> {
    let pattern = Word(plain(rules, text));
    match with_ends_everywhere(rules, &pattern) == pattern.0 && pattern.0.contains(BLANK) {
        true => parse(rules, &of(rules, &pattern)).map(|_| pattern.0),
        false => parse(rules, text),
    }
}

/// Reads the pattern that comes with a seal. It refuses `b _ _ _ _ a` for a phrase, since there is no sheet to show
/// which of those spaces part words, and a wrong guess would convict the setter.
pub fn parse_sealed(rules: &HangmanRules, text: &str) -> Result<String, Refusal> {
    let pattern = parse(rules, text)?;
    if is_spaced_out(&pattern) && !text.contains('/') {
        let (cause, field) = (PatternProblem::SpacedOut, FieldPath("pattern".to_owned()));
        return Err(HangmanRefusal::ImpossiblePattern { cause, field }.into());
    }
    Ok(pattern)
}

/// Reads a pattern that some word could have under these rules.
pub fn parse(rules: &HangmanRules, text: &str) -> Result<String, Refusal> {
    let pattern = plain(rules, text);
    let stranger = pattern.chars().find(|&mark| mark != BLANK && !rules.is_joiner(mark) && !rules.has_letter(mark));
    let ends_shown = !pattern.starts_with(BLANK) && !pattern.ends_with(BLANK);
    let cause = if let Some(stranger) = stranger {
        PatternProblem::NotInAlphabet { cause: rules.not_a_letter(stranger) }
    } else if let Some((letters, characters)) = word::wrong_length(rules, &pattern) {
        if rules.phrases {
            PatternProblem::PhraseLength { letters, characters }
        } else {
            PatternProblem::Length { letters }
        }
    } else if rules.has_misplaced_joiner(&pattern) {
        PatternProblem::MisplacedJoiner
    } else if of(rules, &Word(pattern.clone())) == pattern && ends_shown == rules.show_ends {
        return Ok(pattern);
    } else if rules.show_ends {
        PatternProblem::MustShowEnds
    } else {
        PatternProblem::MustShowNothing
    };
    Err(HangmanRefusal::ImpossiblePattern { cause, field: FieldPath("pattern".to_owned()) }.into())
}

pub fn check(rules: &HangmanRules, word: &Word, announced: &str) -> Option<Flaw> {
    let (yo, shows_more) = (rules.yo(), inside(announced).contains(|mark| rules.is_any_letter(mark)));
    let due = if shows_more { with_ends_everywhere(rules, word) } else { of(rules, word) };
    if yo.is_same_word(&due, announced) {
        return None;
    }
    let message =
        HangmanFlaw::WrongPattern { announced: announced.to_owned(), word: (&word.0).into(), due: due.clone() };
    let mut shown = yo.folded(announced);
    let differing = (1..=u8::MAX).zip(due.chars()).filter(|&(_, mark)| shown.next() != Some(yo.fold(mark)));
    Some(Flaw { positions: differing.map(|(place, _)| place).collect(), ..Flaw::new(Violation::WrongPattern, message) })
}

//! Hangman in Ukrainian, Russian and English, or in any alphabet that the players give.

mod alphabet;
mod board;
mod category;
mod convention;
mod guess;
mod language;
pub mod lexicon;
pub mod messages;
pub mod pattern;
mod player;
#[cfg(test)]
mod player_tests;
mod record;
mod rules;
mod search;
mod spelling;
#[cfg(test)]
mod tests;
mod unicode;
mod vocabulary;
mod word;

use super::{Action, BySeat, Choice, Game, Next, Reading, Ruleset, Search, Seat, Sketch, Transcripts, WordSketch};
use crate::base::{Flaw, Message, Refusal};
pub use alphabet::Alphabet;
pub use board::{HangmanBoard, Puzzle};
pub use category::Category;
pub use guess::{Guess, GuessAnswer};
pub use language::Language;
use messages::HangmanRefusal;
pub use record::HangmanRecord;
pub use rules::{HangmanRules, Part, Scoring};
pub use word::{Word, WordCheck, WordToCheck};

/// A game without a gallows allows any number of misses, so this limit keeps its log from growing for ever.
const MOST_WORD_GUESSES: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Hangman;

impl Game for Hangman {
    const KIND: &'static str = "hangman";
    const SHEET: Action = Action::Word;
    const MOVE: Action = Action::Guess;
    const TRACKED: bool = false;
    const HAS_LEXICON: bool = true;

    type Rules = HangmanRules;
    type Sheet = Word;
    type Move = Guess;
    type Answer = GuessAnswer;
    type Tracking = ();
    type Board = HangmanBoard;
    type Record = HangmanRecord;

    fn lone_owner(rules: &HangmanRules) -> Option<Choice> {
        (rules.scoring == Scoring::Gallows).then_some(rules.setter)
    }

    fn allows_paper(rules: &HangmanRules) -> bool {
        rules.scoring == Scoring::Gallows
    }

    fn allows_rating(rules: &HangmanRules) -> bool {
        let HangmanRules { language, scoring, setter, .. } = *rules;
        *rules == HangmanRules { language, scoring, setter, ..HangmanRules::default() }
    }

    fn check_rules(rules: &HangmanRules) -> Result<(), Refusal> {
        rules.check()
    }

    fn needs_acceptance(rules: &HangmanRules) -> bool {
        !rules.is_traditional()
    }

    fn read(ruleset: &Ruleset<HangmanRules>, text: &str) -> Reading<Word> {
        Word::read(ruleset, text)
    }

    fn pattern(rules: &HangmanRules, word: &Word) -> Option<String> {
        Some(pattern::of(rules, word))
    }

    fn check_pattern(rules: &HangmanRules, word: &Word, announced: &str) -> Option<Flaw> {
        pattern::check(rules, word, announced)
    }

    fn start(rules: &HangmanRules, patterns: &BySeat<Option<String>>, first: Seat) -> Result<HangmanBoard, Refusal> {
        let puzzles =
            BySeat::from_fn(|setter| Some(Puzzle { yo: rules.yo(), ..Puzzle::new(patterns[setter].as_deref()?) }));
        if puzzles[first.other()].is_none() || puzzles[first].is_some() != (rules.scoring == Scoring::Attempts) {
            return Err(HangmanRefusal::NoPattern.into());
        }
        Ok(HangmanBoard { rules: *rules, puzzles, first })
    }

    fn check_announcement(rules: &HangmanRules, announced: &str) -> Result<(), Refusal> {
        match pattern::parse(rules, announced)? == announced {
            true => Ok(()),
            false => Err(HangmanRefusal::PatternNotCanonical.into()),
        }
    }

    fn next(board: &HangmanBoard) -> Next {
        board.next()
    }

    fn is_same_move(board: &HangmanBoard, one: &Guess, other: &Guess) -> bool {
        match (one, other) {
            (Guess::Word(one), Guess::Word(other)) => board.rules.yo().is_same_word(one, other),
            _ => one == other,
        }
    }

    fn check_move(board: &HangmanBoard, by: Seat, guess: &Guess) -> Result<(), Refusal> {
        let (rules, text) = (&board.rules, guess.to_string());
        let canonical = match guess {
            Guess::Letter(_) => Guess::parse(rules, Some(&text), None)?,
            Guess::Word(_) => Guess::parse(rules, None, Some(&text))?,
        };
        if canonical != *guess {
            return Err(HangmanRefusal::NotCanonical { canonical: canonical.to_string() }.into());
        }
        let earlier = board.puzzles[by.other()].iter().flat_map(Puzzle::misses);
        if matches!(guess, Guess::Word(_))
            && earlier.filter(|miss| matches!(miss, Guess::Word(_))).count() >= MOST_WORD_GUESSES
        {
            return Err(HangmanRefusal::TooManyWords { count: MOST_WORD_GUESSES }.into());
        }
        Ok(())
    }

    fn truth(Word(word): &Word, board: &HangmanBoard, by: Seat, guess: &Guess) -> GuessAnswer {
        board.puzzles[by.other()].as_ref().map_or_else(|| guess.truth(word), |puzzle| puzzle.truth(guess, word))
    }

    fn complete(board: &HangmanBoard, by: Seat, guess: &Guess, reply: GuessAnswer) -> GuessAnswer {
        match &board.puzzles[by.other()] {
            Some(puzzle) => puzzle.complete(guess, reply),
            None => reply,
        }
    }

    fn denied_shown_letter(board: &HangmanBoard, by: Seat, guess: &Guess, given: &GuessAnswer) -> Option<char> {
        match guess {
            Guess::Letter(letter) if !given.is_right() && !board.shown_places(by, guess).is_empty() => Some(*letter),
            _ => None,
        }
    }

    fn mark(board: &mut HangmanBoard, by: Seat, guess: &Guess, reply: &GuessAnswer) -> Result<(), Refusal> {
        match &mut board.puzzles[by.other()] {
            Some(puzzle) => puzzle.mark(guess, reply),
            None => Err(HangmanRefusal::SetterGuesses.into()),
        }
    }

    fn describe_lie(board: &HangmanBoard, by: Seat, guess: &Guess, given: &GuessAnswer, truth: &GuessAnswer) -> Flaw {
        guess.describe_lie(given, truth, &board.shown_places(by, guess))
    }

    fn uncovered(word: &Word, board: &HangmanBoard, by: Seat) -> bool {
        board.puzzles[by.other()].as_ref().is_some_and(|puzzle| puzzle.uncovers(&board.rules, word))
    }

    fn refute(ruleset: &Ruleset<HangmanRules>, board: &HangmanBoard, owner: Seat, _steps: u64) -> Search {
        board.puzzles[owner].as_ref().map_or(Search::Fits, |puzzle| search::refute(ruleset, puzzle))
    }

    fn tracking_is_right(_board: &HangmanBoard, _by: Seat, (): &()) -> bool {
        false
    }

    fn transcribe(record: HangmanRecord) -> Result<Transcripts<Self>, Refusal> {
        record.transcribe()
    }

    fn draw(word: Option<&Word>, board: &HangmanBoard, owner: Seat, flaws: &[&Flaw]) -> Vec<Message> {
        board.puzzles[owner].as_ref().map(|puzzle| puzzle.draw(word, flaws)).unwrap_or_default()
    }

    fn sketch(word: Option<&Word>, board: &HangmanBoard, owner: Seat) -> Option<Sketch> {
        let puzzle = board.puzzles[owner].as_ref()?;
        Some(Sketch::Word(WordSketch {
            rules: board.rules,
            mask: puzzle.mask_spelled_as(word),
            opening_mask: puzzle.pattern.clone(),
            misses: puzzle.misses().map(Guess::to_string).collect(),
            parts: puzzle.parts(&board.rules).to_vec(),
            word: word.map(|Word(word)| word.clone()),
        }))
    }
}

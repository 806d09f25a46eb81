mod alphabets;
mod phrases;
mod play;
mod search;
mod words;

use serde_json::{Value, json};

use super::{Guess, GuessAnswer, Hangman, HangmanBoard, HangmanRules, Language, Puzzle, Word, WordCheck, pattern};
use crate::games::{BySeat, Game, Ruleset, Seat};

fn rules(fields: Value) -> HangmanRules {
    serde_json::from_value(fields).unwrap()
}

fn check(rules: &HangmanRules, text: &str) -> WordCheck {
    WordCheck::in_game(&Ruleset::newest(*rules), text)
}

fn guess(rules: &HangmanRules, text: &str) -> Guess {
    Guess::parse(rules, Some(text), None).or_else(|_| Guess::parse(rules, None, Some(text))).unwrap()
}

/// Seat 1 has made these guesses, and heard the truth.
fn played(rules: &HangmanRules, word: &str, guesses: &str) -> HangmanBoard {
    let word = Word(check(rules, word).word);
    let mut board = Hangman::start(rules, &BySeat([Some(pattern::of(rules, &word)), None]), Seat::One).unwrap();
    for guess in guesses.split_whitespace().map(|text| guess(rules, text)) {
        let truth = Hangman::truth(&word, &board, Seat::One, &guess);
        Hangman::mark(&mut board, Seat::One, &guess, &truth).unwrap();
    }
    board
}

fn puzzle(board: &HangmanBoard) -> &Puzzle {
    board.puzzles[Seat::Zero].as_ref().unwrap()
}

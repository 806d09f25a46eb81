//! The part of a game's JSON that sits under `hangman`.

use serde::Serialize;
use utoipa::ToSchema;

use crate::games::Seat;
use crate::games::hangman::{Guess, GuessAnswer, Hangman, HangmanRules, Part};
use crate::referee::{Table, Turn};
use crate::service::engine::{LiveGame, RemarkKind};

/// The words of a game of Hangman. In a paper game they follow the answers given, true or not.
#[derive(Serialize, ToSchema)]
#[schema(as = Hangman)]
pub struct HangmanView {
    pub rules: HangmanRules,
    /// The letter or word that waits for its answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pending: Option<String>,
    /// One, or two under `attempts`, in the order of their setters. Before play, only the caller's own.
    pub puzzles: Vec<PuzzleView>,
    /// The last guess that has its answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_move: Option<LastGuess>,
}

/// One word and the guesses at it.
#[derive(Serialize, ToSchema)]
#[schema(as = Puzzle)]
pub struct PuzzleView {
    pub setter: Seat,
    pub guesser: Seat,
    /// The word with `_` for each hidden letter. Absent before play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mask: Option<String>,
    /// The wrong letters and words, in order.
    pub misses: Vec<String>,
    /// The parts drawn so far.
    pub parts: Vec<Part>,
    /// Every letter and word that has its answer, right or wrong, in order.
    pub tried: Vec<String>,
    /// How many guesses have their answer.
    pub guesses: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// For the setter, or once the sheet is open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub word: Option<String>,
}

/// A guess, with its answer unless that is pending.
#[derive(Serialize, ToSchema)]
pub struct GuessView {
    /// The letter or the word, in canonical form.
    pub guess: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correct: Option<bool>,
    /// Where it stands, counting the mask's characters from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions: Option<Vec<u8>>,
}

/// A guess and its answer.
#[derive(Serialize, ToSchema)]
pub struct LastGuess {
    /// Who guessed.
    pub seat: Seat,
    #[serde(flatten)]
    pub guess: GuessView,
}

impl From<&Turn<Hangman>> for GuessView {
    fn from(turn: &Turn<Hangman>) -> Self {
        let guess = turn.play.to_string();
        let positions = turn.answer.as_ref().map(|reply| match reply {
            GuessAnswer::Positions(places) => places.clone(),
            GuessAnswer::Correct(true) => (1..=u8::MAX).take(guess.chars().count()).collect(),
            GuessAnswer::Correct(false) => Vec::new(),
        });
        Self { guess, correct: turn.answer.as_ref().map(GuessAnswer::is_right), positions }
    }
}

impl HangmanView {
    pub fn new(table: &Table<Hangman>, game: &LiveGame, insider: Option<Seat>) -> Self {
        let (rules, play) = (table.state.ruleset.rules, table.state.play.as_ref());
        let puzzle = |setter: Seat| {
            let puzzle = play.and_then(|play| play.board.puzzles[setter].as_ref());
            let word = table.sheet_for(insider, setter).map(|word| word.0.clone());
            (puzzle.is_some() || word.is_some()).then(|| PuzzleView {
                setter,
                guesser: setter.other(),
                mask: puzzle.map(|puzzle| puzzle.mask_spelled_as(table.secret_sheet(setter))),
                misses: puzzle.iter().flat_map(|puzzle| puzzle.misses()).map(Guess::to_string).collect(),
                parts: puzzle.map(|puzzle| puzzle.parts(&rules).to_vec()).unwrap_or_default(),
                tried: puzzle.iter().flat_map(|puzzle| &puzzle.guesses).map(|(guess, _)| guess.to_string()).collect(),
                guesses: puzzle.map_or(0, |puzzle| puzzle.guesses.len()),
                hint: puzzle.and_then(|_| game.remark(RemarkKind::Hint, setter)).map(str::to_owned),
                word,
            })
        };
        let last = play.and_then(|play| play.turns.iter().rfind(|turn| turn.answer.is_some()));
        Self {
            rules,
            pending: table.state.pending().map(Guess::to_string),
            puzzles: Seat::BOTH.into_iter().filter_map(puzzle).collect(),
            last_move: last.map(|turn| LastGuess { seat: turn.seat, guess: turn.into() }),
        }
    }
}

/// The rules of a game of Hangman in a list.
#[derive(Serialize, ToSchema)]
pub struct HangmanSummary {
    pub rules: HangmanRules,
}

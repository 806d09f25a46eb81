//! The `Game` trait, which every game implements, and the games themselves. There is no I/O here.

pub mod battleship;
mod bot;
pub mod hangman;
mod messages;
mod outcome;
mod ruleset;
mod seat;
mod sketch;
mod transcript;

use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};

use crate::base::{Flaw, Message, Refusal, named};
pub use bot::{Bot, BotSheet};
use messages::GameRefusal;
pub use outcome::{GameResult, Outcome, Reason};
pub use ruleset::{LexiconVersion, RulesVersion, Ruleset};
pub use seat::{BySeat, Choice, Seat};
pub use sketch::{FieldSketch, Sketch, WordSketch};
pub use transcript::{Recorded, RecordedSeat, Transcript, Transcripts};

named! {
    /// What a game waits for.
    Action {
        Join = "join",
        Fleet = "fleet",
        Word = "word",
        Shot = "shot",
        Guess = "guess",
        Answer = "answer",
        Claim = "claim",
        Reveal = "reveal",
        Tracking = "tracking",
        Decision = "decision",
    }
}

named! {
    /// How well the built-in player plays.
    Level {
        Easy = "easy",
        Normal = "normal",
        Hard = "hard",
    }
}

/// A value that can be written into the log and read back.
pub trait Loggable: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static {}
impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static> Loggable for T {}

/// The result of reading a sheet's text. An illegal sheet may still be readable, and can then still expose false
/// answers.
#[derive(Clone, Debug)]
pub struct Reading<Sheet> {
    pub sheet: Option<Sheet>,
    /// A canonical text for comparing sheets. Two spellings of one sheet give the same, even if it is illegal.
    pub essence: String,
    pub flaws: Vec<Flaw>,
    /// A remark on a sheet that looks wrong, but cannot be proven illegal.
    pub note: Option<Message>,
}

/// What happens next, according to the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Turn(Seat),
    Over(GameResult),
    /// No move is left and nobody has won, so this seat must have given a false answer.
    Stuck(Seat),
}

/// How a search for a legal sheet that fits the answers came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    Fits,
    Impossible,
    Undecided,
}

/// A game of two players with secret sheets, in which each move is a question to the other's sheet.
pub trait Game: Clone + Debug + PartialEq + Send + Sync + 'static {
    const KIND: &'static str;
    /// What handing in a sheet is called.
    const SHEET: Action;
    /// What a move is called, also as an event.
    const MOVE: Action;
    /// Whether players keep tracking sheets, so that a cross-check can be held.
    const TRACKED: bool;
    /// Whether a lexicon decides which sheets are legal.
    const HAS_LEXICON: bool;

    type Rules: Loggable + Copy;
    type Sheet: Clone + Debug + Send + Sync;
    /// `Move`, `Answer` and `Tracking` are flattened into their event, so each must serialize as named fields.
    type Move: Loggable;
    type Answer: Loggable;
    type Tracking: Loggable;
    /// What both players can see.
    type Board: Clone + Debug + Send + Sync;
    /// A game played elsewhere, as it is handed in.
    type Record: DeserializeOwned;

    /// Who holds the sheet, in a game with only one. The other seat then makes every move.
    fn lone_owner(rules: &Self::Rules) -> Option<Choice>;
    fn allows_paper(rules: &Self::Rules) -> bool;
    fn allows_rating(rules: &Self::Rules) -> bool;
    /// Refuses rules that contradict each other, or that cannot be played.
    fn check_rules(rules: &Self::Rules) -> Result<(), Refusal>;
    /// Refuses a new game on the server under rules that a record may still have.
    fn check_hostable(_rules: &Self::Rules) -> Result<(), Refusal> {
        Ok(())
    }
    /// Whether the rules have an option that release 0.1.0 lacks. A program that does not know it could be convicted
    /// for its usual sheet, so a player must say that they accept such rules.
    fn needs_acceptance(rules: &Self::Rules) -> bool;

    fn read(ruleset: &Ruleset<Self::Rules>, text: &str) -> Reading<Self::Sheet>;
    /// What the owner announces of the sheet at the start.
    fn pattern(_rules: &Self::Rules, _sheet: &Self::Sheet) -> Option<String> {
        None
    }
    /// Refuses a pattern that no sheet could have.
    fn check_announcement(_rules: &Self::Rules, _announced: &str) -> Result<(), Refusal> {
        Err(GameRefusal::NothingAnnounced.into())
    }
    fn check_pattern(_rules: &Self::Rules, _sheet: &Self::Sheet, _announced: &str) -> Option<Flaw> {
        None
    }

    fn start(rules: &Self::Rules, patterns: &BySeat<Option<String>>, first: Seat) -> Result<Self::Board, Refusal>;
    fn next(board: &Self::Board) -> Next;
    /// Whether making `other` after `one` is a repeat.
    fn is_same_move(_board: &Self::Board, one: &Self::Move, other: &Self::Move) -> bool {
        one == other
    }
    /// Refuses a move that has no place on this board.
    fn check_move(board: &Self::Board, by: Seat, play: &Self::Move) -> Result<(), Refusal>;
    fn truth(sheet: &Self::Sheet, board: &Self::Board, by: Seat, play: &Self::Move) -> Self::Answer;
    /// Adds what a player may leave out of an answer, such as the places of a letter shown from the start.
    fn complete(_board: &Self::Board, _by: Seat, _play: &Self::Move, answer: Self::Answer) -> Self::Answer {
        answer
    }
    /// The letter, if this answer is a plain "no" to one that was shown from the start.
    fn denied_shown_letter(_board: &Self::Board, _by: Seat, _play: &Self::Move, _given: &Self::Answer) -> Option<char> {
        None
    }
    /// Records a move and its answer on the board, true or not. It refuses only an answer that the board cannot hold.
    fn mark(board: &mut Self::Board, by: Seat, play: &Self::Move, answer: &Self::Answer) -> Result<(), Refusal>;
    /// Handles a move that a record repeats. It counts for nothing, but may pass the turn.
    fn mark_repeat(_board: &mut Self::Board, _by: Seat, _answer: &Self::Answer) {}

    fn describe_lie(
        board: &Self::Board,
        by: Seat,
        play: &Self::Move,
        given: &Self::Answer,
        truth: &Self::Answer,
    ) -> Flaw;
    /// Whether the moves of `by` had already uncovered the whole sheet, whatever the answers were.
    fn uncovered(sheet: &Self::Sheet, board: &Self::Board, by: Seat) -> bool;
    /// Looks for any legal sheet that fits the answers of `owner`, in at most `steps` steps.
    fn refute(ruleset: &Ruleset<Self::Rules>, board: &Self::Board, owner: Seat, steps: u64) -> Search;
    fn tracking_is_right(board: &Self::Board, by: Seat, tracking: &Self::Tracking) -> bool;

    fn transcribe(record: Self::Record) -> Result<Transcripts<Self>, Refusal>;
    /// The sheet of `owner` and the moves against it, as plain text with the flaws marked.
    fn draw(sheet: Option<&Self::Sheet>, board: &Self::Board, owner: Seat, flaws: &[&Flaw]) -> Vec<Message>;

    /// Like `draw`, but as data for a picture. It is `None` for a seat that holds no sheet.
    fn sketch(sheet: Option<&Self::Sheet>, board: &Self::Board, owner: Seat) -> Option<Sketch>;
}

//! Battleship by the Russian rules.

mod answer;
mod board;
mod cells;
mod fleet;
mod grid;
mod luck;
pub mod messages;
mod notation;
mod odds;
mod player;
#[cfg(test)]
mod player_tests;
mod record;
mod rules;
mod search;
mod sheet;
mod ship_list;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::{Action, BySeat, Choice, FieldSketch, Game, Next, Reading, Ruleset, Search, Seat, Sketch, Transcripts};
use crate::base::{Flaw, Message, Refusal, Violation};
pub use answer::ShotAnswer;
pub use board::{BattleshipBoard, Field, Tracking};
pub use cells::{Cell, Cells};
pub use fleet::{Fleet, FleetCheck};
pub use luck::{LUCK_THRESHOLD, SeatLuck, luck};
use messages::{BattleshipFlaw, BattleshipRefusal, ShotFact};
pub use notation::{Alphabet, NamedCell};
pub use record::{BattleshipRecord, TrackingSheet};
pub use rules::BattleshipRules;
pub use sheet::one_text;

#[derive(Clone, Debug, PartialEq)]
pub struct Battleship;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    pub cell: NamedCell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GivenAnswer {
    pub answer: ShotAnswer,
}

impl Game for Battleship {
    const KIND: &'static str = "battleship";
    const SHEET: Action = Action::Fleet;
    const MOVE: Action = Action::Shot;
    const TRACKED: bool = true;
    const HAS_LEXICON: bool = false;

    type Rules = BattleshipRules;
    type Sheet = Fleet;
    type Move = Shot;
    type Answer = GivenAnswer;
    type Tracking = Tracking;
    type Board = BattleshipBoard;
    type Record = BattleshipRecord;

    fn lone_owner(_rules: &BattleshipRules) -> Option<Choice> {
        None
    }

    fn allows_paper(_rules: &BattleshipRules) -> bool {
        true
    }

    fn allows_rating(rules: &BattleshipRules) -> bool {
        *rules == BattleshipRules { alphabet: rules.alphabet, ..BattleshipRules::default() }
    }

    fn check_rules(_rules: &BattleshipRules) -> Result<(), Refusal> {
        Ok(())
    }

    fn needs_acceptance(_rules: &BattleshipRules) -> bool {
        false
    }

    fn read(ruleset: &Ruleset<BattleshipRules>, text: &str) -> Reading<Fleet> {
        Fleet::read(ruleset.version, &ruleset.rules, text)
    }

    fn start(
        rules: &BattleshipRules,
        _patterns: &BySeat<Option<String>>,
        first: Seat,
    ) -> Result<BattleshipBoard, Refusal> {
        Ok(BattleshipBoard { rules: *rules, fields: BySeat::default(), turn: first })
    }

    fn next(board: &BattleshipBoard) -> Next {
        board.next()
    }

    fn check_move(board: &BattleshipBoard, _by: Seat, shot: &Shot) -> Result<(), Refusal> {
        if shot.cell.alphabet == board.rules.alphabet {
            return Ok(());
        }
        Err(BattleshipRefusal::OtherAlphabet { columns: board.rules.alphabet.spaced_letters() }.into())
    }

    fn truth(fleet: &Fleet, board: &BattleshipBoard, by: Seat, shot: &Shot) -> GivenAnswer {
        GivenAnswer { answer: board.fields[by.other()].truth(*fleet, shot.cell.cell) }
    }

    fn mark(board: &mut BattleshipBoard, by: Seat, shot: &Shot, told: &GivenAnswer) -> Result<(), Refusal> {
        board.fields[by.other()].mark(shot.cell.cell, told.answer);
        board.follow(by, told.answer);
        Ok(())
    }

    fn mark_repeat(board: &mut BattleshipBoard, by: Seat, told: &GivenAnswer) {
        board.follow(by, told.answer);
    }

    fn describe_lie(
        _board: &BattleshipBoard,
        _by: Seat,
        Shot { cell }: &Shot,
        given: &GivenAnswer,
        truth: &GivenAnswer,
    ) -> Flaw {
        let fact = match truth.answer {
            ShotAnswer::Miss => ShotFact::Water,
            ShotAnswer::Hit => ShotFact::Ship,
            ShotAnswer::Sunk => ShotFact::LastCell,
        };
        let message = BattleshipFlaw::FalseAnswer { cell: *cell, given: given.answer, fact, truth: truth.answer };
        Flaw { cells: vec![cell.to_string()], ..Flaw::new(Violation::FalseAnswer, message) }
    }

    fn uncovered(Fleet(decks): &Fleet, board: &BattleshipBoard, by: Seat) -> bool {
        board.fields[by.other()].fired().covers(*decks)
    }

    fn refute(ruleset: &Ruleset<BattleshipRules>, board: &BattleshipBoard, owner: Seat, steps: u64) -> Search {
        search::refute(&ruleset.rules, &board.fields[owner], rules::FLEET, steps)
    }

    fn tracking_is_right(board: &BattleshipBoard, by: Seat, tracking: &Tracking) -> bool {
        tracking.is_right(&board.fields[by.other()])
    }

    fn transcribe(record: BattleshipRecord) -> Result<Transcripts<Self>, Refusal> {
        record.transcribe().map(Transcripts::from)
    }

    fn draw(fleet: Option<&Fleet>, board: &BattleshipBoard, owner: Seat, flaws: &[&Flaw]) -> Vec<Message> {
        board.fields[owner].draw(board.rules.alphabet, fleet, flaws)
    }

    fn sketch(fleet: Option<&Fleet>, board: &BattleshipBoard, owner: Seat) -> Option<Sketch> {
        let Field { misses, hits, ref sunk, .. } = board.fields[owner];
        let (sunk, decks) = (sunk.iter().copied().collect(), fleet.map(|fleet| fleet.0));
        Some(Sketch::Field(FieldSketch { alphabet: board.rules.alphabet, misses, hits, sunk, decks }))
    }
}

//! Battleship: the traditional Russian game, and its variants.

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
pub mod tests;
mod wrecks;

use serde::{Deserialize, Serialize};

use super::{Action, BySeat, Choice, FieldSketch, Game, Next, Reading, Ruleset, Search, Seat, Sketch, Transcripts};
use crate::base::{Flaw, Message, Refusal, Violation};
pub use answer::ShotAnswer;
pub use board::{BattleshipBoard, Field, Tracking};
pub use cells::{Cell, Cells, FieldSize, Row};
pub use fleet::{Fleet, FleetCheck};
pub use luck::{LUCK_THRESHOLD, SeatLuck, is_luck_tested, luck};
use messages::{BattleshipFlaw, BattleshipRefusal, ShotFact};
pub use notation::{Alphabet, NamedCell, NamedCells, Notation};
pub use record::{BattleshipRecord, TrackingSheet};
pub use rules::{BattleshipRules, Preset, ShipLengths, StatedRules};
pub use sheet::one_text;

/// The steps of the search for a first legal fleet, when rules are checked.
const FITTING_STEPS: u64 = 2000;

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

    fn check_rules(rules: &BattleshipRules) -> Result<(), Refusal> {
        if rules.has_traditional_sheet() || search::refute(&Field::new(*rules), FITTING_STEPS) != Search::Impossible {
            return Ok(());
        }
        Err(BattleshipRefusal::FleetCannotFit { fleet: rules.fleet, side: rules.size.side() }.into())
    }

    fn check_hostable(rules: &BattleshipRules) -> Result<(), Refusal> {
        if Fleet::can_be_drawn(rules) {
            return Ok(());
        }
        Err(BattleshipRefusal::FleetTooTight { fleet: rules.fleet, side: rules.size.side() }.into())
    }

    fn needs_acceptance(rules: &BattleshipRules) -> bool {
        !(rules.has_traditional_sheet() && rules.extra_shot)
    }

    fn read(ruleset: &Ruleset<BattleshipRules>, text: &str) -> Reading<Fleet> {
        Fleet::read(ruleset.version, &ruleset.rules, text)
    }

    fn start(
        rules: &BattleshipRules,
        _patterns: &BySeat<Option<String>>,
        first: Seat,
    ) -> Result<BattleshipBoard, Refusal> {
        Ok(BattleshipBoard::new(*rules, first))
    }

    fn next(board: &BattleshipBoard) -> Next {
        board.next()
    }

    fn check_move(board: &BattleshipBoard, _by: Seat, shot: &Shot) -> Result<(), Refusal> {
        let (NamedCell { cell, alphabet }, notation) = (shot.cell, board.rules.notation());
        if alphabet != notation.alphabet {
            return Err(BattleshipRefusal::OtherAlphabet { columns: notation.spaced_letters() }.into());
        }
        notation.numbered(i64::from(cell.column()) + 1, i64::from(cell.row()) + 1).map(drop)
    }

    fn truth(fleet: &Fleet, board: &BattleshipBoard, by: Seat, shot: &Shot) -> GivenAnswer {
        GivenAnswer { answer: board.fields[by.other()].truth(fleet, shot.cell.cell) }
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

    fn uncovered(fleet: &Fleet, board: &BattleshipBoard, by: Seat) -> bool {
        board.fields[by.other()].fired().covers(fleet.decks())
    }

    fn refute(_ruleset: &Ruleset<BattleshipRules>, board: &BattleshipBoard, owner: Seat, steps: u64) -> Search {
        search::refute(&board.fields[owner], steps)
    }

    fn tracking_is_right(board: &BattleshipBoard, by: Seat, tracking: &Tracking) -> bool {
        tracking.is_right(&board.fields[by.other()])
    }

    fn transcribe(record: BattleshipRecord) -> Result<Transcripts<Self>, Refusal> {
        record.transcribe().map(Transcripts::from)
    }

    fn draw(fleet: Option<&Fleet>, board: &BattleshipBoard, owner: Seat, flaws: &[&Flaw]) -> Vec<Message> {
        board.fields[owner].draw(fleet, flaws)
    }

    fn sketch(fleet: Option<&Fleet>, board: &BattleshipBoard, owner: Seat) -> Option<Sketch> {
        let field @ &Field { rules, misses, hits, .. } = &board.fields[owner];
        let (notation, sunk, fleet) = (rules.notation(), field.sunk(), fleet.cloned());
        Some(Sketch::Field(FieldSketch { notation, misses, hits, sunk, fleet }))
    }
}

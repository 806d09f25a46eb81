//! The part of a game's JSON that sits under `battleship`.

use serde::Serialize;
use utoipa::ToSchema;

use crate::games::Seat;
use crate::games::battleship::{Battleship, BattleshipRules, Field, ShotAnswer};
use crate::referee::Table;

/// The fields of a game of Battleship. In a paper game they follow the answers given, true or not.
#[derive(Serialize, ToSchema)]
#[schema(as = Battleship)]
pub struct BattleshipView {
    pub rules: BattleshipRules,
    /// The cell that waits for its answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pending: Option<String>,
    /// Seat 0, then seat 1.
    pub boards: Vec<FieldView>,
    /// The last shot that has its answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_move: Option<LastShot>,
}

/// One player's field.
#[derive(Serialize, ToSchema)]
#[schema(as = Field)]
pub struct FieldView {
    /// Its owner.
    pub seat: Seat,
    /// Ten lines: `o` a miss, `x` a hit, `#` a whole deck (for the owner, or once the sheet is open), `.` anything else.
    pub rows: Vec<String>,
    pub afloat: usize,
    /// The cells of each sunk ship.
    pub sunk: Vec<Vec<String>>,
}

/// A shot and its answer.
#[derive(Serialize, ToSchema)]
pub struct LastShot {
    /// Who fired.
    pub seat: Seat,
    pub cell: String,
    pub answer: ShotAnswer,
}

impl BattleshipView {
    pub fn new(table: &Table<Battleship>, insider: Option<Seat>) -> Self {
        let (rules, play, untouched) = (table.state.ruleset.rules, table.state.play.as_ref(), Field::default());
        let field = |seat| {
            let field = play.map_or(&untouched, |play| &play.board.fields[seat]);
            let sunk = field.sunk.iter().map(|&ship| rules.alphabet.names(ship)).collect();
            FieldView { seat, rows: field.rows(table.sheet_for(insider, seat)), afloat: field.afloat(), sunk }
        };
        let mut turns = play.into_iter().flat_map(|play| play.turns.iter().rev());
        Self {
            rules,
            pending: table.state.pending().map(|shot| shot.cell.to_string()),
            boards: Seat::BOTH.map(field).into(),
            last_move: turns.find_map(|turn| {
                Some(LastShot { seat: turn.seat, cell: turn.play.cell.to_string(), answer: turn.answer?.answer })
            }),
        }
    }
}

/// The rules of a game of Battleship in a list.
#[derive(Serialize, ToSchema)]
pub struct BattleshipSummary {
    pub rules: BattleshipRules,
}

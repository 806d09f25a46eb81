//! The part of a game's JSON that sits under `battleship`.

use serde::Serialize;
use utoipa::ToSchema;

use crate::games::Seat;
use crate::games::battleship::{Battleship, BattleshipRules, Cells, Field, NamedCells, Row, ShotAnswer};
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
    /// A line for each row: `o` a miss, `x` a hit, `#` a whole deck (for the owner, or once the sheet is open), `.` anything else.
    #[schema(value_type = Vec<String>)]
    pub rows: Vec<Row>,
    pub afloat: usize,
    /// The cells of each sunk ship. With `side_touch`, a ship is left out while the answers leave its cells in doubt.
    #[schema(value_type = Vec<Vec<String>>)]
    pub sunk: Vec<NamedCells>,
    /// With `side_touch`, for the owner or once the sheet is open: the cells of each ship.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<String>>>)]
    pub ships: Option<Vec<NamedCells>>,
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
        let (rules, play) = (table.state.ruleset.rules, table.state.play.as_ref());
        let untouched = Field::new(rules);
        let names =
            |ships: &[Cells]| ships.iter().map(|&cells| NamedCells { cells, alphabet: rules.alphabet }).collect();
        let field = |seat| {
            let field = play.map_or(&untouched, |play| &play.board.fields[seat]);
            let fleet = table.sheet_for(insider, seat);
            let ships = fleet.filter(|_| rules.side_touch).map(|fleet| names(fleet.ships()));
            FieldView { seat, rows: field.rows(fleet), afloat: field.afloat(), sunk: names(&field.sunk()), ships }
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

//! What both players see: the shots and the answers given, true or not.

use serde::{Deserialize, Serialize};

use super::answer::ShotAnswer;
use super::cells::{Cell, Cells, SIDE, rows};
use super::fleet::Fleet;
use super::messages::{FieldCaption, ListPlace};
use super::notation::{Alphabet, NamedCell};
use super::rules::{BattleshipRules, SHIPS};
use crate::base::{FieldPath, Flaw, Message, Refusal};
use crate::games::{BySeat, GameResult, Next, Reason, Seat};

#[derive(Clone, Debug)]
pub struct BattleshipBoard {
    pub rules: BattleshipRules,
    /// Indexed by the seat that owns the field.
    pub fields: BySeat<Field>,
    pub turn: Seat,
}

/// One player's field, as the other has come to know it.
#[derive(Clone, Debug, Default)]
pub struct Field {
    pub shots: Vec<(Cell, ShotAnswer)>,
    pub misses: Cells,
    /// Answered `hit` or `sunk`.
    pub hits: Cells,
    pub sunk: Vec<Cells>,
}

impl BattleshipBoard {
    pub fn next(&self) -> Next {
        for (owner, field) in self.fields.iter() {
            if field.afloat() == 0 {
                return Next::Over(GameResult::win(owner.other(), Reason::FleetSunk));
            }
            if field.fired() == Cells::FIELD {
                return Next::Stuck(owner);
            }
        }
        Next::Turn(self.turn)
    }

    pub fn follow(&mut self, by: Seat, answer: ShotAnswer) {
        self.turn = if answer == ShotAnswer::Miss { by.other() } else { by };
    }
}

impl Field {
    pub fn fired(&self) -> Cells {
        self.misses | self.hits
    }

    pub fn afloat(&self) -> usize {
        SHIPS.saturating_sub(self.sunk.len())
    }

    /// The decks that are hit and belong to no sunk ship.
    pub fn wounded(&self) -> Cells {
        self.hits - self.sunk.iter().copied().collect()
    }

    pub fn truth(&self, Fleet(decks): Fleet, cell: Cell) -> ShotAnswer {
        match decks.group_of(cell) {
            Cells::NONE => ShotAnswer::Miss,
            ship if (self.fired() | cell.into()).covers(ship) => ShotAnswer::Sunk,
            _ => ShotAnswer::Hit,
        }
    }

    pub fn mark(&mut self, cell: Cell, answer: ShotAnswer) {
        self.shots.push((cell, answer));
        match answer {
            ShotAnswer::Miss => self.misses |= cell.into(),
            ShotAnswer::Hit | ShotAnswer::Sunk => self.hits |= cell.into(),
        }
        if answer == ShotAnswer::Sunk {
            self.sunk.push(self.wounded().group_of(cell));
        }
    }

    /// `o` is a miss, `x` a hit, `#` a whole deck of `fleet` and `.` anything else.
    pub fn rows(&self, fleet: Option<&Fleet>) -> Vec<String> {
        rows(|cell| match fleet {
            _ if self.misses.has(cell) => 'o',
            _ if self.hits.has(cell) => 'x',
            Some(Fleet(decks)) if decks.has(cell) => '#',
            _ => '.',
        })
    }

    /// The field with its labels, and brackets round the cells that a flaw names.
    pub fn draw(&self, alphabet: Alphabet, fleet: Option<&Fleet>, flaws: &[&Flaw]) -> Vec<Message> {
        let mut lines = vec![format!("    {}", alphabet.letters().map(String::from).join("  "))];
        for (row, marks) in (0..SIDE).zip(self.rows(fleet)) {
            let mut line = format!("{:>2} ", row + 1);
            for (cell, mark) in (0..SIDE).filter_map(|column| Cell::new(column, row)).zip(marks.chars()) {
                let offends = flaws.iter().any(|flaw| flaw.cells.contains(&alphabet.name(cell).to_string()));
                line.extend(if offends { ['[', mark, ']'] } else { [' ', mark, ' '] });
            }
            lines.push(line.trim_end().to_owned());
        }
        lines.into_iter().map(Message::verbatim).chain([FieldCaption::Legend.into()]).collect()
    }
}

/// A player's own note of the shots fired and the answers heard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tracking {
    hits: Vec<NamedCell>,
    misses: Vec<NamedCell>,
}

impl Tracking {
    pub fn parse(alphabet: Alphabet, hits: &[String], misses: &[String]) -> Result<Self, Refusal> {
        let parse = |names: &[String], list: &str| -> Result<Vec<NamedCell>, Refusal> {
            let mut cells = Cells::NONE;
            for (index, name) in names.iter().enumerate() {
                let placed = |refusal: Refusal| {
                    refusal
                        .in_field(format!("{list}[{index}]"))
                        .within(ListPlace::Cells { list: FieldPath(list.to_owned()) })
                };
                cells |= alphabet.parse_cell(name).map_err(placed)?.cell.into();
            }
            Ok(cells.iter().map(|cell| alphabet.name(cell)).collect())
        };
        Ok(Self { hits: parse(hits, "hits")?, misses: parse(misses, "misses")? })
    }

    /// Extra misses are harmless: players dot the cells around a sunk ship.
    pub fn is_right(&self, field: &Field) -> bool {
        let cells = |list: &[NamedCell]| list.iter().map(|named| named.cell).collect::<Cells>();
        cells(&self.hits) == field.hits && cells(&self.misses).covers(field.misses)
    }
}

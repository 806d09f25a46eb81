//! What both players see: the shots and the answers given, true or not.

use serde::{Deserialize, Serialize};

use super::answer::ShotAnswer;
use super::cells::{Cell, Cells, Row};
use super::fleet::Fleet;
use super::messages::{FieldCaption, ListPlace};
use super::notation::{NamedCell, Notation};
use super::rules::BattleshipRules;
use super::wrecks;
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
#[derive(Clone, Debug)]
pub struct Field {
    pub rules: BattleshipRules,
    pub shots: Vec<(Cell, ShotAnswer)>,
    pub misses: Cells,
    /// Answered `hit` or `sunk`.
    pub hits: Cells,
    /// For each `sunk`: its cell, with the hits that adjoined it and were not sunk before. Unless ships may touch by a
    /// side, that is the ship.
    sunk_groups: Vec<Cells>,
}

impl BattleshipBoard {
    pub fn new(rules: BattleshipRules, turn: Seat) -> Self {
        Self { rules, fields: BySeat::from_fn(|_| Field::new(rules)), turn }
    }

    pub fn next(&self) -> Next {
        for (owner, field) in self.fields.iter() {
            if field.afloat() == 0 {
                return Next::Over(GameResult::win(owner.other(), Reason::FleetSunk));
            }
            if field.fired().len() == self.rules.size.side().pow(2) {
                return Next::Stuck(owner);
            }
        }
        Next::Turn(self.turn)
    }

    pub fn follow(&mut self, by: Seat, answer: ShotAnswer) {
        self.turn = if self.rules.extra_shot && answer != ShotAnswer::Miss { by } else { by.other() };
    }
}

impl Field {
    pub const fn new(rules: BattleshipRules) -> Self {
        Self { rules, shots: Vec::new(), misses: Cells::NONE, hits: Cells::NONE, sunk_groups: Vec::new() }
    }

    pub fn fired(&self) -> Cells {
        self.misses | self.hits
    }

    /// The cells that have not been fired at.
    pub fn open(&self) -> Cells {
        self.rules.size.cells() - self.fired()
    }

    pub fn afloat(&self) -> usize {
        self.rules.fleet.ships().saturating_sub(self.sunk_groups.len())
    }

    /// The sunk ships in the order of their sinking, without any whose cells the answers leave in doubt.
    pub fn sunk(&self) -> Vec<Cells> {
        if self.rules.side_touch { wrecks::certain(self) } else { self.sunk_groups.clone() }
    }

    /// The decks that are hit and cannot belong to a sunk ship.
    pub fn wounded(&self) -> Cells {
        if self.rules.side_touch { self.hits - wrecks::possible_cells(self) } else { self.ungrouped_hits() }
    }

    fn ungrouped_hits(&self) -> Cells {
        self.hits - self.sunk_groups.iter().copied().collect()
    }

    pub fn truth(&self, fleet: &Fleet, cell: Cell) -> ShotAnswer {
        match fleet.ship_at(cell) {
            None => ShotAnswer::Miss,
            Some(ship) if (self.fired() | cell.into()).covers(ship) => ShotAnswer::Sunk,
            Some(_) => ShotAnswer::Hit,
        }
    }

    pub fn mark(&mut self, cell: Cell, answer: ShotAnswer) {
        self.shots.push((cell, answer));
        match answer {
            ShotAnswer::Miss => self.misses |= cell.into(),
            ShotAnswer::Hit | ShotAnswer::Sunk => self.hits |= cell.into(),
        }
        if answer == ShotAnswer::Sunk {
            self.sunk_groups.push(self.ungrouped_hits().group_of(cell));
        }
    }

    /// `o` is a miss, `x` a hit, `#` a whole deck of `fleet` and `.` anything else.
    pub fn rows(&self, fleet: Option<&Fleet>) -> Vec<Row> {
        let decks = fleet.map_or(Cells::NONE, Fleet::decks);
        self.rules.size.rows([(decks, b'#'), (self.hits, b'x'), (self.misses, b'o')])
    }

    /// The field with its labels, and brackets round the cells that a flaw names.
    pub fn draw(&self, fleet: Option<&Fleet>, flaws: &[&Flaw]) -> Vec<Message> {
        let letters: Vec<String> = self.rules.notation().letters().map(String::from).collect();
        let mut lines = vec![format!("    {}", letters.join("  "))];
        for (row, marks) in (0..).zip(self.rows(fleet)) {
            let mut line = format!("{:>2} ", row + 1);
            for (cell, mark) in (0..).map_while(|column| Cell::new(column, row)).zip(marks.chars()) {
                let offends = flaws.iter().any(|flaw| flaw.cells.contains(&self.rules.alphabet.name(cell).to_string()));
                line.extend(if offends { ['[', mark, ']'] } else { [' ', mark, ' '] });
            }
            lines.push(line.trim_end().to_owned());
        }
        let touching = fleet.filter(|_| self.rules.side_touch);
        let ships = touching.map(|fleet| FieldCaption::Ships { ships: fleet.ship_names(&self.rules) });
        let captions = [FieldCaption::Legend].into_iter().chain(ships).map(Message::from);
        lines.into_iter().map(Message::verbatim).chain(captions).collect()
    }
}

/// A player's own note of the shots fired and the answers heard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tracking {
    hits: Vec<NamedCell>,
    misses: Vec<NamedCell>,
}

impl Tracking {
    pub fn parse(notation: Notation, hits: &[String], misses: &[String]) -> Result<Self, Refusal> {
        let parse = |names: &[String], list: &str| -> Result<Vec<NamedCell>, Refusal> {
            let mut cells = Cells::NONE;
            for (index, name) in names.iter().enumerate() {
                let placed = |refusal: Refusal| {
                    refusal
                        .in_field(format!("{list}[{index}]"))
                        .within(ListPlace::Cells { list: FieldPath(list.to_owned()) })
                };
                cells |= notation.parse_cell(name).map_err(placed)?.cell.into();
            }
            Ok(cells.iter().map(|cell| notation.alphabet.name(cell)).collect())
        };
        Ok(Self { hits: parse(hits, "hits")?, misses: parse(misses, "misses")? })
    }

    /// Extra misses are harmless: players dot the cells around a sunk ship.
    pub fn is_right(&self, field: &Field) -> bool {
        let cells = |list: &[NamedCell]| list.iter().map(|named| named.cell).collect::<Cells>();
        cells(&self.hits) == field.hits && cells(&self.misses).covers(field.misses)
    }
}

//! Cells and ships as people write them.

use std::fmt;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize, Serializer};

use super::cells::{Cell, Cells, FieldSize, SIDE};
use super::messages::BattleshipRefusal;
use crate::base::Message;
use crate::base::json_error::ValueRule;
use crate::base::{Param, Refusal, ToParam, named, typed};

named! {
    /// The column letters: А Б В Г Д Е Ж З И К, or A to J.
    Alphabet {
        Cyrillic = "cyrillic",
        Latin = "latin",
    }
}

/// A cell with the alphabet that names it, written like `В6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct NamedCell {
    pub cell: Cell,
    pub alphabet: Alphabet,
}

impl NamedCell {
    /// This avoids `format!` and the heap, because every view of a game names up to forty cells.
    fn text(self) -> ArrayString<4> {
        const ROWS: [&str; SIDE as usize] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
        let mut name = ArrayString::new();
        name.push(self.alphabet.letters()[usize::from(self.cell.column())]);
        name.push_str(ROWS[usize::from(self.cell.row())]);
        name
    }
}

impl Serialize for NamedCell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text())
    }
}

impl fmt::Display for NamedCell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text())
    }
}

impl ToParam for NamedCell {
    fn to_param(&self) -> Param {
        Param::Text((*self).into())
    }
}

impl From<NamedCell> for String {
    fn from(named: NamedCell) -> Self {
        named.text().as_str().to_owned()
    }
}

/// Accepts only the canonical form that logs use.
impl TryFrom<String> for NamedCell {
    type Error = Message;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let mut characters = text.chars();
        let (letter, row) = (characters.next(), characters.as_str().parse().ok());
        let named = |&alphabet: &Alphabet| {
            let column = alphabet.letters().iter().position(|&known| Some(known) == letter)?;
            alphabet.on_largest_field().numbered(column as i64 + 1, row?).ok()
        };
        Alphabet::ALL.iter().find_map(named).ok_or_else(|| ValueRule::Cell.into())
    }
}

/// Cells that are written as a list of their names.
#[derive(Clone, Copy, Debug)]
pub struct NamedCells {
    pub cells: Cells,
    pub alphabet: Alphabet,
}

impl Serialize for NamedCells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.cells.iter().map(|cell| self.alphabet.name(cell)))
    }
}

/// A ship as it was listed.
pub enum ListedShip {
    Ship(Cells),
    /// Two ends that share neither a row nor a column.
    Slanted(Cell, Cell),
}

enum Token {
    Letter(char),
    Number(i64),
    Dash,
    Comma,
}

impl Alphabet {
    pub(crate) const fn letters(self) -> [char; SIDE as usize] {
        match self {
            Self::Cyrillic => ['А', 'Б', 'В', 'Г', 'Д', 'Е', 'Ж', 'З', 'И', 'К'],
            Self::Latin => ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H', 'I', 'J'],
        }
    }

    pub(crate) const fn on_largest_field(self) -> Notation {
        Notation { alphabet: self, size: FieldSize::LARGEST }
    }

    pub(crate) const fn name(self, cell: Cell) -> NamedCell {
        NamedCell { cell, alphabet: self }
    }

    pub(crate) fn names(self, cells: Cells) -> Vec<String> {
        cells.iter().map(|cell| self.name(cell).into()).collect()
    }

    /// `А1-А4` for a straight ship, else its cells.
    pub(crate) fn ship_name(self, ship: Cells) -> String {
        let cells: Vec<Cell> = ship.iter().collect();
        match cells[..] {
            [first, .., last] if line(first, last) == Some(ship) => format!("{}-{}", self.name(first), self.name(last)),
            _ => self.names(ship).join(" "),
        }
    }
}

/// How the cells of one game's field are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub alphabet: Alphabet,
    pub size: FieldSize,
}

impl Notation {
    /// The letters of the columns.
    pub fn letters(self) -> impl Iterator<Item = char> {
        self.alphabet.letters().into_iter().take(self.size.side())
    }

    pub fn spaced_letters(self) -> String {
        self.letters().map(String::from).collect::<Vec<_>>().join(" ")
    }

    /// The cell at a column and a row counted from 1.
    pub fn numbered(self, column: i64, row: i64) -> Result<NamedCell, Refusal> {
        let index = |number: i64| u8::try_from(number).ok()?.checked_sub(1);
        let cell = index(column).zip(index(row)).and_then(|(column, row)| Cell::new(column, row));
        let off_the_field = || BattleshipRefusal::OffTheField { column, row, side: self.size.side() }.into();
        cell.filter(|&cell| self.size.has(cell)).map(|cell| self.alphabet.name(cell)).ok_or_else(off_the_field)
    }

    pub fn parse_cell(self, text: &str) -> Result<NamedCell, Refusal> {
        match self.parse_cells(text)?.0[..] {
            [cell] => Ok(self.alphabet.name(cell)),
            _ => Err(self.no_cell(text)),
        }
    }

    pub fn parse_ship(self, text: &str) -> Result<ListedShip, Refusal> {
        let (cells, dashed) = self.parse_cells(text)?;
        let listed = cells.iter().copied().collect();
        Ok(match cells[..] {
            [from, to] if dashed => {
                line(from, to).map_or(ListedShip::Slanted(from.min(to), from.max(to)), ListedShip::Ship)
            }
            // Two cells with only a space between them are the ends too, unless no straight ship has such ends.
            [from, to] if !text.contains([',', ';']) => ListedShip::Ship(line(from, to).unwrap_or(listed)),
            _ => ListedShip::Ship(listed),
        })
    }

    /// One or more cells, and whether a dash stands between two of them.
    fn parse_cells(self, text: &str) -> Result<(Vec<Cell>, bool), Refusal> {
        use Token::{Comma, Dash, Letter, Number};
        let tokens = tokens(&typed::plain(text)).ok_or_else(|| self.no_cell(text))?;
        let (mut cells, mut dashed, mut rest) = (Vec::new(), false, &tokens[..]);
        loop {
            let ([Letter(letter), Number(row), tail @ ..]
            | [Letter(letter), Dash, Number(row), tail @ ..]
            | [Number(row), Letter(letter), tail @ ..]
            | [Number(row), Dash, Letter(letter), tail @ ..]) = rest
            else {
                return Err(self.no_cell(text));
            };
            cells.push(self.numbered(self.column(*letter)?, *row).map_err(|_| self.no_cell(text))?.cell);
            dashed |= matches!(tail, [Dash, ..]);
            rest = match tail {
                [] => return Ok((cells, dashed)),
                [Dash | Comma, more @ ..] | more => more,
            };
        }
    }

    fn column(self, typed: char) -> Result<i64, Refusal> {
        // Accept a look-alike from the other alphabet only if it cannot mean a different column.
        let letter = match (self.alphabet, typed.to_uppercase().next().unwrap_or(typed)) {
            (Alphabet::Cyrillic, 'A') => 'А',
            (Alphabet::Cyrillic, 'K') => 'К',
            (Alphabet::Latin, 'А') => 'A',
            (_, other) => other,
        };
        if let Some(index) = self.letters().position(|known| known == letter) {
            return Ok(index as i64 + 1);
        }
        let columns = self.spaced_letters();
        Err(Refusal::from(match self.alphabet {
            Alphabet::Cyrillic if letter.is_ascii_alphabetic() => BattleshipRefusal::LatinLetter { letter, columns },
            Alphabet::Latin if typed::is_cyrillic(letter) => BattleshipRefusal::CyrillicLetter { letter, columns },
            _ => BattleshipRefusal::NoSuchColumn { letter, columns },
        }))
    }

    fn no_cell(self, text: &str) -> Refusal {
        BattleshipRefusal::NoSuchCell {
            text: text.into(),
            columns: self.spaced_letters(),
            side: self.size.side(),
            example: format!("{}6", self.alphabet.letters()[2]),
        }
        .into()
    }
}

/// How many cells the text names, in whatever alphabet and on whatever field. It names none if it holds anything else.
pub fn count_cells(text: &str) -> usize {
    let mut tokens = tokens(&typed::plain(text)).unwrap_or_default();
    tokens.retain(|token| matches!(token, Token::Letter(_) | Token::Number(_)));
    let is_cell =
        |pair: &[Token]| matches!(pair, [Token::Letter(_), Token::Number(_)] | [Token::Number(_), Token::Letter(_)]);
    if tokens.chunks(2).all(is_cell) { tokens.len() / 2 } else { 0 }
}

fn tokens(text: &str) -> Option<Vec<Token>> {
    let mut tokens = Vec::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        tokens.push(match character {
            '-' => Token::Dash,
            ',' | ';' => Token::Comma,
            '0'..='9' => {
                let rest = std::iter::from_fn(|| characters.next_if(char::is_ascii_digit));
                Token::Number(std::iter::once(character).chain(rest).collect::<String>().parse().ok()?)
            }
            _ if character.is_whitespace() => continue,
            _ if character.is_alphabetic() => Token::Letter(character),
            _ => return None,
        });
    }
    Some(tokens)
}

/// The cells from one end to the other, if they share a row or a column.
fn line(from: Cell, to: Cell) -> Option<Cells> {
    let (first, last) = (from.min(to), from.max(to));
    let between = Cells::FIELD.iter().filter(|cell| (first..=last).contains(cell));
    if first.row() == last.row() {
        Some(between.collect())
    } else {
        (first.column() == last.column()).then(|| between.filter(|cell| cell.column() == first.column()).collect())
    }
}

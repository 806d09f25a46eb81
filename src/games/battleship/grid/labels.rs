//! Column letters and row numbers: telling them from the field, and judging them.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::Layout;
use super::lines::Line;
use super::marks::{CellMark, MarkSet};
use crate::base::{Flaw, Quoted, Violation};
use crate::games::battleship::messages::BattleshipFlaw;
use crate::games::battleship::{Alphabet, Notation};

/// The fewest different labels that count as labels. Fewer could just as well be stray marks.
const FEWEST_LABELS: usize = 4;
/// Words that players head their columns with in place of the alphabet.
const HEADING_WORDS: [&str; 2] = ["РЕСПУБЛИКА", "СНЕГУРОЧКА"];

/// A row of column labels.
pub struct ColumnHeader {
    pub line: usize,
    /// In upper case.
    pub labels: Vec<String>,
    /// In a table: the cells before the first label, and all the cells of the line.
    pub span: Option<(usize, usize)>,
}

pub fn header(line: &Line, side: usize) -> Option<ColumnHeader> {
    let mut pieces: Vec<_> = line.pieces.iter().enumerate().filter(|(_, piece)| !piece.is_empty()).collect();
    // The corner above the row numbers may hold anything.
    if let [(_, corner), _, ..] = pieces[..]
        && (!is_label(corner) || (pieces.len() == side + 1 && CellMark::usual(corner).other().is_none()))
    {
        pieces.remove(0);
    }
    let labels: Vec<String> = pieces.iter().map(|(_, piece)| piece.to_uppercase()).collect();
    if let [word] = &labels[..] {
        let labels = word.chars().map(String::from).collect();
        return is_run_of_labels(word, side).then_some(ColumnHeader { line: line.number, labels, span: None });
    }
    let telling: BTreeSet<&String> = labels.iter().filter(|label| CellMark::usual(label).other().is_some()).collect();
    let nearly_all_differ = telling.len() >= FEWEST_LABELS && telling.len() * 10 >= labels.len() * 7;
    let span = line.delimiter.and(pieces.first()).map(|&(indent, _)| (indent, line.pieces.len()));
    // A few spaced letters are a title, unless they start like an alphabet.
    let is_wide =
        labels.len() + 2 >= side || labels.first().is_some_and(|first| ["А", "A", "1"].contains(&first.as_str()));
    let is_header = is_wide && nearly_all_differ && labels.iter().all(|label| is_label(label));
    is_header.then_some(ColumnHeader { line: line.number, labels, span })
}

/// Whether a word is column labels written without spaces, like `АБВГДЕЖЗИК`, and not a one-word title.
fn is_run_of_labels(word: &str, side: usize) -> bool {
    let length = word.chars().count();
    let from = |letters: &str| letters.chars().filter(|&letter| word.contains(letter)).count();
    let known = ["АБВГДЕЁЄЖЗИІЙКЛABEK3", "ABCDEFGHIJKLАВСЕНІЈ", "0123456789"].map(from);
    let is_run = word.chars().all(char::is_alphanumeric)
        && known.iter().any(|&known| known >= side.min(8) && known + 2 >= length);
    is_run || HEADING_WORDS.contains(&word)
}

fn is_label(piece: &str) -> bool {
    let is_number = (1..=2).contains(&piece.len()) && piece.bytes().all(|byte| byte.is_ascii_digit());
    is_number || (piece.chars().count() == 1 && piece.chars().all(char::is_alphabetic))
}

/// Whether the rows start with labels. One row cannot show that, because 1 and 0 are also marks.
pub fn rows_are_labelled(lines: &[Line], marks: &MarkSet) -> bool {
    let first = |line: &Line| {
        let piece = line.pieces.iter().find(|piece| !piece.is_empty())?;
        let label = as_label(piece).or_else(|| piece.get(..1).filter(|start| start.parse::<u8>().is_ok()))?;
        CellMark::usual(label).other().map(str::to_owned)
    };
    let mut starts = BTreeMap::<String, usize>::new();
    lines.iter().filter_map(first).for_each(|start| *starts.entry(start).or_default() += 1);
    // Under version 2 any letter or digit may be a mark, so one that starts more than two rows is not a label.
    let is_label = |&&rows: &&usize| matches!(marks, MarkSet::Usual) || rows <= 2;
    starts.values().filter(is_label).count() >= FEWEST_LABELS
}

pub fn as_label(piece: &str) -> Option<&str> {
    Some(piece.strip_suffix(['.', ')', ':']).unwrap_or(piece)).filter(|label| is_label(label))
}

/// Removes row numbers that are repeated on the right. All rows are checked together, because in a single row a final 1
/// could be a deck.
pub fn drop_repeated(lines: &mut [Line]) {
    let repeat = |line: &Line| {
        let mut written = line.pieces.iter().enumerate().filter(|(_, piece)| !piece.is_empty());
        let ((_, first), (index, last)) = (written.next()?, written.next_back()?);
        as_label(first).filter(|label| label == last).map(|label| (index, CellMark::usual(label)))
    };
    if lines.iter().filter_map(repeat).filter(|(_, mark)| mark.other().is_some()).count() >= FEWEST_LABELS {
        for line in lines {
            line.pieces.truncate(repeat(line).map_or(usize::MAX, |(index, _)| index));
        }
    }
}

/// Takes the row's label off the line.
pub fn take_label(line: &mut Line, side: usize) -> Option<String> {
    let index = line.pieces.iter().position(|piece| !piece.is_empty())?;
    let piece = &mut line.pieces[index];
    if let Some(label) = as_label(piece).map(str::to_owned) {
        line.pieces.drain(..=index);
        return Some(label);
    }
    // The number runs straight into the cells, which may be digits themselves.
    let digits = piece.bytes().take_while(u8::is_ascii_digit).count();
    let cells = piece.chars().count();
    let length = if cells > side { digits.min(cells - side) } else { digits }.min(2);
    (length > 0 && line.delimiter.is_none()).then(|| piece.drain(..length).collect())
}

/// The labels of a field, as they were written.
pub struct Labels {
    /// One list for each header, as some players write the column letters both above and below the field.
    columns: Vec<Vec<String>>,
    rows: Vec<Option<String>>,
    width: usize,
    /// The side that the field should have.
    side: usize,
}

impl Labels {
    pub(super) fn of(layout: &Layout) -> Self {
        Self {
            columns: layout.headers.iter().map(|header| header.labels.clone()).collect(),
            rows: layout.rows.iter().map(|row| row.label.clone()).collect(),
            width: layout.rows.first().map_or(layout.side, |row| row.marks.len()),
            side: layout.side,
        }
    }

    /// The alphabet that most of the column letters are from, if there are any.
    pub fn alphabet(&self) -> Option<Alphabet> {
        let letters = || self.columns.iter().flatten().flat_map(|label| label.chars()).filter(|c| c.is_alphabetic());
        let latin = letters().filter(char::is_ascii).count();
        // Most of the letters from A to J have Cyrillic look-alikes, so a header that reads as A to J counts as Latin,
        // whichever script it was typed in.
        let is_latin = latin * 2 > letters().count() || self.foreign_columns(Alphabet::Latin).is_none();
        let is_latin = is_latin && self.foreign_columns(Alphabet::Cyrillic).is_some();
        letters().next().map(|_| if is_latin { Alphabet::Latin } else { Alphabet::Cyrillic })
    }

    /// The column labels, if they are not the game's.
    pub fn foreign_columns(&self, alphabet: Alphabet) -> Option<String> {
        let is_right = |labels: &[String]| {
            (labels.len() == self.side || labels.len() == self.width)
                && labels.iter().zip(alphabet.letters()).all(|(label, letter)| looks_like(label, letter))
        };
        self.columns.iter().find(|labels| !is_right(labels)).map(|labels| labels.join(" "))
    }

    /// The row labels, if they do not run from 1.
    pub fn foreign_rows(&self) -> Option<String> {
        let numbered =
            |(number, row): (usize, &Option<String>)| row.as_ref().is_some_and(|row| row.parse() == Ok(number));
        let is_foreign = self.rows.iter().any(Option::is_some) && !(1..).zip(&self.rows).all(numbered);
        is_foreign.then(|| self.rows.iter().map(|row| row.as_deref().unwrap_or("?")).collect::<Vec<_>>().join(" "))
    }

    /// Whether two runs of labels differ only in case and in letters that look alike.
    pub fn look_the_same(one: &str, other: &str) -> bool {
        let (one, other) = (one.to_uppercase(), other.to_uppercase());
        one.chars().count() == other.chars().count()
            && one.chars().zip(other.chars()).all(|(one, other)| looks_like(&one.to_string(), other))
    }

    pub(super) fn judge(&self, notation: Notation) -> impl Iterator<Item = Flaw> {
        let columns = self.foreign_columns(notation.alphabet).map(|written| BattleshipFlaw::WrongColumns {
            written: Quoted(written),
            columns: notation.spaced_letters(),
        });
        let rows =
            self.foreign_rows().map(|written| BattleshipFlaw::WrongRows { written: Quoted(written), side: self.side });
        columns.into_iter().chain(rows).map(|message| Flaw::new(Violation::WrongCoordinates, message))
    }
}

/// A header's letters come in a known order, so any character that looks like the expected letter is accepted.
fn looks_like(label: &str, letter: char) -> bool {
    const TWINS: [&str; 10] = ["AА", "BВ", "CС", "EЕ", "HН", "IІ", "JЈ", "KК", "3З", "6Б"];
    label.chars().eq([letter])
        || (label.chars().count() == 1 && TWINS.iter().any(|twins| twins.contains(letter) && twins.contains(label)))
}

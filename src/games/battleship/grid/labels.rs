//! Column letters and row numbers: telling them from the field, and judging them.

use std::collections::BTreeSet;

use super::layout::Row;
use super::lines::Line;
use super::{Mark, SIZE};
use crate::base::{Flaw, Violation, typed};
use crate::games::battleship::Alphabet;

/// Fewer different labels than this could as well be stray marks.
const FEWEST_LABELS: usize = 4;
/// Words that players head their columns with in place of the alphabet.
const HEADING_WORDS: [&str; 2] = ["РЕСПУБЛИКА", "СНЕГУРОЧКА"];

/// A row of column labels.
pub struct Header {
    pub line: usize,
    /// In upper case.
    pub labels: Vec<String>,
    /// In a table: the cells before the first label, and all the cells of the line.
    pub span: Option<(usize, usize)>,
}

pub fn header(line: &Line) -> Option<Header> {
    let mut pieces: Vec<_> = line.pieces.iter().enumerate().filter(|(_, piece)| !piece.is_empty()).collect();
    // The corner above the row numbers may hold anything.
    if let [(_, corner), _, ..] = pieces[..]
        && (!is_label(corner) || (pieces.len() == SIZE + 1 && Mark::of(corner).other().is_none()))
    {
        pieces.remove(0);
    }
    let labels: Vec<String> = pieces.iter().map(|(_, piece)| piece.to_uppercase()).collect();
    if let [word] = &labels[..] {
        let labels = word.chars().map(String::from).collect();
        return is_run_of_labels(word).then_some(Header { line: line.number, labels, span: None });
    }
    let telling: BTreeSet<&String> = labels.iter().filter(|label| Mark::of(label).other().is_some()).collect();
    let nearly_all_differ = telling.len() >= FEWEST_LABELS && telling.len() * 10 >= labels.len() * 7;
    let span = line.delimiter.and(pieces.first()).map(|&(indent, _)| (indent, line.pieces.len()));
    // A few spaced letters are a title, unless they start like an alphabet.
    let is_wide =
        labels.len() + 2 >= SIZE || labels.first().is_some_and(|first| ["А", "A", "1"].contains(&first.as_str()));
    let is_header = is_wide && nearly_all_differ && labels.iter().all(|label| is_label(label));
    is_header.then_some(Header { line: line.number, labels, span })
}

/// Tells `АБВГДЕЖЗИК` from a title of one word.
fn is_run_of_labels(word: &str) -> bool {
    let length = word.chars().count();
    let from = |letters: &str| letters.chars().filter(|&letter| word.contains(letter)).count();
    let known = ["АБВГДЕЁЄЖЗИІЙКЛABEK3", "ABCDEFGHIJKLАВСЕНІЈ", "0123456789"].map(from);
    let is_run =
        word.chars().all(char::is_alphanumeric) && known.iter().any(|&known| known >= 8 && known + 2 >= length);
    is_run || HEADING_WORDS.contains(&word)
}

fn is_label(piece: &str) -> bool {
    let is_number = (1..=2).contains(&piece.len()) && piece.bytes().all(|byte| byte.is_ascii_digit());
    is_number || (piece.chars().count() == 1 && piece.chars().all(char::is_alphabetic))
}

/// Whether the rows start with labels. One row cannot tell, as 1 and 0 are marks too.
pub fn rows_are_labelled(lines: &[Line]) -> bool {
    let first = |line: &Line| {
        let piece = line.pieces.iter().find(|piece| !piece.is_empty())?;
        let label = as_label(piece).or_else(|| piece.get(..1).filter(|start| start.parse::<u8>().is_ok()))?;
        Mark::of(label).other().map(str::to_owned)
    };
    lines.iter().filter_map(first).collect::<BTreeSet<_>>().len() >= FEWEST_LABELS
}

fn as_label(piece: &str) -> Option<&str> {
    Some(piece.strip_suffix(['.', ')', ':']).unwrap_or(piece)).filter(|label| is_label(label))
}

/// Takes off the labels that some repeat on the right. One row cannot tell, as 1 is a deck too.
pub fn drop_repeated(lines: &mut [Line]) {
    let repeat = |line: &Line| {
        let mut written = line.pieces.iter().enumerate().filter(|(_, piece)| !piece.is_empty());
        let ((_, first), (index, last)) = (written.next()?, written.next_back()?);
        as_label(first).filter(|label| label == last).map(|label| (index, Mark::of(label)))
    };
    if lines.iter().filter_map(repeat).filter(|(_, mark)| mark.other().is_some()).count() >= FEWEST_LABELS {
        for line in lines {
            line.pieces.truncate(repeat(line).map_or(usize::MAX, |(index, _)| index));
        }
    }
}

/// Takes the row's label off the line.
pub fn take_label(line: &mut Line) -> Option<String> {
    let index = line.pieces.iter().position(|piece| !piece.is_empty())?;
    let piece = &mut line.pieces[index];
    if let Some(label) = as_label(piece).map(str::to_owned) {
        line.pieces.drain(..=index);
        return Some(label);
    }
    // The number runs straight into the cells, which may be digits themselves.
    let digits = piece.bytes().take_while(u8::is_ascii_digit).count();
    let cells = piece.chars().count();
    let length = if cells > SIZE { digits.min(cells - SIZE) } else { digits }.min(2);
    (length > 0 && line.delimiter.is_none()).then(|| piece.drain(..length).collect())
}

pub fn judge(alphabet: Alphabet, headers: &[Header], rows: &[Row]) -> Vec<Flaw> {
    let mut flaws = Vec::new();
    let width = rows.first().map_or(SIZE, |row| row.marks.len());
    let is_right = |labels: &[String]| {
        (labels.len() == SIZE || labels.len() == width)
            && labels.iter().zip(alphabet.letters()).all(|(label, letter)| looks_like(label, letter))
    };
    if let Some(labels) = headers.iter().map(|header| &header.labels).find(|labels| !is_right(labels)) {
        let (written, due) = (typed::quoted(&labels.join(" ")), alphabet.spaced_letters());
        let message = format!("The columns are marked {written}, and this game's are {due}.");
        flaws.push(Flaw::new(Violation::WrongCoordinates, message));
    }
    let numbered = |(number, row): (usize, &Row)| row.label.as_ref().is_some_and(|label| label.parse() == Ok(number));
    if rows.iter().any(|row| row.label.is_some()) && !(1..).zip(rows).all(numbered) {
        let labels: Vec<&str> = rows.iter().map(|row| row.label.as_deref().unwrap_or("?")).collect();
        let message = format!("The rows are marked {}, and must run from 1 to 10.", typed::quoted(&labels.join(" ")));
        flaws.push(Flaw::new(Violation::WrongCoordinates, message));
    }
    flaws
}

/// In a header the place of a letter settles what it means, so every look-alike will do.
fn looks_like(label: &str, letter: char) -> bool {
    const TWINS: [&str; 10] = ["AА", "BВ", "CС", "EЕ", "HН", "IІ", "JЈ", "KК", "3З", "6Б"];
    label.chars().eq([letter])
        || (label.chars().count() == 1 && TWINS.iter().any(|twins| twins.contains(letter) && twins.contains(label)))
}

//! A field with a letter for each ship, as it is drawn where ships may touch by a side.
//!
//! A row like `ABCDE.....` looks like column labels or a title. So the letters of the lines that may be rows are masked
//! as plain decks, the field is found as usual, and the letters are then put back.

use std::collections::BTreeSet;

use super::drawing::DrawnField;
use super::layout::{GridRow, Layout};
use super::lines::{Line, Punctuation};
use super::marks::CellMark;
use super::{Unreadable, glyphs};
use crate::games::battleship::{BattleshipRules, Fleet};

const MASK: char = '#';
/// The field is looked for once for each line, so a longer text is not searched. A sealed sheet is far shorter.
const MOST_BYTES: usize = 8 * 1024;
const MOST_LINES: usize = 50;
/// A field of plain decks has fewer different letters than this: decks, hits and misses.
const SURELY_LETTERED: usize = 4;

/// `None` if the text is not such a field.
pub fn read_letters(rules: &BattleshipRules, text: &str) -> Option<Result<DrawnField, Unreadable>> {
    let plain = glyphs::plain(Some(text).filter(|text| text.len() <= MOST_BYTES)?);
    let lines = Some(super::split(rules, &plain, Punctuation::Table)).filter(|lines| lines.len() <= MOST_LINES)?;
    if let Some(field) = numbered_ships(rules, &lines) {
        return Some(Ok(field));
    }
    let layout =
        (0..=1).find_map(|row_letters| full_field(rules, &lines, row_letters)).or_else(|| misfit(rules, &lines))?;
    let marks: BTreeSet<&str> = layout.rows.iter().flat_map(|row| &row.marks).map(CellMark::text).collect();
    let letters: BTreeSet<char> = marks.iter().filter_map(|mark| letter(mark)).collect();
    let field = DrawnField::of_letters(&layout, letter);

    let has_dots = marks.iter().any(|mark| is_water(mark));
    let is_in_pieces = field.lettered_fleet().is_none_or(|fleet| fleet.ships().len() > letters.len());
    let names_ships = letters.len() >= SURELY_LETTERED
        || (letters.contains(&'A') && letters.contains(&'B') && marks.len() > 2)
        || (letters.len() > 1 && letters.len() == rules.fleet.ships() && has_dots && !is_in_pieces);
    names_ships.then(|| stray_mark(&layout).or_else(|| misused_letter(rules, &field, &letters)).map_or(Ok(field), Err))
}

/// A program may number its ships. Digits also stand for the states of a cell, so this reading is taken only if it gives
/// the game's fleet.
fn numbered_ships(rules: &BattleshipRules, lines: &[Line]) -> Option<DrawnField> {
    let as_letters = |line: &Line| {
        let marks = line.pieces.concat();
        let cell = |mark| ".0123456789".find(mark).map(|index| char::from(b"..ABCDEFGHI"[index]).to_string());
        let pieces = marks.chars().map(cell).collect::<Option<Vec<_>>>()?;
        (pieces.len() == rules.size.side()).then_some(Line { number: line.number, delimiter: None, pieces })
    };
    let rows: Vec<Line> = lines.iter().filter_map(as_letters).collect();
    let marks: BTreeSet<&String> = rows.iter().flat_map(|row| &row.pieces).collect();
    if rows.len() != rules.size.side() || marks.len() < SURELY_LETTERED {
        return None;
    }
    Some(DrawnField::of_letters(&full_field(rules, &rows, 0)?, letter)).filter(|field| has_lengths(rules, field))
}

fn has_lengths(rules: &BattleshipRules, field: &DrawnField) -> bool {
    let lengths = |fleet: Fleet| fleet.ships().iter().map(|ship| ship.len()).collect::<Vec<_>>();
    field.lettered_fleet().is_some_and(|fleet| lengths(fleet).try_into() == Ok(rules.fleet))
}

/// Letters that do not run from A may not be ships: they may mark water or shots, or two ships that touch. If the fleet
/// is wrong and that would explain it, the field is not judged.
fn misused_letter(rules: &BattleshipRules, field: &DrawnField, letters: &BTreeSet<char>) -> Option<Unreadable> {
    let (decks, due) = (field.decks()?.len(), rules.fleet.decks());
    let first_letters: BTreeSet<char> = ('A'..='Z').take(letters.len().max(rules.fleet.ships())).collect();
    let marks_shots = letters.iter().any(|letter| "OXОХ".contains(*letter));
    let is_explained = decks == due || decks == rules.size.side().pow(2) || (marks_shots && decks > due);
    (is_explained && !letters.is_subset(&first_letters) && !has_lengths(rules, field))
        .then_some(Unreadable::UnclearLetters)
}

/// Tries each run of lines as the rows. Labels have no water and margins no letter, so the run with the most rows that
/// have both is the field. Of several such, it is the one with the most dots, or else the last.
fn full_field(rules: &BattleshipRules, lines: &[Line], row_letters: usize) -> Option<Layout> {
    let is_rule = |line: &&Line| line.pieces.iter().all(|piece| piece.starts_with('-'));
    let numbers: Vec<usize> = lines.iter().filter(|line| !is_rule(line)).map(|line| line.number).collect();
    let field_in = |run: &[usize]| {
        let layout = unmasked(rules, lines, |line| run.contains(&line.number), row_letters)?;
        (layout.is_full() && layout.rows.iter().map(|row| &row.line).eq(run)).then_some(layout)
    };
    let likelihood = |layout: &Layout| {
        let water = |row: &GridRow| row.marks.iter().filter(|mark| is_water(mark.text())).count();
        let dots = layout.rows.iter().flat_map(|row| &row.marks).filter(|mark| mark.text() == ".").count();
        (layout.rows.iter().filter(|row| (1..layout.side).contains(&water(row))).count(), dots)
    };
    numbers.windows(rules.size.side()).filter_map(field_in).max_by_key(likelihood)
}

/// A field of the wrong size, whose rows are the lines that have water.
fn misfit(rules: &BattleshipRules, lines: &[Line]) -> Option<Layout> {
    let is_row = |line: &Line| line.pieces.iter().any(|piece| piece.contains('.'));
    unmasked(rules, lines, is_row, 0).filter(|layout| layout.rows.iter().all(|row| row.marks.iter().all(is_cell)))
}

/// Finds the field with the letters of the chosen lines masked. The first `row_letters` of each are left as its label.
fn unmasked(
    rules: &BattleshipRules,
    lines: &[Line],
    is_row: impl Fn(&Line) -> bool,
    row_letters: usize,
) -> Option<Layout> {
    let (mut masked, mut hidden) = (lines.to_vec(), Vec::new());
    for line in masked.iter_mut().filter(|line| is_row(line)) {
        let mut letters = Vec::new();
        let mut mask = |character: char| {
            if !is_letter(character) && character != MASK {
                return character;
            }
            letters.push(character);
            if letters.len() > row_letters { MASK } else { character }
        };
        line.pieces.iter_mut().for_each(|piece| *piece = piece.chars().map(&mut mask).collect());
        hidden.push((line.number, letters.into_iter().skip(row_letters)));
    }
    let mut layout = super::lay_out(rules, masked, Punctuation::Table).ok()?;
    for row in &mut layout.rows {
        let Some((_, letters)) = hidden.iter_mut().find(|(number, _)| *number == row.line) else { continue };
        for mark in row.marks.iter_mut().filter(|mark| mark.text().chars().eq([MASK])) {
            *mark = CellMark::Deck(letters.next()?.into());
        }
        // A letter that is left over was not in a cell of its own.
        if letters.next().is_some() {
            return None;
        }
    }
    Some(layout)
}

fn stray_mark(layout: &Layout) -> Option<Unreadable> {
    let mut marks = layout.rows.iter().flat_map(|row| row.marks.iter().map(|mark| (row.line, mark)));
    let (line, mark) = marks.find(|(_, mark)| !is_cell(mark))?;
    Some(Unreadable::StrayAmongLetters { line, mark: mark.text().into() })
}

fn is_cell(mark: &CellMark) -> bool {
    is_water(mark.text()) || letter(mark.text()).is_some()
}

/// `O` names the fifteenth ship, so the usual marks for water do not hold here. An empty cell of a table has no mark.
fn is_water(mark: &str) -> bool {
    matches!(mark, "." | "")
}

/// It does not ask the Unicode tables, whose growth could change a verdict.
fn is_letter(character: char) -> bool {
    character.is_ascii_alphabetic() || matches!(character, '\u{400}'..='\u{45F}' | 'Ґ' | 'ґ')
}

/// The ship's letter in upper case, since programs write a hit deck in the other case.
fn letter(mark: &str) -> Option<char> {
    mark.parse::<char>().ok().filter(|&letter| is_letter(letter))?.to_uppercase().next()
}

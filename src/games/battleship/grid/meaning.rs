//! Decides which marks of a field are its decks, under version 2.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::layout::Layout;
use super::marks::CellMark;
use super::unreadable::{MarkCount, MarkCounts, MarkProblem, Unreadable};
use crate::games::battleship::BattleshipRules;

/// Marks that always mean a deck. If the field has one, the other usual marks keep their usual meanings too. `X` is not
/// listed, because it often marks a hit or a miss.
const SURE_DECKS: [&str; 3] = ["#", "1", "■"];
/// The most marks allowed in a field of the wrong size: water, deck, hit and miss. Any more are probably labels or
/// words that were mistaken for cells.
const MOST_MARKS_IN_A_MISFIT: usize = 4;

#[derive(Clone, Copy)]
struct MarkTally<'a> {
    mark: &'a str,
    cells: usize,
    row: usize,
}

pub fn decks<'a>(rules: &BattleshipRules, layout: &'a Layout) -> Result<Vec<&'a str>, Unreadable> {
    let marks = tally(layout);
    let decks = if layout.is_full() { decks_among(rules, &marks) } else { decks_of_misfit(rules, layout, &marks) };
    decks.map(|decks| decks.iter().map(|deck| deck.mark).collect()).map_err(|problem| {
        let counted = |&MarkTally { mark, cells, row }| MarkCount { mark: mark.to_owned(), cells, row };
        Unreadable::UnclearMarks { problem, marks: MarkCounts(marks.iter().map(counted).collect()) }
    })
}

pub fn is_fleet_in_two_marks(rules: &BattleshipRules, layout: &Layout) -> bool {
    let due = rules.fleet.decks();
    matches!(tally(layout)[..], [commoner, rarer] if rarer.cells == due || commoner.cells == due)
}

/// Counts the cells of each mark. The commonest mark comes first.
fn tally(layout: &Layout) -> Vec<MarkTally<'_>> {
    let mut marks = BTreeMap::new();
    for (number, row) in (1..).zip(&layout.rows) {
        for mark in row.marks.iter().map(CellMark::text) {
            marks.entry(mark).or_insert(MarkTally { mark, cells: 0, row: number }).cells += 1;
        }
    }
    let mut marks: Vec<MarkTally> = marks.into_values().collect();
    marks.sort_by_key(|tally| Reverse(tally.cells));
    marks
}

fn decks_among<'a>(rules: &BattleshipRules, marks: &[MarkTally<'a>]) -> Result<Vec<MarkTally<'a>>, MarkProblem> {
    let due = rules.fleet.decks();
    // Under the traditional rules a fleet in `.` on `#` is plain to see, so it is read like any two marks.
    let is_canonical = marks.iter().all(|tally| matches!(tally.mark, "#" | ".")) && !rules.has_traditional_sheet();
    if is_canonical || is_crowded(rules) {
        return decks_of_crowded_field(marks, due);
    }
    let decks = match *marks {
        [] | [_] => return Err(MarkProblem::NoDeck),
        // A few cells that were left empty are more likely water than ships.
        [_, rarer] if rarer.mark.is_empty() && rarer.cells != due => return Err(MarkProblem::NoDeck),
        [_, rarer] => vec![rarer],
        _ => decks_of_played_field(marks, due).or_else(|problem| rarer_of_two_letters(marks).ok_or(problem))?,
    };
    if cells(&decks) * 2 >= cells(marks) { Err(MarkProblem::TooLittleWater) } else { Ok(decks) }
}

/// Whether the fleet covers half of the field or more.
fn is_crowded(rules: &BattleshipRules) -> bool {
    rules.fleet.decks() * 2 >= rules.size.side().pow(2)
}

/// Finds the decks without taking them to be rarer than the water.
fn decks_of_crowded_field<'a>(marks: &[MarkTally<'a>], due: usize) -> Result<Vec<MarkTally<'a>>, MarkProblem> {
    let usual_decks = usual_decks(marks);
    let is_sure = marks.iter().any(|tally| SURE_DECKS.contains(&tally.mark)) || cells(&usual_decks) == due;
    match marks {
        [_] if usual_decks.is_empty() && cells(marks) != due => Err(MarkProblem::NoDeck),
        _ if is_sure && unknown(marks).is_empty() => Ok(usual_decks),
        // Neither mark gives the fleet, so the choice only matters for naming what is wrong with it.
        &[commoner, rarer] if commoner.cells != due && !rarer.mark.is_empty() => Ok(vec![rarer]),
        _ => only_way(marks, due, due),
    }
}

fn decks_of_played_field<'a>(marks: &[MarkTally<'a>], due: usize) -> Result<Vec<MarkTally<'a>>, MarkProblem> {
    let (usual_decks, unknown) = (usual_decks(marks), unknown(marks));
    let has_sure_deck = marks.iter().any(|tally| SURE_DECKS.contains(&tally.mark));
    if unknown.is_empty() && (has_sure_deck || cells(&usual_decks) == due) {
        return Ok(usual_decks);
    }
    if has_sure_deck {
        // An unusual mark in just one cell may be a typing mistake. That does not apply if all marks are numbers, as
        // programs use a number for each state of a cell.
        let is_coded = marks.iter().all(|tally| tally.mark.parse::<i8>().is_ok());
        if !is_coded && unknown.iter().any(|tally| tally.cells == 1) {
            return Err(MarkProblem::LoneMark);
        }
        // Each other mark, like a 2 beside 0 and 1, is a hit deck if it is needed to complete the fleet, and otherwise a
        // miss.
        let missing = due.checked_sub(cells(&usual_decks)).ok_or(MarkProblem::NoWay { decks: due })?;
        return Ok([usual_decks, only_way(&unknown, missing, due)?].concat());
    }
    let written: Vec<MarkTally> = marks.iter().skip(1).filter(|tally| !tally.mark.is_empty()).copied().collect();
    only_way(&written, due, due)
}

/// The fallback when reading `X` and `x` as different marks gives no fleet: ignore case and alphabet. If two marks
/// remain, the commonest is water and the other is the decks.
fn rarer_of_two_letters<'a>(marks: &[MarkTally<'a>]) -> Option<Vec<MarkTally<'a>>> {
    let letter = |tally: &MarkTally| tally.mark.to_lowercase().replace('х', "x").replace('о', "o");
    let water = letter(marks.first()?);
    let decks: Vec<MarkTally> = marks.iter().filter(|tally| letter(tally) != water).copied().collect();
    let deck = letter(decks.first()?);
    (!deck.is_empty() && decks.iter().all(|tally| letter(tally) == deck)).then_some(decks)
}

/// The decks of a field of the wrong size. It holds no legal fleet, so the decks are needed only to compare it with
/// another copy of the sheet.
fn decks_of_misfit<'a>(
    rules: &BattleshipRules,
    layout: &Layout,
    marks: &[MarkTally<'a>],
) -> Result<Vec<MarkTally<'a>>, MarkProblem> {
    let all_usual = unknown(marks).is_empty();
    match decks_among(rules, marks) {
        Ok(decks) if all_usual || marks.len() <= MOST_MARKS_IN_A_MISFIT => Ok(decks),
        Err(MarkProblem::NoDeck) => Err(MarkProblem::NoDeck),
        Err(_) if all_usual && !usual_decks(marks).is_empty() => Ok(usual_decks(marks)),
        _ => {
            let side = layout.side;
            let ragged = |(row, cells)| MarkProblem::Ragged { row, cells, side };
            Err(layout.ragged_row().map_or(MarkProblem::NotSquare { side }, ragged))
        }
    }
}

/// The set of marks that fills exactly `wanted` of the fleet's `decks`. It is an error if there is none, or more than one.
fn only_way<'a>(marks: &[MarkTally<'a>], wanted: usize, decks: usize) -> Result<Vec<MarkTally<'a>>, MarkProblem> {
    // Subset sum: for each number of cells, the ways to fill it with the marks so far. Two ways are enough to show
    // ambiguity, so no more are kept.
    let mut ways: Vec<Vec<Vec<MarkTally>>> = vec![Vec::new(); wanted + 1];
    ways[0].push(Vec::new());
    for &mark in marks {
        for filled in (mark.cells..=wanted).rev() {
            let with_mark: Vec<_> = ways[filled - mark.cells].iter().map(|way| [&way[..], &[mark]].concat()).collect();
            ways[filled].extend(with_mark);
            ways[filled].truncate(2);
        }
    }
    match &ways[wanted][..] {
        [] => Err(MarkProblem::NoWay { decks }),
        [way] => Ok(way.clone()),
        _ => Err(MarkProblem::SeveralWays { decks }),
    }
}

fn usual_decks<'a>(marks: &[MarkTally<'a>]) -> Vec<MarkTally<'a>> {
    marks.iter().filter(|tally| matches!(CellMark::usual(tally.mark), CellMark::Deck(_))).copied().collect()
}

fn unknown<'a>(marks: &[MarkTally<'a>]) -> Vec<MarkTally<'a>> {
    marks.iter().filter(|tally| CellMark::usual(tally.mark).other().is_some()).copied().collect()
}

fn cells(marks: &[MarkTally]) -> usize {
    marks.iter().map(|tally| tally.cells).sum()
}

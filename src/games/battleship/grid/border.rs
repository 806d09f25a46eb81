//! Removes what makes a field look larger than it is: a border, separators between its cells, and doubled cells.

use super::layout::GridRow;
use super::marks::CellMark;

pub fn trim(rows: &mut Vec<GridRow>, side: usize) {
    drop_separators(rows, side);
    drop_border(rows, side);
    let is_doubled = |row: &GridRow| row.marks.len() == 2 * side && row.marks.chunks(2).all(|pair| pair[0] == pair[1]);
    if rows.len() == side && rows.iter().all(is_doubled) {
        rows.iter_mut().for_each(|row| row.marks = row.marks.iter().step_by(2).cloned().collect());
    }
}

/// Any character can separate the cells, as in `0/1/1/0`. A separator is recognised by standing in every second place,
/// and nowhere else.
fn drop_separators(rows: &mut [GridRow], side: usize) {
    let splits = |sign: &CellMark, row: &GridRow| {
        let is_sign = row.marks.iter().map(|mark| mark == sign);
        let alternates = is_sign.clone().zip(is_sign.clone().skip(1)).all(|(one, next)| one != next);
        alternates && is_sign.filter(|is_sign| !is_sign).count() + 1 >= side
    };
    let mut candidates = rows.first().into_iter().flat_map(|row| row.marks.iter().take(2));
    if let Some(sign) = candidates.find(|sign| rows.iter().all(|row| splits(sign, row))).cloned() {
        rows.iter_mut().for_each(|row| row.marks.retain(|mark| *mark != sign));
    }
}

fn drop_border(rows: &mut Vec<GridRow>, side: usize) {
    let Some(width) = rows.iter().map(|row| row.marks.len()).max() else { return };
    let cells =
        |row: &GridRow| row.marks.iter().skip(1).take(row.marks.len().saturating_sub(2)).cloned().collect::<Vec<_>>();
    let inside: Vec<CellMark> = rows.iter().skip(1).take(rows.len().saturating_sub(2)).flat_map(cells).collect();
    // An edge is a border if it is all one mark, and the field makes no other use of that mark.
    let is_border = |edge: Vec<Option<&CellMark>>| match edge[..] {
        [Some(mark), ..] => edge.iter().all(|other| *other == Some(mark)) && !inside.contains(mark),
        _ => false,
    };
    // The top edge of a table may be drawn in the same mark as its water, like `_ _ _` over `|_|X|`. It is told from a
    // row by having no bars.
    let is_table = rows.iter().filter(|row| row.delimiter.is_some()).count() >= side;
    let is_lid =
        |row: &GridRow| is_table && row.delimiter.is_none() && row.marks.iter().all(|mark| *mark == row.marks[0]);
    let is_border_row =
        |row: &GridRow| row.label.is_none() && (is_lid(row) || is_border(row.marks.iter().map(Some).collect()));

    if rows.len() > side && rows.last().is_some_and(is_border_row) {
        rows.pop();
    }
    if rows.len() > side && rows.first().is_some_and(is_border_row) {
        rows.remove(0);
    }
    let left = width > side && is_border(rows.iter().map(|row| row.marks.first()).collect());
    let right = width > side + usize::from(left) && is_border(rows.iter().map(|row| row.marks.last()).collect());
    for row in rows.iter_mut() {
        row.marks.truncate(row.marks.len() - usize::from(right));
        row.marks.drain(..usize::from(left).min(row.marks.len()));
    }
}

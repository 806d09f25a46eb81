//! Takes off what makes a field look larger than it is: a border drawn in marks, and cells drawn twice as wide.

use super::SIZE;
use super::layout::GridRow;
use super::marks::CellMark;

pub fn trim(rows: &mut Vec<GridRow>) {
    let Some(width) = rows.iter().map(|row| row.marks.len()).max() else { return };
    let cells =
        |row: &GridRow| row.marks.iter().skip(1).take(row.marks.len().saturating_sub(2)).cloned().collect::<Vec<_>>();
    let inside: Vec<CellMark> = rows.iter().skip(1).take(rows.len().saturating_sub(2)).flat_map(cells).collect();
    // An edge is a border if it is all one mark, and the field makes no other use of that mark.
    let is_border = |edge: Vec<Option<&CellMark>>| match edge[..] {
        [Some(mark), ..] => edge.iter().all(|other| *other == Some(mark)) && !inside.contains(mark),
        _ => false,
    };
    let is_border_row = |row: &GridRow| row.label.is_none() && is_border(row.marks.iter().map(Some).collect());

    if rows.len() > SIZE && rows.last().is_some_and(is_border_row) {
        rows.pop();
    }
    if rows.len() > SIZE && rows.first().is_some_and(is_border_row) {
        rows.remove(0);
    }
    let left = width > SIZE && is_border(rows.iter().map(|row| row.marks.first()).collect());
    let right = width > SIZE + usize::from(left) && is_border(rows.iter().map(|row| row.marks.last()).collect());
    for row in rows.iter_mut() {
        row.marks.truncate(row.marks.len() - usize::from(right));
        row.marks.drain(..usize::from(left).min(row.marks.len()));
    }

    let is_doubled = |row: &GridRow| row.marks.len() == 2 * SIZE && row.marks.chunks(2).all(|pair| pair[0] == pair[1]);
    if rows.len() == SIZE && rows.iter().all(is_doubled) {
        rows.iter_mut().for_each(|row| row.marks = row.marks.iter().step_by(2).cloned().collect());
    }
}

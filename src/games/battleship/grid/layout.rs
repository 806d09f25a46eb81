//! Finds the field among titles, footers, labels and a spreadsheet's empty margins.

use std::collections::BTreeSet;

use super::labels::{self, ColumnHeader};
use super::lines::Line;
use super::marks::{CellMark, MarkSet};
use super::unreadable::Unreadable;

pub struct Layout {
    pub headers: Vec<ColumnHeader>,
    pub rows: Vec<GridRow>,
    /// The side that the field should have.
    pub side: usize,
}

impl Layout {
    pub fn is_full(&self) -> bool {
        self.rows.len() == self.side && self.full_rows() == self.side
    }

    /// If the rows differ in length: the number of the first that has the wrong length, and its length.
    pub fn ragged_row(&self) -> Option<(usize, usize)> {
        let (number, odd) = (1..).zip(&self.rows).find(|(_, row)| row.marks.len() != self.side)?;
        self.rows.iter().any(|row| row.marks.len() != odd.marks.len()).then_some((number, odd.marks.len()))
    }

    /// A word that stands where the other rows have their numbers, such as a spreadsheet's `#REF!`, and its line.
    pub fn word_for_row_number(&self) -> Option<(usize, &str)> {
        self.rows.iter().find(|row| row.label.is_some())?;
        let mut unlabelled = self.rows.iter().filter(|row| row.label.is_none());
        unlabelled.find_map(|row| Some((row.line, row.marks.first()?.other()?)))
    }

    pub fn full_rows(&self) -> usize {
        self.rows.iter().filter(|row| row.marks.len() == self.side).count()
    }
}

pub struct GridRow {
    pub line: usize,
    pub label: Option<String>,
    pub marks: Vec<CellMark>,
    pub delimiter: Option<char>,
    /// How many cells at the start of the line were removed with the label.
    indent: usize,
}

pub fn find(lines: Vec<Line>, marks: &MarkSet, side: usize) -> Result<Layout, Unreadable> {
    let (mut headers, mut body, mut top_header) = (Vec::new(), Vec::new(), None);
    for line in lines {
        match labels::header(&line, side) {
            Some(header) => {
                top_header = top_header.or((body.len() < side / 2).then_some(header.line));
                headers.push(header);
            }
            None => body.push(line),
        }
    }
    body.retain(|line| top_header.is_none_or(|header| line.number > header));
    let labelled = labels::rows_are_labelled(&body, marks);
    if labelled {
        labels::drop_repeated(&mut body);
    }
    let mut rows: Vec<GridRow> = body.into_iter().map(|line| GridRow::new(line, labelled, marks, side)).collect();
    if labelled {
        let decorates = |mark: &CellMark| matches!(mark, CellMark::Empty | CellMark::Dash);
        rows.retain(|row| row.label.is_some() || !row.marks.iter().all(decorates));
    }
    drop_titles(&mut rows, side);
    drop_rules(&mut rows, top_header.is_some(), side);
    drop_empty_rows(&mut rows, top_header.is_some(), side)?;
    if rows.len() < 2 {
        return Err(Unreadable::NoField { side });
    }
    drop_empty_columns(&mut rows, labelled, headers.first(), side)?;
    restore_cut_tabs(&mut rows, labelled, headers.first(), side)?;
    if may_have_lost_water(&rows, labelled, !headers.is_empty(), side) {
        return Err(Unreadable::WaterLost);
    }
    Ok(Layout { headers, rows, side })
}

/// Whether the field may look too small only because its water is blank. Spaces are read as separators, not as cells,
/// and a spreadsheet saves nothing past its last deck. Labels settle the true size.
fn may_have_lost_water(rows: &[GridRow], numbered: bool, lettered: bool, side: usize) -> bool {
    let is_short = |row: &GridRow| row.marks.len() < side && (row.delimiter.is_none() || !lettered);
    let is_blank = |row: &GridRow| row.marks.iter().all(|mark| matches!(mark, CellMark::Deck(_) | CellMark::Empty));
    rows.iter().all(is_blank) && (rows.iter().any(is_short) || (rows.len() < side && !numbered))
}

/// Editors cut the tabs off the ends of lines. Only labels can show how many empty cells were lost.
fn restore_cut_tabs(
    rows: &mut [GridRow],
    labelled: bool,
    header: Option<&ColumnHeader>,
    side: usize,
) -> Result<(), Unreadable> {
    if !rows.iter().any(|row| row.delimiter == Some('\t') && row.marks.contains(&CellMark::Empty)) {
        return Ok(());
    }
    if let Some(header) = header.filter(|_| labelled || rows.len() == side) {
        let width = header.labels.len().min(side);
        rows.iter_mut().filter(|row| row.marks.len() < width).for_each(|row| row.marks.resize(width, CellMark::Empty));
    } else if !water_is_written(rows) && rows.iter().any(|row| row.marks.len() != rows[0].marks.len()) {
        return Err(Unreadable::CellsCutOff);
    }
    Ok(())
}

impl GridRow {
    fn new(mut line: Line, labelled: bool, marks: &MarkSet, side: usize) -> Self {
        let indent = line.pieces.iter().take_while(|piece| piece.is_empty()).count() + 1;
        let label = if labelled { labels::take_label(&mut line, side) } else { None };
        Self {
            line: line.number,
            indent: if label.is_some() { indent } else { 0 },
            label,
            marks: marks.of(&line, side),
            delimiter: line.delimiter,
        }
    }

    fn is_all(&self, mark: &CellMark) -> bool {
        self.marks.iter().all(|own| own == mark)
    }

    /// Whether the line is text, such as a title. A row with a stray mark is not, so that the refusal can name the
    /// mark.
    fn is_prose(&self, side: usize) -> bool {
        // A row labelled with a word is still a row. Dropping it as a title would make the field too short.
        let drawn = self.marks.iter().filter(|mark| matches!(mark, CellMark::Deck(_) | CellMark::Water(_))).count();
        let mostly_drawn = self.marks.len() == side && drawn * 2 > side;
        if drawn >= side || mostly_drawn || (drawn > 0 && self.delimiter.is_some() && self.marks.len() > side) {
            return false;
        }
        let strays: BTreeSet<char> = self.marks.iter().filter_map(CellMark::other).flat_map(str::chars).collect();
        strays.iter().filter(|stray| stray.is_alphanumeric()).count() > 2
            || (!strays.is_empty() && self.marks.len() < side / 2)
    }

    fn is_doubtful(&self, side: usize) -> bool {
        let strays: Vec<&str> = self.marks.iter().filter_map(CellMark::other).collect();
        let worded = strays.iter().any(|stray| stray.contains(char::is_alphanumeric) || stray.chars().count() > 1);
        // A stray sign or two among good marks is only a typing mistake in a real row.
        let stray = worded || strays.len() * 2 > self.marks.len();
        let odd = self.delimiter.is_none() && self.label.is_none() && self.marks.len().abs_diff(side) > 2;
        stray || odd
    }
}

fn drop_titles(rows: &mut Vec<GridRow>, side: usize) {
    let start = rows.iter().position(|row| !row.is_prose(side)).unwrap_or(rows.len());
    let end = rows.iter().rposition(|row| !row.is_prose(side)).map_or(start, |last| last + 1);
    rows.truncate(end);
    rows.drain(..start);
    // A short title, a date or a line of stars can pass for a row. It is dropped if enough good rows remain.
    let start = rows.iter().position(|row| !row.is_doubtful(side)).unwrap_or(0);
    let end = rows.iter().rposition(|row| !row.is_doubtful(side)).map_or(0, |last| last + 1);
    if end >= start + side {
        rows.truncate(end);
        rows.drain(..start);
    }
    // In a spreadsheet an empty row may stand between the field and its title.
    while let Some(index) = rows.iter().position(|row| row.is_prose(side)) {
        let is_margin = |rows: &[GridRow]| rows.iter().all(|row| row.is_all(&CellMark::Empty) && row.label.is_none());
        match () {
            () if is_margin(&rows[..index]) => drop(rows.drain(..=index)),
            () if is_margin(&rows[index + 1..]) => rows.truncate(index),
            () => return,
        }
    }
}

/// Drops the lines of dashes that underline or frame a field, and the empty heading that Markdown calls for.
fn drop_rules(rows: &mut Vec<GridRow>, headed: bool, side: usize) {
    let is_rule = |row: &GridRow| row.label.is_none() && row.is_all(&CellMark::Dash);
    let dashes_are_water = rows.iter().any(|row| !is_rule(row) && row.marks.contains(&CellMark::Dash));
    // A Markdown table has a line of dashes under its first line, which may hold the column letters, nothing, or the
    // field's first row.
    let barred = rows.iter().all(|row| row.delimiter == Some('|'));
    let under_heading = if headed { 0..1 } else { 0..2 };
    let markdown_rule = under_heading.rev().find(|&index| barred && rows.get(index).is_some_and(is_rule));
    match markdown_rule {
        _ if rows.len() > side && !dashes_are_water => rows.retain(|row| !is_rule(row)),
        Some(index) if rows.len() > side || !dashes_are_water => drop(rows.remove(index)),
        _ => {}
    }
    let ruled_off = matches!(&rows[..], [first, second, ..] if barred && second.line > first.line + 1);
    if !headed && ruled_off && rows.len() > side && rows[0].label.is_none() && rows[0].is_all(&CellMark::Empty) {
        rows.remove(0);
    }
}

fn water_is_written(rows: &[GridRow]) -> bool {
    rows.iter().any(|row| row.marks.iter().any(|mark| matches!(mark, CellMark::Water(_) | CellMark::Dash)))
}

fn drop_empty_rows(rows: &mut Vec<GridRow>, headed: bool, side: usize) -> Result<(), Unreadable> {
    let is_empty = |row: &GridRow| row.label.is_none() && row.is_all(&CellMark::Empty);
    if rows.len() > side && water_is_written(rows) {
        rows.retain(|row| !is_empty(row));
    }
    let before = if headed { 0 } else { rows.iter().take_while(|row| is_empty(row)).count() };
    let after = rows.iter().rev().take_while(|row| is_empty(row)).count();
    let (before, after) = margins(rows.len(), before, after, side).ok_or(Unreadable::RowsUnplaced { side })?;
    rows.truncate(rows.len() - after);
    rows.drain(..before);
    Ok(())
}

fn drop_empty_columns(
    rows: &mut [GridRow],
    labelled: bool,
    header: Option<&ColumnHeader>,
    side: usize,
) -> Result<(), Unreadable> {
    let width = rows.iter().map(|row| row.marks.len()).max().unwrap_or(0);
    let indent = rows.first().map_or(0, |row| row.indent);
    let is_empty =
        |column: &usize| rows.iter().all(|row| row.marks.get(*column).is_none_or(|mark| *mark == CellMark::Empty));
    let (before, after) = ((0..width).take_while(is_empty).count(), (0..width).rev().take_while(is_empty).count());
    // A header with as many cells as the rows shows where the field starts, and how wide it is.
    let lettered = header.and_then(|header| {
        let (start, _) = header.span.filter(|&(_, cells)| cells == indent + width)?;
        let left = start.checked_sub(indent)?;
        let right = width.checked_sub(left + header.labels.len())?;
        (left <= before && right <= after).then_some((left, right))
    });
    let (before, after) = match lettered {
        Some(margins) => margins,
        None if water_is_written(rows) && before + after + side == width => (before, after),
        None => {
            // A delimiter that closes each line is far more common than an empty column before the field.
            let closed = after > 0 && width == side + 1;
            let before = if labelled || closed { 0 } else { before };
            margins(width, before, after, side).ok_or(Unreadable::ColumnsUnplaced { side })?
        }
    };
    for row in rows {
        row.marks.truncate(width - after);
        row.marks.drain(..before.min(row.marks.len()));
    }
    Ok(())
}

/// How many of the empty lines at each end lie outside the field. `None` if that is ambiguous.
fn margins(length: usize, before: usize, after: usize, side: usize) -> Option<(usize, usize)> {
    let spare = length.saturating_sub(side);
    match (before, after) {
        _ if spare == 0 || before + after < spare => Some((0, 0)),
        _ if before + after == spare => Some((before, after)),
        (0, _) => Some((0, spare)),
        (_, 0) => Some((spare, 0)),
        _ => None,
    }
}

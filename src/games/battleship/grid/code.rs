//! Takes the brackets and quotes off a field that was pasted from code, and puts each row on its own line.

use std::ops::Range;

use super::{glyphs, labels};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];

/// Where the text between two brackets, quotes or bars lies.
type Span = Range<usize>;

pub fn unwrap(text: &str, side: usize) -> String {
    // With fewer than this, brackets or quotes belong to a title or a legend, and not to rows.
    let fewest_rows = side / 2;
    let text = unwrap_cells(text);
    let (bracketed, quoted) = (bracketed(&text), quoted(&text));
    let is_long = |span: &&Span, length| text[(*span).clone()].chars().count() >= length;
    let in_brackets: Vec<Span> = bracketed.iter().filter(|span| is_long(span, side / 2)).cloned().collect();
    let in_quotes: Vec<Span> = quoted.iter().filter(|span| is_long(span, side - 2)).cloned().collect();
    let in_bars = barred(&text);

    if in_brackets.len() >= fewest_rows {
        rows_on_lines(&text, &in_brackets, side)
    } else if (fewest_rows..=2 * side).contains(&in_quotes.len()) && in_quotes.len() * 2 > quoted.len() {
        rows_on_lines(&text, &in_quotes, side)
    } else if in_bars.len() >= fewest_rows && with_blank_water(&within(&text, &in_bars), side).is_some() {
        rows_on_lines(&text, &in_bars, side)
    } else {
        let whole_field = bracketed.into_iter().chain(quoted).find(|span| span.len() * 2 > text.len());
        whole_field.map(|span| unflatten(&text[span], side)).unwrap_or(text)
    }
}

/// Removes the brackets around single cells and labels, like `[X]`, `[ ]` and `(10)`.
fn unwrap_cells(text: &str) -> String {
    let (mut unwrapped, mut done) = (String::new(), 0);
    for span in bracketed(text) {
        let cell = text[span.clone()].trim_matches(' ');
        if text[span.clone()].chars().count() <= 4 && glyphs::split(cell).count() <= 2 && !cell.contains('\n') {
            let cell = if cell.is_empty() { glyphs::EMPTY_BOX } else { cell };
            unwrapped.extend([&text[done..span.start - 1], " ", cell, " "]);
            done = span.end + 1;
        }
    }
    unwrapped + &text[done..]
}

/// The innermost pairs of brackets.
fn bracketed(text: &str) -> Vec<Span> {
    let (mut spans, mut start) = (Vec::new(), None);
    for (index, character) in text.char_indices() {
        if OPENING.contains(&character) {
            start = Some(index + 1);
        } else if CLOSING.contains(&character) {
            spans.extend(start.take().map(|start| start..index));
        }
    }
    spans
}

fn quoted(text: &str) -> Vec<Span> {
    let (mut spans, mut open) = (Vec::new(), None);
    for (index, character) in text.char_indices().filter(|(_, character)| QUOTES.contains(character)) {
        let is_apostrophe =
            text[..index].ends_with(char::is_alphabetic) && text[index + 1..].starts_with(char::is_alphabetic);
        match open {
            None if character == '\'' && is_apostrophe => {}
            None => open = Some((character, index + 1)),
            Some((quote, start)) if quote == character => {
                spans.push(start..index);
                open = None;
            }
            Some(_) => {}
        }
    }
    spans
}

/// The lines that have one bar on each side of their cells.
fn barred(text: &str) -> Vec<Span> {
    let (mut spans, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        if let [(left, bar), (right, _)] = line.match_indices(['|', '│', '┃', '║']).collect::<Vec<_>>()[..] {
            spans.push(start + left + bar.len()..start + right);
        }
        start += line.len();
    }
    spans
}

fn within<'a>(text: &'a str, spans: &[Span]) -> Vec<&'a str> {
    spans.iter().map(|span| &text[span.clone()]).collect()
}

/// Keeps the rows, their labels and the lines of the table, and drops the code around them.
fn rows_on_lines(text: &str, spans: &[Span], side: usize) -> String {
    let rows = within(text, spans);
    let rows: Vec<String> = rows.into_iter().map(unquote).collect();
    let rows = with_blank_water(&rows, side).unwrap_or(rows);
    let (mut lines, mut done) = (Vec::new(), 0);
    for (span, row) in spans.iter().zip(rows) {
        let mut gap: Vec<&str> = text[done..span.start].split('\n').collect();
        let before_row = gap.pop().filter(|_| done == 0 || !gap.is_empty()).unwrap_or_default();
        lines.extend(gap.into_iter().skip(usize::from(done > 0)).filter_map(outside_brackets));
        let label =
            labels::as_label(before_row.trim_matches(|character| is_syntax(character) || "|│┃║".contains(character)));
        let delimiter = if row.contains(',') { ',' } else { ' ' };
        lines.push(label.map(|label| format!("{label}{delimiter}{row}")).unwrap_or(row));
        done = span.end;
    }
    lines.extend(text[done..].split('\n').skip(1).filter_map(outside_brackets));
    lines.join("\n")
}

/// Cleans up a line that has no bracketed row. Comments and opening lines of code are dropped. Anything else is kept,
/// as it may be column letters, a title, or a row that has lost a bracket.
fn outside_brackets(line: &str) -> Option<String> {
    let line = line.trim();
    let is_comment = line.starts_with("//")
        || line.starts_with("/*")
        || line.starts_with("# ") && line.contains(char::is_alphanumeric);
    (!is_comment && !line.ends_with(OPENING)).then(|| unquote(line.trim_matches(is_syntax)))
}

fn is_syntax(character: char) -> bool {
    character.is_whitespace() || [&OPENING[..], &CLOSING, &QUOTES, &[',', ';']].concat().contains(&character)
}

/// Drops the quotes around a row or its cells, and the comma that code may leave after the last cell.
fn unquote(row: &str) -> String {
    let row = row.replace('\n', " ").replace("\\n", "");
    let strings = within(&row, &quoted(&row));
    if !row.contains(',') {
        return if strings.is_empty() { row } else { strings.join(",") };
    }
    let mut cells: Vec<&str> = row.split(',').map(str::trim).collect();
    if cells.iter().position(|cell| cell.is_empty()) == Some(cells.len() - 1) {
        cells.pop();
    }
    cells.iter().map(|cell| cell.trim_matches(QUOTES)).collect::<Vec<_>>().join(",")
}

/// Spaces can be counted as water where both ends of every row are marked. Gives the rows with commas between cells.
fn with_blank_water(rows: &[impl AsRef<str>], side: usize) -> Option<Vec<String>> {
    let rows: Vec<Vec<&str>> = rows.iter().map(|row| glyphs::split(row.as_ref()).collect()).collect();
    let width = rows.first()?.len();
    // The possible layouts of a row, as (width, index of the first cell, step). The cells stand side by side, or with a
    // space between them and perhaps at the ends.
    let places = [(side, 0, 1), (2 * side - 1, 0, 2), (2 * side, 0, 2), (2 * side, 1, 2), (2 * side + 1, 1, 2)];
    let written = |cells: &[&str]| cells.iter().filter(|&&cell| cell != " ").count();
    places.into_iter().filter(|&(length, ..)| length == width).find_map(|(_, first, step)| {
        let cells: Vec<Vec<&str>> =
            rows.iter().map(|row| row.iter().copied().skip(first).step_by(step).collect()).collect();
        let fits = rows.iter().zip(&cells).all(|(row, cells)| row.len() == width && written(row) == written(cells));
        let is_blank = written(&cells.concat()) * 4 < rows.len() * side * 3;
        (fits && is_blank && !cells.concat().contains(&",")).then(|| cells.iter().map(|row| row.join(",")).collect())
    })
}

/// Splits a field that is written as one flat array or one string into rows.
fn unflatten(field: &str, side: usize) -> String {
    let values: Vec<&str> = field.trim().trim_end_matches(',').split(',').map(str::trim).collect();
    if values.len() == side * side && !values.iter().any(|value| value.is_empty() || value.contains('\n')) {
        return values.chunks(side).map(|row| unquote(&row.join(","))).collect::<Vec<_>>().join("\n");
    }
    let field = field.replace("\\n", "\n");
    if field.trim().contains('\n') { field } else { field.replace(';', "\n") }
}

//! Cuts a text into lines, and each line into pieces.

use crate::base::typed;

const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];
/// One delimiter is chosen for the whole text, and only lines that hold it this many times speak for it. Fewer just
/// frame a row or set off its number.
const FEWEST_DELIMITERS: usize = 4;

/// How to read the characters that tables are drawn with, such as `|`, `+` and `-`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Punctuation {
    /// They separate the cells and draw the table's lines.
    Table,
    /// They separate the cells, but a line of `+` and `-` is a row of the field.
    Delimiters,
    /// They are marks like any other.
    Marks,
}

#[derive(Clone)]
pub struct Line {
    /// From 1, as an editor counts.
    pub number: usize,
    /// With a delimiter each piece is one cell, and may be empty. Without one, a piece may hold several cells.
    pub delimiter: Option<char>,
    pub pieces: Vec<String>,
}

/// Blank lines, and the horizontal lines of a table, are left out.
pub fn split(text: &str, punctuation: Punctuation, side: usize) -> Vec<Line> {
    let plain = |character| match typed::ascii_punctuation(character) {
        '│' | '┃' | '║' => '|',
        other => other,
    };
    let text: String = text.replace("\r\n", "\n").chars().map(plain).collect();
    let lines = (1..).zip(text.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']));
    if punctuation == Punctuation::Marks {
        let pieces = |line: &str| line.split_whitespace().map(str::to_owned).collect();
        let lines = lines.map(|(number, line)| Line { number, delimiter: None, pieces: pieces(line) });
        return lines.filter(|line| !line.pieces.is_empty()).collect();
    }
    let may_be_rule = |line: &str| punctuation == Punctuation::Table || (line.contains("--") && line.contains('|'));
    let lines: Vec<(usize, &str)> = lines.filter(|(_, line)| !(may_be_rule(line) && is_rule(line))).collect();
    let parted =
        |delimiter| lines.iter().filter(|(_, line)| line.matches(delimiter).count() >= FEWEST_DELIMITERS).count();
    let delimiter = DELIMITERS.into_iter().max_by_key(|&delimiter| parted(delimiter)).filter(|&best| parted(best) >= 3);

    let mut cut: Vec<Line> = lines.iter().filter_map(|&(number, line)| cut(number, line, delimiter)).collect();
    if delimiter == Some('|') {
        drop_frame(&mut cut, side);
    }
    cut
}

fn cut(number: usize, line: &str, delimiter: Option<char>) -> Option<Line> {
    let delimiter = delimiter.filter(|&delimiter| line.contains(delimiter));
    let pieces: Vec<String> = match delimiter {
        Some(delimiter) => line.split(delimiter).map(unquoted).collect(),
        None => {
            let parts = |character: char| character.is_whitespace() || DELIMITERS.contains(&character);
            line.split(parts).map(unquoted).filter(|piece| !piece.is_empty()).collect()
        }
    };
    // A line with only a stray tab or two is blank, not a row of empty cells.
    let blank = pieces.len() <= FEWEST_DELIMITERS && pieces.iter().all(String::is_empty);
    (!blank).then_some(Line { number, delimiter, pieces })
}

/// Without the quotes of CSV, or the bold of Markdown.
fn unquoted(piece: &str) -> String {
    let piece = piece.trim();
    let within = |fence: &str| piece.strip_prefix(fence)?.strip_suffix(fence);
    let bold = within("**").filter(|label| !label.is_empty() && label.chars().all(char::is_alphanumeric));
    within("\"").or(bold).unwrap_or(piece).trim().to_owned()
}

/// A line like `|---|:-:|` or `+--+--+`. Dashes alone may be water, and are dealt with later.
fn is_rule(line: &str) -> bool {
    let is_box = |character: char| ('\u{2500}'..='\u{257F}').contains(&character);
    let ruling = |character: char| "+=:".contains(character) || is_box(character);
    let wide_cells = line.contains("--") && line.matches('|').count() >= FEWEST_DELIMITERS;
    // A + or = among empty cells is a stray mark.
    let draws_a_line = line.contains('-') || line.contains("==") || line.contains(is_box);
    line.chars().all(|character| ruling(character) || "-| \t".contains(character))
        && (wide_cells || (line.contains(ruling) && draws_a_line))
}

/// Takes off the bars before and after each row of a Markdown table.
fn drop_frame(lines: &mut [Line], side: usize) {
    let mut barred: Vec<&mut Line> = lines.iter_mut().filter(|line| line.pieces.len() > FEWEST_DELIMITERS).collect();
    barred.retain(|line| line.delimiter.is_some());
    let framed = |line: &Line| matches!(&line.pieces[..], [first, .., last] if first.is_empty() && last.is_empty());
    // As many pieces as a row has cells, with empty ones among them, are a row whose outer columns happen to be water.
    let bare = barred.iter().all(|line| line.pieces.len() == side)
        && barred.iter().any(|line| line.pieces[1..side - 1].iter().any(String::is_empty));
    if !bare && barred.iter().all(|line| framed(line)) {
        for line in barred {
            line.pieces.pop();
            line.pieces.remove(0);
        }
    }
}

//! A field written as text: typed, pasted from a spreadsheet or from code, or a Markdown table.
//!
//! The text is cut into `lines`, the field is found among them (`layout`), and its marks get their `meaning`.
//! Both versions of the rules share `lines`, `layout` and `labels`. A sealed text keeps its verdict for ever, so a
//! change to those must leave version 1 reading as it does.

mod border;
mod code;
mod drawing;
mod glyphs;
mod labels;
mod layout;
mod lines;
mod marks;
mod meaning;
mod unreadable;

use super::cells::SIDE;
use crate::base::typed;
use crate::games::RulesVersion;
pub use drawing::{DrawnField, essence};
pub use labels::Labels;
use layout::Layout;
use lines::Punctuation;
use marks::{CellMark, MarkSet};
pub use unreadable::Unreadable;

const SIZE: usize = SIDE as usize;

/// Editors replace runs of hyphens with long dashes. Each pair is one guess at what an em dash and an en dash replaced.
const JOINED_DASHES: [(&str, &str); 3] = [("--", "-"), ("--", "--"), ("---", "--")];

pub fn read(version: RulesVersion, text: &str) -> Result<DrawnField, Unreadable> {
    match version {
        RulesVersion::V1 => read_usual_marks(text),
        RulesVersion::V2 => read_any_marks(text).map_err(|cause| cause.spelled_as_in(text)),
    }
}

fn read_usual_marks(text: &str) -> Result<DrawnField, Unreadable> {
    let layout = layout::find(lines::split(&typed::visible(text), Punctuation::Table), &MarkSet::Usual)?;
    for row in &layout.rows {
        if let Some(mark) = row.marks.iter().find_map(CellMark::other) {
            return Err(Unreadable::StrayMark { line: row.line, mark: mark.into() });
        }
    }
    Ok(DrawnField::new(&layout, |mark| matches!(mark, CellMark::Deck(_))))
}

fn read_any_marks(text: &str) -> Result<DrawnField, Unreadable> {
    let text = glyphs::plain(text);
    let mut layout = find(&text, Punctuation::Table);
    if !layout.as_ref().is_ok_and(Layout::is_full) {
        layout = with_dashes_restored(&text).or_else(|| with_punctuation_as_marks(&text)).map_or(layout, Ok);
    }
    let layout = layout?;
    if let Some((line, word)) = layout.word_for_row_number() {
        return Err(Unreadable::StrayMark { line, mark: word.into() });
    }
    let decks = meaning::decks(&layout)?;
    Ok(DrawnField::new(&layout, |mark| decks.contains(&mark.text())))
}

fn find(text: &str, punctuation: Punctuation) -> Result<Layout, Unreadable> {
    let lines = match punctuation {
        Punctuation::Marks => lines::split(text, punctuation),
        _ => lines::split(&code::unwrap(text), punctuation),
    };
    let marks = MarkSet::learn(&lines);
    let mut layout = layout::find(lines, &marks)?;
    // When commas count as marks, the last column has none after it and would be mistaken for a border.
    if punctuation != Punctuation::Marks {
        border::trim(&mut layout.rows);
    }
    Ok(layout)
}

/// Turns long dashes back into hyphens, and keeps the guess that gives the most rows of ten cells.
fn with_dashes_restored(text: &str) -> Option<Layout> {
    if !text.contains(['—', '–']) {
        return None;
    }
    let restored = |(em, en)| find(&text.replace('—', em).replace('–', en), Punctuation::Table).ok();
    let best = JOINED_DASHES.into_iter().filter_map(restored).max_by_key(Layout::full_rows)?;
    (best.full_rows() > SIZE / 2).then_some(best)
}

/// A fleet may be drawn in punctuation, such as `+` on `-`. That reading is accepted only if it gives a full field in
/// two marks, with exactly 20 decks.
fn with_punctuation_as_marks(text: &str) -> Option<Layout> {
    let mut layouts = [Punctuation::Delimiters, Punctuation::Marks].into_iter().filter_map(|way| find(text, way).ok());
    layouts.find(|layout| layout.is_full() && meaning::is_fleet_in_two_marks(layout))
}

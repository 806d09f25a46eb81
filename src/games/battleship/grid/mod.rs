//! A field written as text: typed, pasted from a spreadsheet or from code, or a Markdown table.
//!
//! The text is cut into `lines`, the field is found among them (`layout`), and its marks get their `meaning`.
//! Where ships may touch, the marks may instead be `letters` that tell the ships apart.
//!
//! Both versions of the rules share `lines`, `layout` and `labels`. A sealed text keeps its verdict for ever, so a
//! change to those must leave version 1 reading as it does.

mod border;
mod code;
mod drawing;
mod glyphs;
mod labels;
mod layout;
mod letters;
mod lines;
mod marks;
mod meaning;
mod unreadable;

use super::BattleshipRules;
use crate::base::typed;
pub use drawing::{DrawnField, essence};
pub use labels::Labels;
use layout::Layout;
pub use letters::read_letters;
use lines::{Line, Punctuation};
use marks::{CellMark, MarkSet};
pub use unreadable::Unreadable;

/// Editors replace runs of hyphens with long dashes. Each pair is one guess at what an em dash and an en dash replaced.
const JOINED_DASHES: [(&str, &str); 3] = [("--", "-"), ("--", "--"), ("---", "--")];

/// Reads a field as version 1 does.
pub fn read_usual_marks(text: &str) -> Result<DrawnField, Unreadable> {
    let side = BattleshipRules::TRADITIONAL.size.side();
    let layout = layout::find(lines::split(&typed::visible(text), Punctuation::Table, side), &MarkSet::Usual, side)?;
    for row in &layout.rows {
        if let Some(mark) = row.marks.iter().find_map(CellMark::other) {
            return Err(Unreadable::StrayMark { line: row.line, mark: mark.into() });
        }
    }
    Ok(DrawnField::of_decks(&layout, |mark| matches!(mark, CellMark::Deck(_))))
}

/// Reads a field of decks and water, in any marks.
pub fn read(rules: &BattleshipRules, text: &str) -> Result<DrawnField, Unreadable> {
    read_any_marks(rules, &glyphs::plain(text)).map_err(|cause| cause.spelled_as_in(text))
}

fn read_any_marks(rules: &BattleshipRules, text: &str) -> Result<DrawnField, Unreadable> {
    let mut layout = find(rules, text, Punctuation::Table);
    if !layout.as_ref().is_ok_and(Layout::is_full) {
        layout =
            with_dashes_restored(rules, text).or_else(|| with_punctuation_as_marks(rules, text)).map_or(layout, Ok);
    }
    let layout = layout?;
    if let Some((line, word)) = layout.word_for_row_number() {
        return Err(Unreadable::StrayMark { line, mark: word.into() });
    }
    let decks = meaning::decks(rules, &layout)?;
    Ok(DrawnField::of_decks(&layout, |mark| decks.contains(&mark.text())))
}

fn find(rules: &BattleshipRules, text: &str, punctuation: Punctuation) -> Result<Layout, Unreadable> {
    lay_out(rules, split(rules, text, punctuation), punctuation)
}

fn split(rules: &BattleshipRules, text: &str, punctuation: Punctuation) -> Vec<Line> {
    let side = rules.size.side();
    match punctuation {
        Punctuation::Marks => lines::split(text, punctuation, side),
        _ => lines::split(&code::unwrap(text, side), punctuation, side),
    }
}

fn lay_out(rules: &BattleshipRules, lines: Vec<Line>, punctuation: Punctuation) -> Result<Layout, Unreadable> {
    let marks = MarkSet::learn(rules, &lines);
    let mut layout = layout::find(lines, &marks, rules.size.side())?;
    // When commas count as marks, the last column has none after it and would be mistaken for a border.
    if punctuation != Punctuation::Marks {
        border::trim(&mut layout.rows, layout.side);
    }
    Ok(layout)
}

/// Turns long dashes back into hyphens, and keeps the guess that gives the most rows of the right length.
fn with_dashes_restored(rules: &BattleshipRules, text: &str) -> Option<Layout> {
    if !text.contains(['—', '–']) {
        return None;
    }
    let restored = |(em, en)| find(rules, &text.replace('—', em).replace('–', en), Punctuation::Table).ok();
    let best = JOINED_DASHES.into_iter().filter_map(restored).max_by_key(Layout::full_rows)?;
    (best.full_rows() > best.side / 2).then_some(best)
}

/// A fleet may be drawn in punctuation, such as `+` on `-`. That reading is accepted only if it gives a full field in
/// two marks, with as many decks as the fleet has.
fn with_punctuation_as_marks(rules: &BattleshipRules, text: &str) -> Option<Layout> {
    let ways = [Punctuation::Delimiters, Punctuation::Marks];
    let mut layouts = ways.into_iter().filter_map(|way| find(rules, text, way).ok());
    layouts.find(|layout| layout.is_full() && meaning::is_fleet_in_two_marks(rules, layout))
}

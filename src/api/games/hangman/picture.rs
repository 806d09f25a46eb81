//! The picture of a word of Hangman: the gallows, the mask, the misses and the hint.

use std::any::Any;
use std::ops::Range;

use super::view::HangmanView;
use crate::api::pictures::pen::{INK, PENCIL, Pen, RED, SQUARE};
use crate::api::pictures::{Drawable, Highlights, Panel, font, labelled};
use crate::api::wording::Names;
use crate::base::{Locale, Message, text};
use crate::games::hangman::pattern::BLANK;
use crate::games::hangman::{Hangman, Part, Scoring};
use crate::games::{Seat, WordSketch};
use crate::referee::Table;
use crate::service::engine::LiveGame;

const WIDTH: f32 = 15.0 * SQUARE;
const ROOM: f32 = WIDTH - 2.0 * SQUARE;
const GALLOWS: [Part; 4] = [Part::Base, Part::Post, Part::Beam, Part::Rope];
const MOST_LETTERS_A_ROW: usize = 16;
const TEXT_SIZE: f32 = 16.0;
/// Caps the list of misses, which can hold a hundred wrong words in a game without a gallows.
const MOST_LINES_OF_MISSES: usize = 8;

/// The panels are built from the same view as the JSON, so that they cannot reveal more than it does.
pub fn panels(table: &Table<Hangman>, game: &LiveGame, insider: Option<Seat>, names: &Names) -> Vec<Panel> {
    let view = HangmanView::new(table, game, insider);
    let panel = |seat: Seat| {
        let puzzle = view.puzzles.iter().find(|puzzle| puzzle.setter == seat);
        let last = view.last_move.as_ref().filter(|last| last.seat != seat).map(|last| &last.guess);
        let sketch = WordSketch {
            rules: view.rules,
            mask: puzzle.and_then(|puzzle| puzzle.mask.clone()).unwrap_or_default(),
            opening_mask: table.state.play.as_ref().and_then(|play| play.patterns[seat].clone()).unwrap_or_default(),
            misses: puzzle.map(|puzzle| puzzle.misses.clone()).unwrap_or_default(),
            parts: puzzle.map(|puzzle| puzzle.parts.clone()).unwrap_or_default(),
            word: puzzle.and_then(|puzzle| puzzle.word.clone()),
        };
        let marks = Highlights {
            last_move: last.map(|last| last.guess.clone()),
            last_places: last.and_then(|last| last.positions.clone()).unwrap_or_default(),
            pending_move: view.pending.clone(),
            hint: puzzle.and_then(|puzzle| puzzle.hint.clone()),
            ..Highlights::default()
        };
        let title = puzzle.map_or_else(|| text!("hangman-title"), |_| text!("picture-word-of", who = names[seat]));
        Panel { seat, title, sketch: Box::new(sketch), marks }
    };
    match view.rules.scoring {
        Scoring::Attempts => Seat::BOTH.map(panel).into(),
        Scoring::Gallows => vec![panel(view.puzzles.first().map_or(Seat::Zero, |puzzle| puzzle.setter))],
    }
}

impl Drawable for WordSketch {
    fn width(&self) -> f32 {
        WIDTH
    }

    fn draw(&self, pen: &mut Pen, marks: &Highlights, locale: Locale) -> f32 {
        draw(pen, self, marks, locale)
    }

    fn describe(&self, marks: &Highlights, locale: Locale) -> Vec<(Message, String)> {
        describe(self, marks, locale)
    }

    fn show_sheet_from(&mut self, later: &dyn Any) {
        if let Some(later) = later.downcast_ref::<Self>() {
            self.word.clone_from(&later.word);
        }
    }
}

/// Returns the height that it takes.
fn draw(pen: &mut Pen, puzzle: &WordSketch, marks: &Highlights, locale: Locale) -> f32 {
    let lines = |label: Message, text: Option<&str>| {
        let text = text.filter(|text| !text.is_empty());
        text.map(|text| font::wrap(&labelled(label, text, locale), TEXT_SIZE, ROOM)).unwrap_or_default()
    };
    let mut top = 2.0 * SQUARE;
    if puzzle.rules.scoring == Scoring::Gallows {
        gallows(pen, puzzle, locale);
        top = 10.0 * SQUARE;
    }
    top = mask(pen, puzzle, marks, top) + SQUARE;
    let mut misses = lines(text!("picture-misses"), Some(&puzzle.misses.join(", ")));
    if misses.len() > MOST_LINES_OF_MISSES {
        misses.truncate(MOST_LINES_OF_MISSES - 1);
        misses.push(text!("picture-in-all", count = puzzle.misses.len()).render(&locale));
    }
    let paragraphs = [
        (lines(text!("picture-word"), puzzle.word.as_deref()), INK),
        (misses, INK),
        (lines(text!("picture-last-guess"), marks.last_move.as_deref()), PENCIL),
        (lines(text!("picture-pending"), marks.pending_move.as_deref()), PENCIL),
        (lines(text!("picture-hint"), marks.hint.as_deref()), PENCIL),
    ];
    for (lines, colour) in paragraphs {
        for line in lines {
            top += SQUARE;
            pen.write((SQUARE, top - 5.0), &line, TEXT_SIZE, colour);
        }
    }
    top + SQUARE
}

fn gallows(pen: &mut Pen, puzzle: &WordSketch, locale: Locale) {
    let order = puzzle.rules.parts.order();
    let standing = GALLOWS.iter().filter(|part| !order.contains(part));
    for &part in standing.chain(&puzzle.parts) {
        pen.put(format_args!(r#"<g class="{part}">"#));
        draw_part(pen, part, puzzle);
        pen.put(format_args!("</g>"));
    }
    let drawn = text!("picture-parts-drawn", drawn = puzzle.parts.len(), all = order.len());
    pen.write_centred((300.0, 235.0), &drawn.render(&locale), TEXT_SIZE, PENCIL);
}

fn draw_part(pen: &mut Pen, part: Part, puzzle: &WordSketch) {
    let strokes: &[[f32; 4]] = match part {
        Part::Base => &[[72.0, 240.0, 240.0, 240.0]],
        Part::Post => &[[120.0, 240.0, 120.0, 60.0], [120.0, 214.0, 96.0, 240.0], [120.0, 214.0, 144.0, 240.0]],
        Part::Beam => &[[110.0, 62.0, 226.0, 62.0], [120.0, 94.0, 152.0, 62.0]],
        Part::Rope => &[[216.0, 62.0, 216.0, 92.0]],
        Part::Head => &[],
        Part::Body => &[[216.0, 124.0, 216.0, 174.0]],
        Part::LeftArm => &[[216.0, 134.0, 192.0, 160.0]],
        Part::RightArm => &[[216.0, 134.0, 240.0, 160.0]],
        Part::LeftLeg => &[[216.0, 174.0, 198.0, 212.0]],
        Part::RightLeg => &[[216.0, 174.0, 234.0, 212.0]],
        Part::LeftFoot => &[[198.0, 212.0, 185.0, 210.0]],
        Part::RightFoot => &[[234.0, 212.0, 247.0, 210.0]],
    };
    for &[x1, y1, x2, y2] in strokes {
        pen.line((x1, y1), (x2, y2), INK, if part < Part::Rope { 3.0 } else { 2.2 });
    }
    if part == Part::Rope && !puzzle.parts.contains(&Part::Head) {
        let noose = "M216 92c-15 17-11 30 0 30s15-13 0-30M212 84h8M212 88h8M212 92h8";
        pen.put(format_args!(r#"<path d="{noose}" stroke="{INK}" stroke-width="2"/>"#));
    }
    if part == Part::Head {
        pen.ring((216.0, 108.0), 16.0, INK, 2.2);
        let hanged = puzzle.parts.len() == puzzle.rules.parts.order().len();
        for eye in [(210.0, 105.0), (222.0, 105.0)] {
            if hanged { pen.cross(eye, 2.5, 1.4) } else { pen.dot(eye, 1.7) }
        }
        pen.put(format_args!(r#"<path d="M210 116q6-4 12 0" stroke="{INK}" stroke-width="1.4"/>"#));
    }
}

/// Splits a mask into rows, as ranges of its places. A long word is split evenly, and a phrase after its spaces.
fn rows(mask: &[char]) -> Vec<Range<usize>> {
    let mut rows: Vec<Range<usize>> = Vec::new();
    let mut start = 0;
    for word in mask.split(|&shown| shown == ' ') {
        let end = start + word.len();
        match rows.last_mut() {
            Some(row) if end - row.start <= MOST_LETTERS_A_ROW => row.end = end,
            _ => {
                let per_row = word.len().div_ceil(word.len().div_ceil(MOST_LETTERS_A_ROW).max(1)).max(1);
                rows.extend((start..end).step_by(per_row).map(|from| from..end.min(from + per_row)));
            }
        }
        start = end + 1;
    }
    rows
}

/// Draws the mask. Returns the y coordinate of its lower edge.
fn mask(pen: &mut Pen, puzzle: &WordSketch, marks: &Highlights, top: f32) -> f32 {
    let mask: Vec<char> = puzzle.mask.chars().collect();
    let rows = rows(&mask);
    let per_row = rows.iter().map(Range::len).max().unwrap_or(1);
    let step = (ROOM / per_row as f32).min(1.5 * SQUARE);
    let (left, size) = ((WIDTH - step * per_row as f32) / 2.0, (step * 0.95).min(28.0));
    let is_mirrored = puzzle.rules.letters().starts_with(font::is_right_to_left);
    let places = rows.iter().enumerate().flat_map(|(row, places)| places.clone().enumerate().map(move |at| (row, at)));
    for (row, (column, index)) in places {
        let x = left + (column as f32 + 0.5) * step;
        let (x, line) = (if is_mirrored { WIDTH - x } else { x }, top + (row + 1) as f32 * 2.0 * SQUARE);
        let (baseline, middle) = ((x, line - 7.0), (x, line - 7.0 - size * 0.27));
        let (shown, among) = (mask[index], |places: &[u8]| places.iter().any(|&place| usize::from(place) == index + 1));
        if shown != ' ' {
            if among(&marks.last_places) {
                pen.highlight(middle, step * 0.46);
            }
            pen.line((x - step * 0.36, line), (x + step * 0.36, line), INK, 1.8);
            if shown != BLANK {
                pen.write_centred(baseline, &font::standing_alone(shown), size, INK);
            }
        }
        if among(&marks.faulty_places) {
            let withheld = puzzle.word.as_ref().and_then(|word| word.chars().nth(index)).filter(|_| shown == BLANK);
            withheld
                .into_iter()
                .for_each(|letter| pen.write_centred(baseline, &font::standing_alone(letter), size, RED));
            pen.flag(middle, step * 0.46, index + 1);
        }
    }
    top + rows.len() as f32 * 2.0 * SQUARE
}

fn describe(puzzle: &WordSketch, marks: &Highlights, locale: Locale) -> Vec<(Message, String)> {
    let parts: Vec<String> = puzzle.parts.iter().map(|part| Message::of_code(part.as_str()).render(&locale)).collect();
    let faulty: Vec<String> = marks.faulty_places.iter().map(u8::to_string).collect();
    vec![
        (text!("picture-mask"), puzzle.mask.clone()),
        (text!("picture-word"), puzzle.word.clone().unwrap_or_default()),
        (text!("picture-misses"), puzzle.misses.join(", ")),
        (text!("picture-drawn"), parts.join(", ")),
        (text!("picture-faulty-places"), faulty.join(", ")),
        (text!("picture-hint"), marks.hint.clone().unwrap_or_default()),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_is_wrapped_at_its_spaces_and_a_long_word_evenly() {
        for (mask, wrapped) in [
            ("", ""),
            ("ice cream", "ice cream"),
            ("a bird in the hand is worth two", "a bird in the|hand is worth|two"),
            ("internationalisation", "internatio|nalisation"),
            ("an internationalisation plan", "an|internatio|nalisation plan"),
        ] {
            let rows: Vec<&str> = rows(&mask.chars().collect::<Vec<_>>()).into_iter().map(|row| &mask[row]).collect();
            assert_eq!(rows.join("|"), wrapped);
        }
    }
}

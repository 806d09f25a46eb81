//! Pictures of a game, like ballpoint in a school exercise book.

pub(super) mod font;
pub(super) mod pen;

use std::any::Any;
use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::messages::ServerFailure;
use crate::base::{Locale, Message, Refusal, text};
use crate::games::Seat;
use crate::referee::Finding;
use pen::{INK, PENCIL, Pen, SQUARE};

/// A PNG has this many pixels for each unit of the SVG.
const PNG_SCALE: f32 = 1.5;

/// The sheets of a game side by side, above a caption that gives the state of the game.
pub struct Scene {
    pub panels: Vec<Panel>,
    pub caption: Message,
}

/// One seat's sheet.
pub struct Panel {
    pub seat: Seat,
    pub title: Message,
    pub sketch: Box<dyn Drawable>,
    pub marks: Highlights,
}

/// What is written over a sketch. Moves and cells are named as in the API, and places count characters from 1.
#[derive(Default)]
pub struct Highlights {
    /// The last move against this sheet that has its answer.
    pub last_move: Option<String>,
    /// The places that the last move uncovered.
    pub last_places: Vec<u8>,
    /// The move that waits for its answer.
    pub pending_move: Option<String>,
    /// The cells that findings name.
    pub faulty_cells: Vec<String>,
    /// The places that findings name.
    pub faulty_places: Vec<u8>,
    pub hint: Option<String>,
}

/// The sketch of one sheet. Each game draws its own.
pub trait Drawable: Any + Send {
    fn width(&self) -> f32;
    /// Draws below the panel's title, and returns the height of the whole panel.
    fn draw(&self, pen: &mut Pen, marks: &Highlights, locale: Locale) -> f32;
    /// Describes the sketch for screen readers, as labelled facts. An empty one is left out.
    fn describe(&self, marks: &Highlights, locale: Locale) -> Vec<(Message, String)>;
    /// Takes over the secret sheet from a later sketch of the same type.
    fn show_sheet_from(&mut self, later: &dyn Any);
}

impl Panel {
    /// Marks the cells and places that are named in the findings against this panel's seat, so that they are drawn with
    /// a ring.
    pub fn flag<'a>(&mut self, findings: impl IntoIterator<Item = &'a Finding>) {
        for finding in findings.into_iter().filter(|finding| finding.seat == self.seat) {
            self.marks.faulty_cells.extend_from_slice(&finding.cells);
            self.marks.faulty_places.extend(&finding.positions);
        }
    }

    /// Draws in the secret sheet, as far as a later picture of the same sheet shows it.
    pub fn show_sheet_from(&mut self, later: &Self) {
        self.sketch.show_sheet_from(&*later.sketch);
    }

    /// Draws the panel alone and without the font, for a page that loads the font itself.
    pub fn inline_svg(&self, locale: Locale) -> String {
        let (drawing, height) = self.draw(locale);
        let mut pen = Pen::default();
        pen.paper(self.width(), height);
        pen.svg += &drawing;
        pen.finish(self.width(), height, &self.describe(locale))
    }

    fn width(&self) -> f32 {
        self.sketch.width()
    }

    fn draw(&self, locale: Locale) -> (String, f32) {
        let (mut pen, title) = (Pen::default(), self.title.render(&locale));
        let size = font::fitting_size(&title, 19.0, self.width() - 2.0 * SQUARE);
        pen.write((SQUARE, 1.4 * SQUARE), &title, size, INK);
        let height = self.sketch.draw(&mut pen, &self.marks, locale);
        (pen.svg, height)
    }

    fn describe(&self, locale: Locale) -> String {
        let facts = self.sketch.describe(&self.marks, locale).into_iter().filter(|(_, fact)| !fact.is_empty());
        let facts = facts.map(|(label, fact)| format!(" {}.", labelled(label, &fact, locale)));
        format!("{}.{}", self.title.render(&locale), facts.collect::<String>())
    }
}

pub(super) fn labelled(label: Message, fact: &str, locale: Locale) -> String {
    text!("picture-fact", label = label, fact = fact).render(&locale)
}

impl Scene {
    /// It carries the font, so that it looks the same wherever it is shown.
    pub fn svg(&self, locale: Locale) -> String {
        static FACE: LazyLock<String> = LazyLock::new(|| {
            let (family, bytes) = (font::FAMILY, BASE64_STANDARD.encode(font::BYTES));
            format!("<style>@font-face{{font-family:{family};src:url(data:font/ttf;base64,{bytes})}}</style>")
        });
        self.draw(&FACE, locale)
    }

    pub fn png(&self, locale: Locale) -> Result<Vec<u8>, Refusal> {
        let failed = |cause: &dyn std::fmt::Display| Refusal::from(ServerFailure::Picture { cause: cause.to_string() });
        let resolvers = Resolvers { font: &font::Embedded, ..Resolvers::default() };
        let tree = Tree::from_str(&font::covered(&self.draw("", locale)), &Options::default(), &resolvers)
            .map_err(|error| failed(&error))?;
        let [width, height] = [tree.size().width(), tree.size().height()].map(|side| (side * PNG_SCALE) as u32);
        let mut pixels = Pixmap::new(width, height).ok_or_else(|| failed(&"it has no size"))?;
        resvg::render(&tree, Transform::from_scale(PNG_SCALE, PNG_SCALE), &mut pixels.as_mut());
        pixels.encode_png().map_err(|error| failed(&error))
    }

    fn draw(&self, style: &str, locale: Locale) -> String {
        let (mut panels, mut width, mut top) = (Pen::default(), SQUARE, 0.0_f32);
        for panel in &self.panels {
            let (drawing, height) = panel.draw(locale);
            panels.put(format_args!(r#"<g transform="translate({width})">{drawing}</g>"#));
            (width, top) = (width + panel.width(), top.max(height));
        }
        let state = self.caption.render(&locale);
        let caption = font::wrap(&state, 16.0, width - 3.0 * SQUARE);
        let height = top + (caption.len() + 1) as f32 * SQUARE;

        let mut pen = Pen::default();
        pen.svg += style;
        pen.paper(width, height);
        pen.put(format_args!(r##"<path d="M{SQUARE} 0V{height}" stroke="#ee9a9a" stroke-width="1.5"/>"##));
        pen.svg += &panels.svg;
        for line in &caption {
            top += SQUARE;
            pen.write((2.0 * SQUARE, top - 5.0), line, 16.0, PENCIL);
        }
        let label: Vec<String> =
            [state].into_iter().chain(self.panels.iter().map(|panel| panel.describe(locale))).collect();
        pen.finish(width, height, &label.join(" "))
    }
}

//! Pictures of a game, like ballpoint in a school exercise book.

mod field;
pub(super) mod font;
mod gallows;
mod moment;
mod pen;

use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use crate::base::{Code, Refusal};
use crate::games::battleship::{Cell, Cells};
use crate::games::{Seat, Sketch};
use crate::referee::Finding;
pub(super) use moment::scene;
use pen::{INK, PENCIL, Pen, SQUARE};

/// Pixels of a PNG to one of the SVG.
const PNG_SCALE: f32 = 1.5;

/// The sheets of a game side by side, over a line that says where it stands.
pub struct Scene {
    pub panels: Vec<Panel>,
    pub caption: String,
}

/// One seat's sheet.
pub struct Panel {
    pub seat: Seat,
    pub title: String,
    pub sketch: Sketch,
    pub marks: Highlights,
}

/// What is written over a sketch. Places count a word's characters from 1.
#[derive(Default)]
pub struct Highlights {
    pub last_cell: Option<Cell>,
    pub pending_cell: Option<Cell>,
    pub faulty_cells: Cells,
    pub last_guess: Option<String>,
    pub last_places: Vec<u8>,
    pub pending_guess: Option<String>,
    pub faulty_places: Vec<u8>,
    pub hint: Option<String>,
}

impl Panel {
    /// Rings what the findings against its seat name.
    pub fn flag<'a>(&mut self, findings: impl IntoIterator<Item = &'a Finding>) {
        for finding in findings.into_iter().filter(|finding| finding.seat == self.seat) {
            self.marks.faulty_cells |=
                finding.cells.iter().filter_map(|name| moment::cell_named(name)).collect::<Cells>();
            self.marks.faulty_places.extend(&finding.positions);
        }
    }

    /// Draws in the fleet or the word, as far as a later picture of the same sheet shows it.
    pub fn show_sheet_from(&mut self, later: &Self) {
        match (&mut self.sketch, &later.sketch) {
            (Sketch::Field(field), Sketch::Field(later)) => field.decks = later.decks,
            (Sketch::Word(puzzle), Sketch::Word(later)) => puzzle.word.clone_from(&later.word),
            (Sketch::Field(_), Sketch::Word(_)) | (Sketch::Word(_), Sketch::Field(_)) => {}
        }
    }

    /// On a piece of paper of its own, for a page that has the font.
    pub fn inline_svg(&self) -> String {
        let (drawing, height) = self.draw();
        let mut pen = Pen::default();
        pen.paper(self.width(), height);
        pen.svg += &drawing;
        pen.finish(self.width(), height, &self.describe())
    }

    const fn width(&self) -> f32 {
        match self.sketch {
            Sketch::Field(_) => field::WIDTH,
            Sketch::Word(_) => gallows::WIDTH,
        }
    }

    fn draw(&self) -> (String, f32) {
        let mut pen = Pen::default();
        let size = font::fitting_size(&self.title, 19.0, self.width() - 2.0 * SQUARE);
        pen.write((SQUARE, 1.4 * SQUARE), &self.title, size, INK);
        let height = match &self.sketch {
            Sketch::Field(field) => field::draw(&mut pen, field, &self.marks),
            Sketch::Word(puzzle) => gallows::draw(&mut pen, puzzle, &self.marks),
        };
        (pen.svg, height)
    }

    fn describe(&self) -> String {
        let facts = match &self.sketch {
            Sketch::Field(field) => field::describe(field, &self.marks),
            Sketch::Word(puzzle) => gallows::describe(puzzle, &self.marks),
        };
        format!("{}.{facts}", self.title)
    }
}

impl Scene {
    /// It carries the font, so that it looks the same wherever it is shown.
    pub fn svg(&self) -> String {
        static FACE: LazyLock<String> = LazyLock::new(|| {
            let (family, bytes) = (font::FAMILY, BASE64_STANDARD.encode(font::BYTES));
            format!("<style>@font-face{{font-family:{family};src:url(data:font/ttf;base64,{bytes})}}</style>")
        });
        self.draw(&FACE)
    }

    pub fn png(&self) -> Result<Vec<u8>, Refusal> {
        let failed = |cause: &dyn std::fmt::Display| Code::Internal.because(format!("The picture failed: {cause}."));
        let resolvers = Resolvers { font: &font::Embedded, ..Resolvers::default() };
        let tree = Tree::from_str(&font::covered(&self.draw("")), &Options::default(), &resolvers)
            .map_err(|error| failed(&error))?;
        let [width, height] = [tree.size().width(), tree.size().height()].map(|side| (side * PNG_SCALE) as u32);
        let mut pixels = Pixmap::new(width, height).ok_or_else(|| failed(&"it has no size"))?;
        resvg::render(&tree, Transform::from_scale(PNG_SCALE, PNG_SCALE), &mut pixels.as_mut());
        pixels.encode_png().map_err(|error| failed(&error))
    }

    fn draw(&self, style: &str) -> String {
        let (mut panels, mut width, mut top) = (Pen::default(), SQUARE, 0.0_f32);
        for panel in &self.panels {
            let (drawing, height) = panel.draw();
            panels.put(format_args!(r#"<g transform="translate({width})">{drawing}</g>"#));
            (width, top) = (width + panel.width(), top.max(height));
        }
        let caption = font::wrap(&self.caption, 16.0, width - 3.0 * SQUARE);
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
            [self.caption.clone()].into_iter().chain(self.panels.iter().map(Panel::describe)).collect();
        pen.finish(width, height, &label.join(" "))
    }
}

//! Draws SVG that looks like ballpoint on squared paper. It uses attributes and no styles, so that a page with a strict
//! Content-Security-Policy can embed it.

use std::fmt::{Arguments, Display, Write};

use askama::filters::{Html, escape};

use super::font;

/// The side of one square of the paper.
pub const SQUARE: f32 = 24.0;

pub const INK: &str = "#1d3a9e";
pub const PENCIL: &str = "#4d5360";
/// The colour of findings.
pub const RED: &str = "#c4161c";

pub type Point = (f32, f32);

#[derive(Default)]
pub struct Pen {
    pub svg: String,
    strokes: u32,
}

impl Pen {
    pub fn put(&mut self, markup: Arguments<'_>) {
        self.svg.write_fmt(markup).ok();
    }

    /// A wobble between -1 and 1. It is a hash of the place, so that a stroke looks the same in every picture of a game.
    fn tremor(&mut self, (x, y): Point) -> f32 {
        self.strokes = (self.strokes + 1) % 4;
        let mixed = ((x as u32) << 16 | (y as u32) << 2 | self.strokes).wrapping_mul(0x9E37_79B1);
        ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 24) as f32 / 127.5 - 1.0
    }

    pub fn line(&mut self, from: Point, to: Point, colour: &str, width: f32) {
        let bend = ((to.0 - from.0).hypot(to.1 - from.1) / 16.0).min(2.0);
        let middle = (from.0.midpoint(to.0), from.1.midpoint(to.1));
        let [a, b, c, d] = [middle; 4].map(|place| self.tremor(place));
        let (start, pull, end) =
            ((from.0 + c / 2.0, from.1), (middle.0 + a * bend, middle.1 + b * bend), (to.0, to.1 + d / 2.0));
        self.put(format_args!(
            r#"<path d="M{:.1} {:.1}Q{:.1} {:.1} {:.1} {:.1}" stroke="{colour}" stroke-width="{width}"/>"#,
            start.0, start.1, pull.0, pull.1, end.0, end.1
        ));
    }

    /// A loop whose ends cross, as a hand draws it.
    pub fn ring(&mut self, (x, y): Point, radius: f32, colour: &str, width: f32) {
        self.put(format_args!(
            r#"<path transform="translate({x:.1} {y:.1}) scale({:.2})" stroke="{colour}" stroke-width="{:.2}" d="{}"/>"#,
            radius / 10.0,
            width * 10.0 / radius,
            "M4-9.4C-3-11.5-10-7-10 0S-5 10.2 .5 10 10.4 5 10-1C9.7-6 5-10-2-10.8"
        ));
    }

    pub fn dot(&mut self, (x, y): Point, radius: f32) {
        self.put(format_args!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{INK}"/>"#));
    }

    pub fn cross(&mut self, (x, y): Point, reach: f32, width: f32) {
        self.line((x - reach, y - reach), (x + reach, y + reach), INK, width);
        self.line((x + reach, y - reach), (x - reach, y + reach), INK, width);
    }

    pub fn shade(&mut self, (x, y): Point, (width, height): Point, colour: &str) {
        self.put(format_args!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{colour}"/>"#
        ));
    }

    /// Marks the last move with a highlighter, and with a pencil ring for those who cannot see the colour.
    pub fn highlight(&mut self, (x, y): Point, radius: f32) {
        self.put(format_args!(
            r##"<circle class="last" cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="#ffe55c" fill-opacity=".75"/>"##
        ));
        self.ring((x, y), radius, PENCIL, 1.0);
    }

    /// Draws a double ring around something that a finding names. A page finds the ring by `name`, which is the cell or
    /// the place.
    pub fn flag(&mut self, centre: Point, radius: f32, name: impl Display) {
        self.put(format_args!(r#"<g class="finding" data-ring="{name}">"#));
        self.ring(centre, radius, RED, 2.2);
        self.ring(centre, radius + 3.4, RED, 1.1);
        self.put(format_args!("</g>"));
    }

    /// Writes text whose baseline starts at `at`.
    pub fn write(&mut self, at: Point, text: &str, size: f32, colour: &str) {
        self.text(at, text, size, colour, "start");
    }

    pub fn write_centred(&mut self, at: Point, text: &str, size: f32, colour: &str) {
        self.text(at, text, size, colour, "middle");
    }

    fn text(&mut self, (x, y): Point, text: &str, size: f32, colour: &str, anchor: &str) {
        self.put(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="{colour}" text-anchor="{anchor}">{}</text>"#,
            escaped(text)
        ));
    }

    pub fn paper(&mut self, width: f32, height: f32) {
        self.shade((0.0, 0.0), (width, height), "#fffefa");
        let rules = |length: f32| (1..(length / SQUARE).ceil() as u32).map(|number| number as f32 * SQUARE);
        let down = rules(width).map(|x| format!("M{x} 0V{height}"));
        let lines: String = down.chain(rules(height).map(|y| format!("M0 {y}H{width}"))).collect();
        self.put(format_args!(r##"<path d="{lines}" stroke="#d3e2f2" stroke-linecap="butt"/>"##));
    }

    /// Wraps the drawing in its `<svg>` element. `label` is the text for screen readers.
    pub fn finish(self, width: f32, height: f32, label: &str) -> String {
        format!(
            concat!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" "#,
                r#"fill="none" stroke-linecap="round" font-family="{2}, sans-serif"><title>{3}</title>{4}</svg>"#
            ),
            width,
            height,
            font::FAMILY,
            escaped(label),
            self.svg
        )
    }
}

fn escaped(text: &str) -> String {
    let Ok(escaped) = escape(font::drawable(text), Html);
    escaped.to_string()
}

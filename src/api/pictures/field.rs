//! A field of Battleship.

use super::Highlights;
use super::pen::{INK, PENCIL, Pen, Point, SQUARE};
use crate::games::FieldSketch;
use crate::games::battleship::{Cell, Cells};

pub const WIDTH: f32 = 13.0 * SQUARE;
const LEFT: f32 = 2.0 * SQUARE;
const TOP: f32 = 3.0 * SQUARE;
const SIDE: f32 = 10.0 * SQUARE;

fn corner(cell: Cell) -> Point {
    (LEFT + f32::from(cell.column()) * SQUARE, TOP + f32::from(cell.row()) * SQUARE)
}

fn centre(cell: Cell) -> Point {
    let (x, y) = corner(cell);
    (x + SQUARE / 2.0, y + SQUARE / 2.0)
}

/// Returns the height that it takes.
pub fn draw(pen: &mut Pen, field: &FieldSketch, marks: &Highlights) -> f32 {
    frame(pen, field);
    ships(pen, field.decks.unwrap_or(field.sunk), field.sunk);
    // The highlighter would cover the very deck that a finding is about.
    if let Some(cell) = marks.last_cell.filter(|&cell| !marks.faulty_cells.has(cell)) {
        pen.highlight(centre(cell), 11.5);
    }
    field.misses.iter().for_each(|cell| pen.dot(centre(cell), 2.6));
    field.hits.iter().for_each(|cell| pen.cross(centre(cell), 7.5, 2.0));
    if let Some((x, y)) = marks.pending_cell.map(centre) {
        pen.write_centred((x, y + 8.0), "?", 22.0, PENCIL);
    }
    marks.faulty_cells.iter().for_each(|cell| pen.flag(centre(cell), 15.5, field.alphabet.name(cell)));
    TOP + SIDE + SQUARE
}

fn frame(pen: &mut Pen, field: &FieldSketch) {
    for (index, letter) in field.alphabet.letters().into_iter().enumerate() {
        let along = (index as f32 + 0.5) * SQUARE;
        pen.write_centred((LEFT + along, TOP - 7.0), &letter.to_string(), 16.0, INK);
        pen.write_centred((LEFT - 14.0, TOP + along + 5.5), &(index + 1).to_string(), 16.0, INK);
    }
    for edge in [0.0, SIDE] {
        pen.line((LEFT - 2.0, TOP + edge), (LEFT + SIDE + 3.0, TOP + edge), INK, 1.5);
        pen.line((LEFT + edge, TOP - 2.0), (LEFT + edge, TOP + SIDE + 3.0), INK, 1.5);
    }
}

/// Each ship is outlined as a whole, and a sunk one is shaded darker.
fn ships(pen: &mut Pen, decks: Cells, sunk: Cells) {
    for cell in decks.iter() {
        pen.shade(corner(cell), (SQUARE, SQUARE), if sunk.has(cell) { "#a9b9ea" } else { "#e0e7fa" });
    }
    for cell in decks.iter() {
        let (left, top) = corner(cell);
        let (right, bottom) = (left + SQUARE, top + SQUARE);
        let (column, row) = (cell.column(), cell.row());
        let sides = [
            (column.checked_sub(1).zip(Some(row)), (left, top), (left, bottom)),
            (Some((column + 1, row)), (right, top), (right, bottom)),
            (Some(column).zip(row.checked_sub(1)), (left, top), (right, top)),
            (Some((column, row + 1)), (left, bottom), (right, bottom)),
        ];
        for (beyond, from, to) in sides {
            if !beyond.and_then(|(column, row)| Cell::new(column, row)).is_some_and(|next| decks.has(next)) {
                pen.line(from, to, INK, 2.2);
            }
        }
    }
}

pub fn describe(field: &FieldSketch, marks: &Highlights) -> String {
    let ships = field.decks.unwrap_or(Cells::NONE).groups().map(|ship| field.alphabet.ship_name(ship)).collect();
    let names = |cells| field.alphabet.names(cells);
    let lists: [(&str, Vec<String>); 6] = [
        ("Ships", ships),
        ("Hits", names(field.hits)),
        ("Sunk", names(field.sunk)),
        ("Misses", names(field.misses)),
        ("Last shot", names(marks.last_cell.map_or(Cells::NONE, Cells::from))),
        ("Named in a finding", names(marks.faulty_cells)),
    ];
    let filled = lists.iter().filter(|(_, list)| !list.is_empty());
    filled.map(|(what, list)| format!(" {what}: {}.", list.join(", "))).collect()
}

//! The picture of a field of Battleship.

use std::any::Any;

use super::view::BattleshipView;
use crate::api::pictures::pen::{INK, PENCIL, Pen, Point, SQUARE};
use crate::api::pictures::{Drawable, Highlights, Panel};
use crate::api::wording::Names;
use crate::base::{Locale, Message, text};
use crate::games::battleship::{Battleship, Cell, Cells, Fleet, NamedCell};
use crate::games::{FieldSketch, Seat};
use crate::referee::Table;

const LEFT: f32 = 2.0 * SQUARE;
const TOP: f32 = 3.0 * SQUARE;

/// The panels are built from the same view as the JSON, so that they cannot reveal more than it does.
pub fn panels(table: &Table<Battleship>, insider: Option<Seat>, names: &Names) -> Vec<Panel> {
    let view = BattleshipView::new(table, insider);
    let fired_at = table.state.play.as_ref().and_then(|play| play.turns.last()).map(|turn| turn.seat.other());
    let panels = view.boards.iter().map(|board| {
        let mark = |cell: Cell| board.rows.get(usize::from(cell.row()))?.chars().nth(cell.column().into());
        let marked = |wanted| Cells::FIELD.iter().filter(|&cell| mark(cell) == Some(wanted)).collect();
        // Where ships may touch, the view lists them all once the sheet may be seen, and so leaves no wreck in doubt.
        let ships = board.ships.as_ref().unwrap_or(&board.sunk).iter().map(|ship| ship.cells);
        let hits: Cells = marked('x');
        let sketch = FieldSketch {
            notation: view.rules.notation(),
            misses: marked('o'),
            hits,
            sunk: ships.filter(|&ship| hits.covers(ship)).collect(),
            // The decks come from the sheet itself, because the rows hide a deck that was falsely called a miss.
            fleet: table.sheet_for(insider, board.seat).cloned(),
        };
        let last = view.last_move.as_ref().filter(|shot| shot.seat != board.seat);
        let marks = Highlights {
            last_move: last.map(|shot| shot.cell.clone()),
            pending_move: view.pending.clone().filter(|_| fired_at == Some(board.seat)),
            ..Highlights::default()
        };
        let title = text!("picture-afloat", who = names[board.seat], ships = board.afloat);
        Panel { seat: board.seat, title, sketch: Box::new(sketch), marks }
    });
    panels.collect()
}

impl Drawable for FieldSketch {
    fn width(&self) -> f32 {
        LEFT + side(self) + SQUARE
    }

    fn draw(&self, pen: &mut Pen, marks: &Highlights, _: Locale) -> f32 {
        draw(pen, self, marks)
    }

    fn describe(&self, marks: &Highlights, _: Locale) -> Vec<(Message, String)> {
        describe(self, marks)
    }

    fn show_sheet_from(&mut self, later: &dyn Any) {
        if let Some(later) = later.downcast_ref::<Self>() {
            self.fleet.clone_from(&later.fleet);
        }
    }
}

fn side(field: &FieldSketch) -> f32 {
    field.notation.size.side() as f32 * SQUARE
}

fn cell_named(name: &str) -> Option<Cell> {
    NamedCell::try_from(name.to_owned()).ok().map(|named| named.cell)
}

fn cells_named<'a>(names: impl IntoIterator<Item = &'a String>) -> Cells {
    names.into_iter().filter_map(|name| cell_named(name)).collect()
}

fn corner(cell: Cell) -> Point {
    (LEFT + f32::from(cell.column()) * SQUARE, TOP + f32::from(cell.row()) * SQUARE)
}

fn centre(cell: Cell) -> Point {
    let (x, y) = corner(cell);
    (x + SQUARE / 2.0, y + SQUARE / 2.0)
}

/// Returns the height that it takes.
fn draw(pen: &mut Pen, field: &FieldSketch, marks: &Highlights) -> f32 {
    let faulty = cells_named(&marks.faulty_cells);
    frame(pen, field);
    ships(pen, field.fleet.as_ref().map_or(&field.sunk, Fleet::ships), field.sunk.iter().copied().collect());
    // Do not highlight a cell that a finding names, as the highlight would hide its deck.
    if let Some(cell) = marks.last_move.as_deref().and_then(cell_named).filter(|&cell| !faulty.has(cell)) {
        pen.highlight(centre(cell), 11.5);
    }
    field.misses.iter().for_each(|cell| pen.dot(centre(cell), 2.6));
    field.hits.iter().for_each(|cell| pen.cross(centre(cell), 7.5, 2.0));
    if let Some((x, y)) = marks.pending_move.as_deref().and_then(cell_named).map(centre) {
        pen.write_centred((x, y + 8.0), "?", 22.0, PENCIL);
    }
    faulty.iter().for_each(|cell| pen.flag(centre(cell), 15.5, field.notation.alphabet.name(cell)));
    TOP + side(field) + SQUARE
}

fn frame(pen: &mut Pen, field: &FieldSketch) {
    for (index, letter) in field.notation.letters().enumerate() {
        let along = (index as f32 + 0.5) * SQUARE;
        pen.write_centred((LEFT + along, TOP - 7.0), &letter.to_string(), 16.0, INK);
        pen.write_centred((LEFT - 14.0, TOP + along + 5.5), &(index + 1).to_string(), 16.0, INK);
    }
    let side = side(field);
    for edge in [0.0, side] {
        pen.line((LEFT - 2.0, TOP + edge), (LEFT + side + 3.0, TOP + edge), INK, 1.5);
        pen.line((LEFT + edge, TOP - 2.0), (LEFT + edge, TOP + side + 3.0), INK, 1.5);
    }
}

/// Each ship is outlined as a whole, and a sunk one is shaded darker.
fn ships(pen: &mut Pen, ships: &[Cells], sunk: Cells) {
    let decks = || ships.iter().flat_map(|&ship| ship.iter().map(move |cell| (ship, cell)));
    for (_, cell) in decks() {
        pen.shade(corner(cell), (SQUARE, SQUARE), if sunk.has(cell) { "#a9b9ea" } else { "#e0e7fa" });
    }
    for (ship, cell) in decks() {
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
            if !beyond.and_then(|(column, row)| Cell::new(column, row)).is_some_and(|next| ship.has(next)) {
                pen.line(from, to, INK, 2.2);
            }
        }
    }
}

fn describe(field: &FieldSketch, marks: &Highlights) -> Vec<(Message, String)> {
    let ships =
        field.fleet.iter().flat_map(Fleet::ships).map(|&ship| field.notation.alphabet.ship_name(ship)).collect();
    let names = |cells| field.notation.alphabet.names(cells);
    let lists: [(Message, Vec<String>); 6] = [
        (text!("picture-ships"), ships),
        (text!("picture-hits"), names(field.hits)),
        (text!("picture-sunk"), names(field.sunk.iter().copied().collect())),
        (text!("picture-misses"), names(field.misses)),
        (text!("picture-last-shot"), names(cells_named(&marks.last_move))),
        (text!("picture-faulty-cells"), names(cells_named(&marks.faulty_cells))),
    ];
    lists.map(|(label, list)| (label, list.join(", "))).into()
}

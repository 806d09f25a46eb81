//! A moment of a game as a scene. It is made from the views that the JSON is made from, so it shows no more.

use uuid::Uuid;

use super::{Highlights, Panel, Scene};
use crate::api::ApiResult;
use crate::api::views::{BattleshipView, HangmanView, Views};
use crate::api::wording::{self, Names};
use crate::base::Code;
use crate::games::battleship::{Battleship, Cell, Cells, NamedCell};
use crate::games::hangman::{Hangman, Scoring};
use crate::games::{BySeat, FieldSketch, Seat, Sketch, WordSketch};
use crate::referee::Table;
use crate::referee::kinds::AnyTable;
use crate::service::accounts::Caller;
use crate::service::engine::{LiveGame, RemarkKind, Summary};

/// The game after `seq` events, or as it stands.
pub async fn scene(views: &Views, game: &LiveGame, viewer: Option<&Caller>, seq: Option<u32>) -> ApiResult<Scene> {
    let (last, insider) = (game.lifecycle().seq, game.insider(viewer));
    let table = match seq.unwrap_or(last) {
        seq if seq == last => game.table.clone(),
        seq if (1..last).contains(&seq) => views.archive.game_at(game, seq).await?,
        _ => Err(Code::InvalidRequest.because(format!("Set `seq` between 1 and {last}, this game's last event.")))?,
    };
    let players = table.lifecycle().players;
    let accounts = views.accounts.get_all(players.0.into_iter().flatten()).await?;
    let name = |id: Uuid| wording::name(accounts.get(&id).and_then(|account| account.username.as_deref()));
    let names = BySeat::from_fn(|seat| players[seat].map_or_else(|| format!("Seat {seat}"), name));
    let panels = match &table {
        AnyTable::Battleship(table) => fields(table, insider, &names),
        AnyTable::Hangman(table) => words(table, insider, &names, game),
    };
    Ok(Scene { panels, caption: wording::state(&Summary::of(&table), &names) })
}

pub fn cell_named(name: &str) -> Option<Cell> {
    NamedCell::try_from(name.to_owned()).ok().map(|named| named.cell)
}

fn fields(table: &Table<Battleship>, insider: Option<Seat>, names: &Names) -> Vec<Panel> {
    let view = BattleshipView::new(table, insider);
    let fired_at = table.state.play.as_ref().and_then(|play| play.turns.last()).map(|turn| turn.seat.other());
    let panels = view.boards.iter().map(|board| {
        let mark = |cell: Cell| board.rows.get(usize::from(cell.row()))?.chars().nth(cell.column().into());
        let marked = |wanted| Cells::FIELD.iter().filter(|&cell| mark(cell) == Some(wanted)).collect();
        let sketch = FieldSketch {
            alphabet: view.rules.alphabet,
            misses: marked('o'),
            hits: marked('x'),
            sunk: board.sunk.iter().flatten().filter_map(|name| cell_named(name)).collect(),
            // The rows hide a deck under a false "miss", which is just what a reader wants to see.
            decks: table.sheet_for(insider, board.seat).map(|fleet| fleet.0),
        };
        let last = view.last_move.as_ref().filter(|shot| shot.seat != board.seat);
        let marks = Highlights {
            last_cell: last.and_then(|shot| cell_named(&shot.cell)),
            pending_cell: view.pending.as_deref().filter(|_| fired_at == Some(board.seat)).and_then(cell_named),
            ..Highlights::default()
        };
        let title = format!("{}: {} afloat", names[board.seat], board.afloat);
        Panel { seat: board.seat, title, sketch: Sketch::Field(sketch), marks }
    });
    panels.collect()
}

fn words(table: &Table<Hangman>, insider: Option<Seat>, names: &Names, game: &LiveGame) -> Vec<Panel> {
    let view = HangmanView::new(table, insider, |seat| game.remark(RemarkKind::Hint, seat).map(str::to_owned));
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
            last_guess: last.map(|last| last.guess.clone()),
            last_places: last.and_then(|last| last.positions.clone()).unwrap_or_default(),
            pending_guess: view.pending.clone(),
            hint: puzzle.and_then(|puzzle| puzzle.hint.clone()),
            ..Highlights::default()
        };
        let title = puzzle.map_or_else(|| "Hangman".to_owned(), |_| format!("The word of {}", names[seat]));
        Panel { seat, title, sketch: Sketch::Word(sketch), marks }
    };
    match view.rules.scoring {
        Scoring::Attempts => Seat::BOTH.map(panel).into(),
        Scoring::Gallows => vec![panel(view.puzzles.first().map_or(Seat::Zero, |puzzle| puzzle.setter))],
    }
}

//! Builds the picture of a game as it stood after one of its events.

use super::ApiGame;
use crate::api::ApiResult;
use crate::api::messages::RequestRefusal;
use crate::api::pictures::{Drawable, Scene};
use crate::api::views::{Player, Views};
use crate::api::wording;
use crate::base::Locale;
use crate::games::{BySeat, Sketch};
use crate::referee::kinds::{AnyTable, with_table};
use crate::referee::{Finding, Lifecycle};
use crate::service::accounts::Caller;
use crate::service::engine::{LiveGame, Summary};

/// The game after `seq` events, or as it stands. Those of `findings` that had shown by then are ringed.
pub async fn scene(
    views: &Views,
    game: &LiveGame,
    viewer: Option<&Caller>,
    seq: Option<u32>,
    findings: &[Finding],
    locale: Locale,
) -> ApiResult<Scene> {
    let (last, insider) = (game.lifecycle().seq, game.insider(viewer));
    let table = match seq.unwrap_or(last) {
        seq if seq == last => game.table.clone(),
        seq if (1..last).contains(&seq) => views.archive.game_at(game, seq).await?,
        _ => Err(RequestRefusal::SeqOutOfRange { last })?,
    };
    let Lifecycle { players, seq, .. } = *table.lifecycle();
    let accounts = views.accounts.get_all(players.0.into_iter().flatten()).await?;
    let names = BySeat::from_fn(|seat| match players[seat].and_then(|id| accounts.get(&id)) {
        Some(account) => wording::short_name(Player::from(&**account), locale),
        None => wording::seat_name(seat, locale),
    });
    let panels_of = |table: &AnyTable| with_table!(table, table => ApiGame::panels(table, game, insider, &names));
    let mut panels = panels_of(&table);
    let shown = findings.iter().filter(|finding| finding.seq.unwrap_or(last) <= seq);
    panels.iter_mut().for_each(|panel| panel.flag(shown.clone()));
    // A ring makes no sense on a hidden sheet, so an accused player's opened sheet is drawn at earlier events too.
    if seq < last && shown.clone().next().is_some() {
        for (panel, present) in panels.iter_mut().zip(panels_of(&game.table)) {
            if shown.clone().any(|finding| finding.seat == panel.seat) {
                panel.show_sheet_from(&present);
            }
        }
    }
    Ok(Scene { panels, caption: wording::state(&Summary::of(&table), &names) })
}

impl From<Sketch> for Box<dyn Drawable> {
    fn from(sketch: Sketch) -> Self {
        match sketch {
            Sketch::Field(field) => Box::new(field),
            Sketch::Word(word) => Box::new(word),
        }
    }
}

//! Builds the picture of a game as it stood after one of its events.

use super::ApiGame;
use crate::api::ApiResult;
use crate::api::messages::RequestRefusal;
use crate::api::pictures::{Drawable, Scene};
use crate::api::views::Views;
use crate::api::wording;
use crate::base::AccountId;
use crate::games::{BySeat, Sketch};
use crate::referee::kinds::with_table;
use crate::service::accounts::Caller;
use crate::service::engine::{LiveGame, Summary};

/// The game after `seq` events, or as it stands.
pub async fn scene(views: &Views, game: &LiveGame, viewer: Option<&Caller>, seq: Option<u32>) -> ApiResult<Scene> {
    let (last, insider) = (game.lifecycle().seq, game.insider(viewer));
    let table = match seq.unwrap_or(last) {
        seq if seq == last => game.table.clone(),
        seq if (1..last).contains(&seq) => views.archive.game_at(game, seq).await?,
        _ => Err(RequestRefusal::SeqOutOfRange { last })?,
    };
    let players = table.lifecycle().players;
    let accounts = views.accounts.get_all(players.0.into_iter().flatten()).await?;
    let name = |id: AccountId| wording::name(accounts.get(&id).and_then(|account| account.username.as_deref()));
    let names = BySeat::from_fn(|seat| players[seat].map_or_else(|| format!("Seat {seat}"), name));
    let panels = with_table!(&table, table => ApiGame::panels(table, game, insider, &names));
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

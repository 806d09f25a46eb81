//! What players do in a game.
//!
//! How a cell or a word is parsed depends on the game's rules. So the caller passes a `read` function, which is called
//! once the game has been loaded.

use std::sync::{Arc, OnceLock};

use super::Engine;
use super::change::Changed;
use super::live_game::{LiveGame, RemarkKind};
use super::messages::EngineRefusal;
use crate::base::{AccountId, GameId, WireName};
use crate::games::Ruleset;
use crate::referee::kinds::{HostedGame, with_table};
use crate::referee::{Command, CommonCommand, HandIn, Table, Time, Turn};
use crate::service::accounts::{Caller, Scope};
use crate::service::common::{Result, secrets, text};

/// A sheet, as a player hands it in.
pub enum SheetInput {
    /// A sheet that has passed the game's checks, in canonical form.
    Sheet(String),
    /// Picked by the server, with the hint that goes with it.
    Random(String, Option<&'static str>),
    Seal {
        seal: String,
        pattern: Option<String>,
    },
}

/// The result of a move: the game after it, and the turn as it was logged.
pub struct LoggedMove<G: HostedGame> {
    pub game: Arc<LiveGame>,
    pub turn: Turn<G>,
    pub repeated: bool,
}

impl<G: HostedGame> LoggedMove<G> {
    /// The same move in a later state of its game, where a paper game may have its answer.
    pub fn seen_in(self, game: Arc<LiveGame>) -> Self {
        let so_far = G::within(&game.table).and_then(|table| table.state.play.as_ref());
        match so_far.and_then(|so_far| so_far.find(self.turn.seat, &self.turn.play)).cloned() {
            Some(turn) => Self { game, turn, ..self },
            None => self,
        }
    }
}

/// Checks the seat before the kind of game, so that a stranger learns only that they do not play here.
fn table_of<G: HostedGame>(game: &mut LiveGame, player: AccountId) -> Result<&mut Table<G>> {
    game.lifecycle().player_seat(player)?;
    let kind = game.table.kind();
    G::within_mut(&mut game.table).ok_or_else(|| EngineRefusal::OtherKind { route: WireName(G::KIND), kind }.into())
}

pub fn hand_in<G: HostedGame>(
    game: &mut LiveGame,
    player: AccountId,
    handed: SheetInput,
    hint: Option<&str>,
    now: Time,
) -> Result<()> {
    let (offer, own_hint) = match handed {
        SheetInput::Sheet(text) => (HandIn::Sheet { text, salt: secrets::hex(), random: false }, None),
        SheetInput::Random(text, hint) => (HandIn::Sheet { text, salt: secrets::hex(), random: true }, hint),
        SheetInput::Seal { seal, pattern } => (HandIn::Seal { seal, pattern }, None),
    };
    table_of::<G>(game, player)?.hand_in(player, offer, now)?;
    game.add_remark(RemarkKind::Hint, game.lifecycle().player_seat(player)?, player, hint.or(own_hint));
    Ok(())
}

impl Engine {
    pub async fn act(&self, caller: &Caller, id: GameId, act: CommonCommand) -> Result<Arc<LiveGame>> {
        let player = caller.require(Scope::Play)?;
        Ok(self.change(id, |game, now| game.table.act(player, act.clone(), now)).await?.game)
    }

    /// `read` is given the rules, and whether it may let an illegal sheet pass, as a paper game does.
    ///
    /// A paired player was seated without joining, and may be a program that does not know the game's rules. Where
    /// those need acceptance, only a legal sheet is taken from them unless they send `accepts_rules` now.
    pub async fn hand_in<G: HostedGame>(
        &self,
        caller: &Caller,
        id: GameId,
        hint: Option<&str>,
        accepts_rules: bool,
        read: impl Fn(&Ruleset<G::Rules>, bool) -> Result<SheetInput> + Sync,
    ) -> Result<Arc<LiveGame>> {
        let (player, hint) = (caller.require(Scope::Play)?, text::remark("hint", hint)?);
        let decide = |game: &mut LiveGame, now| {
            let state = &table_of::<G>(game, player)?.state;
            let is_unaware =
                !accepts_rules && state.lifecycle.terms.paired && G::needs_acceptance(&state.ruleset.rules);
            let handed = read(&state.ruleset, state.lifecycle.is_paper() && !is_unaware)?;
            if is_unaware && state.lifecycle.is_paper() && matches!(handed, SheetInput::Seal { .. }) {
                return Err(EngineRefusal::RulesNotAccepted.into());
            }
            hand_in::<G>(game, player, handed, hint.as_deref(), now)
        };
        Ok(self.change(id, decide).await?.game)
    }

    pub async fn make_move<G: HostedGame>(
        &self,
        caller: &Caller,
        id: GameId,
        read: impl Fn(&G::Rules) -> Result<G::Move> + Sync,
    ) -> Result<LoggedMove<G>> {
        let player = caller.require(Scope::Play)?;
        let read_move = OnceLock::new();
        let decide = |game: &mut LiveGame, now| {
            let table = table_of::<G>(game, player)?;
            let play = read_move.get_or_init(|| read(&table.state.ruleset.rules)).clone()?;
            table.decide(player, Command::Move(play), now)
        };
        let Changed { game, repeated } = self.change(id, decide).await?;
        let seat = game.lifecycle().player_seat(player)?;
        let so_far = G::within(&game.table).and_then(|table| table.state.play.as_ref());
        let turn = so_far.zip(read_move.into_inner().transpose()?).and_then(|(so_far, play)| so_far.find(seat, &play));
        let turn = turn.cloned().ok_or(EngineRefusal::MoveLost)?;
        Ok(LoggedMove { game, turn, repeated })
    }

    pub async fn command<G: HostedGame>(
        &self,
        caller: &Caller,
        id: GameId,
        read: impl Fn(&G::Rules) -> Result<Command<G>> + Sync,
    ) -> Result<Arc<LiveGame>> {
        let player = caller.require(Scope::Play)?;
        let decide = |game: &mut LiveGame, now| {
            let table = table_of::<G>(game, player)?;
            table.decide(player, read(&table.state.ruleset.rules)?, now)
        };
        Ok(self.change(id, decide).await?.game)
    }

    pub async fn reveal(&self, caller: &Caller, id: GameId, sheet: &str, salt: &str) -> Result<Arc<LiveGame>> {
        let player = caller.require(Scope::Play)?;
        let decide =
            |game: &mut LiveGame, now| with_table!(&mut game.table, table => table.reveal(player, sheet, salt, now));
        Ok(self.change(id, decide).await?.game)
    }

    /// Runs on the judging workers, because a claim during play searches for a sheet that fits the answers so far.
    pub async fn claim_violation(&self, caller: &Caller, id: GameId, note: Option<&str>) -> Result<Arc<LiveGame>> {
        let (player, note) = (caller.require(Scope::Play)?, text::remark("note", note)?);
        let decide = move |game: &mut LiveGame, now| {
            game.add_remark(RemarkKind::Claim, game.lifecycle().player_seat(player)?, player, note.as_deref());
            game.table.act(player, CommonCommand::Claim, now)
        };
        Ok(self.change_on(&self.judging, caller.party(), id, decide).await?.game)
    }

    pub async fn claim_peeking(&self, caller: &Caller, id: GameId, note: Option<&str>) -> Result<Arc<LiveGame>> {
        let (player, note) = (caller.require(Scope::Play)?, text::remark("note", note)?);
        let decide = |game: &mut LiveGame, now| {
            game.add_remark(
                RemarkKind::Peeking,
                game.lifecycle().player_seat(player)?.other(),
                player,
                note.as_deref(),
            );
            game.table.act(player, CommonCommand::ClaimPeeking, now)
        };
        Ok(self.change(id, decide).await?.game)
    }
}

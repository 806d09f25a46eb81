//! What people change in a tournament: entering it, withdrawing from it and cancelling it.

use super::messages::LeagueRefusal;
use super::tournament::{MOST_GAMES, Tournament, most_players};
use super::{Leagues, TournamentReport};
use crate::base::TournamentId;
use crate::service::accounts::{Account, Caller, Scope};
use crate::service::common::Result;
use crate::store::tournaments::TournamentStatus;
use crate::tournament::{Draw, TournamentFormat, WithdrawnBy};

impl Leagues {
    /// Entering someone who is already in changes nothing, so a request can be repeated.
    pub async fn enter(&self, caller: &Caller, id: TournamentId, name: &str) -> Result<TournamentReport> {
        let (player, is_owner) = self.entrant(caller, id, name).await?;
        self.accounts.require_able_to_play(&player).await?;
        self.groups.require_members(self.groups.tournament_row(id).await?.group_id, &[player.id]).await?;
        let enter = |tournament: &mut Tournament| {
            let known = tournament.players.iter().position(|&own| own == player.id);
            match known.map(|seed| tournament.draw.entries[seed]) {
                Some(entry) if entry.withdrawal.is_none() && tournament.is_open() => return Ok(()),
                Some(entry) if entry.barred && !is_owner => Err(LeagueRefusal::WithdrawnByOwner)?,
                _ => check_in_time(tournament)?,
            }
            tournament.draw.enter(known.unwrap_or(tournament.players.len()));
            tournament.players.extend(known.is_none().then_some(player.id));
            if is_overfull(&tournament.draw) { Err(LeagueRefusal::Full.into()) } else { Ok(()) }
        };
        self.change(id, enter).await?;
        self.report(id).await
    }

    /// The player's running games go on.
    pub async fn withdraw(&self, caller: &Caller, id: TournamentId, name: &str) -> Result<()> {
        let (player, _) = self.entrant(caller, id, name).await?;
        let by = if player.id == caller.id() { WithdrawnBy::Entrant } else { WithdrawnBy::Owner };
        let withdraw = |tournament: &mut Tournament| {
            let seed = tournament.players.iter().position(|&own| own == player.id);
            let seed = seed.ok_or_else(|| LeagueRefusal::NotEntered { name: name.to_owned() })?;
            if !tournament.is_open() && tournament.draw.entries[seed].withdrawal.is_none() {
                return Err(LeagueRefusal::Over.into());
            }
            tournament.draw.withdraw(seed, by);
            Ok(())
        };
        self.change(id, withdraw).await
    }

    pub async fn cancel_tournament(&self, caller: &Caller, id: TournamentId) -> Result<TournamentReport> {
        self.groups.own_group(caller, self.groups.tournament_row(id).await?.group_id).await?;
        let cancel = |tournament: &mut Tournament| {
            if tournament.status == TournamentStatus::Finished {
                return Err(LeagueRefusal::AlreadyFinished.into());
            }
            tournament.status = TournamentStatus::Cancelled;
            Ok(())
        };
        self.change(id, cancel).await?;
        self.report(id).await
    }

    /// The named player, and whether the caller owns the group. Otherwise the caller must be that player.
    async fn entrant(&self, caller: &Caller, id: TournamentId, name: &str) -> Result<(Account, bool)> {
        let account = caller.require(Scope::Manage)?;
        let group = self.groups.group_row(self.groups.tournament_row(id).await?.group_id).await?;
        let (player, is_owner) = (self.accounts.player_named(name).await?, account == group.owner_id);
        if is_owner || account == player.id { Ok((player, is_owner)) } else { Err(LeagueRefusal::NotYourEntry.into()) }
    }

    /// Applies `change` again whenever the tournament was changed by someone else in between.
    async fn change(&self, id: TournamentId, change: impl Fn(&mut Tournament) -> Result<()>) -> Result<()> {
        loop {
            let mut tournament = self.tournament(id).await?;
            let before = tournament.next_row();
            change(&mut tournament)?;
            let row = tournament.next_row();
            if row == before || self.store.update_tournament(&row, &[], None).await? {
                return Ok(());
            }
        }
    }
}

fn check_in_time(Tournament { status, draw, .. }: &Tournament) -> Result<(), LeagueRefusal> {
    match status {
        TournamentStatus::Scheduled => Ok(()),
        TournamentStatus::Finished | TournamentStatus::Cancelled => Err(LeagueRefusal::Over),
        _ if draw.schedule.format() != TournamentFormat::Swiss => Err(LeagueRefusal::AlreadyStarted),
        _ if draw.rounds.len() >= draw.planned_rounds() => Err(LeagueRefusal::NoRoundLeft),
        TournamentStatus::Running => Ok(()),
    }
}

/// Those who withdrew before the start free their places. They are still listed, so their number is capped too.
fn is_overfull(draw: &Draw) -> bool {
    let most = most_players(draw.schedule.format());
    draw.starters().len() > most || draw.entries.len() > 2 * most || draw.most_games() > MOST_GAMES
}

//! Moving a tournament on: its start, its rounds and legs, and its end.

use std::sync::Arc;

use super::Leagues;
use super::messages::LeagueRefusal;
use super::tournament::Tournament;
use crate::base::{AccountId, TournamentId};
use crate::service::common::{Result, spawn_on_any_core};
use crate::service::engine::{LiveGame, forfeit};
use crate::store::append::Append;
use crate::store::tournaments::TournamentStatus;
use crate::tournament::{Next, TournamentFormat, WithdrawnBy};

/// How many games one call drafts before it leaves the further rounds to the backlog.
const GAMES_AT_ONCE: usize = 32;

type Drafted = Vec<(Append, Arc<LiveGame>)>;

impl Leagues {
    pub(in crate::service) async fn start_due_tournaments(&self) -> Result<()> {
        for id in self.store.tournaments_to_start(self.clock.now().into()).await? {
            if let Err(refusal) = self.advance_tournament(id).await {
                tracing::warn!(tournament = %id, code = %refusal.code, "a tournament's start has to wait");
            }
        }
        Ok(())
    }

    /// Does what is due in a tournament whose start has come. It is safe to call at any time, and on any instance.
    pub(in crate::service) async fn advance_tournament(&self, id: TournamentId) -> Result<()> {
        // A round can be over as soon as it is created, if all its games are forfeited.
        let mut drafted = 0;
        while drafted < GAMES_AT_ONCE {
            let row = self.groups.tournament_row(id).await?;
            if row.format != TournamentFormat::Knockout && self.store.has_running_games(id).await? {
                return Ok(());
            }
            let mut tournament = self.tournament(id).await?;
            if !tournament.is_open() {
                return Ok(());
            }
            let before = tournament.next_row();
            let (mut inserts, games): (Vec<_>, Vec<_>) = self.take_step(&mut tournament).await?.into_iter().unzip();
            let row = tournament.next_row();
            if row == before {
                return Ok(());
            }
            // A game that is forfeited from the start has nothing to settle. One of them carries the tournament on.
            let indexes = inserts.iter_mut().map(|insert| &mut insert.index);
            indexes.filter(|index| index.ended_at.is_some()).for_each(|index| index.due_at = None);
            let ended = games.iter().map(|game| game.lifecycle()).find(|game| game.is_over());
            let to_queue = ended.filter(|_| drafted + games.len() >= GAMES_AT_ONCE).map(|game| game.id);
            if self.matchmaking.store_games(&games, self.store.update_tournament(&row, &inserts, to_queue)).await? {
                drafted += games.len();
            } else if self.groups.tournament_row(id).await?.rounds > before.rounds {
                // Whoever created that round carries the tournament on.
                return Ok(());
            }
        }
        Ok(())
    }

    /// Takes the tournament's next step in memory, and returns the games that it needs.
    pub(super) async fn take_step(&self, tournament: &mut Tournament) -> Result<Drafted> {
        let members = self.store.members_among(tournament.group, &tournament.players).await?;
        let is_starting = tournament.status == TournamentStatus::Scheduled;
        if is_starting || tournament.draw.schedule.format() != TournamentFormat::RoundRobin {
            self.withdraw_former_members(tournament, &members).await?;
        }
        if is_starting && !start(tournament) {
            return Ok(Vec::new());
        }
        if let Some(forfeits) = tournament.withdraw_after {
            tournament.draw.withdraw_after(forfeits);
        }
        let draw = tournament.draw.clone();
        // Pairing a large Swiss takes too long for a thread that serves requests.
        let next = spawn_on_any_core(move || draw.next()).await;
        let next = next.map_err(|_| LeagueRefusal::PairingFailed)?;
        if next == Next::End {
            tournament.status = TournamentStatus::Finished;
        }
        let pairs = tournament.draw.begin(next);
        self.draft_games(tournament, &pairs, &members).await
    }

    /// A removal from the group shows as the owner's act, since it can decide a match.
    async fn withdraw_former_members(&self, tournament: &mut Tournament, members: &[AccountId]) -> Result<()> {
        for (seed, &player) in tournament.players.iter().enumerate() {
            if members.contains(&player) || tournament.draw.entries[seed].withdrawal.is_some() {
                continue;
            }
            let is_deleted = self.store.accounts(&[player]).await?.iter().all(|account| account.username.is_none());
            let has_left = is_deleted || !self.store.departed_among(tournament.group, &[player]).await?.is_empty();
            tournament.draw.withdraw(seed, if has_left { WithdrawnBy::Departure } else { WithdrawnBy::Owner });
        }
        Ok(())
    }

    /// In a round robin, a player who has left the group still gets a game. It is forfeited at once, so that the player
    /// can come back.
    async fn draft_games(
        &self,
        tournament: &Tournament,
        pairs: &[[usize; 2]],
        members: &[AccountId],
    ) -> Result<Drafted> {
        let (mut games, round) = (Vec::new(), tournament.draw.rounds.len() as i32 - 1);
        for pair in pairs {
            let players = pair.map(|player| tournament.players[player]);
            let mut draft = self.matchmaking.draft_between(tournament.setup, players).await?;
            let absent: Vec<AccountId> = players.into_iter().filter(|player| !members.contains(player)).collect();
            forfeit(&mut draft.game, &absent, self.clock.now())?;
            games.push(self.matchmaking.finish_draft(draft, Some(round)).await?);
        }
        Ok(games)
    }
}

/// With fewer than two players it is cancelled instead, and the result is false.
fn start(tournament: &mut Tournament) -> bool {
    let draw = &mut tournament.draw;
    draw.fix_round_count();
    let has_players = draw.starters().len() >= 2;
    tournament.status = if has_players { TournamentStatus::Running } else { TournamentStatus::Cancelled };
    has_players
}

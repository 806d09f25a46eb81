//! Checking a request for a tournament, and creating it.

use serde::Serialize;

use super::messages::LeagueRefusal;
use super::tournament::{MOST_GAMES, Tournament, most_players};
use super::{Leagues, TournamentReport};
use crate::base::{GroupId, TournamentId};
use crate::games::Choice;
use crate::referee::{Terms, Time};
use crate::service::accounts::Caller;
use crate::service::common::{Creation, Result, limits, text};
use crate::service::engine::Setup;
use crate::service::matchmaking::GameRequest;
use crate::store::tournaments::TournamentStatus;
use crate::tournament::{Draw, Entry, Schedule, TournamentFormat};

/// The highest `games_per_pair`, `round_count` and `withdraw_after`.
const HIGHEST_COUNT: u32 = 100;
const MOST_LEGS: u32 = 99;

/// A request for a tournament. Its players are still usernames.
///
/// Its JSON is what an idempotency key is matched by, so an option that is absent stays out of it.
#[derive(Serialize)]
pub struct TournamentRequest {
    pub group: GroupId,
    pub name: String,
    pub game: GameRequest,
    pub players: Vec<String>,
    pub games_per_pair: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<TournamentFormat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round_count: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_of: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub withdraw_after: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starts_at: Option<Time>,
}

impl TournamentRequest {
    fn schedule(&self) -> Result<Schedule> {
        use TournamentFormat::{Knockout, RoundRobin, Swiss};
        let format = self.format.unwrap_or(RoundRobin);
        let options = [
            ("games_per_pair", self.games_per_pair != 1, RoundRobin),
            ("round_count", self.round_count.is_some(), Swiss),
            ("best_of", self.best_of.is_some(), Knockout),
        ];
        if let Some(&(option, _, own)) = options.iter().find(|&&(_, is_set, own)| is_set && own != format) {
            return Err(LeagueRefusal::WrongOption { option, format: own.as_str() }.into());
        }
        let fewest = if self.starts_at.is_some() { 0 } else { 2 };
        let field_fits = (fewest..=most_players(format)).contains(&self.players.len());
        match format {
            RoundRobin if field_fits && (1..=HIGHEST_COUNT).contains(&self.games_per_pair) => {
                Ok(Schedule::RoundRobin { games_per_pair: self.games_per_pair as usize })
            }
            RoundRobin => Err(LeagueRefusal::BadSize.into()),
            _ if !field_fits => Err(LeagueRefusal::BadField { most: most_players(format) }.into()),
            Swiss => Ok(Schedule::Swiss { round_count: count("round_count", self.round_count, HIGHEST_COUNT)? }),
            Knockout => match count("best_of", self.best_of, MOST_LEGS)?.unwrap_or(1) {
                best_of if best_of % 2 == 1 => Ok(Schedule::Knockout { best_of }),
                _ => Err(LeagueRefusal::EvenBestOf.into()),
            },
        }
    }

    fn setup(&self, tournament: TournamentId) -> Result<Setup> {
        let (game, Setup { terms, rules }) = (&self.game, self.game.setup);
        if game.seats_someone() || game.players.is_some() || terms.group.is_some_and(|named| named != self.group) {
            return Err(LeagueRefusal::SeatsPlayers.into());
        }
        let terms = Terms { group: Some(self.group), paired: true, tournament: Some(tournament), ..terms };
        rules.check(&terms)?;
        Ok(Setup {
            terms,
            rules: if rules.lone_owner().is_some() { rules.with_lone_owner(Choice::Creator) } else { rules },
        })
    }
}

fn count(option: &'static str, value: Option<u32>, most: u32) -> Result<Option<usize>> {
    match value {
        Some(value) if value == 0 || value > most => {
            Err(LeagueRefusal::OutOfRange { option, most: most as usize }.into())
        }
        _ => Ok(value.map(|value| value as usize)),
    }
}

impl Leagues {
    pub async fn create_tournament(
        &self,
        caller: &Caller,
        request: &TournamentRequest,
        idempotency_key: Option<&[u8]>,
    ) -> Result<TournamentReport> {
        self.groups.own_group(caller, request.group).await?;
        let creation = Creation::new(caller.id(), idempotency_key, request);
        loop {
            if let Some(id) = creation.earlier(&self.store, &self.clock).await? {
                return self.report(TournamentId(id)).await;
            }
            let mut tournament = self.draft_tournament(caller, request).await?;
            let games =
                if tournament.starts_at.is_none() { self.take_step(&mut tournament).await? } else { Vec::new() };
            let (inserts, games): (Vec<_>, Vec<_>) = games.into_iter().unzip();
            let (row, key) = (tournament.next_row(), creation.claim(tournament.id.0, &self.clock));
            let insert = self.store.insert_tournament(&row, &inserts, key.as_ref());
            if self.matchmaking.store_games(&games, insert).await? {
                return self.report(row.id).await;
            }
        }
    }

    async fn draft_tournament(&self, caller: &Caller, request: &TournamentRequest) -> Result<Tournament> {
        let (id, now) = (TournamentId(self.clock.new_id()), self.clock.now());
        let (setup, schedule) = (request.setup(id)?, request.schedule()?);
        if request.starts_at.is_some_and(|start| start < now) {
            return Err(LeagueRefusal::StartInThePast.into());
        }
        let entries = vec![Entry::default(); request.players.len()];
        let tournament = Tournament {
            id,
            group: request.group,
            name: text::name("name", &request.name)?,
            status: TournamentStatus::Scheduled,
            setup,
            withdraw_after: count("withdraw_after", request.withdraw_after, HIGHEST_COUNT)?,
            starts_at: request.starts_at,
            created_at: now,
            players: self.groups.members_to_pair(caller, request.group, &request.players).await?,
            draw: Draw { schedule, swaps_roles: setup.rules.lone_owner().is_some(), entries, rounds: Vec::new() },
            game_ids: Vec::new(),
            revision: 0,
        };
        if tournament.draw.most_games() > MOST_GAMES {
            return Err(LeagueRefusal::TooManyGames { most: MOST_GAMES }.into());
        }
        self.limits.check(limits::TOURNAMENTS, self.store.count_open_tournaments(request.group)).await?;
        Ok(tournament)
    }
}

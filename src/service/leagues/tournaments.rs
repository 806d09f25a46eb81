//! Creating, reading and cancelling round-robin tournaments.

use serde::Serialize;
use uuid::Uuid;

use super::Leagues;
use super::messages::LeagueRefusal;
use super::standings::Standing;
use crate::base::{AccountId, GameId, GroupId, TournamentId};
use crate::games::Choice;
use crate::rating::round_robin::RoundRobin;
use crate::rating::{Played, SeatRecord, SeatResult, rank_tournament};
use crate::referee::{Terms, Time};
use crate::service::accounts::Caller;
use crate::service::common::{Creation, Page, Paging, Result, from_text, limits, text, to_text};
use crate::service::engine::Setup;
use crate::service::matchmaking::GameRequest;
pub use crate::store::tournaments::TournamentStatus;
use crate::store::tournaments::{TournamentGameRow, TournamentRow};

const MOST_GAMES_PER_PAIR: u32 = 100;
/// A tournament is returned in one response, so its size is capped. The cap allows a double round robin of 64 players
/// in Hangman, where each pairing is two games.
const MOST_GAMES: usize = 20_000;

pub struct Tournament {
    pub id: TournamentId,
    pub group: GroupId,
    pub name: String,
    pub status: TournamentStatus,
    pub setup: Setup,
    pub games_per_pair: i32,
    pub planned_rounds: usize,
    pub created_at: Time,
    /// Left empty in a list, like `standings`.
    pub rounds: Vec<Vec<Pairing>>,
    pub standings: Vec<Standing>,
}

/// One game of a tournament.
pub struct Pairing {
    pub game: GameId,
    pub players: [AccountId; 2],
    /// Present once the game has ended.
    pub results: Option<[SeatResult; 2]>,
}

impl Pairing {
    fn read(row: &TournamentGameRow) -> Option<Self> {
        let results =
            SeatRecord::from_code(row.mark0).result.zip(SeatRecord::from_code(row.mark1).result).map(Into::into);
        Some(Self { game: row.id, players: [row.player0?, row.player1?], results })
    }

    fn played(&self) -> Option<Played> {
        self.results.map(|[zero, one]| [(self.players[0], zero), (self.players[1], one)])
    }
}

/// In a game where only one player holds a sheet, each pairing is two games, so that both players get that role.
pub(super) fn schedule(row: &TournamentRow, setup: &Setup) -> RoundRobin {
    let games_a_pairing = if setup.rules.lone_owner().is_some() { 2 } else { 1 };
    RoundRobin { players: row.players.len(), meetings: row.games_per_pair as usize * games_a_pairing }
}

/// The tournament without its rounds and standings.
pub(super) fn outline(row: &TournamentRow) -> Result<Tournament> {
    let setup = from_text(&row.setup)?;
    Ok(Tournament {
        id: row.id,
        group: row.group_id,
        name: row.name.clone(),
        status: row.status,
        games_per_pair: row.games_per_pair,
        planned_rounds: schedule(row, &setup).rounds(),
        setup,
        created_at: row.created_at.into(),
        rounds: Vec::new(),
        standings: Vec::new(),
    })
}

/// A request for a tournament. Its players are still usernames.
#[derive(Serialize)]
pub struct TournamentRequest {
    pub group: GroupId,
    pub name: String,
    pub game: GameRequest,
    pub players: Vec<String>,
    pub games_per_pair: u32,
}

impl Leagues {
    pub async fn create_tournament(
        &self,
        caller: &Caller,
        request: &TournamentRequest,
        idempotency_key: Option<&[u8]>,
    ) -> Result<Tournament> {
        self.groups.own_group(caller, request.group).await?;
        let creation = Creation::new(caller.id(), idempotency_key, request);
        loop {
            if let Some(id) = creation.earlier(&self.store, &self.clock).await? {
                return self.tournament(TournamentId(id)).await;
            }
            let (row, setup) = self.draft_tournament(caller, request).await?;
            if self.insert_with_first_round(&row, &setup, creation.claim(row.id.0, &self.clock).as_ref()).await? {
                return self.tournament(row.id).await;
            }
        }
    }

    async fn draft_tournament(&self, caller: &Caller, request: &TournamentRequest) -> Result<(TournamentRow, Setup)> {
        let &TournamentRequest { group, ref name, ref game, players: ref names, games_per_pair } = request;
        let id = TournamentId(self.clock.new_id());
        let setup = tournament_setup(game, group, id)?;
        if !(2..=64).contains(&names.len()) || !(1..=MOST_GAMES_PER_PAIR).contains(&games_per_pair) {
            return Err(LeagueRefusal::BadSize.into());
        }
        let row = TournamentRow {
            id,
            group_id: group,
            name: text::name("name", name)?,
            setup: to_text(&setup),
            players: self.groups.members_to_pair(caller, group, names).await?,
            games_per_pair: games_per_pair as i32,
            status: TournamentStatus::Running,
            rounds: 1,
            created_at: self.clock.now().into(),
        };
        if schedule(&row, &setup).rounds() * (names.len() / 2) > MOST_GAMES {
            return Err(LeagueRefusal::TooManyGames { most: MOST_GAMES }.into());
        }
        self.limits.check(limits::TOURNAMENTS, self.store.count_tournaments(group, row.status)).await?;
        Ok((row, setup))
    }

    pub(super) async fn tournament_row(&self, id: TournamentId) -> Result<TournamentRow> {
        self.store.tournament(id).await?.ok_or_else(|| LeagueRefusal::NoSuchTournament.into())
    }

    pub async fn tournament(&self, id: TournamentId) -> Result<Tournament> {
        let row = self.tournament_row(id).await?;
        let games = self.store.tournament_games(id).await?;
        let rounds = games.chunk_by(|one, other| one.round == other.round);
        let rounds: Vec<Vec<Pairing>> = rounds.map(|round| round.iter().filter_map(Pairing::read).collect()).collect();
        let played: Vec<Played> = rounds.iter().flatten().filter_map(Pairing::played).collect();
        let standings = self.name_standings((1..).zip(rank_tournament(&row.players, &played)).collect()).await?;
        Ok(Tournament { rounds, standings, ..outline(&row)? })
    }

    /// Newest first.
    pub async fn tournaments_of(&self, group: GroupId, paging: &Paging) -> Result<Page<Tournament>> {
        self.groups.group_row(group).await?;
        let rows = self
            .store
            .tournaments_of(group, paging.key()?.unwrap_or(TournamentId(Uuid::max())), paging.rows_to_fetch())
            .await?;
        Ok(paging.page(rows.iter().map(outline).collect::<Result<_>>()?, |tournament| tournament.id))
    }

    pub async fn cancel_tournament(&self, caller: &Caller, id: TournamentId) -> Result<Tournament> {
        self.groups.own_group(caller, self.tournament_row(id).await?.group_id).await?;
        self.store.set_tournament_status(id, TournamentStatus::Running, TournamentStatus::Cancelled).await?;
        let tournament = self.tournament(id).await?;
        match tournament.status {
            TournamentStatus::Finished => Err(LeagueRefusal::AlreadyFinished.into()),
            _ => Ok(tournament),
        }
    }
}

fn tournament_setup(game: &GameRequest, group: GroupId, tournament: TournamentId) -> Result<Setup> {
    let Setup { terms, rules } = game.setup;
    if game.seats_someone() || game.players.is_some() || terms.group.is_some_and(|named| named != group) {
        return Err(LeagueRefusal::SeatsPlayers.into());
    }
    let terms = Terms { group: Some(group), paired: true, tournament: Some(tournament), ..terms };
    rules.check(&terms)?;
    Ok(Setup {
        terms,
        rules: if rules.lone_owner().is_some() { rules.with_lone_owner(Choice::Creator) } else { rules },
    })
}

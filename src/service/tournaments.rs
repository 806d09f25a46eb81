//! Round-robin tournaments, which the server runs round by round.

use std::sync::Arc;

use uuid::Uuid;

use super::index::{from_text, to_text, unreadable};
use super::{Answer, Caller, GameRequest, LiveGame, Page, Paging, Service, Setup, Standing, attend, limits, now, text};
use crate::base::{Code, named};
use crate::games::Choice;
use crate::rating::round_robin::RoundRobin;
use crate::rating::{Played, SeatRecord, SeatResult, rank_tournament};
use crate::referee::{Terms, Time};
use crate::store::games::GameInsert;
use crate::store::tournaments::{TournamentGameRow, TournamentRow};

const MOST_GAMES_PER_PAIR: u32 = 100;
/// A tournament is shown whole, so its size has a bound: a double round robin of 64 with a gallows fits.
const MOST_GAMES: usize = 20_000;

named! {
    /// Where a tournament stands. In a cancelled one the running games still finish.
    TournamentStatus {
        Running = "running",
        Finished = "finished",
        Cancelled = "cancelled",
    }
}

pub struct Tournament {
    pub id: Uuid,
    pub group: Uuid,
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
    pub game: Uuid,
    pub players: [Uuid; 2],
    /// Once it has ended.
    pub marks: Option<[SeatResult; 2]>,
}

impl Pairing {
    fn read(row: &TournamentGameRow) -> Option<Self> {
        let marks =
            SeatRecord::from_code(row.mark0).result.zip(SeatRecord::from_code(row.mark1).result).map(Into::into);
        Some(Self { game: row.id, players: [row.player0?, row.player1?], marks })
    }

    fn played(&self) -> Option<Played> {
        self.marks.map(|[zero, one]| [(self.players[0], zero), (self.players[1], one)])
    }
}

/// Where only one holds a sheet, a pairing is two games with the seats swapped, and seat 0 sets.
fn schedule(row: &TournamentRow, setup: &Setup) -> RoundRobin {
    let games_a_pairing = if setup.rules.lone_owner().is_some() { 2 } else { 1 };
    RoundRobin { players: row.players.len(), meetings: row.games_per_pair as usize * games_a_pairing }
}

fn outline(row: &TournamentRow) -> Answer<Tournament> {
    let setup = from_text(&row.setup)?;
    Ok(Tournament {
        id: row.id,
        group: row.group_id,
        name: row.name.clone(),
        status: row.status.parse().map_err(unreadable)?,
        games_per_pair: row.games_per_pair,
        planned_rounds: schedule(row, &setup).rounds(),
        setup,
        created_at: row.created_at.into(),
        rounds: Vec::new(),
        standings: Vec::new(),
    })
}

impl Service {
    pub async fn create_tournament(
        &self,
        caller: &Caller,
        group: Uuid,
        name: &str,
        game: &GameRequest,
        names: &[String],
        games_per_pair: u32,
    ) -> Answer<Tournament> {
        self.own_group(caller, group).await?;
        let id = Uuid::now_v7();
        let setup = tournament_setup(game, group, id)?;
        if !(2..=64).contains(&names.len()) || !(1..=MOST_GAMES_PER_PAIR).contains(&games_per_pair) {
            return Err(
                Code::InvalidRequest.because("List 2 to 64 `players`, and set `games_per_pair` between 1 and 100.")
            );
        }
        let row = TournamentRow {
            id,
            group_id: group,
            name: text::name("name", name)?,
            setup: to_text(&setup),
            players: self.members_to_pair(caller, group, names).await?,
            games_per_pair: games_per_pair as i32,
            status: TournamentStatus::Running.to_string(),
            rounds: 1,
            created_at: now().into(),
        };
        if schedule(&row, &setup).rounds() * (names.len() / 2) > MOST_GAMES {
            return Err(Code::InvalidRequest
                .because(format!("A tournament has at most {MOST_GAMES} games. Lower `games_per_pair`.")));
        }
        self.check_quota(limits::TOURNAMENTS, self.store.count_tournaments(group, &row.status)).await?;
        let games = self.draft_round(&row, &setup, 0).await?;
        let new: Vec<&GameInsert> = games.iter().map(|(new, _)| new).collect();
        self.relay.watch_over(self.store.insert_tournament(&row, &new)).await?;
        games.into_iter().for_each(|(_, game)| self.committed(game));
        self.tournament(id).await
    }

    /// A game of someone who is gone is created all the same and forfeited at once, so that the logs give the table.
    async fn draft_round(
        &self,
        row: &TournamentRow,
        setup: &Setup,
        round: i32,
    ) -> Answer<Vec<(GameInsert, Arc<LiveGame>)>> {
        let (mut games, members) = (Vec::new(), self.store.members_among(row.group_id, &row.players).await?);
        for pair in schedule(row, setup).pairs(round as usize) {
            let players = pair.map(|index| row.players[index]);
            let mut draft = self.draft_between(*setup, players).await?;
            let absent: Vec<Uuid> = players.into_iter().filter(|player| !members.contains(player)).collect();
            attend::forfeit(&mut draft.game, &absent, now())?;
            games.push(draft.finish(Some(round))?);
        }
        Ok(games)
    }

    /// Creates the next round, or ends the tournament, if no game of it is running.
    pub(super) async fn advance_tournament(&self, id: Uuid) -> Answer<()> {
        loop {
            let row = self.tournament_row(id).await?;
            let Tournament { status, setup, planned_rounds, .. } = outline(&row)?;
            if status != TournamentStatus::Running || self.store.has_running_games(id).await? {
                return Ok(());
            }
            if row.rounds as usize >= planned_rounds {
                return Ok(self
                    .store
                    .set_tournament_status(id, status.as_str(), TournamentStatus::Finished.as_str())
                    .await?);
            }
            let games = self.draft_round(&row, &setup, row.rounds).await?;
            let new: Vec<&GameInsert> = games.iter().map(|(new, _)| new).collect();
            if self.relay.watch_over(self.store.add_round(&row, &new)).await? {
                games.into_iter().for_each(|(_, game)| self.committed(game));
            } else {
                for (_, game) in &games {
                    self.discard(game).await?;
                }
            }
        }
    }

    async fn tournament_row(&self, id: Uuid) -> Answer<TournamentRow> {
        self.store
            .tournament(id)
            .await?
            .ok_or_else(|| Code::NotFound.because("There is no such tournament. Check its id."))
    }

    pub async fn tournament(&self, id: Uuid) -> Answer<Tournament> {
        let row = self.tournament_row(id).await?;
        let games = self.store.tournament_games(id).await?;
        let rounds = games.chunk_by(|one, other| one.round == other.round);
        let rounds: Vec<Vec<Pairing>> = rounds.map(|round| round.iter().filter_map(Pairing::read).collect()).collect();
        let played: Vec<Played> = rounds.iter().flatten().filter_map(Pairing::played).collect();
        let standings = self.name_standings((1..).zip(rank_tournament(&row.players, &played)).collect()).await?;
        Ok(Tournament { rounds, standings, ..outline(&row)? })
    }

    /// Newest first.
    pub async fn tournaments_of(&self, group: Uuid, paging: &Paging) -> Answer<Page<Tournament>> {
        self.group_row(group).await?;
        let rows = self.store.tournaments_of(group, paging.key()?.unwrap_or(Uuid::max()), paging.probe()).await?;
        Ok(paging.page(rows.iter().map(outline).collect::<Answer<_>>()?, |tournament| tournament.id))
    }

    pub async fn cancel_tournament(&self, caller: &Caller, id: Uuid) -> Answer<Tournament> {
        self.own_group(caller, self.tournament_row(id).await?.group_id).await?;
        self.store
            .set_tournament_status(id, TournamentStatus::Running.as_str(), TournamentStatus::Cancelled.as_str())
            .await?;
        let tournament = self.tournament(id).await?;
        match tournament.status {
            TournamentStatus::Finished => {
                Err(Code::NotAllowedNow.because("This tournament has finished, and cannot be cancelled."))
            }
            _ => Ok(tournament),
        }
    }
}

fn tournament_setup(game: &GameRequest, group: Uuid, tournament: Uuid) -> Answer<Setup> {
    let Setup { terms, rules } = game.setup;
    if game.seats_someone() || game.players.is_some() || terms.group.is_some_and(|named| named != group) {
        return Err(Code::InvalidRequest
            .because("The tournament seats the players. Leave `opponent`, `house`, `invite`, `players` and `group` out of `game`."));
    }
    let terms = Terms { group: Some(group), paired: true, tournament: Some(tournament), ..terms };
    rules.check(&terms)?;
    Ok(Setup {
        terms,
        rules: if rules.lone_owner().is_some() { rules.with_lone_owner(Choice::Creator) } else { rules },
    })
}

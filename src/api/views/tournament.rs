//! A tournament and a row of standings, as the API shows them.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::rating::Tally;
use crate::referee::Time;
use crate::referee::kinds::Kind;
use crate::service::leagues::{Standing, Tournament, TournamentReport, TournamentStatus};
use crate::tournament::knockout::{self, Match, MatchState};
use crate::tournament::{TournamentFormat, WithdrawnBy};

/// A player's place in a table. A deleted account has no `username`.
#[derive(Serialize, ToSchema)]
#[schema(as = Standing)]
pub struct StandingRow {
    /// The row's number, which no two players share.
    pub rank: i64,
    pub id: Uuid,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub username: Option<String>,
    #[serde(flatten)]
    pub tally: Tally,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub display_name: Option<String>,
    /// Shared by tied players, as in 1, 2, 2, 4.
    pub place: i64,
    /// In a round robin: the points won among the tied, then Sonneborn–Berger. In a Swiss: Buchholz, then
    /// Sonneborn–Berger.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tie_breaks: Option<Vec<i64>>,
}

impl From<&Standing> for StandingRow {
    fn from(&Standing { rank, place, ref account, tally, tie_breaks }: &Standing) -> Self {
        let (username, display_name) = (account.username.clone(), account.display_name.clone());
        Self { rank, id: account.id.0, username, tally, display_name, place, tie_breaks: tie_breaks.map(Vec::from) }
    }
}

/// A tournament without its games.
#[derive(Serialize, ToSchema)]
pub struct TournamentSummary {
    pub id: Uuid,
    pub name: String,
    pub status: TournamentStatus,
    pub group: Uuid,
    pub kind: Kind,
    /// 1 in a Swiss and a knock-out.
    pub games_per_pair: i32,
    /// How many rounds it has when it is played out. Before the start, that is with the present entrants.
    pub planned_rounds: usize,
    pub created_at: Time,
    pub format: TournamentFormat,
    /// In a Swiss. If it was left out, it is set at the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round_count: Option<usize>,
    /// In a knock-out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_of: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub withdraw_after: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starts_at: Option<Time>,
}

impl From<&Tournament> for TournamentSummary {
    fn from(tournament: &Tournament) -> Self {
        let schedule = tournament.draw.schedule;
        Self {
            id: tournament.id.0,
            name: tournament.name.clone(),
            status: tournament.status,
            group: tournament.group.0,
            kind: tournament.setup.rules.kind(),
            games_per_pair: schedule.games_per_pair() as i32,
            planned_rounds: tournament.draw.planned_rounds(),
            created_at: tournament.created_at,
            format: schedule.format(),
            round_count: schedule.round_count(),
            best_of: schedule.best_of(),
            withdraw_after: tournament.withdraw_after,
            starts_at: tournament.starts_at,
        }
    }
}

/// The games that are played at one time. In a knock-out, they grow as matches need further legs.
#[derive(Serialize, ToSchema)]
struct Round {
    games: Vec<Uuid>,
    /// The account ids of those who have no opponent and are counted as winners.
    byes: Vec<Uuid>,
    /// In a knock-out: the matches of two players, from the top of the bracket.
    #[serde(skip_serializing_if = "Option::is_none")]
    matches: Option<Vec<KnockoutMatch>>,
}

/// The legs between two players of a knock-out.
#[derive(Serialize, ToSchema)]
struct KnockoutMatch {
    /// Two account ids.
    players: Vec<Uuid>,
    /// The legs that each has won.
    legs: Vec<usize>,
    games: Vec<Uuid>,
    decided: bool,
    /// Who goes on. Absent until it is decided, and if nobody does.
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<Uuid>,
}

/// Someone who has entered a tournament. A deleted account has no `username`.
#[derive(Serialize, ToSchema)]
struct Entrant {
    id: Uuid,
    #[serde(skip_serializing_if = "Option::is_none")]
    username: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    withdrawn_by: Option<WithdrawnBy>,
    /// How many rounds had been created at the withdrawal.
    #[serde(skip_serializing_if = "Option::is_none")]
    withdrawn_after_round: Option<usize>,
}

/// A round robin, a Swiss or a knock-out.
#[derive(Serialize, ToSchema)]
#[schema(as = Tournament)]
pub struct TournamentView {
    #[serde(flatten)]
    summary: TournamentSummary,
    /// Those created so far.
    rounds: Vec<Round>,
    /// By points, then by `tie_breaks`. In a knock-out, by the round that a player has reached.
    standings: Vec<StandingRow>,
    /// In the order of entry, which is that of the seeds.
    entrants: Vec<Entrant>,
}

impl From<&TournamentReport> for TournamentView {
    fn from(TournamentReport { tournament, entrants, standings }: &TournamentReport) -> Self {
        let entrants = entrants.iter().zip(&tournament.draw.entries).map(|(account, entry)| Entrant {
            id: account.id.0,
            username: account.username.clone(),
            withdrawn_by: entry.withdrawal.map(|withdrawal| withdrawal.by),
            withdrawn_after_round: entry.withdrawal.map(|withdrawal| withdrawal.after_round),
        });
        Self {
            summary: tournament.into(),
            rounds: rounds(tournament),
            standings: standings.iter().map(StandingRow::from).collect(),
            entrants: entrants.collect(),
        }
    }
}

fn rounds(Tournament { draw, players, game_ids, .. }: &Tournament) -> Vec<Round> {
    let bracket = draw.schedule.best_of().map(|best_of| knockout::bracket(draw, best_of));
    let account = |player: usize| players[player].0;
    let round = |number: usize| {
        let show = |tie: &Match| {
            Some(KnockoutMatch {
                players: vec![account(tie.sides[0]?), account(tie.sides[1]?)],
                legs: tie.legs.into(),
                games: tie.games.iter().map(|&game| game_ids[number][game].0).collect(),
                decided: matches!(tie.state, MatchState::Decided(_)),
                winner: tie.winner().map(account),
            })
        };
        Round {
            games: game_ids[number].iter().map(|game| game.0).collect(),
            byes: draw.rounds[number].byes.iter().copied().map(account).collect(),
            matches: bracket.as_ref().map(|bracket| bracket[number].iter().filter_map(show).collect()),
        }
    };
    (0..draw.rounds.len()).map(round).collect()
}

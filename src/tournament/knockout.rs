//! A knock-out. Its bracket is not stored: it follows from the seeds, the withdrawals and the games.

use std::collections::HashMap;

use super::{Draw, Game, Next};

/// How many legs a level match gets beyond `best_of`.
pub const EXTRA_LEGS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    /// From the top of the bracket. A side is empty if nobody has come through to it, or nobody yet.
    pub sides: [Option<usize>; 2],
    /// The legs that each side has won.
    pub legs: [usize; 2],
    /// Its games, as indexes into those of its round.
    pub games: Vec<usize>,
    pub state: MatchState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchState {
    /// Its round has not begun.
    Ahead,
    Playing,
    NeedsLeg,
    /// With the player who goes on, if anyone does.
    Decided(Option<usize>),
}

impl Match {
    pub const fn winner(&self) -> Option<usize> {
        if let MatchState::Decided(winner) = self.state { winner } else { None }
    }
}

/// Every match of every round, those ahead included.
pub fn bracket(draw: &Draw, best_of: usize) -> Vec<Vec<Match>> {
    let starters = draw.starters();
    let mut line: Vec<Option<usize>> =
        seeding(draw.planned_rounds()).into_iter().map(|seed| starters.get(seed).copied()).collect();
    let mut rounds = Vec::new();
    for round in 0..draw.planned_rounds() {
        let mut games_of: HashMap<usize, Vec<usize>> = HashMap::new();
        for (index, game) in draw.rounds.get(round).into_iter().flat_map(|round| round.games.iter().enumerate()) {
            game.players.into_iter().for_each(|player| games_of.entry(player).or_default().push(index));
        }
        let read = |pair: &[Option<usize>]| {
            let sides = [0, 1].map(|side| pair[side].filter(|&player| draw.entries[player].is_in(round)));
            let games = sides[0].and_then(|player| games_of.remove(&player)).unwrap_or_default();
            judge(draw, best_of, round, Match { sides, legs: [0; 2], games, state: MatchState::Ahead })
        };
        let matches: Vec<Match> = line.chunks(2).map(read).collect();
        line = matches.iter().map(Match::winner).collect();
        rounds.push(matches);
    }
    rounds
}

/// The seeds from the top of the bracket. The highest meets the lowest, and the two highest can meet only in the final.
fn seeding(rounds: usize) -> Vec<usize> {
    (0..rounds).fold(vec![0], |seeds, _| seeds.iter().flat_map(|&seed| [seed, 2 * seeds.len() - 1 - seed]).collect())
}

fn judge(draw: &Draw, best_of: usize, round: usize, mut tie: Match) -> Match {
    let Some(games) = draw.rounds.get(round).map(|round| &round.games) else { return tie };
    let [Some(top), Some(bottom)] = tie.sides else {
        return Match { state: MatchState::Decided(tie.sides[0].or(tie.sides[1])), ..tie };
    };
    let (mut played, mut last_was_void) = (0, false);
    for leg in tie.games.chunks(draw.games_a_pairing()) {
        let points = |player| leg.iter().map(|&index| points_of(&games[index], player)).sum::<Option<i64>>();
        let (Some(above), Some(below)) = (points(top), points(bottom)) else {
            return Match { state: MatchState::Playing, ..tie };
        };
        if above != below {
            tie.legs[usize::from(below > above)] += 1;
        }
        (played, last_was_void) = (played + 1, above + below == 0);
    }
    let stays = |player: usize| Some(player).filter(|&player| draw.entries[player].is_in(round + 1));
    let state = if tie.legs[0].abs_diff(tie.legs[1]) > best_of.saturating_sub(played) {
        MatchState::Decided(tie.sides[usize::from(tie.legs[1] > tie.legs[0])])
    } else if played >= best_of + EXTRA_LEGS && last_was_void {
        MatchState::Decided(None)
    } else if stays(top).is_none() || stays(bottom).is_none() {
        MatchState::Decided(stays(top).or(stays(bottom)))
    } else if played >= best_of + EXTRA_LEGS {
        MatchState::Decided(Some(top.min(bottom)))
    } else {
        MatchState::NeedsLeg
    };
    Match { state, ..tie }
}

fn points_of(game: &Game, player: usize) -> Option<i64> {
    game.results.map(|results| results[usize::from(game.players[1] == player)].score.points())
}

/// Each match goes from leg to leg at its own pace, and a round begins when all matches before it are decided.
pub(super) fn next(draw: &Draw, best_of: usize) -> Next {
    let bracket = bracket(draw, best_of);
    let present = draw.rounds.len().checked_sub(1).map_or(&[][..], |round| &bracket[round]);
    let wanting = present.iter().filter(|tie| tie.state == MatchState::NeedsLeg);
    let legs: Vec<[usize; 2]> = wanting.flat_map(|tie| next_leg(draw, tie)).collect();
    if !legs.is_empty() {
        return Next::Legs(legs);
    }
    if draw.has_running_games() {
        return Next::Wait;
    }
    let Some(matches) = bracket.get(draw.rounds.len()) else { return Next::End };
    let alone = |tie: &Match| tie.sides[0].xor(tie.sides[1]);
    Next::Round {
        games: matches.iter().flat_map(|tie| next_leg(draw, tie)).collect(),
        byes: matches.iter().filter_map(alone).collect(),
    }
}

/// The higher seed has seat 0 in the first leg, and the seats then alternate.
fn next_leg(draw: &Draw, tie: &Match) -> Vec<[usize; 2]> {
    let [Some(one), Some(other)] = tie.sides else { return Vec::new() };
    let mut seats = [one.min(other), one.max(other)];
    seats.rotate_left(tie.games.len() / draw.games_a_pairing() % 2);
    draw.games_between(seats).collect()
}

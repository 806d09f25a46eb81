//! Working out a group's ratings from its games, and keeping the work for the next request.
//!
//! An instance keeps the ratings as they stood a few games back. Each request compares a checksum of the games up to
//! there with the database, and then rates the games since. So nothing has to tell an instance of a change.

use std::collections::HashMap;
use std::sync::Arc;

use chrono::{DateTime, Utc};
use quick_cache::Weighter;
use quick_cache::sync::Cache;
use serde::Deserialize;

use super::Ratings;
use super::club::RatingSeason;
use crate::base::{AccountId, GameId, GroupId};
use crate::games::{Choice, Seat};
use crate::rating::{Board, Rating, Score, SeatRecord};
use crate::referee::kinds::AnyRules;
use crate::referee::{Contest, Status};
use crate::service::common::{Party, Result, from_text, limits};
use crate::store::club_games::{Checksum, ClubGame, EndKey};

const GAMES_IN_A_BATCH: usize = 5000;
/// Games do not commit in the exact order of their end. One that slips in among this many last ones costs no recount.
const UNKEPT_GAMES: usize = 100;

pub(super) type ClubRatings = HashMap<(AccountId, Board), Rating>;
type SeasonKey = (GroupId, Option<DateTime<Utc>>, Option<DateTime<Utc>>);
pub(super) type Checkpoints = Cache<SeasonKey, Arc<Checkpoint>, ByRatings>;

/// The ratings on every board after the games of a season up to `last`.
#[derive(Clone)]
pub(super) struct Checkpoint {
    ratings: ClubRatings,
    last: EndKey,
    checksum: Checksum,
}

#[derive(Clone)]
pub(super) struct ByRatings;

impl Weighter<SeasonKey, Arc<Checkpoint>> for ByRatings {
    fn weight(&self, _: &SeasonKey, checkpoint: &Arc<Checkpoint>) -> u64 {
        // An empty checkpoint takes room too.
        checkpoint.ratings.len() as u64 + 10
    }
}

pub(super) fn checkpoints() -> Checkpoints {
    // So low an estimate of the entries keeps the cache in one shard, in which the largest group fits.
    Cache::with_weighter(32, limits::CACHED_CLUB_RATINGS, ByRatings)
}

impl Ratings {
    pub(super) async fn recount(&self, group: GroupId, season: RatingSeason, party: Party) -> Result<ClubRatings> {
        let key @ (_, since, until) = (group, season.since.map(Into::into), season.until.map(Into::into));
        let since = since.unwrap_or(DateTime::UNIX_EPOCH);
        let (mut kept, mut _turn) = (self.valid_checkpoint(key, since).await?, None);
        if kept.is_none() {
            // Counting from the start is slow, so such requests take turns. An earlier one may do this one's work.
            _turn = Some(self.reading.permit(party).await?);
            kept = self.valid_checkpoint(key, since).await?;
        }
        let mut checkpoint = kept.map(Arc::unwrap_or_clone).unwrap_or_else(|| Checkpoint {
            ratings: ClubRatings::new(),
            last: (since, GameId::default()),
            checksum: Checksum::default(),
        });
        loop {
            let games = self.store.club_games(group, checkpoint.last, until, GAMES_IN_A_BATCH as i64).await?;
            let contests = self.contests(&games).await?;
            let settled = games.len().saturating_sub(UNKEPT_GAMES);
            for game in &games[..settled] {
                checkpoint.checksum.add(game);
                checkpoint.last = (game.ended_at, game.id);
            }
            rate(&mut checkpoint.ratings, &contests[..settled]);
            if games.len() < GAMES_IN_A_BATCH {
                let mut ratings = checkpoint.ratings.clone();
                rate(&mut ratings, &contests[settled..]);
                self.checkpoints.insert(key, Arc::new(checkpoint));
                return Ok(ratings);
            }
        }
    }

    async fn valid_checkpoint(&self, key: SeasonKey, since: DateTime<Utc>) -> Result<Option<Arc<Checkpoint>>> {
        let Some(kept) = self.checkpoints.get(&key) else { return Ok(None) };
        if self.store.club_checksum(key.0, since, kept.last).await? == kept.checksum {
            return Ok(Some(kept));
        }
        self.checkpoints.remove(&key);
        Ok(None)
    }

    /// What each game counts as, if it counts.
    async fn contests(&self, games: &[ClubGame]) -> Result<Vec<Option<Contest>>> {
        #[derive(Deserialize)]
        struct StoredRules {
            rules: AnyRules,
        }
        #[derive(Deserialize)]
        struct Lot {
            seat: Seat,
        }

        let (mut parsed, mut rules) = (HashMap::new(), Vec::new());
        for game in games {
            rules.push(match parsed.get(game.rules.as_str()) {
                Some(&known) => known,
                None => *parsed.entry(game.rules.as_str()).or_insert(from_text::<StoredRules>(&game.rules)?.rules),
            });
        }
        // Only the log says to whom a lot gave the sheet.
        let by_lot = |&(game, rules): &(&ClubGame, &AnyRules)| {
            rules.lone_owner() == Some(Choice::Lot) && game.status == Status::Finished
        };
        let drawn = games.iter().zip(&rules).filter(by_lot).map(|(game, _)| game.id).collect();
        let mut lots = HashMap::new();
        for (game, event) in self.store.drawn_lots(drawn).await? {
            lots.insert(game, from_text::<Lot>(&event)?.seat);
        }
        Ok(games.iter().zip(rules).map(|(game, rules)| contest(game, rules, &lots)).collect())
    }
}

fn contest(game: &ClubGame, rules: AnyRules, lots: &HashMap<GameId, Seat>) -> Option<Contest> {
    let score = |mark: i16| -> Option<Score> {
        let SeatRecord { result, off_standings, .. } = SeatRecord::from_code(mark);
        // A forfeit counts in the standings, but says nothing of anyone's strength.
        result.filter(|_| game.status == Status::Finished && !off_standings).map(|result| result.score)
    };
    let scores = [score(game.mark0)?, score(game.mark1)?];
    let lone_owner = rules.lone_owner().and_then(|choice| choice.seat().or_else(|| lots.get(&game.id).copied()));
    let board = |seat| rules.board(lone_owner.is_none_or(|owner| owner == seat));
    Some(Contest { sides: [(game.player0?, board(Seat::Zero)), (game.player1?, board(Seat::One))], scores })
}

fn rate(ratings: &mut ClubRatings, contests: &[Option<Contest>]) {
    for &Contest { sides, scores } in contests.iter().flatten() {
        let before = sides.map(|place| ratings.get(&place).copied().unwrap_or(Rating::NEW));
        ratings.extend(sides.into_iter().zip(Rating::after(before, scores)));
    }
}

//! Working the ratings out from the copied logs, and comparing them with the server's leaderboards.
//!
//! Play goes on meanwhile. So the leaderboards are read first, and each row is compared with its player's rating after
//! as many games as the row says.

use std::collections::BTreeMap;
use std::thread::sleep;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Mirror;
use super::error::{MirrorError, Result};
use super::folder::KnownGame;
use super::remote::Page;
use super::summary::{Counts, Problem, ProblemCode, RatingsVerdict};
use crate::base::{AccountId, GameId};
use crate::rating::{Board, Rating};
use crate::referee::Contest;

/// After a crash a game is rated or entered a few seconds late, so a difference counts only if it lasts.
const ATTEMPTS: u32 = 4;
const PAUSE: Duration = Duration::from_secs(2);
/// Two machines' `exp` and `ln` may differ in the last bit.
const TOLERANCE: f64 = 1e-6;
/// Each player who is on no leaderboard costs a request, to learn whether the account was deleted.
const MOST_ABSENT_PLAYERS: usize = 200;

type Side = (AccountId, Board);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Row {
    rank: u64,
    id: AccountId,
    provisional: bool,
    rating: f64,
    deviation: f64,
    games: i32,
    wins: i32,
    losses: i32,
}

impl Row {
    /// Ranks may shift between two pages, so only a row that shares its page with `above` must have the next one.
    fn may_follow(&self, above: Option<&Self>, shares_page: bool) -> bool {
        let standing = |row: &Self| row.rating - 2.0 * row.deviation;
        self.provisional == Rating::is_provisional(self.deviation)
            && above.map_or(self.rank == 1, |above| {
                standing(self) < standing(above) + TOLERANCE
                    && (!shares_page || (self.rank.checked_sub(1) == Some(above.rank) && self.id != above.id))
            })
    }
}

#[derive(Deserialize)]
struct LedgerEntry {
    game_id: GameId,
}

struct Recount {
    /// What the mirror held before the leaderboards were read. They must include all of those games.
    earlier: Counts,
    rows: BTreeMap<Side, Row>,
    /// With each rating, its last game, unless that ended during this run.
    ratings: BTreeMap<Side, (Rating, Option<GameId>)>,
    /// One bit for each entry of the archive: whether the ledger has named its game.
    named: Vec<u64>,
    earlier_named: u64,
}

impl Recount {
    /// The error says how the server differs.
    fn add(&mut self, game: GameId, KnownGame { index, contest }: KnownGame) -> std::result::Result<(), String> {
        let Contest { sides, scores } =
            contest.ok_or_else(|| format!("Game {game} was rated, but no sound log says so."))?;
        let (word, bit) = (index as usize / 64, 1 << (index % 64));
        self.named.resize(self.named.len().max(word + 1), 0);
        if self.named[word] & bit != 0 {
            return Err(format!("Game {game} was rated twice."));
        }
        self.named[word] |= bit;
        let is_earlier = index < self.earlier.entries;
        self.earlier_named += u64::from(is_earlier);

        let before = sides.map(|side| self.ratings.get(&side).map_or(Rating::NEW, |&(rating, _)| rating));
        for (side, own) in sides.into_iter().zip(Rating::after(before, scores)) {
            self.ratings.insert(side, (own, is_earlier.then_some(game)));
            let Some(row) = self.rows.get(&side) else { continue };
            let is_same = (row.rating - own.rating).abs() < TOLERANCE
                && (row.deviation - own.deviation).abs() < TOLERANCE
                && (row.wins, row.losses) == (own.wins, own.losses);
            if (row.games == own.games && !is_same) || (row.games < own.games && is_earlier) {
                return Err(difference(side, row, &own));
            }
        }
        Ok(())
    }

    fn left_over(&self) -> Option<String> {
        let missing = self.earlier.rated_games - self.earlier_named;
        let unreached = self.rows.iter().find_map(|(side, row)| {
            let own = self.ratings.get(side).map_or(Rating::NEW, |&(rating, _)| rating);
            (!(1..=own.games).contains(&row.games)).then(|| difference(*side, row, &own))
        });
        (missing > 0).then(|| format!("The server's ledger leaves out rated games: {missing}.")).or(unreached)
    }
}

fn difference((player, board): Side, row: &Row, own: &Rating) -> String {
    let words = |rating: f64, deviation: f64, counts: [i32; 3]| {
        format!("{rating:.6} ± {deviation:.6} (games {}, wins {}, losses {})", counts[0], counts[1], counts[2])
    };
    let shown = words(row.rating, row.deviation, [row.games, row.wins, row.losses]);
    let due = words(own.rating, own.deviation, [own.games, own.wins, own.losses]);
    format!("The leaderboard {board} shows player {player} with {shown}, but the logs give {due}.")
}

impl Mirror<'_> {
    pub(super) fn check_ratings(&mut self) -> Result<RatingsVerdict> {
        let earlier = self.folder.state().counts;
        for attempt in 1.. {
            let (rows, misplaced) = self.leaderboards(earlier.entries)?;
            let mut recount = Recount { earlier, rows, ratings: BTreeMap::new(), named: Vec::new(), earlier_named: 0 };
            let difference = match self.follow_ledger(&mut recount)?.or_else(|| recount.left_over()).or(misplaced) {
                None => self.absent_player(&recount)?,
                difference => difference,
            };
            match difference {
                _ if self.folder.state().conflict.is_some() => break,
                None => return Ok(RatingsVerdict::Agree),
                Some(_) if attempt < ATTEMPTS => sleep(PAUSE),
                Some(message) => {
                    let (name, rows) =
                        ("evidence/leaderboards.json", recount.rows.iter().map(|((_, board), row)| (board, row)));
                    self.folder.write(name, &serde_json::to_vec(&rows.collect::<Vec<_>>())?)?;
                    let evidence = vec![name.to_owned()];
                    self.wrong_ratings =
                        Some(Problem { code: ProblemCode::WrongRatings, game_id: None, message, evidence });
                    return Ok(RatingsVerdict::Disagree);
                }
            }
        }
        Ok(RatingsVerdict::Unchecked)
    }

    /// Also says which row is the first that is out of place.
    fn leaderboards(&self, entries: u64) -> Result<(BTreeMap<Side, Row>, Option<String>)> {
        let (mut rows, mut misplaced) = (BTreeMap::new(), None);
        for &board in Board::ALL {
            let (path, mut cursor, mut above) = (format!("leaderboards/{board}"), None, None);
            // A game brings at most two players, and a page has a thousand. The rest is room for games under way.
            for pages in 0.. {
                if pages > entries / 500 + 100 {
                    return Err(self.remote.nonsense(&path, "answers without end"));
                }
                let page: Page<Row> = self.remote.page(&path, cursor.as_deref())?;
                for (at, row) in page.items.into_iter().enumerate() {
                    if misplaced.is_none() && !row.may_follow(above.as_ref(), at > 0) {
                        misplaced = Some(format!("The leaderboard {board} ranks or marks player {} wrongly.", row.id));
                    }
                    above = Some(row);
                    rows.insert((row.id, board), row);
                }
                cursor = page.next_cursor;
                if cursor.is_none() {
                    break;
                }
            }
        }
        Ok((rows, misplaced))
    }

    /// Returns the first difference. It cannot go on without end, as each game must be in the archive and come once.
    fn follow_ledger(&mut self, recount: &mut Recount) -> Result<Option<String>> {
        let mut cursor = None;
        loop {
            let page: Page<LedgerEntry> = self.remote.page("ratings/ledger", cursor.as_deref())?;
            for LedgerEntry { game_id } in page.items {
                let game =
                    self.await_game(game_id)?.ok_or_else(|| format!("Game {game_id} was rated, but does not exist."));
                if let Err(difference) = game.and_then(|game| recount.add(game_id, game)) {
                    return Ok(Some(difference));
                }
            }
            cursor = page.next_cursor;
            if cursor.is_none() {
                return Ok(None);
            }
        }
    }

    /// A game is rated a moment before it is entered. Returns nothing if the server has no such game.
    fn await_game(&mut self, id: GameId) -> Result<Option<KnownGame>> {
        for half_seconds in 0..14 {
            let game = self.folder.game(id)?;
            if game.is_some() || !self.remote.exists(&format!("games/{id}/proof"))? {
                return Ok(game);
            }
            sleep(Duration::from_millis(if half_seconds == 0 { 0 } else { 500 }));
            if self.catch_up()?.is_none() {
                return Ok(None);
            }
        }
        Err(MirrorError::NotEntered(id))
    }

    /// Only a deleted account leaves the leaderboards, and its games then show it with no username.
    fn absent_player(&self, Recount { rows, ratings, .. }: &Recount) -> Result<Option<String>> {
        let absent = ratings.iter().filter(|(side, _)| !rows.contains_key(side));
        for ((player, board), game) in
            absent.filter_map(|(side, (_, game))| Some((side, (*game)?))).take(MOST_ABSENT_PLAYERS)
        {
            let view: Value = self.remote.json(&format!("games/{game}"))?;
            let mut players = view["players"].as_array().into_iter().flatten();
            if players.any(|seated| seated["id"] == player.to_string() && seated["username"].is_string()) {
                return Ok(Some(format!("The leaderboard {board} leaves out player {player}.")));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_must_follow_the_one_above_it_in_standing_and_in_rank() {
        let row = |rank, player, rating| {
            let id = AccountId(uuid::Uuid::from_u128(player));
            Row { rank, id, provisional: false, rating, deviation: 60.0, games: 1, wins: 1, losses: 0 }
        };
        let top = row(1, 1, 1800.0);
        assert!(top.may_follow(None, false) && row(2, 2, 1800.0).may_follow(Some(&top), true));
        assert!(row(5, 2, 1300.0).may_follow(Some(&top), false) && !row(2, 1, 1800.0).may_follow(None, false));
        for wrong in
            [row(2, 2, 1801.0), row(3, 2, 1300.0), row(2, 1, 1800.0), Row { provisional: true, ..row(2, 2, 0.0) }]
        {
            assert!(!wrong.may_follow(Some(&top), true));
        }
    }
}

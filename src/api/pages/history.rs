//! The chart of a player's rating, game by game.

use askama::Template;

use super::words::*;
use crate::api::ApiResult;
use crate::api::games::board_title;
use crate::base::Message;
use crate::rating::{Board, Rating};
use crate::service::common::Paging;
use crate::service::ratings::Ratings;

const MOST_GAMES: u32 = 200;
// The edges of the plot, within the template's `viewBox`.
const LEFT: f64 = 44.0;
const RIGHT: f64 = 312.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 112.0;
/// The scale starts and ends on a multiple of this.
const STEP: f64 = 50.0;

#[derive(Template)]
#[template(path = "history.html")]
pub struct HistoryChart {
    title: Message,
    summary: Message,
    /// The height and the rating of each line of the grid.
    grid: [(f64, f64); 3],
    /// Oldest first.
    points: Vec<(f64, f64)>,
    first_day: String,
    last_day: String,
}

impl HistoryChart {
    /// Nothing if the player has no rated game on the board.
    pub async fn of(ratings: &Ratings, name: &str, board: Board) -> ApiResult<Option<Self>> {
        let history = ratings.rating_history(name, Some(board), &Paging::new(Some(MOST_GAMES), None)?).await?;
        let (Some(newest), Some(oldest)) = (history.items.first(), history.items.last()) else { return Ok(None) };
        // A whole history begins at a new player's rating, so even one game draws a line.
        let start = history.next_cursor.is_none().then_some(Rating::NEW.rating);
        let values: Vec<f64> = start.into_iter().chain(history.items.iter().rev().map(|game| game.rating)).collect();

        let low = (values.iter().copied().fold(f64::INFINITY, f64::min) / STEP).floor() * STEP;
        let high = ((values.iter().copied().fold(low, f64::max) / STEP).ceil() * STEP).max(low + STEP);
        let height = |rating: f64| BOTTOM - (BOTTOM - TOP) * (rating - low) / (high - low);
        let spacing = (RIGHT - LEFT) / (values.len() - 1).max(1) as f64;
        let [first, last] = [values[0], newest.rating].map(|rating| format!("{rating:.0}"));
        let [first_day, last_day] = [oldest, newest].map(|game| game.at.to_string()[.."2030-01-31".len()].to_owned());
        Ok(Some(Self {
            title: board_title(board),
            summary: text!("profile-history", first = first, last = last),
            grid: [low, f64::midpoint(low, high), high].map(|rating| (height(rating), rating)),
            points: (0..)
                .zip(values)
                .map(|(game, rating)| (LEFT + spacing * f64::from(game), height(rating)))
                .collect(),
            first_day,
            last_day,
        }))
    }
}

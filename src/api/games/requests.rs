//! The request bodies that have fields for each game.

use std::sync::Arc;

use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{battleship, hangman};
use crate::api::ApiResult;
use crate::api::messages::RequestRefusal;
use crate::base::{GameId, GroupId};
use crate::games::battleship::{Battleship, BattleshipRules};
use crate::games::hangman::{Hangman, HangmanRules};
use crate::games::{Choice, Level};
use crate::referee::kinds::{AnyRules, Kind};
use crate::referee::{Mode, Players, Terms, TimeControl};
use crate::service::accounts::Caller;
use crate::service::engine::{Engine, LiveGame, Setup};
use crate::service::matchmaking::GameRequest;

/// A request for a game. Only `kind` is required.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    kind: Kind,
    /// By default `refereed`.
    mode: Option<Mode>,
    /// Needs two accounts, the lot, the default rules, `move_seconds` of 10 or more and `dispute_seconds` of at least
    /// that and 60. A `clock` needs 60 `seconds` or more.
    rated: Option<bool>,
    /// By default `lot`. A game with a gallows ignores it.
    first_move: Option<Choice>,
    /// The time for each sheet, move and answer. By default a day.
    #[schema(minimum = 1, maximum = 1_209_600)]
    move_seconds: Option<u32>,
    /// The time for each step of a dispute. By default `move_seconds`.
    #[schema(minimum = 1, maximum = 1_209_600)]
    dispute_seconds: Option<u32>,
    /// By default there is none. With one, a move or an answer is due by the earlier of it and `move_seconds`.
    clock: Option<TimeControl>,
    battleship: Option<BattleshipRules>,
    hangman: Option<HangmanRules>,
    /// A challenge that only the player of this name can join.
    opponent: Option<String>,
    /// Seats the built-in player at once. It plays `refereed` games only.
    house: Option<Level>,
    /// Gives the creator an `invite_code`, which joining then takes.
    invite: Option<bool>,
    /// Only members of this group play.
    group: Option<Uuid>,
    /// For the group's owner: two members' names, to be seated at once.
    #[schema(min_items = 2, max_items = 2)]
    players: Option<Vec<String>>,
    /// Who may join, or be paired by a seek. By default `all`.
    opponents: Option<Players>,
}

impl NewGame {
    pub fn into_request(self) -> ApiResult<GameRequest> {
        let (rules, has_other_rules) = match self.kind {
            Kind::Battleship => (AnyRules::Battleship(self.battleship.unwrap_or_default()), self.hangman.is_some()),
            Kind::Hangman => (AnyRules::Hangman(self.hangman.unwrap_or_default()), self.battleship.is_some()),
        };
        if has_other_rules {
            return Err(RequestRefusal::RulesOfOtherGame { kind: self.kind.as_str() }.into());
        }
        let usual = Terms::default();
        let (move_seconds, rated) =
            (self.move_seconds.unwrap_or(usual.move_seconds), self.rated.unwrap_or(usual.rated));
        let terms = Terms {
            mode: self.mode.unwrap_or(usual.mode),
            first_move: self.first_move.unwrap_or(usual.first_move),
            move_seconds,
            dispute_seconds: self.dispute_seconds.unwrap_or(Terms::default_dispute_seconds(move_seconds, rated)),
            clock: self.clock,
            rated,
            house: self.house,
            opponents: self.opponents.filter(|&opponents| opponents != Players::All),
            invite: self.invite.unwrap_or(usual.invite),
            group: self.group.map(GroupId),
            ..usual
        };
        Ok(GameRequest { setup: Setup { terms, rules }, opponent: self.opponent, players: self.players })
    }
}

/// `cell` and `answer`, `letter` and `positions`, or `word` and `correct`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewAnswer {
    cell: Option<String>,
    /// `miss`, `hit` or `sunk`, also in Russian or Ukrainian.
    answer: Option<String>,
    letter: Option<String>,
    /// The places of the letter, from 1, or none for a miss. The server adds those already shown.
    positions: Option<Vec<i64>>,
    word: Option<String>,
    correct: Option<bool>,
}

impl NewAnswer {
    /// Gives the answer in the game `id`. The body names no kind, so its fields say which kind it is for.
    pub async fn give(&self, engine: &Engine, caller: &Caller, id: GameId) -> ApiResult<Arc<LiveGame>> {
        let Self { cell, answer, letter, positions, word, correct } = self;
        let names_guess = letter.is_some() || word.is_some();
        let has_guess_fields = names_guess || positions.is_some() || correct.is_some();
        let has_shot_fields = cell.is_some() || answer.is_some();
        for kind in Kind::ALL {
            match kind {
                Kind::Battleship => {
                    let (Some(cell), Some(answer), false) = (cell, answer, has_guess_fields) else { continue };
                    let read = |rules: &BattleshipRules| battleship::read_answer(rules, cell, answer);
                    return Ok(engine.command::<Battleship>(caller, id, read).await?);
                }
                Kind::Hangman if has_shot_fields || !names_guess => {}
                Kind::Hangman => {
                    let read = |rules: &HangmanRules| {
                        hangman::read_answer(rules, letter.as_deref(), word.as_deref(), positions.as_deref(), *correct)
                    };
                    return Ok(engine.command::<Hangman>(caller, id, read).await?);
                }
            }
        }
        Err(RequestRefusal::NoAnswer.into())
    }
}

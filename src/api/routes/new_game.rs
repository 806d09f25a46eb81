//! The body that asks for a game, in a create, a seek or a tournament.

use super::prelude::*;
use crate::games::battleship::BattleshipRules;
use crate::games::hangman::HangmanRules;
use crate::games::{Choice, Level};
use crate::referee::kinds::{AnyRules, Kind};
use crate::referee::{Mode, Terms};
use crate::service::engine::Setup;
use crate::service::matchmaking::GameRequest;

/// A request for a game. Only `kind` is required.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    kind: Kind,
    /// By default `refereed`.
    mode: Option<Mode>,
    /// Needs two accounts, the lot, the default rules, `move_seconds` of 10 or more and `dispute_seconds` of at least
    /// that and 60.
    rated: Option<bool>,
    /// By default `lot`. A game with a gallows ignores it.
    first_move: Option<Choice>,
    /// The time for each sheet, move and answer. By default a day.
    #[schema(minimum = 1, maximum = 1_209_600)]
    move_seconds: Option<u32>,
    /// The time for each step of a dispute. By default `move_seconds`.
    #[schema(minimum = 1, maximum = 1_209_600)]
    dispute_seconds: Option<u32>,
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
}

impl NewGame {
    pub fn into_request(self) -> ApiResult<GameRequest> {
        let rules = match (self.kind, self.battleship, self.hangman) {
            (Kind::Battleship, rules, None) => AnyRules::Battleship(rules.unwrap_or_default()),
            (Kind::Hangman, None, rules) => AnyRules::Hangman(rules.unwrap_or_default()),
            (kind, ..) => Err(Code::InvalidRequest.because(format!(
                "A game of {kind} takes its rules under `{kind}` alone. Leave the other game's out."
            )))?,
        };
        let usual = Terms::default();
        let (move_seconds, rated) =
            (self.move_seconds.unwrap_or(usual.move_seconds), self.rated.unwrap_or(usual.rated));
        let terms = Terms {
            mode: self.mode.unwrap_or(usual.mode),
            first_move: self.first_move.unwrap_or(usual.first_move),
            move_seconds,
            dispute_seconds: self.dispute_seconds.unwrap_or(Terms::default_dispute_seconds(move_seconds, rated)),
            rated,
            house: self.house,
            invite: self.invite.unwrap_or(usual.invite),
            group: self.group,
            ..usual
        };
        Ok(GameRequest { setup: Setup { terms, rules }, opponent: self.opponent, players: self.players })
    }
}

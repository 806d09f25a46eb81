//! Dispatch on the kind of game. This is the only file of the referee that names Battleship and Hangman.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::audit::{Audit, judge_record};
use super::messages::AuditRefusal;
use super::{Awaited, Changes, Command, CommonCommand, Lifecycle, Table, Terms, Time};
use crate::base::{AccountId, GameId, Refusal, named};
use crate::games::battleship::{Battleship, BattleshipRecord, BattleshipRules};
use crate::games::hangman::{Hangman, HangmanRecord, HangmanRules};
use crate::games::{Bot, Choice, Game, Ruleset, Seat};
use crate::rating::Board;

named! {
    /// Which game is played.
    Kind {
        Battleship = "battleship",
        Hangman = "hangman",
    }
}

/// The rules of a game of any kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AnyRules {
    Battleship(BattleshipRules),
    Hangman(HangmanRules),
}

/// A table of any kind.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "each move copies the table, and a box would add an allocation")]
pub enum AnyTable {
    Battleship(Table<Battleship>),
    Hangman(Table<Hangman>),
}

/// Evaluates the expression with `$table` bound to the `Table<G>` inside an [`AnyTable`].
macro_rules! with_table {
    ($any:expr, $table:ident => $body:expr) => {
        match $any {
            $crate::referee::kinds::AnyTable::Battleship($table) => $body,
            $crate::referee::kinds::AnyTable::Hangman($table) => $body,
        }
    };
}
pub(crate) use with_table;

/// Evaluates the expression with `$game` as a type alias for the game of this [`Kind`].
macro_rules! with_kind {
    ($kind:expr, $game:ident => $body:expr) => {
        match $kind {
            $crate::referee::kinds::Kind::Battleship => {
                type $game = $crate::games::battleship::Battleship;
                $body
            }
            $crate::referee::kinds::Kind::Hangman => {
                type $game = $crate::games::hangman::Hangman;
                $body
            }
        }
    };
}
pub(crate) use with_kind;

/// A game that has a variant in [`AnyTable`].
pub trait HostedGame: Bot {
    fn wrap(table: Table<Self>) -> AnyTable;
    fn wrap_rules(rules: Self::Rules) -> AnyRules;
    fn within(any: &AnyTable) -> Option<&Table<Self>>;
    fn within_mut(any: &mut AnyTable) -> Option<&mut Table<Self>>;
}

macro_rules! hosted {
    ($($game:ident),+) => {$(
        impl HostedGame for $game {
            fn wrap(table: Table<Self>) -> AnyTable {
                AnyTable::$game(table)
            }

            fn wrap_rules(rules: Self::Rules) -> AnyRules {
                AnyRules::$game(rules)
            }

            fn within(any: &AnyTable) -> Option<&Table<Self>> {
                if let AnyTable::$game(table) = any { Some(table) } else { None }
            }

            fn within_mut(any: &mut AnyTable) -> Option<&mut Table<Self>> {
                if let AnyTable::$game(table) = any { Some(table) } else { None }
            }
        }
    )+};
}
hosted!(Battleship, Hangman);

impl AnyRules {
    pub const fn kind(&self) -> Kind {
        match self {
            Self::Battleship(_) => Kind::Battleship,
            Self::Hangman(_) => Kind::Hangman,
        }
    }

    pub fn check(&self, terms: &Terms) -> Result<(), Refusal> {
        fn check<G: Bot>(rules: &G::Rules, terms: &Terms) -> Result<(), Refusal> {
            terms.check::<G>(rules)?;
            G::check_hostable(rules)?;
            if terms.house.is_some() { G::check_playable(rules) } else { Ok(()) }
        }
        match self {
            Self::Battleship(rules) => check::<Battleship>(rules, terms),
            Self::Hangman(rules) => check::<Hangman>(rules, terms),
        }
    }

    pub fn needs_acceptance(&self) -> bool {
        match self {
            Self::Battleship(rules) => Battleship::needs_acceptance(rules),
            Self::Hangman(rules) => Hangman::needs_acceptance(rules),
        }
    }

    /// Who holds the sheet, in a game with only one.
    pub fn lone_owner(&self) -> Option<Choice> {
        match self {
            Self::Battleship(rules) => Battleship::lone_owner(rules),
            Self::Hangman(rules) => Hangman::lone_owner(rules),
        }
    }

    pub const fn with_lone_owner(self, setter: Choice) -> Self {
        match self {
            Self::Battleship(_) => self,
            Self::Hangman(rules) => Self::Hangman(HangmanRules { setter, ..rules }),
        }
    }

    /// The leaderboard of a player who holds a sheet, or of one who does not.
    pub fn board(&self, holds_sheet: bool) -> Board {
        match self {
            Self::Battleship(_) => Board::Battleship,
            Self::Hangman(_) if self.lone_owner().is_none() => Board::HangmanAttempts,
            Self::Hangman(_) if holds_sheet => Board::HangmanSetter,
            Self::Hangman(_) => Board::HangmanGuesser,
        }
    }
}

impl AnyTable {
    pub fn create(
        id: GameId,
        player: (Seat, AccountId),
        terms: Terms,
        rules: AnyRules,
        lot: String,
        now: Time,
    ) -> Result<Self, Refusal> {
        match rules {
            AnyRules::Battleship(rules) => {
                Table::create(id, player, terms, Ruleset::newest(rules), lot, now).map(Self::Battleship)
            }
            AnyRules::Hangman(rules) => {
                Table::create(id, player, terms, Ruleset::newest(rules), lot, now).map(Self::Hangman)
            }
        }
    }

    pub fn restore(kind: Kind, id: GameId, lot: String, events: &[String]) -> Result<Self, Refusal> {
        with_kind!(kind, G => Table::restore(id, lot, events).map(G::wrap))
    }

    pub fn rules(&self) -> AnyRules {
        fn of<G: HostedGame>(table: &Table<G>) -> AnyRules {
            G::wrap_rules(table.state.ruleset.rules)
        }
        with_table!(self, table => of(table))
    }

    pub fn kind(&self) -> Kind {
        self.rules().kind()
    }

    pub fn lifecycle(&self) -> &Lifecycle {
        with_table!(self, table => &table.state.lifecycle)
    }

    pub fn awaiting(&self) -> Vec<Awaited> {
        with_table!(self, table => table.state.awaiting())
    }

    pub fn holds_sheet(&self, seat: Seat) -> bool {
        with_table!(self, table => table.state.owners().any(|owner| owner == seat))
    }

    pub fn open_sheets(&self) -> Vec<(Seat, String)> {
        with_table!(self, table => table.open_sheets())
    }

    pub fn act(&mut self, actor: AccountId, act: CommonCommand, now: Time) -> Result<(), Refusal> {
        with_table!(self, table => table.decide(actor, Command::Common(act), now))
    }

    pub fn changes(&mut self) -> &mut Changes {
        with_table!(self, table => &mut table.changes)
    }
}

/// A game played elsewhere: `kind`, and the record under that name.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Record)]
pub struct AnyRecord {
    kind: Kind,
    battleship: Option<BattleshipRecord>,
    hangman: Option<HangmanRecord>,
}

impl AnyRecord {
    pub fn judge(self) -> Result<Audit, Refusal> {
        let misplaced = AuditRefusal::GameNotUnderKind { kind: self.kind.as_str() };
        match self.kind {
            Kind::Battleship => {
                judge_record::<Battleship>(self.battleship.filter(|_| self.hangman.is_none()).ok_or(misplaced)?)
            }
            Kind::Hangman => {
                judge_record::<Hangman>(self.hangman.filter(|_| self.battleship.is_none()).ok_or(misplaced)?)
            }
        }
    }
}

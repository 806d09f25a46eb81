//! The rules as a request or a record states them: a preset, and the fields that override it.

use std::borrow::Cow;

use serde::Deserialize;
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::{BattleshipRules, ShipLengths};
use crate::base::named;
use crate::games::battleship::{Alphabet, FieldSize};

named! {
    /// A set of rules. `classic` is the fleet 5-4-3-3-2 with `side_touch`, no extra shot and Latin columns.
    Preset {
        Classic = "classic",
    }
}

/// The rules of a game of Battleship. An answer leaves out `size`, `fleet`, `side_touch` and `extra_shot` at their
/// defaults.
#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, expecting = r#"the rules, like {"corner_touch": true}"#)]
#[schema(as = BattleshipRules)]
pub struct StatedRules {
    /// By default `cyrillic`.
    pub alphabet: Option<Alphabet>,
    /// Ships may touch by a corner. By default `false`.
    pub corner_touch: Option<bool>,
    /// A four-cell ship may be a 2×2 square. By default `false`.
    pub square_ships: Option<bool>,
    /// Three- and four-cell ships may be L-shaped. By default `false`.
    pub bent_ships: Option<bool>,
    /// The side of the field. By default `10`.
    #[schema(value_type = Option<u8>, minimum = 6, maximum = 10)]
    pub size: Option<FieldSize>,
    /// The ships' lengths, each from 1 to 6. By default `[4,3,3,2,2,2,1,1,1,1]`.
    #[schema(value_type = Option<Vec<u8>>, min_items = 1, max_items = 15)]
    pub fleet: Option<ShipLengths>,
    /// Ships may touch by a side, and so by a corner too. By default `false`.
    pub side_touch: Option<bool>,
    /// After `hit` or `sunk` the same player fires again. By default `true`.
    pub extra_shot: Option<bool>,
    /// In requests only. Other fields override it.
    pub preset: Option<Preset>,
}

impl StatedRules {
    /// Whether the alphabet is stated, by its own field or by a preset.
    pub const fn has_alphabet(&self) -> bool {
        self.alphabet.is_some() || self.preset.is_some()
    }
}

impl From<StatedRules> for BattleshipRules {
    fn from(stated: StatedRules) -> Self {
        let preset = match stated.preset {
            Some(Preset::Classic) => Self::CLASSIC,
            None => Self::TRADITIONAL,
        };
        Self {
            alphabet: stated.alphabet.unwrap_or(preset.alphabet),
            corner_touch: stated.corner_touch.unwrap_or(preset.corner_touch),
            square_ships: stated.square_ships.unwrap_or(preset.square_ships),
            bent_ships: stated.bent_ships.unwrap_or(preset.bent_ships),
            size: stated.size.unwrap_or(preset.size),
            fleet: stated.fleet.unwrap_or(preset.fleet),
            side_touch: stated.side_touch.unwrap_or(preset.side_touch),
            extra_shot: stated.extra_shot.unwrap_or(preset.extra_shot),
        }
    }
}

impl PartialSchema for BattleshipRules {
    fn schema() -> RefOr<Schema> {
        StatedRules::schema()
    }
}

/// Requests and answers share one schema, whose name released clients rely on.
impl ToSchema for BattleshipRules {
    fn name() -> Cow<'static, str> {
        StatedRules::name()
    }

    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        StatedRules::schemas(schemas);
    }
}

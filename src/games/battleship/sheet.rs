//! The text of a sheet: a grid, or a list of ships.

use std::fmt;

use serde::de::{Deserializer, Error, SeqAccess, Visitor};

use super::grid::{self, DrawnField, Unreadable};
use super::rules::BattleshipRules;
use super::ship_list::ShipList;
use crate::base::Message;
use crate::base::json_error::ValueRule;
use crate::games::RulesVersion;

/// The size limit of an ordinary request. It is checked here too, because a record may be far larger, and a sheet is
/// parsed several times in different ways.
const MOST_BYTES: usize = 64 * 1024;

pub enum WrittenFleet {
    Grid(DrawnField),
    Ships(ShipList),
}

impl WrittenFleet {
    pub fn parse(version: RulesVersion, rules: &BattleshipRules, text: &str) -> Result<Self, Unreadable> {
        // Version 1 had no other sheet than the traditional one.
        if version == RulesVersion::V1 && rules.has_traditional_sheet() {
            return grid::read_usual_marks(text).map(Self::Grid);
        }
        if text.len() > MOST_BYTES {
            return Err(Unreadable::NoField { side: rules.size.side() });
        }
        // Letters come before lists, because a numbered row such as `1 A.........` can pass for a cell.
        if let Some(drawing) = rules.side_touch.then(|| grid::read_letters(rules, text)).flatten() {
            return drawing.map(Self::Grid);
        }
        ShipList::find(text).map_or_else(|| grid::read(rules, text).map(Self::Grid), |list| Ok(Self::Ships(list)))
    }
}

/// Deserializes a `grid`, and tells whoever sends an array what to send instead.
pub fn one_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    deserializer.deserialize_any(SheetText { takes_lists: false })
}

/// Deserializes a record's sheet, which may also be an array of ships.
pub fn text_or_list<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    deserializer.deserialize_any(SheetText { takes_lists: true })
}

struct SheetText {
    takes_lists: bool,
}

impl<'de> Visitor<'de> for SheetText {
    type Value = Option<String>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", Message::from(ValueRule::Grid))
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Some(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut lines = Vec::new();
        while let Some(item) = items.next_element::<serde_json::Value>()? {
            lines.push(
                item.as_str().map(ShipList::line).ok_or_else(|| Error::custom(Message::from(ValueRule::GridAsList)))?,
            );
        }
        if self.takes_lists {
            Ok(Some(lines.join("\n")))
        } else {
            Err(Error::custom(Message::from(ValueRule::GridAsList)))
        }
    }
}

//! The verdict on a fleet that is checked or handed in.

use serde::Serialize;
use utoipa::ToSchema;

use super::Fleet;
use crate::base::{Flaw, Locale, Message, Refusal, Translate, Violation};
use crate::games::Reading;
use crate::games::battleship::BattleshipRules;
use crate::games::battleship::messages::BattleshipRefusal;

/// The verdict on a fleet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct FleetCheck {
    pub legal: bool,
    /// Everything that is wrong with it.
    pub violations: Vec<Flaw>,
    /// The canonical form, the one to seal. Absent unless the fleet lies on a readable field of the right size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<String>,
}

impl Translate for FleetCheck {
    fn translate(&mut self, locale: Locale) {
        self.violations.iter_mut().for_each(|flaw| flaw.translate(locale));
    }
}

impl FleetCheck {
    #[doc(hidden)]
    pub fn new(rules: &BattleshipRules, Reading { sheet, flaws, .. }: Reading<Fleet>) -> Self {
        Self { legal: flaws.is_empty(), violations: flaws, grid: sheet.map(|fleet| fleet.grid(rules)) }
    }

    /// Returns the canonical grid for the server to store, or refuses the fleet. In a paper game an illegal fleet is
    /// accepted, as long as the field itself is right.
    pub(crate) fn admit(self, rules: &BattleshipRules, paper: bool) -> Result<String, Refusal> {
        let mut violations = self.violations;
        // An illegal grid may not be read back as itself, for instance if it has no deck.
        let reads_back = |grid: &String| Self::new(rules, Fleet::read_grid(rules, grid)).grid.as_ref() == Some(grid);
        if paper && !self.legal && self.grid.as_ref().is_some_and(reads_back) {
            violations.retain(|flaw| flaw.code == Violation::WrongCoordinates);
        }
        match self.grid {
            Some(grid) if violations.is_empty() => Ok(grid),
            _ => {
                let flaws = Message::sentences(violations.iter().take(3).map(|flaw| flaw.data.clone()));
                Err(Refusal { violations, ..BattleshipRefusal::IllegalFleet { flaws }.into() })
            }
        }
    }
}

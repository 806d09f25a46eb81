//! Conventions of games played on paper that differ from ours: how places are counted, and whether е and ё are
//! different letters.

use super::language::{Language, Yo};
use super::messages::HangmanNote;
use super::pattern::{self, BLANK};
use super::rules::HangmanRules;
use crate::base::typed;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Convention {
    pub yo: Yo,
    /// Hyphens, apostrophes and the spaces of a phrase were not counted as places.
    pub skips_joiners: bool,
}

impl Convention {
    /// Every convention but ours that could matter to this word or pattern, in the order in which they are tried.
    pub fn others(rules: &HangmanRules, written: &str) -> impl Iterator<Item = Self> + use<> {
        let has_yo = rules.language == Language::Russian && rules.alphabet.is_none();
        let has_joiner = written.contains(|character| rules.is_joiner(character));
        let each_yo =
            |skips_joiners| [Yo::SameAsYe, Yo::ApartAsWritten, Yo::ApartAsSpelled].map(|yo| Self { yo, skips_joiners });
        let can_matter = move |own: &Self| (has_yo || own.yo == Yo::SameAsYe) && (has_joiner || !own.skips_joiners);
        [false, true].into_iter().flat_map(each_yo).filter(|own| *own != Self::default()).filter(can_matter)
    }

    /// The audit's note that names this convention, or `None` for ours.
    pub fn describe(self, rules: &HangmanRules) -> Option<HangmanNote> {
        match (self.yo != Yo::SameAsYe, self.skips_joiners) {
            (false, false) => None,
            (true, false) => Some(HangmanNote::YoApart),
            (false, true) if rules.phrases => Some(HangmanNote::SpacesSkipped),
            (true, true) if rules.phrases => Some(HangmanNote::YoApartAndSpacesSkipped),
            (false, true) => Some(HangmanNote::JoinersSkipped),
            (true, true) => Some(HangmanNote::YoApartAndJoinersSkipped),
        }
    }

    /// Converts a place that the setter named to our numbering of `mask`. A place outside the word stays outside it.
    pub fn our_place(self, rules: &HangmanRules, place: i64, mask: &str) -> i64 {
        if !self.skips_joiners || place < 1 {
            return place;
        }
        let mut letters = (1..).zip(mask.chars()).filter(|&(_, mark)| !rules.is_joiner(mark));
        letters.nth(place as usize - 1).map_or(i64::MAX, |(ours, _)| ours)
    }

    /// Converts a written pattern to our notation: blanks become `_`, and the joiners of `word` are put
    /// back if they were left out.
    pub fn our_pattern(self, rules: &HangmanRules, written: &str, word: &str) -> String {
        let mut pattern = pattern::plain(rules, written);
        // `c _ t` could be three words of one letter each, but the word shows that it is not.
        if rules.phrases && pattern::is_spaced_out(&pattern) && !word.is_empty() && !pattern::is_spaced_out(word) {
            pattern.retain(|mark| mark != ' ');
        }
        let length = word.chars().filter(|&own| !(self.skips_joiners && rules.is_joiner(own))).count();
        // Editors replace two hyphens with a long dash. Undo that if it gives the pattern the right length.
        let written = if rules.is_traditional() { typed::visible(written) } else { written.to_owned() };
        let restored = pattern::plain(rules, &written.replace(['—', '–'], "--"));
        let pattern =
            if pattern.chars().count() != length && restored.chars().count() == length { restored } else { pattern };
        let has_dashes_for_blanks = !pattern.contains(BLANK);

        let mut ours = String::new();
        let mut letters = word.chars().peekable();
        let leaves_joiners_out = self.skips_joiners && pattern.chars().count() == length;
        for mark in pattern.chars() {
            ours.extend(std::iter::from_fn(|| letters.next_if(|&own| leaves_joiners_out && rules.is_joiner(own))));
            let is_hyphen = letters.next() == Some('-');
            ours.push(if mark == '-' && has_dashes_for_blanks && !is_hyphen { BLANK } else { mark });
        }
        ours
    }
}

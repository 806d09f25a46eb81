//! The word lists. They are searched in place, so they cost no start-up time.

#[cfg_attr(all(feature = "lexicons-on-demand", target_family = "wasm"), path = "on_demand.rs")]
#[cfg_attr(not(all(feature = "lexicons-on-demand", target_family = "wasm")), path = "embedded.rs")]
pub mod source;

use std::cmp::Ordering;

use super::language::{Language, folded};
use crate::base::WordFault;
use crate::games::LexiconVersion;

/// The words of one language, as one version of the lexicon has them.
#[derive(Clone, Copy)]
pub struct Lexicon {
    /// Version 1, and then the changes of each later version.
    layers: &'static [Layer],
    /// The familiar words that the server picks from, each with its category. They are legal in every version.
    pool: &'static str,
}

struct Layer {
    /// One legal word a line, sorted with ё as е.
    nouns: &'static str,
    /// An FST map from each other known word form to bit flags, which `FORMS` explains. An entry overrides those of
    /// earlier layers.
    forms: &'static [u8],
}

const PROPER_NAME: u64 = 4;
/// The flags of a word form. If several are set, the first in this list is given as the reason.
const FORMS: [(u64, WordFault); 4] =
    [(1, WordFault::Plural), (2, WordFault::Inflected), (PROPER_NAME, WordFault::ProperName), (8, WordFault::NotANoun)];

impl Lexicon {
    pub fn of(language: Language, version: LexiconVersion) -> Self {
        let newest = source::newest(language);
        Self { layers: &newest.layers[..version as usize], ..newest }
    }

    pub fn newest(language: Language) -> Self {
        Self::of(language, LexiconVersion::NEWEST)
    }

    pub fn nouns(self) -> impl Iterator<Item = &'static str> {
        self.layers.iter().flat_map(|layer| layer.nouns.lines())
    }

    /// Each word with its category.
    pub fn pool(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.pool.lines().filter_map(|line| line.split_once('\t'))
    }

    /// How the lexicon spells a legal word. If two words differ only in е and ё, it returns the one that was typed.
    pub fn spelling(self, word: &str) -> Option<&'static str> {
        let spellings = self.layers.iter().flat_map(|layer| {
            layer.nouns[layer.first_not_before(word)..].lines().take_while(|noun| folded(noun).eq(folded(word)))
        });
        spellings.min_by_key(|&noun| noun != word)
    }

    /// Why a word that is not in the list is not legal.
    pub fn fault(self, word: &str, typed_as_name: bool) -> WordFault {
        let key: String = folded(word).collect();
        let forms = self.layers.iter().rev().find_map(|layer| fst::Map::new(layer.forms).ok()?.get(&key));
        let can_be = |form: u64| forms.is_some_and(|forms| forms & form != 0);
        if typed_as_name && can_be(PROPER_NAME) {
            return WordFault::ProperName;
        }
        FORMS.into_iter().find(|&(form, _)| can_be(form)).map_or(WordFault::Unknown, |(_, fault)| fault)
    }
}

impl Layer {
    /// The byte offset of the first line that does not sort before `word`, found by binary search.
    fn first_not_before(&self, word: &str) -> usize {
        let bytes = self.nouns.as_bytes();
        let (mut low, mut high) = (0, bytes.len());
        while low < high {
            let start = bytes[..low.midpoint(high)].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            let length = self.nouns[start..].find('\n').unwrap_or(bytes.len() - start);
            match folded(self.nouns[start..start + length].trim_end()).cmp(folded(word)) {
                Ordering::Less => low = (start + length + 1).min(bytes.len()),
                Ordering::Equal | Ordering::Greater => high = start,
            }
        }
        low
    }
}

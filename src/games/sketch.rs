//! The data from which the picture of one sheet is drawn.

use super::battleship::{Cells, Fleet, Notation};
use super::hangman::{HangmanRules, Part};

/// A sheet as one reader may see it, with the moves made against it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "a picture has at most two")]
pub enum Sketch {
    Field(FieldSketch),
    Word(WordSketch),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldSketch {
    pub notation: Notation,
    /// `misses`, `hits` and `sunk` follow the answers given, true or not.
    pub misses: Cells,
    pub hits: Cells,
    pub sunk: Vec<Cells>,
    /// Present only if the reader may see the fleet.
    pub fleet: Option<Fleet>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordSketch {
    pub rules: HangmanRules,
    /// Empty before play.
    pub mask: String,
    /// The mask as it was announced at the start.
    pub opening_mask: String,
    pub misses: Vec<String>,
    pub parts: Vec<Part>,
    /// Present only if the reader may see the word.
    pub word: Option<String>,
}

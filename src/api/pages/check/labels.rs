//! What the forms call their boxes. The page and its messages both take the words from here.

use std::fmt;

/// One box of a form.
#[derive(Clone, Copy)]
pub struct Label {
    /// The name under which a browser sends it.
    pub name: &'static str,
    pub text: &'static str,
}

const fn label(name: &'static str, text: &'static str) -> Label {
    Label { name, text }
}

pub const FIELDS: [Label; 2] = [label("field0", "Field of seat 0"), label("field1", "Field of seat 1")];
pub const SHOTS: Label = label("shots", "Shots");
pub const HITS: [Label; 2] = [label("hits0", "Hits noted by seat 0"), label("hits1", "Hits noted by seat 1")];
pub const MISSES: [Label; 2] = [label("misses0", "Misses noted by seat 0"), label("misses1", "Misses noted by seat 1")];
pub const WORD: Label = label("word", "The word");
pub const MASK: Label = label("pattern", "The opening mask");
pub const GUESSES: Label = label("guesses", "Guesses");

/// The referee's advice names the fields of a record, which someone who fills in a form has never seen.
const FORM_WORDS: [(&str, &str); 7] = [
    ("With `show_ends` a pattern", "Unless “The ends were not shown” is ticked, a mask"),
    ("Without `show_ends` a pattern", "As “The ends were not shown” is ticked, a mask"),
    (" (a whole word goes in `word`)", ""),
    ("`pattern`", "opening mask"),
    ("this pattern", "this mask"),
    ("`alphabet`", "“Columns”"),
    ("Choose another word.", "Check its spelling, and “Language”."),
];

pub fn in_form_words(cause: &str) -> String {
    FORM_WORDS.iter().fold(cause.to_owned(), |text, (record, form)| text.replace(record, form))
}

impl Label {
    pub fn line(self, number: usize) -> String {
        format!("line {number} of {self}")
    }
}

impl fmt::Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "“{}”", self.text)
    }
}

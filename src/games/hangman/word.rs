//! Which words may be set.

use std::ops::RangeInclusive;

use rand::{Rng, seq::IteratorRandom};
use serde::Serialize;
use utoipa::ToSchema;

use super::language::{Language, Yo, folded, is_joiner};
use super::lexicon::Lexicon;
use super::rules::HangmanRules;
use crate::base::{Code, Flaw, Refusal, Violation, WordFault, typed};
use crate::games::{LexiconVersion, Reading, Ruleset};

pub const LETTERS: RangeInclusive<usize> = 3..=32;
/// The most characters that a word can have: a joiner after every letter but the last.
pub const LONGEST: usize = 2 * *LETTERS.end() - 1;

/// A word in its canonical spelling, legal or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word(pub String);

/// The verdict on a word.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct WordCheck {
    /// The canonical spelling, the one to seal.
    pub word: String,
    pub legal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<WordFault>,
    /// The reason in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

impl WordCheck {
    /// Checks a word outside any game: by the newest lexicon, or with no `dictionary` only by its letters.
    pub(crate) fn new(language: Language, dictionary: bool, text: &str) -> Self {
        Self::in_game(&Ruleset::newest(HangmanRules { language, dictionary, ..HangmanRules::default() }), text)
    }

    pub(crate) fn in_game(ruleset: &Ruleset<HangmanRules>, text: &str) -> Self {
        let HangmanRules { language, dictionary, .. } = ruleset.rules;
        let mut word = typed::plain(text);
        let lexicon = Lexicon::of(language, ruleset.lexicon);
        let fault = misspelling(language, &word).or_else(|| {
            if !dictionary {
                return None;
            }
            if let Some(spelling) = lexicon.spelling(&word) {
                word = spelling.to_owned();
                return None;
            }
            let fault = lexicon.fault(&word, is_typed_as_name(ruleset.lexicon, text));
            Some((fault, format!("{} {}.", typed::quoted(&word), not_legal(fault))))
        });
        let (reason, message) = fault.unzip();
        Self { word, legal: reason.is_none(), reason, message }
    }

    /// The word that the server keeps. In a paper game any form of a noun or a name passes, and is there to be found.
    pub(crate) fn admit(self, paper: bool) -> Result<String, Refusal> {
        match self.reason {
            None => Ok(self.word),
            Some(fault) if paper && is_form_of_noun(fault) => Ok(self.word),
            reason => {
                let detail = format!("{} Choose another word.", self.message.unwrap_or_default());
                Err(Refusal { reason, ..Code::IllegalWord.because(detail) })
            }
        }
    }
}

/// People write a whole word in capitals whether or not it is a name. Version 1 took that for one.
fn is_typed_as_name(version: LexiconVersion, text: &str) -> bool {
    let text = typed::visible(text);
    text.trim().starts_with(char::is_uppercase) && (version == LexiconVersion::V1 || text.contains(char::is_lowercase))
}

const fn is_form_of_noun(fault: WordFault) -> bool {
    matches!(fault, WordFault::Plural | WordFault::Inflected | WordFault::ProperName)
}

const fn not_legal(fault: WordFault) -> &'static str {
    match fault {
        WordFault::Plural => "is a plural, and the word must be singular",
        WordFault::Inflected => "is an inflected form, and the word must be in the nominative singular",
        WordFault::ProperName => "is a name, and the word must be a common noun",
        WordFault::NotANoun => "is not a noun",
        WordFault::Unknown | WordFault::Alphabet | WordFault::Length => "is not in the lexicon",
    }
}

/// What keeps a text from being a word of the language, whatever the lexicon says.
fn misspelling(language: Language, word: &str) -> Option<(WordFault, String)> {
    if let Some(stranger) = word.chars().find(|&character| !language.has(character) && !is_joiner(character)) {
        return Some((WordFault::Alphabet, format!("{}.", language.not_a_letter(stranger))));
    }
    let letters = word.chars().filter(|&character| !is_joiner(character)).count();
    if !LETTERS.contains(&letters) {
        return Some((WordFault::Length, format!("A word has 3 to 32 letters, and this one has {letters}.")));
    }
    let misplaced = word.split(is_joiner).any(str::is_empty);
    misplaced.then(|| (WordFault::Alphabet, "A hyphen or an apostrophe must stand between two letters.".to_owned()))
}

impl Word {
    pub fn read(ruleset: &Ruleset<HangmanRules>, text: &str) -> Reading<Self> {
        let WordCheck { word, reason, message, .. } = WordCheck::in_game(ruleset, text);
        let word = if ruleset.rules.yo == Yo::ApartAsWritten { typed::plain(text) } else { word };
        let message = message.unwrap_or_default();
        let is_a_word = word.contains(char::is_alphabetic)
            && word.chars().count() <= usize::from(u8::MAX)
            && word.chars().all(|character| character.is_alphabetic() || is_joiner(character));
        let mut reading = Reading { sheet: None, essence: folded(&word).collect(), flaws: Vec::new(), note: None };
        // In a record a foreign letter is more likely a slip of whoever typed it up.
        if !is_a_word || (ruleset.elsewhere && reason == Some(WordFault::Alphabet)) {
            reading.flaws.push(Flaw::new(Violation::UnreadableSheet, format!("No word is written here. {message}")));
            return reading;
        }
        match reason {
            None => {}
            Some(WordFault::Unknown | WordFault::NotANoun) if ruleset.elsewhere => {
                let word = typed::quoted(&word);
                reading.note = Some(format!("Our lexicon does not know {word} as a noun, which proves nothing."));
            }
            Some(_) => reading.flaws.push(Flaw::new(Violation::IllegalWord, message)),
        }
        Reading { sheet: Some(Self(word)), ..reading }
    }

    /// A familiar word, with its category.
    pub fn random(rules: &HangmanRules, rng: &mut impl Rng) -> Option<(Self, &'static str)> {
        let pool = Lexicon::newest(rules.language)
            .pool()
            .filter(|(_, own)| rules.category.is_none_or(|wanted| wanted.as_str() == *own));
        pool.choose(rng).map(|(word, category)| (Self(word.to_owned()), category))
    }
}

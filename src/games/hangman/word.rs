//! Which words may be set.

use std::ops::RangeInclusive;

use rand::{Rng, seq::IteratorRandom};
use serde::Serialize;
use utoipa::ToSchema;

use super::language::{Language, Yo, folded, is_joiner};
use super::lexicon::Lexicon;
use super::messages::{HangmanFlaw, HangmanNote, HangmanRefusal, WordMessage};
use super::rules::HangmanRules;
use crate::base::{Flaw, Locale, Message, Quoted, Refusal, Translate, Violation, WordFault, typed};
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
    /// What `message` is rendered from.
    #[serde(skip)]
    pub(crate) data: Option<Message>,
}

impl Translate for WordCheck {
    fn translate(&mut self, locale: Locale) {
        self.message = self.data.as_ref().map(|data| data.render(&locale));
    }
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
            Some((fault, not_legal(fault, Quoted(word.clone()))))
        });
        let (reason, data) = fault.map(|(reason, message)| (reason, Message::from(message))).unzip();
        Self { word, legal: reason.is_none(), reason, message: data.as_ref().map(Message::to_string), data }
    }

    /// Returns the canonical word for the server to store, or refuses it. A paper game also accepts a plural, an
    /// inflected form or a name, and leaves it to the opponent to find that on inspection.
    pub(crate) fn admit(self, paper: bool) -> Result<String, Refusal> {
        match self.reason.zip(self.data) {
            None => Ok(self.word),
            Some((fault, _)) if paper && is_form_of_noun(fault) => Ok(self.word),
            Some((fault, cause)) => {
                Err(Refusal { reason: Some(fault), ..HangmanRefusal::IllegalWord { cause }.into() })
            }
        }
    }
}

/// Whether the word is capitalised like a name. A word all in capitals does not count, as people write any word that
/// way, except under version 1 of the lexicon.
fn is_typed_as_name(version: LexiconVersion, text: &str) -> bool {
    let text = typed::visible(text);
    text.trim().starts_with(char::is_uppercase) && (version == LexiconVersion::V1 || text.contains(char::is_lowercase))
}

const fn is_form_of_noun(fault: WordFault) -> bool {
    matches!(fault, WordFault::Plural | WordFault::Inflected | WordFault::ProperName)
}

const fn not_legal(fault: WordFault, word: Quoted) -> WordMessage {
    match fault {
        WordFault::Plural => WordMessage::Plural { word },
        WordFault::Inflected => WordMessage::Inflected { word },
        WordFault::ProperName => WordMessage::ProperName { word },
        WordFault::NotANoun => WordMessage::NotANoun { word },
        WordFault::Unknown | WordFault::Alphabet | WordFault::Length => WordMessage::Unknown { word },
    }
}

/// What keeps a text from being a word of the language, whatever the lexicon says.
fn misspelling(language: Language, word: &str) -> Option<(WordFault, WordMessage)> {
    if let Some(stranger) = word.chars().find(|&character| !language.has(character) && !is_joiner(character)) {
        return Some((WordFault::Alphabet, WordMessage::NotInAlphabet { cause: language.not_a_letter(stranger) }));
    }
    let letters = word.chars().filter(|&character| !is_joiner(character)).count();
    if !LETTERS.contains(&letters) {
        return Some((WordFault::Length, WordMessage::Length { letters }));
    }
    let misplaced = word.split(is_joiner).any(str::is_empty);
    misplaced.then_some((WordFault::Alphabet, WordMessage::MisplacedJoiner))
}

impl Word {
    pub fn read(ruleset: &Ruleset<HangmanRules>, text: &str) -> Reading<Self> {
        let WordCheck { word, reason, data, .. } = WordCheck::in_game(ruleset, text);
        let word = if ruleset.rules.yo == Yo::ApartAsWritten { typed::plain(text) } else { word };
        let is_a_word = word.contains(char::is_alphabetic)
            && word.chars().count() <= usize::from(u8::MAX)
            && word.chars().all(|character| character.is_alphabetic() || is_joiner(character));
        let mut reading = Reading { sheet: None, essence: folded(&word).collect(), flaws: Vec::new(), note: None };
        // In a record, a letter from another alphabet is probably a typing mistake, so the sheet counts as unreadable
        // and not as illegal.
        if !is_a_word || (ruleset.elsewhere && reason == Some(WordFault::Alphabet)) {
            let message = Message::sentences([HangmanFlaw::NoWord.into()].into_iter().chain(data));
            reading.flaws.push(Flaw::new(Violation::UnreadableSheet, message));
            return reading;
        }
        match reason.zip(data) {
            None => {}
            Some((WordFault::Unknown | WordFault::NotANoun, _)) if ruleset.elsewhere => {
                reading.note = Some(HangmanNote::WordNotKnown { word: Quoted(word.clone()) }.into());
            }
            Some((_, message)) => reading.flaws.push(Flaw::new(Violation::IllegalWord, message)),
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

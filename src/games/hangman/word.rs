//! Which words may be set.

use std::ops::RangeInclusive;

use rand::{Rng, seq::IteratorRandom};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::alphabet::Alphabet;
use super::language::{Language, Yo};
use super::lexicon::Lexicon;
use super::messages::{HangmanFlaw, HangmanNote, HangmanRefusal, WordMessage};
use super::rules::HangmanRules;
use crate::base::{Flaw, Locale, Message, Quoted, Refusal, Translate, Violation, WordFault, typed};
use crate::games::{LexiconVersion, Reading, Ruleset};

pub const LETTERS: RangeInclusive<usize> = 3..=32;
/// The most characters that a word can have: a joiner after every letter but the last.
pub const LONGEST: usize = 2 * *LETTERS.end() - 1;
const LONGEST_PHRASE: usize = 64;

pub const fn most_characters(rules: &HangmanRules) -> usize {
    if rules.phrases { LONGEST_PHRASE } else { LONGEST }
}

/// The letters and the characters of a word or a pattern, counted, if either count breaks the rules.
pub fn wrong_length(rules: &HangmanRules, text: &str) -> Option<(usize, usize)> {
    let letters = text.chars().filter(|&character| !rules.is_joiner(character)).count();
    let characters = text.chars().count();
    let fits = match rules.phrases {
        true => letters >= *LETTERS.start() && characters <= LONGEST_PHRASE,
        false => LETTERS.contains(&letters),
    };
    (!fits).then_some((letters, characters))
}

/// A word in its canonical spelling, legal or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word(pub String);

/// A word, and the rules to check it by.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"language": "uk", "word": "коти"})))]
pub struct WordToCheck {
    /// Needed unless there is an `alphabet`.
    language: Option<Language>,
    word: String,
    /// As in a game's rules. By default it is on, unless there is an `alphabet` or `phrases`.
    dictionary: Option<bool>,
    /// As in a game's rules.
    #[schema(value_type = Option<String>)]
    alphabet: Option<Alphabet>,
    /// As in a game's rules.
    phrases: Option<bool>,
}

impl WordToCheck {
    pub fn check(&self) -> Result<WordCheck, Refusal> {
        let (usual, alphabet, phrases) = (HangmanRules::default(), self.alphabet, self.phrases.unwrap_or(false));
        let language = self.language.or(alphabet.map(|_| usual.language)).ok_or(HangmanRefusal::NoLanguage)?;
        let dictionary = self.dictionary.unwrap_or(alphabet.is_none() && !phrases);
        let rules = HangmanRules { language, dictionary, alphabet, phrases, ..usual };
        rules.check()?;
        Ok(WordCheck::in_game(&Ruleset::newest(rules), &self.word))
    }
}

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
        let rules = &ruleset.rules;
        let mut word = rules.plain(text);
        let fault = misspelling(rules, &word).or_else(|| {
            if !rules.dictionary {
                return None;
            }
            let lexicon = Lexicon::of(rules.language, ruleset.lexicon);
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

/// What keeps a text from being a word under these rules, whatever the lexicon says.
fn misspelling(rules: &HangmanRules, word: &str) -> Option<(WordFault, WordMessage)> {
    if let Some(stranger) = word.chars().find(|&character| !rules.has_letter(character) && !rules.is_joiner(character))
    {
        return Some((WordFault::Alphabet, WordMessage::NotInAlphabet { cause: rules.not_a_letter(stranger) }));
    }
    if let Some((letters, characters)) = wrong_length(rules, word) {
        let message = if rules.phrases {
            WordMessage::PhraseLength { letters, characters }
        } else {
            WordMessage::Length { letters }
        };
        return Some((WordFault::Length, message));
    }
    rules.has_misplaced_joiner(word).then_some((WordFault::Alphabet, WordMessage::MisplacedJoiner))
}

impl Word {
    pub fn read(ruleset: &Ruleset<HangmanRules>, text: &str) -> Reading<Self> {
        let rules = &ruleset.rules;
        let WordCheck { word, reason, data, .. } = WordCheck::in_game(ruleset, text);
        let word = if rules.yo == Yo::ApartAsWritten { rules.plain(text) } else { word };
        let is_a_word = word.contains(|character| rules.is_any_letter(character))
            && word.chars().count() <= usize::from(u8::MAX)
            && word.chars().all(|character| rules.is_any_letter(character) || rules.is_joiner(character));
        let mut reading =
            Reading { sheet: None, essence: rules.yo().folded(&word).collect(), flaws: Vec::new(), note: None };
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

    /// A familiar word of the language, with its category. There is none for a game with its own alphabet.
    pub fn random(rules: &HangmanRules, rng: &mut impl Rng) -> Option<(Self, &'static str)> {
        if rules.alphabet.is_some() {
            return None;
        }
        let pool = Lexicon::newest(rules.language)
            .pool()
            .filter(|(_, own)| rules.category.is_none_or(|wanted| wanted.as_str() == *own));
        pool.choose(rng).map(|(word, category)| (Self(word.to_owned()), category))
    }
}

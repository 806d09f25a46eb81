//! What is said about Hangman.

use crate::base::{Code, FieldPath, Message, Param, Quoted, ToParam, messages};

messages! {
    /// Why a guess, an answer, a word or a record is refused.
    HangmanRefusal: Code {
        NoGuess => InvalidRequest;
        Joiner { letters: String } => InvalidLetter;
        NotInAlphabet { cause: ForeignCharacter, letters: String } => InvalidLetter;
        NotOneLetter { text: Quoted, letters: String } => InvalidLetter;
        NotCanonical { canonical: String } => InvalidLetter;
        TooManyWords { count: usize } => NotAllowedNow;
        SetterGuesses => NotYourTurn;
        PlaceOutside { place: i64 } => InvalidRequest;
        PlaceTaken { place: u8, shown: char, letter: char } => InvalidRequest;
        MismatchedAnswer => InvalidRequest;
        IllegalWord { cause: Message } => IllegalWord;
        NoPattern => InvalidRequest;
        PatternNotCanonical => InvalidRequest;
        ImpossiblePattern { cause: PatternProblem, field: FieldPath } => InvalidRequest;
        RecordOfTwoWords => InvalidRequest;
        RecordWithoutWord => InvalidRequest;
        SkippedWithGuess => InvalidRequest;
        NoLanguage => InvalidRequest;
    }

    /// Why the rules of a game are refused.
    HangmanRulesRefusal: Code {
        AlphabetWithDictionary => InvalidRequest;
        PhrasesWithDictionary => InvalidRequest;
        AlphabetWithCategory => InvalidRequest;
        TooFewLetters { letters: usize } => InvalidRequest;
        RepeatedLetter { character: Quoted } => InvalidRequest;
        Digit { character: Quoted } => InvalidRequest;
        Space => InvalidRequest;
        Joiner { character: Quoted } => InvalidRequest;
        Accent { character: Quoted } => InvalidRequest;
        NotALetter { character: Quoted } => InvalidRequest;
        BotSetsInAlphabet => InvalidRequest;
    }

    /// Why no word can have a pattern. Each is a sentence without its full stop.
    PatternProblem {
        NotInAlphabet { cause: ForeignCharacter };
        Length { letters: usize };
        PhraseLength { letters: usize, characters: usize };
        MisplacedJoiner;
        MustShowEnds;
        MustShowNothing;
        SpacedOut;
    }

    /// Why a word is not legal.
    WordMessage {
        Plural { word: Quoted };
        Inflected { word: Quoted };
        ProperName { word: Quoted };
        NotANoun { word: Quoted };
        Unknown { word: Quoted };
        NotInAlphabet { cause: ForeignCharacter };
        Length { letters: usize };
        PhraseLength { letters: usize, characters: usize };
        MisplacedJoiner;
    }

    /// A character outside the alphabet. Each is a sentence without its full stop.
    ForeignCharacter {
        Latin { character: Quoted, language: LanguageName };
        Cyrillic { character: Quoted, language: LanguageName };
        Other { character: Quoted, language: LanguageName };
        Unlisted { character: Quoted, point: String };
        Space;
    }

    LanguageName {
        Ukrainian;
        Russian;
        English;
    }

    /// What is wrong with a sheet, its announcement or an answer.
    HangmanFlaw {
        NoWord;
        WrongPattern { announced: String, word: Quoted, due: String };
        LetterDenied { letter: String, given: Places, truth: Places };
        HiddenLetterDenied { letter: String, given: Places, truth: Places };
        LetterMisplaced { letter: String, given: Places, truth: Places };
        WordDenied { word: String, given: bool, truth: bool };
        WrongWordAccepted { word: String, given: bool, truth: bool };
    }

    /// Where a letter stands in a word.
    Whereabouts {
        Nowhere;
        Place { place: u8 };
        Places { places: Vec<u8> };
    }

    /// Remarks on a record, which convict nobody.
    HangmanNote {
        WordNotKnown { word: Quoted };
        YoApart;
        JoinersSkipped;
        YoApartAndJoinersSkipped;
        SpacesSkipped;
        YoApartAndSpacesSkipped;
    }

    /// The lines of a word that is drawn as text. The spaces align the letters in columns.
    PuzzleLine {
        Places { numbers: String };
        Word { letters: String };
        ClosedWord;
        Mask { letters: String };
        Misses { misses: Vec<String> };
        NoMisses;
    }
}

/// The places of a letter, from 1. A client gets them as a list, and a reader in words.
#[derive(Clone, Debug)]
pub struct Places(pub Vec<u8>);

impl ToParam for Places {
    fn to_param(&self) -> Param {
        let words = match self.0[..] {
            [] => Whereabouts::Nowhere,
            [place] => Whereabouts::Place { place },
            _ => Whereabouts::Places { places: self.0.clone() },
        };
        Param::Worded { value: self.0.clone().into(), words: words.into() }
    }
}

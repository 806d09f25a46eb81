//! What is said about Hangman.

use crate::base::{Code, FieldPath, Message, Quoted, messages};

messages! {
    /// Why a guess, an answer, a word or a record is refused.
    HangmanRefusal: Code {
        NoGuess => InvalidRequest, "Give either `letter` or `word`.";
        Joiner { letters: &'static str } => InvalidLetter,
            "Hyphens and apostrophes are shown from the start. Name one letter of {letters}.";
        NotInAlphabet { cause: ForeignCharacter, letters: &'static str } => InvalidLetter,
            "{cause}. Name one letter of {letters}.";
        NotOneLetter { text: Quoted, letters: &'static str } => InvalidLetter,
            "{text} is not one letter (a whole word goes in `word`). Name one letter of {letters}.";
        NotCanonical { canonical: String } => InvalidLetter, "Write the guess as {canonical}.";
        TooManyWords { count: usize } => NotAllowedNow, "You have named {count} words. Guess letters.";
        SetterGuesses => NotYourTurn, "The setter does not guess. Wait for the other player.";
        PlaceOutside { place: i64 } => InvalidRequest,
            "Place {place} is outside the word. Count the mask's characters from 1.";
        PlaceTaken { place: u8, shown: char, letter: char } => InvalidRequest,
            "Place {place} already holds {shown}. Name only places of {letter}.";
        MismatchedAnswer => InvalidRequest,
            "Answer a `letter` with `positions` ([] for a miss), and a `word` with `correct`.";
        IllegalWord { cause: Message } => IllegalWord, "{cause} Choose another word.";
        NoPattern => InvalidRequest, "Each word needs its opening mask as `pattern`.";
        PatternNotCanonical => InvalidRequest, "Write the `pattern` in lower case, with no spaces.";
        ImpossiblePattern { cause: PatternProblem, field: FieldPath } => InvalidRequest,
            "{cause}. Correct the {field}.";
        RecordOfTwoWords => InvalidRequest, "A record has one word, so its `scoring` must be `gallows`.";
        RecordWithoutWord => InvalidRequest, "Give the word as `sheet`, or its opening mask as `pattern`.";
        SkippedWithGuess => InvalidRequest, "A move with `\"skipped\": true` has no guess and no answer.";
    }

    /// Why no word can have a pattern. Each is a sentence without its full stop.
    PatternProblem {
        NotInAlphabet { cause: ForeignCharacter } => "{cause}, and a hidden letter is written _";
        Length { letters: usize } => "A word has 3 to 32 letters, and this pattern has {letters}";
        MisplacedJoiner => "A hyphen or an apostrophe must stand between two letters";
        MustShowEnds => "With `show_ends` a pattern shows the first and last letters and no others, like ш______я";
        MustShowNothing => "Without `show_ends` a pattern shows no letter";
    }

    /// Why a word is not legal.
    WordMessage {
        Plural { word: Quoted } => "{word} is a plural, and the word must be singular.";
        Inflected { word: Quoted } => "{word} is an inflected form, and the word must be in the nominative singular.";
        ProperName { word: Quoted } => "{word} is a name, and the word must be a common noun.";
        NotANoun { word: Quoted } => "{word} is not a noun.";
        Unknown { word: Quoted } => "{word} is not in the lexicon.";
        NotInAlphabet { cause: ForeignCharacter } => "{cause}.";
        Length { letters: usize } => "A word has 3 to 32 letters, and this one has {letters}.";
        MisplacedJoiner => "A hyphen or an apostrophe must stand between two letters.";
    }

    /// A character outside the alphabet. Each is a sentence without its full stop.
    ForeignCharacter {
        Latin { character: Quoted, language: LanguageName } =>
            "The Latin letter {character} is not in the {language} alphabet";
        Cyrillic { character: Quoted, language: LanguageName } =>
            "The Cyrillic letter {character} is not in the {language} alphabet";
        Other { character: Quoted, language: LanguageName } => "{character} is not in the {language} alphabet";
    }

    LanguageName {
        Ukrainian => "Ukrainian";
        Russian => "Russian";
        English => "English";
    }

    /// What is wrong with a sheet, its announcement or an answer.
    HangmanFlaw {
        NoWord => "No word is written here.";
        WrongPattern { announced: String, word: Quoted, due: String } =>
            "The word was announced as {announced}, but {word} starts as {due}.";
        LetterDenied { letter: String, truth: Whereabouts } => "The letter {letter} was denied, but it is {truth}.";
        HiddenLetterDenied { letter: String, truth: Whereabouts } =>
            "The letter {letter} was denied in the hidden part of the word, but it is {truth}.";
        LetterMisplaced { letter: String, given: Whereabouts, truth: Whereabouts } =>
            "The letter {letter} was said to be {given}, but it is {truth}.";
        WordDenied { word: String } => "The guess \"{word}\" was called wrong, but it is the word.";
        WrongWordAccepted { word: String } => "The guess \"{word}\" was called right, but it is not the word.";
    }

    /// Where a letter stands in a word.
    Whereabouts {
        Nowhere => "nowhere in the word";
        Place { place: u8 } => "at place {place}";
        Places { places: Vec<u8> } => "at places {places}";
    }

    /// Remarks on a record, which convict nobody.
    HangmanNote {
        WordNotKnown { word: Quoted } => "Our lexicon does not know {word} as a noun, which proves nothing.";
        YoApart => "The record fits a game with е and ё kept apart, and was judged as one.";
        JoinersSkipped =>
            "The record fits a game with places counted without hyphens and apostrophes, and was judged as one.";
        YoApartAndJoinersSkipped => "The record fits a game with е and ё kept apart, and places counted without \
            hyphens and apostrophes, and was judged as one.";
    }

    /// The lines of a word that is drawn as text. The spaces align the letters in columns.
    PuzzleLine {
        Places { numbers: String } => "place   {numbers}";
        Word { letters: String } => "word    {letters}";
        ClosedWord => "word     (not open)";
        Mask { letters: String } => "mask    {letters}";
        Misses { misses: Vec<String> } => "misses   {misses}";
        NoMisses => "misses   none";
    }
}

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Dice};

use super::lexicon::Lexicon;
use super::vocabulary::Clues;
use super::*;
use crate::games::{Bot, Level};

const PLAYER: Seat = Seat::Zero;
const SETTER: Seat = Seat::One;

fn english() -> HangmanRules {
    HangmanRules { language: Language::English, ..HangmanRules::default() }
}

fn started(rules: &HangmanRules, word: &str) -> HangmanBoard {
    let pattern = Hangman::pattern(rules, &Word(word.to_owned()));
    let own = pattern.clone().filter(|_| rules.scoring == Scoring::Attempts);
    Hangman::start(rules, &BySeat([own, pattern]), PLAYER).unwrap()
}

/// Plays on past the gallows until no move is left, checking that each is legal and new.
fn answered(mut board: HangmanBoard, level: Level, answer: impl Fn(&Guess) -> GuessAnswer) -> Puzzle {
    let mut dice = Dice::seed_from_u64(1);
    while let Some(guess) = Hangman::choose_move(&board, PLAYER, level, &mut dice) {
        Hangman::check_move(&board, PLAYER, &guess).unwrap();
        assert!(!board.puzzles[SETTER].as_ref().unwrap().has_guessed(&guess), "{guess} again");
        Hangman::mark(&mut board, PLAYER, &guess, &answer(&guess)).unwrap();
    }
    board.puzzles[SETTER].take().unwrap()
}

fn guessed(rules: &HangmanRules, word: &str, level: Level) -> Puzzle {
    answered(started(rules, word), level, |guess| guess.truth(word))
}

#[test]
fn the_house_word_is_legal_canonical_and_of_the_category_asked_for() {
    let mut dice = Dice::seed_from_u64(2);
    for &language in Language::ALL {
        for (&category, &level) in Category::ALL.iter().zip(Level::ALL.iter().cycle()) {
            let rules = HangmanRules { language, category: Some(category), ..HangmanRules::default() };
            let sheet = Hangman::choose_sheet(&rules, level, &mut dice);
            let check = WordCheck::new(language, true, &sheet.text);
            assert_eq!((check.legal, check.word, sheet.hint), (true, sheet.text, Some(category.as_str())));
        }
    }
}

#[test]
fn a_higher_level_sets_harder_words() {
    let mut dice = Dice::seed_from_u64(3);
    let mut misses = |level| -> usize {
        let words = (0..40).map(|_| Hangman::choose_sheet(&english(), level, &mut dice).text);
        words.map(|word| guessed(&english(), &word, Level::Normal).misses().count()).sum()
    };
    let misses = [Level::Easy, Level::Normal, Level::Hard].map(&mut misses);
    assert!(misses[0] < misses[1] && misses[1] < misses[2], "{misses:?}");
}

#[test]
fn a_higher_level_misses_less() {
    let words = || Lexicon::newest(Language::English).pool().step_by(30);
    let misses = |level| words().map(|(word, _)| guessed(&english(), word, level).misses().count()).sum::<usize>();
    let misses = [Level::Easy, Level::Normal, Level::Hard].map(misses);
    assert!(misses[0] > misses[1] && misses[1] > 2 * misses[2], "{misses:?}");
}

#[test]
fn every_level_opens_any_word_under_any_rules() {
    let words = [
        (Language::Ukrainian, ["м'яч", "ґїщ-фь'є"]),
        (Language::Russian, ["ёлка", "ъёыъ"]),
        (Language::English, ["banana", "qzxjqzxjqzxjqzxjqzxjqzxjqzxjqzxj"]),
    ];
    for (language, [known, unknown]) in words {
        for (word, dictionary) in [(known, true), (known, false), (unknown, false)] {
            for (&scoring, show_ends) in Scoring::ALL.iter().flat_map(|scoring| [(scoring, true), (scoring, false)]) {
                let rules = HangmanRules { language, dictionary, scoring, show_ends, ..HangmanRules::default() };
                for &level in Level::ALL {
                    assert!(guessed(&rules, word, level).is_open(), "{word} at {level} under {rules:?}");
                }
            }
        }
    }
}

#[test]
fn hard_names_the_only_word_that_fits_unless_the_dictionary_is_off() {
    let last = |rules| guessed(&rules, "hippopotamus", Level::Hard).guesses.pop().unwrap().0;
    assert_eq!(last(english()), Guess::Word("hippopotamus".to_owned()));
    assert!(matches!(last(HangmanRules { dictionary: false, ..english() }), Guess::Letter(_)));
}

#[test]
fn a_setter_who_denies_everything_is_asked_every_letter() {
    let deny = |guess: &Guess| guess.truth("");
    for (&level, &scoring) in Level::ALL.iter().flat_map(|level| Scoring::ALL.iter().map(move |each| (level, each))) {
        let puzzle = answered(started(&HangmanRules { scoring, ..english() }, "banana"), level, deny);
        assert!(('a'..='z').all(|letter| puzzle.has_guessed(&Guess::Letter(letter))));
    }
}

#[test]
fn the_setter_has_no_move() {
    let board = started(&english(), "banana");
    assert_eq!(Hangman::choose_move(&board, SETTER, Level::Hard, &mut Dice::seed_from_u64(4)), None);
}

#[test]
fn the_quick_filter_keeps_exactly_the_words_that_fit() {
    let mut puzzle = Puzzle::new("t___t");
    for guess in [Guess::Letter('t'), Guess::Letter('e'), Guess::Word("trust".to_owned()), Guess::Letter('s')] {
        puzzle.mark(&guess, &guess.truth("toast")).unwrap();
        let quick: Vec<_> =
            Clues::new(Language::English, &puzzle).candidates().iter().map(|entry| entry.word).collect();
        let slow: Vec<_> = Lexicon::newest(Language::English).nouns().filter(|noun| puzzle.fits(noun)).collect();
        assert_eq!(quick, slow);
    }
}

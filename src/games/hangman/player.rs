//! The built-in Hangman player, as setter and as guesser.

use rand::{Rng, RngExt, seq::IndexedRandom, seq::SliceRandom};

use super::board::{HangmanBoard, Puzzle};
use super::language::folded;
use super::messages::HangmanRulesRefusal;
use super::vocabulary::{Clues, KnownWord};
use super::{Alphabet, Guess, Hangman, HangmanRules, Language, Scoring, Word, pattern};
use crate::base::Refusal;
use crate::games::{Bot, BotSheet, Choice, Level, Seat};

/// `easy` and `hard` draw this many random words, and set the easiest or the hardest of them. A small number keeps the
/// words varied.
const SHORTLIST: usize = 6;
/// With more candidates than this, the bot skips computing the most informative letter, as the commonest one is nearly
/// as good.
const MOST_TO_WEIGH: usize = 500;
/// After this many wrong word guesses, the bot guesses only letters. That is far below the game's own limit.
const MOST_WRONG_WORDS: usize = 3;
/// The hunch for a letter that the nearest language lacks. Such letters are mostly rare ones, with an accent.
const UNKNOWN_LETTER_HUNCH: f64 = 0.05;

impl Bot for Hangman {
    /// It knows no words in a game's own alphabet, so there it only guesses. The creator is always the other player.
    fn check_playable(rules: &HangmanRules) -> Result<(), Refusal> {
        let only_guesses = rules.scoring == Scoring::Gallows && rules.setter == Choice::Creator;
        if rules.alphabet.is_none() || only_guesses {
            Ok(())
        } else {
            Err(HangmanRulesRefusal::BotSetsInAlphabet.into())
        }
    }

    fn choose_sheet(rules: &HangmanRules, level: Level, rng: &mut impl Rng) -> BotSheet {
        let mut words = (0..SHORTLIST).filter_map(|_| Word::random(rules, rng));
        let chosen = match level {
            Level::Easy => words.min_by_key(|(word, _)| difficulty(rules, word)),
            Level::Normal => words.next(),
            Level::Hard => words.max_by_key(|(word, _)| difficulty(rules, word)),
        };
        // `chosen` is never `None`, because every category has words in every language, and `check_playable` has passed.
        let (text, hint) = chosen.map(|(Word(word), category)| (word, category)).unzip();
        BotSheet { text: text.unwrap_or_default(), hint }
    }

    fn choose_move(board: &HangmanBoard, seat: Seat, level: Level, rng: &mut impl Rng) -> Option<Guess> {
        let puzzle = board.puzzles[seat.other()].as_ref().filter(|puzzle| !puzzle.is_open())?;
        let hunches = if let Some(alphabet) = &board.rules.alphabet {
            hunches_in(alphabet, puzzle, rng)
        } else {
            let clues = Clues::new(board.rules.language, puzzle);
            if rng.random_bool(recall(level))
                && let Some(guess) = from_lexicon(&board.rules, puzzle, &clues)
            {
                return Some(guess);
            }
            clues.hunches()
        };
        match level {
            Level::Easy => hunches.choose_weighted(rng, |&(_, hunch)| hunch).ok().map(|&(letter, _)| letter),
            Level::Normal | Level::Hard => best(hunches),
        }
        .map(Guess::Letter)
    }
}

/// The share of its guesses for which a level consults the lexicon. One that always does almost never loses.
const fn recall(level: Level) -> f64 {
    match level {
        Level::Easy => 0.05,
        Level::Normal => 0.15,
        Level::Hard => 1.0,
    }
}

/// Hunches for a game's own alphabet, borrowed from the language that has the most of its letters.
fn hunches_in(alphabet: &Alphabet, puzzle: &Puzzle, rng: &mut impl Rng) -> Vec<(char, f64)> {
    let shared = |language: &Language| language.letters().chars().filter(|&letter| alphabet.has(letter)).count();
    let nearest = Language::ALL.iter().copied().max_by_key(shared).filter(|language| shared(language) > 0);
    let known = nearest.map(|language| Clues::new(language, puzzle).hunches()).unwrap_or_default();
    let hunch =
        |letter| known.iter().copied().find(|&(own, _)| own == letter).unwrap_or((letter, UNKNOWN_LETTER_HUNCH));
    let untried = alphabet.letters().filter(|&letter| !puzzle.has_guessed(&Guess::Letter(letter)));
    let mut hunches: Vec<_> = untried.map(hunch).collect();
    // Equal hunches would otherwise be tried in the same order in every game.
    hunches.shuffle(rng);
    hunches
}

/// The letter that the words of a phrase are likeliest to have. A word that fits no known one is judged by hunches.
fn letter_of_phrase(clues: &Clues) -> Option<char> {
    let chances = |word: Clues| {
        let candidates = word.candidates();
        if candidates.is_empty() {
            return word.hunches();
        }
        let total: f64 = candidates.iter().map(|entry| entry.weight).sum();
        word.presence(&candidates).into_iter().map(|(letter, weight)| (letter, weight / total)).collect()
    };
    let add = |sums: Vec<(char, f64)>, more: Vec<(char, f64)>| {
        sums.into_iter().zip(more).map(|((letter, sum), (_, chance))| (letter, sum + chance)).collect()
    };
    best(clues.words().map(chances).reduce(add)?)
}

/// `None` if no known word fits.
fn from_lexicon(rules: &HangmanRules, puzzle: &Puzzle, clues: &Clues) -> Option<Guess> {
    if puzzle.mask.contains(&' ') {
        return letter_of_phrase(clues).map(Guess::Letter);
    }
    let candidates = clues.candidates();
    let likeliest = candidates.iter().max_by(|one, other| one.weight.total_cmp(&other.weight))?;
    if is_worth_naming(rules, puzzle, likeliest, &candidates) {
        return Some(Guess::Word(likeliest.word.to_owned()));
    }
    // Without a gallows a miss costs no more than a hit, so choose the letter whose answer gives the most information.
    if rules.scoring == Scoring::Attempts
        && candidates.len() <= MOST_TO_WEIGH
        && let Some(letter) = best(clues.information(&candidates))
    {
        return Some(Guess::Letter(letter));
    }
    let presence = clues.presence(&candidates);
    // Guessing a letter that is shown at an end never counts as a miss, and it may occur inside the word too.
    let is_free = |&&(letter, weight): &&(char, f64)| weight > 0.0 && folded(&puzzle.pattern).any(|end| end == letter);
    let free = presence.iter().find(is_free).filter(|_| rules.scoring == Scoring::Gallows).map(|&(letter, _)| letter);
    free.or_else(|| best(presence)).map(Guess::Letter)
}

fn is_worth_naming(rules: &HangmanRules, puzzle: &Puzzle, word: &KnownWord, candidates: &[&KnownWord]) -> bool {
    let wrong_words = puzzle.misses().filter(|guess| matches!(guess, Guess::Word(_))).count();
    match rules.scoring {
        // With `dictionary` off, the word may be one that the lexicon lacks, so it is safer to keep guessing letters.
        Scoring::Gallows => rules.dictionary && candidates.len() == 1 && wrong_words < MOST_WRONG_WORDS,
        Scoring::Attempts => {
            2.0 * word.weight >= candidates.iter().map(|entry| entry.weight).sum() && wrong_words < MOST_WRONG_WORDS
        }
    }
}

fn best(scores: Vec<(char, f64)>) -> Option<char> {
    let useful = scores.into_iter().filter(|&(_, score)| score > 0.0);
    useful.max_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(letter, _)| letter)
}

/// What it costs to guess the word from letter statistics alone (`hunches`): the misses if there is a gallows, and
/// otherwise the guesses.
fn difficulty(rules: &HangmanRules, word: &Word) -> usize {
    let mut puzzle = Puzzle::new(&pattern::of(rules, word));
    while let Some(guess) = best(Clues::new(rules.language, &puzzle).hunches()).map(Guess::Letter) {
        if puzzle.mark(&guess, &guess.truth(&word.0)).is_err() {
            break;
        }
    }
    match rules.scoring {
        Scoring::Gallows => puzzle.misses().count(),
        Scoring::Attempts => puzzle.guesses.len(),
    }
}

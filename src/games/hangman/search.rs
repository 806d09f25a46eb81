//! The search for any legal word that fits the answers given. It needs no step limit, as the size of the lexicon bounds
//! the work, so it is never undecided.

use super::board::Puzzle;
use super::guess::{Guess, GuessAnswer};
use super::language::{Yo, is_joiner};
use super::lexicon::Lexicon;
use super::pattern::BLANK;
use super::rules::HangmanRules;
use crate::games::{Ruleset, Search};

pub fn refute(ruleset: &Ruleset<HangmanRules>, puzzle: &Puzzle) -> Search {
    let fits = if ruleset.rules.dictionary && !ruleset.elsewhere {
        Lexicon::of(ruleset.rules.language, ruleset.lexicon).nouns().any(|noun| puzzle.fits(noun))
    } else {
        any_spelling_fits(&ruleset.rules, puzzle)
    };
    if fits { Search::Fits } else { Search::Impossible }
}

fn any_spelling_fits(rules: &HangmanRules, puzzle: &Puzzle) -> bool {
    if puzzle.is_open() {
        return puzzle.fits(&puzzle.mask.iter().collect::<String>());
    }
    let letters = rules.letters();
    let alphabet = letters.chars().chain((rules.yo != Yo::SameAsYe).then_some('ё'));
    let unnamed = alphabet.filter(|&letter| !puzzle.has_guessed(&Guess::Letter(letter))).count();
    let blanks = puzzle.mask.iter().filter(|&&shown| shown == BLANK);
    let spellings = blanks.fold(1, |spellings: usize, _| spellings.saturating_mul(unnamed));
    let denied = puzzle.misses().filter(|guess| matches!(guess, Guess::Word(word) if puzzle.fits_letters(word)));
    spellings > denied.count()
}

impl Puzzle {
    /// Whether `word` would have given the pattern and every answer.
    pub fn fits(&self, word: &str) -> bool {
        self.fits_letters(word) && self.guesses.iter().all(|(guess, reply)| self.truth(guess, word) == *reply)
    }

    fn fits_letters(&self, word: &str) -> bool {
        let mut letters = self.yo.folded(word);
        let agrees = |shown: char| {
            letters.next().is_some_and(|letter| {
                if shown == BLANK { !is_joiner(letter) && letter != ' ' } else { letter == self.yo.fold(shown) }
            })
        };
        let by_letter = |(_, reply): &&(Guess, GuessAnswer)| matches!(reply, GuessAnswer::Positions(_));
        self.pattern.chars().all(agrees)
            && letters.next().is_none()
            && self.guesses.iter().filter(by_letter).all(|(guess, reply)| self.truth(guess, word) == *reply)
    }
}

//! What the built-in player knows of a language: its words, and which letters stand side by side.

use std::collections::HashSet;
use std::sync::OnceLock;

use super::board::Puzzle;
use super::guess::Guess;
use super::language::{Language, fold, is_joiner};
use super::lexicon::Lexicon;
use super::pattern::BLANK;
use super::word::LONGEST;

/// A character as a small number. A letter is its index in the language's alphabet, never in a game's own. The
/// constants below start at 33, the length of the longest language's.
type Symbol = u8;
const HYPHEN: Symbol = 33;
const APOSTROPHE: Symbol = 34;
/// What stands before and after a word. A space, and a letter that the language lacks, count as this too.
const EDGE: Symbol = 35;
const HIDDEN: Symbol = 36;
const SIGNS: usize = HIDDEN as usize + 1;

/// People set familiar words far more often than others.
const FAMILIAR_WEIGHT: f64 = 20.0;

pub struct Vocabulary {
    alphabet: Vec<char>,
    by_length: Vec<Vec<KnownWord>>,
    /// How often one sign follows another. The row and the column of `HIDDEN` hold the totals over all signs.
    pairs: [[f64; SIGNS]; SIGNS],
}

pub struct KnownWord {
    pub word: &'static str,
    pub weight: f64,
    signs: Box<[Symbol]>,
}

/// A puzzle converted to signs, so that it can be matched against the vocabulary quickly.
pub struct Clues<'a> {
    vocabulary: &'static Vocabulary,
    puzzle: &'a Puzzle,
    mask: Vec<Symbol>,
    /// The signs that may still be behind a blank.
    untried: [bool; SIGNS],
}

impl Vocabulary {
    /// Builds the vocabulary on first use. It groups the words by length, so that a move scans only those of one
    /// length.
    fn of(language: Language) -> &'static Self {
        static BUILT: [OnceLock<Vocabulary>; Language::ALL.len()] = [const { OnceLock::new() }; Language::ALL.len()];
        BUILT[language as usize].get_or_init(|| Self::build(language))
    }

    fn build(language: Language) -> Self {
        let lexicon = Lexicon::newest(language);
        let familiar: HashSet<&str> = lexicon.pool().map(|(word, _)| word).collect();
        let mut vocabulary = Self {
            alphabet: language.letters().chars().collect(),
            by_length: (0..=LONGEST).map(|_| Vec::new()).collect(),
            // Counts start at 1, so that no pair is impossible: with `dictionary` off a word can be anything.
            pairs: [[1.0; SIGNS]; SIGNS],
        };
        for word in lexicon.nouns() {
            let signs: Box<[Symbol]> = word.chars().map(|character| vocabulary.sign(character)).collect();
            let weight = if familiar.contains(word) { FAMILIAR_WEIGHT } else { 1.0 };
            let mut before = usize::from(EDGE);
            for sign in signs.iter().chain(&[EDGE]).map(|&sign| usize::from(sign)) {
                vocabulary.pairs[before][sign] += weight;
                vocabulary.pairs[before][usize::from(HIDDEN)] += weight;
                vocabulary.pairs[usize::from(HIDDEN)][sign] += weight;
                before = sign;
            }
            if let Some(shelf) = vocabulary.by_length.get_mut(signs.len()) {
                shelf.push(KnownWord { word, weight, signs });
            }
        }
        vocabulary
    }

    fn sign(&self, character: char) -> Symbol {
        match fold(character) {
            BLANK => HIDDEN,
            '-' => HYPHEN,
            joiner if is_joiner(joiner) => APOSTROPHE,
            letter => self.alphabet.iter().position(|&known| known == letter).map_or(EDGE, |place| place as Symbol),
        }
    }
}

impl<'a> Clues<'a> {
    pub fn new(language: Language, puzzle: &'a Puzzle) -> Self {
        let vocabulary = Vocabulary::of(language);
        let mut untried = [false; SIGNS];
        untried[..vocabulary.alphabet.len()].fill(true);
        for (guess, _) in &puzzle.guesses {
            if let Guess::Letter(letter) = guess {
                untried[usize::from(vocabulary.sign(*letter))] = false;
            }
        }
        Self { vocabulary, puzzle, mask: puzzle.mask.iter().map(|&shown| vocabulary.sign(shown)).collect(), untried }
    }

    /// The clues to each word of a phrase.
    pub fn words(&self) -> impl Iterator<Item = Self> {
        self.mask.split(|&sign| sign == EDGE).map(|word| Self { mask: word.to_vec(), ..*self })
    }

    /// The words that `Puzzle::fits` accepts after true answers, found much faster.
    pub fn candidates(&self) -> Vec<&'static KnownWord> {
        let shelf = self.vocabulary.by_length.get(self.mask.len()).map_or(&[][..], Vec::as_slice);
        let mut candidates: Vec<&KnownWord> = shelf.iter().filter(|entry| self.admit(&entry.signs)).collect();
        if self.puzzle.misses().any(|guess| matches!(guess, Guess::Word(_))) {
            candidates.retain(|entry| self.puzzle.fits(entry.word));
        }
        candidates
    }

    fn admit(&self, signs: &[Symbol]) -> bool {
        let agrees = |(&shown, &sign)| if shown == HIDDEN { self.untried[sign as usize] } else { shown == sign };
        self.mask.iter().zip(signs).all(agrees)
    }

    /// For each untried letter, the weight of the candidates that have it behind a blank.
    pub fn presence(&self, candidates: &[&KnownWord]) -> Vec<(char, f64)> {
        let (blanks, mut weights) = (self.blanks(), [0.0; SIGNS]);
        for entry in candidates {
            let mut seen = [false; SIGNS];
            for &place in &blanks {
                let sign = entry.signs[place] as usize;
                if !seen[sign] {
                    seen[sign] = true;
                    weights[sign] += entry.weight;
                }
            }
        }
        self.untried().map(|(sign, letter)| (letter, weights[sign])).collect()
    }

    /// For each untried letter, how much its answer would tell about which candidate is the word.
    pub fn information(&self, candidates: &[&KnownWord]) -> Vec<(char, f64)> {
        let (blanks, total) = (self.blanks(), candidates.iter().map(|entry| entry.weight).sum::<f64>());
        let mut answers = vec![Vec::<(u64, f64)>::new(); SIGNS];
        for entry in candidates {
            let mut places = [0; SIGNS];
            for &place in &blanks {
                places[entry.signs[place] as usize] |= 1 << place;
            }
            for (sign, _) in self.untried() {
                match answers[sign].iter_mut().find(|(known, _)| *known == places[sign]) {
                    Some((_, weight)) => *weight += entry.weight,
                    None => answers[sign].push((places[sign], entry.weight)),
                }
            }
        }
        let entropy = |sign: usize| answers[sign].iter().map(|(_, weight)| weight * (total / weight).ln()).sum();
        self.untried().map(|(sign, letter)| (letter, entropy(sign))).collect()
    }

    /// For each untried letter, how many blanks it is likely to fill, going by their neighbours alone.
    pub fn hunches(&self) -> Vec<(char, f64)> {
        let pairs = &self.vocabulary.pairs;
        let at = |place: Option<usize>| usize::from(*place.and_then(|place| self.mask.get(place)).unwrap_or(&EDGE));
        let mut hunches: Vec<(char, f64)> = self.untried().map(|(_, letter)| (letter, 0.0)).collect();
        for place in self.blanks() {
            let (before, after) = (at(place.checked_sub(1)), at(Some(place + 1)));
            let fit =
                |(sign, _): (usize, char)| pairs[before][sign] * pairs[sign][after] / pairs[sign][HIDDEN as usize];
            let fits: Vec<f64> = self.untried().map(fit).collect();
            let total: f64 = fits.iter().sum();
            for ((_, hunch), fit) in hunches.iter_mut().zip(fits) {
                *hunch += fit / total;
            }
        }
        hunches
    }

    fn blanks(&self) -> Vec<usize> {
        (0..self.mask.len()).filter(|&place| self.mask[place] == HIDDEN).collect()
    }

    fn untried(&self) -> impl Iterator<Item = (usize, char)> {
        self.vocabulary.alphabet.iter().copied().enumerate().filter(|&(sign, _)| self.untried[sign])
    }
}

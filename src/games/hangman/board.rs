//! What both players see: the masks and the misses, following the answers given, true or not.

use super::guess::{self, Guess, GuessAnswer};
use super::language::Yo;
use super::messages::{HangmanRefusal, PuzzleLine};
use super::pattern::BLANK;
use super::rules::{HangmanRules, Part, Scoring};
use super::word::Word;
use crate::base::{Flaw, Message, Refusal};
use crate::games::{BySeat, GameResult, Next, Reason, Seat};

#[derive(Clone, Debug)]
pub struct HangmanBoard {
    pub rules: HangmanRules,
    /// Indexed by the seat that set the word.
    pub puzzles: BySeat<Option<Puzzle>>,
    pub first: Seat,
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub pattern: String,
    pub mask: Vec<char>,
    pub guesses: Vec<(Guess, GuessAnswer)>,
    pub yo: Yo,
}

impl HangmanBoard {
    pub fn next(&self) -> Next {
        let (first, second) = (self.first, self.first.other());
        let (Some(own), other) = (&self.puzzles[second], &self.puzzles[first]) else { return Next::Turn(first) };
        match other {
            None if own.is_open() => Next::Over(GameResult::win(first, Reason::WordGuessed)),
            None if own.misses().count() >= self.rules.parts.order().len() => {
                Next::Over(GameResult::win(second, Reason::Hanged))
            }
            None => Next::Turn(first),
            Some(other) if other.guesses.len() < own.guesses.len() => Next::Turn(second),
            Some(other) => match (own.is_open(), other.is_open()) {
                (true, true) => Next::Over(GameResult::draw(Reason::Attempts)),
                (true, false) => Next::Over(GameResult::win(first, Reason::Attempts)),
                (false, true) => Next::Over(GameResult::win(second, Reason::Attempts)),
                (false, false) => Next::Turn(first),
            },
        }
    }

    pub fn shown_places(&self, guesser: Seat, guess: &Guess) -> Vec<u8> {
        self.puzzles[guesser.other()].as_ref().map(|puzzle| puzzle.shown_places(guess)).unwrap_or_default()
    }
}

impl Puzzle {
    pub fn new(pattern: &str) -> Self {
        Self { pattern: pattern.to_owned(), mask: pattern.chars().collect(), guesses: Vec::new(), yo: Yo::default() }
    }

    pub fn is_open(&self) -> bool {
        !self.mask.contains(&BLANK)
    }

    pub fn misses(&self) -> impl Iterator<Item = &Guess> {
        self.guesses.iter().filter(|(_, reply)| !reply.is_right()).map(|(guess, _)| guess)
    }

    pub fn has_guessed(&self, guess: &Guess) -> bool {
        self.guesses.iter().any(|(earlier, _)| earlier == guess)
    }

    pub fn parts(&self, rules: &HangmanRules) -> &'static [Part] {
        let order = if rules.scoring == Scoring::Gallows { rules.parts.order() } else { &[] };
        &order[..self.misses().count().min(order.len())]
    }

    /// The mask, with е and ё as the word has them.
    pub fn mask_spelled_as(&self, word: Option<&Word>) -> String {
        let mut letters = word.map_or("", |Word(word)| word).chars();
        let spelled = |&shown: &char| {
            letters.next().filter(|&letter| self.yo.fold(letter) == self.yo.fold(shown)).unwrap_or(shown)
        };
        self.mask.iter().map(spelled).collect()
    }

    /// The true answer to a guess if the secret word is `word`.
    pub fn truth(&self, guess: &Guess, word: &str) -> GuessAnswer {
        match guess {
            Guess::Letter(letter) => GuessAnswer::Positions(guess::places(*letter, self.yo.letters(word)).collect()),
            Guess::Word(named) => GuessAnswer::Correct(self.yo.is_same_word(named, word)),
        }
    }

    /// The places where the guessed letter was shown from the start.
    pub fn shown_places(&self, guess: &Guess) -> Vec<u8> {
        match guess {
            Guess::Letter(letter) => guess::places(*letter, self.yo.letters(&self.pattern)).collect(),
            Guess::Word(_) => Vec::new(),
        }
    }

    /// Adds the places where the letter was shown from the start.
    pub fn complete(&self, guess: &Guess, reply: GuessAnswer) -> GuessAnswer {
        let GuessAnswer::Positions(mut places) = reply else { return reply };
        places.extend(self.shown_places(guess));
        places.sort_unstable();
        places.dedup();
        GuessAnswer::Positions(places)
    }

    pub fn mark(&mut self, guess: &Guess, reply: &GuessAnswer) -> Result<(), Refusal> {
        let mut mask = self.mask.clone();
        match (guess, reply) {
            (Guess::Letter(letter), GuessAnswer::Positions(places)) => {
                for &place in places {
                    match usize::from(place).checked_sub(1).and_then(|index| mask.get_mut(index)) {
                        None => return Err(HangmanRefusal::PlaceOutside { place: place.into() }.into()),
                        Some(shown) if *shown == BLANK => *shown = *letter,
                        Some(shown) if self.yo.fold(*shown) == self.yo.fold(*letter) => {}
                        Some(&mut shown) => {
                            return Err(HangmanRefusal::PlaceTaken { place, shown, letter: *letter }.into());
                        }
                    }
                }
            }
            (Guess::Word(word), GuessAnswer::Correct(true)) => mask = word.chars().collect(),
            (Guess::Word(_), GuessAnswer::Correct(false)) => {}
            _ => return Err(HangmanRefusal::MismatchedAnswer.into()),
        }
        self.mask = mask;
        self.guesses.push((guess.clone(), reply.clone()));
        Ok(())
    }

    /// Whether the guesser has named the word, or all of its hidden letters.
    pub fn uncovers(&self, rules: &HangmanRules, word: &Word) -> bool {
        let named = |(guess, _): &(Guess, GuessAnswer)| {
            matches!(guess, Guess::Word(_)) && self.truth(guess, &word.0).is_right()
        };
        let pattern = super::pattern::of(rules, word);
        // A record's pattern may show the end letters inside the word too.
        let is_shown_inside = |letter| self.yo.letters(super::pattern::inside(&self.pattern)).any(|own| own == letter);
        let mut hidden = self.yo.letters(&word.0).zip(pattern.chars()).filter(|&(_, shown)| shown == BLANK);
        self.guesses.iter().any(named)
            || hidden.all(|(letter, _)| is_shown_inside(letter) || self.has_guessed(&Guess::Letter(letter)))
    }

    /// The word above the mask, with brackets round the places that a flaw names.
    pub fn draw(&self, word: Option<&Word>, flaws: &[&Flaw]) -> Vec<Message> {
        let marked = |text: &str| -> String {
            let cell = |(place, mark)| match flaws.iter().any(|flaw| flaw.positions.contains(&place)) {
                true => ['[', mark, ']'],
                false => [' ', mark, ' '],
            };
            (1..=u8::MAX).zip(text.chars()).flat_map(cell).collect()
        };
        let misses: Vec<String> = self.misses().map(Guess::to_string).collect();
        let length = self.mask.len().max(word.map_or(0, |Word(word)| word.chars().count()));
        let lines = [
            PuzzleLine::Places { numbers: (1..=length).map(|place| format!("{place:>2} ")).collect() },
            word.map_or(PuzzleLine::ClosedWord, |Word(word)| PuzzleLine::Word { letters: marked(word) }),
            PuzzleLine::Mask { letters: marked(&self.mask_spelled_as(word)) },
            if misses.is_empty() { PuzzleLine::NoMisses } else { PuzzleLine::Misses { misses } },
        ];
        lines.map(Message::from).into()
    }
}

//! A game of Hangman that was played elsewhere.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Guess, Hangman, HangmanRules, Language, Reply, Scoring, pattern};
use crate::base::{Code, Refusal};
use crate::games::{BySeat, Recorded, Seat, Transcript, Witness};

/// A game of Hangman as it was written down. Seat 0 is the setter.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HangmanRecord {
    rules: Option<HangmanRules>,
    /// The word.
    sheet: Option<String>,
    /// The word as it was before the first guess, if someone kept a copy.
    sheet_at_start: Option<String>,
    /// The mask announced at the start. It may be left out when `sheet` is given.
    pattern: Option<String>,
    /// It is agreed that the guesser saw the word.
    peeked: Option<bool>,
    #[serde(default)]
    moves: Vec<RecordedGuess>,
}

/// `letter` with `positions`, `word` with `correct`, or a missed turn.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RecordedGuess {
    /// Left out, the guesser.
    seat: Option<Seat>,
    letter: Option<String>,
    /// The places that the setter named, from 1.
    positions: Option<Vec<i64>>,
    word: Option<String>,
    correct: Option<bool>,
    /// The seat let its time run out.
    skipped: Option<bool>,
}

impl HangmanRecord {
    pub(super) fn transcribe(self) -> Result<Transcript<Hangman>, Refusal> {
        let rules = self.rules.unwrap_or_default();
        if rules.scoring != Scoring::Gallows {
            return Err(Code::InvalidRequest.because("A record has one word, so its `scoring` must be `gallows`."));
        }
        if self.sheet.is_none() && self.pattern.is_none() {
            return Err(Code::InvalidRequest.because("Give the word as `sheet`, or its opening mask as `pattern`."));
        }
        let setter = Witness {
            owns_sheet: true,
            sheet: self.sheet,
            sheet_at_start: self.sheet_at_start,
            pattern: self
                .pattern
                .map(|text| pattern::parse(&rules, &text).map_err(|refusal| refusal.in_field("pattern")))
                .transpose()?,
            ..Witness::default()
        };
        Ok(Transcript {
            rules,
            players: BySeat([setter, Witness { peeked: self.peeked.unwrap_or(false), ..Witness::default() }]),
            first: Seat::One,
            moves: self.moves.iter().map(|guess| guess.parse(rules.language)).collect(),
        })
    }
}

impl RecordedGuess {
    fn parse(&self, language: Language) -> Result<Recorded<Hangman>, Refusal> {
        let seat = self.seat.unwrap_or(Seat::One);
        if self.skipped.unwrap_or(false) {
            return match (&self.letter, &self.word, &self.positions, self.correct) {
                (None, None, None, None) => Ok(Recorded::Skipped(seat)),
                _ => Err(Code::InvalidRequest.because("A move with `\"skipped\": true` has no guess and no answer.")),
            };
        }
        let play = Guess::parse(language, self.letter.as_deref(), self.word.as_deref())?;
        Ok(Recorded::Played { seat, answer: Reply::parse(&play, self.positions.as_deref(), self.correct)?, play })
    }
}

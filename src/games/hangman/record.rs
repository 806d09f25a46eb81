//! A game of Hangman that was played elsewhere.

use serde::Deserialize;
use utoipa::ToSchema;

use super::convention::Convention;
use super::language::Yo;
use super::lexicon::Lexicon;
use super::messages::HangmanRefusal;
use super::{Guess, GuessAnswer, Hangman, HangmanRules, Language, Scoring, pattern};
use crate::base::{Message, Refusal, typed};
use crate::games::{BySeat, Recorded, RecordedSeat, Seat, Transcript, Transcripts};

/// A game of Hangman as it was written down. Seat 0 is the setter.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HangmanRecord {
    rules: Option<HangmanRules>,
    /// The word, or the phrase.
    sheet: Option<String>,
    /// The word as it was before the first guess, if someone kept a copy.
    sheet_at_start: Option<String>,
    /// The mask announced at the start, with `_` or `-` for each blank. It may be left out when `sheet` is given.
    pattern: Option<String>,
    /// It is agreed that the guesser saw the word.
    peeked: Option<bool>,
    /// The setter refused to show the word.
    withheld: Option<bool>,
    #[serde(default)]
    moves: Vec<RecordedGuess>,
}

/// `letter` with `positions`, `word` with `correct`, or a missed turn.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields, expecting = r#"a move like {"letter": "а", "positions": [2]}"#)]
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
    pub(super) fn transcribe(self) -> Result<Transcripts<Hangman>, Refusal> {
        let rules = self.rules.unwrap_or_default();
        rules.check()?;
        if rules.scoring != Scoring::Gallows {
            return Err(HangmanRefusal::RecordOfTwoWords.into());
        }
        if self.sheet.is_none() && self.pattern.is_none() {
            return Err(HangmanRefusal::RecordWithoutWord.into());
        }
        let written = self.word(&rules) + &rules.plain(self.pattern.as_deref().unwrap_or_default());
        let others = Convention::others(&rules, &written);
        Ok(Transcripts {
            ours: self.under(Convention::default(), rules)?,
            others: others.filter_map(|convention| self.under(convention, rules).ok()).collect(),
        })
    }

    /// The sheet, or else a guess that was called right. Empty if the record has neither.
    fn word(&self, rules: &HangmanRules) -> String {
        let named = || self.moves.iter().find(|guess| guess.correct == Some(true))?.word.as_deref();
        rules.plain(self.sheet.as_deref().or_else(named).unwrap_or_default())
    }

    fn under(&self, convention: Convention, rules: HangmanRules) -> Result<Transcript<Hangman>, Refusal> {
        let (rules, word) = (HangmanRules { yo: convention.yo, ..rules }, self.word(&rules));
        let read_pattern = |written| pattern::parse_recorded(&rules, &convention.our_pattern(&rules, written, &word));
        let pattern =
            self.pattern.as_deref().map(read_pattern).transpose().map_err(|refusal| refusal.in_field("pattern"))?;
        let mask = pattern.as_ref().unwrap_or(&word);
        let moves = self.moves.iter().map(|guess| guess.parse(&rules, convention, mask)).collect();
        let setter = RecordedSeat {
            owns_sheet: true,
            sheet: self.sheet.clone(),
            sheet_at_start: self.sheet_at_start.clone(),
            pattern,
            withheld: self.withheld.unwrap_or(false),
            ..RecordedSeat::default()
        };
        Ok(Transcript {
            rules,
            players: BySeat([setter, RecordedSeat { peeked: self.peeked.unwrap_or(false), ..RecordedSeat::default() }]),
            first: Seat::One,
            moves,
            convention: convention.describe(&rules).map(Message::from),
            is_ruled_out: match rules.yo() {
                Yo::SameAsYe => self.answers_ye_and_yo_apart(),
                Yo::ApartAsWritten => has_invented_yo(&word),
                Yo::ApartAsSpelled | Yo::Unrelated => false,
            },
        })
    }

    /// Whether е and ё got different answers. Read as one letter, the second would be a repeat, which is not judged.
    fn answers_ye_and_yo_apart(&self) -> bool {
        let answer = |letter| self.moves.iter().find(|guess| guess.is_letter(letter)).map(|guess| &guess.positions);
        answer("е").zip(answer("ё")).is_some_and(|(ye, yo)| ye != yo)
    }
}

/// Whether a known word is written with ё where the lexicon has е. A setter could use that to deny a correct guess of
/// е.
fn has_invented_yo(word: &str) -> bool {
    let spelling = Lexicon::newest(Language::Russian).spelling(word).unwrap_or_default();
    word.chars().zip(spelling.chars()).any(|letters| letters == ('ё', 'е'))
}

impl RecordedGuess {
    fn is_letter(&self, letter: &str) -> bool {
        self.letter.as_deref().is_some_and(|own| typed::plain(own) == letter)
    }

    fn parse(&self, rules: &HangmanRules, convention: Convention, mask: &str) -> Result<Recorded<Hangman>, Refusal> {
        let seat = self.seat.unwrap_or(Seat::One);
        if self.skipped.unwrap_or(false) {
            return match (&self.letter, &self.word, &self.positions, self.correct) {
                (None, None, None, None) => Ok(Recorded::Skipped(seat)),
                _ => Err(HangmanRefusal::SkippedWithGuess.into()),
            };
        }
        let play = match Guess::parse(rules, self.letter.as_deref(), self.word.as_deref())? {
            Guess::Letter(_) if convention.yo != Yo::SameAsYe && self.is_letter("ё") => Guess::Letter('ё'),
            guess => guess,
        };
        let ours = |places: &Vec<i64>| {
            places.iter().map(|&place| convention.our_place(rules, place, mask)).collect::<Vec<_>>()
        };
        let answer = GuessAnswer::parse(rules, &play, self.positions.as_ref().map(ours).as_deref(), self.correct)?;
        Ok(Recorded::Played { seat, play, answer })
    }
}

//! The form on `/check` for a game of Hangman that was played on paper.

use askama::Template;
use serde_json::{Value, json};

use super::messages::{HangmanFormAdvice, HangmanFormRefusal, HangmanSlip};
use crate::api::forms::{Form, Label, MoveLines, PossibleSlip, SKIPPED, TypedGame};
use crate::base::{Message, Refusal, Violation, text};
use crate::games::Sketch;
use crate::games::hangman::messages::{ForeignCharacter, HangmanRefusal, PatternProblem};
use crate::games::hangman::{Alphabet, HangmanRules};
use crate::referee::Finding;

const WORD: Label = Label::new("word", || text!("form-word"));
const MASK: Label = Label::new("pattern", || text!("form-mask"));
const GUESSES: Label = Label::new("guesses", || text!("form-guesses"));

const YES: [&str; 4] = ["yes", "right", "да", "так"];
const NO: [&str; 8] = ["no", "wrong", "miss", "нет", "ні", "мимо", "промах", "-"];

#[derive(Template)]
#[template(path = "hangman/form.html")]
pub struct HangmanBoxes<'a> {
    pub form: &'a Form,
}

pub fn read(form: &Form) -> Result<TypedGame, Refusal> {
    let alphabet = form.filled("alphabet").map(|letters| Alphabet::try_from(letters.trim().to_owned()));
    let (alphabet, phrases) =
        (alphabet.transpose().map_err(|_| HangmanFormRefusal::LongAlphabet)?, form.ticked("phrases"));
    let spelling = HangmanRules { alphabet, phrases, ..HangmanRules::default() };
    let (plain, guess) = (|line: &str| spelling.plain(line), |words: &[&str]| guess(words, phrases));
    let (lines, moves) = MoveLines::read_spelled(GUESSES, form.text(GUESSES.name), plain, guess)?;
    let (word, mask) = (form.filled(WORD.name), form.filled(MASK.name));
    if word.or(mask).is_none() {
        return Err(HangmanFormRefusal::NoWord.into());
    }
    let rules = json!({
        "language": form.filled("language").unwrap_or("uk"),
        "parts": form.text("parts").parse().unwrap_or(6),
        "show_ends": !form.ticked("hide_ends"),
        "dictionary": !form.ticked("any_word") && alphabet.is_none() && !phrases,
        "alphabet": alphabet,
        "phrases": phrases,
    });
    let fields = [("sheet", WORD), ("pattern", MASK)].map(|(path, label)| (path.to_owned(), label.place()));
    let record = json!({"rules": rules, "sheet": word, "pattern": mask, "moves": moves});
    Ok(TypedGame { record, fields: fields.into(), moves: lines })
}

fn guess(words: &[&str], phrases: bool) -> Result<Value, Refusal> {
    let is_letter = |word: &str| word.chars().count() == 1;
    let is_answer = |word: &str| YES.contains(&word) || NO.contains(&word);
    match words {
        [word] if SKIPPED.contains(word) => Ok(json!({"skipped": true})),
        [seat @ ("0" | "1"), word] if SKIPPED.contains(word) => {
            Ok(json!({"seat": u8::from(*seat == "1"), "skipped": true}))
        }
        // A phrase may begin with a word of one letter, so it is looked for first.
        [phrase @ .., answer] if phrases && phrase.len() > 1 && is_answer(answer) => {
            Ok(json!({"word": phrase.join(" "), "correct": YES.contains(answer)}))
        }
        [letter, answer] if is_letter(letter) && NO.contains(answer) => Ok(json!({"letter": letter, "positions": []})),
        [letter, places @ ..] if is_letter(letter) => {
            let places: Result<Vec<i64>, _> = places.iter().map(|place| place.parse()).collect();
            let places = places.map_err(|_| HangmanFormRefusal::UnreadablePlaces)?;
            Ok(json!({"letter": letter, "positions": places}))
        }
        [word, answer] if is_answer(answer) => Ok(json!({"word": word, "correct": YES.contains(answer)})),
        _ => Err(HangmanFormRefusal::UnreadableGuess.into()),
    }
}

pub fn in_form_words(message: &Message) -> Option<Message> {
    let advice = match (message.get::<HangmanRefusal>().cloned(), message.get::<PatternProblem>()) {
        (Some(HangmanRefusal::NoPattern), _) => return Some(HangmanFormRefusal::NoWord.into()),
        (Some(HangmanRefusal::NotOneLetter { text, letters }), _) => HangmanFormAdvice::NotOneLetter { text, letters },
        (Some(HangmanRefusal::IllegalWord { cause }), _) => HangmanFormAdvice::IllegalWord { cause },
        (Some(HangmanRefusal::PatternNotCanonical), _) => HangmanFormAdvice::PatternNotCanonical,
        (Some(HangmanRefusal::ImpossiblePattern { cause, .. }), _) => HangmanFormAdvice::ImpossiblePattern { cause },
        (_, Some(&PatternProblem::Length { letters })) => HangmanFormAdvice::Length { letters },
        (_, Some(PatternProblem::MustShowEnds)) => HangmanFormAdvice::MustShowEnds,
        (_, Some(PatternProblem::MustShowNothing)) => HangmanFormAdvice::MustShowNothing,
        _ if matches!(message.get(), Some(ForeignCharacter::Space)) => HangmanFormAdvice::Space,
        _ => return None,
    };
    Some(advice.into())
}

/// A mask that is not as long as the word may only have been miscounted while it was typed.
pub fn possible_slip(finding: &Finding, sketch: &Sketch) -> Option<PossibleSlip> {
    let (Violation::WrongPattern, Sketch::Word(puzzle)) = (finding.code, sketch) else { return None };
    let (announced, actual) = (puzzle.opening_mask.chars().count(), puzzle.word.as_ref()?.chars().count());
    let fact = HangmanSlip::MaskLength { announced, actual }.into();
    (announced != actual).then(|| PossibleSlip { path: "pattern".to_owned(), label: MASK, fact })
}

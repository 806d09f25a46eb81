//! The routes of a game of Hangman: the word and guesses.

use super::messages::HangmanRequestRefusal;
use super::view::GuessView;
use crate::api::prelude::*;
use crate::api::waiting::MoveParams;
use crate::base::Refusal;
use crate::games::Ruleset;
use crate::games::hangman::{Guess, GuessAnswer, Hangman, HangmanRules, Word, WordCheck, pattern};
use crate::referee::Command;
use crate::service::engine::{Engine, SheetInput};
use crate::service::streams::Streams;

/// One of `word`, `random`, and `seal` with `pattern`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewWord {
    word: Option<String>,
    /// The server picks a familiar word, with its category as the hint. It has none for a game with its own `alphabet`.
    random: Option<bool>,
    /// In a paper game, to keep the word yourself: the hex SHA-256 of `<game id>:<seat>:<salt>:<word>`.
    seal: Option<String>,
    /// With `seal`: the opening mask, like `ш______я`.
    pattern: Option<String>,
    /// Shown once play starts.
    #[schema(max_length = 500)]
    hint: Option<String>,
    /// With `seal` in a paired game, if joining a game with its rules would need this.
    accept_rules: Option<bool>,
}

policy!(set_word, Policy::token().errors(&[IllegalWord, AlreadySealed, NotStarted, GameOver, NotAllowedNow]));
/// Set your word
///
/// Taken in `setup`: a common noun in the nominative singular, or in the plural if it has no singular. In a paper
/// game any form of a noun or a name passes, and is there to be found. With `dictionary` off any word in the
/// alphabet is taken, and with `phrases` several words.
#[utoipa::path(tag = "Hangman",
    request_body(content = NewWord, examples(
        ("At random" = (value = json!({"random": true}))),
        ("Your own, in Ukrainian" = (value = json!({"word": "шибениця", "hint": "назва гри"}))))),
    responses((status = 200, description = "The game", body = GameView)))]
#[put("/v1/games/{id}/word", wrap = "Self::POLICY")]
pub async fn set_word(
    engine: Data<Engine>,
    views: Data<Views>,
    Auth(caller): Auth,
    Id(id): Id<GameId>,
    Body(new): Body<NewWord>,
) -> ApiResult<Json<GameView>> {
    let read = |ruleset @ Ruleset { rules, .. }: &Ruleset<HangmanRules>, paper| match (
        &new.word,
        new.random.unwrap_or(false),
        &new.seal,
        &new.pattern,
    ) {
        (Some(word), false, None, None) => WordCheck::in_game(ruleset, word).admit(paper).map(SheetInput::Sheet),
        (None, true, None, None) if rules.alphabet.is_some() => Err(HangmanRequestRefusal::RandomInAlphabet.into()),
        (None, true, None, None) => Word::random(rules, &mut rand::rng())
            .map(|(Word(word), category)| SheetInput::Random(word, Some(category)))
            .ok_or_else(|| HangmanRequestRefusal::EmptyCategory.into()),
        (None, false, Some(seal), Some(mask)) => {
            Ok(SheetInput::Seal { seal: seal.clone(), pattern: Some(pattern::parse_sealed(rules, mask)?) })
        }
        _ => Err(HangmanRequestRefusal::NoWord.into()),
    };
    let accepts_rules = new.accept_rules.unwrap_or(false);
    views
        .response(&*engine.hand_in::<Hangman>(&caller, id, new.hint.as_deref(), accepts_rules, read).await?, &caller)
        .await
}

/// `letter` or `word`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewGuess {
    letter: Option<String>,
    /// The whole word. A wrong one is one miss.
    word: Option<String>,
}

/// A guess and its answer. `correct` and `positions` are absent while a paper answer is pending.
#[derive(Serialize, ToSchema)]
struct GuessResult {
    #[serde(flatten)]
    guess: GuessView,
    /// It was guessed before. This is its recorded answer, and nothing has changed.
    repeated: bool,
    game: GameView,
}

policy!(
    make_guess,
    Policy::token().rate(Move).errors(&[
        InvalidLetter,
        IllegalWord,
        NotStarted,
        NotYourTurn,
        AnswerPending,
        GameOver,
        NotAllowedNow
    ])
);
/// Guess a letter or the word
#[utoipa::path(tag = "Hangman", params(MoveParams),
    request_body(content = NewGuess, examples(
        ("A letter in English" = (value = json!({"letter": "e"}))),
        ("A letter in Ukrainian" = (value = json!({"letter": "и"}))),
        ("A word in Ukrainian" = (value = json!({"word": "шибениця"}))))),
    responses((status = 200, description = "The answer", body = GuessResult)))]
#[post("/v1/games/{id}/guesses", wrap = "Self::POLICY")]
pub async fn make_guess(
    engine: Data<Engine>,
    views: Data<Views>,
    Auth(caller): Auth,
    Id(id): Id<GameId>,
    streams: Data<Streams>,
    Params(params): Params<MoveParams>,
    Body(new): Body<NewGuess>,
) -> ApiResult<Json<GuessResult>> {
    let read = |rules: &HangmanRules| Guess::parse(rules, new.letter.as_deref(), new.word.as_deref());
    let moved = engine.make_move::<Hangman>(&caller, id, read).await?;
    let moved = params.hold(streams, &caller, moved).await;
    let game = views.game(&moved.game, Some(&caller)).await?;
    Ok(Json(GuessResult { guess: (&moved.turn).into(), repeated: moved.repeated, game }))
}

/// Reads the body of `POST /v1/games/{id}/answers`, which all games share.
pub fn read_answer(
    rules: &HangmanRules,
    letter: Option<&str>,
    word: Option<&str>,
    positions: Option<&[i64]>,
    correct: Option<bool>,
) -> Result<Command<Hangman>, Refusal> {
    let guess = Guess::parse(rules, letter, word)?;
    GuessAnswer::parse(rules, &guess, positions, correct).map(|answer| Command::Answer(guess, answer))
}

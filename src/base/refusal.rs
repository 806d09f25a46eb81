//! Why something is refused.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Coded, FieldPath, Locale, Message, MoveNumber, Phrase, Translate, messages, named};

named! {
    /// The stable code of an error.
    Code {
        MalformedJson = "malformed_json",
        Unauthenticated = "unauthenticated",
        Forbidden = "forbidden",
        NotFound = "not_found",
        MethodNotAllowed = "method_not_allowed",
        UsernameTaken = "username_taken",
        GameFull = "game_full",
        NotStarted = "not_started",
        NotYourTurn = "not_your_turn",
        AnswerPending = "answer_pending",
        GameOver = "game_over",
        AlreadySealed = "already_sealed",
        NotAllowedNow = "not_allowed_now",
        TooLarge = "too_large",
        InvalidRequest = "invalid_request",
        InvalidCell = "invalid_cell",
        WrongAlphabet = "wrong_alphabet",
        InvalidLetter = "invalid_letter",
        IllegalFleet = "illegal_fleet",
        IllegalWord = "illegal_word",
        SealMismatch = "seal_mismatch",
        ClaimUnfounded = "claim_unfounded",
        IdempotencyMismatch = "idempotency_mismatch",
        UnsupportedLog = "unsupported_log",
        RateLimited = "rate_limited",
        Internal = "internal",
        Unavailable = "unavailable",
    }
}

named! {
    /// A way to break the rules of a game.
    Violation {
        WrongSize = "wrong_size",
        WrongCoordinates = "wrong_coordinates",
        WrongFleet = "wrong_fleet",
        ShipsTouch = "ships_touch",
        UnreadableSheet = "unreadable_sheet",
        IllegalWord = "illegal_word",
        WrongPattern = "wrong_pattern",
        SheetAltered = "sheet_altered",
        SheetWithheld = "sheet_withheld",
        FalseAnswer = "false_answer",
        ImpossibleAnswers = "impossible_answers",
        MissedTurn = "missed_turn",
        Peeking = "peeking",
    }
}

named! {
    /// Why a word is not legal.
    WordFault {
        Plural = "plural",
        Inflected = "inflected",
        ProperName = "proper_name",
        NotANoun = "not_a_noun",
        Unknown = "unknown",
        Alphabet = "alphabet",
        Length = "length",
    }
}

/// One thing that is wrong with a sheet or an answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Flaw {
    pub code: Violation,
    /// The cells concerned, if any.
    pub cells: Vec<String>,
    /// The places of a word that are concerned, from 1.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub positions: Vec<u8>,
    pub message: String,
    /// What `message` is rendered from.
    #[serde(rename = "params", serialize_with = "crate::base::params::serialize")]
    #[schema(schema_with = crate::base::params::schema)]
    pub(crate) data: Message,
}

impl Flaw {
    pub(crate) fn new(code: Violation, message: impl Into<Message>) -> Self {
        let data = message.into();
        Self { code, cells: Vec::new(), positions: Vec::new(), message: data.to_string(), data }
    }
}

impl Translate for Flaw {
    fn translate(&mut self, locale: Locale) {
        self.message = self.data.render(&locale);
    }
}

/// A refused request or an unusable input. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}")]
#[non_exhaustive]
pub struct Refusal {
    pub code: Code,
    /// The cause, and what to do about it.
    pub detail: String,
    /// With `illegal_fleet`: everything that is wrong.
    pub violations: Vec<Flaw>,
    /// With `illegal_word`.
    pub reason: Option<WordFault>,
    /// With `rate_limited` and `unavailable`: the seconds to wait.
    pub retry_after: Option<u32>,
    /// What `detail` is rendered from.
    pub(crate) data: Message,
    /// Boxed, because few refusals have one and every `Result` would grow by its size.
    pub(crate) place: Option<Box<Place>>,
}

/// Where in a larger input the cause of a refusal lies, so that a page can point there in its own words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    /// The path of a JSON field, such as `players[0].sheet`.
    pub field: Option<String>,
    /// A move of a record, from 1.
    pub move_number: Option<usize>,
    /// A line of the text, from 1.
    pub line: Option<usize>,
    /// What is wrong there, without the words that `detail` adds to name the place.
    pub data: Message,
}

messages! {
    /// How a refusal names its place.
    PlaceName {
        Move { number: MoveNumber };
        Field { path: FieldPath };
        UnreadableField { path: FieldPath, cause: Message };
    }
}

impl<T: Coded<Code>> From<T> for Refusal {
    fn from(message: T) -> Self {
        Self::new(message.code(), message)
    }
}

impl Translate for Refusal {
    fn translate(&mut self, locale: Locale) {
        self.detail = self.data.render(&locale);
        self.violations.iter_mut().for_each(|flaw| flaw.translate(locale));
    }
}

impl Refusal {
    pub(crate) fn new(code: Code, message: impl Into<Message>) -> Self {
        let data = message.into();
        Self {
            code,
            detail: data.to_string(),
            violations: Vec::new(),
            reason: None,
            retry_after: None,
            data,
            place: None,
        }
    }

    /// The same refusal with another message.
    pub(crate) fn saying(self, message: impl Into<Message>) -> Self {
        let data = message.into();
        Self { detail: data.to_string(), data, ..self }
    }

    /// Starts the message with the name of a place. This changes only the text: code that needs the location reads the
    /// field `place`.
    pub(crate) fn within(self, place: impl Into<Message>) -> Self {
        let cause = self.data.clone();
        self.saying(Phrase::Located { place: place.into(), cause })
    }

    /// Notes the move of a record, and names it in `detail`.
    pub(crate) fn in_move(mut self, number: usize) -> Self {
        self.place_mut().move_number = Some(number);
        self.within(PlaceName::Move { number: MoveNumber(u32::try_from(number).unwrap_or(u32::MAX)) })
    }

    /// Records the field, and leaves `detail` as it is. A field that was recorded before is treated as nested in this
    /// one.
    pub(crate) fn in_field(mut self, path: impl std::fmt::Display) -> Self {
        let field = &mut self.place_mut().field;
        *field = Some(field.as_ref().map_or_else(|| path.to_string(), |inner| format!("{path}.{inner}")));
        self
    }

    /// Notes the line, and leaves `detail` as it is.
    pub(crate) fn in_line(mut self, line: usize) -> Self {
        self.place_mut().line = Some(line);
        self
    }

    /// A sheet that cannot be read, and why.
    pub(crate) fn unreadable_field(path: String, cause: impl Into<Message>) -> Self {
        let cause = cause.into();
        let refusal = Self::new(Code::InvalidRequest, cause.clone()).in_field(&path);
        refusal.saying(PlaceName::UnreadableField { path: FieldPath(path), cause })
    }

    fn place_mut(&mut self) -> &mut Place {
        self.place.get_or_insert_with(|| {
            Box::new(Place { field: None, move_number: None, line: None, data: self.data.clone() })
        })
    }

    pub(crate) fn retry_after(self, seconds: u32) -> Self {
        Self { retry_after: Some(seconds), ..self }
    }
}

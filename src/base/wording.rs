//! The parameters of messages, and the `Wording` trait, with which a page replaces the default words.

use fluent_bundle::FluentValue;

use super::message::{Message, Phrase};
use super::{Locale, typed};

/// A page's own words for things. Where a method returns `None`, the default words are used.
pub trait Wording {
    fn locale(&self) -> Locale;

    /// Stands for "seat 0". It is used as it is, even at the start of a sentence.
    fn seat(&self, _number: u8) -> Option<String> {
        None
    }

    /// Stands for "move 3" of a record, counted from 1.
    fn move_name(&self, _number: u32) -> Option<String> {
        None
    }

    /// Whether a code such as `false_answer` is put into words. English readers of the API are shown the code itself.
    fn spells_out_codes(&self) -> bool {
        self.locale() != Locale::English
    }

    /// Stands for the path of a JSON field, with its backticks.
    fn field(&self, _path: &str) -> Option<String> {
        None
    }

    /// A message to show instead of this one. It is also called for each message nested in another.
    fn replace(&self, _message: &Message) -> Option<Message> {
        None
    }
}

/// The words of the API and of the command line.
impl Wording for Locale {
    fn locale(&self) -> Locale {
        *self
    }
}

/// Something that holds messages as English text.
pub trait Translate {
    /// Writes them again in this language.
    fn translate(&mut self, locale: Locale);

    /// The same, with its messages in this language.
    #[must_use]
    fn translated(mut self, locale: Locale) -> Self
    where
        Self: Sized,
    {
        self.translate(locale);
        self
    }
}

/// The value of one parameter of a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Param {
    Number(i128),
    /// Text that is safe to show and the same in every language, such as a cell.
    Text(String),
    /// A user's own text, as it was sent.
    Quoted(String),
    Seat(u8),
    Move(u32),
    Code(&'static str),
    Field(String),
    Flag(bool),
    /// A value that a client gets as JSON, and a reader as `words`.
    Worded {
        value: serde_json::Value,
        words: Message,
    },
    Message(Message),
    List(Vec<Param>),
    Sentences(Vec<Param>),
}

impl Param {
    /// The Fluent variables of this parameter. A seat or a move also gets its name with a capital, as `$Seat` beside
    /// `$seat`, for the start of a sentence.
    pub(super) fn variables(&self, name: &str, wording: &dyn Wording) -> Vec<(String, FluentValue<'static>)> {
        let said = |starts_sentence| FluentValue::from(self.render(wording, starts_sentence));
        match *self {
            // Only a number chooses a plural form, but Fluent would round a very large one.
            Self::Number(number) if let Ok(number) = i32::try_from(number) => vec![(name.to_owned(), number.into())],
            Self::Seat(_) | Self::Move(_) => vec![(name.to_owned(), said(false)), (capitalised(name), said(true))],
            _ => vec![(name.to_owned(), said(false))],
        }
    }

    fn render(&self, wording: &dyn Wording, starts_sentence: bool) -> String {
        let phrase = |phrase: Phrase| Message::from(phrase).render(wording);
        let cased = |text: String| if starts_sentence { capitalised(&text) } else { text };
        let each = |items: &[Self]| items.iter().map(|item| item.render(wording, false)).collect::<Vec<_>>();
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
            Self::Quoted(text) => typed::quoted(text),
            &Self::Seat(number) => wording.seat(number).unwrap_or_else(|| cased(phrase(Phrase::Seat { number }))),
            &Self::Move(number) => cased(wording.move_name(number).unwrap_or_else(|| phrase(Phrase::Move { number }))),
            &Self::Code(code) => match Message::of_code(code) {
                words if wording.spells_out_codes() && wording.locale().has(words.id()) => words.render(wording),
                _ => code.to_owned(),
            },
            Self::Flag(flag) => flag.to_string(),
            Self::Field(path) => {
                wording.field(path).unwrap_or_else(|| phrase(Phrase::Field { path: typed::excerpt(path) }))
            }
            Self::Message(message) | Self::Worded { words: message, .. } => message.render(wording),
            Self::List(items) => each(items).join(", "),
            Self::Sentences(items) => each(items).join(" "),
        }
    }
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// A type that a message can have as a parameter.
pub trait ToParam {
    fn to_param(&self) -> Param;
}

/// A user's own text. It is shown in quotes, shortened, and with its control characters spelled out.
#[derive(Clone, Debug)]
pub struct Quoted(pub String);

impl<T: ToString + ?Sized> From<&T> for Quoted {
    fn from(text: &T) -> Self {
        Self(text.to_string())
    }
}

/// The path of a JSON field, such as `players[0].sheet`.
#[derive(Clone, Debug)]
pub struct FieldPath(pub String);

/// The name of a value on the wire, for one whose type is not at hand.
#[derive(Clone, Copy, Debug)]
pub struct WireName(pub &'static str);

/// A move of a record, counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct MoveNumber(pub u32);

/// Whole sentences, which follow each other without the commas of a list.
#[derive(Clone, Debug)]
pub struct Sentences(pub Vec<Message>);

macro_rules! to_param {
    ($($($type:ty),+ => |$value:ident| $param:expr;)+) => {$($(
        impl ToParam for $type {
            fn to_param(&self) -> Param {
                let $value = self;
                $param
            }
        }
    )+)+};
}

to_param! {
    u8, u32, i32, u64, i64, usize => |number| Param::Number(*number as i128);
    bool => |flag| Param::Flag(*flag);
    String, str, char => |text| Param::Text(text.to_string());
    Quoted => |text| Param::Quoted(text.0.clone());
    FieldPath => |path| Param::Field(path.0.clone());
    WireName => |name| Param::Code(name.0);
    MoveNumber => |number| Param::Move(number.0);
    Sentences => |sentences| Param::Sentences(sentences.0.iter().map(ToParam::to_param).collect());
}

impl<T: ToParam> ToParam for Vec<T> {
    fn to_param(&self) -> Param {
        Param::List(self.iter().map(ToParam::to_param).collect())
    }
}

impl<T: ToParam + ?Sized> ToParam for &T {
    fn to_param(&self) -> Param {
        T::to_param(self)
    }
}

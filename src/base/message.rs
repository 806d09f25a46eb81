//! Everything that the program says to a user, as data.
//!
//! Each topic declares an enum with [`messages!`], next to the code that uses it. A variant holds typed parameters,
//! and its English stands beside it. [`Message::render`] is the one way from there to text.

use std::any::Any;
use std::fmt::{self, Debug};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::wording::{DefaultWording, Param, Sentences, ToParam, Wording};

/// Declares the messages of one topic.
///
/// ```text
/// messages! {
///     /// Messages with a code, which can stand for a whole refusal.
///     TurnRefusal: Code {
///         OutOfTurn { seat: Seat } => NotYourTurn, "{seat:#} must wait.";
///     }
///     /// Messages without one.
///     Advice {
///         PlayOn => "Play on.";
///     }
/// }
/// ```
///
/// The text is a format string that must use every parameter, and `:#` marks one that starts a sentence. The type of
/// a parameter implements [`ToParam`], as every topic does, so a message can hold another.
macro_rules! messages {
    () => {};
    (
        $(#[$attribute:meta])*
        $topic:ident: $codes:ty {
            $($(#[$doc:meta])* $variant:ident $({ $($name:ident: $type:ty),+ })? => $code:ident, $text:literal;)+
        }
        $($rest:tt)*
    ) => {
        $crate::base::messages! {
            $(#[$attribute])*
            $topic { $($(#[$doc])* $variant $({ $($name: $type),+ })? => $text;)+ }
            $($rest)*
        }

        impl $crate::base::Coded<$codes> for $topic {
            fn code(&self) -> $codes {
                match self {
                    $(Self::$variant { .. } => <$codes>::$code,)+
                }
            }
        }
    };
    (
        $(#[$attribute:meta])*
        $topic:ident {
            $($(#[$doc:meta])* $variant:ident $({ $($name:ident: $type:ty),+ })? => $text:literal;)+
        }
        $($rest:tt)*
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug)]
        pub enum $topic {
            $($(#[$doc])* $variant $({ $($name: $type),+ })?,)+
        }

        impl $crate::base::Topic for $topic {
            fn id(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => concat!(stringify!($topic), ".", stringify!($variant)),)+
                }
            }

            fn params(&self) -> Vec<(&'static str, $crate::base::Param)> {
                match self {
                    $(Self::$variant $({ $($name),+ })? => {
                        vec![$($((stringify!($name), $crate::base::ToParam::to_param($name))),+)?]
                    })+
                }
            }

            fn english(&self, _wording: &dyn $crate::base::Wording) -> String {
                match self {
                    $(Self::$variant $({ $($name),+ })? => std::fmt::format(format_args!(
                        $text $($(, $name = $crate::base::ToParam::to_param($name).display(_wording))+)?
                    )),)+
                }
            }
        }

        impl $crate::base::ToParam for $topic {
            fn to_param(&self) -> $crate::base::Param {
                $crate::base::Param::Message(Clone::clone(self).into())
            }
        }

        $crate::base::messages! { $($rest)* }
    };
}
pub(crate) use messages;

/// An enum of messages. [`messages!`] implements it.
pub trait Topic: Any + Debug + Send + Sync + RefUnwindSafe {
    /// The names of the enum and of the variant, like `PlayRefusal.NotYourTurn`.
    fn id(&self) -> &'static str;
    fn params(&self) -> Vec<(&'static str, Param)>;
    fn english(&self, wording: &dyn Wording) -> String;
}

/// A topic in which each message has a stable code.
pub trait Coded<Code>: Topic {
    fn code(&self) -> Code;
}

/// A message of any topic. Its `Display` is the default English.
#[derive(Clone, Debug)]
pub struct Message(Arc<dyn Topic>);

messages! {
    /// The words and the punctuation that all topics share.
    Phrase {
        Seat { number: u8 } => "seat {number}";
        Move { number: u32 } => "move {number}";
        Field { path: String } => "`{path}`";
        Located { place: Message, cause: Message } => "{place}: {cause}";
        Sentences { sentences: Sentences } => "{sentences}";
    }
}

impl Message {
    /// Joins whole sentences into one message.
    pub fn sentences(sentences: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Phrase::Sentences { sentences: Sentences(sentences.into_iter().map(Into::into).collect()) }.into()
    }

    pub fn render(&self, wording: &dyn Wording) -> String {
        wording.replace(self).as_ref().unwrap_or(self).0.english(wording)
    }

    pub fn id(&self) -> &'static str {
        self.0.id()
    }

    pub fn params(&self) -> Vec<(&'static str, Param)> {
        self.0.params()
    }

    /// The variant, if this message is of the topic `T`.
    pub fn get<T: Topic>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// The first message of the topic `T`, be it this one or one inside it.
    pub fn find<T: Topic + Clone>(&self) -> Option<T> {
        fn inside<T: Topic + Clone>(param: &Param) -> Option<T> {
            match param {
                Param::Message(message) => message.find(),
                Param::List(items) | Param::Sentences(items) => items.iter().find_map(inside),
                _ => None,
            }
        }
        self.get().cloned().or_else(|| self.params().iter().find_map(|(_, param)| inside(param)))
    }
}

impl<T: Topic> From<T> for Message {
    fn from(message: T) -> Self {
        Self(Arc::new(message))
    }
}

impl ToParam for Message {
    fn to_param(&self) -> Param {
        Param::Message(self.clone())
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id() && self.params() == other.params()
    }
}

impl Eq for Message {}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(&DefaultWording))
    }
}

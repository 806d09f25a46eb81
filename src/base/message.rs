//! Everything that the program says to a user, as data.
//!
//! Each topic declares an enum with [`messages!`], next to the code that uses it, and a variant holds typed parameters.
//! The words are in `src/locales`, one Fluent file for each language. [`Message::render`] leads from one to the other.

use std::any::Any;
use std::fmt::{self, Debug};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::Locale;
use super::wording::{Param, Sentences, ToParam, Wording};

/// Declares the messages of one topic.
///
/// ```text
/// messages! {
///     /// Messages with a code, which can stand for a whole refusal.
///     TurnRefusal: Code {
///         OutOfTurn { seat: Seat } => NotYourTurn;
///     }
///     /// Messages without one.
///     Advice {
///         PlayOn;
///     }
/// }
/// ```
///
/// The first of these is `TurnRefusal-OutOfTurn` in the Fluent files. The type of a parameter implements [`ToParam`], as
/// every topic does, so a message can hold another.
macro_rules! messages {
    () => {};
    (
        $(#[$attribute:meta])*
        $topic:ident: $codes:ty {
            $($(#[$doc:meta])* $variant:ident $({ $($name:ident: $type:ty),+ })? => $code:ident;)+
        }
        $($rest:tt)*
    ) => {
        $crate::base::messages! {
            $(#[$attribute])*
            $topic { $($(#[$doc])* $variant $({ $($name: $type),+ })?;)+ }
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
            $($(#[$doc:meta])* $variant:ident $({ $($name:ident: $type:ty),+ })?;)+
        }
        $($rest:tt)*
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug)]
        pub enum $topic {
            $($(#[$doc])* $variant $({ $($name: $type),+ })?,)+
        }

        impl $crate::base::Topic for $topic {
            fn id(&self) -> &str {
                match self {
                    $(Self::$variant { .. } => concat!(stringify!($topic), "-", stringify!($variant)),)+
                }
            }

            fn params(&self) -> Vec<(&'static str, $crate::base::Param)> {
                match self {
                    $(Self::$variant $({ $($name),+ })? => {
                        vec![$($((stringify!($name), $crate::base::ToParam::to_param($name))),+)?]
                    })+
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

/// A message that no code needs to tell from others, such as a heading: `text!("game-step", seq = 3, last = 9)`.
macro_rules! text {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::base::Message::named($id, vec![$((stringify!($name), $crate::base::ToParam::to_param(&$value))),*])
    };
}
pub(crate) use text;

/// What a message is made from. [`messages!`] implements it.
pub trait Topic: Any + Debug + Send + Sync + RefUnwindSafe {
    /// The message's name in the Fluent files.
    fn id(&self) -> &str;
    fn params(&self) -> Vec<(&'static str, Param)>;
}

#[derive(Debug)]
struct Named {
    id: String,
    params: Vec<(&'static str, Param)>,
}

impl Topic for Named {
    fn id(&self) -> &str {
        &self.id
    }

    fn params(&self) -> Vec<(&'static str, Param)> {
        self.params.clone()
    }
}

/// A topic in which each message has a stable code.
pub trait Coded<Code>: Topic {
    fn code(&self) -> Code;
}

/// A message of any topic. Its `Display` is in English.
#[derive(Clone, Debug)]
pub struct Message(Arc<dyn Topic>);

messages! {
    /// The words and the punctuation that all topics share.
    Phrase {
        Seat { number: u8 };
        Move { number: u32 };
        Field { path: String };
        Verbatim { text: String };
        Located { place: Message, cause: Message };
        Sentences { sentences: Sentences };
    }
}

impl Message {
    /// Prefer [`text!`], whose ids a test can check against the Fluent files.
    pub fn named(id: impl Into<String>, params: Vec<(&'static str, Param)>) -> Self {
        Named { id: id.into(), params }.into()
    }

    /// The words for a code such as `false_answer`.
    pub fn of_code(code: &str) -> Self {
        Self::named(format!("code-{code}"), Vec::new())
    }

    /// Text that is the same in every language.
    pub fn verbatim(text: impl Into<String>) -> Self {
        Phrase::Verbatim { text: text.into() }.into()
    }

    /// Joins whole sentences into one message.
    pub fn sentences(sentences: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Phrase::Sentences { sentences: Sentences(sentences.into_iter().map(Into::into).collect()) }.into()
    }

    pub fn render(&self, wording: &dyn Wording) -> String {
        let replaced = wording.replace(self);
        let message = replaced.as_ref().unwrap_or(self);
        let params = message.params();
        wording.locale().format(message.id(), params.iter().flat_map(|(name, param)| param.variables(name, wording)))
    }

    pub fn id(&self) -> &str {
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
        formatter.write_str(&self.render(&Locale::English))
    }
}

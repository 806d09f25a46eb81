//! Enums whose values are names on the wire.

use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type, extensions::ExtensionsBuilder};

use super::{Message, Quoted, messages};

/// Declares an enum together with its wire names.
macro_rules! named {
    (
        $(#[doc = $doc:literal])+
        $name:ident { $($(#[$attribute:meta])* $variant:ident = $text:literal,)+ }
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$attribute])* #[serde(rename = $text)] $variant,)+
        }

        impl $name {
            /// Every value that this release knows.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name on the wire.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.as_str())
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                let known = Self::ALL.iter().copied().find(|value| value.as_str() == text);
                known.ok_or_else(|| $crate::base::none_of(text, &[$($text),+]))
            }
        }

        impl $crate::base::ToParam for $name {
            fn to_param(&self) -> $crate::base::Param {
                $crate::base::Param::Code(self.as_str())
            }
        }

        impl utoipa::PartialSchema for $name {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                $crate::base::open_set(concat!($($doc),+), &[$($text),+])
            }
        }

        impl utoipa::ToSchema for $name {}
    };
}
pub(crate) use named;

messages! {
    /// Why a text is not the name of a value.
    NameError {
        Unknown { text: Quoted, known: Vec<&'static str> };
    }
}

pub(crate) fn none_of(text: &str, known: &[&'static str]) -> String {
    Message::from(NameError::Unknown { text: text.into(), known: known.to_vec() }).to_string()
}

/// A string schema that lists its values without `enum`, so that a new value breaks no generated client.
pub(crate) fn open_set(description: &str, values: &[&str]) -> RefOr<Schema> {
    ObjectBuilder::new()
        .schema_type(Type::String)
        .description(Some(format!("{} Values: `{}`.", description.trim(), values.join("`, `"))))
        .examples(values.first().copied())
        .extensions(Some(ExtensionsBuilder::new().add("x-extensible-enum", values).build()))
        .into()
}

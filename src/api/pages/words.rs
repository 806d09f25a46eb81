//! How a template speaks its reader's language: a `Message` in it is written in that language, and links carry it on.

use std::fmt::{self, Write};

use askama::{DynTemplate, FastWritable, Values};

use crate::api::ApiResult;
use crate::api::language::{Lang, PARAMETER};
use crate::api::messages::ServerFailure;
pub(crate) use crate::base::text;
use crate::base::{Locale, Message};

const KEY: &str = "lang";

/// The language's tag.
pub const LOCALE: LangPart = LangPart::Tag;
/// Ends an address that has no query.
pub const LANG: LangPart = LangPart::Parameter('?');
/// Ends a query.
pub const AND_LANG: LangPart = LangPart::Parameter('&');

pub enum LangPart {
    Tag,
    /// It is empty unless the page's own address names the language.
    Parameter(char),
}

pub fn render(page: &dyn DynTemplate, lang: Lang) -> ApiResult<String> {
    let values: (&str, &dyn std::any::Any) = (KEY, &lang);
    Ok(page.dyn_render_with_values(&values).map_err(|error| ServerFailure::Page { cause: error.to_string() })?)
}

fn lang_in(values: &dyn Values) -> askama::Result<Lang> {
    askama::get_value(values, KEY).copied()
}

impl FastWritable for Message {
    fn write_into(&self, page: &mut dyn Write, values: &dyn Values) -> askama::Result<()> {
        Ok(page.write_str(&self.render(&lang_in(values)?.locale))?)
    }
}

impl FastWritable for LangPart {
    fn write_into(&self, page: &mut dyn Write, values: &dyn Values) -> askama::Result<()> {
        let Lang { locale, is_in_address } = lang_in(values)?;
        Ok(match self {
            Self::Tag => write!(page, "{locale}"),
            Self::Parameter(joiner) if is_in_address => write!(page, "{joiner}{PARAMETER}={locale}"),
            Self::Parameter(_) => Ok(()),
        }?)
    }
}

/// Askama asks for this, but never calls it on a type that is `FastWritable`.
impl fmt::Display for LangPart {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Err(fmt::Error)
    }
}

/// Each language, with its own name for itself.
pub fn languages() -> Vec<(Locale, String)> {
    Locale::ALL.iter().map(|locale| (*locale, text!("site-language").render(locale))).collect()
}

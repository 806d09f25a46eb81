//! The basic types that every layer shares: ids, messages, refusals, and reading JSON and typed text. There is no I/O
//! here.

mod ids;
pub mod json;
pub mod json_error;
mod locale;
mod message;
mod named;
pub mod params;
mod refusal;
mod tree;
pub mod typed;
mod wording;

pub use ids::{AccountId, CredentialId, GameId, GroupId, SeekId, TournamentId, WebhookId};
pub use locale::Locale;
pub use message::{Coded, Message, Phrase, Topic};
pub(crate) use message::{messages, text};
pub(crate) use named::{named, none_of, open_set};
pub(crate) use refusal::Place;
pub use refusal::{Code, Flaw, PlaceName, Refusal, Violation, WordFault};
pub use tree::StrictJson;
pub use wording::{FieldPath, MoveNumber, Param, Quoted, ToParam, Translate, WireName, Wording, capitalised};

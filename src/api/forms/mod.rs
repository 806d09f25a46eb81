//! What the forms of `/check` share: the fields that a browser sends, their labels, and moves typed one to a line.

mod form;
mod label;
mod messages;
mod moves;
mod typed_game;

pub use form::{Form, text_of};
pub use label::Label;
pub use messages::{FormPlace, FormRefusal};
pub use moves::{MoveLines, SKIPPED};
pub use typed_game::{PossibleSlip, TypedGame};

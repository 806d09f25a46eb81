//! The life cycle of a game, its log, the dispute procedure and the audit, written once for every game. Pure.
//!
//! The log is the truth: [`State`] is a fold of it, and holds no secret. A [`Table`] adds the unopened sheets, and
//! turns commands into events through the same clerk that the audit runs again.

pub mod audit;
mod clerk;
mod clock;
mod commands;
mod conduct;
mod contest;
mod event;
mod judge;
pub mod kinds;
mod lifecycle;
pub mod messages;
mod procedure;
pub mod receipt;
pub(crate) mod seal;
mod state;
mod table;
mod terms;
#[cfg(test)]
mod tests;
mod time;
#[cfg(feature = "proofs")]
pub mod tlog;

pub use clock::{Clocks, TimeControl};
pub use commands::{Command, CommonCommand, Exclusions, SEARCH_STEPS};
pub use contest::Contest;
pub use event::{AbortReason, DeclineReason, FORMAT, Pattern};
pub use judge::Finding;
pub use lifecycle::{Aborted, Awaited, ClaimStatus, Lifecycle, Status};
pub use procedure::{Step, StepCode};
pub use state::{State, Turn};
pub use table::{Changes, HandIn, HeldSheet, Table};
pub use terms::{Mode, Players, Terms, UnratedReason};
pub use time::{Outage, Time};

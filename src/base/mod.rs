//! The vocabulary that every layer shares. Pure.

pub mod json;
mod named;
mod refusal;
mod tree;
pub mod typed;

pub(crate) use named::{named, open_set};
pub(crate) use refusal::Place;
pub use refusal::{Code, Flaw, Refusal, Violation, WordFault};
pub use tree::Tree;

//! Tests over real HTTP and a real Postgres. They are one program, so that it is linked once.

// Helpers outside `#[test]` functions fail the test in the same way.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod backups;
mod battleship;
mod examples;
mod faults;
mod limits;
mod outages;
mod readme;
mod support;
mod upkeep;

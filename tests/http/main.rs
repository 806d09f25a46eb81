//! Tests over real HTTP and a real Postgres. They are one program, so that it is linked once.

// Helpers outside `#[test]` functions fail the test in the same way.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod audit_command;
mod audits;
mod backups;
mod battleship;
mod committed_logs;
mod dispute_deadlines;
mod dispute_procedure;
mod examples;
mod faults;
mod limits;
mod outages;
mod paper_sheets;
mod peeking;
mod readme;
mod secrecy;
mod support;
mod upkeep;

//! Tests over real HTTP and a real Postgres. They are one program, so that it is linked once.

// Helpers outside `#[test]` functions fail the test in the same way.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod accounts;
mod api_tokens;
mod audit_command;
mod audits;
mod backups;
mod bad_input;
mod battleship;
mod check_page;
mod committed_logs;
mod common_faults;
mod deadlines;
mod deletion;
mod dispute_deadlines;
mod dispute_procedure;
mod examples;
mod faults;
mod finding;
mod games;
mod groups;
mod hangman;
mod house;
mod limits;
mod log;
mod managed;
mod migrations;
mod openapi;
mod operator;
mod outages;
mod pages;
mod paper_sheets;
mod peeking;
mod pictures;
mod program;
mod ranks;
mod ratings;
mod readme;
mod secrecy;
mod seeks;
mod streams;
mod support;
mod tournaments;
mod typing;
mod upkeep;

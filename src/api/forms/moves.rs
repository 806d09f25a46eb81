//! Moves as they are typed into a form, one to a line.

use serde_json::Value;

use super::Label;
use crate::base::{Message, Refusal, typed};

/// What people write for a missed turn.
pub const SKIPPED: [&str; 4] = ["skipped", "пропуск", "пропустил", "пропустив"];

/// This bounds the work done here. It is above a record's own limit on moves, so the referee refuses a longer text.
const MOST_LINES: usize = 2000;

/// The line of the form on which each move was typed. Blank lines make line numbers differ from move numbers.
pub struct MoveLines {
    label: Label,
    lines: Vec<usize>,
}

/// Reads the words of one line as a record's move.
type ReadMove = fn(&[&str]) -> Result<Value, Refusal>;

impl MoveLines {
    /// Reads each line that is not blank as a move. Returns the moves too, as a record lists them.
    pub fn read(label: Label, text: &str, read_move: ReadMove) -> Result<(Self, Vec<Value>), Refusal> {
        Self::read_spelled(label, text, typed::plain, read_move)
    }

    /// Like `read`, for a game that has its own way to put a line into lower case.
    pub fn read_spelled(
        label: Label,
        text: &str,
        plain: impl Fn(&str) -> String,
        read_move: impl Fn(&[&str]) -> Result<Value, Refusal>,
    ) -> Result<(Self, Vec<Value>), Refusal> {
        let filled = (1..)
            .zip(text.lines())
            .map(|(number, line)| (number, plain(&line.replace('\t', " "))))
            .filter(|(_, line)| !line.is_empty());
        let read_line = |(number, line): (usize, String)| {
            let words = line.split([' ', ',', ':', ';']).map(|word| word.trim_end_matches(['.', '!']));
            let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
            read_move(&words).map(|made| (number, made)).map_err(|refusal| refusal.within(label.line(number)))
        };
        let (lines, moves) = filled.take(MOST_LINES).map(read_line).collect::<Result<_, _>>()?;
        Ok((Self { label, lines }, moves))
    }

    /// Like `line 5 of “Shots”`, for a move that is counted from 1.
    pub fn place(&self, move_number: usize) -> Option<Message> {
        Some(self.label.line(*self.lines.get(move_number.checked_sub(1)?)?))
    }
}

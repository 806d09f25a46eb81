//! An audit as text for people.

use std::fmt::{self, Formatter};

use super::{Audit, Drawing, Signature};

impl fmt::Display for Audit {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for line in self.title.as_deref().into_iter().chain([self.heading()]).chain(self.warning()) {
            writeln!(out, "{line}")?;
        }
        let faults = self.faults.iter().map(|fault| format!("{}, event {}: {}", fault.code, fault.seq, fault.message));
        section(out, "Faults in the log", faults)?;
        for Drawing { seat, text, .. } in &self.drawings {
            section(out, &format!("Sheet of seat {seat}"), text.lines().map(str::to_owned))?;
        }
        let findings = self.findings.iter().map(|finding| {
            let place = finding.seq.map(|seq| format!(", event {seq}"));
            let place = place.or(finding.move_number.map(|number| format!(", move {number}"))).unwrap_or_default();
            format!("seat {}, {}{place}: {}", finding.seat, finding.code, finding.message)
        });
        section(out, "Findings", findings)?;
        let steps = self.steps.iter().map(|step| match step.rule {
            Some(rule) => format!("step {rule}: {}", step.message),
            None => format!("note: {}", step.message),
        });
        section(out, "Ruling", steps)?;
        writeln!(out)?;
        for seat in &self.seats {
            let cause = seat.doubt.map(|doubt| format!(", because {}", doubt.cause())).unwrap_or_default();
            writeln!(out, "Seat {}: {}{cause}", seat.seat, seat.verdict)?;
        }
        match (self.result, self.is_final) {
            (Some(result), true) => write!(out, "Result: {result}"),
            (Some(result), false) => write!(out, "Provisional result: {result}"),
            (None, true) => write!(out, "No result."),
            (None, false) if !self.intact => write!(out, "No result follows from this log."),
            (None, false) => write!(out, "No result yet: the game is unfinished."),
        }
    }
}

impl Audit {
    pub(crate) const fn heading(&self) -> &'static str {
        match (self.intact, self.signature) {
            _ if self.of_record => "Record of a game played elsewhere.",
            (false, _) => "The log is NOT intact.",
            (true, Signature::Valid) => "The log is intact, and its signature is valid.",
            (true, _) => "The log is intact, but its signature was not checked.",
        }
    }

    /// For a log that no checked signature vouches for.
    pub(crate) fn warning(&self) -> Option<&'static str> {
        (!self.of_record && self.signature == Signature::Unchecked).then_some(
            "Warning: without a checked signature, anyone could have written this log. Blame nobody until it has been \
             checked against the keys of the server that it came from.",
        )
    }
}

fn section(out: &mut Formatter<'_>, title: &str, lines: impl Iterator<Item = String>) -> fmt::Result {
    let mut lines = lines.peekable();
    if lines.peek().is_some() {
        writeln!(out, "\n{title}")?;
    }
    lines.try_for_each(|line| writeln!(out, "  {line}"))
}

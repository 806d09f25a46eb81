//! An audit, explained.

use askama::Template;

use crate::api::wording::Names;
use crate::referee::audit::{Audit, Verdict};
use crate::referee::{Finding, Step};

#[derive(Template)]
#[template(path = "verdict.html")]
pub struct Explained {
    pub audit: Audit,
    pub names: Names,
    /// It stands on the game's own page, so a finding can lead to its event.
    pub linked: bool,
}

impl Explained {
    /// Each seat's name, verdict, and that in words.
    fn seats(&self) -> Vec<(&str, Verdict, &'static str)> {
        let said = |verdict| match verdict {
            Verdict::Clean => "nothing found",
            Verdict::Violated => "broke the rules",
            Verdict::Unverified => "unverified, as the sheet is not open",
        };
        self.audit.seats.iter().map(|seat| (self.names[seat.seat].as_str(), seat.verdict, said(seat.verdict))).collect()
    }

    fn charge(&self, finding: &Finding) -> String {
        format!("{}: {}", self.names[finding.seat], finding.code.as_str().replace('_', " "))
    }

    /// A step's message names seats and codes, and people want names and words.
    fn retold(&self, step: &Step) -> String {
        self.names.iter().fold(step.message.replace('_', " "), |text, (seat, name)| {
            text.replace(&format!("Seat {seat}"), name).replace(&format!("seat {seat}"), name)
        })
    }
}

//! An audit as a page shows it.

use askama::Template;

use super::retelling::PageWording;
use crate::api::forms::MoveLines;
use crate::api::wording::Names;
use crate::base::Message;
use crate::referee::Finding;
use crate::referee::audit::{Audit, SeatVerdict, Signature, Verdict};

#[derive(Template)]
#[template(path = "verdict.html")]
pub struct Explained {
    pub audit: Audit,
    pub names: Names,
    /// Set on the game's own page, where a finding can lead to its event.
    pub last_event: Option<u32>,
    /// Set for a game that was typed into a form.
    pub move_lines: Option<MoveLines>,
}

/// Why a log should not be believed. A page shows it before anything that rests on the log.
#[derive(Template)]
#[template(path = "warning.html")]
pub struct Warning<'a> {
    audit: &'a Audit,
}

impl Warning<'_> {
    fn is_unchecked(&self) -> bool {
        !self.audit.of_record && self.audit.signature == Signature::Unchecked
    }
}

impl Explained {
    pub const fn warning(&self) -> Warning<'_> {
        Warning { audit: &self.audit }
    }

    /// Each seat's name, its verdict, and the verdict in words.
    fn seats(&self) -> Vec<(&str, Verdict, String)> {
        let said = |seat: &SeatVerdict| match (seat.doubt, seat.verdict) {
            (Some(doubt), _) => format!("unverified, as {}", doubt.cause()),
            (None, Verdict::Violated) => "broke the rules".to_owned(),
            (None, _) => "nothing found".to_owned(),
        };
        self.audit.seats.iter().map(|seat| (self.names[seat.seat].as_str(), seat.verdict, said(seat))).collect()
    }

    fn charge(&self, finding: &Finding) -> String {
        format!("{}: {}", self.names[finding.seat], finding.code.as_str().replace('_', " "))
    }

    /// Where the finding shows, which is also the text of its link.
    fn place(&self, finding: &Finding) -> Option<String> {
        let in_record = |number: u32| {
            let line = self.move_lines.as_ref().and_then(|lines| lines.place(number as usize));
            line.map_or_else(|| format!("move {number}"), |line| line.to_string())
        };
        let on_sheet = || is_ringed(finding).then(|| "ringed on the sheet".to_owned());
        finding.seq.map(|seq| format!("event {seq}")).or(finding.move_number.map(in_record)).or_else(on_sheet)
    }

    fn address(&self, finding: &Finding) -> Option<String> {
        let target = if is_ringed(finding) { format!("sheet-{}", finding.seat) } else { "board".to_owned() };
        match self.last_event {
            Some(last) => Some(format!("?seq={}#{target}", finding.seq.unwrap_or(last))),
            None => is_ringed(finding).then(|| format!("#{target}")),
        }
    }

    /// The first cell or place that the finding rings, by the name that the picture gives to its ring.
    fn ring(&self, finding: &Finding) -> String {
        finding.cells.first().cloned().or(finding.positions.first().map(u8::to_string)).unwrap_or_default()
    }

    fn retold(&self, message: &Message) -> String {
        message.render(&PageWording { names: &self.names, move_lines: self.move_lines.as_ref() })
    }
}

fn is_ringed(finding: &Finding) -> bool {
    !finding.cells.is_empty() || !finding.positions.is_empty()
}

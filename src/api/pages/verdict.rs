//! An audit as a page shows it.

use askama::Template;

use super::retelling::PageWording;
use super::words::*;
use crate::api::forms::MoveLines;
use crate::api::wording::{self, Names};
use crate::base::{Locale, Message, Phrase};
use crate::games::Seat;
use crate::referee::Finding;
use crate::referee::audit::{Audit, SeatVerdict, Signature, Verdict};

#[derive(Template)]
#[template(path = "verdict.html")]
pub struct Explained {
    pub audit: Audit,
    /// Absent if the players are not known.
    pub names: Option<Names>,
    pub locale: Locale,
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

    fn name(&self, seat: Seat) -> String {
        self.names.as_ref().map_or_else(|| wording::seat_name(seat, self.locale), |names| names[seat].clone())
    }

    /// Each seat's name, its verdict, and the verdict in words.
    fn seats(&self) -> Vec<(String, Verdict, Message)> {
        let said = |seat: &SeatVerdict| match (seat.doubt, seat.verdict) {
            (Some(doubt), _) => text!("verdict-unverified", cause = doubt),
            (None, Verdict::Violated) => text!("verdict-violated"),
            (None, _) => text!("verdict-clean"),
        };
        self.audit.seats.iter().map(|seat| (self.name(seat.seat), seat.verdict, said(seat))).collect()
    }

    fn charge(&self, finding: &Finding) -> Message {
        text!("verdict-charge", who = self.name(finding.seat), violation = Message::of_code(finding.code.as_str()))
    }

    /// Where the finding shows, which is also the text of its link.
    fn place(&self, finding: &Finding) -> Option<Message> {
        let in_record = |number: u32| {
            let line = self.move_lines.as_ref().and_then(|lines| lines.place(number as usize));
            line.unwrap_or_else(|| Phrase::Move { number }.into())
        };
        let on_sheet = || is_ringed(finding).then(|| text!("verdict-ringed"));
        let in_log = finding.seq.map(|seq| text!("verdict-event", seq = seq));
        in_log.or(finding.move_number.map(in_record)).or_else(on_sheet)
    }

    /// The event to show, if the page has others, and the part of the page that the finding's link leads to.
    fn target(&self, finding: &Finding) -> Option<(Option<u32>, String)> {
        let part = if is_ringed(finding) { format!("sheet-{}", finding.seat) } else { "board".to_owned() };
        match self.last_event {
            Some(last) => Some((Some(finding.seq.unwrap_or(last)), part)),
            None => is_ringed(finding).then_some((None, part)),
        }
    }

    /// The first cell or place that the finding rings, by the name that the picture gives to its ring.
    fn ring(&self, finding: &Finding) -> String {
        finding.cells.first().cloned().or(finding.positions.first().map(u8::to_string)).unwrap_or_default()
    }

    fn retold(&self, message: &Message) -> String {
        message.render(&PageWording {
            locale: self.locale,
            names: self.names.as_ref(),
            move_lines: self.move_lines.as_ref(),
        })
    }
}

fn is_ringed(finding: &Finding) -> bool {
    !finding.cells.is_empty() || !finding.positions.is_empty()
}

//! An audit as text for people.

use std::fmt::{self, Display, Formatter};

use super::{Audit, Fault, FinalSheet, SeatVerdict, Signature};
use crate::base::{Message, MoveNumber};
use crate::referee::messages::ReportLine;
use crate::referee::{Finding, Step};

impl Display for Audit {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let said = |line: Message| line.render(&self.locale);
        for line in self.title.clone().into_iter().chain([self.heading()]).chain(self.warning()) {
            writeln!(out, "{}", said(line))?;
        }
        let mut section = |title: ReportLine, lines: Vec<Message>| {
            if !lines.is_empty() {
                writeln!(out, "\n{}", said(title.into()))?;
            }
            lines.into_iter().try_for_each(|line| writeln!(out, "  {}", said(line).trim_end()))
        };
        section(ReportLine::Faults, self.faults.iter().map(fault_line).collect())?;
        for FinalSheet { seat, lines, .. } in &self.drawings {
            section(ReportLine::Sheet { seat: *seat }, lines.clone())?;
        }
        section(ReportLine::Findings, self.findings.iter().map(finding_line).collect())?;
        section(ReportLine::Ruling, self.steps.iter().map(step_line).collect())?;
        writeln!(out)?;
        for seat in &self.seats {
            writeln!(out, "{}", said(verdict_line(*seat)))?;
        }
        said(self.result_line()).fmt(out)
    }
}

impl Audit {
    pub(crate) fn heading(&self) -> Message {
        Message::from(match (self.intact, self.signature) {
            _ if self.of_record => ReportLine::OfRecord,
            (false, _) => ReportLine::NotIntact,
            (true, Signature::Valid) => ReportLine::Signed,
            (true, _) => ReportLine::Unchecked,
        })
    }

    /// The warning that is shown for a log whose signature was not checked.
    pub(crate) fn warning(&self) -> Option<Message> {
        (!self.of_record && self.signature == Signature::Unchecked).then(|| ReportLine::UncheckedWarning.into())
    }

    fn result_line(&self) -> Message {
        Message::from(match (self.result, self.is_final) {
            (Some(result), true) => ReportLine::FinalResult { result },
            (Some(result), false) => ReportLine::ProvisionalResult { result },
            (None, true) => ReportLine::NoResult,
            (None, false) if !self.intact => ReportLine::NoResultFollows,
            (None, false) => ReportLine::NoResultYet,
        })
    }
}

fn fault_line(fault: &Fault) -> Message {
    ReportLine::Fault { code: fault.code, seq: fault.seq, message: fault.data.clone() }.into()
}

fn finding_line(finding: &Finding) -> Message {
    let (seat, code, message) = (finding.seat, finding.code, finding.data.clone());
    Message::from(match (finding.seq, finding.move_number) {
        (Some(seq), _) => ReportLine::FindingAtEvent { seat, code, seq, message },
        (None, Some(number)) => ReportLine::FindingAtMove { seat, code, number: MoveNumber(number), message },
        (None, None) => ReportLine::Finding { seat, code, message },
    })
}

fn step_line(step: &Step) -> Message {
    let message = step.data.clone();
    Message::from(match step.rule {
        Some(rule) => ReportLine::Step { rule, message },
        None => ReportLine::Note { message },
    })
}

fn verdict_line(SeatVerdict { seat, verdict, doubt }: SeatVerdict) -> Message {
    Message::from(match doubt {
        Some(reason) => ReportLine::VerdictWithReason { seat, verdict, reason },
        None => ReportLine::Verdict { seat, verdict },
    })
}

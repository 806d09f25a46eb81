//! Findings that a slip of typing could explain. The page asks about them once before it convicts anyone.

use sha2::{Digest, Sha256};

use super::labels::{FIELDS, Label, MASK};
use crate::base::Violation;
use crate::games::{BySeat, Sketch};
use crate::referee::Finding;
use crate::referee::audit::Audit;

/// "Was this a slip?"
pub struct Question {
    /// Where each doubt is, and what stands there.
    pub doubts: Vec<(String, String)>,
    /// The form sends this back as its answer. It is a digest of the input, so a changed input is asked about afresh.
    pub confirmation: String,
}

struct Slip {
    /// The field of the record that may be mistyped.
    path: String,
    label: Label,
    fact: String,
}

impl Question {
    /// `locate` tells the reader where a field is, from its path and its label. Nobody types a log, so a log raises no
    /// question.
    pub fn about(audit: &Audit, input: &str, locate: impl Fn(&str, &str) -> String) -> Option<Self> {
        let findings = audit.findings.iter().filter(|_| audit.of_record);
        let slips = findings.filter_map(|finding| possible_slip(audit, finding));
        let doubts: Vec<_> = slips.map(|slip| (locate(&slip.path, slip.label.text), slip.fact)).collect();
        (!doubts.is_empty()).then(|| Self { doubts, confirmation: digest(input) })
    }
}

fn possible_slip(audit: &Audit, Finding { seat, code, message, .. }: &Finding) -> Option<Slip> {
    match code {
        Violation::WrongSize | Violation::WrongCoordinates => {
            Some(Slip { path: format!("players[{seat}].sheet"), label: BySeat(FIELDS)[*seat], fact: message.clone() })
        }
        Violation::WrongPattern => {
            let (_, Sketch::Word(puzzle)) = audit.sketches().find(|(owner, _)| owner == seat)? else { return None };
            let (announced, actual) = (puzzle.opening_mask.chars().count(), puzzle.word.as_ref()?.chars().count());
            let fact = format!("The mask has {announced} places, and the word has {actual}.");
            (announced != actual).then(|| Slip { path: "pattern".to_owned(), label: MASK, fact })
        }
        _ => None,
    }
}

/// A browser rewrites line ends when it sends a form, so they are left out of the comparison.
fn digest(input: &str) -> String {
    hex::encode(&Sha256::digest(input.trim().replace('\r', ""))[..16])
}

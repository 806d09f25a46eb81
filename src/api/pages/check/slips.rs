//! Findings that a typing mistake could explain. The page asks about them once before it shows a verdict.

use sha2::{Digest, Sha256};

use crate::api::forms::PossibleSlip;
use crate::api::games::ApiGame;
use crate::base::Message;
use crate::referee::Finding;
use crate::referee::audit::Audit;
use crate::referee::kinds::{Kind, with_kind};

/// The question "Was this a slip of typing?".
pub struct Question {
    /// For each possible mistake: where it is, and what looks wrong there.
    pub doubts: Vec<(Message, Message)>,
    /// The form sends this back as its answer. It is a digest of the input, so a changed input is asked about afresh.
    pub confirmation: String,
}

impl Question {
    /// `locate` tells the reader where a field is, from its path and its label. Nobody types a log, so a log raises no
    /// question.
    pub fn about(audit: &Audit, input: &str, locate: impl Fn(&str, Message) -> Message) -> Option<Self> {
        let findings = audit.findings.iter().filter(|_| audit.of_record);
        let slips = findings.filter_map(|finding| possible_slip(audit, finding));
        let doubts: Vec<_> = slips.map(|slip| (locate(&slip.path, slip.label.text()), slip.fact)).collect();
        (!doubts.is_empty()).then(|| Self { doubts, confirmation: digest(input) })
    }
}

/// An audit does not say which game it is about, so every game is asked whether it knows the finding.
fn possible_slip(audit: &Audit, finding: &Finding) -> Option<PossibleSlip> {
    let sketch = audit.sketches().find(|&(owner, _)| owner == finding.seat).map(|(_, sketch)| sketch);
    Kind::ALL.iter().find_map(|&kind| with_kind!(kind, G => G::possible_slip(finding, sketch)))
}

/// A browser rewrites line ends when it sends a form, so they are left out of the comparison.
fn digest(input: &str) -> String {
    hex::encode(&Sha256::digest(input.trim().replace('\r', ""))[..16])
}

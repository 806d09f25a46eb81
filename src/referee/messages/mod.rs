//! The referee's messages, one file for each topic.

mod audit;
mod play;
mod report;
mod ruling;

pub use audit::{AuditRefusal, FaultCode, LogFault, LogPlace, ReplayRefusal, Unsupported};
pub use play::{BrokenGame, DisputeRefusal, PlayRefusal, TermsRefusal};
pub use report::{ReportLine, UnverifiedReason, Verdict};
pub use ruling::{FindingMessage, StepMessage};

//! Why a proof cannot be used, and what is wrong with one.

use crate::base::{Code, GameId, Quoted, messages};
use crate::referee::audit::FaultCode;

messages! {
    ProofRefusal: Code {
        NotAProof => InvalidRequest;
        Damaged { part: ProofPart } => InvalidRequest;
        BadKey { key: Quoted } => InvalidRequest;
        OfRecord => InvalidRequest;
        OfRedaction => InvalidRequest;
        OfOtherGame { game_id: GameId } => InvalidRequest;
        LogUnfinished => InvalidRequest;
    }

    ProofPart {
        Entry;
        Index;
        Path;
        Checkpoint;
    }

    ProofFault: FaultCode {
        NotIncluded => BadSignature;
        Forged => BadSignature;
        OtherEnd { seq: u32 } => HistoryRewritten;
    }

    /// The line about a proof in a report.
    ProofLine {
        Valid { index: u64, size: u64, origin: Quoted };
        Unchecked { index: u64, origin: Quoted };
        Faulty;
    }
}

//! Why a proof cannot be used, and what is wrong with one.

use crate::base::{Code, GameId, Quoted, messages};
use crate::referee::audit::FaultCode;

messages! {
    ProofRefusal: Code {
        NotAProof => InvalidRequest,
            "This does not start with `c2sp.org/tlog-proof@v1`. Save what `GET /v1/games/{{id}}/proof` answers.";
        Damaged { part: ProofPart } => InvalidRequest,
            "The proof's {part} is missing or cannot be read. Fetch the proof again.";
        BadKey { key: Quoted } => InvalidRequest,
            "{key} is not a verifier key. Take one from the `keys` of `GET /v1/archive`.";
        OfRecord => InvalidRequest, "A record was played elsewhere, so no archive holds it. Give an exported log.";
        OfRedaction => InvalidRequest, "The proof is of a redaction, and says nothing of the game's log.";
        OfOtherGame { game_id: GameId } => InvalidRequest, "The archive's entry is for another game, {game_id}.";
        LogUnfinished => InvalidRequest, "The log was exported before the game ended. Export it again.";
    }

    ProofPart {
        Entry => "entry";
        Index => "index";
        Path => "list of hashes";
        Checkpoint => "checkpoint";
    }

    ProofFault: FaultCode {
        NotIncluded => BadSignature, "The proof's hashes do not lead from its entry to its checkpoint.";
        Forged => BadSignature, "The proof's checkpoint is not one that the server signed.";
        OtherEnd { seq: u32 } => HistoryRewritten,
            "The archive says that the game ended with an event {seq} that this log does not end with.";
    }

    /// The line about a proof in a report.
    ProofLine {
        Valid { index: u64, size: u64, origin: Quoted } =>
            "The game is entry {index} of {size} in the archive {origin}, and the checkpoint's signature is valid.";
        Unchecked { index: u64, origin: Quoted } =>
            "The proof names entry {index} of the archive {origin}, but no known key has signed its checkpoint.";
        Faulty => "The proof does NOT hold.";
    }
}

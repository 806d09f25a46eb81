//! The formats of the public archive, which is a transparency log as C2SP specifies one: entries, the tiles of their
//! Merkle tree, signed checkpoints and proofs of inclusion.

mod checkpoint;
mod entry;
mod messages;
mod proof;
#[cfg(test)]
mod tests;
mod tiles;

pub use checkpoint::{SignedCheckpoint, TreeHead, is_origin, key_of_verifier, verifier_key};
pub use entry::{ArchiveLine, Entry};
pub use proof::{Proof, ProofCheck};
pub use tiles::{TILE_WIDTH, TileId, TileLevel, Tiles};
pub use tlog_tiles::Hash;

//! Which checkpoints to believe: those signed by a pinned key, and that extend the one that is kept.

use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::Mirror;
use super::error::{MirrorError, Result};
use super::summary::{Problem, ProblemCode};
use crate::base::typed;
use crate::referee::audit::Signature;
use crate::referee::receipt::{Jwks, Succession, TokenCheck};
use crate::referee::tlog::{SignedCheckpoint, Tiles, TreeHead, key_of_verifier, verifier_key};

/// What `GET /v1/archive` says about the keys.
#[derive(Deserialize)]
struct PublishedKeys {
    keys: Vec<String>,
    #[serde(default)]
    rotations: Vec<String>,
}

/// What is wrong, and the consistency proof that shows it if the two checkpoints alone do not.
type Conflict = (String, Option<String>);

/// The same keys, for checking receipts.
pub fn as_jwks(verifier_keys: &[String]) -> Jwks {
    Jwks { keys: verifier_keys.iter().filter_map(|key| key_of_verifier(key)).collect() }
}

impl PublishedKeys {
    /// Adds each published key that a pinned one has vouched for, directly or through others.
    fn follow_rotations(&self, pinned: &mut Vec<String>) {
        for voucher in &self.rotations {
            if let TokenCheck::Signed(Succession { successor }) = as_jwks(pinned).check(voucher) {
                let is_it = |key: &&String| key_of_verifier(key).is_some_and(|key| key.x == successor);
                pinned.extend(self.keys.iter().find(is_it).filter(|key| !pinned.contains(key)).cloned());
            }
        }
    }
}

impl Mirror<'_> {
    /// Fetches the server's checkpoint and keeps it. Returns nothing if it contradicts the kept one.
    pub(super) fn advance_checkpoint(&mut self) -> Result<Option<SignedCheckpoint>> {
        // In this order the keys include the one that signed, even if it was made a moment ago.
        let served = self.remote.checkpoint()?;
        let published: PublishedKeys = self.remote.json("archive")?;
        let (state, kept) = (self.folder.state(), self.kept_checkpoint());

        let mut keys = [&state.keys, self.trusted_keys].concat();
        if keys.is_empty() {
            keys.extend(published.keys.iter().filter(|key| key_of_verifier(key).is_some()).cloned());
        }
        keys.sort();
        keys.dedup();
        published.follow_rotations(&mut keys);

        if let Some(kept) = kept.as_ref().filter(|kept| kept.head.origin != served.head.origin) {
            // The same key at the same address shows that the server has started its archive anew.
            let renamed: Vec<_> =
                as_jwks(&keys).keys.iter().map(|key| verifier_key(&served.head.origin, key)).collect();
            if state.url == self.remote.url && served.signature(&renamed) == Signature::Valid {
                return self.note_conflict(
                    kept,
                    &served,
                    ("The server has replaced its archive with another.".to_owned(), None),
                );
            }
            return Err(MirrorError::OtherArchive { kept: kept.head.origin.clone(), served: served.head.origin });
        }
        if served.signature(&keys) != Signature::Valid {
            let signer =
                published.keys.iter().find(|&key| served.signature(std::slice::from_ref(key)) == Signature::Valid);
            return Err(signer.map_or(MirrorError::Unsigned, |key| MirrorError::UntrustedKey(typed::printable(key))));
        }
        if let Some(kept) = &kept
            && let Some(conflict) = self.conflict(&kept.head, &served.head)?
        {
            return self.note_conflict(kept, &served, conflict);
        }
        let url = self.remote.url.clone();
        self.folder.change(|folder, _, state| {
            folder.write("checkpoint", served.text.as_bytes())?;
            folder.write("jwks.json", &serde_json::to_vec(&as_jwks(&keys))?)?;
            (state.url, state.keys, state.checkpoint) = (url, keys, Some(served.text.clone()));
            Ok(())
        })?;
        Ok(Some(served))
    }

    pub(super) fn kept_checkpoint(&self) -> Option<SignedCheckpoint> {
        self.folder.state().checkpoint.as_deref().and_then(SignedCheckpoint::parse)
    }

    /// How the served tree contradicts the kept one, if it does.
    fn conflict(&self, kept: &TreeHead, served: &TreeHead) -> Result<Option<Conflict>> {
        let size = kept.size;
        if served.size < size {
            return Ok(Some((format!("The archive had {size} entries, and now has only {}.", served.size), None)));
        }
        let (root, proof) = if served.size == size {
            (served.root, None)
        } else {
            let tiles = self.remote.tiles(served.size, size.saturating_sub(1), &Tiles::default())?;
            let (root, path) = tiles.proven_root(served, size).ok_or(MirrorError::BadTiles)?;
            let hashes = [root].into_iter().chain(path).map(|hash| format!("{hash}\n"));
            (root, Some(format!("{size}\n{}", hashes.collect::<String>())))
        };
        let message = format!("The archive's first {size} entries are not those that it had.");
        Ok((root != kept.root).then_some((message, proof)))
    }

    fn note_conflict(
        &mut self,
        kept: &SignedCheckpoint,
        served: &SignedCheckpoint,
        (message, proof): Conflict,
    ) -> Result<Option<SignedCheckpoint>> {
        let mut evidence = vec![self.save_checkpoint(kept)?, self.save_checkpoint(served)?];
        if let Some(proof) = proof {
            evidence.push(evidence[1].replace(".checkpoint", ".consistency"));
            self.folder.write(&evidence[2], proof.as_bytes())?;
        }
        let problem = Problem { code: ProblemCode::InconsistentCheckpoints, game_id: None, message, evidence };
        self.folder.change(|_, _, state| {
            state.conflict = Some(problem);
            Ok(())
        })?;
        Ok(None)
    }

    fn save_checkpoint(&self, SignedCheckpoint { head, text }: &SignedCheckpoint) -> Result<String> {
        let name = format!("evidence/{}-{}.checkpoint", head.size, hex::encode(&Sha256::digest(text)[..4]));
        self.folder.write(&name, text.as_bytes()).map(|()| name)
    }
}

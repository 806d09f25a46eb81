//! Checkpoints: the size and the root of the tree in a signed note, as c2sp.org/tlog-checkpoint specifies.

use base64::prelude::{BASE64_STANDARD, Engine};
use ed25519_dalek::{Signer, SigningKey};
use signed_note::{Note, NoteError, StandardVerifier, Verifier, VerifierList};
use tlog_tiles::{Checkpoint, Hash};

use super::tiles::LARGEST_TREE;
use crate::referee::audit::Signature;
use crate::referee::receipt::Jwk;

/// The byte before a public key that says which algorithm it is for.
const ED25519: u8 = 1;
const LONGEST_ORIGIN: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct TreeHead {
    pub origin: String,
    pub size: u64,
    pub root: Hash,
}

/// A checkpoint whose signature has not been checked.
#[derive(Clone, Debug)]
pub struct SignedCheckpoint {
    pub head: TreeHead,
    pub text: String,
}

/// Whether the text can name both an archive and its keys.
pub fn is_origin(text: &str) -> bool {
    signed_note::is_key_name_valid(text) && text.len() <= LONGEST_ORIGIN && !text.contains(char::is_control)
}

fn id_and_bytes(origin: &str, public_key: &[u8]) -> (u32, Vec<u8>) {
    let bytes = [&[ED25519], public_key].concat();
    (signed_note::key_id(origin, &bytes), bytes)
}

/// The key as c2sp.org/signed-note writes one for verifiers.
pub fn verifier_key(origin: &str, key: &Jwk) -> String {
    let (id, bytes) = id_and_bytes(origin, &key.public_key().unwrap_or_default());
    format!("{origin}+{id:08x}+{}", BASE64_STANDARD.encode(bytes))
}

/// The reverse of [`verifier_key`].
pub fn key_of_verifier(text: &str) -> Option<Jwk> {
    StandardVerifier::new(text).ok()?;
    Some(Jwk::of_public_key(BASE64_STANDARD.decode(text.splitn(3, '+').last()?).ok()?.get(1..)?))
}

impl TreeHead {
    pub fn sign(self, key: &SigningKey) -> Option<SignedCheckpoint> {
        let body = Checkpoint::new(&self.origin, self.size, self.root, "").ok()?.to_bytes();
        let (id, _) = id_and_bytes(&self.origin, key.verifying_key().as_bytes());
        let signature = signed_note::Signature::new(self.origin.clone(), id, key.sign(&body).to_bytes().into()).ok()?;
        let text = String::from_utf8(Note::new(&body, &[signature]).ok()?.to_bytes()).ok()?;
        Some(SignedCheckpoint { head: self, text })
    }
}

impl SignedCheckpoint {
    pub fn parse(text: &str) -> Option<Self> {
        let body = Checkpoint::from_bytes(Note::from_bytes(text.as_bytes()).ok()?.text()).ok()?;
        let head = TreeHead { origin: body.origin().to_owned(), size: body.size(), root: *body.hash() };
        (head.size < LARGEST_TREE && is_origin(&head.origin)).then(|| Self { head, text: text.to_owned() })
    }

    /// Only the verifier keys that are named after this checkpoint's origin count.
    pub fn signature(&self, verifier_keys: &[String]) -> Signature {
        let verifiers = verifier_keys.iter().filter_map(|key| StandardVerifier::new(key).ok());
        let own = verifiers.filter(|key| key.name() == self.head.origin).map(|key| Box::new(key) as Box<dyn Verifier>);
        match Note::from_bytes(self.text.as_bytes()).and_then(|note| note.verify(&VerifierList::new(own.collect()))) {
            Ok(_) => Signature::Valid,
            Err(NoteError::UnverifiedNote) => Signature::Unchecked,
            Err(_) => Signature::Invalid,
        }
    }
}

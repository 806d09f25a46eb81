//! Creating something once, however often its request is sent with the same `Idempotency-Key`.

use serde::Serialize;
use uuid::Uuid;

use super::messages::CommonRefusal;
use super::{Clock, Result, secrets, to_text};
use crate::base::AccountId;
use crate::store::Store;
use crate::store::idempotency::IdempotencyKey;

const KEPT_SECONDS: u32 = 24 * 60 * 60;

/// A request to create something. Its handler asks for `earlier`, then inserts with `claim`, and starts again if another
/// request has claimed the key in between.
pub struct Creation<'a> {
    account: AccountId,
    key: Option<&'a [u8]>,
    request_hash: Vec<u8>,
}

impl<'a> Creation<'a> {
    /// `request` must differ between routes, as an account's keys are shared by all of them.
    pub fn new(account: AccountId, key: Option<&'a [u8]>, request: &impl Serialize) -> Self {
        Self { account, key, request_hash: key.map(|_| secrets::digest(to_text(request))).unwrap_or_default() }
    }

    /// The id of what the same request has already created.
    pub async fn earlier(&self, store: &Store, clock: &Clock) -> Result<Option<Uuid>> {
        let Some(key) = self.key else { return Ok(None) };
        match store.idempotency_key(self.account, key, clock.now().into()).await? {
            Some(used) if used.request_hash != self.request_hash => Err(CommonRefusal::KeyReused.into()),
            used => Ok(used.map(|used| used.created_id)),
        }
    }

    pub fn claim(&self, created_id: Uuid, clock: &Clock) -> Option<IdempotencyKey> {
        Some(IdempotencyKey {
            account_id: self.account,
            key: self.key?.to_vec(),
            request_hash: self.request_hash.clone(),
            created_id,
            expires_at: clock.now().plus_seconds(KEPT_SECONDS).into(),
        })
    }
}

//! Webhooks. A commit marks a game that has news, `announce` turns marks into deliveries, and `deliver` sends those.

mod addresses;
mod announce;
mod courier;
mod deliver;
mod messages;

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use ipnet::IpNet;
use tokio::sync::Notify;

use crate::base::{AccountId, WebhookId};
use crate::service::accounts::{Accounts, Caller, Scope};
use crate::service::common::{Clock, Context, Creation, Limits, Result, limits, secrets};
use crate::service::engine::Engine;
use crate::service::events::Events;
use crate::service::heartbeat::BEAT_EVERY;
use crate::store::Store;
use crate::store::webhooks::Health;
pub use crate::store::webhooks::{DeliveryOutcome, WebhookRow as Webhook};
pub use announce::Herald;
use courier::Courier;
use messages::WebhookRefusal;

pub struct Webhooks {
    store: Store,
    clock: Clock,
    limits: Limits,
    accounts: Arc<Accounts>,
    engine: Arc<Engine>,
    events: Arc<Events>,
    courier: Courier,
    /// Rung when there may be something to deliver.
    bell: Notify,
}

impl Webhook {
    /// The secret in the form that libraries for Standard Webhooks take.
    pub fn shown_secret(&self) -> String {
        format!("whsec_{}", BASE64_STANDARD.encode(&self.secret))
    }
}

fn owner(caller: &Caller) -> Result<AccountId> {
    caller.require_own()?;
    caller.require(Scope::Manage)
}

impl Webhooks {
    pub(super) fn new(
        Context { store, clock, limits, .. }: Context,
        accounts: Arc<Accounts>,
        engine: Arc<Engine>,
        events: Arc<Events>,
        networks: Vec<IpNet>,
    ) -> Self {
        Self {
            store,
            clock,
            limits,
            accounts,
            engine,
            events,
            courier: Courier::new(networks.into()),
            bell: Notify::new(),
        }
    }

    pub async fn create(
        &self,
        caller: &Caller,
        url: &str,
        managed: bool,
        idempotency_key: Option<&[u8]>,
    ) -> Result<Webhook> {
        let owner = owner(caller)?;
        let creation = Creation::new(owner, idempotency_key, &("webhook", url, managed));
        loop {
            let (earlier, own) = (creation.earlier(&self.store, &self.clock).await?, self.list(caller).await?);
            if let Some(id) = earlier {
                return Ok(own.into_iter().find(|webhook| webhook.id.0 == id).ok_or(WebhookRefusal::NoSuchWebhook)?);
            }
            self.limits.check(limits::WEBHOOKS, async { Ok(own.len() as i64) }).await?;
            self.courier.check(url).await?;
            let webhook = self.new_webhook(owner, url, managed);
            if self.store.insert_webhook(&webhook, creation.claim(webhook.id.0, &self.clock).as_ref()).await? {
                self.accounts.account_changed(owner);
                // Another instance marks no game for this webhook until a heartbeat has told it of the change.
                if self.events.has_other_instances() {
                    tokio::time::sleep(2 * BEAT_EVERY).await;
                }
                return Ok(webhook);
            }
        }
    }

    fn new_webhook(&self, account_id: AccountId, url: &str, managed: bool) -> Webhook {
        let created_at = self.clock.now().into();
        let health = Health {
            active: true,
            busy_until: created_at,
            failures: 0,
            failing_since: None,
            last_attempt_at: None,
            last_outcome: None,
            last_status: None,
        };
        let (id, secret) = (WebhookId(self.clock.new_id()), secrets::bytes::<32>().into());
        Webhook { id, account_id, url: url.to_owned(), secret, managed, created_at, health }
    }

    pub async fn list(&self, caller: &Caller) -> Result<Vec<Webhook>> {
        Ok(self.store.webhooks_of(&[owner(caller)?]).await?)
    }

    pub async fn delete(&self, caller: &Caller, id: WebhookId) -> Result<()> {
        if !self.store.delete_webhook(owner(caller)?, id).await? {
            return Err(WebhookRefusal::NoSuchWebhook.into());
        }
        self.accounts.account_changed(caller.id());
        Ok(())
    }
}

//! Sending the queued deliveries. Each webhook is served by a task of its own, so a slow receiver delays no other.

use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use futures_util::future::join_all;
use tokio::task::JoinSet;

use super::courier::{Attempt, TIME_LIMIT};
use super::{DeliveryOutcome, Webhook, Webhooks};
use crate::service::common::{Result, while_available};
use crate::store::webhooks::Health;

const LOOK_EVERY: Duration = Duration::from_millis(500);
const WEBHOOKS_AT_ONCE: usize = 1000;
const REQUESTS_AT_ONCE: i64 = 8;
/// An instance that dies with a webhook claimed keeps the others from it for this long.
const LEASE_SECONDS: u32 = TIME_LIMIT.as_secs() as u32 + 3;
/// How long a delivery is retried, and how long a receiver may fail before it is switched off.
const PATIENCE: TimeDelta = TimeDelta::days(1);
/// After this many failures in a row the receiver is given a rest between batches, of a second for each such number.
const FAILURES_FOR_A_SECOND: i32 = 16;
const LONGEST_REST_SECONDS: i32 = 60;
/// A delivery outlasts that a little, so that even a single one gets its receiver switched off.
const GRACE: TimeDelta = TimeDelta::minutes(5);
const GONE: u16 = 410;

impl Webhooks {
    pub(in crate::service) async fn run_deliveries(self: Arc<Self>) {
        let mut sending = JoinSet::new();
        loop {
            while sending.try_join_next().is_some() {}
            let (now, room) = (self.clock.now(), WEBHOOKS_AT_ONCE - sending.len());
            let taking = self.store.take_due_webhooks(now.into(), now.plus_seconds(LEASE_SECONDS).into(), room as i64);
            for webhook in while_available(&self.store, taking).await.into_iter().flatten().flatten() {
                let own = self.clone();
                // If it fails, its lease runs out and the deliveries are tried again.
                sending.spawn(async move { while_available(&own.store, own.deliver(webhook)).await.is_ok() });
            }
            tokio::time::timeout(LOOK_EVERY, self.bell.notified()).await.ok();
        }
    }

    async fn deliver(&self, mut webhook: Webhook) -> Result<()> {
        let due = self.store.take_deliveries(webhook.id, self.clock.now().into(), REQUESTS_AT_ONCE).await?;
        let timestamp = self.clock.unix_seconds();
        let attempts = join_all(due.iter().map(|delivery| self.courier.send(&webhook, delivery, timestamp))).await;

        let now = DateTime::from(self.clock.now());
        let is_done = |made: &DateTime<Utc>, attempt: &Attempt| {
            attempt.outcome == DeliveryOutcome::Delivered || now - made > PATIENCE + GRACE
        };
        let done = due.iter().zip(&attempts).filter(|(delivery, attempt)| is_done(&delivery.created_at, attempt));
        let done: Vec<_> = done.map(|(delivery, _)| delivery.id).collect();
        webhook.health = after(webhook.health, &attempts, now);
        self.store.release_webhook(&webhook, &done).await?;
        if due.len() as i64 == REQUESTS_AT_ONCE {
            self.bell.notify_one();
        }
        Ok(())
    }
}

/// A receiver that takes any delivery of a batch is alive, even if it refuses others.
fn after(health: Health, attempts: &[Attempt], now: DateTime<Utc>) -> Health {
    let Some(last) = attempts.last() else { return Health { busy_until: now, ..health } };
    let is_alive = attempts.iter().any(|attempt| attempt.outcome == DeliveryOutcome::Delivered);
    let failures = if is_alive { 0 } else { health.failures.saturating_add(attempts.len() as i32) };
    let failing_since = (!is_alive).then(|| health.failing_since.unwrap_or(now));
    let is_gone = attempts.iter().any(|attempt| attempt.status == Some(GONE));
    Health {
        active: !is_gone && failing_since.is_none_or(|since| now - since < PATIENCE),
        busy_until: now + TimeDelta::seconds((failures / FAILURES_FOR_A_SECOND).min(LONGEST_REST_SECONDS).into()),
        failures,
        failing_since,
        last_attempt_at: Some(now),
        last_outcome: Some(last.outcome),
        last_status: last.status.map(|status| status as i16),
    }
}

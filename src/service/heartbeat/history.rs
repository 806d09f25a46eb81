//! The outages that an instance knows of.

use std::sync::Arc;

use super::SKEW_MS;
use crate::referee::{Outage, Time};
use crate::store::heartbeat::RecentChanges;

/// The outages of this last stretch are read again at each beat, since one can still grow or be taken back.
const UNSETTLED_MS: i64 = 60_000;

#[derive(Clone, Default)]
pub(super) struct History {
    /// The time of the last beat. Every outage before it is in `outages`.
    pub until: Option<Time>,
    pub outages: Arc<[Outage]>,
}

impl History {
    /// Whether there has been a beat since `needed`. One that is far ahead of `now` was made before the clock was put back.
    pub fn covers(&self, needed: Time, now: Time) -> bool {
        self.until.is_some_and(|until| (needed..=now.plus_millis(SKEW_MS)).contains(&until))
    }

    /// A beat at `at` must read the outages that ended after this time. The first beat reads all.
    pub fn settled_until(&self, at: Time) -> Option<Time> {
        self.until.map(|until| until.min(at).plus_millis(-UNSETTLED_MS))
    }

    pub fn after_beat(&self, at: Time, news: &RecentChanges) -> Self {
        let settled = &self.outages[..self.outages.partition_point(|old| Some(old.until) <= self.settled_until(at))];
        let spans = news.outage_starts.iter().zip(&news.outage_ends);
        let read: Vec<Outage> =
            spans.map(|(&from, &until)| Outage { from: from.into(), until: until.into() }).collect();
        let unchanged = self.outages[settled.len()..] == read;
        Self { until: Some(at), outages: if unchanged { self.outages.clone() } else { merged(settled, &read) } }
    }
}

/// The outages of both lists in order, with those that overlap joined, so that no time is given back twice.
pub fn merged(some: &[Outage], others: &[Outage]) -> Arc<[Outage]> {
    let mut all = [some, others].concat();
    all.sort_by_key(|outage| outage.from);
    all.dedup_by(|next, kept| {
        let overlaps = next.from <= kept.until;
        if overlaps {
            kept.until = kept.until.max(next.until);
        }
        overlaps
    });
    all.into()
}

//! Prometheus metrics. Every label comes from a fixed set.

use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

#[derive(Clone, Debug, Hash, PartialEq, Eq, EncodeLabelSet)]
struct RequestLabels {
    method: &'static str,
    route: String,
    status: u16,
}

pub struct Metrics {
    registry: Registry,
    requests: Family<RequestLabels, Histogram, fn() -> Histogram>,
    pub(in crate::service) sweeps: Histogram,
    pub(in crate::service) commits: Counter,
    pub(in crate::service) events: Counter,
    pub(in crate::service) conflicts: Counter,
    pub(in crate::service) streams: Gauge,
    pub(in crate::service) database_up: Gauge,
}

impl Metrics {
    pub(in crate::service) fn new() -> Self {
        let mut metrics = Self {
            registry: Registry::with_prefix("referee"),
            requests: Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.001, 2.5, 10))),
            sweeps: Histogram::new(exponential_buckets(0.001, 2.5, 10)),
            commits: Counter::default(),
            events: Counter::default(),
            conflicts: Counter::default(),
            streams: Gauge::default(),
            database_up: Gauge::default(),
        };
        let Self { registry, requests, sweeps, commits, events, conflicts, streams, database_up } = &mut metrics;
        registry.register("http_request_duration_seconds", "Time until the answer starts", requests.clone());
        registry.register(
            "sweep_duration_seconds",
            "Time to find and deal with the games that are due",
            sweeps.clone(),
        );
        registry.register("commits", "Statements that appended to games", commits.clone());
        registry.register("events", "Events logged", events.clone());
        registry.register("conflicts", "Appends decided again as the game had moved on", conflicts.clone());
        registry.register("streams", "Open streams and long polls", streams.clone());
        registry.register("database_up", "Whether the last heartbeat reached the database", database_up.clone());
        metrics
    }

    /// `route` is the route's pattern, never the address asked for.
    pub fn observe(&self, method: &'static str, route: String, status: u16, took: Duration) {
        self.requests.get_or_create(&RequestLabels { method, route, status }).observe(took.as_secs_f64());
    }

    pub fn encode(&self) -> String {
        let mut encoded = String::new();
        // Writing to a string cannot fail.
        text::encode(&mut encoded, &self.registry).ok();
        encoded
    }
}

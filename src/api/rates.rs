//! Rate limits. Each instance counts for itself.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicUsize, Ordering};

use actix_web::dev::ServiceRequest;
use actix_web::http::Method;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;
use uuid::Uuid;

use crate::base::{Code, Refusal};

/// Idle callers are forgotten after this many checks.
const TIDY_EVERY: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Account(Uuid),
    Address(IpAddr),
}

struct Rate {
    what: &'static str,
    limiter: DefaultKeyedRateLimiter<Key>,
    checks: AtomicUsize,
}

impl Rate {
    fn new(what: &'static str, per_second: u32, burst: u32) -> Self {
        let [per_second, burst] = [per_second, burst].map(|count| NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN));
        Self {
            what,
            limiter: RateLimiter::keyed(Quota::per_second(per_second).allow_burst(burst)),
            checks: AtomicUsize::new(0),
        }
    }

    fn check(&self, key: Key) -> Result<(), Refusal> {
        if self.checks.fetch_add(1, Ordering::Relaxed).is_multiple_of(TIDY_EVERY) {
            self.limiter.retain_recent();
        }
        self.limiter.check_key(&key).map_err(|early| {
            let seconds = early.wait_time_from(self.limiter.clock().now()).as_secs() as u32 + 1;
            Code::RateLimited
                .because(format!("Too many {}. Wait {seconds} s, then send it again.", self.what))
                .retry_after(seconds)
        })
    }
}

pub struct Rates {
    proxies: Vec<IpNet>,
    signed_in: Rate,
    anonymous: Rate,
    passwords: Rate,
    audits: Rate,
    pictures: Rate,
}

impl Rates {
    /// Only `proxies` are believed about whom they forward.
    pub fn new(proxies: Vec<IpNet>) -> Self {
        Self {
            proxies,
            signed_in: Rate::new("requests by this account", 300, 10_000),
            anonymous: Rate::new("requests without a token from this address", 100, 1000),
            passwords: Rate::new("registrations and sign-ins from this address", 2, 100),
            audits: Rate::new("audits, claims and exports", 10, 100),
            pictures: Rate::new("pictures", 10, 200),
        }
    }

    pub(super) fn check(&self, request: &ServiceRequest, path: &str, account: Option<Uuid>) -> Result<(), Refusal> {
        let address = || Key::Address(self.address(request));
        let caller = account.map_or_else(address, Key::Account);
        let ends = |ends: &[&str]| path.starts_with("/v1/games/") && ends.iter().any(|end| path.ends_with(end));
        let is_post = request.method() == Method::POST;
        match path {
            "/v1/accounts" | "/v1/sessions" | "/v1/me/password" => self.passwords.check(address())?,
            "/v1/me" if request.method() == Method::DELETE => self.passwords.check(address())?,
            "/v1/audits" | "/check" if is_post => self.audits.check(caller)?,
            _ if ends(&["/audit", "/luck", "/claims"]) || path.ends_with(".ndjson") => self.audits.check(caller)?,
            _ if ends(&["/picture.svg", "/picture.png"]) => self.pictures.check(caller)?,
            _ => {}
        }
        if account.is_some() { self.signed_in.check(caller) } else { self.anonymous.check(caller) }
    }

    /// The nearest sender that is not one of our proxies. One IPv6 network counts as one address.
    fn address(&self, request: &ServiceRequest) -> IpAddr {
        let mut address = request.peer_addr().map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip().to_canonical());
        let lines: Vec<&str> =
            request.headers().get_all("x-forwarded-for").filter_map(|line| line.to_str().ok()).collect();
        let mut hops = lines.into_iter().flat_map(|line| line.split(',')).rev();
        while self.proxies.iter().any(|proxy| proxy.contains(&address))
            && let Some(forwarded) = hops.next().and_then(|hop| hop.trim().parse::<IpAddr>().ok())
        {
            address = forwarded.to_canonical();
        }
        match address {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            IpAddr::V4(_) => address,
        }
    }
}

//! Rate limits, and caps on open connections, streams, uploads and exports. Each instance keeps its own counts.

use std::any::Any;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicUsize, Ordering};

use actix_web::dev::{Extensions, ServiceRequest};
use actix_web::http::header::{CONTENT_LENGTH, TRANSFER_ENCODING, UPGRADE};
use actix_web::web::Data;
use actix_web::{HttpMessage, HttpRequest};
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;

use super::policy::RateClass;
use super::slots::{Slot, Slots};
use crate::api::messages::{BusyCause, RateName, RateOwner, RateRefusal};
use crate::base::{AccountId, Refusal};
use crate::service::accounts::Caller;
use crate::service::common::Party;

/// Idle callers are forgotten after this many checks.
const TIDY_EVERY: usize = 4096;
/// The managed players of one owner together get the rates of this many accounts.
const OWNER_FACTOR: u32 = 10;
const LARGE_UPLOAD_BYTES: usize = 64 * 1024;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Account(AccountId),
    Address(IpAddr),
    Everyone,
}

/// The slots that a request keeps until its answer has been sent.
pub(super) type Held = Vec<Slot<Key>>;

struct Rate {
    what: RateName,
    callers: DefaultKeyedRateLimiter<Key>,
    owners: DefaultKeyedRateLimiter<AccountId>,
    checks: AtomicUsize,
}

impl Rate {
    fn new(what: RateName, per_second: u32, burst: u32) -> Self {
        let quota = |factor: u32| {
            let count = |count: u32| NonZeroU32::new(count * factor).unwrap_or(NonZeroU32::MIN);
            Quota::per_second(count(per_second)).allow_burst(count(burst))
        };
        let (callers, owners) = (RateLimiter::keyed(quota(1)), RateLimiter::keyed(quota(OWNER_FACTOR)));
        Self { what, callers, owners, checks: AtomicUsize::new(0) }
    }

    fn check(&self, caller: Key, owner: Option<AccountId>) -> Result<(), Refusal> {
        if self.checks.fetch_add(1, Ordering::Relaxed).is_multiple_of(TIDY_EVERY) {
            self.callers.retain_recent();
            self.owners.retain_recent();
        }
        let refuse = |whose: RateOwner, wait: std::time::Duration| {
            let seconds = wait.as_secs() as u32 + 1;
            Refusal::from(RateRefusal::TooFast { what: self.what.clone(), whose, seconds }).retry_after(seconds)
        };
        let whose = if matches!(caller, Key::Account(_)) { RateOwner::Account } else { RateOwner::Address };
        let outcome = self.callers.check_key(&caller);
        outcome.map_err(|early| refuse(whose, early.wait_time_from(self.callers.clock().now())))?;
        let outcome = owner.map_or(Ok(()), |owner| self.owners.check_key(&owner));
        outcome.map_err(|early| refuse(RateOwner::ManagedPlayers, early.wait_time_from(self.owners.clock().now())))
    }
}

pub struct Rates {
    limited: bool,
    proxies: Vec<IpNet>,
    signed_in: Rate,
    anonymous: Rate,
    passwords: Rate,
    audits: Rate,
    claims: Rate,
    pictures: Rate,
    connections: Slots<Key>,
    /// The streams of signed-in callers are capped by the `Streams` component.
    anonymous_streams: Slots<Key>,
    exports: Slots<Key>,
    own_uploads: Slots<Key>,
    /// This cap guards the instance's memory, so it applies even when rate limits are turned off.
    all_uploads: Slots<Key>,
}

impl Rates {
    /// `X-Forwarded-For` is believed only on connections from `proxies`.
    pub fn new(limited: bool, proxies: Vec<IpNet>) -> Self {
        Self {
            limited,
            proxies,
            signed_in: Rate::new(RateName::Requests, 300, 10_000),
            anonymous: Rate::new(RateName::AnonymousRequests, 100, 1000),
            passwords: Rate::new(RateName::Passwords, 2, 100),
            audits: Rate::new(RateName::Audits, 10, 100),
            claims: Rate::new(RateName::Claims, 10, 100),
            pictures: Rate::new(RateName::Pictures, 10, 200),
            connections: Slots::new(5000),
            anonymous_streams: Slots::new(1000),
            exports: Slots::new(16),
            own_uploads: Slots::new(16),
            all_uploads: Slots::new(64),
        }
    }

    /// A connection over the cap is closed without an answer, as it might never send a whole request.
    pub fn admit_connection(&self, connection: &dyn Any, held: &mut Extensions) {
        let Some(socket) = connection.downcast_ref::<tokio::net::TcpStream>().filter(|_| self.limited) else { return };
        let peer = socket.peer_addr().ok().map(|peer| peer.ip().to_canonical());
        let Some(peer) = peer.filter(|&peer| !self.is_proxy(peer)) else { return };
        match self.connections.take(Key::Address(network_of(peer))) {
            Some(slot) => drop(held.insert(slot)),
            None => drop(socket2::SockRef::from(socket).shutdown(Shutdown::Both)),
        }
    }

    pub(super) fn admit(
        &self,
        request: &ServiceRequest,
        class: RateClass,
        caller: Option<&Caller>,
    ) -> Result<Held, Refusal> {
        let mut held = Held::new();
        if self.limited {
            let key = caller.map_or_else(|| self.address(request.request()), |caller| Key::Account(caller.id()));
            let owner = caller.and_then(|caller| caller.account.owner_id);
            self.check_rates(request, class, key, owner)?;
            held.extend(self.take_own_slot(request, class, owner.map_or(key, Key::Account)).transpose()?);
        }
        if is_large_upload(request, class) {
            held.push(self.all_uploads.take(Key::Everyone).ok_or_else(|| busy(BusyCause::AllUploads))?);
        }
        Ok(held)
    }

    fn check_rates(
        &self,
        request: &ServiceRequest,
        class: RateClass,
        key: Key,
        owner: Option<AccountId>,
    ) -> Result<(), Refusal> {
        match class {
            RateClass::Password => self.passwords.check(self.address(request.request()), None)?,
            RateClass::Audit | RateClass::Upload | RateClass::Export => self.audits.check(key, owner)?,
            RateClass::Claim => self.claims.check(key, owner)?,
            RateClass::Picture => self.pictures.check(key, owner)?,
            RateClass::Unlimited | RateClass::General | RateClass::Move | RateClass::Stream | RateClass::LongPoll => {}
        }
        if matches!(key, Key::Account(_)) { &self.signed_in } else { &self.anonymous }.check(key, owner)
    }

    /// Returns nothing for a request that does not stay open, and so needs no slot. An owner and its managed players
    /// have one `key`.
    fn take_own_slot(
        &self,
        request: &ServiceRequest,
        class: RateClass,
        key: Key,
    ) -> Option<Result<Slot<Key>, Refusal>> {
        let too_many_streams =
            || Refusal::from(RateRefusal::TooManyAnonymousStreams { most: self.anonymous_streams.most });
        match key {
            _ if is_large_upload(request, class) => {
                // Nobody holds more than are left for the others.
                let free = self.all_uploads.free(Key::Everyone).max(1);
                Some(self.own_uploads.take_up_to(key, free).ok_or_else(|| busy(BusyCause::OwnUploads)))
            }
            _ if class == RateClass::Export => Some(self.exports.take(key).ok_or_else(|| busy(BusyCause::OwnExports))),
            Key::Address(_) if is_stream(request, class) => {
                Some(self.anonymous_streams.take(key).ok_or_else(too_many_streams))
            }
            _ => None,
        }
    }

    fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies.iter().any(|proxy| proxy.contains(&address))
    }

    fn address(&self, request: &HttpRequest) -> Key {
        Key::Address(self.network(request))
    }

    /// The client's address. Starting from the peer, it follows `X-Forwarded-For` backwards to the first address that
    /// is not a trusted proxy.
    fn network(&self, request: &HttpRequest) -> IpAddr {
        let mut address = request.peer_addr().map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip().to_canonical());
        // Split the header as bytes. Otherwise a client could put invalid text at its start, and so hide the address
        // that the proxy appended.
        let lines: Vec<&[u8]> = request.headers().get_all("x-forwarded-for").map(|line| line.as_bytes()).collect();
        let mut hops = lines.into_iter().flat_map(|line| line.split(|&byte| byte == b',')).rev();
        while self.is_proxy(address)
            && let Some(forwarded) = hops.next().and_then(|hop| str::from_utf8(hop).ok()?.trim().parse::<IpAddr>().ok())
        {
            address = forwarded.to_canonical();
        }
        network_of(address)
    }
}

/// All IPv6 addresses in one /64 count as one, because a single client usually has the whole network.
fn network_of(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        IpAddr::V4(_) => address,
    }
}

/// Whose share of the server a request uses: the caller's owner, or else the client's address.
pub fn party_of(request: &HttpRequest) -> Party {
    let address = || request.app_data::<Data<Rates>>().map(|rates| Party::Address(rates.network(request)));
    let owner = request.extensions().get().map(Caller::party);
    owner.or_else(address).unwrap_or(Party::Server)
}

/// Counts an audit from inside a handler, which may know whether it runs one only after loading the game.
pub fn check_audit_rate(request: &HttpRequest) -> Result<(), Refusal> {
    let Some(rates) = request.app_data::<Data<Rates>>().filter(|rates| rates.limited) else { return Ok(()) };
    let caller =
        request.extensions().get::<Caller>().map(|caller| (Key::Account(caller.id()), caller.account.owner_id));
    let (key, owner) = caller.unwrap_or_else(|| (rates.address(request), None));
    rates.audits.check(key, owner)
}

fn busy(cause: BusyCause) -> Refusal {
    Refusal::from(RateRefusal::Busy { cause }).retry_after(2)
}

/// An upload of unknown length counts as large, as it may turn out so.
fn is_large_upload(request: &ServiceRequest, class: RateClass) -> bool {
    let length = || request.headers().get(CONTENT_LENGTH)?.to_str().ok()?.parse::<usize>().ok();
    let is_open_ended = || [TRANSFER_ENCODING, UPGRADE].iter().any(|name| request.headers().contains_key(name));
    class == RateClass::Upload && (is_open_ended() || length().is_some_and(|length| length > LARGE_UPLOAD_BYTES))
}

fn is_stream(request: &ServiceRequest, class: RateClass) -> bool {
    let waits = || form_urlencoded::parse(request.query_string().as_bytes()).any(|(name, _)| name == "after");
    class == RateClass::Stream || (class == RateClass::LongPoll && waits())
}

#[cfg(test)]
#[path = "rates_tests.rs"]
mod tests;

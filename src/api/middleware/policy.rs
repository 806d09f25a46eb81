//! A route's policy: which credentials it takes, which rate limits it counts against, and its own error codes.
//!
//! It is declared once, above the handler. `wrap = "Self::POLICY"` enforces it, and the OpenAPI document describes it.

use crate::base::Code;

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    pub token: TokenUse,
    /// Whether `?ticket=` may stand in for the token.
    pub takes_ticket: bool,
    pub rate: RateClass,
    /// The error codes specific to this route. The OpenAPI document adds the general ones, such as those for a body or
    /// a token.
    pub errors: &'static [Code],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenUse {
    /// A token is not even checked, so a client that always sends one can still sign in after it has expired.
    Ignored,
    /// A token is checked if it is sent. The caller then has the rates of an account, and may see more.
    Optional,
    Required,
}

/// Every class but `Unlimited` also counts against the caller's general rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RateClass {
    /// For health checks and metrics, which must never be refused: a load balancer needs the true state of the process.
    Unlimited,
    General,
    /// A move or an answer. It stores nothing that a deleted account would have to take with it.
    Move,
    /// It hashes a password.
    Password,
    /// It replays a log.
    Audit,
    /// It searches for a sheet. It has a rate of its own, so that no audit uses up a player's claims.
    Claim,
    /// An audit of a body that may be large.
    Upload,
    /// It streams many logs.
    Export,
    Picture,
    /// It stays open.
    Stream,
    /// It stays open if the query has `after`.
    LongPoll,
}

impl Policy {
    const fn new(token: TokenUse) -> Self {
        Self { token, takes_ticket: false, rate: RateClass::General, errors: &[] }
    }

    pub const fn no_token() -> Self {
        Self::new(TokenUse::Ignored)
    }

    pub const fn optional_token() -> Self {
        Self::new(TokenUse::Optional)
    }

    pub const fn token() -> Self {
        Self::new(TokenUse::Required)
    }

    /// Only for routes that change nothing and that a browser opens without headers. A ticket stands in an address,
    /// so it can end up in a history or a proxy's log.
    pub const fn or_ticket(self) -> Self {
        Self { takes_ticket: true, ..self }
    }

    pub const fn rate(self, rate: RateClass) -> Self {
        Self { rate, ..self }
    }

    pub const fn errors(self, errors: &'static [Code]) -> Self {
        Self { errors, ..self }
    }
}

/// A handler with a policy. Only such a handler can be registered as a route of the API.
pub trait HasPolicy {
    const POLICY: Policy;
}

/// Gives a handler its policy. The variants of `Code` and `RateClass` can be named bare in it.
macro_rules! policy {
    ($handler:ident, $policy:expr) => {
        impl $crate::api::middleware::HasPolicy for $handler {
            const POLICY: $crate::api::middleware::Policy = {
                #[allow(unused_imports)]
                use $crate::{api::middleware::RateClass::*, base::Code::*};
                $policy
            };
        }
    };
}
pub(in crate::api) use policy;

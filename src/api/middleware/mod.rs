//! The middleware that runs before a handler, and enforces the route's policy on credentials and rate limits.

mod gate;
mod policy;
mod rates;
mod slots;

pub use gate::{Checks, missing_token};
pub(super) use policy::policy;
pub use policy::{HasPolicy, Policy, RateClass, TokenUse};
pub use rates::{Rates, check_audit_rate, party_of};

//! Enforces a route's policy before its handler runs: it identifies the caller, and applies the rate limits.

use std::future::{Ready, ready};
use std::rc::Rc;
use std::sync::Arc;

use actix_web::body::{BodySize, MessageBody};
use actix_web::dev::{Service, ServiceRequest, ServiceResponse, Transform, forward_ready};
use actix_web::http::Method;
use actix_web::http::header::{AUTHORIZATION, HeaderName, HeaderValue, WWW_AUTHENTICATE};
use actix_web::web::Data;
use actix_web::{Error, FromRequest, HttpMessage, HttpRequest};
use futures_util::future::LocalBoxFuture;

use super::policy::{Policy, RateClass, TokenUse};
use super::rates::{Held, Rates};
use super::slots::Holding;
use crate::api::messages::RequestRefusal;
use crate::api::problem::Problem;
use crate::base::Refusal;
use crate::service::accounts::{Accounts, Caller};
use crate::service::heartbeat::Heartbeat;

const REFEREE_AS: HeaderName = HeaderName::from_static("referee-as");

/// What enforcing a policy needs. It is registered once, as data of the app.
pub struct Checks {
    pub accounts: Arc<Accounts>,
    pub heartbeat: Arc<Heartbeat>,
    pub rates: Arc<Rates>,
}

/// A handler, wrapped in its policy.
pub struct Gate<S> {
    policy: Policy,
    handler: Rc<S>,
}

impl<S> Transform<S, ServiceRequest> for Policy
where
    S: Service<ServiceRequest, Response = ServiceResponse, Error = Error> + 'static,
{
    type Response = ServiceResponse;
    type Error = Error;
    type Transform = Gate<S>;
    type InitError = ();
    type Future = Ready<Result<Gate<S>, ()>>;

    fn new_transform(&self, handler: S) -> Self::Future {
        ready(Ok(Gate { policy: *self, handler: Rc::new(handler) }))
    }
}

impl<S> Service<ServiceRequest> for Gate<S>
where
    S: Service<ServiceRequest, Response = ServiceResponse, Error = Error> + 'static,
{
    type Response = ServiceResponse;
    type Error = Error;
    type Future = LocalBoxFuture<'static, Result<ServiceResponse, Error>>;

    forward_ready!(handler);

    fn call(&self, request: ServiceRequest) -> Self::Future {
        let (policy, handler) = (self.policy, self.handler.clone());
        Box::pin(async move {
            let checks = Data::<Checks>::extract(request.request()).await?;
            let serve = async {
                let held = match checks.admit(policy, &request).await {
                    Ok(held) => held,
                    Err(refusal) => return Ok(refuse(request.into_parts().0, refusal)),
                };
                let response = match writer(policy, &request) {
                    Some(caller) => Box::pin(checks.guard_write(&caller, request, &*handler)).await?,
                    None => handler.call(request).await?,
                };
                if held.is_empty() || response.response().body().size() != BodySize::Stream {
                    return Ok(response);
                }
                Ok(response.map_body(|_, body| Holding { body, _held: held }.boxed()))
            };
            checks.heartbeat.while_available(serve).await.map_err(Problem)?
        })
    }
}

pub fn missing_token() -> Refusal {
    RequestRefusal::NoToken.into()
}

/// A token that was sent and is not accepted is named as the cause, as RFC 6750 asks.
fn refuse(request: HttpRequest, refusal: Refusal) -> ServiceResponse {
    let has_token = request.headers().contains_key(AUTHORIZATION) || ticket(request.query_string()).is_some();
    let mut response = ServiceResponse::from_err(Problem(refusal), request);
    if let Some(challenge) = response.headers_mut().get_mut(WWW_AUTHENTICATE).filter(|_| has_token) {
        *challenge = HeaderValue::from_static(r#"Bearer error="invalid_token""#);
    }
    response
}

fn ticket(query: &str) -> Option<&str> {
    query.split('&').find_map(|pair| pair.strip_prefix("ticket="))
}

/// The caller, if the request may store something in its name.
fn writer(policy: Policy, request: &ServiceRequest) -> Option<Caller> {
    let stores =
        matches!(*request.method(), Method::POST | Method::PUT | Method::PATCH) && policy.rate != RateClass::Move;
    request.extensions().get().filter(|_| stores && policy.token == TokenUse::Required).cloned()
}

impl Checks {
    /// Runs the handler so that an account which is being deleted leaves nothing behind.
    async fn guard_write(
        &self,
        caller: &Caller,
        request: ServiceRequest,
        handler: &impl Service<ServiceRequest, Response = ServiceResponse, Error = Error>,
    ) -> Result<ServiceResponse, Error> {
        if let Err(refusal) = self.accounts.check_before_write(caller).await {
            return Ok(refuse(request.into_parts().0, refusal));
        }
        let response = handler.call(request).await?;
        Ok(match self.accounts.check_after_write(caller).await {
            Ok(()) => response,
            Err(refusal) => refuse(response.into_parts().0, refusal),
        })
    }

    /// Leaves the caller in the request's extensions, where the extractors `Auth` and `Viewer` find it.
    async fn admit(&self, policy: Policy, request: &ServiceRequest) -> Result<Held, Refusal> {
        if policy.rate == RateClass::Unlimited {
            return Ok(Held::new());
        }
        let caller = self.identify(policy, request).await;
        // A request with a bad token counts against its address before it is refused.
        let held = self.rates.admit(request, policy.rate, caller.as_ref().ok().and_then(Option::as_ref))?;
        match caller? {
            Some(caller) => drop(request.extensions_mut().insert(caller)),
            None if policy.token == TokenUse::Required => return Err(missing_token()),
            None => {}
        }
        Ok(held)
    }

    async fn identify(&self, policy: Policy, request: &ServiceRequest) -> Result<Option<Caller>, Refusal> {
        if policy.token == TokenUse::Ignored {
            return Ok(None);
        }
        let header = |name: HeaderName| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let (authorization, acting_as) = (header(AUTHORIZATION), header(REFEREE_AS));
        let malformed = || Refusal::from(RequestRefusal::NotBearer);
        if let Some(authorization) = authorization {
            let (_, token) = authorization
                .split_once(' ')
                .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
                .ok_or_else(malformed)?;
            return self.accounts.authenticate(token.trim(), acting_as).await.map(Some);
        }
        if acting_as.is_some() {
            return Err(malformed());
        }
        match ticket(request.query_string()).filter(|_| policy.takes_ticket) {
            Some(ticket) => self.accounts.authenticate_ticket(ticket).await.map(Some),
            None => Ok(None),
        }
    }
}

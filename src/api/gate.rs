//! What a request passes before its handler: the token and the rate limits.

use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::AUTHORIZATION;
use actix_web::middleware::Next;
use actix_web::web::Data;
use actix_web::{Error, HttpMessage};

use super::problem::Problem;
use super::rates::{Held, Rates};
use super::slots::Holding;
use crate::base::{Code, Refusal};
use crate::service::{Caller, Service};

/// A client that always sends its token must still be able to replace an expired one.
const WITHOUT_TOKEN: [&str; 3] = ["/v1/accounts", "/v1/sessions", "/v1/sessions/refresh"];
/// A browser can send no header to these.
const WITH_TICKET: [&str; 3] = ["/events", "/picture.svg", "/picture.png"];
/// A load balancer must get the true state of the process, whatever else goes on.
const PROBES: [&str; 3] = ["/healthz", "/readyz", "/metrics"];

pub async fn gate(
    service: Data<Service>,
    rates: Data<Rates>,
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> Result<ServiceResponse<BoxBody>, Error> {
    let pass = async {
        let held = match admit(&service, &rates, &request).await {
            Ok(held) => held,
            Err(refusal) => return Ok(request.error_response(Problem(refusal))),
        };
        let response = next.call(request).await?.map_into_boxed_body();
        Ok(if held.is_empty() { response } else { response.map_body(|_, body| Holding { body, _held: held }.boxed()) })
    };
    service.while_available(pass).await.map_err(Problem)?
}

async fn admit(service: &Service, rates: &Rates, request: &ServiceRequest) -> Result<Held, Refusal> {
    // As the router sees it, so that another spelling of a route has the same limits.
    let path = request.match_info().as_str();
    if PROBES.contains(&path) {
        return Ok(Held::new());
    }
    let caller = if path.starts_with("/v1/") && !WITHOUT_TOKEN.contains(&path) {
        identify(service, request, path).await
    } else {
        Ok(None)
    };
    let held = rates.admit(request, path, caller.as_ref().ok().and_then(Option::as_ref))?;
    if let Some(caller) = caller? {
        request.extensions_mut().insert(caller);
    }
    Ok(held)
}

async fn identify(service: &Service, request: &ServiceRequest, path: &str) -> Result<Option<Caller>, Refusal> {
    let header = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let (authorization, acting_as) = (header(AUTHORIZATION.as_str()), header("referee-as"));
    let malformed = || Code::Unauthenticated.because("Send your token as the header `Authorization: Bearer <token>`.");
    if let Some(authorization) = authorization {
        let (_, token) = authorization
            .split_once(' ')
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .ok_or_else(malformed)?;
        return service.authenticate(token.trim(), acting_as).await.map(Some);
    }
    if acting_as.is_some() {
        return Err(malformed());
    }
    let ticket = request.query_string().split('&').find_map(|pair| pair.strip_prefix("ticket="));
    match ticket.filter(|_| WITH_TICKET.iter().any(|end| path.ends_with(end))) {
        Some(ticket) => service.authenticate_ticket(ticket).await.map(Some),
        None => Ok(None),
    }
}

//! One signed request to a receiver, as the Standard Webhooks specification describes it.

use std::error::Error;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use aws_lc_rs::hmac;
use base64::prelude::{BASE64_STANDARD, Engine};
use ipnet::IpNet;
use reqwest::dns::{Name, Resolve, Resolving};
use reqwest::{Certificate, Client, redirect};
use url::{Host, Url};

use super::addresses::AddressRule;
use super::messages::WebhookRefusal;
use crate::service::common::Result;
use crate::store::deliveries::DeliveryRow;
use crate::store::webhooks::{DeliveryOutcome, WebhookRow};

pub const TIME_LIMIT: Duration = Duration::from_secs(10);
const LOOK_UP_LIMIT: Duration = Duration::from_secs(2);
const LONGEST_URL: usize = 2000;

#[derive(Debug, thiserror::Error)]
#[error("the name has no address that is allowed")]
struct NotAllowed;

/// The client connects only to what this returns, so a name cannot change its address between a check and the request.
impl Resolve for AddressRule {
    fn resolve(&self, name: Name) -> Resolving {
        let rule = self.clone();
        Box::pin(async move {
            let allowed = rule.look_up(name.as_str()).await?;
            if allowed.is_empty() { Err(NotAllowed.into()) } else { Ok(Box::new(allowed.into_iter()) as _) }
        })
    }
}

impl AddressRule {
    async fn look_up(&self, name: &str) -> std::io::Result<Vec<SocketAddr>> {
        Ok(tokio::net::lookup_host((name, 0)).await?.filter(|address| self.allows(address.ip())).collect())
    }
}

/// The way to receivers under one scheme.
struct Route {
    rule: AddressRule,
    /// It is built on first use, since reading the certificate authorities takes time.
    client: LazyLock<Option<Client>, Box<dyn FnOnce() -> Option<Client> + Send + Sync>>,
}

impl Route {
    fn new(rule: AddressRule) -> Self {
        let resolver = rule.clone();
        let build = move || {
            let authorities =
                if resolver.is_https { rustls_native_certs::load_native_certs().certs } else { Vec::new() };
            let client = Client::builder()
                .tls_certs_only(authorities.iter().filter_map(|der| Certificate::from_der(der).ok()))
                .dns_resolver(resolver)
                // A proxy would look the name up itself.
                .no_proxy()
                .redirect(redirect::Policy::none())
                .user_agent(concat!("paper-referee/", env!("CARGO_PKG_VERSION")))
                .timeout(TIME_LIMIT);
            client.build().inspect_err(|error| tracing::error!(%error, "webhooks cannot be sent")).ok()
        };
        Self { rule, client: LazyLock::new(Box::new(build)) }
    }
}

#[derive(Clone, Copy)]
pub struct Attempt {
    pub outcome: DeliveryOutcome,
    pub status: Option<u16>,
}

pub struct Courier {
    https: Route,
    http: Route,
}

/// The host, if it is an address and not a name. The client connects to one without asking its resolver.
fn address_in(url: &Url) -> Option<IpAddr> {
    match url.host()? {
        Host::Ipv4(address) => Some(address.into()),
        Host::Ipv6(address) => Some(address.into()),
        Host::Domain(_) => None,
    }
}

impl Courier {
    pub fn new(listed: Arc<[IpNet]>) -> Self {
        let route = |is_https| Route::new(AddressRule { listed: listed.clone(), is_https });
        Self { https: route(true), http: route(false) }
    }

    fn route(&self, url: &Url) -> Option<&Route> {
        match url.scheme() {
            "https" => Some(&self.https),
            "http" => Some(&self.http).filter(|route| !route.rule.listed.is_empty()),
            _ => None,
        }
    }

    /// Refuses a URL to which nothing could be sent. An `https` name that has no address yet passes.
    pub async fn check(&self, text: &str) -> Result<()> {
        let is_plain = |url: &Url| url.username().is_empty() && url.password().is_none();
        let is_readable = text.len() <= LONGEST_URL && !text.contains(char::is_control);
        let url = Url::parse(text).ok().filter(|url| is_readable && is_plain(url)).ok_or(WebhookRefusal::NotAUrl)?;
        let rule = &self.route(&url).ok_or(WebhookRefusal::NotHttps)?.rule;
        let name = url.host_str().unwrap_or_default();
        let is_allowed = match address_in(&url) {
            Some(address) => rule.allows(address),
            // RFC 6761 reserves these names for loopback, whether or not this machine knows that.
            None if format!(".{}", name.trim_end_matches('.')).ends_with(".localhost") => {
                rule.allows([127, 0, 0, 1].into())
            }
            None => match tokio::time::timeout(LOOK_UP_LIMIT, rule.look_up(name)).await {
                Ok(Ok(allowed)) => !allowed.is_empty(),
                Ok(Err(_)) | Err(_) => rule.is_https,
            },
        };
        match (is_allowed, rule.is_https) {
            (true, _) => Ok(()),
            (false, true) => Err(WebhookRefusal::NotPublic.into()),
            (false, false) => Err(WebhookRefusal::NotHttps.into()),
        }
    }

    /// `timestamp` is the present time in seconds, by which the receiver tells a replay from a retry.
    pub async fn send(&self, webhook: &WebhookRow, delivery: &DeliveryRow, timestamp: i64) -> Attempt {
        let failed = |outcome| Attempt { outcome, status: None };
        let Ok(url) = Url::parse(&webhook.url) else { return failed(DeliveryOutcome::NotAllowed) };
        let route = self.route(&url).filter(|route| address_in(&url).is_none_or(|address| route.rule.allows(address)));
        let Some(route) = route else { return failed(DeliveryOutcome::NotAllowed) };
        let Some(client) = &*route.client else { return failed(DeliveryOutcome::Unreachable) };

        let id = format!("msg_{}", delivery.id.simple());
        let signed = format!("{id}.{timestamp}.{}", delivery.body);
        let signature = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &webhook.secret), signed.as_bytes());
        let request = client
            .post(url)
            .header("content-type", "application/json")
            .header("webhook-id", id)
            .header("webhook-timestamp", timestamp)
            .header("webhook-signature", format!("v1,{}", BASE64_STANDARD.encode(signature)));
        match request.body(delivery.body.clone()).send().await.map(|response| response.status()) {
            Ok(status) if status.is_success() => {
                Attempt { outcome: DeliveryOutcome::Delivered, status: Some(status.as_u16()) }
            }
            Ok(status) => Attempt { outcome: DeliveryOutcome::Refused, status: Some(status.as_u16()) },
            Err(error) if error.is_timeout() => failed(DeliveryOutcome::TimedOut),
            Err(error)
                if std::iter::successors(error.source(), |&cause| cause.source())
                    .any(<dyn Error>::is::<NotAllowed>) =>
            {
                failed(DeliveryOutcome::NotAllowed)
            }
            Err(_) => failed(DeliveryOutcome::Unreachable),
        }
    }
}

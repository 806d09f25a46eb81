//! Registers each handler once, for the router and for the OpenAPI document alike.

use std::collections::BTreeMap;

use actix_web::dev::HttpServiceFactory;
use utoipa_actix_web::OpenApiFactory;
use utoipa_actix_web::service_config::ServiceConfig;

use super::middleware::{HasPolicy, Policy};

pub struct Router<'a, 'config> {
    config: &'a mut ServiceConfig<'config>,
    /// By operation id.
    pub policies: BTreeMap<String, Policy>,
}

impl<'a, 'config> Router<'a, 'config> {
    pub const fn new(config: &'a mut ServiceConfig<'config>) -> Self {
        Self { config, policies: BTreeMap::new() }
    }

    /// Requests are matched against the routes in the order in which they are added.
    pub fn add<Handler>(&mut self, handler: Handler) -> &mut Self
    where
        Handler: HttpServiceFactory + OpenApiFactory + utoipa::Path + HasPolicy + 'static,
    {
        self.policies.extend(Handler::operation().operation_id.map(|id| (id, Handler::POLICY)));
        self.config.service(handler);
        self
    }
}

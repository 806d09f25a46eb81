//! HTTP only: routes, errors, authentication and the OpenAPI document.

mod delivery;
mod envelope;
mod extract;
mod forms;
mod games;
mod language;
mod messages;
mod middleware;
mod oauth;
mod openapi;
mod pages;
pub mod pictures;
mod prelude;
mod problem;
mod router;
mod routes;
mod sse;
mod views;
mod waiting;
mod wording;

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceFactory, ServiceRequest, ServiceResponse};
use actix_web::middleware::from_fn;
use actix_web::web::{self, Data};
use actix_web::{App, Error};
use utoipa_actix_web::AppExt;

pub use delivery::Delivery;
pub use middleware::Rates;
pub use oauth::Issuer;
pub use openapi::{document, document_3_0};
pub use problem::meaning;

use crate::service::Components;
use middleware::{Checks, Policy};
use views::Views;

type ApiResult<T> = Result<T, problem::Problem>;

pub fn views(components: &Components) -> Views {
    let Components { accounts, archive, engine, ratings, .. } = components.clone();
    Views { accounts, archive, engine, ratings }
}

pub fn app(
    components: &Components,
    rates: Data<Rates>,
    delivery: Data<Delivery>,
    issuer: Data<Issuer>,
) -> App<
    impl ServiceFactory<
        ServiceRequest,
        Config = (),
        Response = ServiceResponse<impl MessageBody + use<>>,
        Error = Error,
        InitError = (),
    > + use<>,
> {
    let Components { accounts, heartbeat, .. } = components.clone();
    let checks = Checks { accounts, heartbeat, rates: rates.clone().into_inner() };
    App::new()
        .into_utoipa_app()
        .configure(|config| drop(routes::register(config)))
        .into_app()
        .configure(pages::register_check)
        .configure(oauth::register)
        // This scope matches every address, so it comes last.
        .service(
            web::scope("")
                .configure(openapi::serve)
                .configure(pages::register)
                .default_service(web::to(openapi::no_route))
                .wrap(Policy::no_token()),
        )
        .app_data(Data::from(components.accounts.clone()))
        .app_data(Data::from(components.archive.clone()))
        .app_data(Data::from(components.engine.clone()))
        .app_data(Data::from(components.groups.clone()))
        .app_data(Data::from(components.heartbeat.clone()))
        .app_data(Data::from(components.keyring.clone()))
        .app_data(Data::from(components.leagues.clone()))
        .app_data(Data::from(components.matchmaking.clone()))
        .app_data(Data::from(components.metrics.clone()))
        .app_data(Data::from(components.moderation.clone()))
        .app_data(Data::from(components.ratings.clone()))
        .app_data(Data::from(components.streams.clone()))
        .app_data(Data::from(components.sweeper.clone()))
        .app_data(Data::from(components.transparency.clone()))
        .app_data(Data::from(components.webhooks.clone()))
        .app_data(Data::from(components.workers.clone()))
        .app_data(Data::new(views(components)))
        .app_data(Data::new(checks))
        .app_data(rates)
        .app_data(delivery)
        .app_data(issuer)
        .wrap(envelope::preflights())
        .wrap(from_fn(envelope::envelope))
}

//! HTTP only: routes, errors, authentication and the OpenAPI document.

mod envelope;
mod extract;
mod gate;
mod openapi;
mod pages;
pub mod pictures;
mod problem;
mod rates;
mod routes;
mod slots;
mod sse;
mod views;
mod wording;

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceFactory, ServiceRequest, ServiceResponse};
use actix_web::middleware::from_fn;
use actix_web::web::{self, Data};
use actix_web::{App, Error};
use utoipa_actix_web::AppExt;

pub use openapi::{document, document_3_0};
pub use problem::meaning;
pub use rates::Rates;

use crate::service::Service;

type ApiResult<T> = Result<T, problem::Problem>;

pub fn app(
    service: Data<Service>,
    rates: Data<Rates>,
) -> App<
    impl ServiceFactory<
        ServiceRequest,
        Config = (),
        Response = ServiceResponse<impl MessageBody>,
        Error = Error,
        InitError = (),
    >,
> {
    App::new()
        .into_utoipa_app()
        .configure(routes::register)
        .into_app()
        .configure(openapi::serve)
        .configure(pages::register)
        .default_service(web::to(openapi::no_route))
        .app_data(service)
        .app_data(rates)
        .wrap(from_fn(gate::gate))
        .wrap(from_fn(envelope::envelope))
}

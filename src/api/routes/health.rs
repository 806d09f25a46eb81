//! The probes and the metrics, for the operator.

use actix_web::HttpRequest;

use crate::api::prelude::*;
use crate::service::common::Metrics;
use crate::service::heartbeat::Heartbeat;

/// All is well.
#[derive(Serialize, ToSchema)]
struct Health {
    #[schema(examples("ok"))]
    status: &'static str,
}

policy!(get_health, Policy::no_token().rate(Unlimited));
/// See that the process lives
#[utoipa::path(tag = "Server", responses((status = 200, description = "It lives", body = Health)))]
#[get("/healthz", wrap = "Self::POLICY")]
pub async fn get_health() -> Json<Health> {
    Json(Health { status: "ok" })
}

policy!(get_readiness, Policy::no_token().rate(Unlimited));
/// See that moves can be stored
#[utoipa::path(tag = "Server", responses((status = 200, description = "They can", body = Health)))]
#[get("/readyz", wrap = "Self::POLICY")]
pub async fn get_readiness(heartbeat: Data<Heartbeat>) -> ApiResult<Json<Health>> {
    heartbeat.check_ready().await?;
    Ok(Json(Health { status: "ok" }))
}

policy!(get_metrics, Policy::no_token().rate(Unlimited));
/// Get this instance's metrics
#[utoipa::path(tag = "Server", responses((status = 200, description = "In the OpenMetrics format, for Prometheus",
    content((String = "application/openmetrics-text"), (String = "text/plain")))))]
#[get("/metrics", wrap = "Self::POLICY")]
pub async fn get_metrics(metrics: Data<Metrics>, request: HttpRequest) -> HttpResponse {
    // A client that was generated from an earlier document asks for just this type.
    let media_type = match request.headers().get("accept").is_some_and(|accept| accept == "text/plain") {
        true => "text/plain; charset=utf-8",
        false => "application/openmetrics-text; version=1.0.0; charset=utf-8",
    };
    HttpResponse::Ok().content_type(media_type).body(metrics.encode())
}

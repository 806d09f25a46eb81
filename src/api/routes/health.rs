//! The probes and the metrics, for the operator.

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
/// See that the database answers
#[utoipa::path(tag = "Server", responses((status = 200, description = "It answers", body = Health)))]
#[get("/readyz", wrap = "Self::POLICY")]
pub async fn get_readiness(heartbeat: Data<Heartbeat>) -> ApiResult<Json<Health>> {
    heartbeat.check_ready().await?;
    Ok(Json(Health { status: "ok" }))
}

policy!(get_metrics, Policy::no_token().rate(Unlimited));
/// Get this instance's metrics
#[utoipa::path(tag = "Server", responses((status = 200, description = "For Prometheus", content_type = "text/plain", body = String)))]
#[get("/metrics", wrap = "Self::POLICY")]
pub async fn get_metrics(metrics: Data<Metrics>) -> HttpResponse {
    HttpResponse::Ok().content_type("text/plain; version=0.0.4; charset=utf-8").body(metrics.encode())
}

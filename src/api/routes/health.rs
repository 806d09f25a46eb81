use super::prelude::*;

/// All is well.
#[derive(Serialize, ToSchema)]
struct Health {
    #[schema(examples("ok"))]
    status: &'static str,
}

/// See that the process lives
#[utoipa::path(tag = "Server", security(()), responses((status = 200, description = "It lives", body = Health)))]
#[get("/healthz")]
pub async fn get_health() -> Json<Health> {
    Json(Health { status: "ok" })
}

/// See that the database answers
#[utoipa::path(tag = "Server", security(()), responses((status = 200, description = "It answers", body = Health)))]
#[get("/readyz")]
pub async fn get_readiness(service: Data<Service>) -> ApiResult<Json<Health>> {
    service.check_ready().await?;
    Ok(Json(Health { status: "ok" }))
}

/// Get this instance's metrics
#[utoipa::path(tag = "Server", security(()), responses((status = 200, description = "For Prometheus", content_type = "text/plain", body = String)))]
#[get("/metrics")]
pub async fn get_metrics(service: Data<Service>) -> HttpResponse {
    HttpResponse::Ok().content_type("text/plain; version=0.0.4; charset=utf-8").body(service.metrics.encode())
}

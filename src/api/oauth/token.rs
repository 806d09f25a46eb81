//! The addresses that an app itself calls: for a token, and to revoke it.

use actix_web::http::header::{AUTHORIZATION, PRAGMA};
use actix_web::web::{Data, Payload};
use actix_web::{HttpRequest, HttpResponse};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::read_form;
use crate::api::ApiResult;
use crate::api::problem::Problem;
use crate::base::Message;
use crate::service::accounts::Accounts;
use crate::service::accounts::oauth::{OauthRefusal, Redemption};

/// The two fields of an error, as RFC 6749 has them. It allows only ASCII there, so the description is always English.
pub fn error_fields(refusal: &OauthRefusal) -> [(&'static str, String); 2] {
    [("error", refusal.error().to_owned()), ("error_description", Message::from(refusal.clone()).to_string())]
}

/// Failures that OAuth has no name for, such as an outage, stay problems.
fn in_oauth_form(problem: Problem) -> ApiResult<HttpResponse> {
    let Some(refusal) = problem.0.data.get::<OauthRefusal>() else { return Err(problem) };
    Ok(HttpResponse::BadRequest().json(std::collections::BTreeMap::from(error_fields(refusal))))
}

/// Some libraries send the client's id as a username with an empty password, even for a client with no secret.
fn client_in_header(request: &HttpRequest) -> Option<String> {
    let encoded = request.headers().get(AUTHORIZATION)?.to_str().ok()?.strip_prefix("Basic ")?;
    let pair = String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()?;
    Some(percent_encoding::percent_decode_str(pair.rsplit_once(':')?.0).decode_utf8().ok()?.into_owned())
}

pub async fn issue(accounts: Data<Accounts>, request: HttpRequest, payload: Payload) -> ApiResult<HttpResponse> {
    let (form, in_header) = (read_form(&request, payload).await?, client_in_header(&request));
    let issued = async {
        if form.required("grant_type")? != "authorization_code" {
            Err(OauthRefusal::BadGrantType)?;
        }
        let redemption = Redemption {
            code: form.required("code")?,
            code_verifier: form.required("code_verifier")?,
            client_id: form.optional("client_id")?.or(in_header.as_deref()).ok_or(OauthRefusal::BadClient)?,
            redirect_uri: form.required("redirect_uri")?,
        };
        let (token, scopes) = accounts.redeem_code(&redemption).await?;
        let scope = scopes.iter().map(|scope| scope.as_str()).collect::<Vec<_>>().join(" ");
        let body = json!({"access_token": token, "token_type": "Bearer", "scope": scope});
        Ok(HttpResponse::Ok().insert_header((PRAGMA, "no-cache")).json(body))
    };
    issued.await.or_else(in_oauth_form)
}

pub async fn revoke(accounts: Data<Accounts>, request: HttpRequest, payload: Payload) -> ApiResult<HttpResponse> {
    let form = read_form(&request, payload).await?;
    let revoked = async {
        accounts.revoke_by_token(form.required("token")?).await?;
        Ok(HttpResponse::Ok().finish())
    };
    revoked.await.or_else(in_oauth_form)
}

//! The dispute check: a log, a record, or a game typed into a form, and its verdict.

mod form;
mod paste;
mod typed_game;

use actix_web::web::{Data, Payload};
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use super::show;
use super::verdict::Explained;
use crate::api::extract::read_body;
use crate::api::pictures::{Marks, Panel};
use crate::api::problem::meaning;
use crate::api::{Reply, wording};
use crate::base::Refusal;
use crate::games::{BySeat, Seat, Sketch};
use crate::referee::audit::{Audit, Submission};
use crate::service::Service;
use form::Form;

#[derive(Default, Template)]
#[template(path = "check.html")]
struct CheckPage {
    form: Form,
    refusal: Option<Refusal>,
    state: String,
    pictures: Vec<String>,
    verdict: Option<Explained>,
}

pub async fn blank() -> Reply<HttpResponse> {
    show(&CheckPage::default())
}

pub async fn judge(service: Data<Service>, request: HttpRequest, payload: Payload) -> Reply<HttpResponse> {
    let body = read_body(&request, payload, Submission::MOST_BYTES).await?;
    let form = Form::read(&request, body).await?;
    let (sent, keys) = (form.clone(), service.published_keys());
    let judging = service.judge(move || match sent.part() {
        "battleship" => typed_game::battleship(&sent),
        "hangman" => typed_game::hangman(&sent),
        _ => paste::audit(&sent, &keys),
    });
    match judging.await {
        Ok(audit) => show(&CheckPage::with_verdict(form, audit)),
        Err(refusal) => {
            let (status, wait) = (meaning(refusal.code).status, refusal.retry_after);
            let mut response = show(&CheckPage { form, refusal: Some(refusal), ..CheckPage::default() })?;
            *response.status_mut() = status;
            if let Some(seconds) = wait {
                response.headers_mut().insert(actix_web::http::header::RETRY_AFTER, seconds.into());
            }
            Ok(response)
        }
    }
}

impl CheckPage {
    fn with_verdict(form: Form, audit: Audit) -> Self {
        let names = BySeat::from_fn(|seat| format!("Seat {seat}"));
        let picture = |(seat, sketch): (Seat, &Sketch)| {
            let title = format!("The sheet of seat {seat}");
            let mut panel = Panel { seat, title, sketch: sketch.clone(), marks: Marks::default() };
            panel.flag(&audit.findings);
            panel.inline_svg()
        };
        let state = match (audit.result.map(|result| wording::result(result, &names)), audit.is_final) {
            _ if !audit.intact => "This log cannot be trusted.".to_owned(),
            (Some(result), true) => result,
            (Some(result), false) => format!("For now: {result}"),
            (None, true) => "No result.".to_owned(),
            (None, false) => "No result yet: the game is unfinished.".to_owned(),
        };
        let pictures = audit.sketches().map(picture).collect();
        Self { form, refusal: None, state, pictures, verdict: Some(Explained { audit, names, linked: false }) }
    }
}

//! The dispute check: a log, a record, or a game typed into a form, and its verdict.

mod paste;
mod slips;
mod typed;

use actix_web::web::{Data, Payload};
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use super::show;
use super::verdict::Explained;
use crate::api::extract::read_body;
use crate::api::forms::{Form, MoveLines};
use crate::api::games::{self, ApiGame};
use crate::api::middleware::party_of;
use crate::api::pictures::{Highlights, Panel};
use crate::api::problem::meaning;
use crate::api::{ApiResult, wording};
use crate::games::{BySeat, Seat, Sketch};
use crate::referee::audit::{Audit, Submission};
use crate::referee::kinds::{Kind, with_kind};
use crate::service::accounts::Keyring;
use crate::service::common::WorkerPools;
use slips::Question;

/// The outcome of a form that could be read.
struct Judged {
    audit: Audit,
    question: Option<Question>,
    /// The line on which each move was typed. Present only for a game that was typed into a form.
    move_lines: Option<MoveLines>,
}

/// The form of one kind of game, as the page shows it.
struct GameForm {
    part: &'static str,
    title: &'static str,
    is_open: bool,
    /// The game's own boxes, as HTML.
    boxes: String,
}

#[derive(Default, Template)]
#[template(path = "check.html")]
struct CheckPage {
    form: Form,
    refusal: Option<String>,
    /// The question about typing mistakes. If `verdict` is absent the page is asking it, and otherwise it has been
    /// answered.
    question: Option<Question>,
    state: String,
    pictures: Vec<(Seat, String)>,
    verdict: Option<Explained>,
}

pub async fn blank() -> ApiResult<HttpResponse> {
    show(&CheckPage::default())
}

pub async fn judge(
    keyring: Data<Keyring>,
    workers: Data<WorkerPools>,
    request: HttpRequest,
    payload: Payload,
) -> ApiResult<HttpResponse> {
    let body = read_body(&request, payload, Submission::MOST_BYTES).await?;
    let form = Form::read(&request, body).await?;
    let (sent, keys) = (form.clone(), keyring.published());
    let judging = workers.auditing.run(party_of(&request), move || match sent.kind() {
        Some(kind) => with_kind!(kind, G => typed::judge::<G>(&sent)),
        None => paste::judge(&sent, &keys),
    });
    match judging.await {
        Ok(judged) => show(&CheckPage::new(form, judged)),
        Err(refusal) => {
            let (status, wait) = (meaning(refusal.code).status, refusal.retry_after);
            let refusal = Some(wording::capitalised(&refusal.detail));
            let mut response = show(&CheckPage { form, refusal, ..CheckPage::default() })?;
            *response.status_mut() = status;
            if let Some(seconds) = wait {
                response.headers_mut().insert(actix_web::http::header::RETRY_AFTER, seconds.into());
            }
            Ok(response)
        }
    }
}

impl CheckPage {
    fn new(mut form: Form, Judged { audit, question, move_lines }: Judged) -> Self {
        if question.as_ref().is_some_and(|question| question.confirmation != form.text("confirmed")) {
            form.paste_file();
            return Self { form, question, ..Self::default() };
        }
        let names = BySeat::from_fn(|seat| format!("Seat {seat}"));
        let picture = |(seat, sketch): (Seat, &Sketch)| {
            let title = format!("The sheet of seat {seat}");
            let mut panel = Panel { seat, title, sketch: sketch.clone().into(), marks: Highlights::default() };
            panel.flag(&audit.findings);
            (seat, panel.inline_svg())
        };
        let state = match (audit.result.map(|result| wording::result(result, false, &names)), audit.is_final) {
            _ if !audit.intact => "This log cannot be trusted.".to_owned(),
            (Some(result), true) => result,
            (Some(result), false) => format!("For now: {result}"),
            (None, true) => "No result.".to_owned(),
            (None, false) => "No result yet: the game is unfinished.".to_owned(),
        };
        let pictures = audit.sketches().map(picture).collect();
        let verdict = Some(Explained { audit, names, last_event: None, move_lines });
        Self { form, refusal: None, question, state, pictures, verdict }
    }

    fn game_forms(&self) -> Vec<GameForm> {
        let game_form = |&kind: &Kind| GameForm {
            part: kind.as_str(),
            title: games::title(kind),
            is_open: self.form.kind() == Some(kind),
            boxes: with_kind!(kind, G => G::form_html(&self.form)),
        };
        Kind::ALL.iter().map(game_form).collect()
    }

    /// The value that the form named `part` sends back to confirm that there was no typing mistake.
    fn confirmation(&self, part: &str) -> Option<&str> {
        self.question.as_ref().filter(|_| self.form.part() == part).map(|question| question.confirmation.as_str())
    }
}

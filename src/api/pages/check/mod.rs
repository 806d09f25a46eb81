//! The dispute check: a log, a record, or a game typed into a form, and its verdict.

mod paste;
mod slips;
mod typed;

use actix_web::web::{Data, Payload};
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use super::verdict::Explained;
use super::words::*;
use super::{refusing, show};
use crate::api::extract::read_body;
use crate::api::forms::{Form, MoveLines};
use crate::api::games::{self, ApiGame};
use crate::api::language::Lang;
use crate::api::middleware::party_of;
use crate::api::pictures::{Highlights, Panel};
use crate::api::{ApiResult, wording};
use crate::base::{Locale, Message, capitalised};
use crate::games::{BySeat, Seat, Sketch};
use crate::referee::audit::{Audit, Submission};
use crate::referee::kinds::{Kind, with_kind};
use crate::referee::messages::ReportLine;
use crate::service::accounts::Keyring;
use crate::service::common::WorkerPools;
use slips::Question;
use typed::FormWording;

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
    title: Message,
    is_open: bool,
    /// The game's own boxes, as HTML.
    boxes: String,
}

#[derive(Default, Template)]
#[template(path = "check.html")]
struct CheckPage {
    form: Form,
    game_forms: Vec<GameForm>,
    refusal: Option<String>,
    /// The question about typing mistakes. If `verdict` is absent the page is asking it, and otherwise it has been
    /// answered.
    question: Option<Question>,
    state: Option<Message>,
    pictures: Vec<(Seat, String)>,
    verdict: Option<Explained>,
}

pub async fn blank(lang: Lang) -> ApiResult<HttpResponse> {
    CheckPage::default().show(lang)
}

pub async fn judge(
    keyring: Data<Keyring>,
    workers: Data<WorkerPools>,
    request: HttpRequest,
    lang: Lang,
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
        Ok(judged) => CheckPage::new(form, judged, lang.locale).show(lang),
        Err(refusal) => {
            let cause = capitalised(&refusal.data.render(&FormWording { kind: form.kind(), locale: lang.locale }));
            Ok(refusing(CheckPage { form, refusal: Some(cause), ..CheckPage::default() }.show(lang)?, &refusal))
        }
    }
}

impl CheckPage {
    fn new(mut form: Form, Judged { audit, question, move_lines }: Judged, locale: Locale) -> Self {
        if question.as_ref().is_some_and(|question| question.confirmation != form.text("confirmed")) {
            form.paste_file();
            return Self { form, question, ..Self::default() };
        }
        let names = BySeat::from_fn(|seat| wording::seat_name(seat, locale));
        let picture = |(seat, sketch): (Seat, &Sketch)| {
            let title = text!("picture-sheet-of", seat = seat);
            let mut panel = Panel { seat, title, sketch: sketch.clone().into(), marks: Highlights::default() };
            panel.flag(&audit.findings);
            (seat, panel.inline_svg(locale))
        };
        let state = match (audit.result.map(|result| wording::result(result, false, &names)), audit.is_final) {
            _ if !audit.intact => text!("check-untrusted"),
            (Some(result), true) => result,
            (Some(result), false) => wording::for_now(result),
            (None, true) => ReportLine::NoResult.into(),
            (None, false) => ReportLine::NoResultYet.into(),
        };
        let pictures = audit.sketches().map(picture).collect();
        let verdict = Some(Explained { audit, names: None, locale, last_event: None, move_lines });
        Self { form, question, state: Some(state), pictures, verdict, ..Self::default() }
    }

    fn show(mut self, lang: Lang) -> ApiResult<HttpResponse> {
        for &kind in Kind::ALL {
            // The games' forms share some names, so only the form that was sent is filled in again.
            let (is_open, blank) = (self.form.kind() == Some(kind), Form::default());
            let form = if is_open { &self.form } else { &blank };
            let boxes = render(&*with_kind!(kind, G => G::form_boxes(form)), lang)?;
            self.game_forms.push(GameForm { part: kind.as_str(), title: games::title(kind), is_open, boxes });
        }
        show(&self, lang)
    }

    /// The value that the form named `part` sends back to confirm that there was no typing mistake.
    fn confirmation(&self, part: &str) -> Option<&str> {
        self.question.as_ref().filter(|_| self.form.part() == part).map(|question| question.confirmation.as_str())
    }
}

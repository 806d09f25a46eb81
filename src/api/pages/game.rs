//! A game: live while it runs, and step by step.

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;
use serde::Deserialize;

use super::parts::{self, When, Who};
use super::verdict::Explained;
use super::words::*;
use super::{narration, show};
use crate::api::ApiResult;
use crate::api::extract::{Id, Params};
use crate::api::games::{self, ApiGame, GameView, PeekingClaim, scene};
use crate::api::language::Lang;
use crate::api::views::Views;
use crate::api::wording::{self, Names};
use crate::base::{GameId, Message};
use crate::games::Seat;
use crate::referee::audit::OpenSheet;
use crate::referee::kinds::{with_kind, with_table};
use crate::service::archive::Archive;
use crate::service::engine::{Engine, LiveGame, Summary};

#[derive(Deserialize)]
pub struct GamePageParams {
    seq: Option<u32>,
}

#[derive(Template)]
#[template(path = "game.html")]
struct GamePage {
    game: GameView,
    kind: Message,
    title: Message,
    players: Vec<Who>,
    terms: Vec<Message>,
    legend: Option<Message>,
    state: Message,
    created: When,
    deadline: Option<When>,
    clocks: Option<Message>,
    live: bool,
    /// The event that is shown.
    seq: u32,
    last: u32,
    told: Option<Message>,
    events: Vec<Message>,
    pictures: Vec<(Seat, String)>,
    verdict: Option<Explained>,
    /// The heading and the text of each hint, claim and note.
    remarks: Vec<(Message, Message)>,
    /// The owner and the text of each opened sheet.
    sheets: Vec<(String, String)>,
}

pub async fn game(
    archive: Data<Archive>,
    engine: Data<Engine>,
    views: Data<Views>,
    lang: Lang,
    request: HttpRequest,
    Id(id): Id<GameId>,
    Params(moment): Params<GamePageParams>,
) -> ApiResult<HttpResponse> {
    let live = engine.game(id).await?;
    let (last, locale) = (live.lifecycle().seq, lang.locale);
    let audit = views.audit_after_play(&live, &request).await?;
    let findings = audit.as_ref().map_or(&[][..], |audit| &audit.findings);
    let panels = scene(&views, &live, None, moment.seq, findings, locale).await?.panels;
    let (game, log) = (views.game(&live, None).await?, archive.log(id).await?);
    let (names, seq) = (parts::names(&game.facts, locale), moment.seq.unwrap_or(last));

    let events =
        log.events.iter().take(last as usize).map(|event| serde_json::from_str(event.get()).unwrap_or_default());
    let events: Vec<serde_json::Value> = events.collect();
    let events = with_kind!(game.facts.kind, G => narration::events::<G>(&events, &names));
    let sheet = |OpenSheet { seat, sheet }: &OpenSheet| (names[*seat].clone(), with_controls_shown(sheet));
    show(
        &GamePage {
            kind: games::title(game.facts.kind),
            players: game.facts.players.iter().map(|seated| Who::from(&seated.player)).collect(),
            terms: narration::terms(&game.facts, &live.table),
            legend: with_kind!(game.facts.kind, G => G::legend()),
            state: wording::state(&Summary::of(&live.table), &names),
            created: When { time: game.facts.created_at },
            deadline: game.facts.deadline.map(|time| When { time }),
            clocks: narration::clocks(&game.facts, &names).filter(|_| game.facts.players.len() == 2),
            live: !live.lifecycle().is_over(),
            seq,
            last,
            told: events.get(seq as usize - 1).cloned(),
            events,
            pictures: panels.iter().map(|panel| (panel.seat, panel.inline_svg(locale))).collect(),
            verdict: audit.map(|audit| Explained {
                audit,
                names: Some(names.clone()),
                locale,
                last_event: Some(last),
                move_lines: None,
            }),
            remarks: remarks(&game, &live, &names),
            sheets: log.sheets.iter().filter(|_| live.lifecycle().is_paper()).map(sheet).collect(),
            title: parts::game_title(game.facts.kind, &names),
            game,
        },
        lang,
    )
}

fn remarks(game: &GameView, live: &LiveGame, names: &Names) -> Vec<(Message, Message)> {
    let mut remarks = Vec::new();
    for (seat, hint) in with_table!(&live.table, table => ApiGame::hints(table, live)) {
        remarks.push((text!("remark-hint", who = names[seat]), Message::verbatim(hint)));
    }
    for note in &game.notes {
        remarks.push((text!("remark-note", who = names[note.seat]), Message::verbatim(&note.note)));
    }
    for PeekingClaim { seat, status, note, reason } in &game.peeking {
        remarks.push((text!("remark-peeking", who = names[*seat]), Message::of_code(status.as_str())));
        let written = [
            (text!("remark-peeking-note", who = names[seat.other()]), note),
            (text!("remark-reason", who = names[*seat]), reason),
        ];
        remarks.extend(written.into_iter().filter_map(|(what, text)| Some((what, Message::verbatim(text.as_ref()?)))));
    }
    remarks
}

/// Makes control characters visible. A sheet that a player sealed can hold any, and a browser would hide them.
fn with_controls_shown(sheet: &str) -> String {
    sheet.replace(|character: char| character.is_control() && !"\n\r\t".contains(character), "\u{FFFD}")
}

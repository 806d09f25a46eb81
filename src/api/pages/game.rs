//! A game: live while it runs, and step by step.

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;
use serde::Deserialize;

use super::parts::{self, When, Who};
use super::verdict::Explained;
use super::{narration, show};
use crate::api::extract::{Id, Params};
use crate::api::games::{self, ApiGame, GameView, scene};
use crate::api::middleware::party_of;
use crate::api::views::Views;
use crate::api::wording::{self, Names};
use crate::api::{ApiResult, Rates};
use crate::base::GameId;
use crate::games::Seat;
use crate::referee::Status;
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
    kind: &'static str,
    names: [String; 2],
    players: Vec<Who>,
    terms: String,
    legend: Option<&'static str>,
    state: String,
    created: When,
    deadline: Option<When>,
    live: bool,
    /// The event that is shown.
    seq: u32,
    last: u32,
    told: String,
    events: Vec<String>,
    pictures: Vec<(Seat, String)>,
    verdict: Option<Explained>,
    /// The heading and the text of each hint, claim and note.
    remarks: Vec<(String, String)>,
    /// The owner and the text of each opened sheet.
    sheets: Vec<(String, String)>,
}

pub async fn game(
    archive: Data<Archive>,
    engine: Data<Engine>,
    views: Data<Views>,
    rates: Data<Rates>,
    request: HttpRequest,
    Id(id): Id<GameId>,
    Params(moment): Params<GamePageParams>,
) -> ApiResult<HttpResponse> {
    let live = engine.game(id).await?;
    let (status, last) = (live.lifecycle().status, live.lifecycle().seq);
    // There is nothing to find until play ends, so skip the audit. Spectators then do not use up their rate limit for
    // audits.
    let audited = matches!(status, Status::Review | Status::Finished);
    if audited {
        rates.check_audit(&request)?;
    }
    let mut panels = scene(&views, &live, None, moment.seq).await?.panels;
    let (game, log) = (views.game(&live, None).await?, archive.log(id).await?);
    let (names, seq) = (parts::names(&game.facts), moment.seq.unwrap_or(last));
    let audit = if audited { Some(archive.audit_game(party_of(&request), id).await?) } else { None };
    let findings = audit.iter().flat_map(|audit| &audit.findings).filter(|finding| finding.seq.unwrap_or(last) <= seq);
    panels.iter_mut().for_each(|panel| panel.flag(findings.clone()));
    // A finding is drawn as a ring on the sheet, which makes no sense while the sheet is hidden. So an accused player's
    // opened sheet is drawn at earlier events too.
    if seq < last && findings.clone().next().is_some() {
        let present = scene(&views, &live, None, None).await?.panels;
        for (panel, present) in panels.iter_mut().zip(&present) {
            if findings.clone().any(|finding| finding.seat == panel.seat) {
                panel.show_sheet_from(present);
            }
        }
    }

    let events =
        log.events.iter().take(last as usize).map(|event| serde_json::from_str(event.get()).unwrap_or_default());
    let events: Vec<serde_json::Value> = events.collect();
    let events = with_kind!(game.facts.kind, G => narration::events::<G>(&events, &names));
    let sheet = |OpenSheet { seat, sheet }: &OpenSheet| (names[*seat].clone(), with_controls_shown(sheet));
    show(&GamePage {
        kind: games::title(game.facts.kind),
        players: game.facts.players.iter().map(|seated| Who { username: seated.player.username.clone() }).collect(),
        terms: narration::terms(&game.facts, &live.table),
        legend: with_kind!(game.facts.kind, G => G::LEGEND),
        state: wording::state(&Summary::of(&live.table), &names),
        created: When { time: game.facts.created_at },
        deadline: game.facts.deadline.map(|time| When { time }),
        live: !live.lifecycle().is_over(),
        seq,
        last,
        told: events.get(seq as usize - 1).cloned().unwrap_or_default(),
        events,
        pictures: panels.iter().map(|panel| (panel.seat, panel.inline_svg())).collect(),
        verdict: audit.map(|audit| Explained { audit, names: names.clone(), last_event: Some(last), move_lines: None }),
        remarks: remarks(&game, &live, &names),
        sheets: log.sheets.iter().filter(|_| live.lifecycle().is_paper()).map(sheet).collect(),
        names: names.0.clone(),
        game,
    })
}

fn remarks(game: &GameView, live: &LiveGame, names: &Names) -> Vec<(String, String)> {
    let mut remarks = Vec::new();
    let mut add = |what: &str, seat: Seat, text: Option<&String>| {
        remarks.extend(text.map(|text| (format!("{what} {}", names[seat]), text.clone())));
    };
    for (seat, hint) in with_table!(&live.table, table => ApiGame::hints(table, live)) {
        add("The hint of", seat, Some(&hint));
    }
    for note in &game.notes {
        add("The note with the claim by", note.seat, Some(&note.note));
    }
    for claim in &game.peeking {
        add("The claim of peeking against", claim.seat, Some(&claim.status.to_string()));
        add("The note with that claim, by", claim.seat.other(), claim.note.as_ref());
        add("The moderator's reason on the claim against", claim.seat, claim.reason.as_ref());
    }
    remarks
}

/// Makes control characters visible. A sheet that a player sealed can hold any, and a browser would hide them.
fn with_controls_shown(sheet: &str) -> String {
    sheet.replace(|character: char| character.is_control() && !"\n\r\t".contains(character), "\u{FFFD}")
}

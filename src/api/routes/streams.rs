//! The streams of events of a game, of an account and of a tournament.

use actix_web::HttpRequest;
use futures_util::stream;

use crate::api::extract::header;
use crate::api::messages::RequestRefusal;
use crate::api::prelude::*;
use crate::api::sse;
use crate::api::views::TournamentView;
use crate::referee::Time;
use crate::service::heartbeat::Heartbeat;
use crate::service::streams::{AccountStream, StreamStart, Streams};

/// Parses the `Last-Event-ID` header. It takes precedence over the query, because a browser reconnects with the
/// original address.
fn last_event_id<T>(request: &HttpRequest, parse: impl Fn(&str) -> Option<T>) -> ApiResult<Option<T>> {
    let unknown = || RequestRefusal::UnknownLastEventId;
    let sent = header(request, "Last-Event-ID")?.map(str::trim).filter(|id| !id.is_empty());
    Ok(sent.map(|id| parse(id).ok_or_else(unknown)).transpose()?)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct GameStreamParams {
    /// Start after this `seq`.
    after: Option<u32>,
    #[serde(rename = "ticket")]
    _ticket: Option<String>,
}

policy!(stream_game, Policy::optional_token().or_ticket().rate(Stream).errors(&[NotAllowedNow]));
/// Follow a game's events
///
/// Server-Sent Events: `id` is the event's `seq`, and `data` the `LogEvent`. The stream sends keep-alives, and closes
/// after `finished` or `aborted`. If it closes before, connect again with `Last-Event-ID`. If that is beyond the end of
/// a running game, a fail-over has lost events, and the stream starts again from the first.
#[utoipa::path(tag = "Live events",
    params(GameStreamParams, ("Last-Event-ID" = Option<String>, Header, description = "Start after this `seq`.")),
    responses((status = 200, description = "The stream", content_type = "text/event-stream", body = String),
        (status = 204, description = "The game has ended, and you have had its last event")))]
#[get("/v1/games/{id}/events", wrap = "Self::POLICY")]
pub async fn stream_game(
    streams: Data<Streams>,
    Viewer(viewer): Viewer,
    Id(id): Id<GameId>,
    Params(params): Params<GameStreamParams>,
    request: HttpRequest,
) -> ApiResult<HttpResponse> {
    let resumed = last_event_id(&request, |id| id.parse().ok())?.map(StreamStart::Resume);
    let start = resumed.unwrap_or(StreamStart::After(params.after.unwrap_or(0)));
    let Some(events) = streams.follow_game(viewer.as_ref(), id, start).await? else {
        return Ok(HttpResponse::NoContent().finish());
    };
    Ok(sse::respond(stream::unfold(events, async |mut events| {
        let messages = events.next().await?.iter().map(|(seq, event)| sse::message(seq, event)).collect();
        Some((messages, events))
    })))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct AccountStreamParams {
    /// Also send the games that have ended since this time.
    since: Option<Time>,
    /// Follow all your managed players in place of yourself, each game as that player sees it.
    managed: Option<bool>,
    #[serde(rename = "ticket")]
    _ticket: Option<String>,
}

policy!(stream_account, Policy::token().or_ticket().rate(Stream).errors(&[NotAllowedNow]));
/// Follow all your games
///
/// Server-Sent Events: `data` is the `Game`, for each unfinished game and challenge on connect and then whenever one
/// changes. Changes in quick succession may come as one. `id` is a time to resume from, after which a game that ended
/// just before may come again.
#[utoipa::path(tag = "Live events",
    params(AccountStreamParams, ("Last-Event-ID" = Option<String>, Header, description = "Like `since`.")),
    responses((status = 200, description = "The stream", content_type = "text/event-stream", body = String)))]
#[get("/v1/me/events", wrap = "Self::POLICY")]
pub async fn stream_account(
    heartbeat: Data<Heartbeat>,
    streams: Data<Streams>,
    views: Data<Views>,
    Auth(caller): Auth,
    Params(params): Params<AccountStreamParams>,
    request: HttpRequest,
) -> ApiResult<HttpResponse> {
    let since = last_event_id(&request, |id| Time::try_from(id.to_owned()).ok())?.or(params.since);
    let games = streams.follow_account(caller, params.managed.unwrap_or(false), since).await?;
    Ok(sse::respond(stream::unfold((heartbeat, views, games), async |(heartbeat, views, mut games)| {
        Some((next_games(&heartbeat, &views, &mut games).await?, (heartbeat, views, games)))
    })))
}

async fn next_games(heartbeat: &Heartbeat, views: &Views, games: &mut AccountStream) -> Option<String> {
    let mut messages = String::new();
    for update in games.next().await? {
        let view = heartbeat.while_available(views.game(&update.game, Some(&update.viewer))).await.ok()?.ok()?;
        messages += &sse::message(update.resume_from, &serde_json::to_string(&view).ok()?);
    }
    Some(messages)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct TournamentStreamParams {
    #[serde(rename = "ticket")]
    _ticket: Option<String>,
}

policy!(stream_tournament, Policy::optional_token().or_ticket().rate(Stream).errors(&[NotAllowedNow]));
/// Follow a tournament
///
/// Server-Sent Events: `data` is the `Tournament`, on connect and then whenever it changes or one of its games ends.
/// Changes in quick succession may come as one. The stream closes once the tournament and all its games have ended.
#[utoipa::path(tag = "Live events",
    params(TournamentStreamParams, ("Last-Event-ID" = Option<String>, Header, description = "Start with the next change.")),
    responses((status = 200, description = "The stream", content_type = "text/event-stream", body = String),
        (status = 204, description = "The tournament has ended, and you have had its last state")))]
#[get("/v1/tournaments/{id}/events", wrap = "Self::POLICY")]
pub async fn stream_tournament(
    streams: Data<Streams>,
    Viewer(viewer): Viewer,
    Id(id): Id<TournamentId>,
    _: Params<TournamentStreamParams>,
    request: HttpRequest,
) -> ApiResult<HttpResponse> {
    let sent = last_event_id(&request, |id| id.parse().ok())?;
    let Some(changes) = streams.follow_tournament(viewer.as_ref(), id, sent).await? else {
        return Ok(HttpResponse::NoContent().finish());
    };
    Ok(sse::respond(stream::unfold(changes, async |mut changes| {
        let mut messages = String::new();
        for report in changes.next().await? {
            let view = serde_json::to_string(&TournamentView::from(&*report)).ok()?;
            messages += &sse::message(report.tournament.version(), &view);
        }
        Some((messages, changes))
    })))
}

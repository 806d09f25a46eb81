use actix_web::HttpRequest;
use actix_web::web::Payload;

use super::prelude::*;
use crate::api::extract::read_body;
use crate::api::views::SubmissionSchema;
use crate::base::json;
use crate::games::Seat;
use crate::games::battleship::{Battleship, LUCK_THRESHOLD, SeatLuck, luck};
use crate::referee::Status;
use crate::referee::audit::{Audit, Submission};
use crate::referee::kinds::Hosted;
use crate::service::archive::Archive;
use crate::service::common::WorkerPools;
use crate::service::engine::Engine;

policy!(audit_game, Policy::optional_token().rate(Audit));
/// Audit a game
///
/// Replays the public log alone, and judges every answer again from the opened sheets, the server's answers too.
#[utoipa::path(tag = "Logs and audits", responses((status = 200, description = "The verdict", body = Audit)))]
#[get("/v1/games/{id}/audit", wrap = "Self::POLICY")]
pub async fn audit_game(archive: Data<Archive>, Id(id): Id) -> ApiResult<Json<Audit>> {
    Ok(Json(archive.audit_game(id).await?))
}

policy!(
    create_audit,
    Policy::optional_token().rate(Upload).errors(&[
        UnsupportedLog,
        InvalidCell,
        WrongAlphabet,
        InvalidLetter,
        IllegalWord
    ])
);
/// Audit a log or a record
///
/// Takes an exported log, or the record of a game played elsewhere, of up to 1 MiB. It needs no account. A record
/// that cannot be read is refused, naming the move or the field.
#[utoipa::path(tag = "Logs and audits",
    request_body(content = SubmissionSchema, examples(
        ("A record of Battleship with a lie" = (value = json!({"record": {"kind": "battleship", "battleship": {
            "players": [{}, {"sheet": "#.#.#.#.#.\n#.#.#.#.#.\n#.#.#.....\n#.........\n..........\n#.#.#.#.#.\n#.........\n..........\n..........\n.........."}],
            "moves": [{"seat": 0, "cell": "А1", "answer": "ранил"}, {"seat": 0, "cell": "В6", "answer": "мимо"}]}}}))),
        ("A record of Hangman" = (value = json!({"record": {"kind": "hangman", "hangman": {"rules": {"language": "uk"}, "sheet": "шибениця",
            "moves": [{"letter": "а", "positions": []}, {"letter": "н", "positions": [5]}, {"word": "шибениця", "correct": true}]}}}))))),
    responses((status = 200, description = "The verdict", body = Audit)))]
#[post("/v1/audits", wrap = "Self::POLICY")]
pub async fn create_audit(archive: Data<Archive>, request: HttpRequest, payload: Payload) -> ApiResult<Json<Audit>> {
    let body = read_body(&request, payload, Submission::MOST_BYTES).await?;
    Ok(Json(archive.audit_submission(move || json::read(&body)).await?))
}

/// How likely each player's hits were. Advice, and no part of any ruling.
#[derive(Serialize, ToSchema)]
struct Luck {
    /// A `chance` below this is `suspicious`.
    threshold: f64,
    /// By the seat that fired.
    seats: Vec<SeatLuck>,
}

policy!(get_luck, Policy::optional_token().rate(Audit).errors(&[NotAllowedNow]));
/// Weigh each player's luck
///
/// Once play has ended: how likely each seat's hits were for someone who had not seen the sheet. It is evidence for a
/// peeking claim and no proof, as a fleet that is easy to guess looks the same.
#[utoipa::path(tag = "Battleship", responses((status = 200, description = "The figures", body = Luck)))]
#[get("/v1/games/{id}/luck", wrap = "Self::POLICY")]
pub async fn get_luck(engine: Data<Engine>, workers: Data<WorkerPools>, Id(id): Id) -> ApiResult<Json<Luck>> {
    let game = engine.game(id).await?;
    let play = Battleship::within(&game.table).and_then(|table| table.state.play.as_ref());
    let board = play.filter(|_| game.lifecycle().status != Status::Playing).map(|play| play.board.clone());
    let board = board.ok_or_else(|| {
        Code::NotAllowedNow.because("Luck is weighed for a game of Battleship once its play has ended.")
    })?;
    let seats = workers.judging.run(move || Ok(Seat::BOTH.map(|seat| luck(&board, seat)).into())).await?;
    Ok(Json(Luck { threshold: LUCK_THRESHOLD, seats }))
}

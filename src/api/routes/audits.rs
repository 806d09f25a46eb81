//! Audits of a game on this server, and of an uploaded log or record.

use actix_web::HttpRequest;
use actix_web::web::Payload;

use crate::api::extract::read_body;
use crate::api::games::SubmissionSchema;
use crate::api::prelude::*;
use crate::base::json;
use crate::referee::audit::{Audit, Submission};
use crate::service::archive::Archive;

policy!(audit_game, Policy::optional_token().rate(Audit));
/// Audit a game
///
/// Replays the public log alone, and judges every answer again from the opened sheets, the server's answers too.
#[utoipa::path(tag = "Logs and audits", responses((status = 200, description = "The verdict", body = Audit)))]
#[get("/v1/games/{id}/audit", wrap = "Self::POLICY")]
pub async fn audit_game(
    archive: Data<Archive>,
    Asker(party): Asker,
    Id(id): Id<GameId>,
    lang: Lang,
) -> ApiResult<Json<Audit>> {
    Ok(Json(archive.audit_game(party, id).await?.translated(lang.locale)))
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
pub async fn create_audit(
    archive: Data<Archive>,
    Asker(party): Asker,
    request: HttpRequest,
    lang: Lang,
    payload: Payload,
) -> ApiResult<Json<Audit>> {
    let body = read_body(&request, payload, Submission::MOST_BYTES).await?;
    Ok(Json(archive.audit_submission(party, move || json::read(&body)).await?.translated(lang.locale)))
}

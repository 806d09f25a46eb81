//! The routes of a game of Battleship: the fleet, shots, the tracking sheet and luck.

use super::checks::draw_fleet;
use super::messages::BattleshipRequestRefusal;
use crate::api::prelude::*;
use crate::api::waiting::MoveParams;
use crate::base::Refusal;
use crate::games::battleship::{
    Battleship, BattleshipRules, Fleet, FleetCheck, GivenAnswer, LUCK_THRESHOLD, SeatLuck, Shot, ShotAnswer,
    TrackingSheet, is_luck_tested, luck, one_text,
};
use crate::games::{Ruleset, Seat};
use crate::referee::kinds::HostedGame;
use crate::referee::{Command, Status};
use crate::service::common::WorkerPools;
use crate::service::engine::{Engine, SheetInput};
use crate::service::streams::Streams;

/// One of `ships`, `grid`, `random` and `seal`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewFleet {
    /// Each like `А1-А4`, `А1 А4`, `Ж5` or `А1 А2 Б2`.
    ships: Option<Vec<String>>,
    /// A line of `#` and `.` for each row. Any two other marks, labels, and pasted tables and arrays are read too. With
    /// `side_touch`, write a letter for each ship in place of `#`.
    #[serde(default, deserialize_with = "one_text")]
    grid: Option<String>,
    /// The server draws one, uniform over all legal fleets.
    random: Option<bool>,
    /// In a paper game, to keep the sheet yourself: the hex SHA-256 of `<game id>:<seat>:<salt>:<sheet>`.
    seal: Option<String>,
    /// With `seal` in a paired game, if joining a game with its rules would need this.
    accept_rules: Option<bool>,
}

policy!(
    place_fleet,
    Policy::token().errors(&[
        IllegalFleet,
        InvalidCell,
        WrongAlphabet,
        AlreadySealed,
        NotStarted,
        GameOver,
        NotAllowedNow
    ])
);
/// Hand in your fleet
///
/// Taken in `setup`. In a paper game only the field is checked, and the ships are there to be found.
#[utoipa::path(tag = "Battleship",
    request_body(content = NewFleet, examples(
        ("At random" = (value = json!({"random": true}))),
        ("By ships" = (value = json!({"ships": ["А1-А4", "В1-В3", "Д1-Д3", "Ж1-Ж2", "И1-И2", "А6-А7", "В6", "Д6", "Ж6", "И6"]}))),
        ("By grid" = (value = json!({"grid": "#.#.#.#.#.\n#.#.#.#.#.\n#.#.#.....\n#.........\n..........\n#.#.#.#.#.\n#.........\n..........\n..........\n.........."}))))),
    responses((status = 200, description = "The game", body = GameView)))]
#[put("/v1/games/{id}/fleet", wrap = "Self::POLICY")]
pub async fn place_fleet(
    engine: Data<Engine>,
    views: Data<Views>,
    Auth(caller): Auth,
    Id(id): Id<GameId>,
    workers: Data<WorkerPools>,
    Body(fleet): Body<NewFleet>,
) -> ApiResult<Json<GameView>> {
    // The fleet is drawn beforehand, because a slow draw must not hold up the game.
    let mut drawn = None;
    if fleet.random == Some(true) {
        let rules = Battleship::within(&engine.any_state(id).await?.table).map(|table| table.state.ruleset.rules);
        drawn = Some(draw_fleet(&workers, caller.party(), rules.unwrap_or_default()).await?);
    }
    let read = |Ruleset { rules, .. }: &Ruleset<BattleshipRules>, paper| {
        let reading = match (&fleet.ships, &fleet.grid, &drawn, &fleet.seal) {
            (Some(ships), None, None, None) => Fleet::read_ships(rules, ships)?,
            (None, Some(grid), None, None) => Fleet::read_grid(rules, grid),
            (None, None, Some(drawn), None) => return Ok(SheetInput::Random(drawn.grid(rules), None)),
            (None, None, None, Some(seal)) => return Ok(SheetInput::Seal { seal: seal.clone(), pattern: None }),
            _ => {
                return Err(Refusal::from(BattleshipRequestRefusal::NoFleet));
            }
        };
        FleetCheck::new(rules, reading).admit(rules, paper).map(SheetInput::Sheet)
    };
    let game = engine.hand_in::<Battleship>(&caller, id, None, fleet.accept_rules.unwrap_or(false), read).await?;
    views.response(&game, &caller).await
}

/// `cell`, or `column` and `row`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"column": 3, "row": 6})))]
struct NewShot {
    /// Like `В6`, in the game's alphabet.
    cell: Option<String>,
    #[schema(minimum = 1, maximum = 10)]
    column: Option<i64>,
    #[schema(minimum = 1, maximum = 10)]
    row: Option<i64>,
}

/// A shot and its answer.
#[derive(Serialize, ToSchema)]
struct ShotResult {
    cell: String,
    /// Absent while a paper answer is pending.
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<ShotAnswer>,
    /// With `sunk`: the ship's cells, unless `side_touch` leaves them in doubt.
    #[serde(skip_serializing_if = "Option::is_none")]
    ship: Option<Vec<String>>,
    /// The cell was fired at before. This is its recorded answer, and nothing has changed.
    repeated: bool,
    game: GameView,
}

policy!(
    fire_shot,
    Policy::token().rate(Move).errors(&[
        InvalidCell,
        WrongAlphabet,
        NotStarted,
        NotYourTurn,
        AnswerPending,
        GameOver,
        NotAllowedNow
    ])
);
/// Fire a shot
///
/// A miss passes the turn. After `hit` or `sunk` you fire again, unless `extra_shot` is off.
#[utoipa::path(tag = "Battleship", params(MoveParams),
    request_body(content = NewShot, examples(
        ("By column and row" = (value = json!({"column": 3, "row": 6}))),
        ("By name" = (value = json!({"cell": "В6"}))))),
    responses((status = 200, description = "The answer", body = ShotResult)))]
#[post("/v1/games/{id}/shots", wrap = "Self::POLICY")]
pub async fn fire_shot(
    engine: Data<Engine>,
    views: Data<Views>,
    Auth(caller): Auth,
    Id(id): Id<GameId>,
    streams: Data<Streams>,
    Params(params): Params<MoveParams>,
    Body(shot): Body<NewShot>,
) -> ApiResult<Json<ShotResult>> {
    let read = |rules: &BattleshipRules| {
        let cell = match (&shot.cell, shot.column, shot.row) {
            (Some(cell), None, None) => rules.notation().parse_cell(cell),
            (None, Some(column), Some(row)) => rules.notation().numbered(column, row),
            _ => Err(BattleshipRequestRefusal::NoCell.into()),
        };
        cell.map(|cell| Shot { cell })
    };
    let moved = engine.make_move::<Battleship>(&caller, id, read).await?;
    let moved = params.hold(streams, &caller, moved).await;
    let (cell, answer) = (moved.turn.play.cell, moved.turn.answer.map(|told| told.answer));
    let play = Battleship::within(&moved.game.table).and_then(|table| table.state.play.as_ref());
    let sunk =
        play.filter(|_| answer == Some(ShotAnswer::Sunk)).map(|play| play.board.fields[moved.turn.seat.other()].sunk());
    Ok(Json(ShotResult {
        cell: cell.to_string(),
        answer,
        ship: sunk.into_iter().flatten().find(|ship| ship.has(cell.cell)).map(|ship| cell.alphabet.names(ship)),
        repeated: moved.repeated,
        game: views.game(&moved.game, Some(&caller)).await?,
    }))
}

/// Reads the body of `POST /v1/games/{id}/answers`, which all games share.
pub fn read_answer(rules: &BattleshipRules, cell: &str, answer: &str) -> Result<Command<Battleship>, Refusal> {
    Ok(Command::Answer(
        Shot { cell: rules.notation().parse_cell(cell)? },
        GivenAnswer { answer: ShotAnswer::parse(answer)? },
    ))
}

policy!(file_tracking, Policy::token().errors(&[InvalidCell, WrongAlphabet, NotAllowedNow, GameOver]));
/// Hand in your tracking sheet
///
/// For the cross-check, when both players have a violation.
#[utoipa::path(tag = "Disputes", request_body = TrackingSheet, responses((status = 200, description = "The game", body = GameView)))]
#[put("/v1/games/{id}/tracking", wrap = "Self::POLICY")]
pub async fn file_tracking(
    engine: Data<Engine>,
    views: Data<Views>,
    Auth(caller): Auth,
    Id(id): Id<GameId>,
    Body(sheet): Body<TrackingSheet>,
) -> ApiResult<Json<GameView>> {
    let game =
        engine.command::<Battleship>(&caller, id, |rules| sheet.parse(rules.notation()).map(Command::Track)).await?;
    views.response(&game, &caller).await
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
/// peeking claim and no proof, as a fleet that is easy to guess looks the same. The method is tested for the
/// traditional field and fleet and for `classic`, and other games are refused.
#[utoipa::path(tag = "Battleship", responses((status = 200, description = "The figures", body = Luck)))]
#[get("/v1/games/{id}/luck", wrap = "Self::POLICY")]
pub async fn get_luck(
    engine: Data<Engine>,
    workers: Data<WorkerPools>,
    Asker(party): Asker,
    Id(id): Id<GameId>,
) -> ApiResult<Json<Luck>> {
    let game = engine.game(id).await?;
    let play = Battleship::within(&game.table).and_then(|table| table.state.play.as_ref());
    let board = play.filter(|_| game.lifecycle().status != Status::Playing).map(|play| play.board.clone());
    let board = board.ok_or(BattleshipRequestRefusal::LuckTooEarly)?;
    if !is_luck_tested(&board.rules) {
        return Err(BattleshipRequestRefusal::LuckUntested.into());
    }
    let seats = workers.auditing.run(party, move || Ok(Seat::BOTH.map(|seat| luck(&board, seat)).into())).await?;
    Ok(Json(Luck { threshold: LUCK_THRESHOLD, seats }))
}

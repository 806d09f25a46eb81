//! Seals, the lot, turns and deadlines.

use sha2::{Digest, Sha256};

use super::*;

fn open(terms: Terms) -> Match<Battleship> {
    Match::open(terms, BattleshipRules::default(), [LEGAL; 2])
}

#[test]
fn the_seal_matches_the_published_vector() {
    let seal = seal::sheet_seal(GAME, Zero, SALT, "шибениця");
    assert_eq!(seal, "69e4768232aa105a701bf97d762adfbba1e84e2992c8a1bc466c7f70942c3e0f");
}

#[test]
fn the_lot_and_the_chain_can_be_checked_by_hand() {
    let mut drawn = Vec::new();
    for nonce in ["", "0", "1", "aB", "ff", "c0de"] {
        let mut game = open(Terms { first_move: Choice::Lot, ..terms(Mode::Refereed) });
        game.act(One, CommonCommand::Join { nonce: Some(nonce.to_owned()), counting: Exclusions::default() }).unwrap();
        game.hand_in(One, true).unwrap();
        assert!(!game.events.concat().contains(LOT), "the lot is drawn once both sheets are in");
        game.hand_in(Zero, true).unwrap();
        assert_eq!(game.last_types(6), "created joined sealed sealed lot_drawn started");
        let (log, seat) = (game.log(), Sha256::digest(format!("{GAME}:{LOT}:{nonce}"))[31] & 1);
        assert_eq!(log["events"][0]["lot_seal"], hex::encode(Sha256::digest(LOT)));
        assert_eq!([&log["events"][4]["seat"], &log["events"][5]["seat"]], [seat; 2]);
        assert_eq!(log["events"][5]["deadline"], "2030-01-01T00:01:40.000Z");
        log["events"].as_array().unwrap().iter().cloned().fold(GAME.to_string(), |previous, mut event| {
            let hash = event.as_object_mut().unwrap().remove("hash").unwrap();
            let due = hex::encode(Sha256::digest(previous + &serde_json_canonicalizer::to_string(&event).unwrap()));
            assert_eq!(hash, due);
            due
        });
        drawn.push(seat);
    }
    assert!(drawn.contains(&0) && drawn.contains(&1));
}

#[test]
fn each_request_out_of_its_time_has_its_code() {
    let fire = |game: &mut Match<Battleship>, seat, cell| game.command(seat, Command::Move(shot(cell)));
    let mut game = open(terms(Mode::Paper));
    game.act(One, JOIN).unwrap();
    assert_eq!(game.send(Request::Command(OUTSIDER, Command::Common(JOIN))), Err(Code::GameFull));
    assert_eq!(fire(&mut game, Zero, "А1"), Err(Code::NotStarted));
    game.hand_in(Zero, true).unwrap();
    let random = HandIn::Sheet { text: TOUCHING.to_owned(), salt: String::new(), random: true };
    assert_eq!(game.send(Request::HandIn(Zero, random)), Err(Code::AlreadySealed));
    game.hand_in(One, false).unwrap();
    assert_eq!(game.send(Request::Command(OUTSIDER, Command::Common(CommonCommand::Resign))), Err(Code::Forbidden));
    assert_eq!(fire(&mut game, One, "А1"), Err(Code::NotYourTurn));
    assert_eq!(
        [game.act(Zero, CommonCommand::Abort), game.act(Zero, CommonCommand::Accept), game.reveal(One)],
        [Err(Code::NotAllowedNow); 3]
    );
    fire(&mut game, Zero, "А1").unwrap();
    assert_eq!(fire(&mut game, Zero, "Б1"), Err(Code::AnswerPending));
    game.act(Zero, CommonCommand::Resign).unwrap();
    assert_eq!(game.act(One, CommonCommand::Claim), Err(Code::NotAllowedNow), "a winner cannot open a dispute");
    game.act(Zero, CommonCommand::Accept).unwrap();
    assert_eq!(
        [
            fire(&mut game, Zero, "Б1"),
            game.act(Zero, CommonCommand::Claim),
            game.act(Zero, CommonCommand::ClaimPeeking)
        ],
        [Err(Code::GameOver); 3]
    );
}

#[test]
fn a_refereed_game_is_final_at_once_and_keeps_its_secrets_until_then() {
    let mut game = Match::fleets(Mode::Refereed, [LEGAL; 2], true);
    game.fire(Zero, DECKS.strip_suffix(" К7").unwrap());
    assert!(!game.log().to_string().contains(SALT) && game.table.open_sheets().is_empty());
    assert_eq!([None, Some(Zero), Some(One)].map(|by| game.table.sheet_for(by, One).is_some()), [false, false, true]);
    assert_eq!(verdicts(&game.audit()), ["unverified"; 2]);
    game.fire(Zero, "К7 К7 А1");
    assert_eq!(
        (game.last_types(4).as_str(), game.final_result()),
        ("shot opened opened finished", win(Zero, Reason::FleetSunk))
    );
    assert_eq!(verdicts(&game.audit()), ["clean"; 2]);
}

#[test]
fn a_repeated_wrong_letter_costs_one_miss() {
    let mut game = Match::word(Mode::Refereed, "шибениця", true);
    (0..6).for_each(|_| game.play(One, Guess::Letter('а'), None));
    assert_eq!((game.last_types(2).as_str(), game.awaiting()), ("started guess", vec![(One, Action::Guess)]));
}

#[test]
fn time_that_runs_out_before_play_aborts_the_game() {
    let mut game = open(terms(Mode::Refereed));
    assert_eq!(game.millis_left(), 86_400_000);
    game.act(One, JOIN).unwrap();
    game.hand_in(Zero, true).unwrap();
    game.time_out();
    assert_eq!(json!(game.lifecycle().aborted), json!({"seat": 1, "reason": "timeout"}));
    assert_eq!((game.audit().result, game.table.open_sheets()), (None, vec![]));
}

#[test]
fn each_move_has_its_own_time_and_missing_it_loses() {
    let mut game = Match::fleets(Mode::Refereed, [LEGAL; 2], true);
    game.pass(99_999, &[]);
    game.fire(Zero, "А1");
    game.pass(99_999, &[]);
    game.fire(Zero, "А1");
    assert_eq!(game.millis_left(), 1, "a repeat buys no time");
    game.pass(1, &[]);
    assert_eq!(game.final_result(), win(One, Reason::MissedTurn));
    assert_eq!(findings(&game.audit()), ["0 missed_turn"]);
}

#[test]
fn an_outage_is_given_back_once_and_only_to_a_running_deadline() {
    let fresh = Match::fleets(Mode::Refereed, [LEGAL; 2], true);
    let outage = |from, until| Outage { from: fresh.now.plus_seconds(from), until: fresh.now.plus_seconds(until) };
    let (mut game, outages) = (fresh.clone(), [outage(40, 500), outage(550, 1000)]);
    game.pass(1_000_000, &outages);
    game.pass(1000, &outages);
    assert_eq!((game.last_types(2).as_str(), game.millis_left()), ("started deadline_extended", 9000));
    game.audit();

    let mut game = fresh.clone();
    game.pass(1_000_000, &[outage(101, 1000)]);
    assert_eq!(game.final_result(), win(One, Reason::MissedTurn));
}

//! Clocks, and time that a player gives.

use rand::RngExt;

use super::tampering::rechained;
use super::walk::{Sample, Walk};
use super::*;
use crate::referee::TimeControl;

const DAY: u32 = 86_400;

fn timed(mode: Mode, seconds: u32, increment: u32) -> Terms {
    Terms { clock: Some(TimeControl { seconds, increment }), ..terms(mode) }
}

fn battle(terms: Terms) -> Match<Battleship> {
    Match::started(terms, BattleshipRules::default(), [LEGAL; 2], true)
}

fn remaining<G: Game>(game: &Match<G>) -> [i64; 2] {
    game.lifecycle().clocks.unwrap().remaining_ms(game.now, game.lifecycle().deadline).0
}

const fn give(seconds: u32) -> CommonCommand {
    CommonCommand::GiveTime { seconds }
}

#[test]
fn a_move_and_an_answer_each_cost_their_own_time_and_earn_the_increment() {
    let mut game = battle(timed(Mode::Paper, 110, 2));
    assert_eq!(game.millis_left(), 100_000, "`move_seconds` is earlier");
    game.pass(30_000, &[]);
    game.command(Zero, Command::Move(shot("А1"))).unwrap();
    game.pass(5000, &[]);
    assert_eq!(remaining(&game), [82_000, 105_000]);
    game.command(One, Command::Answer(shot("А1"), GivenAnswer { answer: ShotAnswer::Hit })).unwrap();
    assert_eq!((remaining(&game), game.millis_left()), ([82_000, 107_000], 82_000));

    game.time_out();
    game.pass(1000, &[]);

    assert_eq!((remaining(&game), game.lifecycle().result), ([0, 107_000], win(One, Reason::MissedTurn)));
    game.audit();
}

#[test]
fn a_time_out_that_is_noticed_late_charges_only_the_turn() {
    let mut game = battle(timed(Mode::Refereed, 500, 0));
    game.pass(400_000, &[]);
    assert_eq!((remaining(&game), game.final_result()), ([400_000, 500_000], win(One, Reason::MissedTurn)));
}

#[test]
fn given_time_never_moves_the_givers_own_deadline() {
    let mut game = battle(timed(Mode::Refereed, 30, 0));
    game.act(Zero, give(20)).unwrap();
    assert_eq!((remaining(&game), game.millis_left()), ([30_000, 50_000], 30_000));
    game.act(One, give(200)).unwrap();
    assert_eq!((remaining(&game), game.millis_left()), ([230_000, 50_000], 230_000));
    game.audit();
}

#[test]
fn without_a_clock_time_given_out_of_turn_lengthens_the_next_turn_only() {
    let mut game = battle(terms(Mode::Refereed));
    game.act(Zero, give(20)).unwrap();
    assert_eq!(game.millis_left(), 100_000);
    game.fire(Zero, "А2");
    assert_eq!(game.millis_left(), 120_000);
    game.fire(One, "А1");
    assert_eq!(game.millis_left(), 100_000);
    assert!(!game.events[0].contains("clock"));
    game.audit();
}

#[test]
fn each_seat_can_be_given_a_day_in_a_bounded_number_of_gifts() {
    let mut game = battle(terms(Mode::Refereed));
    game.act(Zero, give(DAY - 1)).unwrap();
    assert_eq!(game.act(Zero, give(2)), Err(Code::NotAllowedNow));
    game.act(Zero, give(1)).unwrap();
    assert_eq!((0..2000).take_while(|_| game.act(One, give(1)).is_ok()).count(), 1000);
}

#[test]
fn the_clock_of_a_guesser_who_created_the_game_waits_out_the_grace() {
    let rules = HangmanRules { setter: Choice::Opponent, ..HangmanRules::default() };
    let mut game = Match::<Hangman>::started(timed(Mode::Refereed, 30, 0), rules, ["", "шибениця"], true);
    assert_eq!(game.millis_left(), i64::from(DAY) * 1000);
    game.pass(29_999, &[]);
    assert_eq!(game.clone().act(One, CommonCommand::Abort), Err(Code::NotAllowedNow));
    game.pass(1, &[]);
    game.clone().act(One, CommonCommand::Abort).unwrap();
    game.pass(3_600_000, &[]);

    game.play(Zero, Guess::parse(&rules, Some("н"), None).unwrap(), None);

    assert_eq!((remaining(&game), game.millis_left()), ([30_000; 2], 30_000));
    game.audit();
}

/// Works out the clocks from the log's JSON alone, given who was waited for before each step.
fn the_clocks_follow_the_log<G: Sample>(seed: u64) {
    let mut walk = Walk::<G>::new(seed, if seed.is_multiple_of(2) { Mode::Refereed } else { Mode::Paper });
    let control = TimeControl { seconds: walk.rng.random_range(60..140), increment: walk.rng.random_range(0..3) };
    let (terms, ruleset) = (walk.game.lifecycle().terms, walk.game.table.state.ruleset);
    let sheets = walk.game.sheets.clone();
    // A paired game has no grace, which has a test of its own.
    let terms = Terms { clock: Some(control), paired: true, ..terms };
    walk.game = Match::open_under(terms, ruleset, [&sheets[Zero], &sheets[One]]);
    let (mut expected, mut running) = (BySeat([i64::from(control.seconds) * 1000; 2]), true);
    while running {
        let (before, logged) = (walk.game.now, walk.game.events.len());
        let waited_for = Seat::BOTH.into_iter().find(|&seat| walk.game.table.state.is_turn_of(seat));
        let deadline = walk.game.lifecycle().deadline.unwrap();
        running = walk.step();
        let mut outage_ms = 0;
        for event in &walk.game.events[logged..] {
            let event: Value = serde_json::from_str(event).unwrap();
            let seat = if event["seat"] == 0 { Zero } else { One };
            match event["type"].as_str().unwrap() {
                "shot" | "guess" | "answered" => expected[seat] += i64::from(control.increment) * 1000,
                "time_given" => expected[seat] += event["seconds"].as_i64().unwrap() * 1000,
                "deadline_extended" => outage_ms += event["outage_ms"].as_i64().unwrap(),
                _ => {}
            }
        }
        if let Some(seat) = waited_for {
            expected[seat] -= walk.game.now.plus_millis(-outage_ms).min(deadline).millis_since(before);
        }
        assert_eq!(remaining(&walk.game), expected.0, "seed {seed}");
    }
    let restored = Table::<G>::restore(GAME, LOT.to_owned(), &walk.game.events).unwrap();
    assert_eq!(restored.state.lifecycle.clocks, walk.game.lifecycle().clocks);
    walk.game.audit();
}

#[test]
fn in_random_games_the_clocks_are_the_sum_of_the_log_and_replay_alike() {
    (0..150).for_each(the_clocks_follow_the_log::<Battleship>);
    (0..300).for_each(the_clocks_follow_the_log::<Hangman>);
}

#[test]
fn the_audit_catches_a_changed_time() {
    let mut game = battle(timed(Mode::Refereed, 30, 1));
    game.pass(4000, &[]);
    game.act(One, give(10)).unwrap();
    game.fire(Zero, "А2");
    game.pass(4000, &[]);
    game.fire(One, "А2");
    game.time_out();
    let log = game.log();
    assert!(audit(&rechained(log.clone()), None).unwrap().intact);
    for (kind, field, value) in [
        ("created", "clock", json!({"seconds": 31, "increment": 1})),
        ("created", "clock", json!({"seconds": 30, "increment": 0})),
        ("time_given", "seconds", json!(11)),
        ("time_given", "seat", json!(1)),
        ("shot", "at", json!(game.lifecycle().created_at.plus_seconds(5))),
        ("shot", "deadline", json!(game.now)),
        ("timed_out", "at", json!(game.now.plus_millis(-1))),
    ] {
        let mut log = log.clone();
        log["events"].as_array_mut().unwrap().iter_mut().find(|event| event["type"] == kind).unwrap()[field] = value;
        assert!(!audit(&rechained(log), None).unwrap().intact, "{kind} {field}");
    }
}

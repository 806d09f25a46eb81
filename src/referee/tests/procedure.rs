//! The dispute procedure, against the rules as they are written.

use super::*;

/// Whether the winner and the loser have a violation, what the loser and then the winner do, and what comes of it.
/// "looks" is inspecting or staying silent, and "-" is a player who is never asked.
const AFTER_AN_ORDINARY_END: [(bool, bool, &str, &str, &str); 10] = [
    (false, false, "accepts", "-", "stands"),
    (false, false, "looks", "-", "stands"),
    (false, true, "accepts", "-", "stands"),
    (false, true, "looks", "-", "stands"),
    (true, false, "accepts", "-", "stands"),
    (true, false, "looks", "accepts", "passes"),
    (true, false, "looks", "looks", "passes"),
    (true, true, "accepts", "-", "stands"),
    (true, true, "looks", "accepts", "passes"),
    (true, true, "looks", "looks", "cross-check"),
];
/// From version 2 on, a missed turn leads through the same table as any other end.
const AFTER_A_MISSED_TURN_IN_VERSION_1: [(bool, bool, &str, &str, &str); 8] = [
    (false, false, "accepts", "-", "stands"),
    (false, false, "looks", "-", "stands"),
    (false, true, "accepts", "-", "stands"),
    (false, true, "looks", "-", "stands"),
    (true, false, "accepts", "-", "stands"),
    (true, false, "looks", "-", "cross-check"),
    (true, true, "accepts", "-", "stands"),
    (true, true, "looks", "-", "cross-check"),
];
/// The tracking sheets of the first winner and loser, and who wins.
const CROSS_CHECK: [(&str, &str, &str); 9] = [
    ("right", "right", "nobody"),
    ("right", "wrong", "winner"),
    ("right", "missing", "nobody"),
    ("wrong", "right", "loser"),
    ("wrong", "wrong", "nobody"),
    ("wrong", "missing", "nobody"),
    ("missing", "right", "nobody"),
    ("missing", "wrong", "nobody"),
    ("missing", "missing", "nobody"),
];

fn choose(game: &mut Match<Battleship>, seat: Seat, choice: &str, silently: bool) {
    if choice == "-" {
        return;
    }
    assert_eq!((game.awaiting(), game.millis_left()), (vec![(seat, Action::Claim)], 60_000));
    match choice {
        "accepts" => game.act(seat, CommonCommand::Accept).unwrap(),
        _ if silently => game.time_out(),
        _ => game.act(seat, CommonCommand::Claim).unwrap(),
    }
    if choice == "looks" && !game.lifecycle().is_held(seat.other()) {
        assert_eq!((game.awaiting(), game.millis_left()), (vec![(seat.other(), Action::Reveal)], 100_000));
        game.reveal(seat.other()).unwrap();
    }
}

fn cross_check(before: &Match<Battleship>, winner: Seat) {
    assert_eq!(before.awaiting(), [(Zero, Action::Tracking), (One, Action::Tracking)]);
    for (winners, losers, victor) in CROSS_CHECK {
        let mut game = before.clone();
        // Each has hit А1 and missed К10.
        let wrong = if winner == Zero { tracking("А1 Б1", "К10") } else { tracking("А1", "") };
        for (seat, sheet) in [(winner, winners), (winner.other(), losers)] {
            match sheet {
                "right" => game.command(seat, tracking("А1", "К10 А2")).unwrap(),
                "wrong" => game.command(seat, wrong.clone()).unwrap(),
                _ => {}
            }
        }
        if [winners, losers].contains(&"missing") {
            game.time_out();
        }
        let due = match victor {
            "winner" => GameResult::win(winner, Reason::CrossCheck),
            "loser" => GameResult::win(winner.other(), Reason::CrossCheck),
            _ => GameResult::void(Reason::CrossCheck),
        };
        assert_eq!(game.final_result(), Some(due), "{winners} against {losers}");
    }
}

#[test]
fn every_road_through_the_procedure_ends_as_the_rules_say() {
    let (old, new) = (version_1(BattleshipRules::default()), Ruleset::newest(BattleshipRules::default()));
    let tables = [
        (old, Reason::Resignation, &AFTER_AN_ORDINARY_END[..]),
        (old, Reason::MissedTurn, &AFTER_A_MISSED_TURN_IN_VERSION_1),
        (new, Reason::Resignation, &AFTER_AN_ORDINARY_END),
        (new, Reason::MissedTurn, &AFTER_AN_ORDINARY_END),
    ];
    let roads =
        tables.into_iter().flat_map(|(ruleset, reason, rows)| rows.iter().map(move |&row| (ruleset, reason, row)));
    for (ruleset, reason, row) in roads {
        let (winner_violated, loser_violated, loser_does, winner_does, outcome) = row;
        for bits in 0..16 {
            let [held, loser_silent, winner_silent, swapped] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
            let (winner, loser) = if swapped { (Zero, One) } else { (One, Zero) };
            let violated = BySeat::from_fn(|seat| if seat == winner { winner_violated } else { loser_violated });
            let terms =
                Terms { first_move: if swapped { Choice::Opponent } else { Choice::Creator }, ..terms(Mode::Paper) };
            let sheets = violated.0.map(|violated| if violated { TOUCHING } else { LEGAL });
            let mut game = Match::started_under(terms, ruleset, sheets, held);
            game.fire(loser, "А1 К10");
            game.fire(winner, "А1 К10");
            if reason == Reason::MissedTurn {
                game.time_out()
            } else {
                game.act(loser, CommonCommand::Resign).unwrap()
            }
            assert_eq!((game.lifecycle().status, game.lifecycle().result), (Status::Review, win(winner, reason)));
            choose(&mut game, loser, loser_does, loser_silent);
            choose(&mut game, winner, winner_does, winner_silent);
            match outcome {
                "stands" => assert_eq!(game.final_result(), win(winner, reason), "{row:?}"),
                "passes" => assert_eq!(game.final_result(), win(loser, Reason::Violation), "{row:?}"),
                _ => cross_check(&game, winner),
            }
            game.audit();
        }
    }
}

#[test]
fn a_withheld_sheet_is_a_violation_and_a_mismatch_may_be_tried_again() {
    let mut game = Match::fleets(Mode::Paper, [LEGAL; 2], false);
    game.act(Zero, CommonCommand::Resign).unwrap();
    game.act(Zero, CommonCommand::Claim).unwrap();
    assert_eq!(game.send(Request::Reveal(One, format!("{LEGAL}\n"))), Err(Code::SealMismatch));
    assert_eq!(game.clone().reveal(One), Ok(()));
    game.time_out();
    assert_eq!((game.reveal(One), game.lifecycle().result), (Err(Code::NotAllowedNow), win(Zero, Reason::Violation)));
    game.act(One, CommonCommand::Accept).unwrap();
    assert_eq!(findings(&game.audit()), ["1 sheet_withheld"]);
    assert_eq!(verdicts(&game.audit()), ["unverified", "violated"]);
}

#[test]
fn a_sealed_sheet_answers_for_all_of_itself() {
    let lettered = format!("ABCDEFGHIJ\n{LEGAL}");
    let sheets = [
        (&LEGAL[11..], "wrong_size"),
        (&lettered, "wrong_coordinates"),
        (&LEGAL.replacen('#', ".", 1), "wrong_fleet"),
        (TOUCHING, "ships_touch"),
        ("no field", "unreadable_sheet"),
    ];
    for (sheet, code) in sheets {
        let mut game = Match::fleets(Mode::Paper, [LEGAL, sheet], false);
        game.act(Zero, CommonCommand::Resign).unwrap();
        game.reveal(One).unwrap();
        assert_eq!(game.lifecycle().result, win(One, Reason::Resignation), "an early reveal alone convicts nobody");
        game.act(Zero, CommonCommand::Claim).unwrap();
        assert_eq!(
            (game.audit().result, findings(&game.audit())),
            (win(Zero, Reason::Violation), vec![format!("1 {code}")])
        );
    }
}

#[test]
fn denying_the_last_sunk_does_not_pay() {
    for withheld in [false, true] {
        let mut game = Match::fleets(Mode::Paper, [LEGAL; 2], false);
        game.fire(Zero, DECKS.strip_suffix(" К7").unwrap());
        game.play(Zero, shot("К7"), Some(GivenAnswer { answer: ShotAnswer::Hit }));
        game.time_out();
        game.act(Zero, CommonCommand::Claim).unwrap();
        if withheld {
            game.time_out()
        } else {
            game.reveal(One).unwrap()
        }
        assert_eq!(game.last_types(3), "violation_found violation_withdrawn ruled");
        game.act(One, CommonCommand::Claim).unwrap();
        game.reveal(Zero).unwrap();
        assert_eq!(game.final_result(), win(Zero, Reason::Violation));
        assert_eq!(findings(&game.audit()), [if withheld { "1 sheet_withheld" } else { "1 false_answer" }]);
    }
}

#[test]
fn in_version_1_a_late_guesser_is_excused_only_by_having_named_the_word() {
    let set = |word| {
        Match::<Hangman>::started_under(terms(Mode::Paper), version_1(HangmanRules::default()), [word, ""], true)
    };
    let denials = [
        (Guess::Word("кіно".to_owned()), GuessAnswer::Correct(false)),
        (Guess::Letter('н'), GuessAnswer::Positions(vec![])),
    ];
    for (guess, lie) in denials {
        let mut game = set("кіно");
        game.play(One, Guess::Letter('і'), None);
        game.play(One, guess, Some(lie));
        game.time_out();
        game.act(One, CommonCommand::Claim).unwrap();
        assert_eq!(game.final_result(), win(One, Reason::Violation));
        assert_eq!(findings(&game.audit()), ["0 false_answer"]);
    }
    let mut game = set("коти");
    game.time_out();
    game.act(One, CommonCommand::Claim).unwrap();
    assert_eq!(game.final_result(), Some(GameResult::void(Reason::Violation)), "Hangman has no cross-check");
    assert_eq!(findings(&game.audit()), ["0 illegal_word", "1 missed_turn"]);
}

#[test]
fn a_word_must_have_the_pattern_that_came_with_its_seal() {
    let mut game = Match::<Hangman>::open(terms(Mode::Paper), HangmanRules::default(), ["кіно", ""]);
    game.act(One, JOIN).unwrap();
    let offer =
        HandIn::Seal { seal: seal::sheet_seal(GAME, Zero, SALT, "кіно"), pattern: Some("к___о".to_owned()) };
    game.send(Request::HandIn(Zero, offer)).unwrap();
    game.act(One, CommonCommand::Resign).unwrap();
    game.act(One, CommonCommand::Claim).unwrap();
    game.reveal(Zero).unwrap();
    assert_eq!(game.final_result(), win(One, Reason::Violation));
    assert_eq!(findings(&game.audit()), ["0 wrong_pattern"]);
}

#[test]
fn a_claim_in_play_is_judged_on_the_answers_alone() {
    let mut game = Match::fleets(Mode::Paper, [LEGAL, TOUCHING], true);
    game.play(Zero, shot("К10"), Some(GivenAnswer { answer: ShotAnswer::Sunk }));
    assert_eq!(game.act(Zero, CommonCommand::Claim), Err(Code::ClaimUnfounded));
    game.play(Zero, shot("И9"), Some(GivenAnswer { answer: ShotAnswer::Hit }));
    game.act(Zero, CommonCommand::Claim).unwrap();
    assert_eq!((game.last_types(3).as_str(), game.table.open_sheets()), ("answered violation_found ruled", vec![]));
    assert_eq!(
        (game.awaiting(), findings(&game.audit())),
        (vec![(One, Action::Claim)], vec!["1 impossible_answers".to_owned()])
    );
    game.act(One, CommonCommand::Claim).unwrap();
    assert_eq!(game.final_result(), win(Zero, Reason::Violation));
}

#[test]
fn after_a_hundred_cells_without_ten_sunk_the_server_finds_the_lie_itself() {
    let mut game = Match::fleets(Mode::Paper, [LEGAL; 2], false);
    for cell in Cells::FIELD.iter().map(|cell| Alphabet::Cyrillic.name(cell)) {
        assert_eq!(game.lifecycle().status, Status::Playing);
        game.play(Zero, Shot { cell }, Some(GivenAnswer { answer: ShotAnswer::Hit }));
    }
    assert_eq!(
        (game.audit().result, findings(&game.audit())),
        (win(Zero, Reason::Violation), vec!["1 impossible_answers".to_owned()])
    );
}

#[test]
fn a_setter_who_lost_is_waited_for_unless_the_clock_ended_the_game() {
    let mut game = Match::word(Mode::Paper, "кіно", true);
    game.command(One, Command::Move(Guess::Word("кіно".to_owned()))).unwrap();
    let mut late = game.clone();
    late.time_out();
    assert_eq!(late.final_result(), win(One, Reason::MissedTurn));
    game.command(Zero, Command::Answer(Guess::Word("кіно".to_owned()), GuessAnswer::Correct(true))).unwrap();
    assert_eq!(game.awaiting(), [(Zero, Action::Claim)]);
    game.time_out();
    assert_eq!(game.final_result(), win(One, Reason::WordGuessed));
}

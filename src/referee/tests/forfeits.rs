//! Players who never saw their game, and players who are gone.

use super::*;
use crate::rating::Conduct;
use crate::referee::{AbortReason, Aborted};

const DAY_MS: i64 = 86_400_000;

fn creator_guesses() -> HangmanRules {
    HangmanRules { setter: Choice::Opponent, ..HangmanRules::default() }
}

fn begun(terms: Terms, ruleset: Ruleset<HangmanRules>) -> Match<Hangman> {
    Match::started_under(terms, ruleset, ["кіно"; 2], true)
}

fn paired() -> Terms {
    Terms { paired: true, group: Some(crate::base::GroupId(OUTSIDER.0)), ..terms(Mode::Refereed) }
}

fn conduct<G: Game>(game: &Match<G>) -> [Conduct; 2] {
    Seat::BOTH.map(|seat| game.table.conduct(seat))
}

#[test]
fn a_guesser_who_created_the_game_has_a_day_for_the_first_guess_only() {
    let mut game = begun(terms(Mode::Refereed), Ruleset::newest(creator_guesses()));
    game.pass(DAY_MS - 1, &[]);
    let mut late = game.clone();
    late.pass(1, &[]);
    assert_eq!(late.audit().result, win(One, Reason::MissedTurn));
    game.play(Zero, Guess::Letter('а'), None);
    assert_eq!((game.millis_left(), game.act(One, CommonCommand::Abort)), (100_000, Err(Code::NotAllowedNow)));

    let others = [
        begun(terms(Mode::Refereed), version_1(creator_guesses())),
        begun(terms(Mode::Refereed), Ruleset::newest(HangmanRules::default())),
        begun(paired(), Ruleset::newest(creator_guesses())),
    ];
    assert_eq!(others.map(|game| game.millis_left()), [100_000; 3]);
    let slow = Terms { move_seconds: 200_000, ..terms(Mode::Refereed) };
    assert_eq!(begun(slow, Ruleset::newest(creator_guesses())).millis_left(), 200_000_000);
}

#[test]
fn the_setter_may_abort_once_the_move_time_has_passed_and_an_outage_does_not_count() {
    let mut game = begun(terms(Mode::Paper), Ruleset::newest(creator_guesses()));
    game.act(One, CommonCommand::ClaimPeeking).unwrap();
    game.pass(104_999, &[Outage { from: game.now, until: game.now.plus_seconds(5) }]);
    assert_eq!(game.act(One, CommonCommand::Abort), Err(Code::NotAllowedNow));
    game.pass(1, &[]);
    assert_eq!(game.act(Zero, CommonCommand::Abort), Err(Code::NotAllowedNow));

    game.act(One, CommonCommand::Abort).unwrap();

    assert_eq!(game.lifecycle().aborted, Some(Aborted { seat: Some(One), reason: AbortReason::Abort }));
    assert_eq!((game.table.open_sheets(), game.audit().steps, conduct(&game)), (vec![], vec![], Default::default()));
}

#[test]
fn in_a_paired_game_a_time_out_before_any_guess_is_a_forfeit_and_no_violation() {
    for (rules, guesser) in [(creator_guesses(), Zero), (HangmanRules::default(), One)] {
        let mut game = begun(paired(), Ruleset::newest(rules));
        let mut guessed = game.clone();
        game.time_out();
        assert_eq!(game.lifecycle().aborted, Some(Aborted { seat: Some(guesser), reason: AbortReason::Forfeit }));
        assert_eq!(game.audit().findings, []);
        assert_eq!(conduct(&game).map(|conduct| conduct.aborted), Seat::BOTH.map(|seat| seat == guesser));

        guessed.play(guesser, Guess::Letter('а'), None);
        for mut game in [guessed, begun(paired(), version_1(rules))] {
            game.time_out();
            assert_eq!(game.audit().result, win(guesser.other(), Reason::MissedTurn));
        }
    }
}

#[test]
fn a_forfeit_is_logged_as_one_but_not_in_version_1() {
    let last = |game: &Match<Battleship>, kind: &str| {
        game.audit();
        let mut events = game.log()["events"].as_array().unwrap().clone().into_iter();
        let event = events.rfind(|event| event["type"] == kind).unwrap();
        json!([event["seat"], event["reason"], event["forfeit"]])
    };
    let (old, new) = (version_1(BattleshipRules::default()), Ruleset::newest(BattleshipRules::default()));
    let before_play = [
        (new, false, json!([1, "forfeit", null])),
        (new, true, json!([null, "forfeit", null])),
        (old, true, json!([1, "abort", null])),
    ];
    for (ruleset, opponent_gone_too, logged) in before_play {
        let mut game = Match::open_under(paired(), ruleset, [LEGAL; 2]);
        game.act(One, JOIN).unwrap();
        game.act(One, CommonCommand::Forfeit { opponent_gone_too }).unwrap();
        assert_eq!(last(&game, "aborted"), logged);
    }
    for (ruleset, logged) in [(new, json!([1, null, true])), (old, json!([1, null, null]))] {
        let mut game = Match::started_under(terms(Mode::Paper), ruleset, [LEGAL; 2], true);
        game.act(One, CommonCommand::Forfeit { opponent_gone_too: false }).unwrap();
        assert_eq!((last(&game, "resigned"), game.awaiting()), (logged, vec![(One, Action::Claim)]));
    }
}

//! Claims that a player saw the other's sheet.

use super::*;
use crate::games::Level;

const ADMIT: CommonCommand = CommonCommand::AnswerPeeking { admitted: true };
const DENY: CommonCommand = CommonCommand::AnswerPeeking { admitted: false };

/// Seat 0 has accused seat 1 during play.
fn accused(mode: Mode, rated: bool) -> Match<Battleship> {
    let terms = Terms { rated, first_move: Choice::Lot, move_seconds: 60, ..terms(mode) };
    let mut game = Match::started(terms, BattleshipRules::default(), [LEGAL; 2], true);
    game.pass(1000, &[]);
    let before = (game.awaiting(), game.lifecycle().deadline);
    game.act(Zero, CommonCommand::ClaimPeeking).unwrap();
    assert_eq!((game.awaiting(), game.lifecycle().deadline), before, "the claim does not stop play");
    game
}

fn decide(game: &mut Match<Battleship>, moderator: AccountId, upheld: bool) -> Result<(), Code> {
    game.send(Request::Command(moderator, Command::Common(CommonCommand::DecidePeeking { accused: One, upheld })))
}

#[test]
fn an_admission_in_play_ends_the_game() {
    let mut game = accused(Mode::Refereed, false);
    assert_eq!(game.act(Zero, ADMIT), Err(Code::NotAllowedNow));
    game.act(One, ADMIT).unwrap();
    assert_eq!(
        (game.final_result(), findings(&game.audit())),
        (win(Zero, Reason::Violation), vec!["1 peeking".to_owned()])
    );

    let mut game = accused(Mode::Paper, false);
    game.act(One, ADMIT).unwrap();
    assert_eq!(game.awaiting(), [(One, Action::Claim)]);
}

#[test]
fn a_denial_ends_the_claim_in_an_unrated_game() {
    let mut game = accused(Mode::Refereed, false);
    game.act(One, DENY).unwrap();
    assert_eq!([game.act(One, ADMIT), decide(&mut game, OUTSIDER, true)], [Err(Code::NotAllowedNow); 2]);
    game.act(Zero, CommonCommand::Resign).unwrap();
    assert_eq!(game.final_result(), win(One, Reason::Resignation));
}

#[test]
fn a_denial_in_a_rated_game_is_left_to_a_moderator_and_does_not_restart_the_wait() {
    for (upheld, result) in [
        (Some(true), win(Zero, Reason::Violation)),
        (Some(false), win(One, Reason::Resignation)),
        (None, win(One, Reason::Resignation)),
    ] {
        let mut game = accused(Mode::Refereed, true);
        game.act(Zero, CommonCommand::Resign).unwrap();
        assert_eq!((game.lifecycle().status, game.awaiting()), (Status::Review, vec![(One, Action::Decision)]));
        game.pass(10_000, &[]);
        game.act(One, DENY).unwrap();
        assert_eq!((game.awaiting(), game.millis_left()), (vec![], 50_000));
        assert_eq!(decide(&mut game, PLAYERS[Zero], true), Err(Code::Forbidden));
        match upheld {
            Some(upheld) => [0; 2].iter().for_each(|_| decide(&mut game, OUTSIDER, upheld).unwrap()),
            None => game.time_out(),
        }
        assert_eq!((game.final_result(), game.audit().findings.len()), (result, usize::from(upheld == Some(true))));
        assert_eq!(decide(&mut game, OUTSIDER, upheld != Some(true)), Err(Code::GameOver));
    }
}

#[test]
fn each_unanswered_claim_lapses_after_its_own_wait() {
    let mut game = accused(Mode::Refereed, false);
    game.act(Zero, CommonCommand::Resign).unwrap();
    game.pass(20_000, &[]);
    game.act(One, CommonCommand::ClaimPeeking).unwrap();
    game.pass(40_000, &[]);
    assert_eq!((game.awaiting(), game.millis_left()), (vec![(Zero, Action::Decision)], 20_000));
    game.time_out();
    assert_eq!((game.final_result(), game.audit().findings), (win(One, Reason::Resignation), vec![]));
}

#[test]
fn a_step_of_the_dispute_pauses_the_wait_for_a_claim_and_does_not_renew_it() {
    let mut game = accused(Mode::Paper, false);
    for (seat, act) in
        [(One, CommonCommand::ClaimPeeking), (Zero, CommonCommand::Resign), (Zero, CommonCommand::Accept)]
    {
        game.act(seat, act).unwrap();
    }
    game.pass(20_000, &[]);
    game.act(One, ADMIT).unwrap();
    assert_eq!((game.awaiting(), game.millis_left()), (vec![(One, Action::Claim)], 60_000));
    game.pass(50_000, &[]);
    game.act(One, CommonCommand::Accept).unwrap();
    assert_eq!((game.awaiting(), game.millis_left()), (vec![(Zero, Action::Decision)], 40_000));
    let restored = Table::<Battleship>::restore(GAME, LOT.to_owned(), &game.events).unwrap();
    assert_eq!(restored.state.lifecycle.claim_lapses(Zero), game.lifecycle().deadline);
    game.time_out();
    assert_eq!(game.audit().result, win(Zero, Reason::Violation));
}

#[test]
fn two_who_peeked_void_a_refereed_game_and_cross_check_a_paper_one() {
    let [refereed, paper] = [Mode::Refereed, Mode::Paper].map(|mode| {
        let mut game = accused(mode, false);
        [(One, CommonCommand::ClaimPeeking), (One, ADMIT), (Zero, ADMIT)]
            .into_iter()
            .for_each(|(seat, act)| game.act(seat, act).unwrap());
        game
    });
    assert_eq!(refereed.final_result(), Some(GameResult::void(Reason::Violation)));
    assert_eq!(paper.awaiting(), [(Zero, Action::Tracking), (One, Action::Tracking)]);
}

#[test]
fn an_admission_in_review_counts_even_after_the_loser_accepted() {
    let mut game = accused(Mode::Paper, false);
    game.act(Zero, CommonCommand::Resign).unwrap();
    assert_eq!(game.awaiting(), [(Zero, Action::Claim)], "a decision is listed only while nothing else is");
    game.act(Zero, CommonCommand::Accept).unwrap();
    game.act(One, ADMIT).unwrap();
    game.act(One, CommonCommand::Claim).unwrap();
    assert_eq!(game.final_result(), win(Zero, Reason::Violation));
    game.audit();
}

#[test]
fn the_built_in_player_cannot_be_accused() {
    let terms = Terms { house: Some(Level::Easy), ..terms(Mode::Refereed) };
    let mut game = Match::<Battleship>::started(terms, BattleshipRules::default(), [LEGAL; 2], true);
    assert_eq!(game.act(Zero, CommonCommand::ClaimPeeking), Err(Code::NotAllowedNow));
}

#[test]
fn in_version_1_admitting_to_peeking_does_not_keep_a_denied_win_from_showing() {
    for (held, revealed_early) in [(true, false), (false, false), (false, true)] {
        let ruleset = version_1(HangmanRules::default());
        let mut game = Match::<Hangman>::started_under(terms(Mode::Paper), ruleset, ["кіт", ""], held);
        game.play(One, Guess::Letter('і'), Some(GuessAnswer::Positions(vec![])));
        game.act(One, CommonCommand::ClaimPeeking).unwrap();
        game.time_out();
        if revealed_early {
            game.reveal(Zero).unwrap();
        }
        game.act(Zero, ADMIT).unwrap();
        if !held && !revealed_early {
            assert_eq!(game.awaiting(), [(Zero, Action::Reveal)]);
            game.reveal(Zero).unwrap();
        }
        assert_eq!(game.final_result(), win(One, Reason::Violation));
        assert_eq!(verdicts(&game.audit()), ["violated", "clean"]);
    }
}

#[test]
fn in_version_1_a_missed_turn_with_no_excuse_and_an_admission_lead_to_the_cross_check() {
    let ruleset = version_1(BattleshipRules::default());
    let mut game = Match::<Battleship>::started_under(terms(Mode::Paper), ruleset, [LEGAL; 2], true);
    game.act(Zero, CommonCommand::ClaimPeeking).unwrap();
    game.time_out();
    game.act(One, ADMIT).unwrap();
    assert_eq!(game.awaiting(), [(Zero, Action::Tracking), (One, Action::Tracking)]);
    assert_eq!(findings(&game.audit()), ["0 missed_turn", "1 peeking"]);
}

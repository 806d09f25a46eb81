//! What version 2 judges differently, and that a game of version 1 is still judged as it was.

use super::*;
use crate::games::hangman::Language;

/// The guesser has waited in vain, lets the time run out, and inspects.
fn given_up(ruleset: Ruleset<HangmanRules>, sealed: &str) -> Match<Hangman> {
    let mut game = Match::<Hangman>::open_under(terms(Mode::Paper), ruleset, [sealed, ""]);
    game.act(One, JOIN).unwrap();
    let seal = seal::sheet_seal(GAME, Zero, SALT, sealed);
    game.send(Request::HandIn(Zero, HandIn::Seal { seal, pattern: Some("к_т".to_owned()) })).unwrap();
    game.play(One, Guess::Word("кіт".to_owned()), Some(GuessAnswer::Correct(false)));
    game.time_out();
    game.act(One, CommonCommand::Claim).unwrap();
    game.reveal(Zero).unwrap();
    game
}

#[test]
fn a_setter_who_sealed_nonsense_loses_to_a_guesser_who_gave_up() {
    let game = given_up(Ruleset::newest(HangmanRules::default()), "123");
    assert_eq!(game.last_types(3), "violation_found violation_withdrawn finished");
    assert_eq!(
        (game.final_result(), findings(&game.audit())),
        (win(One, Reason::Violation), vec!["0 unreadable_sheet".to_owned()])
    );

    let game = given_up(version_1(HangmanRules::default()), "123");
    assert_eq!(game.final_result(), Some(GameResult::void(Reason::Violation)));
    assert_eq!(findings(&game.audit()), ["0 unreadable_sheet", "1 missed_turn"]);
}

#[test]
fn the_withdrawal_stands_when_the_sheet_is_taken_out_of_the_log() {
    let mut log = given_up(Ruleset::newest(HangmanRules::default()), "123").log();
    log["sheets"] = json!([]);
    let audit = audit(&log, None).unwrap();
    assert_eq!((audit.intact, audit.result), (true, win(One, Reason::Violation)));
}

#[test]
fn peeking_withdraws_a_missed_turn_in_a_refereed_game_too() {
    let mut game = Match::fleets(Mode::Refereed, [LEGAL; 2], true);
    game.act(Zero, CommonCommand::ClaimPeeking).unwrap();
    game.time_out();
    game.act(One, CommonCommand::AnswerPeeking { admitted: true }).unwrap();
    assert_eq!(
        (game.final_result(), findings(&game.audit())),
        (win(Zero, Reason::Violation), vec!["1 peeking".to_owned()])
    );
}

#[test]
fn a_game_keeps_the_lexicon_that_it_began_with() {
    let rules = HangmanRules { language: Language::Russian, ..HangmanRules::default() };
    for (ruleset, found) in [(version_1(rules), vec!["0 illegal_word"]), (Ruleset::newest(rules), vec![])] {
        let mut game = Match::<Hangman>::started_under(terms(Mode::Paper), ruleset, ["стоматология", ""], false);
        game.act(One, CommonCommand::Resign).unwrap();
        game.act(One, CommonCommand::Claim).unwrap();
        game.reveal(Zero).unwrap();
        assert_eq!(findings(&game.audit()), found);
    }
}

#[test]
fn an_unfounded_claim_advises_resigning_only_where_a_sheet_can_then_be_inspected() {
    let advice = |mode, seat| {
        let mut game = Match::word(mode, "кіт", true);
        let refusal = game.table.decide(PLAYERS[seat], Command::Common(CommonCommand::Claim), game.now).unwrap_err();
        (refusal.code, refusal.detail.contains("resign, then inspect"))
    };
    assert_eq!(advice(Mode::Paper, One), (Code::ClaimUnfounded, true));
    assert_eq!([advice(Mode::Paper, Zero), advice(Mode::Refereed, One)], [(Code::ClaimUnfounded, false); 2]);
}

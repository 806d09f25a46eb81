use super::Score::{Draw, Loss, Win};
use super::*;

#[test]
fn two_new_players_end_at_the_published_figures() {
    let [winner, loser] = Rating::after([Rating::NEW; 2], [Win, Loss]);
    let shown = |rating: Rating| format!("{:.1} {:.1}", rating.rating, rating.deviation);
    assert_eq!([shown(winner), shown(loser)], ["1662.3 290.3", "1337.7 290.3"]);
    assert_eq!((winner.wins, winner.losses, loser.wins, loser.losses), (1, 0, 0, 1));
}

#[test]
fn a_void_game_moves_no_rating_and_is_a_loss_for_both() {
    assert_eq!(Rating::after([Rating::NEW; 2], [Loss, Loss]), [Rating { games: 1, losses: 1, ..Rating::NEW }; 2]);
}

#[test]
fn marks_keep_their_stored_codes() {
    let codes = [(Loss, false, 1), (Draw, false, 2), (Win, false, 3), (Loss, true, 5), (Draw, true, 6), (Win, true, 7)];
    for (score, violated, code) in codes {
        let record = SeatRecord { result: Some(SeatResult { score, violated }), ..SeatRecord::default() };
        assert_eq!((record.code(), SeatRecord::from_code(code)), (code, record));
    }
    assert_eq!((SeatRecord::default().code(), SeatRecord::from_code(0).result), (0, None));
    let conduct = |code| SeatRecord::from_code(code).conduct;
    assert!(
        conduct(8).proven && conduct(16).timed_out && conduct(32).aborted && SeatRecord::from_code(64).off_standings
    );
    for code in (0..128).filter(|code| code & 7 != 4) {
        assert_eq!(SeatRecord::from_code(code).code(), code);
    }
}

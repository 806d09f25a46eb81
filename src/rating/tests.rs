use std::collections::{BTreeMap, BTreeSet};

use uuid::Uuid;

use super::Score::{Draw, Loss, Win};
use super::round_robin::RoundRobin;
use super::*;
use crate::base::AccountId;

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

#[test]
fn in_every_field_each_pair_meets_as_often_as_set_and_nobody_twice_in_a_round() {
    for (players, meetings) in (2..=64).flat_map(|players| [(players, 1), (players, 2), (players, 3)]) {
        let schedule = RoundRobin { players, meetings };
        let mut seatings: BTreeMap<[usize; 2], usize> = BTreeMap::new();
        for round in 0..schedule.rounds() {
            let pairs = schedule.pairs(round);
            assert_eq!(
                pairs.iter().flatten().collect::<BTreeSet<_>>().len(),
                players / 2 * 2,
                "{players} in round {round}"
            );
            assert_eq!(pairs.len(), players / 2);
            pairs.into_iter().for_each(|pair| *seatings.entry(pair).or_default() += 1);
        }
        for (one, other) in (0..players).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let [home, away] = [[one, other], [other, one]].map(|pair| seatings.get(&pair).copied().unwrap_or(0));
            assert_eq!(home + away, meetings, "{one} and {other} of {players}");
            assert!(home.abs_diff(away) <= 1, "{one} and {other} of {players} do not swap seats");
        }
    }
}

fn order(players: u128, wins: &[(u128, u128)]) -> Vec<u128> {
    let side = |player, score| (AccountId(Uuid::from_u128(player)), SeatResult { score, violated: false });
    let games: Vec<Played> = wins.iter().map(|&(winner, loser)| [side(winner, Win), side(loser, Loss)]).collect();
    let players: Vec<AccountId> = (1..=players).map(|number| AccountId(Uuid::from_u128(number))).collect();
    rank_tournament(&players, &games).into_iter().map(|(player, _)| player.0.as_u128()).collect()
}

#[test]
fn a_tie_goes_to_the_winner_of_the_game_between_the_tied() {
    assert_eq!(order(4, &[(2, 1), (1, 3), (1, 4), (2, 4), (3, 2), (4, 3)]), [2, 1, 4, 3]);
}

#[test]
fn a_circle_of_wins_is_broken_by_sonneborn_berger_and_then_by_id() {
    // 1, 2 and 3 have two wins each, one of them among themselves. Only 3 has beaten a player with points.
    assert_eq!(order(5, &[(1, 2), (2, 3), (3, 1), (1, 5), (2, 5), (3, 4), (4, 5)]), [3, 1, 2, 4, 5]);
}

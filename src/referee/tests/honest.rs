//! What holds in every game, tried on random ones.

use std::collections::BTreeSet;

use rand::RngExt;

use super::walk::{Sample, Walk};
use super::*;
use crate::base::Violation;
use crate::referee::Finding;
use crate::referee::event::COMMON_TYPES;

fn walks<G: Sample>(seeds: std::ops::Range<u64>) -> impl Iterator<Item = Walk<G>> {
    seeds.map(|seed| Walk::new(seed, if seed % 3 == 0 { Mode::Refereed } else { Mode::Paper }))
}

fn nothing_is_found<G: Sample>(games: u64) {
    for Walk { game, mut rng, .. } in walks::<G>(0..games).map(Walk::finish) {
        let mut log = game.log();
        // An honest player can still be late, keep a sheet back or own up to peeking.
        let own_deeds = game.events.iter().filter(|event| event.contains("violation_found")).count();
        let cut = game.events.len().min(rng.random_range(1..game.events.len() * 3 / 2 + 1));
        log["events"].as_array_mut().unwrap().truncate(cut);
        if rng.random_bool(0.3) {
            log["sheets"] = json!([]);
        }
        let audit = audit(&log, None).unwrap();
        let is_deed = |code| matches!(code, Violation::MissedTurn | Violation::SheetWithheld | Violation::Peeking);
        assert!(
            audit.findings.len() <= own_deeds && audit.findings.iter().all(|finding| is_deed(finding.code)),
            "{audit}"
        );
        assert!(audit.intact, "{audit}\n{log}");
        assert_eq!(audit.is_final, cut == game.events.len());
        assert!(!audit.is_final || audit.result == game.lifecycle().result);
    }
}

#[test]
fn an_honest_game_of_battleship_cut_anywhere_has_no_fault_and_no_lie() {
    nothing_is_found::<Battleship>(800);
}

#[test]
fn an_honest_game_of_hangman_cut_anywhere_has_no_fault_and_no_lie() {
    nothing_is_found::<Hangman>(1600);
}

/// Returns the types of the events that it has seen.
fn replays_and_repeats<G: Sample>(seeds: std::ops::Range<u64>) -> BTreeSet<String> {
    let mut seen = BTreeSet::new();
    for mut walk in walks::<G>(seeds) {
        walk.lying = BySeat([0.3; 2]);
        let mut stored = Table::<G>::restore(GAME, LOT.to_owned(), &walk.game.events).unwrap();
        let mut running = true;
        while running {
            running = walk.step();
            let game = &mut walk.game;
            stored.follow(&game.events[stored.state.lifecycle.seq as usize..]).unwrap();
            assert_eq!(format!("{:?}", stored.state), format!("{:?}", game.table.state));
            assert_eq!(game.lifecycle().deadline.is_some(), running);
            let logged = game.events.len();
            // The last request at each step, and all of them at the end.
            for request in game.taken.clone().into_iter().rev().take(if running { 1 } else { usize::MAX }) {
                assert_eq!((game.send(request.clone()), game.events.len()), (Ok(()), logged), "{request:?}");
            }
        }
        let restored = Table::<G>::restore(GAME, LOT.to_owned(), &walk.game.events).unwrap();
        assert_eq!(format!("{:?}", restored.state), format!("{:?}", walk.game.table.state));
        let audit = walk.game.audit();
        for seat in Seat::BOTH {
            let cheated = |found: &Finding| found.seat == seat && found.code != Violation::MissedTurn;
            assert_eq!(walk.game.table.conduct(seat).proven, audit.findings.iter().any(cheated), "{audit}");
        }
        seen.extend(walk.game.last_types(walk.game.events.len()).split(' ').map(str::to_owned));
    }
    seen
}

#[test]
fn the_stored_events_give_the_live_state_and_every_request_is_safe_to_repeat() {
    let seen = &replays_and_repeats::<Battleship>(0..200) | &replays_and_repeats::<Hangman>(0..300);
    assert_eq!(COMMON_TYPES.into_iter().filter(|&kind| !seen.contains(kind)).collect::<Vec<_>>(), [""; 0]);
}

fn the_careful_player_keeps_the_win<G: Sample>(games: u64) {
    let mut won = 0;
    for (seed, careful) in (0..games).zip(Seat::BOTH.into_iter().cycle()) {
        let mut walk = Walk::<G>::new(seed, Mode::Paper);
        (walk.careful, walk.lying[careful.other()]) = (Some(careful), 0.2);
        let game = walk.finish().game;
        let Some(ending) = game.lifecycle().case.ending else { continue };
        let lied_to = game.lifecycle().case.has_sheet[careful.other()] && {
            let (play, ruleset) = (game.table.state.play.as_ref().unwrap(), &game.table.state.ruleset);
            !crate::referee::judge::judge(
                ruleset,
                play,
                careful.other(),
                &G::read(ruleset, &game.sheets[careful.other()]),
            )
            .is_empty()
        };
        if ending.winner == Some(careful) || lied_to {
            assert_eq!(game.final_result().unwrap().winner, Some(careful), "seed {seed}");
            won += 1;
        }
    }
    assert!(won > games / 3);
}

#[test]
fn a_player_who_is_honest_on_time_and_accepts_nothing_never_loses_a_won_game() {
    the_careful_player_keeps_the_win::<Battleship>(100);
    the_careful_player_keeps_the_win::<Hangman>(200);
}

fn a_planted_lie_is_found<G: Sample>(games: u64) {
    let mut planted = 0;
    for seed in 0..games {
        let mut walk = Walk::<G>::new(seed, Mode::Paper);
        let (mut lie, honest_steps) = (None, walk.rng.random_range(4..20));
        for step in 0.. {
            let game = &mut walk.game;
            if let Some(play) = game.table.state.pending().cloned().filter(|_| step >= honest_steps && lie.is_none()) {
                let (owner, seq) = (game.awaiting()[0].0, game.lifecycle().seq + 1);
                let truth = G::truth(&game.sheet(owner), game.board(), owner.other(), &play);
                let told = G::complete(game.board(), owner.other(), &play, G::lie(&truth, &mut walk.rng));
                if told != truth && game.command(owner, Command::Answer(play, told)).is_ok() {
                    lie = Some((owner, Some(seq)));
                    walk.game.act(owner.other(), CommonCommand::Resign).ok();
                }
            }
            if !walk.step() {
                break;
            }
        }
        if lie.is_some_and(|(owner, _)| walk.game.lifecycle().is_opened(owner)) {
            let found = walk.game.audit().findings.into_iter().filter(|finding| finding.code == Violation::FalseAnswer);
            assert_eq!(found.map(|finding| (finding.seat, finding.seq)).collect::<Vec<_>>(), Vec::from_iter(lie));
            planted += 1;
        }
    }
    assert!(planted > games / 8, "{planted}");
}

#[test]
fn one_planted_lie_is_found_and_its_event_named() {
    a_planted_lie_is_found::<Battleship>(100);
    a_planted_lie_is_found::<Hangman>(200);
}

/// A whole game as the moves of a record, with the move at `lie_at` answered falsely if it can be.
fn recorded<G: Sample>(seed: u64, lie_at: Option<usize>) -> (Value, Option<Seat>) {
    let Walk { game, mut rng, .. } = Walk::<G>::new(seed, Mode::Paper);
    let (rules, sheets) = (game.table.state.ruleset.rules, BySeat::from_fn(|seat| game.sheet(seat)));
    let patterns = BySeat([G::pattern(&rules, &sheets[Zero]), None]);
    let (mut board, mut made, mut moves, mut liar) = (G::start(&rules, &patterns, One).unwrap(), vec![], vec![], None);
    let length = lie_at.map_or(rng.random_range(0..40), |index| index + 1);
    while let (crate::games::Next::Turn(by), true) = (G::next(&board), moves.len() < length) {
        let play = G::aim(&board, by, &sheets[by.other()], &mut rng);
        if made.contains(&(by, play.clone())) {
            continue;
        }
        let mut answer = G::truth(&sheets[by.other()], &board, by, &play);
        let lie = G::complete(&board, by, &play, G::lie(&answer, &mut rng));
        if lie_at == Some(moves.len()) && lie != answer && G::mark(&mut board.clone(), by, &play, &lie).is_ok() {
            (answer, liar) = (lie, Some(by.other()));
        }
        G::mark(&mut board, by, &play, &answer).unwrap();
        let mut fields = json!({"seat": by});
        for part in [json!(play), json!(answer)] {
            fields.as_object_mut().unwrap().extend(part.as_object().unwrap().clone());
        }
        moves.push(fields);
        made.push((by, play));
    }
    let [zero, one] = game.sheets.0.map(|sheet| (lie_at.is_some() || rng.random_bool(0.7)).then_some(sheet));
    let body = match G::TRACKED {
        true => json!({"rules": rules, "moves": moves, "players": [{"sheet": zero}, {"sheet": one}]}),
        false => json!({"rules": rules, "moves": moves, "sheet": zero, "pattern": patterns[Zero]}),
    };
    (json!({"kind": G::KIND, G::KIND: body}), liar)
}

#[test]
fn an_honest_record_cut_anywhere_has_no_finding() {
    for (record, _) in (0..600).flat_map(|seed| [recorded::<Battleship>(seed, None), recorded::<Hangman>(seed, None)]) {
        assert_eq!(audit(&record, None).unwrap().findings, [], "{record}");
    }
}

#[test]
fn one_planted_lie_in_a_record_is_found_and_its_move_named() {
    for seed in 0..200 {
        let (shot, guess) = (seed as usize % 25, seed as usize % 5);
        for (index, (record, liar)) in
            [(shot, recorded::<Battleship>(seed, Some(shot))), (guess, recorded::<Hangman>(seed, Some(guess)))]
        {
            let audit = audit(&record, None).unwrap();
            let found: Vec<_> =
                audit.findings.iter().map(|found| (found.seat, found.code, found.move_number)).collect();
            assert_eq!(found, Vec::from_iter(liar.map(|liar| (liar, Violation::FalseAnswer, Some(index as u32 + 1)))));
            assert!(liar.is_none_or(|liar| audit.result.unwrap().winner == Some(liar.other())));
        }
    }
}

//! Logs that someone changed, and logs in which the server itself went wrong.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use ed25519_dalek::{Signer, SigningKey};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::walk::Walk;
use super::*;
use crate::referee::receipt::Jwk;

const SERVER: u8 = 1;
const FORGER: u8 = 2;

fn pair(seed: u8) -> SigningKey {
    SigningKey::from_bytes(&[seed; 32])
}

fn keys() -> Jwks {
    Jwks { keys: vec![Jwk::new("key".to_owned(), URL_SAFE_NO_PAD.encode(pair(SERVER).verifying_key()))] }
}

fn receipt(signer: u8, game: GameId, event: &Value) -> String {
    let claims =
        json!({"game_id": game, "seq": event["seq"], "hash": event["hash"], "final": event["type"] == "finished"});
    let header = json!({"typ": "JWT", "alg": "EdDSA", "kid": "key"});
    let message = [header, claims].map(|part| URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
    format!("{message}.{}", URL_SAFE_NO_PAD.encode(pair(signer).sign(message.as_bytes()).to_bytes()))
}

fn events(log: &mut Value) -> &mut Vec<Value> {
    log["events"].as_array_mut().unwrap()
}

fn signed(mut log: Value) -> Value {
    log["receipt"] = receipt(SERVER, GAME, events(&mut log).last().unwrap()).into();
    log
}

pub fn rechained(mut log: Value) -> Value {
    let mut hash = GAME.to_string();
    for (seq, event) in (1..).zip(events(&mut log)) {
        event["seq"] = seq.into();
        event.as_object_mut().unwrap().remove("hash");
        hash = seal::link(&hash, event.as_object().unwrap());
        event["hash"] = hash.clone().into();
    }
    log
}

fn position(log: &Value, kind: &str) -> usize {
    log["events"].as_array().unwrap().iter().position(|event| event["type"] == kind).unwrap()
}

fn faults(log: &Value) -> Vec<(&'static str, usize)> {
    let audit = audit(log, Some(&keys())).unwrap();
    assert_eq!(audit.intact, audit.faults.is_empty());
    audit.faults.iter().map(|fault| (fault.code.as_str(), fault.seq as usize)).collect()
}

/// The player who is second to move lies and breaks the fleet rules, the first one is late and breaks them
/// too, and they cross-check.
fn disputed() -> Value {
    let terms = Terms { first_move: Choice::Lot, ..terms(Mode::Paper) };
    let mut game = Match::<Battleship>::started(terms, BattleshipRules::default(), [TOUCHING; 2], true);
    let first = game.awaiting()[0].0;
    game.play(first, shot("А1"), Some(MISS));
    game.fire(first.other(), "К10");
    game.time_out();
    game.act(first, CommonCommand::Claim).unwrap();
    game.act(first.other(), CommonCommand::Claim).unwrap();
    game.command(first, tracking("", "А1")).unwrap();
    game.time_out();
    game.log()
}

fn refereed() -> Value {
    let mut game = Match::fleets(Mode::Refereed, [LEGAL; 2], true);
    game.fire(Zero, "А1 К7 К10");
    game.act(One, CommonCommand::Resign).unwrap();
    game.log()
}

#[test]
fn no_deleted_swapped_cut_or_edited_event_passes_the_audit_of_a_signed_log() {
    let log = signed(disputed());
    let sound = audit(&log, Some(&keys())).unwrap();
    assert_eq!((sound.intact, sound.is_final, sound.signature.as_str()), (true, true, "valid"));
    let count = log["events"].as_array().unwrap().len();
    let changes: [fn(&mut Vec<Value>, usize); 7] = [
        |events, index| drop(events.remove(index)),
        |events, index| events.swap(index, if index == 0 { 1 } else { index - 1 }),
        |events, index| events.truncate(index.max(1)),
        |events, index| events.insert(index, events[index].clone()),
        |events, index| events[index]["added"] = 1.into(),
        |events, index| events[index]["seat"] = u8::from(events[index]["seat"] == 0).into(),
        |events, index| events[index]["at"] = "2030-01-01T00:00:00.001Z".into(),
    ];
    for index in 0..count {
        for (number, change) in changes.iter().enumerate() {
            let mut changed = log.clone();
            change(events(&mut changed), index);
            assert_ne!(faults(&changed), [], "change {number} of event {index}");
            assert_ne!(faults(&rechained(changed)), [], "change {number} of event {index}, chained again");
        }
    }
}

#[test]
fn an_unsigned_log_cut_anywhere_is_intact_but_not_final_with_or_without_its_sheets() {
    let mut waiting = Match::fleets(Mode::Paper, [TOUCHING, LEGAL], false);
    waiting.act(One, CommonCommand::Resign).unwrap();
    waiting.act(One, CommonCommand::ClaimPeeking).unwrap();
    waiting.act(One, CommonCommand::Claim).unwrap();
    waiting.reveal(Zero).unwrap();
    for whole in [disputed(), refereed(), waiting.log()] {
        for sheets in [whole["sheets"].clone(), json!([])] {
            let mut log = whole.clone();
            log["sheets"] = sheets;
            while events(&mut log).pop().is_some_and(|last| last["seq"] != 1) {
                let audit = audit(&log, None).unwrap();
                assert_eq!(
                    (audit.intact, audit.is_final, audit.signature.as_str()),
                    (true, false, "unchecked"),
                    "{audit}"
                );
            }
        }
    }
}

#[test]
fn a_mistake_of_the_server_is_a_fault_even_in_a_sound_and_signed_chain() {
    let edits = [
        (refereed(), "shot", "answer", json!("sunk"), "wrong_answer"),
        (refereed(), "shot", "deadline", json!("2030-01-01T00:00:01.000Z"), "wrong_deadline"),
        (refereed(), "shot", "seat", json!(1), "illegal_event"),
        (refereed(), "shot", "at", json!("2029-01-01T00:00:00.000Z"), "illegal_event"),
        (refereed(), "resigned", "at", json!("2030-01-02T00:00:00.000Z"), "illegal_event"),
        (refereed(), "resigned", "note", json!("added"), "illegal_event"),
        (refereed(), "opened", "salt", json!("00"), "seal_mismatch"),
        (refereed(), "finished", "result", json!(win(One, Reason::Resignation)), "wrong_ruling"),
        (disputed(), "ruled", "result", json!(win(One, Reason::FleetSunk)), "wrong_ruling"),
        (disputed(), "lot_drawn", "secret", json!("another"), "lot_mismatch"),
        (disputed(), "lot_drawn", "seat", json!(seal::draw_lot(GAME, LOT, None).other()), "lot_mismatch"),
        (disputed(), "timed_out", "at", json!("2030-01-01T00:01:39.999Z"), "illegal_event"),
    ];
    for (mut log, kind, field, value, code) in edits {
        let index = position(&log, kind);
        log["events"][index][field] = value;
        let faults = faults(&signed(rechained(log)));
        assert!(faults.contains(&(code, index + 1)), "{kind}.{field}: {faults:?}");
    }
}

#[test]
fn a_finding_that_is_missing_or_made_up_is_a_fault() {
    let mut log = disputed();
    let index = position(&log, "opened") + 1;
    let finding = events(&mut log).remove(index);
    assert_eq!(finding["code"], "ships_touch");
    assert!(faults(&signed(rechained(log.clone()))).contains(&("wrong_ruling", index + 1)));
    events(&mut log).truncate(index);
    assert_eq!(faults(&signed(log)), [("wrong_ruling", index)]);

    let mut log = disputed();
    let index = position(&log, "answered") + 1;
    let claim =
        json!({"type": "violation_found", "at": log["events"][0]["at"], "seat": 0, "code": "impossible_answers"});
    events(&mut log).insert(index, claim);
    assert_eq!(faults(&signed(rechained(log))), [("wrong_ruling", index + 1)]);
}

#[test]
fn nothing_follows_the_end() {
    let mut log = refereed();
    let late = json!({"type": "peeking_claimed", "at": log["events"][0]["at"], "seat": 0});
    events(&mut log).push(late);
    assert_eq!(faults(&rechained(log.clone())), [("illegal_event", events(&mut log).len())]);
}

#[test]
fn what_rests_on_a_missing_sheet_stands_as_logged() {
    let mut log = disputed();
    let whole = audit(&log, None).unwrap();
    log["sheets"] = json!([]);
    let bare = audit(&log, None).unwrap();
    assert_eq!((bare.intact, bare.result), (true, whole.result));
    assert!(findings(&bare).iter().any(|finding| finding.ends_with("false_answer")));
}

#[test]
fn a_forged_receipt_is_a_fault_and_an_unknown_key_is_not() {
    let mut log = signed(refereed());
    let signature =
        |log: &Value, keys: Jwks| audit(log, Some(&keys)).map(|audit| (audit.signature.as_str(), audit.intact));
    assert_eq!(signature(&log, Jwks::default()), Ok(("unchecked", true)));
    for forged in [receipt(FORGER, GAME, events(&mut log).last().unwrap()), "nonsense".to_owned()] {
        log["receipt"] = forged.into();
        assert_eq!(signature(&log, keys()), Ok(("invalid", false)));
    }
}

#[test]
fn an_earlier_receipt_exposes_a_rewritten_history() {
    let (log, other) = (signed(refereed()), disputed());
    let with = |receipt: String| {
        let audit = audit(&json!({"log": log, "earlier_receipts": [receipt]}), Some(&keys()))
            .map_err(|refusal| refusal.code)?;
        Ok(audit.faults.iter().map(|fault| fault.code.as_str()).collect::<Vec<_>>())
    };
    assert_eq!(with(receipt(SERVER, GAME, &log["events"][3])), Ok(vec![]));
    assert_eq!(with(receipt(SERVER, GAME, &other["events"][3])), Ok(vec!["history_rewritten"]));
    assert_eq!(with(receipt(SERVER, GAME, &other["events"][15])), Ok(vec!["history_rewritten"]));
    assert_eq!(with(receipt(FORGER, GAME, &other["events"][3])), Err(Code::InvalidRequest));
    assert_eq!(with(receipt(SERVER, crate::base::GameId(OUTSIDER.0), &log["events"][3])), Err(Code::InvalidRequest));
}

#[test]
fn what_a_later_release_wrote_is_unsupported_and_no_fault() {
    let later = [
        ("/format", json!(2)),
        ("/events/0/rules_version", json!(3)),
        ("/events/0/lexicon_version", json!(3)),
        ("/events/0/kind", json!("dots")),
        ("/events/2/type", json!("paused")),
    ];
    for (pointer, value) in later {
        let mut log = Match::word(Mode::Refereed, "кіт", true).log();
        *log.pointer_mut(pointer).unwrap() = value;
        assert_eq!(audit(&rechained(log), None).unwrap_err().code, Code::UnsupportedLog, "{pointer}");
    }
}

/// Replaces or removes one value, at any depth.
pub fn mutate(value: &mut Value, rng: &mut StdRng) {
    let deeper = rng.random_bool(0.95);
    match value {
        Value::Object(fields) if !fields.is_empty() && rng.random_bool(0.05) => {
            let name = fields.keys().choose(rng).unwrap().clone();
            fields.remove(&name);
        }
        Value::Array(items) if !items.is_empty() && rng.random_bool(0.2) => {
            let item = items.choose(rng).unwrap().clone();
            items.insert(rng.random_range(0..items.len()), item);
        }
        Value::Object(fields) if deeper && !fields.is_empty() => mutate(fields.values_mut().choose(rng).unwrap(), rng),
        Value::Array(items) if deeper && !items.is_empty() => mutate(items.iter_mut().choose(rng).unwrap(), rng),
        _ => {
            let numbers =
                json!([0, 1, 2, -1, 255, 0.5, u32::MAX, i64::MAX, u64::MAX, [], [0, 64, 255], {}, null, true, false]);
            let texts = json!([
                "",
                "_",
                "я",
                "К10",
                "J1",
                "sunk",
                "paper",
                "finished",
                "answered",
                "9999-12-31T23:59:60.999Z",
                "я".repeat(300)
            ]);
            *value = if value.is_string() && deeper { texts } else { numbers }
                .as_array()
                .unwrap()
                .choose(rng)
                .unwrap()
                .clone();
        }
    }
}

#[test]
fn no_mutation_of_a_log_makes_the_audit_panic_or_passes_for_the_signed_log() {
    let mut rng = StdRng::seed_from_u64(1);
    let mut logs = vec![disputed(), refereed()];
    logs.extend((0..6).map(|seed| Walk::<Hangman>::new(seed, Mode::ALL[seed as usize % 2]).finish().game.log()));
    for original in logs.into_iter().map(signed) {
        for _ in 0..50 {
            let mut log = original.clone();
            (0..rng.random_range(1..4)).for_each(|_| mutate(&mut log["events"], &mut rng));
            let Ok(audit) = audit(&log, Some(&keys())) else { continue };
            assert!(audit.to_string().contains("NOT intact") || log == original, "{log}");
        }
    }
}

#[test]
fn a_log_that_breaks_before_play_calls_nobody_clean() {
    let mut log = disputed();
    events(&mut log)[0]["move_seconds"] = 0.into();
    let audit = audit(&rechained(log), None).unwrap();
    let verdicts: Vec<&str> = audit.seats.iter().map(|seat| seat.verdict.as_str()).collect();
    assert_eq!((audit.intact, verdicts), (false, vec!["unverified"; 2]));
}

#[test]
fn a_log_that_breaks_during_play_calls_nobody_clean() {
    let changes: [fn(&mut Vec<Value>, usize); 2] =
        [|events, shot| events.insert(shot, events[shot].clone()), |events, shot| events[shot]["cell"] = 1.into()];
    for change in changes {
        let mut log = refereed();
        let shot = position(&log, "shot");
        change(events(&mut log), shot);
        assert_eq!(verdicts(&audit(&rechained(log), None).unwrap()), ["unverified"; 2]);
    }
}

#[test]
fn an_outage_cannot_be_longer_than_the_time_since_the_last_event() {
    let mut game = Match::fleets(Mode::Refereed, [LEGAL; 2], true);
    game.pass(5000, &[Outage { from: game.now, until: game.now.plus_millis(5000) }]);
    let mut log = game.log();
    assert_eq!(faults(&log), []);
    let index = position(&log, "deadline_extended");
    log["events"][index]["at"] = "2030-01-01T00:00:04.999Z".into();
    assert_eq!(faults(&rechained(log)), [("illegal_event", index + 1)]);
}

#[test]
fn a_log_with_a_broken_link_convicts_nobody() {
    let log = signed(disputed());
    for index in 0..log["events"].as_array().unwrap().len() {
        let changes: [fn(&mut Vec<Value>, usize); 2] = [
            |events, index| events[index]["at"] = "2030-01-01T00:00:00.001Z".into(),
            |events, index| events.insert(index, json!({"type": "resigned", "seat": 0, "at": events[index]["at"]})),
        ];
        for change in changes {
            let mut changed = log.clone();
            change(events(&mut changed), index);
            let audit = audit(&changed, Some(&keys())).unwrap();
            assert_eq!((audit.is_final, verdicts(&audit)), (false, ["unverified"; 2]), "{audit}");
            assert_eq!((audit.findings, audit.result), (Vec::new(), None), "event {index}");
        }
    }
}

#[test]
fn a_forger_who_moves_the_break_to_the_end_frames_nobody() {
    let mut game = Match::fleets(Mode::Paper, [LEGAL; 2], true);
    game.fire(Zero, "А1");
    game.act(Zero, CommonCommand::Resign).unwrap();
    game.act(Zero, CommonCommand::Accept).unwrap();
    let true_log = signed(game.log());
    let (mut forged, answer) = (true_log.clone(), position(&true_log, "answered"));
    forged["events"][answer]["answer"] = "sunk".into();
    let mut forged = rechained(forged);
    events(&mut forged).last_mut().unwrap()["hash"] =
        true_log["events"].as_array().unwrap().last().unwrap()["hash"].clone();
    forged["receipt"] = true_log["receipt"].clone();

    let audit = audit(&forged, Some(&keys())).unwrap();

    assert_eq!((audit.intact, verdicts(&audit)), (false, ["unverified"; 2]), "{audit}");
}

#[test]
fn a_history_that_its_receipts_disown_convicts_nobody() {
    let mut game = Match::fleets(Mode::Paper, [LEGAL; 2], true);
    game.fire(Zero, "А1");
    game.act(Zero, CommonCommand::Resign).unwrap();
    game.act(Zero, CommonCommand::Accept).unwrap();
    let true_log = signed(game.log());
    let mut forged = true_log.clone();
    let answer = position(&forged, "answered");
    forged["events"][answer]["answer"] = "sunk".into();
    let mut forged = rechained(forged);
    assert_eq!(findings(&audit(&signed(forged.clone()), Some(&keys())).unwrap()), ["1 false_answer"]);

    let mut by_forger = forged.clone();
    by_forger["receipt"] = receipt(FORGER, GAME, events(&mut forged).last().unwrap()).into();
    let by_server = json!({"log": signed(forged.clone()), "earlier_receipts": [true_log["receipt"]]});
    for file in [forged, by_forger, by_server] {
        let audit = audit(&file, Some(&keys())).unwrap();
        assert_eq!((findings(&audit), audit.result, verdicts(&audit)), (vec![], None, ["unverified"; 2]), "{audit}");
    }
}

#[test]
fn the_report_starts_with_the_faults_and_warns_of_an_unchecked_signature() {
    let mut log = signed(disputed());
    assert!(!audit(&log, Some(&keys())).unwrap().to_string().contains("Warning"));
    // The receipt still covers the events before this one, so the report has findings too.
    events(&mut log).push(json!({"type": "resigned", "seat": 0}));
    let report = audit(&log, None).unwrap().to_string();
    let places =
        ["Warning: ", "Faults in the log", "Sheet of seat 0", "Findings"].map(|part| report.find(part).unwrap());
    assert!(places.is_sorted(), "{report}");
}

#[test]
fn a_receipt_by_a_key_that_the_server_no_longer_shows_is_to_be_kept() {
    let log = signed(refereed());
    let refusal =
        audit(&json!({"log": log, "earlier_receipts": [log["receipt"]]}), Some(&Jwks::default())).unwrap_err();
    assert!(refusal.detail.contains("Keep it") && !refusal.detail.contains("Leave"), "{refusal}");
}

//! Games that were played elsewhere.

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::*;

/// Moves are written like `0 А1 hit`, or `1 skips`.
fn fleets(players: Value, moves: &[&str]) -> Value {
    let written = |text: &&str| match text.split(' ').collect::<Vec<_>>()[..] {
        [seat, cell, answer] => json!({"seat": u8::from(seat == "1"), "cell": cell, "answer": answer}),
        _ => json!({"seat": u8::from(text.starts_with('1')), "skipped": true}),
    };
    json!({"kind": "battleship", "battleship": {"players": players, "moves": moves.iter().map(written).collect::<Vec<_>>()}})
}

fn legal() -> Value {
    json!([{"sheet": LEGAL}, {"sheet": LEGAL}])
}

/// Seat 0 sinks the whole of `LEGAL`, and these moves follow.
fn swept(players: Value, more: &[&str]) -> Value {
    let sinks = |cell| "Г1 З1 В3 Е3 И3 Б5 Г5 Е5 З5 К7".contains(cell);
    let moves: Vec<String> =
        DECKS.split(' ').map(|cell| format!("0 {cell} {}", if sinks(cell) { "убит" } else { "ранил" })).collect();
    fleets(players, &moves.iter().map(String::as_str).chain(more.iter().copied()).collect::<Vec<_>>())
}

fn word(fields: Value) -> Value {
    json!({"kind": "hangman", "hangman": fields})
}

fn judged(record: &Value) -> Audit {
    audit(record, None).unwrap()
}

fn refusal(record: &Value) -> String {
    audit(record, None).unwrap_err().detail
}

fn notes(audit: &Audit) -> Vec<&'static str> {
    audit.steps.iter().filter(|step| step.rule.is_none()).map(|step| step.code.as_str()).collect()
}

#[test]
fn with_no_violator_the_board_stands_one_loses_and_two_cross_check() {
    let (right, wrong) = (json!({"hits": DECKS.split(' ').collect::<Vec<_>>()}), json!({"hits": ["А1"]}));
    let cases = [
        (legal(), win(Zero, Reason::FleetSunk)),
        (json!([{"sheet": TOUCHING}, {"sheet": LEGAL}]), win(One, Reason::Violation)),
        (json!([{"sheet": LEGAL}, {"sheet": LEGAL, "peeked": true}]), win(Zero, Reason::FleetSunk)),
        (
            json!([{"peeked": true, "tracking": right}, {"peeked": true, "tracking": wrong}]),
            win(Zero, Reason::CrossCheck),
        ),
        (json!([{"peeked": true, "tracking": wrong}, {"peeked": true, "tracking": {}}]), win(One, Reason::CrossCheck)),
        (json!([{"peeked": true, "tracking": right}, {"peeked": true}]), Some(GameResult::void(Reason::CrossCheck))),
    ];
    for (players, result) in cases {
        assert_eq!(judged(&swept(players, &[])).result, result);
    }
}

#[test]
fn the_first_move_shows_who_began_and_a_move_out_of_turn_is_refused_by_number() {
    assert_eq!(judged(&fleets(legal(), &["1 К10 miss", "0 А1 hit"])).findings, []);
    for last in ["1 А1 hit", "0 Й1 hit", "0 А1 perhaps"] {
        assert!(refusal(&fleets(legal(), &["1 К10 miss", last])).starts_with("Move 2: "), "{last}");
    }
    assert!(refusal(&word(json!({"sheet": "кіт", "moves": [{"leter": "а"}]}))).starts_with("Move 1: "));
}

#[test]
fn a_missed_turn_ends_the_game_unless_the_last_sunk_was_denied() {
    let audit = judged(&fleets(legal(), &["0 К10 miss", "1 skips", "0 А1 miss"]));
    assert_eq!((audit.result, findings(&audit)), (win(Zero, Reason::MissedTurn), vec!["1 missed_turn".to_owned()]));
    assert_eq!((audit.findings[0].move_number, notes(&audit)), (Some(2), vec!["moves_ignored"]));

    let mut record = swept(legal(), &["0 skips"]);
    record["battleship"]["moves"][19]["answer"] = "hit".into();
    let audit = judged(&record);
    assert_eq!((audit.result, findings(&audit)), (win(Zero, Reason::Violation), vec!["1 false_answer".to_owned()]));
    assert_eq!(audit.findings[0].cells, ["К7"]);
    assert!(audit.to_string().contains("[x]"), "{audit}");
}

#[test]
fn a_repeated_move_counts_for_nothing_but_its_answer_passes_the_turn() {
    let mut moves = vec!["0 К7 sunk"; 12];
    moves.extend(["0 К7 miss", "1 К10 miss"]);
    let audit = judged(&fleets(legal(), &moves));
    assert_eq!((audit.result, audit.findings), (None, vec![]));
    let audit = judged(&word(json!({"sheet": "кіт", "moves": vec![json!({"letter": "а", "positions": []}); 7]})));
    assert_eq!((audit.result, audit.is_final), (None, false));
}

#[test]
fn what_cannot_be_read_is_refused_and_another_field_is_a_violation() {
    let second = |sheet: &str| fleets(json!([{"sheet": LEGAL}, {"sheet": sheet}]), &[]);
    let detail = refusal(&second(&LEGAL.replacen('#', "*", 1)));
    assert!(detail.contains("players[1].sheet") && detail.contains('*'), "{detail}");
    assert_eq!(findings(&judged(&second(&LEGAL[11..]))), ["1 wrong_size"]);
    assert_eq!(findings(&judged(&second(&format!("АБВГДЕЁЖЗИ\n{LEGAL}")))), ["1 wrong_coordinates"]);
    assert!(refusal(&word(json!({"sheet": "123"}))).contains("sheet"));
    assert!(refusal(&word(json!({"sheet": "кіт", "pattern": "___"}))).contains("show_ends"));
    assert_eq!(findings(&judged(&word(json!({"sheet": "кіт", "pattern": "к__т"})))), ["0 wrong_pattern"]);
}

#[test]
fn moves_after_the_end_are_ignored_and_the_audit_says_so() {
    let audit = judged(&swept(legal(), &["1 А1 miss", "1 Й99 what"]));
    assert_eq!(
        (audit.result, notes(&audit), verdicts(&audit)),
        (win(Zero, Reason::FleetSunk), vec!["moves_ignored"], ["clean"; 2])
    );
}

#[test]
fn a_sheet_is_altered_only_if_it_shows_another_fleet_or_word() {
    let since = |start: &str| findings(&judged(&fleets(json!([{"sheet": LEGAL, "sheet_at_start": start}, {}]), &[])));
    assert_eq!(since(TOUCHING), ["0 sheet_altered"]);
    assert_eq!(since(&LEGAL.replace('#', "X ").replace('.', "o ")), [""; 0]);
    assert_eq!(since(&format!("{LEGAL}\n..........")), [""; 0]);
    let since = |start| {
        findings(&judged(&word(json!({"rules": {"language": "ru"}, "sheet": "ёлка", "sheet_at_start": start}))))
    };
    assert_eq!([since("Елка"), since("елки")], [vec![], vec!["0 sheet_altered"]]);
}

#[test]
fn a_missing_sheet_is_judged_for_impossible_answers_only() {
    let with = |moves| judged(&fleets(json!([{"sheet": LEGAL}, {}]), moves));
    assert_eq!(verdicts(&with(&["0 А1 sunk", "0 В1 sunk"])), ["clean", "unverified"]);
    let audit = with(&["0 А1 sunk", "0 Б2 hit"]);
    assert_eq!(
        (audit.result, findings(&audit)),
        (win(Zero, Reason::Violation), vec!["1 impossible_answers".to_owned()])
    );
    assert_eq!(verdicts(&judged(&word(json!({"pattern": "ь___ь"})))), ["unverified", "clean"]);
}

#[test]
fn people_on_paper_are_not_bound_to_the_lexicon() {
    for sheet in ["кракозябрик", "гарний"] {
        let audit = judged(&word(json!({"sheet": sheet})));
        assert_eq!(
            (notes(&audit), audit.result, verdicts(&audit)),
            (vec!["word_not_known"], None, ["unverified", "clean"])
        );
    }
    for sheet in ["коти", "кота", "Київ"] {
        let audit = judged(&word(json!({"sheet": sheet})));
        assert_eq!((audit.result, findings(&audit)), (win(One, Reason::Violation), vec!["0 illegal_word".to_owned()]));
    }
    assert_eq!(
        judged(&word(json!({"sheet": "коти", "peeked": true}))).result,
        Some(GameResult::void(Reason::Violation))
    );
}

#[test]
fn a_file_is_taken_as_people_save_it_up_to_a_limit() {
    let record = swept(legal(), &[]);
    let text = format!("\u{FEFF}{:#}", json!({"record": record})).replace('\n', "\r\n");
    let wide = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    for bytes in [text.as_bytes(), &wide(u16::to_le_bytes), &wide(u16::to_be_bytes), &wide(u16::to_le_bytes)[2..]] {
        assert_eq!(Submission::from_file(bytes).unwrap().audit(None), Ok(judged(&record)));
    }
    let code = |bytes: &[u8]| Submission::from_file(bytes).and_then(|file| file.audit(None)).unwrap_err().code;
    assert_eq!(
        [&b"{\"kind\""[..], b"\xC0{}", b"{} x", b"{\"log\": 1, \"extra\": ]"].map(code),
        [Code::MalformedJson; 4]
    );
    assert_eq!([&b""[..], b"[]", b"{\"extra\": 1}", b"{\"log\": 1e999}"].map(code), [Code::InvalidRequest; 4]);
    assert_eq!(code(&vec![b' '; Submission::MOST_BYTES + 1]), Code::TooLarge);
    assert_eq!(audit(&fleets(legal(), &["0 К7 sunk"; 1001]), None).unwrap_err().code, Code::TooLarge);
}

#[test]
fn no_mutation_of_a_record_makes_the_audit_panic_or_refuse_it_as_our_own_fault() {
    let mut rng = StdRng::seed_from_u64(1);
    let guesses = json!([{"letter": "н", "positions": [5]}, {"word": "шипшина", "correct": false}, {"skipped": true}]);
    let records = [
        fleets(
            json!([{"sheet": LEGAL, "tracking": {"hits": ["А1"]}}, {"peeked": true}]),
            &["0 А1 hit", "0 А2 miss", "1 skips"],
        ),
        word(json!({"rules": {"parts": 8}, "sheet": "шибениця", "pattern": "ш______я", "moves": guesses})),
    ];
    for mut record in records.into_iter().cycle().take(1500) {
        let kind = record["kind"].as_str().unwrap().to_owned();
        (0..rng.random_range(1..3)).for_each(|_| tampering::mutate(&mut record[&kind], &mut rng));
        match audit(&record, None) {
            Ok(audit) => assert!(audit.intact && audit.to_string().starts_with("Record")),
            Err(refusal) => assert_ne!(refusal.code, Code::Internal, "{record}"),
        }
    }
}

//! Records of Hangman as people play it on paper.

use super::*;

/// Each move is a letter and the places that the setter named, as in `е 2 4`.
fn record(language: &str, fields: Value, moves: &[&str]) -> Value {
    let written = |text: &&str| {
        let mut words = text.split(' ');
        json!({"letter": words.next(), "positions": words.map(|place| place.parse().unwrap()).collect::<Vec<u8>>()})
    };
    let mut hangman = json!({"rules": {"language": language}, "moves": moves.iter().map(written).collect::<Vec<_>>()});
    hangman.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    json!({"kind": "hangman", "hangman": hangman})
}

fn judged(language: &str, fields: Value, moves: &[&str]) -> Audit {
    audit(&record(language, fields, moves), None).unwrap()
}

fn notes(audit: &Audit) -> Vec<String> {
    audit
        .steps
        .iter()
        .filter(|step| step.rule.is_none())
        .map(|step| format!("{}: {}", step.code, step.message))
        .collect()
}

#[test]
fn the_first_convention_that_fits_the_whole_record_gives_the_result_and_is_named() {
    let (apart, uncounted) = ("е and ё kept apart", "without hyphens and apostrophes");
    let (guessed, hanged) = (win(One, Reason::WordGuessed), win(Zero, Reason::Hanged));
    let cases: [(&str, Value, &[&str], _, &[&str]); 11] = [
        ("ru", json!({"sheet": "перепёлка"}), &["е 2 4 6"], None, &[]),
        ("ru", json!({"sheet": "котёнок"}), &["е", "ё 4", "о 2 6", "т 3", "н 5"], guessed, &[apart]),
        ("ru", json!({"sheet": "котенок"}), &["ё 4", "е"], None, &[apart]),
        ("ru", json!({"sheet": "котенок"}), &["ё", "е 4"], None, &[apart]),
        ("ru", json!({"sheet": "лето"}), &["а", "и", "у", "ы", "я", "ё"], hanged, &[apart]),
        ("ru", json!({"pattern": "к_____к"}), &["е", "ё 4", "о 2 6", "т 3", "н 5"], guessed, &[apart]),
        ("uk", json!({"sheet": "пір'я"}), &["і 2", "я 5"], None, &[]),
        ("uk", json!({"sheet": "сім'янин"}), &["я 4", "н 5 7", "и 6", "і 2", "м 3"], guessed, &[uncounted]),
        ("uk", json!({"sheet": "сім'янин", "pattern": "с_____н"}), &["и 6"], None, &[uncounted]),
        ("en", json!({"pattern": "x-__y"}), &["r 2", "a 3"], guessed, &[uncounted]),
        ("ru", json!({"sheet": "вертолёт-амфибия"}), &["е 2", "м 10"], None, &[apart, uncounted]),
    ];
    for (language, fields, moves, result, named) in cases {
        let audit = judged(language, fields, moves);
        assert_eq!((&audit.findings, audit.result), (&vec![], result), "{audit}");
        let note = notes(&audit).into_iter().find(|note| note.starts_with("convention")).unwrap_or_default();
        assert_eq!([apart, uncounted].into_iter().filter(|habit| note.contains(habit)).collect::<Vec<_>>(), named);
    }
}

#[test]
fn a_record_that_mixes_conventions_or_lies_is_reported_under_ours() {
    let cases: [(&str, &str, &[&str], &[u32]); 3] = [
        ("uk", "сім'янин", &["я 5", "и 6"], &[2]),
        ("ru", "котёнок", &["е", "ё 4", "т"], &[1, 3]),
        ("ru", "лето", &["е"], &[1]),
    ];
    for (language, sheet, moves, lies) in cases {
        let audit = judged(language, json!({"sheet": sheet}), moves);
        assert_eq!(audit.findings.iter().filter_map(|found| found.move_number).collect::<Vec<_>>(), lies, "{audit}");
        assert!(notes(&audit).iter().all(|note| !note.starts_with("convention")));
    }
}

#[test]
fn a_pattern_may_have_dashes_and_show_the_end_letters_everywhere() {
    let right = [
        ("колокол", "к_____л"),
        ("колокол", "к_л_к_л"),
        ("колокол", "К - Л - К - Л"),
        ("колокол", "к-----л"),
        ("колокол", "к—————л"),
        ("колокол", "к——-л"),
        ("плащ-палатка", "п----------а"),
        ("плащ-палатка", "п_а_-па_а__а"),
    ];
    for (sheet, pattern) in right {
        assert_eq!(judged("ru", json!({"sheet": sheet, "pattern": pattern}), &[]).findings, [], "{pattern}");
    }
    for pattern in ["к_л___л", "к----л", "к_к_л_л"] {
        let audit = judged("ru", json!({"sheet": "колокол", "pattern": pattern}), &[]);
        assert_eq!(findings(&audit), ["0 wrong_pattern"], "{pattern}");
    }
    assert!(audit(&record("ru", json!({"pattern": "ко____л"}), &[]), None).is_err());

    let (everywhere, at_ends) = (json!({"sheet": "колокол", "pattern": "к_л_к_л"}), json!({"sheet": "колокол"}));
    assert_eq!(judged("ru", everywhere, &["о 2 4 6"]).result, win(One, Reason::WordGuessed));
    assert_eq!(judged("ru", at_ends, &["о 2 4 6"]).result, None);
}

#[test]
fn a_no_to_a_shown_letter_is_noted_and_is_never_quoted_as_a_place() {
    let audit = judged("en", json!({"sheet": "table"}), &["e", "i", "o", "u", "r", "s"]);
    assert_eq!((&audit.findings, audit.result), (&vec![], None), "five misses hang nobody");
    let [note] = &notes(&audit)[..] else { panic!("{audit}") };
    assert!(note.starts_with("shown_letter: Move 1") && note.contains("not counted as a miss"), "{note}");

    for (answer, said) in [("r", "was denied"), ("r 2", "was said to be at place 2,")] {
        let audit = judged("en", json!({"sheet": "mirror"}), &[answer]);
        assert!(audit.findings[0].message.contains(said) && notes(&audit).is_empty(), "{audit}");
    }
}

#[test]
fn a_word_that_is_no_known_noun_leaves_its_seat_unverified() {
    for (sheet, verdict) in
        [("swiftly", "unverified"), ("qqqqq", "unverified"), ("table", "clean"), ("tables", "violated")]
    {
        assert_eq!(verdicts(&judged("en", json!({"sheet": sheet}), &[])), [verdict, "clean"], "{sheet}");
    }
}

#[test]
fn a_withheld_sheet_is_a_violation_and_excuses_a_skipped_turn() {
    let audit_of = |record: Value| audit(&record, None).map(|audit| (findings(&audit), audit.result)).unwrap();
    let hangman = record("en", json!({"pattern": "t___e", "withheld": true}), &["a", "i", "o", "u", "r", "s"]);
    assert_eq!(audit_of(hangman), (vec!["0 sheet_withheld".to_owned()], win(One, Reason::Violation)));

    let skipping = |other: Value| json!({"kind": "battleship", "battleship": {"players": [{"sheet": LEGAL}, other], "moves": [{"seat": 0, "skipped": true}]}});
    assert_eq!(
        audit_of(skipping(json!({"withheld": true}))),
        (vec!["1 sheet_withheld".to_owned()], win(Zero, Reason::Violation))
    );
    assert_eq!(audit_of(skipping(json!({"sheet": TOUCHING}))).0, ["0 missed_turn", "1 ships_touch"]);
}

#[test]
fn a_setter_cannot_deny_a_letter_by_inventing_dots_on_it() {
    let denied = |word: &str| judged("ru", json!({"sheet": word}), &["е"]).findings.len();
    assert_eq!([denied("хлёб"), denied("стёна"), denied("нёбо"), denied("осёл")], [1, 1, 0, 0]);
}

#[test]
fn a_mask_may_have_spaces_between_its_blanks_alone() {
    assert_eq!(judged("ru", json!({"sheet": "книга", "pattern": "к_ _ _а"}), &["н 2"]).findings, []);
}

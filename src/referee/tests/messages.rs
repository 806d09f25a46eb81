//! Messages as data: other wordings, and no word of Rust in any of them.

use super::*;
use crate::base::json_error::ShapeError;
use crate::base::{Locale, Message, Phrase, Wording, json};
use crate::referee::messages::{FindingMessage, ReportLine, StepMessage};

const JARGON: &str = "u8 u16 u32 u64 i32 i64 f64 usize struct enum variant sequence map unit tuple invalid identifier \
                      flatten flattened untagged tagged char bool";

struct Page;

impl Wording for Page {
    fn locale(&self) -> Locale {
        Locale::English
    }

    fn seat(&self, number: u8) -> Option<String> {
        Some(["false_answer", "bob"][usize::from(number)].to_owned())
    }

    fn move_name(&self, number: u32) -> Option<String> {
        Some(format!("line {}", number + 10))
    }

    fn spells_out_codes(&self) -> bool {
        true
    }

    fn field(&self, path: &str) -> Option<String> {
        (path == "pattern").then(|| "opening mask".to_owned())
    }

    fn replace(&self, message: &Message) -> Option<Message> {
        let &FindingMessage::SheetWithheld { seat } = message.get::<FindingMessage>()? else { return None };
        Some(StepMessage::Accepted { seat }.into())
    }
}

fn battleship() -> Value {
    json!({"kind": "battleship", "battleship": {
        "rules": {"alphabet": "cyrillic", "corner_touch": false},
        "players": [
            {"sheet": LEGAL, "sheet_at_start": LEGAL, "peeked": false, "tracking": {"hits": ["А1"], "misses": ["К1"]}},
            {"sheet": LEGAL, "withheld": true},
        ],
        "moves": [
            {"seat": 0, "cell": "А1", "answer": "hit"},
            {"seat": 0, "cell": "А1", "answer": "hit", "skipped": false},
        ],
    }})
}

fn hangman() -> Value {
    json!({"kind": "hangman", "hangman": {
        "rules": {"language": "en", "parts": 6, "show_ends": true, "setter": "creator", "category": "tools"},
        "sheet": "gallows", "pattern": "g_____s", "peeked": false,
        "moves": [{"seat": 1, "letter": "l", "positions": [3, 4]}, {"word": "gallops", "correct": false}],
    }})
}

fn audit_file(file: &Value) -> Result<Audit, Refusal> {
    Submission::from_file(file.to_string().as_bytes())?.audit(None)
}

/// The JSON pointer of every value inside `value`. Of the events of one type, only the first is entered.
fn pointers(value: &Value) -> Vec<String> {
    let mut types = std::collections::HashSet::new();
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), field)).collect(),
        Value::Array(items) => (items.iter().enumerate())
            .filter(|(_, item)| item["type"].as_str().is_none_or(|name| types.insert(name)))
            .map(|(index, item)| (index.to_string(), item))
            .collect(),
        _ => Vec::new(),
    };
    let below = |(name, child): (String, &Value)| {
        pointers(child).into_iter().chain([String::new()]).map(move |rest| format!("/{name}{rest}"))
    };
    children.into_iter().flat_map(below).collect()
}

fn assert_plain(message: &str, context: &str) {
    let mut words = message.split(|character: char| !character.is_alphanumeric() && character != '_');
    let is_type_name = |word: &str| {
        word.starts_with(char::is_uppercase)
            && ["Rules", "Record", "Sheet", "Result"].iter().any(|end| word.len() > end.len() && word.contains(end))
    };
    assert!(
        !words.any(|word| JARGON.split(' ').any(|term| term == word) || is_type_name(word)),
        "{context}: {message}"
    );
}

#[test]
fn no_value_of_the_wrong_type_brings_a_word_of_rust_into_a_message() {
    let logs = [
        include_str!("../../../tests/fixtures/logs/battleship-peeking.log.json"),
        include_str!("../../../tests/fixtures/logs/hangman-timeouts.log.json"),
    ];
    let others = json!([null, true, -1, 300, 1.5, "text", [], [1], {}, {"a": 1}]);
    for valid in [battleship(), hangman()].into_iter().chain(logs.map(|log| serde_json::from_str(log).unwrap())) {
        assert!(audit_file(&valid).unwrap().intact);
        let mut complaints = 0;
        for pointer in pointers(&valid) {
            for other in others.as_array().unwrap() {
                let mut changed = valid.clone();
                *changed.pointer_mut(&pointer).unwrap() = other.clone();
                let messages = match audit_file(&changed) {
                    Ok(audit) => audit.faults.into_iter().map(|fault| fault.message).collect(),
                    Err(refusal) => vec![refusal.detail],
                };
                complaints += messages.len();
                messages.iter().for_each(|message| assert_plain(message, &format!("{pointer} = {other}")));
            }
        }
        assert!(complaints > 100, "{complaints}");
    }
}

#[test]
fn a_wrong_value_is_refused_in_the_words_of_json() {
    let detail = |body: &str| json::read::<HangmanRules>(body.as_bytes()).unwrap_err().detail;
    for (body, start) in [
        (r#"{"parts": "6"}"#, "Correct `parts`: expected a whole number, but found a string at line 1"),
        (r#"{"parts": 300}"#, "Correct `parts`: the number is out of range at line 1"),
        (r#"{"parts": 7}"#, "Correct `parts`: the drawing has 6, 8 or 10 parts"),
        (r#"{"language": "de"}"#, r#"Correct `language`: unknown value "de", expected one of uk, ru, en at line 1"#),
        (r#"{"language": 5}"#, "Correct `language`: expected a string at line 1"),
    ] {
        assert!(detail(body).starts_with(start), "{}", detail(body));
    }
}

#[test]
fn an_unknown_field_comes_with_the_known_ones() {
    let refusal = json::shape::<BattleshipRules>(&json!({"colour`, expected `x": 1})).unwrap_err();
    let Some(ShapeError::UnknownField { name, known }) = refusal.data.find::<ShapeError>() else { panic!("{refusal}") };
    assert_eq!(name.0, "colour`, expected `x");
    let known: Vec<_> = known.into_iter().map(|field| field.0).collect();
    assert_eq!(
        known,
        [
            "alphabet",
            "corner_touch",
            "square_ships",
            "bent_ships",
            "size",
            "fleet",
            "side_touch",
            "extra_shot",
            "preset"
        ]
    );
}

#[test]
fn a_wording_changes_seats_moves_codes_and_whole_messages() {
    let audit = audit_file(&battleship()).unwrap();
    assert_eq!(audit.findings[0].message, "Seat 1 was asked to open its sheet, and did not.");
    assert_eq!(audit.findings[0].data.render(&Page), "bob accepted without inspecting.");
    let steps: Vec<String> = audit.steps.iter().map(|step| step.data.render(&Page)).collect();
    assert!(steps.contains(&"The result stands: false_answer wins (violation).".to_owned()), "{steps:?}");
    assert!(steps.contains(&"Line 12 repeats an earlier one, and counts for nothing.".to_owned()), "{steps:?}");
    let sunk = Message::from(ReportLine::FinalResult { result: GameResult::win(One, Reason::FleetSunk) });
    assert_eq!(sunk.render(&Page), "Result: bob wins (fleet sunk)");
}

#[test]
fn a_refusal_keeps_its_place_and_its_cause_apart() {
    let mut record = hangman();
    record["hangman"]["pattern"] = "g_".into();
    let place = audit_file(&record).unwrap_err().place.unwrap();
    assert_eq!(place.field.as_deref(), Some("pattern"));
    assert_eq!(
        place.data.render(&Page),
        "A word has 3 to 32 letters, and this pattern has 2. Correct the opening mask."
    );

    let mut record = battleship();
    record["battleship"]["moves"][1]["answer"] = "seat 1".into();
    let refusal = audit_file(&record).unwrap_err();
    assert!(refusal.detail.starts_with(r#"Move 2: "seat 1" is no answer."#), "{refusal}");
    assert!(refusal.data.render(&Page).starts_with(r#"Line 12: "seat 1" is no answer."#), "{refusal}");
    assert!(matches!(refusal.data.get::<Phrase>(), Some(Phrase::Located { .. })));
}

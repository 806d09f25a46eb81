//! `paper-referee audit`, run as a program with no server and no database.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{FLEET, program};

const LOGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/logs");
const HONEST: &str = "battleship-refereed.log.json";

struct Run {
    code: i32,
    out: String,
    errors: String,
}

/// Runs in the folder of the committed logs, with a database that does not exist and no folder for another.
fn audit(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let scratch = tempfile::tempdir().unwrap();
    let mut command = program();
    command.env("DATABASE_URL", "not a database").env("REFEREE_DATA_DIR", scratch.path().join("data"));
    command.current_dir(LOGS).arg("audit").args(arguments);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The program may stop reading early.
    child.stdin.take().unwrap().write_all(input.as_ref()).ok();
    let output = child.wait_with_output().unwrap();
    assert!(!scratch.path().join("data").exists());
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), errors: text(output.stderr) }
}

fn honest_log() -> Value {
    serde_json::from_slice(&fs::read(format!("{LOGS}/{HONEST}")).unwrap()).unwrap()
}

fn record(players: Value) -> Value {
    json!({"kind": "battleship", "battleship": {"players": players, "moves": [{"seat": 0, "cell": "А1", "answer": "ранил"}]}})
}

#[test]
fn the_exit_code_says_whether_all_is_proven_well() {
    let signed = |input: Value| audit(&["-", "--jwks", "jwks.json"], input.to_string()).code;
    let changed = |field: &str, value: Value| {
        let mut log = honest_log();
        log[field] = value;
        log
    };
    assert_eq!(audit(&[HONEST, "--jwks", "jwks.json"], "").code, 0);
    assert_eq!(signed(json!({"log": honest_log(), "earlier_receipts": [honest_log()["receipt"]]})), 0);
    assert_eq!(signed(json!({"record": record(json!([{"sheet": FLEET}, {"sheet": FLEET}]))})), 0);

    assert_eq!(audit(&["battleship-paper.log.json"], "").code, 1);
    assert_eq!(signed(changed("events", json!(honest_log()["events"].as_array().unwrap()[..9]))), 1);

    assert_eq!(audit(&[HONEST], "").code, 3);
    assert_eq!(audit(&[HONEST, "--jwks", "-"], r#"{"keys": []}"#).code, 3);
    assert_eq!(signed(changed("receipt", Value::Null)), 3);
    assert_eq!(signed(changed("sheets", json!([]))), 3);
    assert_eq!(signed(record(json!([{"sheet": FLEET}, {}]))), 3);
}

#[test]
fn unusable_input_exits_with_two_and_names_the_cause() {
    let cases = [
        (&["absent.json"][..], String::new(), "absent.json"),
        (&["-"], String::new(), "`record`"),
        (&["-"], "А1 мимо".to_owned(), "not JSON"),
        (&["-"], " ".repeat((1 << 20) + 1), "1 MiB"),
        (&["-"], r#"{"format": 2}"#.to_owned(), "newer release"),
        (&["-"], r#"{"hangman": {"sheet": "кіт"}}"#.to_owned(), "missing field `kind`"),
        (&["-"], record(json!([{}, {}])).to_string().replace("А1", "Й1"), "Move 1"),
        (&[HONEST, "--jwks", HONEST], String::new(), "`keys`"),
    ];
    for (arguments, input, cause) in cases {
        let run = audit(arguments, input);
        assert_eq!((run.code, run.out.as_str()), (2, ""));
        assert!(run.errors.contains(cause), "{}", run.errors);
    }
}

#[test]
fn json_is_the_audit_alone_whatever_the_encoding_of_the_file() {
    let text = format!("\u{FEFF}{:#}", honest_log()).replace('\n', "\r\n");
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let run = audit(&["--json", "--jwks", "jwks.json", "-"], utf16);
    let printed: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!((run.code, run.errors.as_str(), &printed["signature"]), (0, "", &json!("valid")));
    assert_eq!(printed["result"], json!({"outcome": "win", "winner": 1, "reason": "fleet_sunk"}));
}

#[test]
fn the_report_marks_the_offending_places_before_the_findings_and_the_ruling() {
    let reports = [
        ("battleship-paper.log.json", [" 4 [#] .", " 5  . [#] .", "seat 0, ships_touch", "step 2:", "Result: seat 1"]),
        ("hangman-paper.log.json", ["[б]", "[_]", "seat 0, false_answer, event", "step 2:", "Result: seat 1"]),
    ];
    for (file, parts) in reports {
        let report = audit(&[file], "").out;
        let places = parts.map(|part| report.find(part).unwrap_or_else(|| panic!("no {part} in\n{report}")));
        assert!(places.is_sorted(), "{report}");
    }
}

#[test]
fn a_record_cannot_send_control_characters_to_the_terminal() {
    let run = audit(&["-"], json!({"kind": "hangman", "hangman": {"sheet": "кіт", "\u{1b}[2J": 1}}).to_string());
    assert!(run.code == 2 && run.errors.contains("[2J") && !run.errors.contains('\u{1b}'), "{}", run.errors);
}

//! Logs that earlier releases wrote, which every release must judge the same. Add to them, and never edit them.

use std::fs;
use std::path::{Path, PathBuf};

use paper_referee::Jwks;
use serde_json::{Value, json};

use crate::support::paper::{outcome, verdicts};

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Messages may be reworded, and their values with them.
fn without_messages(mut audit: Value) -> Value {
    for list in ["faults", "findings", "steps"] {
        for item in audit[list].as_array_mut().unwrap() {
            item.as_object_mut().unwrap().retain(|name, _| name != "message" && name != "params");
        }
    }
    audit
}

fn judge(log: &str, keys: &str) -> Value {
    let keys: Jwks = serde_json::from_str(keys).unwrap();
    json!(paper_referee::audit(log.as_bytes(), Some(&keys)).unwrap())
}

/// The contents of a page's code blocks in one language.
fn code_blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(in_project(page)).unwrap();
    let fence = format!("```{language}\n");
    text.split(&fence).skip(1).map(|rest| rest.split_once("```").unwrap().0.to_owned()).collect()
}

#[test]
fn each_committed_log_is_judged_as_it_was() {
    // Each folder has the keys of the server that wrote its logs.
    for (folder, least) in [("", 7), ("version-1", 4), ("version-2", 8), ("variants", 4)] {
        let folder = in_project("tests/fixtures/logs").join(folder);
        let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
        let files = fs::read_dir(&folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
        let names: Vec<String> = files.filter_map(|name| name.strip_suffix(".log.json").map(str::to_owned)).collect();
        assert!(names.len() >= least, "a log is missing from {folder:?}");
        for name in names {
            let audit = judge(&read(&format!("{name}.log.json")), &read("jwks.json"));
            let expected: Value = serde_json::from_str(&read(&format!("{name}.verdict.json"))).unwrap();
            assert_eq!(without_messages(audit), expected, "{name} in {folder:?}");
        }
    }
}

#[test]
fn the_test_vector_in_the_manual_is_intact_and_signed() {
    let blocks = code_blocks("docs/log-format.md", "json");
    let [.., log, keys] = &blocks[..] else { panic!("the page has no log and key") };
    let audit = judge(log, keys);
    assert_eq!((&audit["faults"], &audit["signature"], &audit["final"]), (&json!([]), &json!("valid"), &json!(true)));
    assert_eq!((outcome(&audit).as_str(), verdicts(&audit).join(" ").as_str()), ("win 1 word_guessed", "clean clean"));
}

#[test]
fn the_worked_example_in_the_manual_is_the_real_report() {
    let read = |name: &str| fs::read(in_project("tests/fixtures/logs").join(name)).unwrap();
    let keys: Jwks = serde_json::from_slice(&read("jwks.json")).unwrap();
    let report = paper_referee::audit(&read("battleship-paper.log.json"), Some(&keys)).unwrap();
    assert!(code_blocks("docs/disputes.md", "text").contains(&format!("{report}\n")), "{report}");
}

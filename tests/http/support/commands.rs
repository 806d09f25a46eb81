//! Commands that end by themselves.

use super::program;

/// Whether it succeeded, with what it printed if so and what it complained of if not.
fn run(database: &[&str], arguments: &[&str]) -> (bool, String) {
    let output = program().args(database).args(arguments).output().unwrap();
    let text = if output.status.success() { output.stdout } else { output.stderr };
    (output.status.success(), String::from_utf8(text).unwrap())
}

#[track_caller]
pub fn succeeds(database: &[&str], arguments: &[&str]) -> String {
    let (succeeded, text) = run(database, arguments);
    assert!(succeeded, "{arguments:?}: {text}");
    text
}

#[track_caller]
pub fn fails_in_one_line(database: &[&str], arguments: &[&str], cause: &str) {
    let (succeeded, text) = run(database, arguments);
    assert!(!succeeded && text.lines().count() == 1 && text.contains(cause), "{arguments:?}, for {cause}: {text}");
}

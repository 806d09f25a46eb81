//! What the README and the manual show is what the server does.

use std::process::Command;

use paper_referee::Code;
use paper_referee::internal::meaning;
use serde_json::{Value, json};

use crate::support::App;

const ADDRESS: &str = "http://127.0.0.1:8080";

#[tokio::test]
async fn the_curl_game_runs_as_written_twice_and_ends_in_its_audit() {
    let app = App::start_limited().await;
    let mut blocks = include_str!("../../README.md").split("```").filter_map(|block| block.strip_prefix("sh\n"));
    let game = blocks.find(|block| block.contains("curl")).unwrap();
    assert!(game.contains(ADDRESS));
    let pasted_twice = game.replace(ADDRESS, &app.url).repeat(2);

    let paste = move || Command::new("bash").args(["-c", &pasted_twice]).env("no_proxy", "*").output().unwrap();
    let output = tokio::task::spawn_blocking(paste).await.unwrap();

    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let printed = String::from_utf8(output.stdout).unwrap();
    let audits: Vec<Value> = printed.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    assert_eq!(audits.len(), 2, "{printed}");
    for audit in audits {
        assert_eq!(json!([audit["intact"], audit["signature"], audit["final"]]), json!([true, "valid", true]));
        assert!(["word_guessed", "hanged"].contains(&audit["result"]["reason"].as_str().unwrap()), "{audit}");
    }
    assert!(
        printed.lines().next().unwrap().chars().all(|sign| sign.is_lowercase() || "_-'".contains(sign)),
        "{printed}"
    );
    assert_eq!(app.anonymous().get("/v1/games?status=finished").await.ok()["items"].as_array().unwrap().len(), 2);
}

#[test]
fn the_table_of_errors_has_every_code_as_the_server_explains_it() {
    let (_, table) = include_str!("../../docs/errors.md").split_once("## Codes").unwrap();
    let mut written: Vec<&str> = table.lines().filter(|line| line.starts_with("| `")).collect();
    let row =
        |&code: &Code| format!("| `{code}` | {} | {} |", meaning(code).status.as_u16(), meaning(code).explanation);
    let mut served: Vec<String> = Code::ALL.iter().map(row).collect();

    written.sort_unstable();
    served.sort_unstable();
    assert_eq!(written, served);
}

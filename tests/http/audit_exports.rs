//! `paper-referee audit`, on the server's exports and proofs.

use serde_json::{Value, json};

use crate::support::App;
use crate::support::archive::{Run, cheated_game, rated_game, until_size};
use crate::support::league::operated;
use crate::support::setups::pair;

async fn audit(file: impl AsRef<[u8]>, options: &[(&str, &str)]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name).to_str().unwrap().to_owned()
    };
    let mut arguments = vec!["audit".to_owned(), "--json".to_owned(), save("file", file.as_ref())];
    arguments.extend(options.iter().flat_map(|(flag, text)| [format!("--{flag}"), save(flag, text.as_bytes())]));
    Run::of(&arguments.iter().map(String::as_str).collect::<Vec<_>>()).await
}

fn lines(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[tokio::test]
async fn both_exports_are_read_however_they_were_saved() {
    let app = App::start().await;
    let (players, text) = (pair(&app).await, async |path: &str| app.anonymous().get(path).await.text());
    let games = [rated_game(&players, 0).await, cheated_game(&players).await];
    operated(&app.database, &["redact", &games[1].id, "--sheet", "0"]).await;
    let (keys, archive) = (text("/.well-known/jwks.json").await, text("/v1/archive/logs.ndjson").await);
    let mut expected = vec![games[0].read("audit").await, games[1].read("audit").await];
    expected.iter_mut().zip(&games).for_each(|(audit, game)| audit["game_id"] = json!(game.id));

    let utf16 = format!("\u{FEFF}{archive}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = [archive.clone(), format!("\u{FEFF}{}", archive.replace('\n', "\r\n\r\n")), archive.trim().to_owned()];
    for file in saved.map(String::into_bytes).into_iter().chain([utf16]) {
        let run = audit(file, &[("jwks", &keys)]).await;
        assert_eq!((run.code, lines(&run)), (1, expected.clone()), "{}", run.errors);
    }
    let own = audit(text("/v1/players/bob/games.ndjson").await, &[("jwks", &keys)]).await;
    assert_eq!(lines(&own), [expected[1].clone(), expected[0].clone()]);

    let first = archive.lines().next().unwrap();
    let large = audit(format!("{first}\n").repeat(1 + (1 << 20) / first.len()), &[("jwks", &keys)]).await;
    assert_eq!((large.code, audit(first, &[]).await.code), (0, 3));
    let cut = audit(format!("{first}\n{}\n{first}", &first[..100]), &[]).await;
    assert!(cut.code == 2 && cut.errors.contains("line 2") && lines(&cut).len() == 2, "{cut:?}");
    let cut_first = audit(format!("{}\n{first}", &first[..100]), &[]).await;
    assert!(cut_first.errors.contains("line 1") && lines(&cut_first).len() == 1, "{cut_first:?}");
    let mut line: Value = serde_json::from_str(first).unwrap();
    line["entry"]["hash"] = json!("0".repeat(64));
    assert_eq!(audit(line.to_string(), &[]).await.exits(1)["faults"][0]["code"], "history_rewritten");
}

#[tokio::test]
async fn a_proof_holds_only_for_its_own_log_under_the_servers_keys() {
    let app = App::start().await;
    let (players, text) = (pair(&app).await, async |path: &str| app.anonymous().get(path).await.text());
    let (game, other) = (rated_game(&players, 0).await, rated_game(&players, 1).await);
    until_size(&players[0], 2).await;
    let (keys, log, proof) =
        (text("/.well-known/jwks.json").await, text(&game.path("log")).await, text(&game.path("proof")).await);
    let with = async |file: &str, proof: &str| audit(file, &[("jwks", &keys), ("proof", proof)]).await;

    assert_eq!(with(&log, &proof).await.exits(0)["proof"]["valid"], true);
    assert_eq!(with(&text("/v1/players/bob/games.ndjson").await, &proof).await.exits(0)["proof"]["index"], 0);
    assert_eq!(audit(&log, &[("proof", &proof)]).await.exits(3)["proof"]["signature"], "unchecked");
    let moved = with(&log, &proof.replace("index 0", "index 1")).await.exits(1);
    assert_eq!((&moved["intact"], &moved["faults"][0]["code"]), (&json!(false), &json!("bad_signature")));
    with(&text(&other.path("log")).await, &proof).await.gives_up("another game");
    with(&log, &log).await.gives_up("does not start with");
    with(&log, &proof[..proof.len() / 2]).await.gives_up("Fetch the proof again");
}

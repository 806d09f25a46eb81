//! The dispute check at `/check`.

use serde_json::{Value, json};

use crate::pages::{assert_has, html, overturned, unescaped};
use crate::support::{App, FLEET};

const QUESTION: &str = "Was this a slip";

async fn check(app: &App, fields: &[(&str, &str)], status: u16) -> String {
    let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
    unescaped(&html(app.anonymous().send("POST", "/check", body).await, status))
}

/// The message of a form that is refused.
async fn refusal(app: &App, fields: &[(&str, &str)]) -> String {
    let page = check(app, fields, 422).await;
    page.split_once(r#"role="alert">"#).unwrap().1.split_once("</p>").unwrap().0.to_owned()
}

/// The answer that the form carries once the page has asked about it.
#[track_caller]
fn confirmation(page: &str) -> &str {
    assert!(page.contains(QUESTION) && !page.contains(r#"id="audit""#), "{page}");
    page.split_once(r#"name="confirmed" value=""#).unwrap().1.split_once('"').unwrap().0
}

#[tokio::test]
async fn the_check_judges_a_log_a_record_and_a_typed_game() {
    let app = App::start().await;
    let log = overturned(&app).await.read("log").await.to_string();
    let marked = ["Seat 1: false answer", "Named in a finding: В6", "Seat 0 wins on a violation."];

    assert_has(&check(&app, &[("text", &log)], 200).await, &[&marked[..], &["signature is valid"]].concat());
    let forged = log.replace(r#""answer":"miss""#, r#""answer":"sunk""#);
    assert_has(&check(&app, &[("text", &forged)], 200).await, &["cannot be trusted", "broken_chain"]);
    let shots = "0 а 1 ранил\r\n\r\n0\tВ6\tМимо";
    let typed = [("part", "battleship"), ("field0", FLEET), ("field1", FLEET), ("shots", shots)];
    assert_has(&check(&app, &typed, 200).await, &marked);
    let typed = [("part", "hangman"), ("word", "шибениця"), ("guesses", "а\nо мимо\nи 2\nшипшина no")];
    let verdict = check(&app, &typed, 200).await;
    assert_has(
        &verdict,
        &["Seat 0: false answer", ">line 3 of “Guesses”</a>", "Places named in a finding: 6", "Misses: а, о, шипшина"],
    );
}

#[tokio::test]
async fn a_bad_paste_names_the_line_and_the_cause_and_keeps_what_was_typed() {
    let app = App::start().await;
    let record = |game: &str| format!("{{\"record\": {{\"kind\": \"battleship\",\n\"battleship\": {{\n{game}}}}}}}");
    let moves = record(
        "\"moves\": [\n{\"seat\": 0, \"cell\": \"А1\", \"answer\": \"hit\"},\n{\"seat\": 0, \"cell\": \"Я1\", \"answer\": \"hit\"}]",
    );
    let (sheet, rule) = (record("\"players\": [{},\n{\"sheet\": \"no\"}]"), record("\"rules\": {\"bent_ships\": 3}"));
    let prose = "no field here";
    let cases = [
        ("paste", "text", "{\n\"kind\": \"hangman\",\n</textarea><script>", 400, "Line 3: This is not JSON"),
        ("paste", "text", moves.as_str(), 422, "Line 5: Move 2: "),
        ("paste", "text", sheet.as_str(), 422, "Line 4: `players[1].sheet` cannot be read"),
        ("paste", "text", rule.as_str(), 422, "Line 3: Correct `battleship.rules.bent_ships`"),
        ("paste", "text", " ", 422, "Paste a log or a record"),
        ("battleship", "shots", "\n0 А1 мимо\n\n0 А2 мимо", 422, "Line 4 of “Shots”: It is by seat 0"),
        ("battleship", "shots", "0 А1 мимо\nА2 мимо", 422, "Line 2 of “Shots”: Write who fired"),
        ("battleship", "field1", prose, 422, "“Field of seat 1”: "),
        ("hangman", "guesses", "а\nи два", 422, "Line 2 of “Guesses”: After a letter"),
        ("battleship", "hits1", "А1\n\nБ2, Я3", 422, "Line 3 of “Hits noted by seat 1”: There is no column Я"),
        ("battleship", "misses0", "А1, 2, 3", 422, "Line 1 of “Misses noted by seat 0”: \"2\" is no cell"),
        ("battleship", "hits0", "А1-Б2", 422, "Line 1 of “Hits noted by seat 0”: \"А1-Б2\" is no straight run"),
        ("hangman", "guesses", "а", 422, "Fill in the word"),
    ];
    for (part, name, typed, status, cause) in cases {
        assert_has(
            &check(&app, &[("part", part), (name, typed)], status).await,
            &[cause, &format!("\n{typed}</textarea>")],
        );
    }
    let too_much = app.anonymous().send("POST", "/check", vec![b' '; 1024 * 1024 + 1]).await;
    assert_has(&html(too_much, 413), &["too_large"]);
}

#[tokio::test]
async fn a_size_a_label_or_a_length_is_asked_about_once_and_afresh_when_it_changes() {
    let app = App::start().await;
    let short = FLEET.rsplit_once('\n').unwrap().0;
    let (shorter, labelled) = (short.rsplit_once('\n').unwrap().0, format!("АБВГДЕЖЗИЙ\n{FLEET}"));
    let record = |sheet: &str| {
        let record = json!({"kind": "battleship", "battleship": {"players": [{"sheet": sheet}, {}]}});
        serde_json::to_string_pretty(&record).unwrap()
    };
    let cases = [
        ("battleship", "field0", [short, shorter], "Field of seat 0:", "wrong size"),
        ("battleship", "field1", [&labelled, shorter], "Field of seat 1:", "wrong coordinates"),
        ("paste", "text", [&record(short), &record(shorter)], "Field of seat 0, on line 5:", "wrong size"),
        ("hangman", "pattern", ["ш_______я", "ш_____я"], "has 9 places, and the word has 8", "wrong pattern"),
    ];
    for (part, name, [typed, changed], doubt, charge) in cases {
        let send = async |text: &str, confirmed: &str| {
            let others = [("word", "шибениця"), ("guesses", "шибениця yes"), ("shots", "0 Б1 мимо")];
            check(&app, &[&others[..], &[("part", part), (name, text), ("confirmed", confirmed)]].concat(), 200).await
        };
        let asked = send(typed, "").await;
        assert_has(&asked, &[doubt, typed]);

        let verdict = send(&typed.replace('\n', "\r\n"), confirmation(&asked)).await;
        assert!(verdict.contains(charge) && !verdict.contains(QUESTION), "{verdict}");
        assert_ne!(confirmation(&send(changed, confirmation(&asked)).await), confirmation(&asked));
    }
    let wrong_letter = check(&app, &[("part", "hangman"), ("word", "шибениця"), ("pattern", "ж______я")], 200).await;
    assert!(wrong_letter.contains("wrong pattern") && !wrong_letter.contains(QUESTION), "{wrong_letter}");
}

#[tokio::test]
async fn messages_about_a_typed_game_use_its_labels_and_lines() {
    let app = App::start().await;
    let cases = [
        ("pattern", "ш_", "“The opening mask”: "),
        ("pattern", "_______я", "“The opening mask”: "),
        ("word", "cat", "“The word”: "),
        ("guesses", "\n\nи 40", "Line 3 of “Guesses”: "),
        ("guesses", "а\n\ncat no", "Line 3 of “Guesses”: "),
        ("parts", "7", "“Rules”: "),
    ];
    for (name, typed, start) in cases {
        let message = refusal(&app, &[("part", "hangman"), ("word", "шибениця"), (name, typed)]).await;
        assert_has(&message, &[start]);
        assert!(!["`", "pattern", "Move "].iter().any(|foreign| message.contains(foreign)), "{message}");
    }
    let repeated = [("part", "hangman"), ("word", "шибениця"), ("guesses", "а\n\n\nа")];
    assert_has(&check(&app, &repeated, 200).await, &["Line 4 of “Guesses” repeats"]);
}

#[tokio::test]
async fn tracking_sheets_decide_a_typed_game_in_which_both_lied() {
    let app = App::start().await;
    let shots = "0 А1 ранил\n0 А2 ранил\n0 А3 - ранил!\n0 В6 мимо\n1 Д6 мимо";
    let game = [("part", "battleship"), ("field0", FLEET), ("field1", FLEET), ("shots", shots)];
    assert_has(&check(&app, &game, 200).await, &["Void"]);

    for hits in ["А1, А2, А3", "а 1; а-2\r\n3а.", "А3 – А1", "А1-А2-А3"] {
        let sheets = [("hits0", hits), ("misses0", "в6 Б1"), ("hits1", "нет"), ("misses1", "Д7")];
        let verdict = check(&app, &[game, sheets].concat(), 200).await;
        assert_has(&verdict, &["Seat 0 wins after the cross-check.", &format!("\n{hits}</textarea>")]);
    }
}

#[tokio::test]
async fn faults_and_an_unchecked_signature_come_before_the_verdict() {
    let app = App::start().await;
    let mut log: Value = overturned(&app).await.read("log").await;
    let is_first = |page: &str, text: &str| page.find(text).is_some_and(|at| at < page.find(r#"id="state""#).unwrap());
    let warning = "the signature of this log was not checked";

    assert!(!check(&app, &[("text", &log.to_string())], 200).await.contains(warning));
    let forged = log.to_string().replace(r#""answer":"miss""#, r#""answer":"sunk""#);
    assert!(is_first(&check(&app, &[("text", &forged)], 200).await, "broken_chain"));
    log.as_object_mut().unwrap().remove("receipt");
    assert!(is_first(&check(&app, &[("text", &log.to_string())], 200).await, warning));
}

#[tokio::test]
async fn an_unverified_seat_is_told_why() {
    let app = App::start().await;
    let verdict = async |field, text| check(&app, &[("part", "hangman"), (field, text), ("guesses", "о")], 200).await;

    assert_has(&verdict("word", "кракабумба").await, &["unverified, as our lexicon does not know the word"]);
    assert_has(&verdict("pattern", "к_т").await, &["unverified, as no sheet was given"]);
}

#[tokio::test]
async fn a_typed_answer_may_have_several_words() {
    let app = App::start().await;
    let cases = [
        ("0 А1 не попал", "Misses: А1."),
        ("0 а 1 - не влучив", "Misses: А1."),
        ("0 В6 попал, убил", "Sunk: В6."),
        ("0 6 и попал и убил", "Sunk: И6."),
    ];
    for (shots, drawn) in cases {
        assert_has(&check(&app, &[("part", "battleship"), ("field1", FLEET), ("shots", shots)], 200).await, &[drawn]);
    }
    let unknown = refusal(&app, &[("part", "battleship"), ("shots", "0 А1 не знаю")]).await;
    assert_has(&unknown, &["Line 1 of “Shots”: \"не знаю\" is no answer"]);
}

#[tokio::test]
async fn a_ragged_field_is_named_by_its_label() {
    let app = App::start().await;
    let ragged = FLEET.replacen('\n', ".\n", 1);
    let message = refusal(&app, &[("part", "battleship"), ("field0", &ragged)]).await;
    assert_has(&message, &["“Field of seat 0”: Row 1 has 11 cells"]);
    assert!(!message.contains("players["), "{message}");
}

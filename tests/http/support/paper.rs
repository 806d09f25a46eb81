//! A game that is taken through a dispute. It tries every action a second time, and audits the end.

use std::cell::RefCell;
use std::ops::Deref;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{App, Client, Match};

pub const SALT: &str = "00112233445566778899aabbccddeeff";
/// The right ships, but А4 and Б5 touch.
pub const TOUCHING: &str = "#.#.#.#.#.\n#.#.#.#.#.\n#.#.#.....\n#.........\n.#........\n....#.#.#.\n#.........\n#.........\n..........\n..........";

#[derive(Clone, Copy)]
pub enum Sheet<'a> {
    Held(&'a str),
    Sealed(&'a str),
    /// With its pattern.
    SealedWord(&'a str, &'a str),
}

pub struct Dispute {
    game: Match,
    sheets: Vec<String>,
    taken: RefCell<Vec<(usize, &'static str, Value)>>,
}

impl Deref for Dispute {
    type Target = Match;

    fn deref(&self) -> &Match {
        &self.game
    }
}

pub async fn pair(app: &App) -> [Client; 2] {
    [app.player("alice").await, app.player("bob").await]
}

/// Each finding as its seat, its code, and where it has them its `@seq` or `#move` and its cells.
pub fn findings(audit: &Value) -> Vec<String> {
    let line = |finding: &Value| {
        let mut words = vec![finding["seat"].to_string(), text(&finding["code"])];
        words.extend(finding.get("seq").map(|seq| format!("@{seq}")));
        words.extend(finding.get("move").map(|number| format!("#{number}")));
        words.extend(each(&finding["cells"], None));
        words.join(" ")
    };
    audit["findings"].as_array().unwrap().iter().map(line).collect()
}

/// The items of a list, or one field of each.
pub fn each(list: &Value, field: Option<&str>) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| text(field.map_or(item, |field| &item[field]))).collect()
}

pub fn verdicts(audit: &Value) -> Vec<String> {
    each(&audit["seats"], Some("verdict"))
}

/// Like `win 0 hanged` or `void cross_check`.
pub fn outcome(holder: &Value) -> String {
    let parts = ["outcome", "winner", "reason"].into_iter().filter_map(|field| holder["result"].get(field));
    parts.map(text).collect::<Vec<_>>().join(" ")
}

/// Like `review, win 0 hanged, 1 claim`: the status, the result, and who is waited for.
pub fn stage(game: &Value) -> String {
    let awaited = game["awaiting"].as_array().unwrap().iter();
    let awaited = awaited.map(|awaited| format!("{} {}", awaited["seat"], text(&awaited["action"])));
    let parts = [text(&game["status"]), outcome(game)].into_iter().chain(awaited);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Dispute {
    /// A paper game unless `terms` say otherwise: Battleship with two sheets, Hangman with one. Seat 0 fires or sets.
    pub async fn start(players: &[Client; 2], sheets: &[Sheet<'_>], terms: Value) -> Self {
        let (kind, route, field) =
            if sheets.len() == 2 { ("battleship", "fleet", "grid") } else { ("hangman", "word", "word") };
        let mut body = json!({"kind": kind, "mode": "paper", "first_move": "creator"});
        body.as_object_mut().unwrap().extend(terms.as_object().unwrap().clone());
        let game = Match::join(players.clone(), body).await;
        let mut dispute = Self { game, sheets: Vec::new(), taken: RefCell::default() };
        for (seat, &sheet) in sheets.iter().enumerate() {
            let (Sheet::Held(text) | Sheet::Sealed(text) | Sheet::SealedWord(text, _)) = sheet;
            let seal = hex::encode(Sha256::digest(format!("{}:{seat}:{SALT}:{text}", dispute.id)));
            let body = match sheet {
                Sheet::Held(_) => json!({field: text}),
                Sheet::Sealed(_) => json!({"seal": seal}),
                Sheet::SealedWord(_, pattern) => json!({"seal": seal, "pattern": pattern}),
            };
            dispute.sheets.push(text.to_owned());
            dispute.act(seat, route, body).await;
        }
        dispute
    }

    /// Returns the game.
    async fn send(&self, seat: usize, route: &str, body: Value) -> Value {
        let reply = match route {
            "fleet" | "word" | "tracking" => self.put(seat, route, body).await,
            _ => self.post(seat, route, body).await,
        };
        let answer = reply.ok();
        answer.get("game").unwrap_or(&answer).clone()
    }

    /// Acts twice, and returns the [`stage`] that the first time led to.
    pub async fn act(&self, seat: usize, route: &'static str, body: Value) -> String {
        let game = self.send(seat, route, body.clone()).await;
        let again = self.send(seat, route, body.clone()).await;
        assert_eq!(again, game, "{route} was repeated");
        self.taken.borrow_mut().push((seat, route, body));
        stage(&game)
    }

    /// An action that has no body.
    pub async fn say(&self, seat: usize, route: &'static str) -> String {
        self.act(seat, route, json!({})).await
    }

    pub async fn inspect(&self, seat: usize) -> String {
        self.act(seat, "claims", json!({"type": "violation"})).await
    }

    pub async fn accuse(&self, seat: usize) -> String {
        self.act(seat, "claims", json!({"type": "peeking", "note": "Never a miss."})).await
    }

    pub async fn reveal(&self, seat: usize) -> String {
        self.act(seat, "reveal", json!({"sheet": self.sheets[seat], "salt": SALT})).await
    }

    /// A shot and its answer.
    pub async fn fire(&self, seat: usize, cell: &str, answer: &str) -> String {
        self.act(seat, "shots", json!({"cell": cell})).await;
        self.act(1 - seat, "answers", json!({"cell": cell, "answer": answer})).await
    }

    /// The same without the repeats, for a long run of shots.
    pub async fn fire_once(&self, seat: usize, cell: &str, answer: &str) -> String {
        self.shoot(seat, cell).await.ok();
        stage(&self.post(1 - seat, "answers", json!({"cell": cell, "answer": answer})).await.ok())
    }

    /// A letter and its answer.
    pub async fn guess(&self, letter: &str, positions: &[u8]) -> String {
        self.act(1, "guesses", json!({"letter": letter})).await;
        self.act(0, "answers", json!({"letter": letter, "positions": positions})).await
    }

    /// Lets the deadline of the stage `from` pass, and returns the next stage.
    pub async fn wait_out(&self, app: &App, from: &str) -> String {
        assert_eq!(stage(&self.view(0).await), from);
        app.pass_deadline(self).await;
        stage(&self.view(0).await)
    }

    /// The types of the events from the first of this type on.
    pub async fn events_from(&self, first: &str) -> String {
        self.event_types().await.into_iter().skip_while(|name| name != first).collect::<Vec<_>>().join(" ")
    }

    /// The audit, which is also that of the exported log, finds no fault, and comes to the game's own result.
    pub async fn audit(&self) -> Value {
        let (game, log, audit) = (self.read("").await, self.read("log").await, self.read("audit").await);
        assert_eq!(Client::new(&self.players[0].url).post("/v1/audits", json!({"log": log})).await.ok(), audit);
        assert_eq!((&audit["faults"], &audit["signature"]), (&json!([]), &json!("valid")));
        assert_eq!((outcome(&audit), audit["final"] == true), (outcome(&game), game["status"] == "finished"));
        audit
    }

    /// The audit of the finished game, in which each earlier action is still a harmless retry.
    pub async fn close(&self) -> Value {
        let game = self.read("").await;
        assert_eq!(game["status"], "finished");
        for (seat, route, body) in self.taken.take() {
            assert_eq!(self.send(seat, route, body).await["seq"], game["seq"], "{route} was repeated at the end");
        }
        self.audit().await
    }
}

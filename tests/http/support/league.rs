//! Short games, groups and tables, for tests that care about results and not about play.

use std::process::Output;

use serde_json::{Value, json};

use super::{Client, Database, FLEET, Match, program};

/// Every Hangman game here is in English, with this word.
pub const WORD: &str = "cat";

pub fn gallows() -> Value {
    json!({"kind": "hangman", "hangman": {"language": "en"}})
}

pub fn attempts() -> Value {
    json!({"kind": "hangman", "hangman": {"language": "en", "scoring": "attempts"}})
}

pub fn battleship() -> Value {
    json!({"kind": "battleship"})
}

/// The object with more fields.
pub fn with(mut body: Value, more: Value) -> Value {
    body.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    body
}

pub fn rated(body: Value) -> Value {
    with(body, json!({"rated": true}))
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text"))
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

/// One field of each row.
#[track_caller]
pub fn column(rows: &Value, field: &str) -> Value {
    list(rows).iter().map(|row| row[field].clone()).collect()
}

/// Some fields of an object, in order.
pub fn pick(row: &Value, fields: &[&str]) -> Value {
    fields.iter().map(|&field| row[field].clone()).collect()
}

impl Client {
    pub fn name(&self) -> &str {
        text(&self.session["account"]["username"])
    }

    pub async fn items(&self, path: &str) -> Value {
        self.get(path).await.ok()["items"].take()
    }

    /// A whole list, read `limit` rows at a time.
    pub async fn paged(&self, path: &str, limit: usize) -> Value {
        let first = format!("{path}{}limit={limit}", if path.contains('?') { '&' } else { '?' });
        let (mut rows, mut page) = (Vec::new(), self.get(&first).await.ok());
        loop {
            assert!(list(&page["items"]).len() <= limit);
            rows.extend_from_slice(list(&page["items"]));
            let Some(cursor) = page["next_cursor"].as_str() else { return rows.into() };
            page = self.get(&format!("{first}&cursor={cursor}")).await.ok();
        }
    }

    /// The same caller with a new API token.
    pub async fn with_scopes(&self, scopes: &[&str]) -> Self {
        self.with_token(&self.post("/v1/me/tokens", json!({"name": "bot", "scopes": scopes})).await.created()["token"])
    }

    /// The owner, acting as a new managed player.
    pub async fn manage(&self, name: &str) -> Self {
        let body = json!({"external_id": format!("chat:{name}"), "username": name});
        let account = self.post("/v1/me/players", body).await.created();
        let mut player = self.with_header("referee-as", text(&account["id"]));
        player.session = json!({"account": account});
        player
    }
}

impl Match {
    pub fn of(id: &Value, players: [&Client; 2]) -> Self {
        Self { id: text(id).to_owned(), players: players.map(Client::clone) }
    }

    /// Seats these two in a new game.
    pub async fn between(players: [&Client; 2], body: Value) -> Self {
        Self::join(players.map(Client::clone), body).await
    }

    /// Hands in the sheets that are owed.
    pub async fn begin(&self) {
        for awaited in list(&self.view(0).await["awaiting"]) {
            let (seat, action) = (usize::from(awaited["seat"] == 1), text(&awaited["action"]));
            let sheet = if action == "fleet" { json!({"grid": FLEET}) } else { json!({"word": WORD}) };
            self.put(seat, action, sheet).await.ok();
        }
    }

    /// From `setup`, by the other's resignation. Returns the game.
    pub async fn give_to(&self, winner: usize) -> Value {
        self.begin().await;
        self.post(1 - winner, "resign", json!({})).await.ok()
    }

    /// From `setup`, under `attempts`.
    pub async fn draw(&self) {
        self.begin().await;
        let first = usize::from(self.view(0).await["awaiting"][0]["seat"] == 1);
        self.post(first, "guesses", json!({"word": WORD})).await.ok();
        let last = self.post(1 - first, "guesses", json!({"word": WORD})).await.ok();
        assert_eq!(last["game"]["result"]["outcome"], "draw");
    }

    /// From `setup`: both admit peeking.
    pub async fn void(&self) {
        self.begin().await;
        for seat in [0, 1] {
            self.post(seat, "claims", json!({"type": "peeking"})).await.ok();
        }
        self.post(0, "admit", json!({})).await.ok();
        let game = self.post(1, "admit", json!({})).await.ok();
        assert_eq!((text(&game["status"]), text(&game["result"]["outcome"])), ("finished", "void"));
    }
}

pub struct Group {
    pub id: String,
    pub invite_code: String,
    pub owner: Client,
}

impl Group {
    pub async fn found(owner: &Client, members: &[Client]) -> Self {
        let made = owner.post("/v1/groups", json!({"name": "Клас 7Б"})).await.created();
        let [id, invite_code] = ["id", "invite_code"].map(|field| text(&made[field]).to_owned());
        let group = Self { id, invite_code, owner: owner.clone() };
        for member in members {
            member.post(&group.path("/join"), json!({"invite_code": group.invite_code})).await.ok();
        }
        group
    }

    pub fn path(&self, rest: &str) -> String {
        format!("/v1/groups/{}{rest}", self.id)
    }

    pub async fn pair(&self, players: [&Client; 2], game: Value) -> Match {
        let body = with(game, json!({"group": self.id, "players": players.map(Client::name)}));
        Match::of(&self.owner.post("/v1/games", body).await.created()["id"], players)
    }
}

/// An operator's command, through the real program.
pub async fn operate(database: &Database, arguments: &[&str]) -> Output {
    let mut command = program();
    command.env("DATABASE_URL", database.url()).args(arguments);
    tokio::task::spawn_blocking(move || command.output().unwrap()).await.unwrap()
}

/// One that must succeed. Returns what it printed.
pub async fn operated(database: &Database, arguments: &[&str]) -> String {
    let output = operate(database, arguments).await;
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

//! How long a Swiss of 512 players waits for each round: from the request that ends a round's last game until the next
//! round has been paired, stored and read back.

use std::collections::HashMap;
use std::time::Instant;

use serde_json::{Value, json};

use crate::Outcome;
use crate::http::Connection;
use crate::rig::Rig;

const PLAYERS: usize = 512;

pub async fn measure(rig: &Rig) -> Outcome {
    let server = rig.serve()?;
    let mut connection = Connection::open(&server.address).await?;
    let [owner, _] = connection.register_pair("owner").await?;
    let group = call(&mut connection, "POST", "/v1/groups", &owner, &json!({"name": "Club"})).await?;
    let (path, invitation) =
        (format!("/v1/groups/{}", text(&group["id"])), json!({"invite_code": group["invite_code"]}));
    let mut tokens = HashMap::new();
    for pair in 0..PLAYERS / 2 {
        for token in connection.register_pair(&format!("player{pair}")).await? {
            call(&mut connection, "POST", &format!("{path}/join"), &token, &invitation).await?;
            let account = call(&mut connection, "GET", "/v1/me", &token, &Value::Null).await?;
            tokens.insert(text(&account["username"]).to_owned(), token);
        }
    }

    let players: Vec<&String> = tokens.keys().collect();
    let plan = json!({"name": "Open", "format": "swiss", "game": {"kind": "battleship"}, "players": players});
    let mut started = Instant::now();
    let mut tournament = call(&mut connection, "POST", &format!("{path}/tournaments"), &owner, &plan).await?;
    let path = format!("/v1/tournaments/{}", text(&tournament["id"]));
    println!("The rounds of a Swiss of {PLAYERS} players:");
    for round in 0..tournament["planned_rounds"].as_u64().ok_or("no planned_rounds")? as usize {
        while tournament["rounds"].get(round).is_none() {
            tournament = call(&mut connection, "GET", &path, &owner, &Value::Null).await?;
        }
        println!("  round {}: {} ms", round + 1, started.elapsed().as_millis());
        for (table, id) in tournament["rounds"][round]["games"].as_array().into_iter().flatten().enumerate() {
            let path = format!("/v1/games/{}", text(id));
            let game = call(&mut connection, "GET", &path, &owner, &Value::Null).await?;
            let loser = &tokens[text(&game["players"][table % 2]["username"])];
            started = Instant::now();
            call(&mut connection, "POST", &format!("{path}/abort"), loser, &json!({})).await?;
        }
    }
    Ok(())
}

async fn call(connection: &mut Connection, method: &str, path: &str, token: &str, body: &Value) -> Outcome<Value> {
    let body = if body.is_null() { String::new() } else { body.to_string() };
    Ok(serde_json::from_str(connection.call(method, path, token, &body).await?)?)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

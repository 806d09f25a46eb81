//! Reads Server-Sent Events.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Client, contract};

pub struct Stream {
    response: reqwest::Response,
    unread: Vec<u8>,
    schema: Value,
}

impl Stream {
    pub async fn open(client: &Client, path: &str) -> Self {
        let response = client.request("GET", path).send().await.unwrap();
        assert_eq!(response.status(), 200, "{path}");
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        let name = match path.split('/').nth(2) {
            Some("me") => "Game",
            Some("tournaments") => "Tournament",
            _ => "LogEvent",
        };
        Self { response, unread: Vec::new(), schema: json!({"$ref": format!("#/components/schemas/{name}")}) }
    }

    /// The next `id` and `data`, or nothing once the stream has closed. The limit only keeps a broken test from hanging.
    pub async fn next(&mut self) -> Option<(String, Value)> {
        tokio::time::timeout(Duration::from_secs(60), self.read()).await.expect("the stream stayed silent")
    }

    async fn read(&mut self) -> Option<(String, Value)> {
        loop {
            let Some(end) = self.unread.windows(2).position(|pair| pair == b"\n\n") else {
                self.unread.extend(self.response.chunk().await.ok()??);
                continue;
            };
            let message = String::from_utf8(self.unread.drain(..end + 2).collect()).unwrap();
            assert!(!message.lines().any(|line| line.starts_with("event:")), "a message is named: {message}");
            let field = |name: &str| message.lines().find_map(|line| line.strip_prefix(name));
            if let (Some(id), Some(data)) = (field("id: "), field("data: ")) {
                let data = serde_json::from_str(data).unwrap();
                contract::assert_fits(&self.schema, &data, "a message");
                return Some((id.to_owned(), data));
            }
        }
    }
}

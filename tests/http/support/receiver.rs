//! A receiver of webhooks on loopback.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU16, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use super::{Client, eventually};

pub const LOOPBACK: [&str; 4] = ["--rate-limits", "off", "--webhook-networks", "127.0.0.0/8"];
/// As a status: take the request, and never answer.
pub const SILENCE: u16 = 0;

#[derive(Clone, Debug)]
pub struct Delivery {
    pub path: String,
    pub headers: HashMap<String, String>,
    pub text: String,
    pub data: Value,
}

#[derive(Clone)]
pub struct Receiver {
    pub url: String,
    status: Arc<AtomicU16>,
    taken: Arc<Mutex<Vec<Delivery>>>,
}

impl Receiver {
    pub async fn start(status: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/hook", listener.local_addr().unwrap());
        let receiver = Self { url, status: Arc::new(status.into()), taken: Arc::default() };
        let own = receiver.clone();
        tokio::spawn(async move {
            while let Ok((socket, _)) = listener.accept().await {
                tokio::spawn(own.clone().take(BufReader::new(socket)));
            }
        });
        receiver
    }

    async fn take(self, mut socket: BufReader<TcpStream>) -> std::io::Result<()> {
        let mut head = String::new();
        while socket.read_line(&mut head).await? > "\r\n".len() {}
        let headers = head.lines().filter_map(|line| line.split_once(": "));
        let headers: HashMap<_, _> = headers.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        let mut body = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
        socket.read_exact(&mut body).await?;
        let (status, text) = (self.status.load(Ordering::SeqCst), String::from_utf8(body).unwrap());
        let (path, data) = (
            head.split(' ').nth(1).unwrap_or_default().to_owned(),
            serde_json::from_str::<Value>(&text).unwrap_or_default()["data"].take(),
        );
        self.taken.lock().unwrap().push(Delivery { path, headers, text, data });
        if status == SILENCE {
            return socket.read(&mut [0]).await.map(drop);
        }
        socket
            .write_all(format!("HTTP/1.1 {status} X\r\nlocation: /elsewhere\r\nconnection: close\r\n\r\n").as_bytes())
            .await
    }

    pub fn answer_with(&self, status: u16) {
        self.status.store(status, Ordering::SeqCst);
    }

    /// Returns the new webhook.
    pub async fn serve(&self, owner: &Client, managed: bool) -> Value {
        owner.post("/v1/me/webhooks", json!({"url": self.url, "managed": managed})).await.created()
    }

    pub fn taken(&self) -> Vec<Delivery> {
        self.taken.lock().unwrap().clone()
    }

    /// Waits for the delivery with this number, from 0.
    pub async fn nth(&self, number: usize) -> Delivery {
        eventually("a delivery", async || self.taken().get(number).cloned()).await
    }

    pub async fn until(&self, is_wanted: impl Fn(&Value) -> bool) -> Delivery {
        eventually("a delivery", async || self.taken().into_iter().find(|delivery| is_wanted(&delivery.data["game"])))
            .await
    }
}

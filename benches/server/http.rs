//! The least HTTP client that will do, since every cycle that it takes is taken from the server.

use std::io::Write;

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::Outcome;

pub struct Connection {
    socket: BufReader<TcpStream>,
    line: String,
    bytes: Vec<u8>,
}

impl Connection {
    pub async fn open(address: &str) -> Outcome<Self> {
        let socket = TcpStream::connect(address).await?;
        socket.set_nodelay(true)?;
        Ok(Self { socket: BufReader::with_capacity(4096, socket), line: String::new(), bytes: Vec::new() })
    }

    /// Sends a request and reads the head of a successful answer. Returns the body's length, if it is stated.
    pub async fn start(&mut self, method: &str, path: &str, token: &str, body: &str) -> Outcome<Option<usize>> {
        self.bytes.clear();
        write!(self.bytes, "{method} {path} HTTP/1.1\r\nhost: localhost\r\ncontent-length: {}\r\n", body.len())?;
        if !token.is_empty() {
            write!(self.bytes, "authorization: Bearer {token}\r\n")?;
        }
        write!(self.bytes, "\r\n{body}")?;
        self.socket.write_all(&self.bytes).await?;
        if !self.read_line().await?.starts_with("HTTP/1.1 2") {
            return Err(format!("{method} {path}: {}", self.line).into());
        }
        let mut length = None;
        while !self.read_line().await?.is_empty() {
            length = length.or_else(|| self.line.strip_prefix("content-length: ")?.trim_end().parse().ok());
        }
        Ok(length)
    }

    pub async fn read_line(&mut self) -> Outcome<&str> {
        self.line.clear();
        match self.socket.read_line(&mut self.line).await? {
            0 => Err("the server closed the connection".into()),
            _ => Ok(self.line.trim_end()),
        }
    }

    /// The next piece of a body of unstated length. The last is empty.
    pub async fn read_chunk(&mut self) -> Outcome<&[u8]> {
        let length = usize::from_str_radix(self.read_line().await?, 16)?;
        Ok(&self.read_bytes(length + "\r\n".len()).await?[..length])
    }

    async fn read_bytes(&mut self, length: usize) -> Outcome<&[u8]> {
        self.bytes.resize(length, 0);
        self.socket.read_exact(&mut self.bytes).await?;
        Ok(&self.bytes)
    }

    pub async fn call(&mut self, method: &str, path: &str, token: &str, body: &str) -> Outcome<&str> {
        let length = self.start(method, path, token, body).await?.ok_or("the answer has no length")?;
        Ok(str::from_utf8(self.read_bytes(length).await?)?)
    }

    /// One text field of the answer.
    pub async fn field(&mut self, name: &str, path: &str, token: &str, body: &Value) -> Outcome<String> {
        let answer: Value = serde_json::from_str(self.call("POST", path, token, &body.to_string()).await?)?;
        Ok(answer[name].as_str().ok_or("a field is missing")?.to_owned())
    }

    /// Two new accounts' access tokens.
    pub async fn register_pair(&mut self, name: &str) -> Outcome<[String; 2]> {
        let account = |seat: u8| json!({"username": format!("{name}-{seat}"), "password": "a long secret"});
        Ok([
            self.field("access_token", "/v1/accounts", "", &account(0)).await?,
            self.field("access_token", "/v1/accounts", "", &account(1)).await?,
        ])
    }

    /// A game of Battleship with random fleets in which seat 0 is to fire. Returns its address.
    pub async fn start_battleship(&mut self, tokens: &[String; 2], move_seconds: u32) -> Outcome<String> {
        let wish = json!({"kind": "battleship", "first_move": "creator", "move_seconds": move_seconds});
        let game = format!("/v1/games/{}", self.field("id", "/v1/games", &tokens[0], &wish).await?);
        self.call("POST", &format!("{game}/join"), &tokens[1], "").await?;
        for token in tokens {
            self.call("PUT", &format!("{game}/fleet"), token, r#"{"random":true}"#).await?;
        }
        Ok(game)
    }
}

/// A game in which each seat fires at the cells in a fixed order.
pub struct Duel {
    shots: String,
    fired: [usize; 2],
    turn: usize,
    pub finished: bool,
}

impl Duel {
    pub fn new(game: &str) -> Self {
        Self { shots: format!("{game}/shots"), fired: [0; 2], turn: 0, finished: false }
    }

    pub async fn fire(&mut self, connection: &mut Connection, tokens: &[String; 2]) -> Outcome {
        let cell = self.fired[self.turn] * 37 % 100;
        let shot = format!(r#"{{"column":{},"row":{}}}"#, cell % 10 + 1, cell / 10 + 1);
        let answer = connection.call("POST", &self.shots, &tokens[self.turn], &shot).await?;
        let (own, game) = answer.split_once(r#""game":"#).ok_or("the answer has no game")?;
        self.fired[self.turn] += 1;
        self.finished = own.contains(r#""sunk""#) && game.contains(r#""status":"finished""#);
        if own.contains(r#""miss""#) {
            self.turn = 1 - self.turn;
        }
        Ok(())
    }
}

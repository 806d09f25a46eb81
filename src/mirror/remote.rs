//! Reading from a server that is not trusted. Every answer is bounded in size and in time.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::time::{Duration, Instant};

use flate2::read::GzDecoder;
use reqwest::blocking::{Client, Response};
use reqwest::header::{ACCEPT_ENCODING, CONTENT_ENCODING, RETRY_AFTER};
use reqwest::{Certificate, StatusCode, Url};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::error::{MirrorError, Result};
use crate::base::typed;
use crate::referee::audit::Submission;
use crate::referee::tlog::{SignedCheckpoint, TileId, TileLevel, Tiles};

/// How long the server may keep us waiting, be it by silence or by asking us to try again.
const PATIENCE: Duration = Duration::from_secs(15);
/// A long answer may take longer, as long as it arrives at this rate.
const LEAST_BYTES_A_SECOND: u64 = 16 * 1024;
/// The most that an answer, or a line of one, may have.
const MOST_BYTES: u64 = Submission::MOST_BYTES as u64;

#[derive(Clone)]
pub struct Remote {
    pub url: String,
    client: Client,
}

#[derive(Deserialize)]
pub struct Page<T> {
    pub items: Vec<T>,
    pub next_cursor: Option<String>,
}

/// Fails a read once the answer has fallen behind, so that a trickle cannot hold a run for ever.
struct Paced {
    response: Response,
    started: Instant,
    bytes: u64,
}

impl Read for Paced {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.started.elapsed() > PATIENCE + Duration::from_secs(self.bytes / LEAST_BYTES_A_SECOND) {
            return Err(io::Error::other("the answer is too slow, and does not end"));
        }
        self.response.read(buffer).inspect(|&count| self.bytes += count as u64)
    }
}

impl Remote {
    /// Takes the address of the server, or that of its archive.
    pub fn new(address: &str) -> Result<Self> {
        let is_plain = |url: &Url| ["http", "https"].contains(&url.scheme()) && url.query().is_none();
        let url = Url::parse(address).ok().filter(is_plain).ok_or_else(|| MirrorError::BadUrl(address.to_owned()))?;
        let url = url.as_str().trim_end_matches('/').trim_end_matches("/archive").trim_end_matches("/v1").to_owned();
        // The client's own search for authorities fails where there are none, even for plain `http`.
        let authorities = rustls_native_certs::load_native_certs().certs;
        let client = Client::builder()
            .tls_certs_only(authorities.iter().filter_map(|der| Certificate::from_der(der).ok()))
            .user_agent(concat!("paper-referee/", env!("CARGO_PKG_VERSION")))
            .timeout(PATIENCE)
            .build();
        let client = client.map_err(|error| MirrorError::Away { url: url.clone(), cause: error.to_string() })?;
        Ok(Self { url, client })
    }

    fn address(&self, path: &str) -> String {
        format!("{}/v1/{path}", self.url)
    }

    fn away(&self, path: &str, error: &dyn std::error::Error) -> MirrorError {
        let cause = std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error);
        MirrorError::Away { url: typed::excerpt(&self.address(path)), cause: typed::excerpt(&cause.to_string()) }
    }

    pub fn nonsense(&self, path: &str, what: impl Into<String>) -> MirrorError {
        MirrorError::Nonsense { url: typed::excerpt(&self.address(path)), what: what.into() }
    }

    /// Waits and asks again while the server is busy or limits our rate.
    fn send(&self, path: &str) -> Result<Response> {
        let started = Instant::now();
        loop {
            let request = self.client.get(self.address(path)).header(ACCEPT_ENCODING, "gzip");
            let response = request.send().map_err(|error| self.away(path, &error))?;
            let status = response.status();
            let seconds =
                response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse::<u16>().ok());
            match seconds.map(|seconds| Duration::from_secs(seconds.max(1).into())) {
                _ if status != StatusCode::TOO_MANY_REQUESTS && !status.is_server_error() => return Ok(response),
                Some(wait) if started.elapsed() + wait < PATIENCE => std::thread::sleep(wait),
                _ => return Err(self.away(path, &io::Error::other(format!("it answers {status}")))),
            }
        }
    }

    pub fn exists(&self, path: &str) -> Result<bool> {
        Ok(self.send(path)?.status() != StatusCode::NOT_FOUND)
    }

    fn open(&self, path: &str) -> Result<Box<dyn Read>> {
        let response = self.send(path)?;
        if response.status() != StatusCode::OK {
            return Err(self.nonsense(path, format!("answers {}", response.status())));
        }
        let is_packed = response.headers().get(CONTENT_ENCODING).is_some_and(|encoding| encoding == "gzip");
        let paced = Paced { response, started: Instant::now(), bytes: 0 };
        Ok(if is_packed { Box::new(GzDecoder::new(paced)) } else { Box::new(paced) })
    }

    fn bytes(&self, path: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.take(MOST_BYTES).read_to_end(&mut bytes).map_err(|error| self.away(path, &error))?;
        if bytes.len() as u64 == MOST_BYTES { Err(self.nonsense(path, "answers without end")) } else { Ok(bytes) }
    }

    pub fn json<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        serde_json::from_slice(&self.bytes(path)?)
            .map_err(|_| self.nonsense(path, "does not give the JSON that it should"))
    }

    pub fn page<T: DeserializeOwned>(&self, path: &str, cursor: Option<&str>) -> Result<Page<T>> {
        let mut query = form_urlencoded::Serializer::new("limit=1000".to_owned());
        let page: Page<T> =
            self.json(&format!("{path}?{}", query.extend_pairs(cursor.map(|at| ("cursor", at))).finish()))?;
        if page.items.is_empty() && page.next_cursor.is_some() {
            Err(self.nonsense(path, "answers without end"))
        } else {
            Ok(page)
        }
    }

    pub fn checkpoint(&self) -> Result<SignedCheckpoint> {
        const PATH: &str = "archive/checkpoint";
        let checkpoint = String::from_utf8(self.bytes(PATH)?).ok().and_then(|text| SignedCheckpoint::parse(&text));
        checkpoint.ok_or_else(|| self.nonsense(PATH, "does not give a checkpoint"))
    }

    /// The tiles for a proof about `entry` in a tree of `size`. `known` may hold some from the same tree.
    pub fn tiles(&self, size: u64, entry: u64, known: &Tiles) -> Result<Tiles> {
        let mut tiles = Tiles::default();
        for tile in TileId::needed(size, &[entry]) {
            let TileLevel::Hashes(level) = tile.level else { continue };
            let hashes = known.0.get(&(level, tile.index)).cloned();
            tiles
                .0
                .insert((level, tile.index), hashes.map_or_else(|| self.bytes(&format!("archive/tile/{tile}")), Ok)?);
        }
        Ok(tiles)
    }

    /// One line of this file of the archive for each of the entries, without its line break.
    pub fn lines(&self, file: &str, entries: &Range<u64>) -> Result<Vec<Vec<u8>>> {
        let count = entries.end - entries.start;
        let path = format!("archive/{file}?from={}&limit={count}", entries.start);
        let (mut answer, mut lines) = (BufReader::with_capacity(64 * 1024, self.open(&path)?), Vec::new());
        loop {
            let mut line = Vec::new();
            answer.by_ref().take(MOST_BYTES).read_until(b'\n', &mut line).map_err(|error| self.away(&path, &error))?;
            match (line.len() as u64, line.pop(), lines.len() as u64 == count) {
                (0, _, true) => return Ok(lines),
                (_, Some(b'\n'), false) => lines.push(line),
                (MOST_BYTES, ..) | (.., true) => return Err(self.nonsense(&path, "answers without end")),
                _ => return Err(self.nonsense(&path, "gives fewer entries than the checkpoint has")),
            }
        }
    }
}

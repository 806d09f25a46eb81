//! Keyset pagination: a cursor holds the sort key of the last item of the previous page.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Result;
use super::messages::CommonRefusal;
use crate::base::Refusal;

const DEFAULT_LIMIT: usize = 100;
const LARGEST_LIMIT: usize = 1000;

#[derive(Clone, Debug)]
pub struct Paging {
    pub limit: usize,
    cursor: Option<String>,
}

pub struct Page<T> {
    pub items: Vec<T>,
    pub next_cursor: Option<String>,
}

impl Paging {
    pub fn new(limit: Option<u32>, cursor: Option<String>) -> Result<Self> {
        match limit.map_or(DEFAULT_LIMIT, |limit| limit as usize) {
            limit @ 1..=LARGEST_LIMIT => Ok(Self { limit, cursor }),
            _ => Err(CommonRefusal::BadLimit { largest: LARGEST_LIMIT }.into()),
        }
    }

    /// The key of the last item of the page before.
    pub(in crate::service) fn key<Key: DeserializeOwned>(&self) -> Result<Option<Key>> {
        let decode = |cursor: &String| serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(cursor).ok()?).ok();
        let unknown = || Refusal::from(CommonRefusal::BadCursor);
        self.cursor.as_ref().map(|cursor| decode(cursor).ok_or_else(unknown)).transpose()
    }

    /// How many rows to ask for: one more shows whether another page follows.
    pub(in crate::service) const fn rows_to_fetch(&self) -> i64 {
        self.limit as i64 + 1
    }

    pub(in crate::service) fn page<T, Key: Serialize>(&self, mut items: Vec<T>, key: impl Fn(&T) -> Key) -> Page<T> {
        let more = items.len() > self.limit;
        items.truncate(self.limit);
        let next_cursor = items.last().filter(|_| more).and_then(|last| Self::cursor_of(&key(last)));
        Page { items, next_cursor }
    }

    pub(in crate::service) fn cursor_of(key: &impl Serialize) -> Option<String> {
        serde_json::to_vec(key).ok().map(|key| BASE64_URL_SAFE_NO_PAD.encode(key))
    }
}

impl<T> Page<T> {
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page { items: self.items.into_iter().map(convert).collect(), next_cursor: self.next_cursor }
    }
}

//! What a browser sends from the check page.

use std::collections::HashMap;

use actix_multipart::{Multipart, MultipartError};
use actix_web::{HttpMessage, HttpRequest, web::Bytes};
use futures_util::{TryStreamExt, stream};

use super::FormRefusal;
use crate::api::ApiResult;
use crate::base::json;
use crate::referee::kinds::Kind;

#[derive(Clone, Default)]
pub struct Form {
    fields: HashMap<String, String>,
    /// As bytes, since a saved log may be UTF-16.
    pub file: Bytes,
}

impl Form {
    pub async fn read(request: &HttpRequest, body: Bytes) -> ApiResult<Self> {
        if !request.content_type().eq_ignore_ascii_case("multipart/form-data") {
            return Ok(Self { fields: form_urlencoded::parse(&body).into_owned().collect(), file: Bytes::new() });
        }
        let parts = Multipart::new(request.headers(), stream::iter([Ok(body)]));
        let broken = |_| FormRefusal::CutShort;
        Ok(Self::read_parts(parts).await.map_err(broken)?)
    }

    async fn read_parts(mut parts: Multipart) -> Result<Self, MultipartError> {
        let mut form = Self::default();
        while let Some(part) = parts.try_next().await? {
            let name = part.name().unwrap_or_default().to_owned();
            let bytes = part.try_collect::<Vec<Bytes>>().await?.concat();
            if name == "file" {
                form.file = bytes.into();
            } else {
                form.fields.insert(name, String::from_utf8_lossy(&bytes).into_owned());
            }
        }
        Ok(form)
    }

    /// Copies the uploaded file into the text box. A page cannot preselect a file, so it would be lost on a resend.
    pub fn paste_file(&mut self) {
        if !self.file.is_empty() {
            self.fields.insert("text".to_owned(), text_of(&self.file));
        }
    }

    /// Empty if it was not sent.
    pub fn text(&self, name: &str) -> &str {
        self.fields.get(name).map_or("", String::as_str)
    }

    pub fn filled(&self, name: &str) -> Option<&str> {
        Some(self.text(name)).filter(|text| !text.trim().is_empty())
    }

    pub fn ticked(&self, name: &str) -> bool {
        self.filled(name).is_some()
    }

    /// The game whose form was sent, or nothing for the form that takes JSON.
    pub fn kind(&self) -> Option<Kind> {
        self.text("part").parse().ok()
    }

    /// The name of the form that was sent, as its hidden field `part` gives it.
    pub fn part(&self) -> &str {
        self.kind().map_or("paste", Kind::as_str)
    }
}

/// Decodes an uploaded file. The result is empty if the bytes are not UTF-8 or UTF-16.
pub fn text_of(bytes: &[u8]) -> String {
    json::decode(bytes).unwrap_or_default().trim_start_matches('\u{FEFF}').to_owned()
}

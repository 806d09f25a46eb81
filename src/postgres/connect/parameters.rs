//! libpq's two forms of connection string. The driver's own parser refuses the TLS parameters.
//!
//! No error here quotes a value: in a malformed string, any of them may be a piece of the password.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use tokio_postgres::Config;

use super::error::{ConnectError, root_cause};

/// Parameters that hosting providers put in their connection strings, and that this client can safely ignore.
const IGNORED: [&str; 4] = ["client_encoding", "fallback_application_name", "sslcompression", "sslsni"];

#[derive(Clone, Default)]
pub(super) struct Parameters(BTreeMap<String, String>);

impl Parameters {
    pub fn parse(text: &str) -> Result<Self, ConnectError> {
        let text = text.trim();
        let mut parameters = Self::default();
        match text.strip_prefix("postgres://").or_else(|| text.strip_prefix("postgresql://")) {
            Some(rest) => parameters.read_url(rest)?,
            None if text.is_empty() => return Err(ConnectError::invalid("it is empty")),
            None => parameters.read_pairs(text)?,
        }
        Ok(parameters)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub fn take(&mut self, key: &str) -> Option<String> {
        self.0.remove(key)
    }

    pub fn set_default(&mut self, key: &str, value: &str) {
        if self.get(key).is_none() {
            self.set(key, value);
        }
    }

    /// The driver's settings for each host, in order.
    pub fn into_configs(mut self) -> Result<Vec<Config>, ConnectError> {
        let lists = ["host", "hostaddr", "port"].map(|key| (key, self.take(key).unwrap_or_default()));
        let count = lists[0].1.split(',').count();
        // A standby is of no use to a server that writes, so it is passed over wherever there is a choice.
        if self.get("target_session_attrs").map_or(count > 1, |wanted| wanted == "primary") {
            self.set("target_session_attrs", "read-write");
        }
        let of_host = |index: usize| {
            let mut own = self.clone();
            for (key, list) in &lists {
                match list.split(',').collect::<Vec<_>>()[..] {
                    [for_all] => own.set(key, for_all),
                    ref values if values.len() == count => own.set(key, values[index]),
                    _ => return Err(ConnectError::invalid(&format!("`{key}` needs one value, or one for each host"))),
                }
            }
            own.into_config()
        };
        (0..count).map(of_host).collect()
    }

    /// Hands what is left to the driver, which refuses what it does not know.
    fn into_config(mut self) -> Result<Config, ConnectError> {
        self.0.retain(|key, value| !(IGNORED.contains(&key.as_str()) || key == "gssencmode" && value != "require"));
        if let Some(count) = self.take("keepalives_count") {
            self.set("keepalives_retries", &count);
        }
        let quoted =
            |(key, value): (&String, &String)| format!("{key}='{}' ", value.replace('\\', "\\\\").replace('\'', "\\'"));
        let pairs: String = self.0.iter().map(quoted).collect();
        pairs.parse().map_err(|error| ConnectError::invalid(&root_cause(&error)))
    }

    /// As in libpq, a repeated key takes its last value, and an empty value unsets it.
    fn set(&mut self, key: &str, value: &str) {
        if value.is_empty() {
            self.0.remove(key);
        } else {
            self.0.insert(key.to_owned(), value.to_owned());
        }
    }

    /// Reads `[user[:password]@][host[:port],…][/database][?key=value&…]`.
    fn read_url(&mut self, mut rest: &str) -> Result<(), ConnectError> {
        let before_path = rest.split('/').next().unwrap_or_default();
        if let Some((credentials, _)) = before_path.rsplit_once('@') {
            let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
            self.set("user", &decode(user)?);
            self.set("password", &decode(password)?);
            rest = &rest[credentials.len() + 1..];
        }
        let (location, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (addresses, database) = location.split_once('/').unwrap_or((location, ""));
        if database.contains('@') {
            return Err(ConnectError::invalid("a `/` in the password must be written %2F, an `@` in a name %40"));
        }
        self.set("dbname", &decode(database)?);

        let (hosts, ports): (Vec<_>, Vec<_>) = addresses.split(',').map(split_address).unzip();
        self.set("host", &decode(&hosts.join(","))?);
        self.set("port", &ports.join(","));

        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let (key, value) = split_key(pair).ok_or_else(|| ConnectError::invalid("key=value must follow the `?`"))?;
            match (key, value) {
                ("ssl", "true") => self.set("sslmode", "require"),
                _ => self.set(key, &decode(value)?),
            }
        }
        Ok(())
    }

    fn read_pairs(&mut self, mut rest: &str) -> Result<(), ConnectError> {
        while !rest.is_empty() {
            let neither = || ConnectError::invalid("it is neither a postgres:// URL nor key=value pairs");
            let (key, after_key) = split_key(rest).ok_or_else(neither)?;
            let (value, after_value) = split_value(after_key.trim_start())?;
            self.set(key, &value);
            rest = after_value.trim_start();
        }
        Ok(())
    }
}

fn split_address(address: &str) -> (&str, &str) {
    match address.strip_prefix('[').and_then(|bracketed| bracketed.split_once(']')) {
        Some((ipv6, port)) => (ipv6, port.strip_prefix(':').unwrap_or(port)),
        None => address.split_once(':').unwrap_or((address, "")),
    }
}

fn split_key(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = text.split_once('=')?;
    let key = key.trim_end();
    (!key.is_empty() && key.chars().all(|c| c.is_ascii_alphabetic() || c == '_')).then_some((key, rest))
}

/// A value ends at a space or, if it is quoted, at the closing quote. A backslash escapes either.
fn split_value(text: &str) -> Result<(String, &str), ConnectError> {
    let quoted = text.strip_prefix('\'');
    let mut chars = quoted.unwrap_or(text).chars();
    let mut value = String::new();
    loop {
        match (chars.next(), quoted.is_some()) {
            (Some('\\'), _) => value.extend(chars.next()),
            (Some('\''), true) | (None, false) => break,
            (Some(c), false) if c.is_whitespace() => break,
            (Some(c), _) => value.push(c),
            (None, true) => return Err(ConnectError::invalid("a quote is not closed")),
        }
    }
    Ok((value, chars.as_str()))
}

fn decode(text: &str) -> Result<String, ConnectError> {
    let decoded = percent_decode_str(text).decode_utf8();
    decoded.map(String::from).map_err(|_| ConnectError::invalid("a %-escape is not UTF-8 (a `%` itself is %25)"))
}

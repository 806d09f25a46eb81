use std::fmt;

use chrono::{DateTime, SecondsFormat, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::base::Message;
use crate::base::json_error::ValueRule;
use crate::base::{Param, ToParam};

/// A moment, to the millisecond: RFC 3339 in UTC, with exactly three decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(into = "String", try_from = "String")]
#[schema(value_type = String, format = DateTime)]
pub struct Time(i64);

impl Time {
    pub const fn plus_millis(self, millis: i64) -> Self {
        Self(self.0.saturating_add(millis))
    }

    pub const fn plus_seconds(self, seconds: u32) -> Self {
        self.plus_millis(seconds as i64 * 1000)
    }

    pub const fn millis_since(self, earlier: Self) -> i64 {
        self.0.saturating_sub(earlier.0)
    }
}

impl From<DateTime<Utc>> for Time {
    fn from(moment: DateTime<Utc>) -> Self {
        Self(moment.timestamp_millis())
    }
}

impl From<Time> for DateTime<Utc> {
    fn from(Time(millis): Time) -> Self {
        Self::from_timestamp_millis(millis).unwrap_or(Self::MAX_UTC)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&String::from(*self))
    }
}

impl ToParam for Time {
    fn to_param(&self) -> Param {
        Param::Text((*self).into())
    }
}

impl From<Time> for String {
    fn from(time: Time) -> Self {
        DateTime::from(time).to_rfc3339_opts(SecondsFormat::Millis, true)
    }
}

impl TryFrom<String> for Time {
    type Error = Message;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        // In a query string, an unescaped plus in the offset arrives as a space.
        let moment =
            DateTime::parse_from_rfc3339(&text).or_else(|_| DateTime::parse_from_rfc3339(&text.replace(' ', "+")));
        moment.map(|moment| moment.to_utc().into()).map_err(|_| ValueRule::Time.into())
    }
}

/// A span in which no instance was serving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outage {
    pub from: Time,
    pub until: Time,
}

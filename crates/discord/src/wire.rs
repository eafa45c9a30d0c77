//! The few shapes that every part of the bot shares with Discord.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// Discord's id for anything. A later one is greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Snowflake(pub u64);

impl Snowflake {
    pub fn at(json: &Value) -> Option<Self> {
        json.as_str()?.parse().ok().map(Self)
    }
}

impl TryFrom<String> for Snowflake {
    type Error = std::num::ParseIntError;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        digits.parse().map(Self)
    }
}

impl From<Snowflake> for String {
    fn from(id: Snowflake) -> Self {
        id.to_string()
    }
}

impl fmt::Display for Snowflake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

const SUPPRESS_EMBEDS: u64 = 1 << 2;
pub const EPHEMERAL: u64 = 1 << 6;

/// Every message and every edit is made here, so that none can ping anyone.
pub fn message(content: &str, rows: &[Value]) -> Value {
    json!({"content": content, "components": rows, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS})
}

/// Shows it as a reply, or by itself if the other has gone. Its `allowed_mentions` keep that from pinging.
pub fn replying(mut message: Value, to: Option<Snowflake>) -> Value {
    if let Some(to) = to {
        message["message_reference"] = json!({"message_id": to, "fail_if_not_exists": false});
    }
    message
}

/// Random, since everyone in the channel can see it and a counter would count secrets.
pub fn nonce() -> String {
    format!("{:x}", fastrand::u64(..))
}

/// Makes Discord ignore a second try of the same message.
pub fn once(mut message: Value, nonce: &str) -> Value {
    message["nonce"] = nonce.into();
    message["enforce_nonce"] = true.into();
    message
}

/// A short name for some bytes.
pub fn fingerprint(parts: &[&[u8]]) -> String {
    camarilla_engine::Id::from(camarilla_engine::digest(parts)).to_string()
}

pub fn list(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

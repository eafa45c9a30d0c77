//! One request to Discord, and the ways in which it can fail.

use std::time::Duration;

use serde_json::{Value, json};

use super::pace::Route;
use crate::text::clip;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error("Discord's rate limit asks for a wait of {} seconds", .0.as_secs() + 1)]
    Later(Duration),
    /// The request may have taken effect.
    #[error("Discord cannot be reached: {0}")]
    Down(String),
    #[error("Discord answered {status}: {message} (code {code})")]
    Refused { status: u16, code: u64, message: String },
}

impl Fault {
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Refused { status: 404, .. })
    }

    pub fn has_code(&self, codes: &[u64]) -> bool {
        matches!(self, Self::Refused { code, .. } if codes.contains(code))
    }

    /// How long to leave it after this many failures in a row. Refusals count towards a ban.
    pub fn wait(&self, failures: u32) -> Duration {
        let doubled = |first: u64, most: u64| Duration::from_millis((first << failures.min(12)).min(most));
        match self {
            Self::Later(wait) => *wait,
            Self::Down(_) => doubled(100, 30_000),
            Self::Refused { .. } => doubled(1000, 600_000),
        }
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        Self::Down(format!("its answer cannot be read ({error})"))
    }
}

#[derive(Clone)]
pub struct File {
    pub name: String,
    pub description: String,
    pub bytes: Vec<u8>,
}

pub struct Call {
    pub(super) method: &'static str,
    pub(super) path: String,
    body: Option<Value>,
    file: Option<File>,
}

impl Call {
    pub fn bare(method: &'static str, path: String) -> Self {
        Self { method, path, body: None, file: None }
    }

    pub fn json(method: &'static str, path: String, body: Value) -> Self {
        Self { body: Some(body), ..Self::bare(method, path) }
    }

    /// A message or an edit, which leaves it with this file and no other.
    pub fn attaching(method: &'static str, path: String, mut message: Value, file: Option<File>) -> Self {
        let listed = |file: &File| json!({"id": "0", "filename": file.name, "description": clip(&file.description, 1024)});
        message["attachments"] = file.iter().map(listed).collect();
        Self { file, ..Self::json(method, path, message) }
    }

    pub(super) fn route(&self) -> Route {
        let renames =
            self.method == "PATCH" && self.body.as_ref().is_some_and(|body| body["name"].is_string());
        Route::new(self.method, &self.path, renames)
    }

    /// The body's media type and bytes.
    pub(super) fn encoded(&self) -> Option<(String, Vec<u8>)> {
        let json = self.body.as_ref()?.to_string();
        let Some(File { name, bytes, .. }) = &self.file else {
            return Some(("application/json".to_owned(), json.into_bytes()));
        };
        let boundary = format!("{:032x}", fastrand::u128(..));
        let part = |name: &str, kind: &str| {
            format!(
                "--{boundary}\r\nContent-Disposition: form-data; name={name}\r\nContent-Type: {kind}\r\n\r\n"
            )
        };
        let payload = part("\"payload_json\"", "application/json");
        let kind = if name.ends_with(".png") { "image/png" } else { "image/jpeg" };
        let file = part(&format!("\"files[0]\"; filename=\"{name}\""), kind);
        let (head, foot) = (format!("{payload}{json}\r\n{file}"), format!("\r\n--{boundary}--\r\n"));
        Some((
            format!("multipart/form-data; boundary={boundary}"),
            [head.as_bytes(), bytes, foot.as_bytes()].concat(),
        ))
    }
}

//! Web push: encrypted for one browser (RFC 8291), and signed as this server (RFC 8292).

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use camarilla_engine::{Id, Moment, Refusal, Span};
use camarilla_host::{Host, Reminder};
use serde_json::json;
use ureq::http::{HeaderValue, Request};
use url::Url;
use web_push_native::p256::PublicKey;
use web_push_native::p256::ecdsa::signature::Signer;
use web_push_native::p256::ecdsa::{Signature, SigningKey};
use web_push_native::{Auth, WebPushBuilder};

use crate::Undelivered;
use crate::wording::Words;

/// Push services take a signature that lasts a day at most.
const SIGNATURE_LASTS: Span = Span::hours(12);
/// Every payload is as long as this, so that its length tells the push service nothing.
const PADDED: usize = 1024;

/// It follows from the database's secret, so it is the same on every node and after a restore.
pub(crate) struct Identity {
    key: SigningKey,
    pub public: String,
}

pub(crate) struct Envelope<'a> {
    pub endpoint: &'a str,
    pub p256dh: &'a str,
    pub auth: &'a str,
    pub table: Id,
    pub now: Moment,
    pub use_by: Moment,
}

pub(crate) fn keys(p256dh: &str, auth: &str) -> Result<(PublicKey, Auth), Refusal> {
    let bytes = |text: &str| BASE64.decode(text.trim_end_matches('=')).ok();
    let read = || {
        Some((
            PublicKey::from_sec1_bytes(&bytes(p256dh)?).ok()?,
            <[u8; 16]>::try_from(bytes(auth)?).ok()?.into(),
        ))
    };
    read().ok_or(Refusal::malformed(
        "bad_push_keys",
        "“p256dh” and “auth” must be the browser's own keys, in base64url.",
    ))
}

impl Identity {
    pub fn of(host: &Host) -> Self {
        let attempt = |number: u8| SigningKey::from_slice(&host.derive(&[b"push", &[number]])).ok();
        let key = (0..=u8::MAX).find_map(attempt).expect("nearly every number is a key");
        Self { public: BASE64.encode(key.verifying_key().to_encoded_point(false)), key }
    }

    pub fn request(
        &self,
        to: &Envelope<'_>,
        reminder: &Reminder,
        site: &Url,
    ) -> Result<Request<Vec<u8>>, Undelivered> {
        let Words { text, ends } = Words::of(&reminder.occasion);
        let payload =
            json!({"title": reminder.title, "text": text, "ends": ends, "table": to.table.to_string()});
        let mut payload = payload.to_string().into_bytes();
        payload.resize(payload.len().max(PADDED), b' ');
        let build = || {
            let (key, auth) = keys(to.p256dh, to.auth).ok()?;
            let lasts = Duration::from_millis((to.use_by - to.now).0.try_into().ok()?);
            let builder =
                WebPushBuilder::new(to.endpoint.parse().ok()?, key, auth).with_valid_duration(lasts);
            let mut request = builder.build(payload).ok()?;
            let signed = self.authorization(&Url::parse(to.endpoint).ok()?, site, to.now);
            request.headers_mut().insert("authorization", HeaderValue::try_from(signed).ok()?);
            // A sleeping phone would otherwise put it off, perhaps past the deadline.
            request.headers_mut().insert("urgency", HeaderValue::from_static("high"));
            Some(request)
        };
        build().ok_or(Undelivered::Gone)
    }

    fn authorization(&self, endpoint: &Url, site: &Url, now: Moment) -> String {
        let origin = |url: &Url| url.origin().ascii_serialization();
        let claims =
            json!({"aud": origin(endpoint), "exp": (now + SIGNATURE_LASTS).0 / 1000, "sub": origin(site)});
        let signed = [json!({"typ": "JWT", "alg": "ES256"}), claims]
            .map(|part| BASE64.encode(part.to_string()))
            .join(".");
        let signature: Signature = self.key.sign(signed.as_bytes());
        format!("vapid t={signed}.{}, k={}", BASE64.encode(signature.to_bytes()), self.public)
    }
}

//! Refusals and failures as `application/problem+json`.

use std::borrow::Cow;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use camarilla_engine::{Fault, Particulars, Refusal};
use camarilla_host::HostError;
use schemars::JsonSchema;
use serde::Serialize;

pub(crate) const PROBLEM_JSON: &str = "application/problem+json";

/// Why a request was not carried out. A 4xx answer has changed nothing.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Problem {
    pub status: u16,
    pub title: &'static str,
    /// Stable, for programs.
    pub code: &'static str,
    /// The cause and what to do about it, for people.
    pub detail: Cow<'static, str>,
    /// Where the detail speaks of the request: the same in the labels and units of a form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<Box<str>>,
    /// The name of the field at fault, if it is one field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<&'static str>,
    /// Seconds until it is worth trying again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retry_after: Option<u64>,
}

impl Problem {
    pub fn new(status: StatusCode, code: &'static str, detail: impl Into<Cow<'static, str>>) -> Self {
        let title = status.canonical_reason().unwrap_or_default();
        Self {
            status: status.as_u16(),
            title,
            code,
            detail: detail.into(),
            advice: None,
            field: None,
            retry_after: None,
        }
    }

    pub fn malformed(code: &'static str, detail: impl Into<Cow<'static, str>>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, code, detail)
    }

    pub fn status(&self) -> StatusCode {
        StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }
}

impl From<Refusal> for Problem {
    fn from(Refusal { fault, code, detail, particulars }: Refusal) -> Self {
        let status = match fault {
            Fault::Malformed => StatusCode::BAD_REQUEST,
            Fault::Anonymous => StatusCode::UNAUTHORIZED,
            Fault::Forbidden => StatusCode::FORBIDDEN,
            Fault::Missing => StatusCode::NOT_FOUND,
            Fault::Illegal => StatusCode::CONFLICT,
            Fault::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        };
        let problem = Self::new(status, code, detail);
        match particulars.map(|particulars| *particulars) {
            Some(Particulars::Advice { field, advice }) => {
                Self { field, advice: Some(advice.into()), ..problem }
            }
            _ => problem,
        }
    }
}

impl From<HostError> for Problem {
    fn from(error: HostError) -> Self {
        match error {
            HostError::Refused(refusal) => refusal.into(),
            HostError::Unavailable => Self {
                retry_after: Some(2),
                ..Self::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", error.to_string())
            },
            HostError::Broken => Self::new(StatusCode::INTERNAL_SERVER_ERROR, "broken", error.to_string()),
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response =
            (self.status(), [(header::CONTENT_TYPE, PROBLEM_JSON)], Json(&self)).into_response();
        if self.status() == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        if let Some(seconds) = self.retry_after {
            response.headers_mut().insert(header::RETRY_AFTER, seconds.into());
        }
        response
    }
}

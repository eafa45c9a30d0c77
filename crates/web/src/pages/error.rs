use axum::response::{IntoResponse, Response};
use maud::html;

use super::layout;
use crate::problem::Problem;

/// A problem, shown as a page.
pub(crate) struct ErrorPage(Problem);

impl<E: Into<Problem>> From<E> for ErrorPage {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for ErrorPage {
    fn into_response(self) -> Response {
        let title = match self.0.status {
            404 => "Nothing is here",
            500.. => "Something went wrong",
            _ => "That did not work",
        };
        let content = html! {
            div.card.notice-page {
                h1 { (title) }
                p { (self.0.detail) }
                p { a.button href="/" { "Go to the front page" } }
            }
        };
        (self.0.status(), layout::site(title, content)).into_response()
    }
}

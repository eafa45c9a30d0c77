//! The ways back: a pasted link, or an e-mail address. A link that does not work leads here too.

use std::collections::HashMap;

use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use camarilla_host::RECOVERY_LASTS;
use camarilla_page::{API_ROOT, Form};
use maud::{Markup, html};

use super::devices::email_field;
use super::error::ErrorPage;
use super::layout;
use crate::call::{CUT_OFF, Call};
use crate::problem::Problem;
use crate::{body, pasted};

pub(super) async fn page(call: Call, uri: Uri) -> Result<Response, ErrorPage> {
    let query: HashMap<String, String> = body::query(&uri)?;
    if let Some(text) = query.get("link") {
        let detail = "There is no link of this server's in that. Copy all of it, from “http” to its end.";
        return Ok(match pasted::path_in(text) {
            Some(path) => Redirect::to(&path).into_response(),
            None => failed(&call, Problem::malformed("no_link", detail)),
        });
    }
    Ok(if query.contains_key("sent") {
        let words = format!(
            "If that address is a way back to any seat, a link is on its way. It works for {RECOVERY_LASTS}. \
             Open it on this device, or copy it and paste it here."
        );
        ways(&call, "Look in your inbox", &words)
    } else if call.is_cut_off {
        ways(
            &call,
            "This device was cut off",
            &format!("{CUT_OFF} If they are yours, you can get them back."),
        )
    } else {
        ways(&call, "Get your seats back", "")
    }
    .into_response())
}

/// Says why a link does not work, and offers the other ways.
pub(super) fn failed(call: &Call, problem: Problem) -> Response {
    let title = match problem.code {
        _ if problem.status >= 500 => return ErrorPage::from(problem).into_response(),
        "link_used" => "That link has been used",
        "link_revoked" => "That link was revoked",
        "link_expired" => "That link has expired",
        "already_seated" => "That link cannot be used here",
        _ => "That link does not work",
    };
    // A 401 would have to say how to sign in.
    let status = if problem.status == 401 { StatusCode::NOT_FOUND } else { problem.status() };
    (status, ways(call, title, &problem.detail)).into_response()
}

pub(super) fn paste_form() -> Markup {
    html! {
        form.field method="get" action="/recover" {
            label for="pasted-link" { "Paste your link" }
            div.joined {
                input #pasted-link name="link" required maxlength="2000" autocomplete="off" autocapitalize="off" spellcheck="false" placeholder="https://…";
                button { "Open" }
            }
        }
    }
}

fn ways(call: &Call, title: &str, words: &str) -> Markup {
    let content = html! {
        div.card.notice-page {
            h1 { (title) }
            @if !words.is_empty() { p { (words) } }
            (paste_form())
            p.help { "On a device that still has your seats, “Your devices” shows the link, and a code to scan." }
            @if call.app.reminders.sends_mail() {
                h2 { "Or by e-mail" }
                (Form::post(format!("{API_ROOT}/recovery")).id("recovery").class("stack").then("/recover?sent").around(html! {
                    (email_field("recovery-address"))
                    p.help { "Give an address that you have confirmed here, as your way back or for a table's reminders." }
                }))
            }
            h2 { "Or ask the table" }
            p { "Open the table's page, and choose “This is my seat”. Whoever runs this server can also give you a link." }
        }
    };
    layout::site(title, content)
}

//! The link that brings other people in.

use axum::http::header;
use axum::response::IntoResponse;
use camarilla_engine::Status;
use camarilla_host::{Sight, TableId};
use camarilla_page::qr::qr_code;
use camarilla_page::table_url;
use maud::{Markup, html};

use crate::call::Call;
use crate::problem::Problem;
use crate::site::Reach;

pub(super) fn link(reach: &Reach, table: TableId) -> String {
    format!("{}{}", reach.base, table_url(table))
}

pub(super) fn card(sight: &Sight, reach: &Reach) -> Markup {
    html! {
        div.invite {
            div.stack {
                h2 { @if sight.table.status == Status::Lobby { "Invite the others" } @else { "Invite someone to watch" } }
                (copy_box("invite-link", "Invitation link", &link(reach, sight.id)))
                @if reach.local_only {
                    p.help { "This link works on this computer only. For phones on your network, start the server with " code { "--lan" } "." }
                } @else {
                    p.help { "Send the link, or let them scan the code." }
                }
            }
            img.qr src={ (table_url(sight.id)) "/invite.svg" } alt="The link as a QR code" width="168" height="168";
        }
    }
}

pub(in crate::pages) fn copy_box(id: &str, label: &str, text: &str) -> Markup {
    html! {
        div.joined {
            input id=(id) readonly value=(text) aria-label=(label);
            button type="button" data-copy=(id) { "Copy" }
        }
    }
}

pub(in crate::pages) async fn invite_code(call: Call) -> Result<impl IntoResponse, Problem> {
    let code = qr_code(&link(&call.reach, call.visit().await?.id()));
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], code.0))
}

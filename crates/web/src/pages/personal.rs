//! A personal link, which carries a seat to another device.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use camarilla_engine::Caller;
use camarilla_host::{Access, Credential};
use camarilla_page::qr::qr_code;
use camarilla_page::{Form, api_url, name, table_url};
use maud::{Markup, html};

use super::{layout, recover};
use crate::call::Call;
use crate::pasted;
use crate::problem::Problem;

/// Opening it changes nothing, since chat programs open the links that are pasted into them.
pub(super) async fn page(call: Call) -> Response {
    offer(&call).await.map_or_else(|problem| recover::failed(&call, problem), IntoResponse::into_response)
}

async fn why_not(call: &Call, token: Credential) -> Result<Problem, Problem> {
    let (code, detail) = match call.visit_as(Access::Anonymous).await?.knew(token).await? {
        true => (
            "link_revoked",
            "This personal link no longer works. Its owner has cut it off, or its seat has passed to someone else.",
        ),
        false => (
            "link_unknown",
            "This personal link does not work. It is cut short or mistyped, so copy all of it again.",
        ),
    };
    Ok(Problem::new(StatusCode::NOT_FOUND, code, detail))
}

async fn offer(call: &Call) -> Result<Markup, Problem> {
    let token = &*pasted::token_at(call.param("token"));
    let holder = match call.visit_as(Access::Bearer(Credential::of(token))).await {
        Err(problem) if problem.code == "wrong_token" => {
            return Err(why_not(call, Credential::of(token)).await?);
        }
        visit => visit?,
    };
    let sight = holder.sight()?;
    let who = match sight.caller {
        Caller::Player(seat) | Caller::Host(Some(seat)) | Caller::Lender(seat) => name(&sight, seat),
        Caller::GameMaster | Caller::Facilitator(_) => html! { "the " (sight.game.master) },
        Caller::Host(None) | Caller::Spectator => html! { "the host" },
    };
    let (table, link) = (table_url(sight.id), call.reach.personal_link(sight.id, token));
    let mut already_here = true;
    for table in holder.and_sequels().await? {
        already_here &= call.app.host.visit(table.id(), call.access).await?.caller()? == table.caller()?;
    }
    let content = html! {
        div.card.notice-page {
            @if already_here {
                h1 { "Your personal link" }
                p { "Open it on another device to carry on there as " (who) ". It is for this table and its sequels alone. " a href="/me" { "Your devices" } " has one for all your tables." }
                (qr_code(&link))
                (super::table::copy_box("personal-link", "Personal link", &link))
                @if sight.caller.is_game_master() {
                    p { b { "Show it to nobody." } " Whoever has it sees every secret, and acts in your name." }
                } @else {
                    p { b { "Show it to nobody." } " Whoever has it sees your secrets and can act for you." }
                }
                p { a.button.primary href=(table) { "Back to the table" } }
            } @else {
                h1 { "Carry on as " (who) }
                p { "This link gives this device your place at “" bdi { (sight.title) } "”. Your other devices keep it too." }
                (Form::post(api_url(sight.id, "devices")).id("add-device").with("token", token).then("/t/{id}").around(html! {
                    p.error role="alert" data-error {}
                    button.primary { "Use this device" }
                }))
            }
        }
    };
    Ok(layout::site("Personal link", content))
}

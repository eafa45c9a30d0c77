//! A personal link, which carries a seat to another device.

use camarilla_engine::Caller;
use camarilla_host::{Access, Credential};
use camarilla_page::qr::qr_code;
use camarilla_page::{Form, api_url, name, table_url};
use maud::{Markup, html};

use super::error::ErrorPage;
use super::layout;
use crate::call::Call;
use crate::problem::Problem;

/// Opening it changes nothing, since chat programs open the links that are pasted into them.
pub(super) async fn page(call: Call) -> Result<Markup, ErrorPage> {
    let token = call.param("token");
    let stale = |problem: Problem| match problem.code {
        "wrong_token" => Problem {
            detail:
                "This personal link does not work. It is cut short, or its seat has passed to someone else."
                    .into(),
            ..problem
        },
        _ => problem,
    };
    let sight = call.visit_as(Access::Bearer(Credential::of(token))).await.map_err(stale)?.sight()?;
    let who = match sight.caller {
        Caller::Player(seat) | Caller::Host(Some(seat)) | Caller::Lender(seat) => name(&sight, seat),
        Caller::GameMaster | Caller::Facilitator(_) => html! { "the " (sight.game.master) },
        Caller::Host(None) | Caller::Spectator => html! { "the host" },
    };
    let (table, link) = (table_url(sight.id), call.reach.personal_link(sight.id, token));
    let already_here = call.visit().await?.caller()? == sight.caller;
    let content = html! {
        div.card.notice-page {
            @if already_here {
                h1 { "Your personal link" }
                p { "Open it on another device to carry on there as " (who) ". Keep it somewhere safe, too: it gets your place back if this browser forgets you." }
                (qr_code(&link))
                (super::table::copy_box("personal-link", "Personal link", &link))
                @if sight.caller.is_game_master() {
                    p { b { "Give it only to a fellow " (sight.game.master) "." } " Whoever has it sees every secret, and shares your desk and notebook." }
                } @else {
                    p { b { "Show it to nobody." } " Whoever has it sees your secrets and can act for you." }
                }
                p { a.button.primary href=(table) { "Back to the table" } }
            } @else {
                h1 { "Carry on as " (who) }
                p { "This link gives this device your place at “" bdi { (sight.title) } "”. Your other devices keep it too." }
                (Form::post(api_url(sight.id, "devices")).id("add-device").with("token", token).then(table).around(html! {
                    p.error role="alert" data-error {}
                    button.primary { "Use this device" }
                }))
            }
        }
    };
    Ok(layout::site("Personal link", content))
}

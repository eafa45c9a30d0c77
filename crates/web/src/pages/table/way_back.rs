//! Offers a way back to a seat, before it is needed.

use camarilla_engine::{Caller, Pace, Status};
use camarilla_host::{Holder, Sight};
use camarilla_page::table_url;
use maud::{Markup, html};

use super::region::ServerInfo;
use crate::call::CUT_OFF;
use crate::pages::devices;

pub(super) fn card(sight: &Sight, around: &ServerInfo) -> Markup {
    let (table, from) = (&sight.table, Some(sight.id));
    let lasts = table.pace != Pace::Live && table.status != Status::Finished && !sight.expires;
    html! {
        @if around.is_cut_off && sight.caller == Caller::Spectator {
            p { b { (CUT_OFF) } " " a href="/recover" { "Get your seats back" } }
        } @else if around.offers_way_back && lasts && Holder::of(sight.caller).is_some() {
            h2 { "Keep a way back" }
            p { "Only this browser knows that this place is yours. Save your link, in case you lose it." }
            div.row {
                (devices::form("offered", "save-link", from).around(html! { button.primary { "Save my link" } }))
                (devices::form("offered", "no-way-back", from).then(table_url(sight.id)).around(html! { button.quiet { "No, thanks" } }))
            }
            @if around.sends_mail {
                (devices::email_form(from).id("way-back-email").around(html! {
                    p.help { "Or confirm an e-mail address, which gets your reminders too." }
                    (devices::email_field("way-back-address"))
                }))
            }
        }
    }
}

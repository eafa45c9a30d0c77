//! What the table's page and the shared screen are both drawn with.

use std::hash::Hash;

use camarilla_page::Seen;
use maud::{Markup, html};

use crate::call::Call;
use crate::site::Reach;

/// A place on the page whose parts can come and go.
pub(super) fn region(seen: Seen<'_>, id: &str, inputs: impl Hash, parts: impl Fn() -> Vec<Markup>) -> Markup {
    seen.part(id, inputs, || html! { div.region { @for part in parts() { (part) } } })
}

/// What a page shows of the server that it came from.
#[derive(Clone, Hash)]
pub(super) struct ServerInfo {
    pub reach: Reach,
    pub sends_mail: bool,
}

impl ServerInfo {
    pub fn of(call: &Call) -> Self {
        Self { reach: call.reach.clone(), sends_mail: call.app.reminders.sends_mail() }
    }
}

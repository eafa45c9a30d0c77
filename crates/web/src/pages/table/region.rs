//! What the table's page and the shared screen are both drawn with.

use camarilla_page::Part;
use maud::{Markup, Render, html};

use crate::call::Call;
use crate::site::Reach;

/// A place on the page whose parts can come and go.
pub(super) struct Region {
    pub id: &'static str,
    pub parts: Vec<Part>,
}

impl Render for Region {
    fn render(&self) -> Markup {
        html! { div.region id=(self.id) { @for part in &self.parts { (part.markup) } } }
    }
}

/// What a page shows of the server that it came from.
pub(super) struct ServerInfo {
    pub reach: Reach,
    pub sends_mail: bool,
}

impl ServerInfo {
    pub fn of(call: &Call) -> Self {
        Self { reach: call.reach.clone(), sends_mail: call.app.reminders.sends_mail() }
    }
}

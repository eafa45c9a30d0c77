//! The parts of a live page, and the sections that they are shown in.

use maud::{Markup, html};

/// A piece of a live page that is sent again, whole, when anything in it changes.
pub struct Part {
    pub id: &'static str,
    pub markup: Markup,
}

impl Part {
    /// An empty part stays on the page, unseen, ready to be filled.
    pub fn new(id: &'static str, class: &str, content: Markup) -> Self {
        Self { id, markup: html! { div id=(id) class=(class) hidden[content.0.is_empty()] { (content) } } }
    }

    pub fn card(id: &'static str, content: Markup) -> Self {
        Self::new(id, "card", content)
    }

    /// A card that is shown only while its section is open. Buttons with `data-section` open them.
    pub fn in_section(section: &str, id: &'static str, content: Markup) -> Self {
        Self {
            id,
            markup: html! { div.card id=(id) data-in=(section) hidden[content.0.is_empty()] { (content) } },
        }
    }
}

/// The buttons that open a page's sections: each one's key, its label, and whether a move waits in it.
pub fn sections<'a>(all: impl Iterator<Item = (&'a str, &'a str, bool)>) -> Markup {
    html! {
        @for (key, label, calls) in all {
            button type="button" id={ "section-" (key) } data-section=(key) {
                (label)
                @if calls { span.badge { span aria-hidden="true" { "!" } span.unseen { "your move" } } }
            }
        }
    }
}

//! The sections that a large game's page is shown in.

use maud::{Markup, html};

/// The buttons that open them: each one's key, its label, and whether a move waits in it.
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

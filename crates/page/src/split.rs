//! Points to share out with a thumb.

use maud::{Markup, html};

/// Each row is a choice's value, its name in a few words, and what to show for it.
/// The script keeps the total within `points`.
pub fn split(field: &str, points: u32, rows: impl IntoIterator<Item = (String, String, Markup)>) -> Markup {
    html! {
        div.split data-points=(points) {
            @for (value, name, shown) in rows {
                div.share id={ "share-" (field) "-" (value) } {
                    (shown)
                    div.stepper {
                        button type="button" data-step="-1" data-repeats aria-label={ "One less on " (name) } { "−" }
                        input type="range" name={ (field) "." (value) } min="0" max=(points) value="0" aria-label={ "Points on " (name) };
                        button type="button" data-step="1" data-repeats aria-label={ "One more on " (name) } { "+" }
                        b data-share aria-hidden="true" { "0" }
                    }
                }
            }
            p.left role="status" { b data-left { (points) } " of " (points) " left to place" }
        }
    }
}

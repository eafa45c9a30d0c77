//! Sound, vibration and the shared screen.

use camarilla_host::Sight;
use maud::{Markup, html};

use crate::icons::Icon;
use crate::urls::table_url;

/// For a game played in one room: this device's switches, and the way to the shared screen.
pub fn senses(sight: &Sight) -> Markup {
    html! { div.row { (switch("sound", "Sound")) (switch("vibration", "Vibration")) (screen_link(sight)) } }
}

/// The script keeps its state on the device.
pub fn switch(sense: &str, label: &str) -> Markup {
    html! { button.small.switch id={ "sense-" (sense) } type="button" data-sense=(sense) { span.tick { (Icon::Check) } (label) } }
}

pub fn screen_link(sight: &Sight) -> Markup {
    html! { a.button.small href={ (table_url(sight.id)) "/screen" } target="_blank" { "Shared screen" } }
}

//! The Notebook tab.

use camarilla_host::{Holder, NOTE_LIMIT, Sight};
use camarilla_page::{Form, GamePage, Seen};
use maud::{Markup, html};

const FREE_NOTES: &str = "notes";

pub(super) fn parts(seen: Seen<'_>, game: &dyn GamePage) -> Vec<Markup> {
    if Holder::of(seen.caller).is_none() {
        return vec![seen.card(
            "no-notebook",
            (),
            |_| html! { p.help { "Everyone with a seat gets a private notebook here." } },
        )];
    }
    vec![game.notebook(seen), seen.card("notes", seen.notebook().get(FREE_NOTES), |seen| notes(&seen))]
}

fn notes(sight: &Sight) -> Markup {
    Form::note(sight, FREE_NOTES).class("stack").around(html! {
        h2 { label for="free-notes" { "Notes" } }
        // The parser drops a first line break, so one is given for it to drop.
        textarea #free-notes name="text" rows="8" maxlength=(NOTE_LIMIT) dir="auto" { "\n" (sight.notebook().get(FREE_NOTES).map_or("", String::as_str)) }
        div.stack data-own data-standing aria-live="polite" {}
        p.help { "No other player sees your notebook, nor does a " (sight.game.master) ", even after the game." }
    })
}

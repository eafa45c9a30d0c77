//! The Notebook tab.

use camarilla_host::{Holder, NOTE_LIMIT, Sight};
use camarilla_page::{Form, GamePage, Part};
use maud::html;

const FREE_NOTES: &str = "notes";

pub(super) fn parts(sight: &Sight, game: &dyn GamePage) -> Vec<Part> {
    if Holder::of(sight.caller).is_none() {
        return vec![Part::card(
            "no-notebook",
            html! { p.help { "Everyone with a seat gets a private notebook here." } },
        )];
    }
    let notes = Form::note(sight, FREE_NOTES).class("stack").around(html! {
        h2 { label for="free-notes" { "Notes" } }
        // The parser drops a first line break, so one is given for it to drop.
        textarea #free-notes name="text" rows="8" maxlength=(NOTE_LIMIT) dir="auto" { "\n" (sight.notebook().get(FREE_NOTES).map_or("", String::as_str)) }
        p.help { "Saved as you type. No other player sees your notebook, nor does a " (sight.game.master) ", even after the game." }
    });
    vec![Part::card("marks", game.notebook(sight)), Part::card("notes", notes)]
}

//! The pieces that pages are made of, for the site and for each game's own page.
//!
//! All users' text goes through `maud`, which escapes it. Pages hold no inline script or style.

mod fields;
mod form;
mod icons;
pub(crate) mod markdown;
pub(crate) mod qr;
mod split;

use std::borrow::Cow;

use camarilla_engine::{Moment, Names, Picture, Seat, Sentence, Text, Word};
use camarilla_host::{Sight, TableId};
pub use fields::Fields;
pub use form::Form;
pub use icons::Icon;
use maud::{Markup, html};
pub use split::split;

use crate::api::{ROOT, timestamp};

/// How many colours `.hue-N` gives.
const HUES: u8 = 8;

/// A piece of a live page that is sent again, whole, when anything in it changes.
pub struct Part {
    pub(crate) id: &'static str,
    pub(crate) markup: Markup,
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

/// For sentences that name no one, such as a game's options.
pub struct Nobody;

impl Names for Nobody {
    fn seat(&self, seat: Seat) -> Cow<'_, str> {
        format!("Seat {seat}").into()
    }

    fn text(&self, _: Text) -> &str {
        ""
    }
}

pub fn table_url(id: TableId) -> String {
    format!("/t/{id}")
}

/// A route of the API under one table.
pub fn api_url(id: TableId, rest: &str) -> String {
    format!("{ROOT}/tables/{id}/{rest}")
}

/// `bdi` stops a right-to-left name from reordering the words around it.
pub fn name(sight: &Sight, seat: Seat) -> Markup {
    html! { bdi.name { (sight.seat(seat)) } }
}

pub fn words(names: &dyn Names, sentence: &Sentence) -> Markup {
    html! {
        @for word in &sentence.0 {
            @match word {
                Word::Plain(plain) => (plain),
                Word::Text(_) => bdi { (word.spell(names)) },
                Word::Seat(_) | Word::Name(_) | Word::Bot(_) => bdi.name { (word.spell(names)) },
            }
        }
    }
}

pub fn portrait(sight: &Sight, seat: Seat) -> Markup {
    match sight.member(seat).and_then(|member| member.portrait) {
        Some(picture) => likeness(sight, picture),
        None => initial(&sight.seat(seat), seat.number()),
    }
}

pub fn likeness(sight: &Sight, picture: Picture) -> Markup {
    html! { img.portrait src=(api_url(sight.id, &format!("pictures/{}", picture.picture_id))) alt=""; }
}

/// Stands in for a portrait. The letter is drawn by the style sheet, so it is never read out or copied.
pub(crate) fn initial(name: &str, number: u8) -> Markup {
    let letter = name.chars().next().and_then(|first| first.to_uppercase().next());
    html! { span class={ "portrait hue-" (number % HUES) } data-initial=[letter] aria-hidden="true" {} }
}

/// The script rewrites it in the viewer's own zone.
pub fn clock_time(at: Moment) -> Markup {
    let stamp = timestamp(at);
    html! { time datetime=(stamp) data-show="time" { (stamp.get(11..16).unwrap_or_default()) " UTC" } }
}

/// The script counts it down.
pub fn countdown(due: Moment) -> Markup {
    html! { time.countdown datetime=(timestamp(due)) data-show="left" role="timer" {} }
}

/// "1 vote", "2 votes".
pub fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

/// For a game played in one room: this device's switches, and the way to the shared screen.
pub fn senses(sight: &Sight) -> Markup {
    html! { div.row { (switch("sound", "Sound")) (switch("vibration", "Vibration")) (screen_link(sight)) } }
}

/// The script keeps its state on the device.
pub(crate) fn switch(sense: &str, label: &str) -> Markup {
    html! { button.small.switch id={ "sense-" (sense) } type="button" data-sense=(sense) { span.tick { (Icon::Check) } (label) } }
}

pub(crate) fn screen_link(sight: &Sight) -> Markup {
    html! { a.button.small href={ (table_url(sight.id)) "/screen" } target="_blank" { "Shared screen" } }
}

//! The chess pieces, drawn on a grid of 48.

use chess_mafia::{Role, Side};
use maud::{Markup, html};

const BASE: &str = "M11 43v-3a3 3 0 0 1 3-3h20a3 3 0 0 1 3 3v3z";

/// A piece's outline, and the lines drawn on it.
fn shape(role: Role) -> (&'static str, &'static str) {
    match role {
        Role::King => (
            "M22.5 3h3v3h3v3h-3v5.3c1.2.7 2 2.1 2 3.7 4-3 10.5-1.5 10.5 4 0 4-4 7-6.5 10l.5 5H16l.5-5C14 29 10 26 10 22\
             c0-5.5 6.5-7 10.5-4 0-1.6.8-3 2-3.7V9h-3V6h3z",
            "M18.5 32h11M24 20v9",
        ),
        Role::Queen => (
            "M16 37l.5-5L9.5 15.5a2 2 0 1 1 1.5-.8l6.5 7.8-.3-11.7a2 2 0 1 1 1.7-.4L22 21l1.2-12.7a2 2 0 1 1 1.6 0L26 21\
             l3.1-10.6a2 2 0 1 1 1.7.4l-.3 11.7 6.5-7.8a2 2 0 1 1 1.5.8L31.5 32l.5 5z",
            "M18.5 32h11",
        ),
        Role::Rook => ("M13 8h5v4h3.5V8h5v4H30V8h5v9l-4 3 1 13 2 4H14l2-4 1-13-4-3z", "M19 20h10M18 33h12"),
        Role::Bishop => (
            "M24 4a2.5 2.5 0 0 0-1.5 4.5C18 12 15.5 16 15.5 20c0 3 1.5 5 4 6.5H17v3h3.5C20 33 18 35.5 15 37h18\
             c-3-1.5-5-4-5.5-7.5H31v-3h-2.5c2.5-1.5 4-3.5 4-6.5 0-4-2.5-8-7-11.5A2.5 2.5 0 0 0 24 4z",
            "M27.5 14l-4 6",
        ),
        Role::Knight => (
            "M15 37c0-6 7-9 8-15-2 1.5-4 2-6 2.5l-3 3c-2 .5-5-1.5-5-4 2-3 5-7 7-11L17.5 6l3.5 3.5 2.5-4 2 4.5C34 12 37 22 34 37z",
            "M18.5 15.5l.6-.6M27.5 14.5c3.5 3.5 4.5 9 3.5 16",
        ),
        Role::Pawn => (
            "M24 9a6 6 0 0 0-3.6 10.8C18 20.5 17 21.5 17 23.5h4c0 5.5-2 10-6 13.5h18c-4-3.5-6-8-6-13.5h4c0-2-1-3-3.4-3.7A6 6 0 0 0 24 9z",
            "",
        ),
    }
}

/// As much of a piece as is known. It always stands beside the same in words.
pub(crate) fn piece(role: Option<Role>, side: Option<Side>) -> Markup {
    let class = match side {
        Some(Side::White) => "piece white",
        Some(Side::Black) => "piece black",
        None => "piece",
    };
    let (outline, lines) = role
        .map_or(("M24 9a15 15 0 1 0 .01 0z", "M19.5 20c0-6 9-6 9 0 0 3.5-4.5 3.5-4.5 7.5M24 32v.5"), shape);
    html! {
        svg class=(class) viewBox="0 0 48 48" aria-hidden="true" {
            path d={ (outline) @if role.is_some() { (BASE) } } {}
            path.lines d=(lines) {}
        }
    }
}

/// "White Rook", "Rook", "White", or nothing.
pub(crate) fn in_words(role: Option<Role>, side: Option<Side>) -> String {
    [side.map(Side::name), role.map(Role::name)].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

//! The game's pictures, as SVG. Lines and labels take the page's own text colour, and no fact is
//! shown by colour alone.

mod chamber;
mod charts;
mod map;

use camarilla_engine::{Drawing, Names};
pub use chamber::chamber;
pub use charts::{ledger, ranking, stats};
pub use map::{map, region_colours};
use maud::{Markup, html};

use crate::{PartyId, View};

/// Every picture is drawn this wide, to suit a phone.
const WIDTH: f32 = 360.0;
/// Readable on a light and on a dark page.
const BLOOD: &str = "#d9534a";
const GOLD: &str = "#b98a1e";

/// White letters can be read on each. They match the page's `.hue-N`.
const PARTY_COLOURS: [&str; 8] =
    ["#5d5296", "#96394b", "#2f6b78", "#8a5d1c", "#456e3c", "#7d4382", "#3a5c96", "#9a4a2a"];
const INDEPENDENT: &str = "#6f6862";

impl PartyId {
    /// Which of the eight colours it has.
    pub fn hue(self) -> usize {
        self.0 as usize % PARTY_COLOURS.len()
    }

    /// Stands for the party in pictures: A, B, and after Z, A2.
    pub fn letter(self) -> String {
        let (round, letter) = ((self.0 - 1) / 26, char::from(b'A' + ((self.0 - 1) % 26) as u8));
        if round == 0 { letter.to_string() } else { format!("{letter}{}", round + 1) }
    }
}

fn colour_of(party: Option<PartyId>) -> &'static str {
    party.map_or(INDEPENDENT, |party| PARTY_COLOURS[party.hue()])
}

pub(crate) fn all(view: &View, names: &dyn Names) -> Vec<Drawing> {
    let own = view
        .ledgers
        .keys()
        .filter(|&&id| view.seat == Some(view.character(id).seat))
        .filter_map(|&id| ledger(view, id));
    let maps = view.maps.iter().map(|one| map(view, one, names));
    [chamber(view, names), stats(view, view.week), ranking(view, names)]
        .into_iter()
        .chain(own)
        .chain(maps)
        .collect()
}

fn framed(key: impl Into<String>, description: String, height: f32, content: Markup) -> Drawing {
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (WIDTH) " " (height) } role="img" aria-label=(description)
            font-family="system-ui, sans-serif" font-size="11" fill="currentColor" { (content) }
    };
    Drawing { key: key.into(), description, svg: svg.into_string() }
}

/// To a tenth, which keeps the file small and the same on every machine.
fn n(number: f32) -> f32 {
    (number * 10.0).round() / 10.0
}

fn clipped(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.to_owned()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}

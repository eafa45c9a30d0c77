//! What a table starts with: one of the ready-made nations, and the Principles of Play.

use serde::{Deserialize, Serialize};

use super::{Nation, Region, Sample};
use crate::phrases::nations::{BANQUO, BYSMIA};
use crate::words::Words;

/// What a table starts with, in Markdown.
pub const PRINCIPLES: &str = "\
**Scheme in character, and be kind out of it.** Your characters may lie, betray and stab. In the out-of-character \
rooms you are all friends, so leave sarcasm and sniping at the door.

**Keep the plotting here.** Deals belong in this table's rooms. Open a meeting room instead of a private group chat.

**Invent freely, and expect corrections.** Anything beyond the Basic Truths is yours to make up, and a facilitator may \
overrule it. If in doubt, ask.

**Nobody wins a ruin.** Race for your party's objective, but if the nation collapses, everyone loses.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ready {
    Bysmia,
    Banquo,
}

/// A nation as a game begins.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Founding {
    pub nation: Nation,
    pub regions: Vec<Region>,
    /// For news to come.
    pub hooks: Vec<Words>,
}

impl Ready {
    pub(crate) fn found(self) -> Founding {
        let book = if self == Self::Bysmia { &BYSMIA } else { &BANQUO };
        let sample = |(title, raise, lower)| Sample { title: Words::phrase(title), raise, lower };
        let nation = Nation {
            name: Words::phrase(book.name),
            description: Words::phrase(book.description),
            newspaper: Some(Words::phrase(book.newspaper)),
            setting: book.setting,
            truths: book.truths.map(Words::phrase).into(),
            samples: book.samples.map(sample).into(),
        };
        let region = |name, holder: Option<&'static str>| Region {
            name: Words::phrase(name),
            holder: holder.map(Words::phrase),
            colour: None,
        };
        let foreign = book
            .neighbours
            .into_iter()
            .flat_map(|(holder, names)| names.map(|name| region(name, Some(holder))));
        let regions = book.own.into_iter().map(|name| region(name, None)).chain(foreign).collect();
        Founding { nation, regions, hooks: book.hooks.iter().copied().map(Words::phrase).collect() }
    }
}

//! The phrase book: the words of the news, and of the ready-made nations.
//!
//! A log holds a phrase's id, which is a digest of its text. So a reworded phrase is a new one, and
//! games that printed the old one go on showing it. `published.json` keeps every phrase that a log
//! may hold. A test adds new ones to it, and nothing is ever taken out.

pub(crate) mod land;
pub(crate) mod nations;
pub(crate) mod news;
pub(crate) mod stars;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use camarilla_engine::{Id, digest};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Phrase(Id);

type Book = BTreeMap<Phrase, String>;

impl Phrase {
    pub(crate) fn of(text: &str) -> Self {
        Self(digest(&[text.as_bytes()]).into())
    }

    /// Empty for a phrase that only a later version knows.
    pub(crate) fn text(self) -> &'static str {
        static ALL: LazyLock<Book> = LazyLock::new(|| published().into_iter().chain(in_use()).collect());
        ALL.get(&self).map_or("", String::as_str)
    }
}

pub(crate) fn published() -> Book {
    serde_json::from_str(include_str!("published.json")).expect("a test reads it")
}

/// Those that a game can print today.
pub(crate) fn in_use() -> Book {
    let lists =
        [news::all(), land::STOCK.all(), stars::STOCK.all(), nations::BYSMIA.all(), nations::BANQUO.all()];
    lists.into_iter().flatten().map(|text| (Phrase::of(text), text.to_owned())).collect()
}

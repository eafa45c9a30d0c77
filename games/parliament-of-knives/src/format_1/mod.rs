//! Reads logs of format 1. This module is frozen: it must go on giving the same events for ever.
//!
//! Format 1 left out the nation, the starting stats, the drafted news and requests that lapsed, and
//! its admin log held sentences. What is missing is worked out here by the rules of that time, so
//! nothing in this module calls a rule or reads a phrase list outside it.

mod deeds;
mod lapses;
mod news;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use camarilla_engine::{BadLog, Format1, Lookahead};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::calendar::{CalendarEvent, Sitting};
use crate::game::Deal;
use crate::phrases::Phrase;
use crate::schism::SchismEvent;
use crate::{Event, Options, Parliament};

pub(crate) const READER: Format1<Parliament> = Format1 { deal, event };

/// The nations and the lists of phrases of format 1.
#[derive(Deserialize)]
struct Book {
    nations: Value,
    lists: BTreeMap<String, Vec<Phrase>>,
}

static BOOK: LazyLock<Book> =
    LazyLock::new(|| serde_json::from_str(include_str!("book.json")).expect("the stored logs read it"));

fn deal(options: &Options, stored: &Value) -> Result<Deal, BadLog> {
    let mut deal = serde_json::Map::deserialize(stored)?;
    let stats = json!({"art": 3, "commerce": 3, "diplomacy": 3, "faith": 3, "industry": 3, "military": 3});
    let founding = &BOOK.nations[json!(options.nation).as_str().unwrap_or_default()];
    deal.extend([("stats".to_owned(), stats), ("founding".to_owned(), json!({"narration": founding}))]);
    Ok(Deal::deserialize(&Value::from(deal))?)
}

fn event(game: &Parliament, stored: &Value) -> Result<Vec<Event>, BadLog> {
    let mut event = if let Some(sitting) = stored.pointer("/calendar/counted") {
        let sitting = Sitting::deserialize(sitting)?;
        CalendarEvent::Counted { stories: news::draft(game, &sitting).into(), sitting }.into()
    } else if let Some(sentence) = stored.pointer("/logged/entry/what") {
        let mut logged = stored.clone();
        let (by, what) = deeds::read(&Deserialize::deserialize(sentence)?)
            .ok_or_else(|| BadLog("its admin log says something that format 1 never did".to_owned()))?;
        logged["logged"]["entry"]["by"] = json!(by);
        logged["logged"]["entry"]["what"] = json!(what);
        Event::deserialize(&logged)?
    } else {
        Event::deserialize(stored)?
    };
    if let Event::Schism(SchismEvent::Planned(schism)) = &mut event {
        schism.invited.retain(|&id| lapses::sits_for(game, id) == Some(Some(schism.party)));
    }
    let mut after = Lookahead::after(game, [event]);
    after.settle(|game| lapses::first(game).map(Event::Lapsed));
    Ok(after.into_events())
}

//! Live updates as HTML: only the parts that changed.

use std::hash::BuildHasher;
use std::sync::Arc;

use axum::response::Response;
use camarilla_engine::{Moment, RoomId};
use camarilla_host::{Message, Sight, StoredNotice, Visit};
use camarilla_page::{GamePage, Part};
use foldhash::quality::RandomState;
use maud::Render;
use serde::Serialize;

use super::region::{Region, ServerInfo};
use super::{chat, history};
use crate::app::App;
use crate::call::Call;
use crate::problem::Problem;
use crate::socket::{self, Encoder, Upgrade};

type Layout = fn(&Sight, &dyn GamePage, &ServerInfo) -> Vec<Region>;

/// `live.js` has the same list.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Frame<'a> {
    Hello { now: Moment, version: &'a str, parts: Vec<String> },
    Parts { parts: Vec<String> },
    Notice { html: String },
    Message { room: &'a RoomId, html: String },
    Pulse { now: Moment },
}

impl Frame<'_> {
    fn json(&self) -> String {
        let html = match self {
            Self::Hello { parts, .. } | Self::Parts { parts } => parts.iter().map(String::len).sum(),
            Self::Notice { html } | Self::Message { html, .. } => html.len(),
            Self::Pulse { .. } => 0,
        };
        // With room for its quotes to be escaped, so that it is not copied as it grows.
        let mut json = Vec::with_capacity(html + html / 4 + 128);
        serde_json::to_writer(&mut json, self).expect("a frame is JSON");
        String::from_utf8(json).expect("JSON is UTF-8")
    }
}

struct PageEncoder {
    app: App,
    layout: Layout,
    game: Arc<dyn GamePage>,
    around: ServerInfo,
    hasher: RandomState,
    /// For each region, the id and hash of each part that the page has.
    sent: Vec<Vec<(&'static str, u64)>>,
}

impl PageEncoder {
    /// Draws the whole page, and returns what differs from the client's.
    fn redraw(&mut self, sight: &Sight) -> Vec<String> {
        let (before, mut changed) = (std::mem::take(&mut self.sent), Vec::new());
        for (index, region) in (self.layout)(sight, self.game.as_ref(), &self.around).into_iter().enumerate()
        {
            let parts: Vec<_> =
                region.parts.iter().map(|part| (part.id, self.hasher.hash_one(&part.markup.0))).collect();
            let ids = |parts: &[(&'static str, u64)]| parts.iter().map(|&(id, _)| id).collect::<Vec<_>>();
            match before.get(index).filter(|old| ids(old) == ids(&parts)) {
                Some(old) => {
                    let pairs = region.parts.into_iter().zip(old.iter().zip(&parts));
                    changed.extend(pairs.filter(|(_, (old, new))| old != new).map(|(part, _)| part.markup.0));
                }
                None => changed.push(region.render().0),
            }
            self.sent.push(parts);
        }
        changed
    }

    /// The same, where the game can say which few parts a change has touched.
    fn retouch(&mut self, before: &Sight, sight: &Sight) -> Option<Vec<String>> {
        let game = self.game.as_ref();
        let only_play =
            sight.differs_only_in_play(before) && game.call_to_act(before) == game.call_to_act(sight);
        let mut parts = only_play.then(|| game.touched(before, sight))??;
        parts.retain(|part| {
            let (hash, sent) = (
                self.hasher.hash_one(&part.markup.0),
                self.sent.iter_mut().flatten().find(|(id, _)| *id == part.id),
            );
            sent.is_some_and(|(_, sent)| std::mem::replace(sent, hash) != hash)
        });
        // Every test that follows a page checks the shortcut against the long way.
        debug_assert_eq!(
            self.redraw(sight),
            Vec::<String>::new(),
            "a change touched more than its game said"
        );
        Some(parts.into_iter().map(|Part { markup, .. }| markup.0).collect())
    }
}

impl Encoder for PageEncoder {
    fn sight(&mut self, before: Option<&Sight>, sight: &Sight) -> Option<String> {
        let Some(before) = before else {
            let parts = self.redraw(sight);
            return Some(
                Frame::Hello { now: self.app.host.now(), version: &self.app.assets.version, parts }.json(),
            );
        };
        let parts = self.retouch(before, sight).unwrap_or_else(|| self.redraw(sight));
        (!parts.is_empty()).then(|| Frame::Parts { parts }.json())
    }

    fn notice(&self, sight: &Sight, notice: &StoredNotice) -> String {
        notice
            .worded
            .get_or_init(|| Frame::Notice { html: history::line(sight, &notice.line).0 }.json())
            .clone()
    }

    fn message(&self, sight: &Sight, room: &RoomId, message: &Message) -> String {
        Frame::Message { room, html: chat::message(sight, room, message).0 }.json()
    }

    /// A script cannot see pings, and needs to know that the line is alive.
    fn pulse(&self) -> Option<String> {
        Some(Frame::Pulse { now: self.app.host.now() }.json())
    }
}

pub(super) fn follow(
    call: Call,
    upgrade: Upgrade,
    visit: Visit,
    game: Arc<dyn GamePage>,
    layout: Layout,
) -> Result<Response, Problem> {
    let (app, around) = (call.app.clone(), ServerInfo::of(&call));
    socket::open(
        &call,
        upgrade,
        visit,
        PageEncoder { app, game, layout, around, hasher: RandomState::default(), sent: Vec::new() },
    )
}

//! Live updates as HTML: only the parts that changed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use axum::extract::ws;
use axum::response::Response;
use camarilla_engine::RoomId;
use camarilla_host::{Host, Line, Message, Sight, Visit};
use maud::Render;
use serde_json::json;

use super::{Region, chat, history, regions};
use crate::call::{Call, Reach};
use crate::problem::Problem;
use crate::socket::{self, Upgrade, Voice};
use crate::{GamePage, assets};

type Layout = fn(&Sight, &dyn GamePage, &Reach) -> Vec<Region>;

struct PageVoice {
    host: Host,
    layout: Layout,
    game: Arc<dyn GamePage>,
    reach: Reach,
    /// For each region, the id and hash of each part that the page has.
    sent: Vec<Vec<(&'static str, u64)>>,
}

fn hash(html: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    html.hash(&mut hasher);
    hasher.finish()
}

impl Voice for PageVoice {
    fn sight(&mut self, sight: &Sight) -> Option<String> {
        let (before, mut changed) = (std::mem::take(&mut self.sent), Vec::new());
        for (index, region) in (self.layout)(sight, self.game.as_ref(), &self.reach).into_iter().enumerate() {
            let parts: Vec<_> = region.parts.iter().map(|part| (part.id, hash(&part.markup.0))).collect();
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
        let frame = if before.is_empty() {
            json!({"type": "hello", "now": self.host.now(), "version": *assets::VERSION, "parts": changed})
        } else if changed.is_empty() {
            return None;
        } else {
            json!({"type": "parts", "parts": changed})
        };
        Some(frame.to_string())
    }

    fn notice(&self, sight: &Sight, line: &Line) -> String {
        json!({"type": "notice", "html": history::line(sight, line).0}).to_string()
    }

    fn message(&self, sight: &Sight, room: &RoomId, message: &Message) -> String {
        json!({"type": "message", "room": room, "html": chat::message(sight, room, message).0}).to_string()
    }

    /// A script cannot see pings, and needs to know that the line is alive.
    fn pulse(&self) -> ws::Message {
        ws::Message::text(json!({"type": "pulse", "now": self.host.now()}).to_string())
    }
}

pub(in crate::pages) async fn live(call: Call, upgrade: Upgrade) -> Result<Response, Problem> {
    let visit = call.visit().await?;
    let game = call.app.game(visit.sight()?.game.id)?.clone();
    follow(call, upgrade, visit, game, |sight, game, reach| regions(sight, game, reach).into())
}

pub(super) fn follow(
    call: Call,
    upgrade: Upgrade,
    visit: Visit,
    game: Arc<dyn GamePage>,
    layout: Layout,
) -> Result<Response, Problem> {
    socket::open(
        upgrade,
        visit,
        PageVoice { host: call.app.host.clone(), game, layout, reach: call.reach, sent: Vec::new() },
    )
}

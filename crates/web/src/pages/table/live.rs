//! Live updates as HTML: only the parts that changed. `live.js` lists the frames.

use std::collections::HashSet;
use std::iter::once;
use std::sync::Arc;

use axum::http::Uri;
use axum::response::Response;
use camarilla_host::{Sight, Update, Visit, stamp};
use camarilla_page::{Canvas, GamePage, Painting, Piece, Seen, Version};
use maud::Markup;

use super::history;
use super::region::ServerInfo;
use crate::app::App;
use crate::call::Call;
use crate::encoder::{Commons, Encoder, Frames, json_string};
use crate::pages::chat;
use crate::problem::Problem;
use crate::socket::{self, Manner, Upgrade};

/// One kind of live page.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub name: &'static str,
    pub regions: fn(Seen<'_>, &dyn GamePage, &ServerInfo) -> Vec<Markup>,
}

#[derive(Clone)]
struct PageEncoder {
    app: App,
    layout: Layout,
    game: Arc<dyn GamePage>,
    around: ServerInfo,
    /// The parts that the page had when it connected, until it has been greeted.
    had: HashSet<Version>,
    painting: Painting,
}

impl PageEncoder {
    fn repaint(&mut self, sight: &Sight, canvas: &mut Canvas) -> Vec<Piece> {
        let layout = |seen: Seen<'_>| drop((self.layout.regions)(seen, self.game.as_ref(), &self.around));
        let pieces = Seen::repaint(sight, canvas, &mut self.painting, &layout);
        // So every test that follows a page finds a part that has left out one of its inputs.
        if cfg!(debug_assertions) {
            let fresh =
                Seen::repaint(sight, &mut Canvas::new(|markup| markup), &mut Painting::default(), &layout);
            let stale = fresh.iter().filter(|piece| !self.painting.has(piece)).map(|piece| &piece.text);
            let stale = Vec::from_iter(stale);
            assert!(stale.is_empty(), "these changed, though their inputs did not: {stale:?}");
        }
        pieces
    }
}

fn push_parts(frames: &mut Frames, opening: &str, pieces: &[Piece]) {
    frames.push_list(opening, pieces.iter().map(|piece| &piece.text), "]}");
}

impl Encoder for PageEncoder {
    fn kind(&self) -> u64 {
        stamp((self.layout.name, &self.around))
    }

    fn duplicate(&self) -> Box<dyn Encoder> {
        Box::new(self.clone())
    }

    fn greet(&mut self, sight: &Sight, commons: &mut Commons, frames: &mut Frames) {
        let (mut pieces, had) = (self.repaint(sight, &mut commons.canvas), std::mem::take(&mut self.had));
        pieces.retain(|piece| !had.contains(&piece.version));
        let (now, version) = (self.app.host.now().0, &self.app.assets.version);
        push_parts(
            frames,
            &format!(r#"{{"type":"hello","now":{now},"version":"{version}","parts":["#),
            &pieces,
        );
    }

    fn sight(&mut self, sight: &Sight, commons: &mut Commons, frames: &mut Frames) {
        let pieces = self.repaint(sight, &mut commons.canvas);
        if !pieces.is_empty() {
            push_parts(frames, r#"{"type":"parts","parts":["#, &pieces);
        }
    }

    fn update(&self, sight: &Sight, update: Update<'_>, commons: &mut Commons, frames: &mut Frames) {
        match update {
            Update::Notice(notice) => {
                let html =
                    notice.worded.get_or_init(|| json_string(&history::line(sight, &notice.line).0).into());
                frames.push_list(r#"{"type":"notice","html":"#, once(html), "}");
            }
            Update::Message(room, message) => {
                let reader = chat::Reader::of(sight, room, message);
                let frame = commons
                    .messages
                    .entry(stamp((std::ptr::from_ref(message), reader)))
                    .or_insert_with(|| {
                        let html = json_string(&chat::message(sight, room, message, reader).0);
                        format!(r#"{{"type":"message","room":{},"html":{html}}}"#, json_string(&room.0))
                            .into()
                    });
                frames.push_list("", once(&*frame), "");
            }
        }
    }
}

/// With `?resume`, the page first says the versions of the parts that it has.
pub(super) fn follow(
    call: &Call,
    uri: &Uri,
    upgrade: Upgrade,
    visit: Visit,
    layout: Layout,
) -> Result<Response, Problem> {
    let (app, around, game) =
        (call.app.clone(), ServerInfo::of(call), call.app.game(visit.game()?.id)?.clone());
    let encoder = move |said: &str| -> Box<dyn Encoder> {
        let had = said.split(' ').filter_map(|version| Version::from_str_radix(version, 16).ok()).collect();
        Box::new(PageEncoder { app, layout, game, around, had, painting: Painting::default() })
    };
    // A script cannot see pings, and needs to know that the line is alive.
    let pulse = |app: &App| format!(r#"{{"type":"pulse","now":{}}}"#, app.host.now().0);
    let manner =
        Manner { listens: uri.query() == Some("resume"), encoder: Box::new(encoder), pulse: Some(pulse) };
    socket::open(call, upgrade, visit, manner)
}

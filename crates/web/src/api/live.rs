//! Live updates as JSON.

use axum::response::Response;
use camarilla_engine::{RoomId, digest};
use camarilla_host::{self as host, Sight};
use schemars::JsonSchema;
use serde::Serialize;

use super::wire;
use crate::call::Call;
use crate::encoder::{Commons, Encoder, Frames};
use crate::problem::Problem;
use crate::socket::{self, Manner, Upgrade};

#[derive(Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Update {
    /// The caller's whole view, whenever it has changed.
    View {
        view: Box<wire::View>,
    },
    Notice {
        notice: wire::Notice,
    },
    /// A new message, or one whose text or reactions have changed.
    Message {
        room: RoomId,
        message: Box<wire::Message>,
    },
}

impl Update {
    fn frame(&self) -> String {
        serde_json::to_string(self).expect("an update is JSON")
    }
}

#[derive(Clone, Default)]
struct JsonEncoder {
    /// The hash of the last view sent.
    sent: [u8; 32],
}

impl Encoder for JsonEncoder {
    fn kind(&self) -> u64 {
        0
    }

    fn duplicate(&self) -> Box<dyn Encoder> {
        Box::new(self.clone())
    }

    fn greet(&mut self, sight: &Sight, commons: &mut Commons, frames: &mut Frames) {
        self.sight(sight, commons, frames);
    }

    fn sight(&mut self, sight: &Sight, _: &mut Commons, frames: &mut Frames) {
        let frame = Update::View { view: Box::new(wire::View::new(sight)) }.frame();
        let hash = digest(&[frame.as_bytes()]);
        if std::mem::replace(&mut self.sent, hash) != hash {
            frames.push(&frame);
        }
    }

    fn update(&self, sight: &Sight, update: host::Update<'_>, _: &mut Commons, frames: &mut Frames) {
        let update = match update {
            host::Update::Notice(notice) => Update::Notice { notice: wire::Notice::new(&notice.line, sight) },
            host::Update::Message(room, message) => {
                Update::Message { room: room.clone(), message: Box::new(wire::Message::new(message)) }
            }
        };
        frames.push(&update.frame());
    }
}

pub(super) async fn follow(call: Call, upgrade: Upgrade) -> Result<Response, Problem> {
    let manner =
        Manner { listens: false, encoder: Box::new(|_| Box::new(JsonEncoder::default())), pulse: None };
    socket::open(&call, upgrade, call.visit().await?, manner)
}

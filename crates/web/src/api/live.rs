//! Live updates as JSON.

use axum::response::Response;
use camarilla_engine::{RoomId, digest};
use camarilla_host::{Message, Sight, StoredNotice};
use schemars::JsonSchema;
use serde::Serialize;

use super::wire;
use crate::call::Call;
use crate::problem::Problem;
use crate::socket::{self, Encoder, Upgrade};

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
        message: wire::Message,
    },
}

impl Update {
    fn frame(&self) -> String {
        serde_json::to_string(self).expect("an update is JSON")
    }
}

#[derive(Default)]
struct JsonEncoder {
    /// The hash of the last view sent.
    sent: [u8; 32],
}

impl Encoder for JsonEncoder {
    fn sight(&mut self, _: Option<&Sight>, sight: &Sight) -> Option<String> {
        let frame = Update::View { view: Box::new(wire::View::new(sight)) }.frame();
        let hash = digest(&[frame.as_bytes()]);
        (std::mem::replace(&mut self.sent, hash) != hash).then_some(frame)
    }

    fn notice(&self, sight: &Sight, notice: &StoredNotice) -> String {
        Update::Notice { notice: wire::Notice::new(&notice.line, sight) }.frame()
    }

    fn message(&self, _: &Sight, room: &RoomId, message: &Message) -> String {
        Update::Message { room: room.clone(), message: wire::Message::new(message) }.frame()
    }
}

pub(super) async fn follow(call: Call, upgrade: Upgrade) -> Result<Response, Problem> {
    socket::open(&call, upgrade, call.visit().await?, JsonEncoder::default())
}

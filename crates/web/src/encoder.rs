//! Words a table's updates for one kind of client.

use std::collections::HashMap;

use axum::body::Bytes;
use camarilla_host::{Sight, Update};
use camarilla_page::Canvas;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

/// It remembers what its sockets have been sent.
pub(crate) trait Encoder: Send {
    /// Two of one kind word the same sight alike.
    fn kind(&self) -> u64;
    fn duplicate(&self) -> Box<dyn Encoder>;

    /// The first frame.
    fn greet(&mut self, sight: &Sight, commons: &mut Commons, frames: &mut Frames);
    /// Adds no frame if nothing that the client sees has changed.
    fn sight(&mut self, sight: &Sight, commons: &mut Commons, frames: &mut Frames);
    fn update(&self, sight: &Sight, update: Update<'_>, commons: &mut Commons, frames: &mut Frames);
}

/// What a table's encoders share, so that it is drawn and encoded once.
pub(crate) struct Commons {
    /// Its pieces are JSON strings.
    pub canvas: Canvas,
    /// This beat's messages, by their place and their reader's relation to them.
    pub messages: HashMap<u64, String>,
}

impl Default for Commons {
    fn default() -> Self {
        Self { canvas: Canvas::new(|markup| json_string(&markup)), messages: HashMap::new() }
    }
}

impl Commons {
    pub fn tidy(&mut self) {
        self.canvas.tidy();
        self.messages = HashMap::new();
    }
}

pub(crate) fn json_string(text: &str) -> String {
    // With room for its quotes to be escaped, so that it is not copied as it grows.
    let mut json = Vec::with_capacity(text.len() + text.len() / 4 + 8);
    serde_json::to_writer(&mut json, text).expect("a string is JSON");
    String::from_utf8(json).expect("JSON is UTF-8")
}

/// Text frames, as they go down the wire.
#[derive(Default)]
pub(crate) struct Frames(Vec<u8>);

impl Frames {
    /// Adds one frame, whose text is these joined.
    pub fn push(&mut self, texts: &[&str]) {
        let length: usize = texts.iter().map(|text| text.len()).sum();
        let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
        self.0.reserve(header.len(length as u64) + length);
        header.format(length as u64, &mut self.0).expect("memory can be written to");
        texts.iter().for_each(|text| self.0.extend_from_slice(text.as_bytes()));
    }
}

impl From<Frames> for Bytes {
    fn from(frames: Frames) -> Self {
        frames.0.into()
    }
}

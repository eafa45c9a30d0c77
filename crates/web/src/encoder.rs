//! Words a table's updates for one kind of client.

use std::collections::HashMap;
use std::sync::Arc;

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
    pub messages: HashMap<u64, Arc<String>>,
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

/// Text frames. What many pages share is copied in only as they are written.
#[derive(Default)]
pub(crate) struct Frames {
    own: Vec<u8>,
    /// Each with its place in `own`.
    shared: Vec<(usize, Arc<String>)>,
}

impl Frames {
    pub fn push(&mut self, text: &str) {
        self.push_list(text, [].iter(), "");
    }

    /// Adds one frame, with commas between its items.
    pub fn push_list<'a>(
        &mut self,
        opening: &str,
        items: impl Iterator<Item = &'a Arc<String>> + Clone,
        closing: &str,
    ) {
        let listed: usize = items.clone().map(|item| item.len() + 1).sum();
        let length = opening.len() + listed.saturating_sub(1) + closing.len();
        if self.is_empty() {
            (self.own, self.shared) = (Vec::with_capacity(384), Vec::with_capacity(32));
        }
        let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
        header.format(length as u64, &mut self.own).expect("memory can be written to");
        self.own.extend_from_slice(opening.as_bytes());
        for (place, item) in items.enumerate() {
            self.own.extend((place > 0).then_some(b','));
            self.shared.push((self.own.len(), item.clone()));
        }
        self.own.extend_from_slice(closing.as_bytes());
    }

    pub fn is_empty(&self) -> bool {
        self.own.is_empty()
    }

    /// As they go down the wire.
    pub fn to_bytes(&self) -> Vec<u8> {
        let shared: usize = self.shared.iter().map(|(_, text)| text.len()).sum();
        let (mut bytes, mut done) = (Vec::with_capacity(self.own.len() + shared), 0);
        for (place, text) in &self.shared {
            bytes.extend_from_slice(&self.own[std::mem::replace(&mut done, *place)..*place]);
            bytes.extend_from_slice(text.as_bytes());
        }
        bytes.extend_from_slice(&self.own[done..]);
        bytes
    }
}

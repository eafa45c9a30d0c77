//! How a table is laid out where there is no page for it, such as on a chat platform.

use crate::form::Answers;
use crate::{Game, Picture, Sentence, TABLE_ROOM, Tone};

/// What a chat platform shows of a game. The defaults are enough to play.
pub trait ChatLayout: Game {
    /// The first channel is where people join.
    fn categories() -> Vec<Category> {
        vec![Category::usual()]
    }

    /// What is kept on show, from a spectator's view.
    fn standing_messages(_view: &Self::View) -> Vec<StandingMessage> {
        Vec::new()
    }

    /// A player's own position, in a few lines.
    fn briefing(_view: &Self::View) -> Vec<Sentence> {
        Vec::new()
    }
}

/// A heading, and the public channels under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Category {
    pub title: &'static str,
    pub channels: Vec<Channel>,
    /// The [`Room::category`](crate::Room::category) of the rooms that come and go under this heading.
    pub gathers: Option<&'static str>,
}

impl Category {
    pub fn of(title: &'static str, channels: impl IntoIterator<Item = Channel>) -> Self {
        Self { title, channels: channels.into_iter().collect(), gathers: None }
    }

    pub fn gathering(title: &'static str, category: &'static str) -> Self {
        Self { title, channels: Vec::new(), gathers: Some(category) }
    }

    /// What a game has unless it says otherwise.
    pub fn usual() -> Self {
        let tones = &[Tone::Heading, Tone::News, Tone::Detail, Tone::Warning, Tone::Table];
        let talk = Channel::room("Table talk", TABLE_ROOM);
        Self::of("Table", [Channel::board("Lobby"), Channel::board("Chronicle").telling(tones), talk])
    }
}

/// Somewhere public, which is there from the lobby on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel {
    pub title: &'static str,
    /// The key of the room whose talk it holds.
    pub room: Option<&'static str>,
    /// The public notices that it holds. Those that no channel asks for go to the first.
    pub tones: &'static [Tone],
}

impl Channel {
    pub fn board(title: &'static str) -> Self {
        Self { title, room: None, tones: &[] }
    }

    pub fn room(title: &'static str, key: &'static str) -> Self {
        Self { room: Some(key), ..Self::board(title) }
    }

    #[must_use]
    pub fn telling(self, tones: &'static [Tone]) -> Self {
        Self { tones, ..self }
    }
}

/// A public message that is kept up to date.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StandingMessage {
    /// The title of its [`Channel`]. One that the layout lacks is added to the first category.
    pub channel: &'static str,
    pub key: String,
    pub heading: Sentence,
    pub lines: Vec<Sentence>,
    pub figure: Option<Figure>,
    pub approval: Option<Approval>,
    /// Whether it stays up, as a record, once the game no longer lists it.
    pub lasting: bool,
}

impl StandingMessage {
    pub fn new(channel: &'static str, key: impl Into<String>, heading: impl Into<Sentence>) -> Self {
        let (key, heading) = (key.into(), heading.into());
        Self { channel, key, heading, lines: Vec::new(), figure: None, approval: None, lasting: false }
    }

    #[must_use]
    pub fn saying(mut self, lines: impl IntoIterator<Item = Sentence>) -> Self {
        self.lines.extend(lines);
        self
    }

    #[must_use]
    pub fn drawing(self, key: impl Into<String>) -> Self {
        Self { figure: Some(Figure::Drawing(key.into())), ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Figure {
    /// The key of one of the same view's drawings.
    Drawing(String),
    Picture(Picture),
}

/// The requests that giving a standing message a thumbs-up, and taking it back, amount to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Approval {
    pub give: Answers,
    pub take_back: Answers,
}

//! How a table is laid out where there is no page for it, such as on a chat server.

use crate::form::Answers;
use crate::{Picture, Sentence, TABLE_ROOM, Tone};

/// A heading, and the public places under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wing {
    pub title: &'static str,
    pub places: Vec<Place>,
    /// The [`Room::wing`](crate::Room::wing) of the rooms that come and go under this heading.
    pub gathers: Option<&'static str>,
}

impl Wing {
    pub fn of(title: &'static str, places: impl IntoIterator<Item = Place>) -> Self {
        Self { title, places: places.into_iter().collect(), gathers: None }
    }

    pub fn gathering(title: &'static str, wing: &'static str) -> Self {
        Self { title, places: Vec::new(), gathers: Some(wing) }
    }

    /// What a game has unless it says otherwise.
    pub fn usual() -> Self {
        let tones = &[Tone::Heading, Tone::News, Tone::Detail, Tone::Warning, Tone::Table];
        let talk = Place::room("Table talk", TABLE_ROOM);
        Self::of("Table", [Place::board("Lobby"), Place::board("Chronicle").telling(tones), talk])
    }
}

/// Somewhere public, which is there from the lobby on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub title: &'static str,
    /// The key of the room whose talk it holds.
    pub room: Option<&'static str>,
    /// The public notices that it holds. Those that no place asks for go to the first.
    pub tones: &'static [Tone],
}

impl Place {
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
pub struct Placard {
    /// The title of its [`Place`]. One that the forum lacks is added to the first wing.
    pub place: &'static str,
    pub key: String,
    pub heading: Sentence,
    pub lines: Vec<Sentence>,
    pub figure: Option<Figure>,
    pub approval: Option<Approval>,
    /// Whether it stays up, as a record, once the game no longer lists it.
    pub lasting: bool,
}

impl Placard {
    pub fn new(place: &'static str, key: impl Into<String>, heading: impl Into<Sentence>) -> Self {
        let (key, heading) = (key.into(), heading.into());
        Self { place, key, heading, lines: Vec::new(), figure: None, approval: None, lasting: false }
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

/// The requests that giving a placard a thumbs-up, and taking it back, amount to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Approval {
    pub give: Answers,
    pub take_back: Answers,
}

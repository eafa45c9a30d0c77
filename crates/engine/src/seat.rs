//! Who is at the table, and who may know a thing.

use std::borrow::Cow;
use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub const MAX_SEATS: usize = 100;

/// A place at a table. It keeps its role and its rights whoever sits in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
pub struct Seat(u8);

impl Seat {
    const HIGHEST: u8 = 127;

    pub fn new(number: u64) -> Option<Self> {
        u8::try_from(number).ok().filter(|n| (1..=Self::HIGHEST).contains(n)).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// Every seat number, lowest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..=Self::HIGHEST).map(Self)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Reads `3` and `"3"` alike: forms and JSON object keys can only hold strings.
impl<'de> Deserialize<'de> for Seat {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Number;
        impl de::Visitor<'_> for Number {
            type Value = Seat;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a seat number")
            }

            fn visit_u64<E: de::Error>(self, n: u64) -> Result<Seat, E> {
                Seat::new(n).ok_or_else(|| E::invalid_value(de::Unexpected::Unsigned(n), &self))
            }

            fn visit_str<E: de::Error>(self, s: &str) -> Result<Seat, E> {
                s.parse()
                    .ok()
                    .and_then(Seat::new)
                    .ok_or_else(|| E::invalid_value(de::Unexpected::Str(s), &self))
            }
        }
        deserializer.deserialize_any(Number)
    }
}

/// A set of seats, which iterates in seat order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Seats(u128);

impl Seats {
    pub const NONE: Self = Self(0);

    pub fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    #[must_use]
    pub fn with(self, seat: Seat) -> Self {
        Self(self.0 | 1 << seat.0)
    }

    #[must_use]
    pub fn without(self, seat: Seat) -> Self {
        Self(self.0 & !(1 << seat.0))
    }

    pub fn insert(&mut self, seat: Seat) {
        *self = self.with(seat);
    }

    pub fn remove(&mut self, seat: Seat) {
        *self = self.without(seat);
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn first(self) -> Option<Seat> {
        (!self.is_empty()).then(|| Seat(self.0.trailing_zeros() as u8))
    }

    pub fn iter(mut self) -> impl Iterator<Item = Seat> + Clone {
        std::iter::from_fn(move || self.first().inspect(|&seat| self.remove(seat)))
    }

    #[must_use]
    pub fn filter(self, mut keep: impl FnMut(Seat) -> bool) -> Self {
        self.iter().filter(|&seat| keep(seat)).collect()
    }
}

impl From<Seat> for Seats {
    fn from(seat: Seat) -> Self {
        Self::NONE.with(seat)
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, Self::with)
    }
}

impl BitOr for Seats {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Seats {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Seats {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for Seats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Seat::number)).finish()
    }
}

impl Serialize for Seats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Seats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<Seat>::deserialize(deserializer)?.into_iter().collect())
    }
}

impl JsonSchema for Seats {
    fn schema_name() -> Cow<'static, str> {
        "Seats".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "array", "uniqueItems": true, "items": generator.subschema_for::<Seat>() })
    }
}

/// One capacity in which somebody looks at a table or acts on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Viewer {
    Spectator,
    /// Has the controls, and knows what a spectator knows.
    Host,
    GameMaster,
    Seat(Seat),
}

impl Viewer {
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Seat(seat) => Some(seat),
            _ => None,
        }
    }
}

/// Everything that one credential amounts to at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Caller {
    Spectator,
    Player(Seat),
    Host(Option<Seat>),
    /// The game master who opened the table.
    GameMaster,
    /// A further game master, by number. To the game they are all one.
    Facilitator(u8),
    /// Has lent this seat, and watches until they take it back.
    Lender(Seat),
}

impl Caller {
    pub fn is_game_master(self) -> bool {
        self.viewer() == Viewer::GameMaster
    }

    pub fn seat(self) -> Option<Seat> {
        self.viewer().seat()
    }

    /// The capacity that decides what this caller may know.
    pub fn viewer(self) -> Viewer {
        match self {
            Self::Spectator | Self::Lender(_) => Viewer::Spectator,
            Self::Player(seat) | Self::Host(Some(seat)) => Viewer::Seat(seat),
            Self::Host(None) => Viewer::Host,
            Self::GameMaster | Self::Facilitator(_) => Viewer::GameMaster,
        }
    }

    /// The capacity in which this caller uses the table's controls, if they have them.
    pub fn controller(self) -> Option<Viewer> {
        match self {
            Self::Host(_) => Some(Viewer::Host),
            Self::GameMaster | Self::Facilitator(_) => Some(Viewer::GameMaster),
            Self::Spectator | Self::Player(_) | Self::Lender(_) => None,
        }
    }
}

/// Who made a log entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    Clock,
    #[serde(untagged)]
    Person(Viewer),
}

impl From<Seat> for Actor {
    fn from(seat: Seat) -> Self {
        Self::Person(Viewer::Seat(seat))
    }
}

/// Who may know something. A game master is in every audience.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    Everyone,
    Only(Seats),
}

impl Audience {
    pub const GAME_MASTER: Self = Self::Only(Seats::NONE);

    pub fn includes(self, viewer: Viewer) -> bool {
        match (self, viewer) {
            (Self::Everyone, _) | (_, Viewer::GameMaster) => true,
            (Self::Only(seats), Viewer::Seat(seat)) => seats.contains(seat),
            (Self::Only(_), Viewer::Spectator | Viewer::Host) => false,
        }
    }
}

impl From<Seat> for Audience {
    fn from(seat: Seat) -> Self {
        Self::Only(seat.into())
    }
}

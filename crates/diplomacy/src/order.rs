//! Orders, and the one exact way to write each. [`crate::typed`] reads the many other ways.

use std::fmt;
use std::str::FromStr;

use crate::stored_as_text;
use crate::{Kind, Piece, Place, Province};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Order {
    pub piece: Piece,
    pub command: Command,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Command {
    Hold,
    Move {
        to: Place,
        by_convoy: bool,
    },
    /// With no `to`, the support is for holding.
    Support {
        of: Piece,
        to: Option<Place>,
    },
    Convoy {
        from: Province,
        to: Province,
    },
    Retreat {
        to: Place,
    },
    Disband,
    Build,
}

impl Piece {
    pub fn order(self, command: Command) -> Order {
        Order { piece: self, command }
    }
}

impl Order {
    pub fn province(self) -> Province {
        self.piece.province()
    }

    /// Where the unit itself means to go.
    pub fn destination(self) -> Option<Place> {
        match self.command {
            Command::Move { to, .. } | Command::Retreat { to } => Some(to),
            _ => None,
        }
    }

    /// The move that this order helps, from and to.
    pub fn helps(self) -> Option<(Province, Province)> {
        match self.command {
            Command::Support { of, to: Some(to) } => Some((of.province(), to.province)),
            Command::Convoy { from, to } => Some((from, to)),
            _ => None,
        }
    }

    /// Every province that it names.
    pub fn provinces(self) -> impl Iterator<Item = Province> {
        let (first, second) = match self.command {
            Command::Move { to, .. } | Command::Retreat { to } => (Some(to.province), None),
            Command::Support { of, to } => (Some(of.province()), to.map(|to| to.province)),
            Command::Convoy { from, to } => (Some(from), Some(to)),
            Command::Hold | Command::Disband | Command::Build => (None, None),
        };
        [Some(self.province()), first, second].into_iter().flatten()
    }

    /// Whether this support or convoy fits the order of the unit that it is meant for.
    pub fn matches(self, helped: Self) -> bool {
        match (self.command, helped.command) {
            (Command::Support { to: None, .. }, command) => !matches!(command, Command::Move { .. }),
            (Command::Support { to: Some(meant), .. }, Command::Move { to, .. }) => {
                meant.province == to.province && meant.coast.is_none_or(|coast| Some(coast) == to.coast)
            }
            (Command::Convoy { to: meant, .. }, Command::Move { to, .. }) => meant == to.province,
            _ => false,
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.piece)?;
        match self.command {
            Command::Hold => f.write_str("H"),
            Command::Move { to, by_convoy } => write!(f, "- {to}{}", if by_convoy { " VIA" } else { "" }),
            Command::Support { of, to: None } => write!(f, "S {of}"),
            Command::Support { of, to: Some(to) } => write!(f, "S {of} - {to}"),
            Command::Convoy { from, to } => write!(f, "C A {from} - {to}"),
            Command::Retreat { to } => write!(f, "R {to}"),
            Command::Disband => f.write_str("D"),
            Command::Build => f.write_str("B"),
        }
    }
}

impl FromStr for Order {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let unread = || format!("“{}” is not an order such as A PAR - BUR", crate::words::brief(text));
        let piece = |letter: &str, place: &str| {
            let kind = Kind::BOTH.into_iter().find(|kind| kind.letter() == letter).ok_or_else(unread)?;
            place.parse::<Place>().map(|place| kind.at(place))
        };
        let words: Vec<&str> = text.split(' ').collect();
        let [letter, place, rest @ ..] = &words[..] else { return Err(unread()) };
        let command = match *rest {
            ["H"] => Command::Hold,
            ["-", to] => Command::Move { to: to.parse()?, by_convoy: false },
            ["-", to, "VIA"] => Command::Move { to: to.parse()?, by_convoy: true },
            ["S", letter, at] => Command::Support { of: piece(letter, at)?, to: None },
            ["S", letter, at, "-", to] => Command::Support { of: piece(letter, at)?, to: Some(to.parse()?) },
            ["C", letter, at, "-", to] => {
                Command::Convoy { from: piece(letter, at)?.province(), to: to.parse::<Place>()?.province }
            }
            ["R", to] => Command::Retreat { to: to.parse()? },
            ["D"] => Command::Disband,
            ["B"] => Command::Build,
            _ => return Err(unread()),
        };
        Ok(piece(letter, place)?.order(command))
    }
}

stored_as_text!(Order, "OrderCode", "An order, such as A PAR - BUR or F NTH C A LON - BEL.");

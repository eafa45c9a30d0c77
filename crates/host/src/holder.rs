use camarilla_engine::{Caller, Refusal, Seat};

/// Who a credential, a message or a note belongs to at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Holder {
    /// The host or the game master.
    Host,
    Seat(Seat),
}

impl Holder {
    /// A host who plays speaks, reads and takes notes as their seat.
    pub fn of(caller: Caller) -> Option<Self> {
        caller.seat().map(Self::Seat).or(caller.controller().map(|_| Self::Host))
    }

    pub fn required(caller: Caller) -> Result<Self, Refusal> {
        Self::of(caller).ok_or_else(Refusal::no_seat)
    }

    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Host => None,
            Self::Seat(seat) => Some(seat),
        }
    }

    pub(crate) fn stored(self) -> i64 {
        self.seat().map_or(0, |seat| seat.number().into())
    }

    pub(crate) fn from_stored(number: i64) -> Self {
        u64::try_from(number).ok().and_then(Seat::new).map_or(Self::Host, Self::Seat)
    }
}

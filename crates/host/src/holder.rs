use camarilla_engine::{Caller, HostRole, Refusal, Seat};
use camarilla_store::UNSEATED;
use serde::{Deserialize, Serialize};

/// What further game masters and lenders are stored above.
const FACILITATORS: i64 = 200;
const LENDERS: i64 = 500;

/// Who a credential, a message or a note belongs to at a table. A credential that holds several
/// is taken for the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    /// The host, or the game master who opened the table.
    Host,
    Facilitator(u8),
    Seat(Seat),
    /// The seat's own player, while it is on loan.
    Lender(Seat),
    /// Whoever had this seat in the lobby of an anonymous game, as the author of what they said there.
    Unseated(Seat),
}

impl Holder {
    /// A host who plays speaks, reads and takes notes as their seat.
    pub fn of(caller: Caller) -> Option<Self> {
        match caller {
            Caller::Spectator => None,
            Caller::Player(seat) | Caller::Host(Some(seat)) => Some(Self::Seat(seat)),
            Caller::Host(None) | Caller::GameMaster => Some(Self::Host),
            Caller::Facilitator(number) => Some(Self::Facilitator(number)),
            Caller::Lender(seat) => Some(Self::Lender(seat)),
        }
    }

    pub fn required(caller: Caller) -> Result<Self, Refusal> {
        Self::of(caller).ok_or_else(Refusal::no_seat)
    }

    pub(crate) fn caller(self, host: HostRole) -> Caller {
        match self {
            Self::Host => host.caller(),
            Self::Facilitator(number) => Caller::Facilitator(number),
            Self::Seat(seat) => Caller::Player(seat),
            Self::Lender(seat) => Caller::Lender(seat),
            Self::Unseated(_) => Caller::Spectator,
        }
    }

    /// The seat that they sit in.
    pub fn seat(self) -> Option<Seat> {
        let Self::Seat(seat) = self else { return None };
        Some(seat)
    }

    pub(crate) fn stored(self) -> i64 {
        match self {
            Self::Host => 0,
            Self::Seat(seat) => seat.number().into(),
            Self::Facilitator(number) => FACILITATORS + i64::from(number),
            Self::Unseated(seat) => UNSEATED + i64::from(seat.number()),
            Self::Lender(seat) => LENDERS + i64::from(seat.number()),
        }
    }

    pub(crate) fn from_stored(number: i64) -> Self {
        let seat = |number: i64| u64::try_from(number).ok().and_then(Seat::new);
        (seat(number).map(Self::Seat))
            .or(u8::try_from(number - FACILITATORS).ok().map(Self::Facilitator))
            .or(seat(number - LENDERS).map(Self::Lender))
            .or(seat(number - UNSEATED).map(Self::Unseated))
            .unwrap_or(Self::Host)
    }
}

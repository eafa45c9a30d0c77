//! Claims, invitations and game masters.

use camarilla_engine::{Names, Seat, Seats};
use camarilla_host::{self as host, Aim, ClaimSight, InvitationSight, Offer, Sight};
use schemars::JsonSchema;
use serde::Serialize;

use super::time::Time;

#[derive(Serialize, JsonSchema)]
pub(in crate::api) struct Claim {
    id: String,
    /// Four digits, by which its claimant can tell the others which claim is theirs.
    code: String,
    /// `seat`, `controls`, `open_seat` or `takeover`.
    kind: &'static str,
    /// The seat that is claimed, or that of the player who offers to be the host.
    seat: Option<Seat>,
    text: String,
    /// `open`, `granted`, `denied`, `withdrawn` or `lapsed`.
    status: &'static str,
    /// Empty for the controls of an anonymous game.
    vouched: Seats,
    /// How many have vouched.
    vouches: usize,
    /// How many players must vouch, unless one person's word decides it.
    needed: usize,
    /// The players' word does not grant it before this.
    not_before: Time,
    lapses: Time,
}

impl Claim {
    pub fn new(claim: &ClaimSight, names: &dyn Names) -> Self {
        Self {
            id: claim.id.to_string(),
            code: claim.code.clone(),
            kind: match claim.aim {
                Aim::Seat(_) => "seat",
                Aim::Controls | Aim::Facilitator(_) => "controls",
                Aim::OpenSeat { .. } => "open_seat",
                Aim::Takeover(_) => "takeover",
            },
            seat: claim.aim.seat(),
            text: claim.words.spell(names),
            status: claim.status(),
            vouched: claim.vouched,
            vouches: claim.vouches,
            needed: claim.needed,
            not_before: claim.not_before.into(),
            lapses: claim.lapses.into(),
        }
    }
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "OpenInvitation")]
pub(super) struct Invitation {
    id: String,
    /// `seat`, `loan` or `game_master`.
    kind: &'static str,
    seat: Option<Seat>,
}

impl Invitation {
    pub fn new(&InvitationSight { id, offer }: &InvitationSight) -> Self {
        let (kind, seat) = match offer {
            Offer::Seat(seat) => ("seat", Some(seat)),
            Offer::Loan(seat) => ("loan", Some(seat)),
            Offer::GameMaster => ("game_master", None),
        };
        Self { id: id.to_string(), kind, seat }
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct GameMaster {
    /// What `remove_game_master` names.
    id: String,
    name: Option<String>,
    you: bool,
}

impl GameMaster {
    pub fn new(one: &host::GameMaster, sight: &Sight) -> Self {
        Self {
            id: one.number.to_string(),
            name: one.name.clone(),
            you: host::Holder::of(sight.caller) == Some(one.holder),
        }
    }
}

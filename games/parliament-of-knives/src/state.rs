//! The whole game, secrets and all, and the ways to look things up in it.

use std::collections::BTreeMap;
use std::sync::Arc;

use camarilla_engine::{
    Audience, Context, Moment, Refusal, Seat, Seats, Sentence, Shared, Text, Viewer, Word,
};
use serde::{Deserialize, Serialize};

use crate::admin_log::AdminEntry;
use crate::amendment::{RuledOut, StatCorrection};
use crate::annals::Happening;
use crate::attendance::Attendance;
use crate::ballot::{Ballots, Intelligence};
use crate::calendar::{Held, Sitting};
use crate::character::Sheet;
use crate::conspiracy::Plot;
use crate::duel::Duel;
use crate::ending::Ending;
use crate::ids::place;
use crate::limits::Piles;
use crate::meeting::Meeting;
use crate::nation::{Map, Nation};
use crate::news::Story;
use crate::party::{Charter, Membership, PartyVote};
use crate::petition::Petition;
use crate::position::Origin;
use crate::prestige::LedgerLine;
use crate::proposal::Offer;
use crate::schism::Schism;
use crate::words::Words;
use crate::{Character, CharacterId, Event, Options, Party, PartyId, Proposal, Stage, Stats};

pub(crate) type Decided = Result<Vec<Event>, Refusal>;
pub(crate) type Allowed = Result<(), Refusal>;

/// What grows week by week is shared, so that the state stays cheap to copy.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parliament {
    pub(crate) options: Arc<Options>,
    pub(crate) facilitated: bool,
    pub(crate) seats: Seats,
    pub(crate) attendance: Attendance,
    /// 0 in the recess.
    pub(crate) week: u32,
    pub(crate) stage: Stage,
    pub(crate) ends: Moment,
    pub(crate) ending: Option<Ending>,
    /// `None` unless the game began from a given position (P41).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) origin: Option<Arc<Origin>>,

    pub(crate) nation: Shared<Nation>,
    pub(crate) stats: Stats,
    pub(crate) stat_corrections: Shared<Vec<StatCorrection>>,
    /// One for each week in which the map changed.
    pub(crate) maps: Shared<Vec<Map>>,
    /// The nation came from a file whose map was a picture, and nobody has uploaded one since.
    pub(crate) lacks_picture: bool,
    pub(crate) principles: Option<Text>,
    pub(crate) news: Shared<Vec<Story>>,
    pub(crate) annals: Shared<Vec<Happening>>,
    /// Hooks for news to come.
    pub(crate) hooks: Shared<Vec<Words>>,
    /// Where this game starts in each list of phrases, so that two games read differently.
    pub(crate) ink: u32,
    pub(crate) admin_log: Vec<(Audience, Shared<AdminEntry>)>,

    /// Everyone who has ever sat, in order of id.
    pub(crate) characters: Vec<Character>,
    pub(crate) ledgers: BTreeMap<CharacterId, Shared<Vec<LedgerLine>>>,
    pub(crate) petitions: Vec<Petition>,
    /// Characters that were sent back, for their authors to mend.
    pub(crate) returned: BTreeMap<Seat, Sheet>,
    /// The same for parties and Schisms.
    pub(crate) returned_charters: BTreeMap<Seat, Charter>,

    /// Every party there has ever been, in order of id.
    pub(crate) parties: Vec<Party>,
    /// What each character who is gone would return to.
    pub(crate) last_memberships: BTreeMap<CharacterId, Membership>,
    pub(crate) applications: BTreeMap<CharacterId, PartyId>,
    /// Who has been turned away or expelled this week, and by which party.
    pub(crate) snubs: Vec<(CharacterId, PartyId)>,
    pub(crate) party_votes: Vec<PartyVote>,
    pub(crate) schisms: Vec<Schism>,

    /// This week's, earliest first.
    pub(crate) proposals: Vec<Shared<Proposal>>,
    /// How many there have ever been.
    pub(crate) tabled: u32,
    pub(crate) offers: Vec<Offer>,
    pub(crate) ruled_out: Shared<Vec<RuledOut>>,
    /// By week.
    pub(crate) ballots: BTreeMap<u32, Arc<Ballots>>,
    /// Those that were voided after the vote, by week.
    pub(crate) void_ballots: BTreeMap<u32, Arc<Ballots>>,
    pub(crate) intelligence: Vec<Intelligence>,
    pub(crate) held: Option<Shared<Held>>,
    pub(crate) sittings: Shared<Vec<Sitting>>,

    pub(crate) plots: Vec<Arc<Plot>>,
    pub(crate) duels: Vec<Shared<Duel>>,
    pub(crate) meetings: Vec<Meeting>,
    pub(crate) piles: Arc<Piles>,
}

pub(crate) use camarilla_engine::ensure;

pub(crate) fn one(event: impl Into<Event>) -> Decided {
    Ok(vec![event.into()])
}

/// An event that revision 2 brought in. An entry of revision 1 is decided again without it.
pub(crate) fn since_revision_2<T>(cx: &Context<'_>, addition: T) -> Option<T> {
    (cx.revision >= 2).then_some(addition)
}

impl Parliament {
    pub(crate) fn character(&self, id: CharacterId) -> Result<&Character, Refusal> {
        let missing = || Refusal::illegal("no_such_character", format!("There is no character {id}."));
        self.characters.get(place(id.0)).ok_or_else(missing)
    }

    pub(crate) fn change_character(&mut self, id: CharacterId, change: impl FnOnce(&mut Character)) {
        if let Some(character) = self.characters.get_mut(place(id.0)) {
            change(character);
        }
    }

    /// The characters who are not gone.
    pub(crate) fn present(&self) -> impl Iterator<Item = &Character> + Clone {
        self.characters.iter().filter(|character| character.is_present())
    }

    pub(crate) fn character_at(&self, seat: Seat) -> Option<&Character> {
        self.present().find(|character| character.seat == seat)
    }

    pub(crate) fn name_of(&self, id: CharacterId) -> Option<Text> {
        self.characters.get(place(id.0)).map(|character| character.name)
    }

    pub(crate) fn name(&self, id: CharacterId) -> Sentence {
        self.name_of(id).map(|name| Word::Name(name).into()).unwrap_or_default()
    }

    pub(crate) fn party_name(&self, id: PartyId) -> Sentence {
        self.parties.get(place(id.0)).map(|party| Word::Name(party.name).into()).unwrap_or_default()
    }

    pub(crate) fn seats_of(&self, ids: impl IntoIterator<Item = CharacterId>) -> Seats {
        ids.into_iter()
            .filter_map(|id| self.characters.get(place(id.0)))
            .map(|character| character.seat)
            .collect()
    }

    pub(crate) fn audience(&self, ids: impl IntoIterator<Item = CharacterId>) -> Audience {
        Audience::Only(self.seats_of(ids))
    }

    pub(crate) fn player(actor: Viewer) -> Result<Seat, Refusal> {
        actor.seat().ok_or_else(|| Refusal::forbidden("not_allowed", "Only a seated player can do that."))
    }

    pub(crate) fn facilitator(actor: Viewer) -> Allowed {
        let refusal = || Refusal::forbidden("not_allowed", "Only a facilitator can do that (P4).");
        (actor == Viewer::GameMaster).then_some(()).ok_or_else(refusal)
    }

    /// What needs no secret and gives no advantage falls to the host where there is no facilitator.
    pub(crate) fn steward(actor: Viewer) -> Allowed {
        let refusal =
            || Refusal::forbidden("not_allowed", "Only a facilitator or the host can do that (P4).");
        matches!(actor, Viewer::GameMaster | Viewer::Host).then_some(()).ok_or_else(refusal)
    }
}

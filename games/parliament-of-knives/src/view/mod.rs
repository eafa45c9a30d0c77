//! What one viewer knows.

mod press;
mod records;

use std::collections::BTreeMap;
use std::sync::Arc;

use camarilla_engine::{Prose, Seat, Sentence, Shared, Show, Text, Viewer, Word};
use schemars::JsonSchema;
use serde::Serialize;

pub use self::press::{Held, Map, Nation, Region, Sample, Story};
pub use self::records::{
    AdminEntry, Biography, Character, Duel, Intelligence, LedgerLine, Meeting, Offer, Party, PartyVote,
    Petition, Plea, Proposal, RuledOut, Schism, Sitting,
};
use crate::amendment::StatCorrection;
use crate::annals::Happening;
use crate::ballot::{self, Backing, Ballots, Tally, Votes};
use crate::conspiracy::{self, Method, Plot, Progress, Reckoning};
use crate::ending::Ending;
use crate::ids::place;
use crate::party::{Charter, Matter};
use crate::position::Origin;
use crate::{CharacterId, Parliament, PartyId, PlotId, Stage, Stats, biography};

/// From `petitions` on, each field holds only what the viewer is party to. A facilitator is party
/// to everything, and so is everyone once the game is over.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "ParliamentView")]
pub struct View {
    pub seat: Option<Seat>,
    /// The viewer's present character.
    pub me: Option<CharacterId>,
    pub facilitated: bool,
    /// 0 in the recess.
    pub week: u32,
    pub last_week: Option<u32>,
    /// Null unless the game began from a given position.
    pub origin: Option<Arc<Origin>>,
    pub stage: Stage,
    pub results_held: bool,
    pub ending: Option<Ending>,
    pub nation: Arc<Nation>,
    pub stats: Stats,
    /// Oldest first.
    pub stat_corrections: Arc<Vec<StatCorrection>>,
    /// One for each week in which the map changed.
    pub maps: Arc<Vec<Map>>,
    /// The nation came from a file whose map was a picture, and nobody has uploaded one since.
    pub lacks_picture: bool,
    /// Null for the usual ones.
    pub principles: Option<Text>,
    /// Everyone who has ever sat.
    pub characters: Vec<Character>,
    /// Every party there has ever been.
    pub parties: Vec<Party>,
    /// This week's, earliest first.
    pub proposals: Vec<Arc<Proposal>>,
    pub ruled_out: Arc<Vec<RuledOut>>,
    pub sittings: Arc<Vec<Sitting>>,
    /// Who came and went, and what became of the parties.
    pub annals: Arc<Vec<Happening>>,
    pub news: Arc<Vec<Story>>,
    pub duels: Vec<Arc<Duel>>,

    pub petitions: Vec<Petition>,
    /// The viewer's character as it was when the facilitator sent it back.
    pub returned: Option<crate::character::Sheet>,
    /// The same for a party or a Schism.
    pub returned_charter: Option<Charter>,
    /// The whole of each biography that has a secret answer.
    pub secret_biographies: BTreeMap<CharacterId, biography::Biography>,
    pub applications: BTreeMap<CharacterId, PartyId>,
    pub party_votes: Vec<PartyVote>,
    pub schisms: Vec<Schism>,
    pub offers: Vec<Offer>,
    /// By week, then by character.
    pub ballots: BTreeMap<u32, Arc<Ballots>>,
    /// The same for those that were voided after the vote, and count for nothing.
    pub void_ballots: BTreeMap<u32, Arc<Ballots>>,
    pub intelligence: Vec<Intelligence>,
    pub ledgers: BTreeMap<CharacterId, Arc<Vec<LedgerLine>>>,
    pub plots: Vec<PlotView>,
    pub invitations: Vec<Invitation>,
    pub meetings: Vec<Meeting>,
    pub admin_log: Vec<Arc<AdminEntry>>,
    /// Hooks for news to come. With a facilitator, they are the facilitator's secret.
    pub hooks: Arc<Vec<Prose>>,
    pub desk: Option<Desk>,
}

#[derive(Clone, Debug, Hash, Serialize, JsonSchema)]
pub struct PlotView {
    pub id: PlotId,
    pub week: u32,
    pub target: CharacterId,
    pub method: Method,
    pub progress: Progress,
    /// In the order of their pledges. The target is not told what they pledged or burned.
    pub members: Vec<Plotter>,
    pub invited: Vec<CharacterId>,
    /// While it is brewing.
    pub reckoning: Option<Reckoning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Plotter {
    pub character: CharacterId,
    pub pledge: u32,
    pub burned: u32,
}

/// All that somebody who has not joined a plot is told.
#[derive(Clone, Copy, Debug, Hash, Serialize, JsonSchema)]
pub struct Invitation {
    pub plot: PlotId,
    pub from: CharacterId,
    pub target: CharacterId,
    pub method: Method,
}

/// A facilitator's.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Desk {
    pub yet_to_vote: Vec<CharacterId>,
    /// The count as it stands. It rolls nothing.
    pub preview: Tally,
    pub held: Option<Arc<Held>>,
}

impl View {
    pub(crate) fn new(game: &Parliament, viewer: Viewer) -> Self {
        let (seat, facilitator) = (viewer.seat(), viewer == Viewer::GameMaster);
        let (sees_all, me) =
            (facilitator || game.ending.is_some(), seat.and_then(|seat| game.character_at(seat)));
        // A player remembers what their earlier characters knew.
        let is_own = |id: CharacterId| {
            sees_all || game.character(id).is_ok_and(|character| Some(character.seat) == seat)
        };
        let in_party = |party: PartyId| sees_all || me.is_some_and(|me| me.party() == Some(party));
        let own_ids: Vec<_> = game.characters.iter().map(|one| one.id).filter(|&id| is_own(id)).collect();
        let own_ballots = |(&week, ballots): (&u32, &Arc<Ballots>)| {
            let mut own = Ballots::new();
            own.extend(own_ids.iter().filter_map(|&id| Some((id, ballots.get(&id)?.clone()))));
            (!own.is_empty()).then(|| (week, Arc::new(own)))
        };
        let plot = |plot: &Arc<Plot>| {
            let inside = sees_all || plot.members.iter().any(|member| is_own(member.character));
            let known = sees_all || (plot.progress != Progress::Abandoned && plot.in_the_room().any(is_own));
            let member = |member: &conspiracy::Plotter| {
                let (pledge, burned) = if inside { (member.pledge, member.burned) } else { (0, 0) };
                Plotter { character: member.character, pledge, burned }
            };
            known.then(|| PlotView {
                id: plot.id,
                week: plot.week,
                target: plot.target,
                method: plot.method,
                progress: plot.progress,
                members: plot.members.iter().map(member).collect(),
                invited: plot
                    .invited
                    .iter()
                    .map(|&(invited, _)| invited)
                    .filter(|_| plot.is_brewing())
                    .collect(),
                reckoning: plot.is_brewing().then(|| game.reckon(plot)),
            })
        };
        let invitation = |(plot, from): (&Plot, CharacterId)| Invitation {
            plot: plot.id,
            from,
            target: plot.target,
            method: plot.method,
        };
        Self {
            seat,
            me: me.map(|me| me.id),
            facilitated: game.facilitated,
            week: game.week,
            last_week: game.options.last_week(),
            origin: game.origin.clone(),
            stage: game.stage,
            results_held: game.held.is_some(),
            ending: game.ending.clone(),
            nation: game.nation.view(),
            stats: game.stats,
            stat_corrections: game.stat_corrections.view(),
            lacks_picture: game.lacks_picture,
            maps: game.maps.view(),
            principles: game.principles,
            characters: game.characters.show(),
            parties: game.parties.show(),
            proposals: game.proposals.iter().map(Shared::view).collect(),
            ruled_out: game.ruled_out.view(),
            sittings: game.sittings.view(),
            annals: game.annals.view(),
            news: game.news.view(),
            duels: game.duels.iter().map(Shared::view).collect(),

            returned: seat.and_then(|seat| game.returned.get(&seat)).copied(),
            returned_charter: seat.and_then(|seat| game.returned_charters.get(&seat)).copied(),
            secret_biographies: own_ids
                .iter()
                .filter_map(|&id| {
                    Some((id, game.character(id).ok()?.biography.filter(|whole| !whole.secret.is_empty())?))
                })
                .collect(),
            petitions: only(&game.petitions, |petition| facilitator || Some(petition.seat) == seat),
            applications: game
                .applications
                .iter()
                .filter(|&(&id, &party)| is_own(id) || in_party(party))
                .map(|(&id, &party)| (id, party))
                .collect(),
            party_votes: only(&game.party_votes, |vote| {
                in_party(vote.party) || matches!(vote.matter, Matter::Merge(other) if in_party(other))
            }),
            schisms: only(&game.schisms, |schism| schism.in_the_know().any(is_own)),
            offers: only(&game.offers, |offer| offer.bill.proposers().any(is_own)),
            ballots: game.ballots.iter().filter_map(own_ballots).collect(),
            void_ballots: game.void_ballots.iter().filter_map(own_ballots).collect(),
            intelligence: only(&game.intelligence, |learned| is_own(learned.rascal)),
            ledgers: own_ids.iter().filter_map(|&id| Some((id, game.ledgers.get(&id)?.view()))).collect(),
            plots: game.plots.iter().filter_map(plot).collect(),
            invitations: me.iter().flat_map(|me| game.invitations(me.id)).map(invitation).collect(),
            // Meetings are part of the chat, which stays private after the end.
            meetings: only(&game.meetings, |meeting| meeting.audience().includes(viewer)),
            admin_log: game
                .admin_log
                .iter()
                .filter(|(audience, _)| sees_all || audience.includes(viewer))
                .map(|(_, entry)| entry.view())
                .collect(),
            hooks: if sees_all || !game.facilitated { game.hooks.view() } else { Arc::default() },
            desk: facilitator.then(|| Desk {
                yet_to_vote: game.yet_to_vote().map(|character| character.id).collect(),
                preview: game.tally(),
                held: game.held.as_ref().map(Shared::view),
            }),
        }
    }

    /// Every id in a view is that of a character in it.
    pub fn character(&self, id: CharacterId) -> &Character {
        &self.characters[place(id.0)]
    }

    pub fn party(&self, id: PartyId) -> &Party {
        &self.parties[place(id.0)]
    }

    pub fn own_character(&self) -> Option<&Character> {
        self.me.map(|id| self.character(id))
    }

    pub fn name(&self, id: CharacterId) -> Sentence {
        Word::Name(self.character(id).name).into()
    }

    /// What a ballot backed, given that week's proposals.
    pub(crate) fn backings<'a>(
        &'a self,
        votes: &Votes,
        proposals: impl Iterator<Item = &'a Proposal>,
    ) -> Vec<Backing> {
        let backing = |(Proposal { id, bill, .. }, ruled_out): (&Proposal, bool)| {
            Some(Backing {
                points: *votes.get(id)?,
                title: bill.title,
                lead: self.character(bill.lead).name,
                ruled_out,
            })
        };
        let ruled_out = self.ruled_out.iter().map(|one| (&one.proposal, true));
        proposals.map(|proposal| (proposal, false)).chain(ruled_out).filter_map(backing).collect()
    }

    /// The same in words.
    pub fn describe<'a>(&'a self, votes: &Votes, proposals: impl Iterator<Item = &'a Proposal>) -> Sentence {
        ballot::describe(&self.backings(votes, proposals))
    }

    /// The week that follows the recess.
    pub fn first_week(&self) -> u32 {
        self.origin.as_ref().map_or(1, |origin| origin.week)
    }

    /// The recess, and each week whose results are out.
    pub fn past_weeks(&self) -> impl Iterator<Item = u32> {
        [0].into_iter().chain(self.sittings.iter().map(|sitting| sitting.week))
    }

    /// The stats as a week left them, corrections included. For this week, as they stand.
    pub fn stats_after(&self, week: u32) -> Stats {
        let counted = self.sittings.iter().rfind(|sitting| sitting.week <= week);
        let (last_count, mut stats) = counted
            .map_or((0, self.origin.as_ref().map_or(Stats::START, |origin| origin.stats)), |sitting| {
                (sitting.week, sitting.enactment.after)
            });
        let since =
            self.stat_corrections.iter().filter(|one| one.after_week == last_count && one.week <= week);
        since.for_each(|one| stats[one.stat] = one.to);
        stats
    }

    /// The characters who are not gone, the most prestigious first.
    pub fn ranking(&self) -> Vec<&Character> {
        let mut present: Vec<_> = self.characters.iter().filter(|character| character.is_present()).collect();
        present.sort_by_key(|character| std::cmp::Reverse(character.prestige));
        present
    }

    pub fn members(&self, party: PartyId) -> impl Iterator<Item = &Character> + Clone {
        self.characters.iter().filter(move |character| character.party() == Some(party))
    }

    pub fn standing_parties(&self) -> impl Iterator<Item = &Party> {
        self.parties.iter().filter(|party| self.members(party.id).next().is_some())
    }

    pub fn map_in(&self, week: u32) -> Option<&Map> {
        self.maps.iter().rfind(|map| map.week <= week)
    }

    pub fn regions(&self) -> &[Region] {
        self.map_in(self.week).map_or(&[], |map| &map.regions)
    }

    pub fn stories_of(&self, week: u32) -> impl Iterator<Item = &Story> + Clone {
        self.news.iter().filter(move |story| story.week == week && !story.spiked)
    }
}

fn only<T: Show>(all: &[T], known: impl Fn(&T) -> bool) -> Vec<T::View> {
    all.iter().filter(|item| known(item)).map(T::show).collect()
}

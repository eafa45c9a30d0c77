//! What befalls one character or player, told to them.

use camarilla_engine::{PersonalNews, Seats, Sentence, Show, say};

use crate::admin_log::{Deed, Logged};
use crate::calendar::CalendarEvent;
use crate::character::CharacterEvent;
use crate::conspiracy::{PlotEvent, Step};
use crate::duel::{DuelEvent, Pass};
use crate::lapse::Lapse;
use crate::party::PartyEvent;
use crate::petition::PetitionEvent;
use crate::proposal::{ENDORSEMENTS, Offer, ProposalEvent};
use crate::schism::SchismEvent;
use crate::{CharacterId, Event, Parliament, Stage};

impl Parliament {
    fn news_for(&self, ids: impl IntoIterator<Item = CharacterId>, words: Sentence) -> PersonalNews {
        PersonalNews::to(self.seats_of(ids), words)
    }

    pub(crate) fn news_of(&self, event: &Event) -> Vec<PersonalNews> {
        if let Event::Calendar(CalendarEvent::Began { stage: Stage::Voting, .. }) = event {
            let missed = self.proposals.iter().filter(|proposal| !proposal.is_endorsed()).map(|proposal| {
                let has = proposal.endorsers.len();
                let why = format!(
                    "” missed the ballot, with {has} of the {ENDORSEMENTS} endorsements that it needed."
                );
                self.news_for(proposal.bill.proposers(), say!["Your proposal “", proposal.bill.title, why])
            });
            return missed.collect();
        }
        Vec::from_iter(match event {
            Event::Party(event) => self.party_news(event),
            Event::Petition(event) => self.petition_news(event),
            &Event::Lapsed(lapse) => self.lapse_news(lapse),
            Event::Logged(logged) => self.correction_news(logged),
            Event::Proposal(ProposalEvent::OfferDropped(bill)) => {
                Some(self.news_for(bill.proposers(), say!["The joint proposal “", bill.title, "” is off."]))
            }
            &Event::Schism(SchismEvent::Quit { leader, by, ref told }) => Some(if by == leader {
                self.news_for(told.iter().copied(), say![self.name(by), " called the Schism off."])
            } else {
                self.news_for([leader], say![self.name(by), " is staying out of your Schism."])
            }),
            &Event::Character(CharacterEvent::Departed { character, how }) => Some(self.news_for(
                [character],
                say!["Your character, ", self.name(character), ", has been ", how.words(), "."],
            )),
            &Event::Duel(DuelEvent { duel, pass: Pass::Decided(verdict) }) => {
                self.duel(duel).ok().map(|duel| {
                    self.news_for(duel.duellists, verdict.words(|corner| self.name(duel.duellist(corner))))
                })
            }
            &Event::Plot(PlotEvent { plot, step: Step::Abandoned }) => self.plot(plot).map(|plot| {
                let words = say![
                    "Nothing came of the plot to ",
                    plot.method.verb(),
                    " ",
                    self.name(plot.target),
                    "."
                ];
                self.news_for(plot.members.iter().map(|member| member.character), words)
            }),
            _ => None,
        })
    }

    fn party_news(&self, event: &PartyEvent) -> Option<PersonalNews> {
        let name = |party| self.party_name(party);
        Some(match *event {
            PartyEvent::TurnedAway { character, party } => self.news_for(
                [character],
                say![name(party), " turned you away. You can apply to it again next week."],
            ),
            PartyEvent::Expelled { character, party } => self.news_for(
                [character],
                say![name(party), " expelled you, by a vote of more than half its members."],
            ),
            PartyEvent::Joined { character, party, admitted_by: Some(by) } => {
                self.news_for([character], say![self.name(by), " admitted you to ", name(party), "."])
            }
            PartyEvent::Merged { absorbed, into, .. } => {
                let members = self.members(absorbed).map(|member| member.id);
                self.news_for(
                    members,
                    say!["Your party, ", name(absorbed), ", has merged into ", name(into), "."],
                )
            }
            _ => return None,
        })
    }

    fn petition_news(&self, event: &PetitionEvent) -> Option<PersonalNews> {
        let plea =
            |seat| self.petitions.iter().find(|one| one.seat == seat).map(|one| one.plea.show().words());
        Some(match *event {
            PetitionEvent::Filed(_) => return None,
            PetitionEvent::Approved(seat) => {
                PersonalNews::to(seat, say!["The facilitator approved ", plea(seat)?, "."])
            }
            PetitionEvent::SentBack { seat, reason } => {
                PersonalNews::to(seat, say!["The facilitator sent back ", plea(seat)?, ": ", reason])
            }
        })
    }

    fn lapse_news(&self, lapse: Lapse) -> Option<PersonalNews> {
        Some(match lapse {
            // One that was declared, or called off, has been told of already.
            Lapse::Schism { leader } => {
                let schism = self.schisms.iter().find(|schism| schism.leader == leader)?;
                let is_declared = self.parties.iter().any(|party| party.name == schism.charter.name);
                let words = say!["The Schism is off, since ", self.name(leader), " has left the party."];
                (schism.signed.contains(&leader) && !is_declared)
                    .then(|| self.news_for(schism.in_the_know(), words))?
            }
            Lapse::Petition(seat) => {
                let plea = self.petitions.iter().find(|one| one.seat == seat)?.plea.show().words();
                PersonalNews::to(
                    seat,
                    say!["Your request for ", plea, " has lapsed, since you could not make it now."],
                )
            }
            Lapse::Offer { lead } => {
                let Offer { bill, .. } = self.offers.iter().find(|offer| offer.bill.lead == lead)?;
                let words = say![
                    "The joint proposal “",
                    bill.title,
                    "” has lapsed, since you two could not make it now."
                ];
                self.news_for(bill.proposers(), words)
            }
            Lapse::Application(character) => {
                let party = *self.applications.get(&character)?;
                let words = say![
                    "Your application to ",
                    self.party_name(party),
                    " has lapsed, since the party is no more."
                ];
                self.party(party).is_err().then(|| self.news_for([character], words))?
            }
            Lapse::PartInSchism { .. } | Lapse::PartyVote(_) => return None,
        })
    }

    /// The admin log names a character by its name, and a proposal by its title.
    fn correction_news(&self, Logged { entry, .. }: &Logged) -> Option<PersonalNews> {
        let named =
            |name| self.seats_of(self.characters.iter().filter(|one| one.name == name).map(|one| one.id));
        let seats: Seats = match entry.what {
            Deed::ChangedPrestige { character, .. } | Deed::ChangedParty { character, .. } => {
                named(character)
            }
            Deed::Removed(name)
            | Deed::Restored(name)
            | Deed::VoidedBallot(name)
            | Deed::ErasedBiography(name) => named(name),
            Deed::Renamed { from: name, .. } | Deed::Retitled { lead: name, .. } => named(name),
            Deed::RuledOut { title } | Deed::ErasedSpeech { title } => {
                self.seats_of(self.proposals.iter().find(|one| one.bill.title == title)?.bill.proposers())
            }
            _ => return None,
        };
        let reason = entry.reason.map(|reason| say![" Reason: ", reason]).unwrap_or_default();
        Some(PersonalNews::to(seats, say![entry.words(), reason]))
    }
}

//! When a request lapsed in format 1. Frozen.

use camarilla_engine::Seat;

use crate::character::Standing;
use crate::lapse::Lapse;
use crate::party::{Matter, PartyVote};
use crate::petition::{Petition, Plea};
use crate::proposal::Bill;
use crate::{Character, CharacterId, Parliament, PartyId, Stage, Switch};

fn party_of(one: &Character) -> Option<PartyId> {
    one.membership.map(|membership| membership.party)
}

fn find(game: &Parliament, id: CharacterId) -> Option<&Character> {
    game.characters.get((id.0 as usize).checked_sub(1)?)
}

fn at(game: &Parliament, seat: Seat) -> Option<&Character> {
    game.characters.iter().find(|one| one.seat == seat && !matches!(one.standing, Standing::Gone { .. }))
}

fn stands(game: &Parliament, party: PartyId) -> bool {
    game.characters.iter().any(|one| party_of(one) == Some(party))
}

/// The party, if any, of a character who can act.
pub(super) fn sits_for(game: &Parliament, id: CharacterId) -> Option<Option<PartyId>> {
    find(game, id).filter(|one| one.standing == Standing::Sitting && game.week >= one.acts_from).map(party_of)
}

fn petition_holds(game: &Parliament, petition: &Petition) -> bool {
    let author = at(game, petition.seat).map(|author| author.id);
    let party = author.and_then(|id| sits_for(game, id));
    match &petition.plea {
        Plea::Character(_) => author.is_none(),
        Plea::Party(_) => party == Some(None),
        Plea::Schism(plan) => {
            party == Some(Some(plan.party))
                && game.characters.iter().any(|one| Some(one.id) != author && sits_for(game, one.id) == party)
                && !game.schisms.iter().flat_map(|schism| &schism.signed).any(|&id| Some(id) == author)
        }
        Plea::Renaming(_) => {
            party.is_some() && game.schisms.iter().any(|schism| Some(schism.leader) == author)
        }
    }
}

fn offer_holds(game: &Parliament, offer: &Bill) -> bool {
    let Some(partner) = offer.partner else { return false };
    let by = |id| game.proposals.iter().find(|one| one.bill.lead == id || one.bill.partner == Some(id));
    let (ours, theirs) = (by(offer.lead), by(partner));
    let parties = [offer.lead, partner].map(|id| sits_for(game, id).flatten());
    game.options.joint_proposals == Switch::On
        && game.stage == Stage::Proposals
        && matches!(parties, [Some(one), Some(other)] if one != other)
        && ours.is_none_or(|own| own.bill.lead == offer.lead && own.bill.partner.is_some())
        && ours.map(|own| own.id) == theirs.map(|own| own.id)
}

fn vote_holds(game: &Parliament, vote: PartyVote) -> bool {
    let is_member = |id| find(game, id).and_then(party_of) == Some(vote.party);
    is_member(vote.by)
        && match vote.matter {
            Matter::Merge(other) => other != vote.party && stands(game, other),
            Matter::Expel(member) => member != vote.by && is_member(member),
        }
}

pub(super) fn first(game: &Parliament) -> Option<Lapse> {
    let schisms = game.schisms.iter().filter_map(|schism| {
        let (leader, has_left) = (schism.leader, |id| sits_for(game, id) != Some(Some(schism.party)));
        if has_left(leader) || !schism.signed.contains(&leader) {
            return Some(Lapse::Schism { leader });
        }
        let character = *schism.signed.iter().chain(&schism.invited).find(|&&id| has_left(id))?;
        Some(Lapse::PartInSchism { leader, character })
    });
    let petitions = game.petitions.iter().filter(|petition| !petition_holds(game, petition));
    let offers = game.offers.iter().filter(|offer| !offer_holds(game, &offer.bill));
    let votes = game.party_votes.iter().filter(|&&vote| !vote_holds(game, vote));
    let applications = (game.applications.iter()).filter(|&(&id, &party)| {
        !stands(game, party) || sits_for(game, id).is_none_or(|own| own == Some(party))
    });
    schisms
        .chain(petitions.map(|petition| Lapse::Petition(petition.seat)))
        .chain(offers.map(|offer| Lapse::Offer { lead: offer.bill.lead }))
        .chain(votes.copied().map(Lapse::PartyVote))
        .chain(applications.map(|(&id, _)| Lapse::Application(id)))
        .next()
}

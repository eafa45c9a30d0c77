//! Parties: who they are, and the reader's dealings with their own.

use camarilla_engine::Names;
use maud::{Markup, html};
use parliament_of_knives::Party;
use parliament_of_knives::party::Matter;
use parliament_of_knives::schism::Schism;

use super::house::{House, open, titled};
use crate::markup::{Icon, count, likeness};

fn summary(house: House<'_>, party: &Party) -> Markup {
    let members = house.view.members(party.id);
    let votes: u32 = members.clone().map(|member| member.prestige.points()).sum();
    html! {
        @if let Some(logo) = party.logo { span.logo { (likeness(house.sight, logo)) } }
        span.who {
            span.name { (house.party(party.id)) }
            small { b { (party.objective) " " (house.view.stats[party.objective]) "/8" } " · " (count(members.count(), "seat")) " · " (count(votes as usize, "vote")) }
        }
    }
}

pub(super) fn legend(house: House<'_>) -> Markup {
    html! { ul.parties { @for party in house.view.standing_parties() { li.member { (summary(house, party)) } } } }
}

pub(super) fn roster(house: House<'_>) -> Markup {
    let (view, me) = (house.view, house.view.own_character());
    let applied = me.and_then(|me| view.applications.get(&me.id));
    html! {
        ul.parties {
            @for party in view.standing_parties() {
                li id={ "party-" (party.id) } {
                    div.member {
                        (summary(house, party))
                        @if applied == Some(&party.id) {
                            (open(house.ask("withdraw_application"), |ask| ask.form().id(format!("apply-{}", party.id)).around(html! {
                                button.small.toggle aria-pressed="true" { "✓ Applied" }
                            })))
                        } @else if let Some(ask) = house.ask_about("apply", "party", party.id) {
                            @let ask = if me.is_some_and(|me| me.party().is_some()) { ask.confirm("If they admit you, you leave your party, which costs 1 Prestige. Apply?") } else { ask };
                            (ask.form().id(format!("apply-{}", party.id)).around(html! { button.small.toggle aria-pressed="false" { "Apply" } }))
                        }
                    }
                    p.help { (party.objective.objective()) ". " (house.list(view.members(party.id).map(|member| member.id))) "." }
                }
            }
        }
    }
}

pub(super) fn founding(house: House<'_>) -> Markup {
    html! {
        @for petition in house.view.petitions.iter().filter(|petition| Some(petition.seat) == house.view.seat && house.view.me.is_some()) {
            p.report { "The facilitator has yet to approve " (house.say(petition.plea.words())) "." }
        }
        (open(house.ask("found_party"), |ask| ask.folded("Found a party", "It wins when its stat reaches 8, if it has two members or more.")))
    }
}

/// What is waiting for an answer inside the reader's party. A facilitator sees it for every party.
pub(super) fn business(house: House<'_>) -> Markup {
    let view = house.view;
    let mut matters: Vec<_> = Vec::new();
    for vote in &view.party_votes {
        if !matters.contains(&(vote.party, vote.matter)) {
            matters.push((vote.party, vote.matter));
        }
    }
    let items = html! {
        @for (&applicant, &party) in view.applications.iter().filter(|(id, _)| view.me != Some(**id)) {
            li {
                p { (house.who(applicant)) ", a " (view.character(applicant).archetype.name()) ", asks to join " (house.party(party)) "." }
                div.row {
                    (open(house.ask_about("admit_member", "character", applicant), |ask| ask.button("small primary")))
                    (open(house.ask_about("turn_away", "character", applicant), |ask| ask.button("small")))
                }
            }
        }
        @for (party, matter) in matters {
            @let backers: Vec<_> = view.party_votes.iter().filter(|vote| (vote.party, vote.matter) == (party, matter)).map(|vote| vote.by).collect();
            @let is_ours = view.own_character().and_then(|me| me.party()) == Some(party);
            li {
                p {
                    (house.party(party)) ": " (backers.len()) " of the " (view.members(party).count() / 2 + 1) " votes needed to "
                    @match matter { Matter::Merge(other) => { "merge with " (house.party(other)) } Matter::Expel(member) => { "expel " (house.who(member)) } }
                    ", from " (house.list(backers)) "."
                }
                @let ask = match matter {
                    Matter::Merge(other) => ["back_merger", "drop_merger"].map(|action| house.ask_about(action, "party", if is_ours { other } else { party })),
                    Matter::Expel(member) => ["back_expulsion", "drop_expulsion"].map(|action| house.ask_about(action, "character", member)),
                };
                (open(ask.into_iter().flatten().next(), |ask| ask.form().id(format!("vote-{party}-{matter:?}")).around(html! { button.small { (ask.prompt.label) } })))
            }
        }
        @for schism in &view.schisms { li { (breakaway(house, schism)) } }
    };
    titled(
        "Party business",
        html! { @if !items.0.is_empty() && view.ending.is_none() { ul.docket { (items) } } },
    )
}

fn breakaway(house: House<'_>, schism: &Schism) -> Markup {
    let has_signed = house.view.me.is_some_and(|me| schism.signed.contains(&me));
    html! {
        p {
            span.secrecy { (Icon::Lock) "Secret" } " " (house.who(schism.leader)) " plans a Schism, to found " b { bdi { (house.text(schism.charter.name)) } }
            ", a party of " (schism.charter.objective) "."
        }
        p.help {
            "Signed: " (house.list(schism.signed.iter().copied())) ". It takes " (Schism::needs(house.view.members(schism.party).count())) "."
            @if !schism.invited.is_empty() { " Still to answer: " (house.list(schism.invited.iter().copied())) "." }
        }
        div.row {
            (open(house.ask("declare_schism").filter(|_| has_signed), |ask| ask.confirm("Everyone who has signed leaves with you now. Declare it?").button("small primary")))
            (open(house.ask_about("sign_schism", "leader", schism.leader), |ask| ask.button("small primary")))
            (open(house.ask_about("quit_schism", "leader", schism.leader), |ask| ask.button("small")))
        }
        (open(house.ask("rename_schism").filter(|_| house.view.me == Some(schism.leader)), |ask| {
            ask.folded("Give it another name", "The name is secret, so somebody else may take it before you declare.")
        }))
    }
}

pub(super) fn own(house: House<'_>) -> Markup {
    let Some(party) = house
        .view
        .own_character()
        .and_then(|me| me.party())
        .filter(|_| house.prompt("leave_party").is_some())
    else {
        return html! {};
    };
    html! {
        div.row.spread { h2 { "Your party" } (house.door(&party.room(), "Party office")) }
        div {
            (open(house.ask("back_merger"), |ask| ask.folded("Merge with another party", "It happens once more than half of each agree. The larger keeps its name and objective.")))
            (open(house.ask("plan_schism"), |ask| ask.folded("Lead a Schism", "Two or more members, and over a quarter of the party, can leave together for free.")))
            (open(house.ask("back_expulsion"), |ask| ask.folded("Expel a member", "It takes more than half of the party, and they will see your vote.")))
            (open(house.ask("set_logo"), |ask| ask.folded("Change the logo", "")))
        }
        (open(house.ask("leave_party"), |ask| ask.confirm("Leaving costs 1 Prestige. Leave the party?").button("quiet")))
    }
}

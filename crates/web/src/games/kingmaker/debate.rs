//! Building a proposal, and choosing one to put to the vote.

use kingmaker::session::{Factions, Proposal, Step};
use kingmaker::{Card, Faction, Session};
use maud::{Markup, html};

use super::hall::Hall;
use crate::markup::Fields;

/// A device that plays every faction drafts for the summoner.
fn drafter(hall: Hall<'_>, session: &Session) -> Option<Faction> {
    Some(session.summons.faction).filter(|summoner| hall.view.plays.contains(summoner)).or(hall.view.own)
}

/// Whether those who gain by it, and its author, could pass it.
fn prospects(hall: Hall<'_>, session: &Session, by: Faction, proposal: &Proposal) -> Markup {
    let backers: Factions = proposal.values().copied().chain([by]).collect();
    let (votes, needed) = (session.votes_of(backers), hall.view.majority);
    html! { p.help { "Its author and those who gain have " (votes) " of the " (needed) " votes needed" @if votes >= needed { ": " b { "enough." } } @else { "." } } }
}

fn gift(hall: Hall<'_>, session: &Session, by: Faction, card: Card) -> Markup {
    let (fixed, given) = (
        [("faction", by.to_string()), ("card", card.to_string())],
        session.suggestions[by.index()].get(&card),
    );
    let takers = hall.choices("give", &fixed, "to", Some(given.map(Faction::to_string).unwrap_or_default()));
    html! {
        div.turn id={ "offer-" (card) } {
            div.row.spread { b { (hall.card(card)) } (hall.button("take_back", &fixed, "small quiet", "Take it back")) }
            @if takers.0.is_empty() && hall.table.pause.is_none() { p.help { "No faction has a noble with room for it." } }
            (takers)
        }
    }
}

fn put(hall: Hall<'_>, session: &Session, by: Faction) -> Markup {
    hall.button(
        "put",
        &[("faction", session.summons.faction.to_string()), ("suggestion", by.to_string())],
        "primary",
        "Put it to the vote",
    )
}

fn closing(hall: Hall<'_>, session: &Session) -> Markup {
    let summoner = session.summons.faction;
    html! {
        @if let Some((prompt, form)) = hall.ask_as(summoner, "dissolve") {
            (form.confirm("Dissolve Parliament? The cards that are left will not be given out.").around(html! { button { (prompt.label) } }))
        }
        @if let Some((prompt, form)) = hall.ask_as(summoner, "enter_draw") {
            details.fold #fold-draw {
                summary { "We drew real cards" }
                (form.class("stack").around(html! { (Fields::new("draw", hall.sight).all(&prompt.fields[1..])) div { button { (prompt.label) } } }))
            }
        }
        @if !session.may_dissolve() {
            details.fold #fold-dissolve {
                summary { "Dissolve without a vote" }
                p.help { "It takes a majority. Counted so far: " (hall.factions(session.willing.iter().copied().chain([summoner]))) "." }
                @for (faction, (_, form)) in hall.view.plays.iter().filter_map(|&faction| Some((faction, hall.ask_as(faction, "agree_to_dissolve")?))) {
                    (form.around(html! { button { (hall.faction(faction)) " agrees" } }))
                }
            }
        }
    }
}

pub(super) fn floor(hall: Hall<'_>, session: &Session) -> Markup {
    html! {
        h2 { "Who gets what?" }
        @if let Some((division, passed)) = session.divisions.last() {
            p.report { "Proposal " (session.divisions.len()) @if *passed { " passed" } @else { " was rejected" } ", with " (session.votes_of(division.ayes.iter().copied())) " of the " (hall.view.majority) " votes needed." }
        }
        @if let Some(by) = drafter(hall, session) {
            @let proposal = &session.suggestions[by.index()];
            p.help {
                "Tap a faction to hand it a card. Only those who could place it are shown."
                @if by != session.summons.faction { " " (hall.faction(session.summons.faction)) " chooses what is put to the vote." }
            }
            @for &card in &session.on_offer { (gift(hall, session, by, card)) }
            @if !proposal.is_empty() { (prospects(hall, session, by, proposal)) (put(hall, session, by)) }
        } @else {
            p { "On offer: " (hall.cards(session.on_offer.iter().copied())) "." }
        }
        (closing(hall, session))
    }
}

pub(super) fn suggestions(hall: Hall<'_>, session: &Session) -> Markup {
    let others = hall
        .view
        .position
        .factions()
        .zip(&session.suggestions)
        .filter(|(by, proposal)| !proposal.is_empty() && Some(*by) != drafter(hall, session));
    html! {
        @for (by, proposal) in others.filter(|_| session.step == Step::Debate) {
            div.turn id={ "suggestion-" (by) } {
                h3 { (hall.faction(by)) " suggests" }
                (hall.terms(proposal))
                (prospects(hall, session, by, proposal))
                (put(hall, session, by))
            }
        }
    }
}

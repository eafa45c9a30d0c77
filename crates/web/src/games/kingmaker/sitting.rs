//! The summons, and the step that Parliament has reached.

use camarilla_engine::Names;
use kingmaker::session::{Division, Proposal, Step};
use kingmaker::{Faction, Session};
use maud::{Markup, html};

use super::debate;
use super::hall::Hall;
use crate::markup::{Fields, count};

pub(super) fn summons(hall: Hall<'_>) -> Markup {
    let Some((summoner, faction)) = hall.view.position.summoner() else {
        return html! { p.help { "Parliament can be summoned once a faction holds a sole king or, while there is none, the Chancellor of England." } };
    };
    let rank =
        if hall.view.position.sole_king().is_some() { "the sole king" } else { "Chancellor of England" };
    let who = html! { p { (hall.faction(faction)) " can summon Parliament: " (hall.card(summoner)) " is " (rank) "." } };
    let Some((prompt, form)) = hall.ask_as(faction, "summon") else { return who };
    let form = form.class("stack").around(html! { (Fields::new("summon", hall.sight).all(&prompt.fields[1..])) button.primary { (prompt.label) } });
    html! {
        @if hall.view.practice {
            h2 { "Call a Parliament" }
            (who)
            p.help { "Chancery's cards will be given out by vote. Buy a majority with some, and keep the rest: whoever is voted the most wins." }
            (form)
        } @else {
            (who)
            details.fold #fold-summon { summary { "Call a Parliament" } (form) }
        }
    }
}

fn attendance(hall: Hall<'_>, session: &Session, faction: Faction) -> Markup {
    let (Some((prompt, form)), position) = (hall.ask_as(faction, "attend"), &hall.view.position) else {
        return html! {};
    };
    form.class("stack turn").around(html! {
        fieldset.several {
            legend { "Who attends for " (hall.faction(faction)) "?" }
            @for person in position.people(faction) {
                @let must = person == session.summons.summoner;
                label.choice {
                    input type="checkbox" name="people" value=(person) checked[must || !position.away.contains_key(&person)] disabled[must];
                    span { (hall.card(person)) small { (hall.notes(person)) } }
                }
            }
        }
        button.primary { (prompt.label) }
    })
}

fn vote(hall: Hall<'_>, session: &Session, division: &Division) -> Markup {
    let (ayes, needed) = (session.votes_of(division.ayes.iter().copied()), hall.view.majority);
    let voice = |faction, voice: &str, class, label| {
        hall.button("vote", &[("faction", format!("{faction}")), ("voice", voice.to_owned())], class, label)
    };
    html! {
        h2 { "Proposal " (session.divisions.len() + 1) }
        (hall.terms(&division.proposal))
        ul.tally { li.leading { b { (ayes) " for, of the " (needed) " needed" } progress value=(ayes) max=(needed) aria-hidden="true" {} } }
        ul.entries.voices {
            @for faction in hall.view.position.factions().filter(|&faction| session.votes_of([faction]) > 0) {
                li id={ "voice-" (faction) } {
                    span.who { (hall.faction(faction)) small { (count(session.votes_of([faction]) as usize, "vote")) } }
                    @if division.ayes.contains(&faction) { span.tag.met { "Aye" } }
                    @else if division.noes.contains(&faction) { span.tag { "No" } }
                    @else if hall.ask_as(faction, "vote").is_some() { (voice(faction, "aye", "primary", "Aye")) (voice(faction, "no", "", "No")) }
                    @else { small.help { "still to vote" } }
                }
            }
        }
    }
}

fn placing(hall: Hall<'_>, cards: &Proposal) -> Markup {
    html! {
        h2 { "The proposal has passed" }
        @for (&card, &faction) in cards {
            div.turn id={ "placing-" (card) } {
                @let nobles = hall.choices("place", &[("faction", faction.to_string()), ("card", card.to_string())], "noble", None);
                p { (hall.faction(faction)) " places " b { (hall.card(card)) } @if nobles.0.is_empty() { "." } @else { " on:" } }
                @if nobles.0.is_empty() && hall.view.plays.contains(&faction) && hall.table.pause.is_none() { p.help { "Place a title first, to make room for it." } }
                (nobles)
            }
        }
    }
}

pub(super) fn step(hall: Hall<'_>, session: &Session) -> Markup {
    html! {
        p.overline { "Parliament at " bdi { (hall.text(session.summons.town)) } }
        @match &session.step {
            Step::Attendance { .. } => {
                h2 { (hall.card(session.summons.summoner)) " summons you" }
                // A device that plays every faction asks one at a time.
                @if let Some(&faction) = session.awaited().intersection(&hall.view.plays).next() { (attendance(hall, session, faction)) }
                p.help { "Waiting for " (hall.factions(session.awaited())) "." }
            }
            Step::Debate | Step::Dissolved => (debate::floor(hall, session)),
            Step::Vote(division) => (vote(hall, session, division)),
            Step::Placing { cards } => (placing(hall, cards)),
        }
    }
}

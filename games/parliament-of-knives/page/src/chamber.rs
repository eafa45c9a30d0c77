//! The Chamber: the hemicycle, the parties, the Prestige ranking and the biographies.

use camarilla_engine::Names;
use camarilla_page::Seen;
use maud::{Markup, html};
use parliament_of_knives::character::Standing;
use parliament_of_knives::conspiracy::THRESHOLD;
use parliament_of_knives::view::Character;
use parliament_of_knives::{View, drawing};

use crate::fragments::{Cards, Fragments, titled};
use crate::{character, party};

pub(crate) fn cards(seen: Seen<'_, View>) -> Cards {
    let view = seen.view;
    let hemicycle = html! {
        h2 { "The chamber" }
        @if view.ranking().is_empty() { p.help { "The benches are empty until somebody makes a character." } }
        @else { (seen.figure(&drawing::chamber(view, seen.sight))) }
        // In the recess, the Floor has the forms for joining and founding.
        @if view.week > 0 { (party::roster(seen)) (party::founding(seen)) } @else { (party::legend(seen)) }
    };
    vec![
        ("party-business", party::business(seen)),
        ("hemicycle", hemicycle),
        ("own-party", party::own(seen)),
        ("ranking", titled("Prestige ranking", ranking(seen))),
        ("departed", titled("Gone from Parliament", departed(seen))),
    ]
}

fn entry(seen: Seen<'_, View>, one: &Character, under: Markup, beside: Markup) -> Markup {
    html! {
        li id={ "character-" (one.id) } {
            details {
                summary.member.own[seen.view.me == Some(one.id)] { (seen.face(one)) span.who { bdi.name { (seen.text(one.name)) } small { (under) } } (beside) }
                div.stack {
                    (character::dossier(seen, one))
                    @if seen.view.me != Some(one.id) { (character::ledger(seen, one.id)) }
                }
            }
        }
    }
}

pub(crate) fn ranking(seen: Seen<'_, View>) -> Markup {
    let ranking = seen.view.ranking();
    let Some(most) = ranking.first().map(|first| first.prestige.as_f32().max(THRESHOLD as f32)) else {
        return html! {};
    };
    let truce = |one: &Character| {
        seen.view.duels.iter().any(|duel| duel.truce.is_some() && duel.duellists.contains(&one.id))
    };
    html! {
        p.help { "Tap a name for their biography. At " (THRESHOLD) " or more, a character can be plotted against." }
        ol.members {
            @for one in ranking {
                @let under = html! {
                    (one.archetype.name()) " · " (seen.allegiance(one))
                    @if seen.member(one.seat).is_some_and(|member| !member.occupant.is_person()) { " " span.tag { "bot" } }
                    @if one.standing == Standing::Cornered { " " span.tag { "struck by a plot" } }
                    @else if one.acts_from > seen.view.week { " " span.tag { "new" } }
                    @else if truce(one) { " " span.tag { "safe from duels" } }
                };
                (entry(seen, one, under, html! {
                    span.standing-bar.exposed[one.prestige.points() >= THRESHOLD] {
                        b { (one.prestige) span.unseen { " Prestige" } }
                        progress value=(one.prestige.as_f32()) max=(most) aria-hidden="true" {}
                    }
                }))
            }
        }
    }
}

pub(crate) fn departed(seen: Seen<'_, View>) -> Markup {
    let entries = html! {
        @for one in &seen.view.characters {
            @if let Standing::Gone { how, week } = one.standing { (entry(seen, one, html! { (how.words()) ", week " (week) }, html! {})) }
        }
    };
    html! { @if !entries.0.is_empty() { ul.members { (entries) } } }
}

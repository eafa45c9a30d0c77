//! The Chamber: the hemicycle, the parties, the Prestige ranking and the biographies.

use camarilla_engine::Names;
use maud::{Markup, html};
use parliament_of_knives::character::Standing;
use parliament_of_knives::conspiracy::THRESHOLD;
use parliament_of_knives::{Character, drawing};

use super::house::{Cards, House, titled};
use super::{character, party};

pub(super) fn cards(house: House<'_>) -> Cards {
    let view = house.view;
    let hemicycle = html! {
        h2 { "The chamber" }
        @if view.ranking().is_empty() { p.help { "The benches are empty until somebody makes a character." } }
        @else { (house.figure(&drawing::chamber(view, house.sight))) }
        // In the recess, the Floor has the forms for joining and founding.
        @if view.week > 0 { (party::roster(house)) (party::founding(house)) } @else { (party::legend(house)) }
    };
    vec![
        ("party-business", party::business(house)),
        ("hemicycle", hemicycle),
        ("own-party", party::own(house)),
        ("ranking", titled("Prestige ranking", ranking(house))),
        ("departed", titled("Gone from Parliament", departed(house))),
    ]
}

fn entry(house: House<'_>, one: &Character, under: Markup, beside: Markup) -> Markup {
    html! {
        li id={ "character-" (one.id) } {
            details {
                summary.member.own[house.view.me == Some(one.id)] { (house.face(one)) span.who { bdi.name { (house.text(one.name)) } small { (under) } } (beside) }
                div.stack {
                    (character::dossier(house, one))
                    @if house.view.me != Some(one.id) { (character::ledger(house, one.id)) }
                }
            }
        }
    }
}

pub(super) fn ranking(house: House<'_>) -> Markup {
    let ranking = house.view.ranking();
    let Some(most) = ranking.first().map(|first| first.prestige.as_f32().max(THRESHOLD as f32)) else {
        return html! {};
    };
    let truce = |one: &Character| {
        house.view.duels.iter().any(|duel| duel.truce.is_some() && duel.duellists.contains(&one.id))
    };
    html! {
        p.help { "Tap a name for their biography. At " (THRESHOLD) " or more, a character can be plotted against." }
        ol.members {
            @for one in ranking {
                @let under = html! {
                    (one.archetype.name()) " · " (house.allegiance(one))
                    @if house.member(one.seat).is_some_and(|member| !member.occupant.is_person()) { " " span.tag { "bot" } }
                    @if one.standing == Standing::Cornered { " " span.tag { "struck by a plot" } }
                    @else if one.acts_from > house.view.week { " " span.tag { "new" } }
                    @else if truce(one) { " " span.tag { "safe from duels" } }
                };
                (entry(house, one, under, html! {
                    span.standing-bar.exposed[one.prestige.points() >= THRESHOLD] {
                        b { (one.prestige) span.unseen { " Prestige" } }
                        progress value=(one.prestige.as_f32()) max=(most) aria-hidden="true" {}
                    }
                }))
            }
        }
    }
}

pub(super) fn departed(house: House<'_>) -> Markup {
    let entries = html! {
        @for one in &house.view.characters {
            @if let Standing::Gone { how, week } = one.standing { (entry(house, one, html! { (how.words()) ", week " (week) }, html! {})) }
        }
    };
    html! { @if !entries.0.is_empty() { ul.members { (entries) } } }
}

//! The Chamber: the hemicycle, the parties, the Prestige ranking and the biographies.

use camarilla_engine::Names;
use camarilla_page::Seen;
use maud::{Markup, html};
use parliament_of_knives::character::Standing;
use parliament_of_knives::conspiracy::THRESHOLD;
use parliament_of_knives::view::{Character, Party};
use parliament_of_knives::{Prestige, View, drawing};

use crate::fragments::{Fragments, titled};
use crate::inputs::Inputs;
use crate::{character, party};

pub(crate) fn cards(seen: Seen<'_, View>, inputs: Inputs) -> Vec<Markup> {
    let (view, cast) = (seen.view, inputs.cast);
    let own_party = view.own_character().and_then(|me| me.party());
    let hemicycle = |seen: Seen<'_, View>| {
        html! {
            h2 { "The chamber" }
            (seen.part("benches", (cast, view.me), || {
                let empty = html! { p.help { "The benches are empty until somebody makes a character." } };
                if seen.view.ranking().is_empty() { empty } else { seen.figure(&drawing::chamber(seen.view, seen.sight)) }
            }))
            // In the recess, the Floor has the forms for joining and founding.
            @if view.week > 0 { (party::roster(seen)) (party::founding(seen)) }
            @else { (seen.public("legend", cast, |seen, _| party::legend(seen))) }
        }
    };
    vec![
        seen.card(
            "party-business",
            (cast, &view.applications, &view.party_votes, &view.schisms),
            party::business,
        ),
        seen.card("hemicycle", (cast, &view.applications, &view.petitions, view.returned_charter), hemicycle),
        seen.card("own-party", (own_party, inputs.doors, view.returned_charter), party::own),
        seen.card("ranking", (cast, inputs.duels), |seen| titled("Prestige ranking", ranking(seen))),
        seen.card("departed", cast, |seen| titled("Gone from Parliament", departed(seen))),
    ]
}

fn entry(seen: Seen<'_, View>, one: &Character, is_own: bool, under: Markup, beside: Markup) -> Markup {
    let dossier = |seen: Seen<'_, View>| {
        html! {
            (character::dossier(seen, one))
            @if !is_own { (character::ledger(seen, one.id)) }
        }
    };
    let edition = format!(
        "{} {}",
        one.prestige,
        one.biography
            .iter()
            .flat_map(|answers| answers.all())
            .flatten()
            .map(|text| text.text_id.to_string())
            .collect::<String>()
    );
    html! {
        li {
            details {
                summary.member.own[is_own] { (seen.face(one)) span.who { bdi.name { (seen.text(one.name)) } small { (under) } } (beside) }
                (seen.when_opened(format_args!("character-{}", one.id), edition, dossier))
            }
        }
    }
}

/// All that a line of the ranking is drawn from.
#[derive(Clone, Copy, Hash)]
struct Rank<'a> {
    one: &'a Character,
    party: Option<&'a Party>,
    is_own: bool,
    has_truce: bool,
    most: Prestige,
}

fn rank(seen: Seen<'_, View>, Rank { one, is_own, has_truce, most, .. }: Rank<'_>) -> Markup {
    let under = html! {
        (one.archetype.name()) " · " (seen.allegiance(one))
        @if seen.member(one.seat).is_some_and(|member| !member.occupant.is_person()) { " " span.tag { "bot" } }
        @if one.standing == Standing::Cornered { " " span.tag { "struck by a plot" } }
        @else if one.acts_from > seen.view.week { " " span.tag { "new" } }
        @else if has_truce { " " span.tag { "safe from duels" } }
    };
    entry(
        seen,
        one,
        is_own,
        under,
        html! {
            span.standing-bar.exposed[one.prestige.points() >= THRESHOLD] {
                b { (one.prestige) span.unseen { " Prestige" } }
                progress value=(one.prestige.as_f32()) max=(most.as_f32().max(THRESHOLD as f32)) aria-hidden="true" {}
            }
        },
    )
}

pub(crate) fn ranking(seen: Seen<'_, View>) -> Markup {
    let (view, ranking) = (seen.view, seen.view.ranking());
    let Some(most) = ranking.first().map(|first| first.prestige) else { return html! {} };
    let safe =
        Vec::from_iter(view.duels.iter().filter(|duel| duel.truce.is_some()).flat_map(|duel| duel.duellists));
    html! {
        p.help { "Tap a name for their biography. At " (THRESHOLD) " or more, a character can be plotted against." }
        ol.members {
            @for one in ranking {
                @let party = one.party().map(|party| view.party(party));
                @let line = Rank { one, party, is_own: view.me == Some(one.id), has_truce: safe.contains(&one.id), most };
                (seen.public(format_args!("character-{}", one.id), line, rank))
            }
        }
    }
}

pub(crate) fn departed(seen: Seen<'_, View>) -> Markup {
    let entries = html! {
        @for one in &seen.view.characters {
            @if let Standing::Gone { how, week } = one.standing {
                (seen.public(format_args!("character-{}", one.id), (one, how, week), |seen, (one, how, week)| {
                    entry(seen, one, false, html! { (how.words()) @if week > 0 { ", week " (week) } }, html! {})
                }))
            }
        }
    };
    html! { @if !entries.0.is_empty() { ul.members { (entries) } } }
}

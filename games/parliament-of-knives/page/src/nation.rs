//! The Nation: its stats, map and lore, and the table's principles and admin log.

use camarilla_engine::{Names, Text};
use camarilla_page::{Icon, LetterKind, Seen, api_url, clock_time, fold, identity};
use maud::{Markup, html};
use parliament_of_knives::nation::{Colour, PRINCIPLES};
use parliament_of_knives::news::StoryKind;
use parliament_of_knives::view::{AdminEntry, Map};
use parliament_of_knives::{View, drawing};

use crate::fragments::{Fragments, open, titled};
use crate::inputs::Inputs;
use crate::news;

const LATEST_LORE: usize = 6;
const LORE_TO_A_PAGE: usize = 25;

pub(crate) fn cards(seen: Seen<'_, View>, inputs: Inputs) -> Vec<Markup> {
    let view = seen.view;
    let course = |seen: Seen<'_, View>| {
        html! {
            h2 { "The state of the nation" }
            (seen.figure(&drawing::stats(seen.view, seen.view.week)))
            (seen.origin())
            @if let Some(last) = seen.view.last_week { p.help { "If no party has won by the end of week " (last) ", the highest stat wins." } }
        }
    };
    let atlas = |seen: Seen<'_, View>| {
        titled(
            "The map",
            seen.view.map_in(seen.view.week).map(|current| map(seen, current)).unwrap_or_default(),
        )
    };
    let house_rules = |seen: Seen<'_, View>| {
        html! {
            (seen.public("fold-principles", view.principles, principles))
            (fold("admin-log", "Admin log", seen.when_opened("admin-log", view.admin_log.len(), admin_log)))
            (complaints(seen))
        }
    };
    vec![
        seen.public_card("course", (), course),
        seen.public_card("map", identity(&view.maps), atlas),
        seen.public_card("about-the-nation", (), about),
        news::card(seen, "lore", inputs, lore),
        seen.card("house-rules", (view.principles, view.admin_log.len(), &seen.complaints), house_rules),
    ]
}

pub(crate) fn principles(seen: Seen<'_, View>, own: Option<Text>) -> Markup {
    fold(
        "principles",
        "Principles of Play",
        seen.passage(own.map_or(PRINCIPLES, |text| seen.sight.text(text))),
    )
}

pub(crate) fn about(seen: Seen<'_, View>) -> Markup {
    let nation = &seen.view.nation;
    html! {
        h2 { (seen.say(&nation.name)) }
        (seen.prose(&nation.description))
        @if !nation.truths.is_empty() {
            h3.overline { "Basic Truths" }
            ol.steps { @for truth in &nation.truths { li { (seen.say(truth)) } } }
        }
    }
}

fn lore(seen: Seen<'_, View>) -> Markup {
    let lore = seen.view.news.iter().filter(|story| story.kind == StoryKind::Lore && !story.spiked);
    let lore = Vec::from_iter(lore);
    let (earlier, latest) = lore.split_at(lore.len().saturating_sub(LATEST_LORE));
    let pages = html! {
        @for (page, stories) in earlier.chunks(LORE_TO_A_PAGE).enumerate() {
            @let (key, first) = (format!("lore-{page}"), page * LORE_TO_A_PAGE + 1);
            @let title = format!("Earlier lore, {first} to {}", first + stories.len() - 1);
            (seen.part(format_args!("fold-{key}"), stories.len(), || {
                fold(&key, &title, seen.when_opened(&key, stories.len(), |seen| news::columns(seen, stories, true)))
            }))
        }
        (news::columns(seen, latest, true))
    };
    titled("Lore", pages)
}

pub(crate) fn map(seen: Seen<'_, View>, map: &Map) -> Markup {
    let mut holders: Vec<(String, Vec<(String, Colour)>)> = Vec::new();
    for (region, colour) in map.regions.iter().zip(drawing::region_colours(seen.view, map, seen.sight)) {
        let (holder, name) = (
            region.holder.as_ref().unwrap_or(&seen.view.nation.name).spell(seen.sight),
            region.name.spell(seen.sight),
        );
        match holders.iter_mut().find(|(known, _)| known.to_lowercase() == holder.to_lowercase()) {
            Some((_, regions)) => regions.push((name, colour)),
            None => holders.push((holder, vec![(name, colour)])),
        }
    }
    html! {
        div.regions.pictured[map.picture.is_some()] {
            @match map.picture.map(|picture| api_url(seen.id, &format!("pictures/{}", picture.picture_id))) {
                Some(url) => a href=(url) target="_blank" {
                    img src=(url) alt={ "The map of " (seen.view.nation.name.spell(seen.sight)) ". Open it at full size." };
                },
                None => (seen.figure(&drawing::map(seen.view, map, seen.sight))),
            }
            ul.plain {
                @for (holder, regions) in holders {
                    li {
                        @if map.picture.is_none() {
                            svg.swatch viewBox="0 0 10 10" aria-hidden="true" { rect width="10" height="10" rx="2" fill=(regions[0].1.hex()) {} }
                        }
                        b.capitalised { (holder) } " " span.help { (regions.into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(", ")) }
                    }
                }
            }
        }
    }
}

fn admin_log(seen: Seen<'_, View>) -> Markup {
    html! {
        @if seen.view.admin_log.is_empty() { p.help { "No correction has been made. The History tab shows every use of the table's controls." } }
        (deeds(seen, seen.view.admin_log.iter().rev().map(AsRef::as_ref)))
    }
}

pub(crate) fn deeds<'a>(seen: Seen<'_, View>, entries: impl Iterator<Item = &'a AdminEntry>) -> Markup {
    let items = html! {
        @for entry in entries {
            li { (seen.say(&entry.what)) " " @if let Some(reason) = entry.reason { i { bdi { (seen.text(reason)) } } " " } small.help { (clock_time(entry.at)) } }
        }
    };
    html! { @if !items.0.is_empty() { ol.plain { (items) } } }
}

fn complaints(seen: Seen<'_, View>) -> Markup {
    let to = seen.table.host_title.to_lowercase();
    html! {
        @if seen.caller.controller().is_none() {
            (open(seen.ask(LetterKind::Complain), |ask| ask.folded(&format!("Complain to {to}"), "Nobody else sees it, even after the game.")))
            @for complaint in &seen.complaints {
                p.report {
                    span.secrecy { (Icon::Lock) "Your complaint" } " " bdi { (seen.text(complaint.text)) } br;
                    @match complaint.reply { Some(reply) => { b { "Answer: " } bdi { (seen.text(reply)) } } None => i { "Not answered yet." }, }
                }
            }
        }
    }
}

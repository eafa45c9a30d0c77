//! The Nation: its stats, map and lore, and the table's principles and admin log.

use camarilla_engine::Names;
use maud::{Markup, html};
use parliament_of_knives::drawing;
use parliament_of_knives::nation::{Colour, Map, PRINCIPLES};
use parliament_of_knives::news::StoryKind;

use super::house::{Cards, House, fold, open, titled};
use super::news;
use crate::markup::{Icon, clock_time};

pub(super) fn cards(house: House<'_>) -> Cards {
    let (view, nation) = (house.view, &house.view.nation);
    let lore: Vec<_> =
        view.news.iter().filter(|story| story.kind == StoryKind::Lore && !story.spiked).collect();
    let about = html! {
        h2 { (house.say(&nation.name)) }
        (house.prose(&nation.description))
        @if !nation.truths.is_empty() {
            h3.overline { "Basic Truths" }
            ol.steps { @for truth in &nation.truths { li { (house.say(truth)) } } }
        }
    };
    let principles = html! {
        (fold("principles", "Principles of Play", house.passage(view.principles.map_or(PRINCIPLES, |text| house.sight.text(text)))))
        (fold("admin-log", "Admin log", admin_log(house)))
        (complaints(house))
    };
    vec![
        (
            "course",
            html! {
                h2 { "The state of the nation" }
                (house.figure(&drawing::stats(view, view.week)))
                @if let Some(last) = view.last_week { p.help { "If no party has won by the end of week " (last) ", the highest stat wins." } }
            },
        ),
        (
            "map",
            titled("The map", view.map_in(view.week).map(|current| map(house, current)).unwrap_or_default()),
        ),
        ("about-the-nation", about),
        ("lore", titled("Lore", news::columns(house, &lore, true))),
        ("house-rules", principles),
    ]
}

pub(super) fn map(house: House<'_>, map: &Map) -> Markup {
    let mut holders: Vec<(String, Vec<(String, Colour)>)> = Vec::new();
    for (region, colour) in map.regions.iter().zip(drawing::region_colours(house.view, map, house.sight)) {
        let (holder, name) = (
            region.holder.as_ref().unwrap_or(&house.view.nation.name).spell(house.sight),
            region.name.spell(house.sight),
        );
        match holders.iter_mut().find(|(known, _)| known.to_lowercase() == holder.to_lowercase()) {
            Some((_, regions)) => regions.push((name, colour)),
            None => holders.push((holder, vec![(name, colour)])),
        }
    }
    html! {
        div.atlas {
            (house.figure(&drawing::map(house.view, map, house.sight)))
            ul.plain {
                @for (holder, regions) in holders {
                    li {
                        svg.swatch viewBox="0 0 10 10" aria-hidden="true" { rect width="10" height="10" rx="2" fill=(regions[0].1.hex()) {} }
                        b.capitalised { (holder) } " " span.help { (regions.into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(", ")) }
                    }
                }
            }
        }
    }
}

fn admin_log(house: House<'_>) -> Markup {
    html! {
        @if house.view.admin_log.is_empty() { p.help { "No correction has been made. The History tab shows every use of the table's controls." } }
        ol.plain {
            @for entry in house.view.admin_log.iter().rev() {
                li { (house.say(&entry.what)) " " @if let Some(reason) = entry.reason { i { bdi { (house.text(reason)) } } " " } small.help { (clock_time(entry.at)) } }
            }
        }
    }
}

fn complaints(house: House<'_>) -> Markup {
    let to = house.table.host_title.to_lowercase();
    html! {
        @if house.caller.controller().is_none() {
            (open(house.ask("complain"), |ask| ask.folded(&format!("Complain to {to}"), "Nobody else sees it, even after the game.")))
            @for complaint in &house.complaints {
                p.report {
                    span.secrecy { (Icon::Lock) "Your complaint" } " " bdi { (house.text(complaint.text)) } br;
                    @match complaint.reply { Some(reply) => { b { "Answer: " } bdi { (house.text(reply)) } } None => i { "Not answered yet." }, }
                }
            }
        }
    }
}

//! A line of succession: who would inherit, and who would then control it.

use camarilla_engine::Drawing;
use maud::html;

use super::{WIDTH, badge, frame};
use crate::realm::Dignity;
use crate::writ::{Ground, ordinal};

const SHOWN: usize = 8;
const ROW: usize = 26;

pub fn line(ground: Ground<'_>, dignity: &Dignity) -> Drawing {
    let (map, realm) = (ground.map, ground.realm);
    let controller = realm.controller(dignity.estate);
    let heirs = (1..).zip(&dignity.line).take(SHOWN).map(|(place, &heir)| (ordinal(place), heir));
    let rows: Vec<_> =
        dignity.holder.map(|holder| ("Now".to_owned(), holder)).into_iter().chain(heirs).collect();
    let rows: Vec<_> = (rows.into_iter().map(|(place, id)| (place, realm.person(id))))
        .map(|(place, one)| {
            let passes =
                (one.dynasty != controller).then(|| format!("passes to {}", map.power_name(one.dynasty)));
            (place, one.dynasty, format!("{}, {}", one.name, realm.age(one)), passes)
        })
        .collect();
    let footer = match (dignity.holder, dignity.line.len(), dignity.estate.crown()) {
        (None, ..) => Some("Vacant, and in civil disorder.".to_owned()),
        (_, 0, Some(_)) => Some("No heir: it would fall into disorder.".to_owned()),
        (_, 0, None) => Some("No heir: it would lapse.".to_owned()),
        (_, length, _) => (length > SHOWN).then(|| format!("And {} more.", length - SHOWN)),
    };
    let in_words = rows.iter().map(|(place, dynasty, name, _)| {
        format!("{place}: {name}, controlled by {}.", map.power_name(*dynasty))
    });
    let description = format!(
        "The line to {}. {}",
        dignity.estate.words(map),
        in_words.chain(footer.clone()).collect::<Vec<_>>().join(" ")
    );
    let content = html! {
        @if rows.len() > 1 { path d={ "M48 13v" ((rows.len() - 1) * ROW) } stroke="#93836c" stroke-width="1.5" {} }
        @for (index, (place, dynasty, name, passes)) in rows.iter().enumerate() {
            @let y = 13 + index * ROW;
            text x="32" y=(y + 4) font-size="12" text-anchor="end" opacity=".8" { (place) }
            (badge(map, *dynasty, 48, y))
            text x="64" y=(y + 5) {
                tspan font-weight=(if index == 0 { 700 } else { 400 }) { (name) }
                @if let Some(passes) = passes { tspan dx="8" font-size="12" font-style="italic" { (passes) } }
            }
        }
        @if let Some(footer) = &footer { text x="4" y=(17 + rows.len() * ROW) font-size="12.5" font-style="italic" { (footer) } }
    };
    frame(
        format!("line-{}", dignity.estate),
        description,
        WIDTH - 40,
        (rows.len() + usize::from(footer.is_some())) * ROW,
        content,
    )
}

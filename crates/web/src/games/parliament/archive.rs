//! The game week by week: its public archive, and after the end the same with the secrets shown.

use maud::{Markup, html};
use parliament_of_knives::conspiracy::Progress;
use parliament_of_knives::drawing;

use super::house::{House, fold, titled};
use super::{chamber, desk, duels, intrigue, nation, news, results};
use crate::games::Chapter;

pub(super) fn key(week: u32) -> String {
    title(week).to_lowercase().replace(' ', "-")
}

pub(super) fn title(week: u32) -> String {
    if week == 0 { "Recess".to_owned() } else { format!("Week {week}") }
}

fn cards<const N: usize>(cards: [Markup; N]) -> Markup {
    html! { @for content in cards.into_iter().filter(|content| !content.0.is_empty()) { div.card { (content) } } }
}

fn listed(items: Markup) -> Markup {
    html! { @if !items.0.is_empty() { ul.docket { (items) } } }
}

fn week(house: House<'_>, week: u32) -> Chapter {
    let (view, sitting) = (house.view, house.view.sittings.iter().find(|sitting| sitting.week == week));
    let fought = html! {
        @for duel in view.duels.iter().filter(|duel| duel.week == week) {
            li { (duels::record(house, duel)) @if let Some(bout) = &duel.bout { (fold(&format!("rolls-{}", duel.id), "Every roll", duels::rolls(house, duel, bout))) } }
        }
    };
    let plots = view.plots.iter().filter(|plot| {
        week == if let Progress::Done { week, .. } = plot.progress { week } else { plot.week }
    });
    let learned = view.intelligence.iter().filter(|learned| learned.week + 1 == week);
    let ballots =
        sitting.map(|sitting| desk::ballots(house, week, sitting.proposals.iter())).unwrap_or_default();
    let sees_all = view.ending.is_some() || view.desk.is_some();
    let content = cards([
        sitting.map(|sitting| results::of(house, sitting)).unwrap_or_default(),
        titled(if sees_all { "The secret ballots" } else { "Your ballot" }, ballots),
        titled("Conspiracies", listed(html! { @for plot in plots { li { (intrigue::plot(house, plot)) } } })),
        titled(
            "What Rascals learned",
            html! { @for learned in learned { p { (house.who(learned.rascal)) ": " (house.say(&learned.report)) } } },
        ),
        titled("Duels", listed(fought)),
        news::edition(house, week, false),
        titled("The stats", html! { @if week > 0 { (house.figure(&drawing::stats(view, week))) } }),
        titled("The map", view.map_in(week).map(|map| nation::map(house, map)).unwrap_or_default()),
    ]);
    Chapter { key: key(week), title: title(week), content }
}

pub(super) fn weeks(house: House<'_>) -> Vec<Chapter> {
    (0..=house.view.sittings.last().map_or(0, |sitting| sitting.week))
        .map(|number| week(house, number))
        .collect()
}

pub(super) fn replay(house: House<'_>) -> Vec<Chapter> {
    let (view, names) = (house.view, house.sight);
    let content = cards([
        results::ending(house),
        html! { h2 { "The last chamber" } (house.figure(&drawing::chamber(view, names))) (super::party::legend(house)) (house.figure(&drawing::ranking(view, names))) },
        titled("How each came by their Prestige", chamber::ranking(house)),
        titled("Gone from Parliament", chamber::departed(house)),
    ]);
    weeks(house)
        .into_iter()
        .chain([Chapter { key: "end".to_owned(), title: "The end".to_owned(), content }])
        .collect()
}

//! The game week by week: its public archive, and after the end the same with the secrets shown.

use camarilla_page::{Chapter, Seen, fold};
use maud::{Markup, html};
use parliament_of_knives::conspiracy::Progress;
use parliament_of_knives::{Stats, View, drawing};

use crate::fragments::{Fragments, titled, week_key, week_title};
use crate::{chamber, desk, duels, intrigue, nation, news, results};

fn cards<const N: usize>(cards: [Markup; N]) -> Markup {
    html! { @for content in cards.into_iter().filter(|content| !content.0.is_empty()) { div.card { (content) } } }
}

fn listed(items: Markup) -> Markup {
    html! { @if !items.0.is_empty() { ul.docket { (items) } } }
}

fn week(seen: Seen<'_, View>, week: u32) -> Markup {
    let (view, sitting) = (seen.view, seen.view.sittings.iter().find(|sitting| sitting.week == week));
    let fought = html! {
        @for duel in view.duels.iter().filter(|duel| duel.week == week) {
            li { (duels::record(seen, duel)) @if let Some(bout) = &duel.bout { (fold(&format!("rolls-{}", duel.id), "Every roll", duels::rolls(seen, duel, bout))) } }
        }
    };
    let plots = view.plots.iter().filter(|plot| {
        week == if let Progress::Done { week, .. } = plot.progress { week } else { plot.week }
    });
    let learned = view.intelligence.iter().filter(|learned| learned.week + 1 == week);
    let ballots =
        sitting.map(|sitting| desk::ballots(seen, week, sitting.proposals.iter())).unwrap_or_default();
    let happened = html! { @for one in view.annals.iter().filter(|one| one.week == week) { li { (seen.say(one.what.words(view))) } } };
    // After the end, the site lists all that the host did.
    let deeds =
        view.admin_log.iter().map(AsRef::as_ref).filter(|entry| entry.week == week && view.ending.is_none());
    let sees_all = view.ending.is_some() || view.desk.is_some();
    cards([
        if week == 0 {
            seen.origin()
        } else {
            html! {}
        },
        sitting.map(|sitting| results::of(seen, "archive", sitting)).unwrap_or_default(),
        titled(if sees_all { "The secret ballots" } else { "Your ballot" }, ballots),
        titled("Conspiracies", listed(html! { @for plot in plots { li { (intrigue::plot(seen, plot)) } } })),
        titled(
            "What Rascals learned",
            html! { @for learned in learned { p { (seen.who(learned.rascal)) ": " (seen.say(&learned.report)) } } },
        ),
        titled("Duels", listed(fought)),
        titled(
            "Members and parties",
            html! { @if !happened.0.is_empty() { ul.plain.columns { (happened) } } },
        ),
        titled("The admin log", nation::deeds(seen, deeds)),
        news::edition(seen, week, false),
        titled(
            "The stats",
            html! { @if week > 0 || view.stats_after(0) != Stats::START { (seen.figure(&drawing::stats(view, week))) } },
        ),
        titled("The map", view.map_in(week).map(|map| nation::map(seen, map)).unwrap_or_default()),
    ])
}

pub(crate) fn weeks(seen: Seen<'_, View>) -> Vec<Chapter<'_>> {
    seen.view
        .past_weeks()
        .map(|number| {
            Chapter::new(week_key(number), week_title(number), move || week(seen, number))
                .telling(move |phase| phase.number.unwrap_or(0) == number)
        })
        .collect()
}

pub(crate) fn replay(seen: Seen<'_, View>) -> Vec<Chapter<'_>> {
    let (view, names) = (seen.view, seen.sight);
    let end = move || {
        cards([
            results::ending(seen),
            html! { h2 { "The last chamber" } (seen.figure(&drawing::chamber(view, names))) (crate::party::legend(seen)) (seen.figure(&drawing::ranking(view, names))) },
            titled("How each came by their Prestige", chamber::ranking(seen)),
            titled("Gone from Parliament", chamber::departed(seen)),
        ])
    };
    weeks(seen).into_iter().chain([Chapter::new("end", "The end", end)]).collect()
}

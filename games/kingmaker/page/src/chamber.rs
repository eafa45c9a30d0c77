//! Help with the bargaining: each faction's votes, their real worth, and the same count under every scheme.

use camarilla_page::{Seen, fold};
use kingmaker::View;
use kingmaker::scheme::{Letter, majority};
use maud::{Markup, PreEscaped, html};

use crate::fragments::Fragments;

const COALITIONS_SHOWN: usize = 5;
const FORECAST: &str = "The chamber, if all attend";

fn standings(seen: Seen<'_, View>) -> Markup {
    html! {
        table.figures {
            thead { tr { th { "Faction" } th { "Votes" } th { "Share" } th { "Power" } } }
            tbody { @for one in &seen.view.factions { tr { th scope="row" { (seen.faction(one.faction)) } td { b { (one.votes) } } td { (one.share) "%" } td { (one.power) "%" } } } }
        }
        p.help { "Power is the Banzhaf index: a faction's share of all the chances to tip a vote." }
    }
}

fn coalitions(seen: Seen<'_, View>) -> Markup {
    let (smallest, rest) = seen.view.coalitions.split_at(seen.view.coalitions.len().min(COALITIONS_SHOWN));
    let list = |coalitions: &[Vec<_>]| {
        html! {
            ul.entries { @for members in coalitions { li { span.coalition { (seen.factions(members.iter().copied())) } b { (seen.view.count.of(members.iter().copied())) } } } }
        }
    };
    html! {
        h3 { "The smallest majorities" }
        (list(smallest))
        @if !rest.is_empty() { (fold("coalitions", &format!("{} more", rest.len()), seen.when_opened("chamber.coalitions", "", |_| list(rest)))) }
    }
}

fn itemised(seen: Seen<'_, View>) -> Markup {
    html! {
        @for (faction, items) in seen.view.position.factions().zip(&seen.view.count.items).filter(|(_, items)| !items.is_empty()) {
            h3 { (seen.faction(faction)) }
            ul.entries { @for item in items { li { span.who { (item.source.title()) small { (seen.cards(item.cards.iter().copied())) } } b { (item.votes) } } } }
        }
    }
}

fn compared(seen: Seen<'_, View>) -> Markup {
    let count = &seen.view.count;
    let mut columns = Vec::from_iter(
        Letter::ALL
            .into_iter()
            .zip(count.compared.clone())
            .map(|(letter, votes)| (letter.name(), count.letter == Some(letter), votes)),
    );
    columns.extend(count.letter.is_none().then(|| ("Own", true, count.votes())));
    let cells = |figure: &dyn Fn(&[u32]) -> u32| html! { @for (_, ours, votes) in &columns { td.ours[*ours] { (figure(votes)) } } };
    html! {
        table.figures {
            thead { tr { th { "Scheme" } @for (name, ours, _) in &columns { th.ours[*ours] { (name) @if *ours { span.unseen { " (this table's)" } } } } } }
            tbody { @for faction in seen.view.position.factions() { tr { th scope="row" { (seen.faction(faction)) } (cells(&|votes| votes[faction.index()])) } } }
            tfoot {
                tr { th scope="row" { "Total" } (cells(&|votes| votes.iter().sum())) }
                tr { th scope="row" { "To pass" } (cells(&majority)) }
            }
        }
    }
}

/// During a Parliament, and wherever there is no ledger to keep.
pub(crate) fn of(seen: Seen<'_, View>) -> Markup {
    let (view, count) = (seen.view, count(seen));
    let is_counted = view
        .sitting()
        .or(view.sessions.last().map(|last| &*last.session).filter(|_| view.practice))
        .is_some_and(|session| session.count.is_some());
    html! { @if !count.0.is_empty() { h2 { @if is_counted { "The chamber" } @else { (FORECAST) } } (count) } }
}

/// Beside the ledger, where nearly every entry changes it.
pub(crate) fn forecast(seen: Seen<'_, View>) -> Markup {
    html! { @if seen.view.count.total() > 0 { (fold("chamber", FORECAST, seen.when_opened("chamber", "", count))) } }
}

fn count(seen: Seen<'_, View>) -> Markup {
    let (view, Some(drawing)) = (seen.view, kingmaker::chamber(seen.view, seen.sight)) else {
        return html! {};
    };
    html! {
        div.plain.columns {
            // The drawing holds numbers alone.
            (seen.part("arch", &drawing.svg, || html! { div.arch role="img" aria-label=(drawing.description) { (PreEscaped(&drawing.svg)) } }))
            (seen.part("votes", view.count.votes(), || html! { div.stack { (standings(seen)) } }))
        }
        (coalitions(seen))
        (fold("items", "Where the votes come from", seen.when_opened("chamber.items", "", itemised)))
        (fold("schemes", "Under every scheme", seen.when_opened("chamber.schemes", "", compared)))
    }
}

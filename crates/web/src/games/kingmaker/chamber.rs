//! Help with the bargaining: each faction's votes, their real worth, and the same count under every scheme.

use kingmaker::scheme::{Letter, majority};
use maud::{Markup, PreEscaped, html};

use super::hall::Hall;

const COALITIONS_SHOWN: usize = 5;

fn standings(hall: Hall<'_>) -> Markup {
    html! {
        table.figures {
            thead { tr { th { "Faction" } th { "Votes" } th { "Share" } th { "Power" } } }
            tbody { @for one in &hall.view.factions { tr { th scope="row" { (hall.faction(one.faction)) } td { b { (one.votes) } } td { (one.share) "%" } td { (one.power) "%" } } } }
        }
        p.help { "Power is the Banzhaf index: a faction's share of all the chances to tip a vote." }
    }
}

fn coalitions(hall: Hall<'_>) -> Markup {
    let (smallest, rest) = hall.view.coalitions.split_at(hall.view.coalitions.len().min(COALITIONS_SHOWN));
    let list = |coalitions: &[Vec<_>]| {
        html! {
            ul.entries { @for members in coalitions { li { span.coalition { (hall.factions(members.iter().copied())) } b { (hall.view.count.of(members.iter().copied())) } } } }
        }
    };
    html! {
        h3 { "The smallest majorities" }
        (list(smallest))
        @if !rest.is_empty() { details.fold #fold-coalitions { summary { (rest.len()) " more" } (list(rest)) } }
    }
}

fn itemised(hall: Hall<'_>) -> Markup {
    html! {
        @for (faction, items) in hall.view.position.factions().zip(&hall.view.count.items).filter(|(_, items)| !items.is_empty()) {
            h3 { (hall.faction(faction)) }
            ul.entries { @for item in items { li { span.who { (item.source.title()) small { (hall.cards(item.cards.iter().copied())) } } b { (item.votes) } } } }
        }
    }
}

fn compared(hall: Hall<'_>) -> Markup {
    let count = &hall.view.count;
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
            tbody { @for faction in hall.view.position.factions() { tr { th scope="row" { (hall.faction(faction)) } (cells(&|votes| votes[faction.index()])) } } }
            tfoot {
                tr { th scope="row" { "Total" } (cells(&|votes| votes.iter().sum())) }
                tr { th scope="row" { "To pass" } (cells(&majority)) }
            }
        }
    }
}

pub(super) fn of(hall: Hall<'_>) -> Markup {
    let (view, Some(drawing)) = (hall.view, kingmaker::chamber(hall.view, hall.sight)) else {
        return html! {};
    };
    let is_counted = view
        .sitting()
        .or(view.sessions.last().map(AsRef::as_ref).filter(|_| view.practice))
        .is_some_and(|session| session.count.is_some());
    html! {
        h2 { @if is_counted { "The chamber" } @else { "The chamber, if all attend" } }
        div.plain.columns {
            // The drawing holds numbers alone.
            div.arch role="img" aria-label=(drawing.description) { (PreEscaped(&drawing.svg)) }
            div.stack { (standings(hall)) }
        }
        (coalitions(hall))
        details.fold #fold-items { summary { "Where the votes come from" } (itemised(hall)) }
        details.fold #fold-schemes { summary { "Under every scheme" } (compared(hall)) }
    }
}

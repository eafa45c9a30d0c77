//! Recording a change: find the card, and tap what happened to it.

use camarilla_page::Seen;
use kingmaker::position::{Place, Whereabouts};
use kingmaker::roster::Kind;
use kingmaker::{ActionType, Card, View};
use maud::{Markup, html};

use crate::fragments::Fragments;

const SORTS: [&str; 5] = ["Nobles", "Titles", "Offices", "Clergy", "Heirs"];

fn sort(kind: Kind) -> &'static str {
    let fits = [kind.is_noble(), kind == Kind::Title, kind.is_office(), kind.is_clergy(), kind.is_heir()];
    SORTS.into_iter().zip(fits).find(|(_, fits)| *fits).map_or("", |(sort, _)| sort)
}

fn whereabouts(seen: Seen<'_, View>, card: Card, kind: Kind) -> Markup {
    html! {
        @match seen.view.position.place(card) {
            Some(Place::Faction(faction)) => { (seen.faction(faction)) " " (seen.notes(card)) }
            Some(Place::Noble(noble)) => { "held by " (seen.card(noble)) }
            Some(Place::Chancery) => "in Chancery",
            Some(Place::Dead) => "dead",
            None if kind.is_heir() => "held by nobody",
            None => "not in play",
        }
    }
}

fn row(seen: Seen<'_, View>, card: Card, kind: Kind) -> Markup {
    let position = &seen.view.position;
    let button = |action, field, label| seen.button(action, &[(field, card.to_string())], "small", label);
    let holder = Some(position.faction_of(card).map(|faction| faction.to_string()).unwrap_or_default());
    let now = position.away.get(&card).copied().unwrap_or(Whereabouts::AtLarge);
    html! {
        li id={ "find-" (card) } data-name=(position.name(card).spell(seen.sight)) data-sort=(sort(kind)) {
            p { b { (seen.card(card)) } " " small { (whereabouts(seen, card, kind)) } }
            (seen.choices(ActionType::EnterNoble, &[("noble", card.to_string())], "to", None))
            (seen.choices(ActionType::TakeHeir, &[("heir", card.to_string())], "to", holder))
            (seen.choices(ActionType::Bestow, &[("card", card.to_string())], "noble", None))
            div.row {
                (button(ActionType::ToChancery, "card", "To Chancery"))
                (button(ActionType::Release, "card", if kind.is_heir() { "Left behind" } else { "To the Crown deck" }))
                (button(ActionType::Crown, "heir", "Crowned"))
                @for (is, value, words) in Whereabouts::ALL {
                    @if is != now { (seen.button(ActionType::Whereabouts, &[("noble", card.to_string()), ("is", value.to_owned())], "small capitalised", words)) }
                }
                (button(ActionType::RecordDeath, "card", "Dies"))
            }
        }
    }
}

pub(crate) fn of(seen: Seen<'_, View>) -> Markup {
    if seen.prompt(ActionType::Towns).is_none() {
        return html! {};
    }
    html! {
        h2 { label for="find" { "Record a change" } }
        input #find type="search" placeholder="Find a noble, card or heir" autocomplete="off" autocapitalize="off" spellcheck="false";
        div.picks { @for sort in SORTS { button.small id={ "sort-" (sort) } type="button" data-sort=(sort) { (sort) } } }
        p.help #nearest role="status" { "No card has that name. The nearest is:" }
        ul #found { @for &(card, kind) in &seen.view.position.roster { (row(seen, card, kind)) } }
    }
}

//! What the list of writs and the form for drafting one both show.

use camarilla_page::{Icon, Seen};
use maud::{Markup, html};
use royale::View;
use royale::realm::Couple;
use royale::writ::{Ground, Term};

use crate::fragments::flag;

pub(crate) fn couple(ground: Ground<'_>, couple: Couple) -> Markup {
    html! {
        div.couple {
            @for one in couple.both().map(|id| ground.realm.person(id)) {
                p { b { (one.name) } " of " (flag(ground.map, one.dynasty)) ", " (ground.realm.age(one)) br; span.help { (one.traits()) } }
            }
        }
    }
}

pub(crate) fn secrecy(term: &Term) -> Markup {
    html! { @if term.public { span.tag { "Public" } } @else { span.secrecy { (Icon::Lock) "Private" } } }
}

/// What the match could do to each line, with the reader's own losses marked.
pub(crate) fn outlook(seen: Seen<'_, View>, ground: Ground<'_>, couple: Couple, terms: &[Term]) -> Markup {
    let prospects = ground.outlook(couple, terms);
    html! {
        div.outlook {
            p.overline { "What it could do to the succession" }
            @if prospects.is_empty() { p { "Neither of them holds or claims anything." } }
            @for prospect in prospects {
                p {
                    b.capitalised { (prospect.estate.words(ground.map)) } ". " (prospect.words)
                    @if let Some((_, rival)) = prospect.threat.filter(|_| Some(prospect.controller) == seen.view.me) {
                        " " b.warning { "You could lose it to " (ground.map.power_name(rival)) "." }
                    }
                }
            }
        }
    }
}

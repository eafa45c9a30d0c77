//! The night's choice. Every tap is saved, so there is never a choice that looks made and is not.

use camarilla_engine::{GestureKind, Prompt, Seats};
use camarilla_page::{Form, Seen, name, words};
use chess_mafia::night::Order;
use chess_mafia::view::Tonight;
use chess_mafia::{ActionType, Role, View};
use maud::{Markup, html};

use crate::players::Tiles;

pub(crate) fn scene(seen: Seen<'_, View>, tonight: &Tonight) -> Markup {
    let (Some(prompt), Some(me), Some(seat)) = (seen.prompt(ActionType::Act), seen.view.me, seen.view.seat)
    else {
        return asleep(seen, tonight);
    };
    let order = tonight.orders.get(&seat).copied();
    let open = prompt.field("target").map_or(Seats::NONE, |field| field.seats());
    let chosen = order.map(|order| order.target);
    let tiles = Tiles {
        shown: open,
        field: "target",
        open,
        chosen,
        sent_to: order.and_then(|order| order.send_to),
        votes: &|_| 0,
    }
    .draw(seen);
    html! {
        h2 { "Whom will you " span.telling { (me.role.verb().to_lowercase()) } span.untelling { "choose" } " tonight?" }
        @match order {
            Some(order) => p.status {
                span data-saved { "Saved: " }
                span.telling {
                    (words(seen.sight, &order.describe(me.role))) "."
                    @if me.role == Role::King && order.send_to.is_none() {
                        " Or " a href="#errand" { "send them to someone" } "."
                    } @else if seen.can(GestureKind::Ready) {
                        " Press Ready when you are sure."
                    }
                }
                span.untelling { "show your role to see all of your choice." }
            },
            None => p.status { "Tap a name, or just press Ready to do nothing." },
        }
        (form(seen, prompt).id(prompt.id(seen.table.phase)).around(tiles))
        @if let Some(order) = order.filter(|_| me.role == Role::King) { (errand(seen, prompt, order)) }
        (Form::button(seen.sight, ActionType::Rest, "quiet"))
    }
}

/// The prompt's own label would tell a neighbour the role.
fn form(seen: Seen<'_, View>, prompt: &Prompt) -> Form {
    Form::answering(seen.sight, prompt).called("Tonight's choice")
}

/// The second half of a King's command.
fn errand(seen: Seen<'_, View>, prompt: &Prompt, order: Order) -> Markup {
    let open = prompt.field("send_to").map_or(Seats::NONE, |field| field.seats()).without(order.target);
    let tiles =
        Tiles { shown: open, field: "send_to", open, chosen: order.send_to, sent_to: None, votes: &|_| 0 }
            .draw(seen);
    let form = form(seen, prompt)
        .id(format!("errand-{}", seen.table.phase))
        .after(prompt.id(seen.table.phase))
        .class("stack telling");
    form.with("target", order.target.number()).around(html! {
        h3 #errand { "Where does " (name(seen.sight, order.target)) " go?" }
        button.tile.lone aria-pressed=(order.send_to.is_none()) { "Nowhere: stand them down" }
        (tiles)
    })
}

fn asleep(seen: Seen<'_, View>, tonight: &Tonight) -> Markup {
    let tiles = Tiles {
        shown: seen.view.living(),
        field: "target",
        open: Seats::NONE,
        chosen: None,
        sent_to: None,
        votes: &|_| 0,
    };
    let pieces = seen.view.pieces();
    html! {
        h2 { "The court sleeps" }
        @if seen.table.pause.is_none() { p.help { "The living are making their choices in secret." } }
        (tiles.draw(seen))
        @if !tonight.orders.is_empty() {
            h3.telling { @if seen.caller.is_game_master() { "Chosen so far" } @else { "Your choice" } }
            ul.plain.telling {
                @for (seat, order) in &tonight.orders {
                    @if let Some(piece) = pieces.get(seat) {
                        li { (name(seen.sight, *seat)) ": " (words(seen.sight, &order.describe(piece.role))) }
                    }
                }
            }
        }
    }
}

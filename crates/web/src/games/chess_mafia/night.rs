//! The night's choice. Every tap is saved, so there is never a choice that looks made and is not.

use camarilla_engine::{Caller, Prompt, Seats};
use chess_mafia::Role;
use chess_mafia::night::Order;
use chess_mafia::view::Tonight;
use maud::{Markup, html};

use super::Court;
use super::court::Tiles;
use crate::markup::{Form, name, words};

pub(super) fn scene(court: Court<'_>, tonight: &Tonight) -> Markup {
    let (Some(prompt), Some(me), Some(seat)) = (court.prompt("act"), court.view.me, court.view.seat) else {
        return asleep(court, tonight);
    };
    let order = tonight.orders.get(&seat).copied();
    let open = prompt.field("target").map_or(Seats::NONE, |field| field.seats());
    let chosen = order.map(|order| order.target);
    let tiles = Tiles { shown: open, field: "target", open, chosen, extra: &|_| html! {} }.draw(court);
    html! {
        h2 { "Whom will you " (me.role.verb().to_lowercase()) " tonight?" }
        @match order {
            Some(order) => p.status {
                "Saved: " (words(court.sight, &order.describe(me.role))) "."
                @if me.role == Role::King && order.send_to.is_none() {
                    " Or " a href="#errand" { "send them to someone" } "."
                } @else if court.prompt("ready").is_some() {
                    " Press Ready when you are sure."
                }
            },
            None => p.status { "Tap a name, or just press Ready to do nothing." },
        }
        (Form::answering(court.sight, prompt).id(prompt.id(court.table.phase)).around(tiles))
        @if let Some(order) = order.filter(|_| me.role == Role::King) { (errand(court, prompt, order)) }
        (Form::button(court.sight, "rest", "quiet"))
    }
}

/// The second half of a King's command.
fn errand(court: Court<'_>, prompt: &Prompt, order: Order) -> Markup {
    let open = prompt.field("send_to").map_or(Seats::NONE, |field| field.seats()).without(order.target);
    let tiles = Tiles { shown: open, field: "send_to", open, chosen: order.send_to, extra: &|_| html! {} }
        .draw(court);
    let form =
        Form::answering(court.sight, prompt).id(format!("errand-{}", court.table.phase)).class("stack");
    form.with("target", order.target.number()).around(html! {
        h3 #errand { "Where does " (name(court.sight, order.target)) " go?" }
        button.tile.lone aria-pressed=(order.send_to.is_none()) { "Nowhere: stand them down" }
        (tiles)
    })
}

fn asleep(court: Court<'_>, tonight: &Tonight) -> Markup {
    let tiles = Tiles {
        shown: court.view.living(),
        field: "target",
        open: Seats::NONE,
        chosen: None,
        extra: &|_| html! {},
    };
    let pieces = court.view.pieces();
    html! {
        h2 { "The court sleeps" }
        @if court.table.pause.is_none() { p.help { "The living are making their choices in secret." } }
        (tiles.draw(court))
        @if !tonight.orders.is_empty() {
            h3 { @if court.caller == Caller::GameMaster { "Chosen so far" } @else { "Your choice" } }
            ul.plain {
                @for (seat, order) in &tonight.orders {
                    @if let Some(piece) = pieces.get(seat) {
                        li { (name(court.sight, *seat)) ": " (words(court.sight, &order.describe(piece.role))) }
                    }
                }
            }
        }
    }
}

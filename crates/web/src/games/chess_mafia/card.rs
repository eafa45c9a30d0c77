//! The role card, and what each piece does.

use camarilla_engine::{Seats, Sentence};
use chess_mafia::view::Me;
use chess_mafia::{Ending, Role};
use maud::{Markup, html};

use super::Court;
use super::pieces::piece;
use crate::markup::words;

pub(super) fn of(court: Court<'_>) -> Markup {
    match (court.view.ending, court.view.me) {
        (Some(ending), me) => result(ending, me),
        (None, Some(me)) => role(court, me),
        (None, None) => html! {},
    }
}

/// It folds shut, for those who play side by side.
fn role(court: Court<'_>, me: Me) -> Markup {
    let allies = court
        .view
        .players
        .iter()
        .filter(|p| p.alive && p.side == Some(me.side) && Some(p.seat) != court.view.seat);
    let allies: Seats = allies.map(|player| player.seat).collect();
    html! {
        details #own-role open {
            summary { span.when-shut { "Show your role" } span.when-open { "Hide" span.unseen { " your role" } } }
            div.role {
                (piece(Some(me.role), Some(me.side)))
                div {
                    h2 { small { @if me.alive { "You are a " } @else { "You were a " } } (me.side.name()) " " (me.role.name()) }
                    p {
                        @if me.alive {
                            (me.role.ability())
                        } @else {
                            "You are dead, but you still win if the " (me.side.enemy().name()) " King is executed. The Graveyard is open to you in the chat."
                        }
                    }
                    @if !allies.is_empty() {
                        p { @if me.role == Role::King { "Your subjects: " } @else { "Your King: " } (words(court.sight, &Sentence::from(allies))) }
                    }
                }
            }
        }
    }
}

fn result(ending: Ending, me: Option<Me>) -> Markup {
    html! {
        div.role.result {
            (piece(Some(Role::King), ending.winner()))
            div {
                h2 {
                    @match (ending.winner(), me) {
                        (None, _) => "A draw",
                        (Some(side), Some(me)) if side == me.side => "You won",
                        (Some(_), Some(_)) => "You lost",
                        (Some(side), None) => { (side.name()) " wins" }
                    }
                }
                p { (ending.summary()) @if let Some(me) = me { " You were a " (me.side.name()) " " (me.role.name()) "." } }
            }
        }
    }
}

pub(super) fn lineup(court: Court<'_>) -> Markup {
    html! {
        @if court.view.ending.is_none() {
            details.fold #fold-lineup {
                summary { "The pieces on each side" }
                (abilities(&chess_mafia::lineup(court.view.players.len())))
            }
        }
    }
}

pub(super) fn abilities(lineup: &[Role]) -> Markup {
    html! {
        ul.abilities {
            @for role in Role::BY_RANK {
                @let number = lineup.iter().filter(|&&dealt| dealt == role).count();
                @if number > 0 {
                    li {
                        (piece(Some(role), None))
                        p { b { @if number > 1 { (number) " " (role.name()) "s. " } @else { (role.name()) ". " } } (role.ability()) }
                    }
                }
            }
        }
    }
}

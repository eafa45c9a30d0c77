//! Marks against the other players, kept in the notebook as `side.SEAT` and `role.SEAT`.

use chess_mafia::view::Player;
use chess_mafia::{Role, Side};
use maud::{Markup, html};

use super::Court;
use super::pieces::in_words;
use crate::markup::{Form, name, portrait};

fn guess(court: Court<'_>, what: &str, player: &Player) -> Option<String> {
    Some(court.notebook()).filter(|notes| !notes.is_empty())?.get(&format!("{what}.{}", player.seat)).cloned()
}

/// "White Rook" for what is known, and "White? Rook?" for what is guessed.
pub(super) fn with_guesses(court: Court<'_>, player: &Player) -> String {
    let word = |known: Option<&str>, what| {
        known.map(str::to_owned).or_else(|| Some(guess(court, what, player)? + "?"))
    };
    match (word(player.side.map(Side::name), "side"), word(player.role.map(Role::name), "role")) {
        (Some(side), Some(role)) => format!("{side} {role}"),
        (side, role) => side.or(role).unwrap_or_default(),
    }
}

pub(super) fn suspects(court: Court<'_>) -> Markup {
    let unknown = court.view.players.iter().filter(|player| player.side.is_none() || player.role.is_none());
    html! {
        @if unknown.clone().next().is_some() {
            h2 { "Suspects" }
            p.help { "Your marks show beside each name when you vote and act." }
            ul.suspects {
                @for player in unknown {
                    li id={ "suspect-" (player.seat) } {
                        (portrait(court.sight, player.seat))
                        span.who {
                            (name(court.sight, player.seat))
                            small { (in_words(player.role, player.side)) @if !player.alive { " (dead)" } }
                        }
                        @if player.side.is_none() { (mark(court, player, "side", "Side", &Side::BOTH.map(Side::name))) }
                        @if player.role.is_none() { (mark(court, player, "role", "Role", &Role::BY_RANK.map(Role::name))) }
                    }
                }
            }
        }
    }
}

fn mark(court: Court<'_>, player: &Player, what: &str, label: &str, choices: &[&str]) -> Markup {
    let (guessed, whose) =
        (guess(court, what, player), camarilla_engine::Names::seat(court.sight, player.seat));
    Form::note(court.sight, &format!("{what}.{}", player.seat)).around(html! {
        select.marked[guessed.is_some()] name="text" aria-label={ (label) " of " (whose) } {
            option value="" { (label) "?" }
            @for &choice in choices { option selected[guessed.as_deref() == Some(choice)] { (choice) } }
        }
    })
}

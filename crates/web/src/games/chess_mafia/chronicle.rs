//! What came of each day and night, as this viewer knows it.

use camarilla_engine::{Seats, Sentence};
use chess_mafia::day::Verdict;
use chess_mafia::view::Past;
use maud::{Markup, html};

use super::pieces::{in_words, piece};
use super::{Court, day, replay};
use crate::markup::{Icon, name, words};

pub(super) fn latest(court: Court<'_>) -> Markup {
    html! {
        @if let Some(past) = court.view.past.last() {
            h2.overline { @if matches!(past, Past::Night { .. }) { "Last night" } @else { "At dusk" } }
            (outcome(court, past))
            (private(court, past, false))
        }
    }
}

pub(super) fn all(court: Court<'_>) -> Markup {
    html! {
        @if !court.view.past.is_empty() && court.view.ending.is_none() {
            h2 { "The story so far" }
            div {
                @for past in court.view.past.iter().rev() {
                    details.fold id={ "past-" (past.phase()) } {
                        summary { (past.phase().title()) }
                        div.stack {
                            (outcome(court, past))
                            (private(court, past, true))
                            @match past {
                                Past::Day { tally, .. } => (day::tally(court, tally)),
                                Past::Night { secrets: Some(secrets), .. } => (replay::steps(court, secrets)),
                                Past::Night { secrets: None, .. } => {}
                            }
                        }
                    }
                }
            }
        }
    }
}

/// What everyone was told.
pub(super) fn outcome(court: Court<'_>, past: &Past) -> Markup {
    match *past {
        Past::Night { killed, .. } if killed.is_empty() => html! { p { "Nobody died in the night." } },
        Past::Night { killed, .. } => deaths(court, killed, " was killed in the night."),
        Past::Day { verdict: Verdict { leaders, executed, abstained }, .. } => html! {
            @if leaders.len() > 1 {
                p {
                    "The vote was tied between " (words(court.sight, &Sentence::from(leaders)))
                    @if executed.is_empty() { ", so it executed nobody" } "."
                }
            }
            @if leaders.is_empty() { p { "Nobody voted." } }
            (deaths(court, executed, " was executed."))
            (deaths(court, abstained - executed, " was executed for not voting."))
        },
    }
}

fn deaths(court: Court<'_>, dead: Seats, how: &str) -> Markup {
    html! {
        @for player in dead.iter().filter_map(|seat| court.view.player(seat)) {
            div.death {
                (piece(player.role, player.side))
                p { (name(court.sight, player.seat)) (how) @if player.role.is_some() { " They were a " (in_words(player.role, player.side)) "." } }
            }
        }
    }
}

/// What the viewer alone was told.
fn private(court: Court<'_>, past: &Past, with_order: bool) -> Markup {
    let Past::Night { order, told, .. } = past else { return html! {} };
    let order = order.zip(court.view.me).filter(|_| with_order).map(|(order, me)| order.describe(me.role));
    html! {
        @if order.is_some() || told.is_some() {
            p.report {
                span.secrecy { (Icon::Lock) "Only you" } " "
                @if let Some(order) = order { "You chose: " (words(court.sight, &order)) ". " }
                @for sentence in told.iter().flat_map(|told| told.sentences()) { (words(court.sight, &sentence)) " " }
            }
        }
    }
}

//! The day's vote.

use camarilla_engine::{Seat, Seats, Sentence};
use chess_mafia::Tie;
use chess_mafia::day::Tally;
use chess_mafia::view::Today;
use maud::{Markup, PreEscaped, html};

use super::Court;
use super::court::Tiles;
use crate::markup::{self, Form, Part, name, words};

pub(super) fn parts(court: Court<'_>, today: &Today) -> Vec<Part> {
    let count = court.for_everyone("tally", |public| {
        Court::of(public)
            .and_then(|public| Some(count(public, public.view.day.as_ref()?).0))
            .unwrap_or_default()
    });
    vec![Part::card("scene", ballot(court, today)), Part::card("tally", PreEscaped(count))]
}

fn ballot(court: Court<'_>, today: &Today) -> Markup {
    let (prompt, seat) = (court.prompt("vote"), court.view.seat);
    let chosen = seat.and_then(|seat| today.tally.choice_of(seat));
    let votes = |seat: Seat| match today.tally.voters_for(seat).len() {
        0 => html! {},
        n => html! { span.votes { (n) span.unseen { @if n == 1 { " vote" } @else { " votes" } } } },
    };
    let open = prompt.and_then(|prompt| prompt.field("target")).map_or(Seats::NONE, |field| field.seats());
    let tiles =
        Tiles { shown: court.view.living(), field: "target", open, chosen, extra: &votes }.draw(court);
    let Some(prompt) = prompt else { return html! { h2 { "The court is voting" } (tiles) } };
    html! {
        h2 { "Who should be executed?" }
        @match chosen {
            Some(target) => p.status { "You are voting for " (name(court.sight, target)) ". You can still change that." },
            None if seat.is_some_and(|seat| court.table.owing.contains(seat)) => {
                p.status.due { "Tap a name to vote. If you do not vote, you are executed." }
            }
            None => p.status { "You may vote today, but need not." },
        }
        (Form::answering(court.sight, prompt).id(prompt.id(court.table.phase)).around(tiles))
    }
}

fn count(court: Court<'_>, today: &Today) -> Markup {
    let (forecast, list) = (today.forecast, |seats| words(court.sight, &Sentence::from(seats)));
    html! {
        h2 { "The count" }
        p {
            @match (forecast.leaders.len(), today.tie) {
                (0, _) => "Nobody has voted yet.",
                (1, _) | (_, Tie::All) => { "If the day ended now, the vote would execute " (list(forecast.executed)) "." }
                (_, Tie::Nobody) => { (list(forecast.leaders)) " are tied. A tied vote executes nobody." }
                (_, Tie::Random) => { (list(forecast.leaders)) " are tied. One of them would be executed by lot." }
            }
        }
        (tally(court, &today.tally))
        @if !forecast.abstained.is_empty() && !forecast.leaders.is_empty() {
            p.help { "Still to vote, on pain of death: " (list(forecast.abstained)) "." }
        }
    }
}

pub(super) fn tally(court: Court<'_>, tally: &Tally) -> Markup {
    let cast: usize = tally.0.iter().map(|count| count.voters.len()).sum();
    html! {
        @if cast > 0 {
            ol.tally {
                @for count in &tally.0 {
                    li.leading[tally.leaders().contains(count.target)] {
                        (name(court.sight, count.target))
                        b { (markup::count(count.voters.len(), "vote")) }
                        progress value=(count.voters.len()) max=(cast) aria-hidden="true" {}
                        small { "from " (words(court.sight, &Sentence::from(count.voters))) }
                    }
                }
            }
        }
    }
}

//! The day's vote.

use camarilla_engine::{Seat, Seats, Sentence};
use camarilla_page::{Form, Part, Seen, name, words};
use chess_mafia::day::Tally;
use chess_mafia::view::Today;
use chess_mafia::{ActionType, Tie, View};
use maud::{Markup, PreEscaped, html};

use crate::players::Tiles;

pub(crate) fn parts(seen: Seen<'_, View>, today: &Today) -> Vec<Part> {
    let count = seen.for_everyone("tally", |public| {
        Seen::of(public)
            .and_then(|public| Some(count(public, public.view.day.as_ref()?).0))
            .unwrap_or_default()
    });
    vec![Part::card("scene", ballot(seen, today)), Part::card("tally", PreEscaped(count))]
}

fn ballot(seen: Seen<'_, View>, today: &Today) -> Markup {
    let (prompt, seat) = (seen.prompt(ActionType::Vote), seen.view.seat);
    let chosen = seat.and_then(|seat| today.tally.choice_of(seat));
    let votes = |seat: Seat| match today.tally.voters_for(seat).len() {
        0 => html! {},
        n => html! { span.votes { (n) span.unseen { @if n == 1 { " vote" } @else { " votes" } } } },
    };
    let open = prompt.and_then(|prompt| prompt.field("target")).map_or(Seats::NONE, |field| field.seats());
    let tiles = Tiles { shown: seen.view.living(), field: "target", open, chosen, extra: &votes }.draw(seen);
    let Some(prompt) = prompt else { return html! { h2 { "The court is voting" } (tiles) } };
    html! {
        h2 { "Who should be executed?" }
        @match chosen {
            Some(target) => p.status { "You are voting for " (name(seen.sight, target)) ". You can still change that." },
            None if seat.is_some_and(|seat| seen.table.owing.contains(seat)) => {
                p.status.due { "Tap a name to vote. If you do not vote, you are executed." }
            }
            None => p.status { "You may vote today, but need not." },
        }
        (Form::answering(seen.sight, prompt).id(prompt.id(seen.table.phase)).around(tiles))
    }
}

fn count(seen: Seen<'_, View>, today: &Today) -> Markup {
    let (forecast, list) = (today.forecast, |seats| words(seen.sight, &Sentence::from(seats)));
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
        (tally(seen, &today.tally))
        @if !forecast.abstained.is_empty() && !forecast.leaders.is_empty() {
            p.help { "Still to vote, on pain of death: " (list(forecast.abstained)) "." }
        }
    }
}

pub(crate) fn tally(seen: Seen<'_, View>, tally: &Tally) -> Markup {
    let cast: usize = tally.0.iter().map(|count| count.voters.len()).sum();
    html! {
        @if cast > 0 {
            ol.tally {
                @for count in &tally.0 {
                    li.leading[tally.leaders().contains(count.target)] {
                        (name(seen.sight, count.target))
                        b { (camarilla_engine::counted(count.voters.len(), "vote")) }
                        progress value=(count.voters.len()) max=(cast) aria-hidden="true" {}
                        small { "from " (words(seen.sight, &Sentence::from(count.voters))) }
                    }
                }
            }
        }
    }
}

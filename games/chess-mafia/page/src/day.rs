//! The day's vote.

use std::hash::Hash;

use camarilla_engine::{Seat, Seats, Sentence};
use camarilla_page::{Form, Seen, name, words};
use chess_mafia::day::{Count, Tally, Verdict};
use chess_mafia::view::Today;
use chess_mafia::{ActionType, Tie, View};
use maud::{Markup, html};

use crate::players::Tiles;

/// `tiles` is what the players' tiles are drawn from.
pub(crate) fn parts(seen: Seen<'_, View>, today: &Today, tiles: impl Hash) -> [Markup; 2] {
    let owes = seen.view.seat.is_some_and(|seat| seen.table.owing.contains(seat));
    [
        seen.card("scene", (tiles, &today.tally, owes), |seen| ballot(seen, today)),
        seen.public("tally", (&today.tally, today.forecast, today.tie), count),
    ]
}

fn ballot(seen: Seen<'_, View>, today: &Today) -> Markup {
    let (prompt, seat) = (seen.prompt(ActionType::Vote), seen.view.seat);
    let chosen = seat.and_then(|seat| today.tally.choice_of(seat));
    let votes = &|seat| today.tally.voters_for(seat).len();
    let open = prompt.and_then(|prompt| prompt.field("target")).map_or(Seats::NONE, |field| field.seats());
    let tiles =
        Tiles { shown: seen.view.living(), field: "target", open, chosen, sent_to: None, votes }.draw(seen);
    let Some(prompt) = prompt else { return html! { h2 { "The court is voting" } (tiles) } };
    html! {
        h2 { "Who should be executed?" }
        (seen.public("own-vote", (chosen, seat.is_some_and(|seat| seen.table.owing.contains(seat))), standing))
        (Form::answering(seen.sight, prompt).id(prompt.id(seen.table.phase)).around(tiles))
    }
}

fn standing(seen: Seen<'_, View>, (chosen, owes): (Option<Seat>, bool)) -> Markup {
    html! {
        @match chosen {
            Some(target) => p.status { "You are voting for " (name(seen.sight, target)) ". You can still change that." },
            None if owes => p.status.due { "Tap a name to vote. If you do not vote, you are executed." },
            None => p.status { "You may vote today, but need not." },
        }
    }
}

fn count(seen: Seen<'_, View>, (votes, forecast, tie): (&Tally, Verdict, Tie)) -> Markup {
    let list = |seats| words(seen.sight, &Sentence::from(seats));
    let row = |count: &Count, is_leading, cast| {
        seen.part(format_args!("count-{}", count.target), (count, is_leading, cast), || {
            row(seen, count, is_leading, cast)
        })
    };
    html! {
        div.card {
            h2 { "The count" }
            p {
                @match (forecast.leaders.len(), tie) {
                    (0, _) => "Nobody has voted yet.",
                    (1, _) | (_, Tie::All) => { "If the day ended now, the vote would execute " (list(forecast.executed)) "." }
                    (_, Tie::Nobody) => { (list(forecast.leaders)) " are tied. A tied vote executes nobody." }
                    (_, Tie::Random) => { (list(forecast.leaders)) " are tied. One of them would be executed by lot." }
                }
            }
            (rows(votes, row))
            @if !forecast.abstained.is_empty() && !forecast.leaders.is_empty() {
                p.help { "Still to vote, on pain of death: " (list(forecast.abstained)) "." }
            }
        }
    }
}

pub(crate) fn tally(seen: Seen<'_, View>, tally: &Tally) -> Markup {
    rows(tally, |count, is_leading, cast| row(seen, count, is_leading, cast))
}

fn rows(tally: &Tally, row: impl Fn(&Count, bool, usize) -> Markup) -> Markup {
    let (cast, leaders) = (tally.0.iter().map(|count| count.voters.len()).sum(), tally.leaders());
    html! { @if cast > 0 { ol.tally { @for count in &tally.0 { (row(count, leaders.contains(count.target), cast)) } } } }
}

fn row(seen: Seen<'_, View>, count: &Count, is_leading: bool, cast: usize) -> Markup {
    html! {
        li.leading[is_leading] {
            (name(seen.sight, count.target))
            b { (camarilla_engine::counted(count.voters.len(), "vote")) }
            progress value=(count.voters.len()) max=(cast) aria-hidden="true" {}
            small { "from " (words(seen.sight, &Sentence::from(count.voters))) }
        }
    }
}

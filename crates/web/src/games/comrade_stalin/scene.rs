//! What the table is in the middle of. It is all public, so the shared screen shows it too.

use camarilla_engine::{Seat, Tone};
use comrade_stalin::scene::{Attempt, Count, Poll};
use comrade_stalin::{Role, Scene};
use maud::{Markup, html};

use super::politburo::Politburo;

/// How much of the story fits on a television.
const LINES_ON_SCREEN: usize = 5;
/// How much of it a quiet table's phones repeat.
const LINES_WHEN_QUIET: usize = 2;

fn headline(room: Politburo<'_>, attempt: Attempt) -> Markup {
    match attempt {
        Attempt::Denunciation(accused) => html! { "Stalin denounces " (room.name(accused)) },
        Attempt::Assassination(leader) => html! { (room.name(leader)) " moves to kill Stalin" },
    }
}

fn heading(room: Politburo<'_>) -> (&'static str, Markup) {
    match &room.view.scene {
        Scene::SettingAlarm => ("quiet", html! { "Stalin sets the alarm" }),
        Scene::Quiet => ("quiet", html! { "The floor is open" }),
        Scene::Declaring(poll) => (
            if poll.attempt.is_denunciation() { "denunciation" } else { "coup" },
            headline(room, poll.attempt),
        ),
        Scene::Sentencing(poll) if poll.attempt.is_denunciation() => {
            ("sentence", html! { "Stalin passes sentence" })
        }
        Scene::Sentencing(_) => ("death", html! { "Stalin is dead" }),
        Scene::Killing { .. } => ("death", html! { "The order is given" }),
        Scene::LastCall => ("coup", html! { "“All traitors are dead”" }),
        Scene::Reckoning { despised, .. } => {
            ("denunciation", html! { "Should " (room.name(*despised)) " die too?" })
        }
    }
}

fn side(room: Politburo<'_>, class: &str, title: &str, weight: usize, seats: &[Seat]) -> Markup {
    html! {
        div class={ "side " (class) } {
            p { b { (weight) } " " (title) }
            p { (room.list(seats.iter().copied())) }
        }
    }
}

fn sides(room: Politburo<'_>, poll: &Poll, count: Count) -> Markup {
    html! {
        div.pair {
            (side(room, "kill", "to kill", count.killers, &poll.killers))
            (side(room, "defend", "to defend", count.defenders, &poll.defenders))
        }
    }
}

fn detail(room: Politburo<'_>) -> Markup {
    let view = room.view;
    let count = view.count.unwrap_or(Count { killers: 0, defenders: 0 });
    let undecided =
        html! { @if !view.undecided.is_empty() { " Waiting for " (room.list(view.undecided.iter())) "." } };
    html! {
        @match &view.scene {
            Scene::SettingAlarm => p {
                @if let Some(stalin) = view.holder_of(Role::Stalin) { (room.name(stalin.seat)) " is Stalin. " }
                "The game ends when the alarm rings."
            },
            Scene::Quiet => {
                @let last = view.story.iter().filter(|line| !line.secret && line.tone == Tone::News && line.act > 0);
                @let mut last: Vec<_> = last.rev().take(LINES_WHEN_QUIET).collect();
                @if last.is_empty() { p { "Talk, accuse and bargain. Stalin may denounce anyone, and anyone may move against him." } }
                @while let Some(line) = last.pop() { p { (room.line(line)) } }
            }
            Scene::Declaring(poll) => {
                (sides(room, poll, count))
                p.forecast {
                    b {
                        @match (poll.attempt, count.carries()) {
                            (Attempt::Denunciation(_), true) => "As it stands, Stalin may kill.",
                            (Attempt::Assassination(_), true) => "As it stands, Stalin dies.",
                            (_, false) => "As it stands, nobody dies.",
                        }
                    }
                    @if (count.killers, count.defenders) != (poll.killers.len(), poll.defenders.len()) { " Powers are counted." }
                    (undecided)
                }
            }
            Scene::Sentencing(poll) => {
                (sides(room, poll, count))
                p {
                    @if let Attempt::Assassination(leader) = poll.attempt { (room.name(leader)) " decides which defenders die with him." }
                    @else { "At his mercy: " (room.list(poll.at_mercy())) "." }
                }
            }
            Scene::Killing { killings } => {
                @for killing in killings { p.sentence { (room.name(killing.killer)) " kills " (room.name(killing.victim)) } }
                p.help { "The killer discards a card, and takes one that the victim picks." }
            }
            Scene::LastCall => p { "Stalin has declared the purge over. Unless someone moves against him now, the game ends." },
            Scene::Reckoning { kill, spare, .. } => {
                div.pair {
                    (side(room, "kill", "to kill", kill.len(), &Vec::from_iter(kill.iter())))
                    (side(room, "defend", "to spare", spare.len(), &Vec::from_iter(spare.iter())))
                }
                p.forecast { b { "Half of the other survivors are enough to kill." } (undecided) }
            }
        }
    }
}

/// The player's `choices` stand above anything that comes and goes, so that they hold still.
pub(super) fn of(room: Politburo<'_>, choices: Markup) -> Markup {
    let (cue, title) = heading(room);
    let accused = match &room.view.scene {
        Scene::Declaring(poll) => Some(poll.attempt.subject()),
        _ => None,
    };
    html! {
        div.scene-head data-cue=(cue) data-scene=(room.view.scenes) {
            h2 aria-live="polite" { span { (title) } @if let Some(seat) = accused { " " small { (room.role(seat)) } } }
            @if let Some(left) = room.view.window.as_deref().and_then(|key| room.clock(key)) { (left) }
        }
        (detail(room))
        (choices)
        @for &attempt in &room.view.waiting { p.report { b { "Next: " } (headline(room, attempt)) ". It came second, and waits its turn." } }
    }
}

pub(super) fn lately(room: Politburo<'_>) -> Markup {
    let told = room.view.story.iter().rev().filter(|line| !line.secret && line.tone != Tone::Detail);
    html! { h2 { "Latest" } ul.powers { @for line in told.take(LINES_ON_SCREEN) { li { (room.line(line)) } } } }
}

//! The end: who won and why, where each card went, and the story with its secrets.

use camarilla_engine::{Names, Tone};
use camarilla_page::{Chapter, Icon, Seen};
use comrade_stalin::scene::Attempt;
use comrade_stalin::view::{End, Holding};
use comrade_stalin::{Ending, View};
use maud::{Markup, html};

use crate::fragments::{Fragments, pip};

pub(crate) fn result(seen: Seen<'_, View>, end: &End) -> Markup {
    let judged = || seen.view.players.iter().zip(&end.verdicts);
    let winners: Vec<_> =
        judged().filter(|(_, verdict)| verdict.won).map(|(player, _)| player.seat).collect();
    let own = judged().find(|(player, _)| seen.view.seat == Some(player.seat)).map(|(_, verdict)| verdict);
    html! {
        div.scene-head data-cue=(if end.ending == Ending::Alarm { "alarm" } else { "death" }) data-scene="end" {
            h2 { @match own { Some(verdict) if verdict.won => "You won", Some(_) => "You lost", None => "The cards are turned over" } }
        }
        p {
            (end.ending.words().1) " "
            @match winners.len() { 0 => "Nobody wins.", 1 => { (seen.list(winners)) " wins." } _ => { (seen.list(winners)) " win." } }
        }
        @if let Some(verdict) = own { p.report { "You: " (verdict.why) } }
    }
}

fn last_goal(seen: Seen<'_, View>, card: &Holding) -> Markup {
    let Some((face, shows)) = card.face.zip(card.shows) else { return html! {} };
    html! {
        p.held {
            (pip(face))
            span {
                (seen.goal(card.reading.map_or(shows, |reading| reading.means)))
                @if card.reading.is_some_and(|reading| reading.turned) { ", as the Confidant reads it" }
            }
            @if let Some(reading) = card.reading { span.tag.met[reading.met] { @if reading.met { "met" } @else { "not met" } } }
        }
    }
}

pub(crate) fn verdicts(seen: Seen<'_, View>, end: &End) -> Markup {
    let mut judged: Vec<_> = seen.view.players.iter().zip(&end.verdicts).collect();
    judged.sort_by_key(|(player, verdict)| (!verdict.won, !player.alive));
    html! {
        h2 { "Who won, and why" }
        ul.politburo.verdicts {
            @for (player, verdict) in judged {
                li.dead[!player.alive] {
                    (seen.badge(player.seat))
                    span.tag.met[verdict.won] { @if verdict.won { "won" } @else { "lost" } }
                    p { (verdict.why) }
                    @for card in &player.cards { (last_goal(seen, card)) }
                }
            }
        }
    }
}

pub(crate) fn journeys(seen: Seen<'_, View>, end: &End) -> Markup {
    let mut journeys: Vec<_> = end.journeys.iter().collect();
    journeys.sort_by_key(|journey| (journey.face.role, journey.face.suit as u8));
    html! {
        h2 { "Where the cards went" }
        ul.politburo {
            @for journey in journeys {
                li.journey {
                    (pip(journey.face))
                    span.who {
                        span { (seen.goal(journey.face.goal())) }
                        small {
                            @for (step, &holder) in journey.holders.iter().enumerate() { @if step == 0 { "Dealt to " } @else { ", then to " } (seen.name(holder)) }
                            @if journey.discarded { ", who discarded it" } "."
                            @if journey.exposed { " Exposed." } @else if !journey.seen_by.is_empty() { " Seen by " (seen.list(journey.seen_by.iter())) "." }
                        }
                    }
                }
            }
        }
    }
}

pub(crate) fn chapters(seen: Seen<'_, View>) -> Vec<Chapter<'_>> {
    let act = |act: usize, title: String| {
        Chapter::new(format!("act-{act}"), title, move || {
            html! {
                @let lines = seen.view.story.iter().filter(|line| line.act == act && line.tone != Tone::Heading);
                div.card { ol.steps { @for line in lines { li { @if line.secret { span.secrecy { (Icon::Lock) "Secret" } " " } (seen.line(line)) } } } }
            }
        })
    };
    let attempts = seen.view.attempts.iter().zip(1..).map(|(attempt, number)| {
        let name = seen.sight.seat(attempt.subject());
        act(
            number,
            if let Attempt::Denunciation(_) = attempt {
                format!("{number}. {name} is denounced")
            } else {
                format!("{number}. {name} strikes")
            },
        )
    });
    let end = seen.view.end.iter().map(|end| {
        Chapter::new(
            "end",
            "The end",
            move || html! { div.card { (verdicts(seen, end)) } div.card { (journeys(seen, end)) } },
        )
    });
    [act(0, "The deal".to_owned())].into_iter().chain(attempts).chain(end).collect()
}

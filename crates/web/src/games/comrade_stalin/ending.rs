//! The end: who won and why, where each card went, and the story with its secrets.

use camarilla_engine::Names;
use camarilla_engine::Tone;
use comrade_stalin::Ending;
use comrade_stalin::scene::Attempt;
use comrade_stalin::view::{End, Holding};
use maud::{Markup, html};

use super::hand::pip;
use super::politburo::Politburo;
use crate::games::Chapter;
use crate::markup::Icon;

pub(super) fn result(room: Politburo<'_>, end: &End) -> Markup {
    let judged = || room.view.players.iter().zip(&end.verdicts);
    let winners: Vec<_> =
        judged().filter(|(_, verdict)| verdict.won).map(|(player, _)| player.seat).collect();
    let own = judged().find(|(player, _)| room.view.seat == Some(player.seat)).map(|(_, verdict)| verdict);
    html! {
        div.scene-head data-cue=(if end.ending == Ending::Alarm { "alarm" } else { "death" }) data-scene="end" {
            h2 { @match own { Some(verdict) if verdict.won => "You won", Some(_) => "You lost", None => "The cards are turned over" } }
        }
        p {
            (end.ending.words().1) " "
            @match winners.len() { 0 => "Nobody wins.", 1 => { (room.list(winners)) " wins." } _ => { (room.list(winners)) " win." } }
        }
        @if let Some(verdict) = own { p.report { "You: " (verdict.why) } }
    }
}

fn last_goal(room: Politburo<'_>, card: &Holding) -> Markup {
    let Some((face, shows)) = card.face.zip(card.shows) else { return html! {} };
    html! {
        p.held {
            (pip(face))
            span {
                (room.goal(card.reading.map_or(shows, |reading| reading.means)))
                @if card.reading.is_some_and(|reading| reading.turned) { ", as the Confidant reads it" }
            }
            @if let Some(reading) = card.reading { span.tag.met[reading.met] { @if reading.met { "met" } @else { "not met" } } }
        }
    }
}

pub(super) fn verdicts(room: Politburo<'_>, end: &End) -> Markup {
    let mut judged: Vec<_> = room.view.players.iter().zip(&end.verdicts).collect();
    judged.sort_by_key(|(player, verdict)| (!verdict.won, !player.alive));
    html! {
        h2 { "Who won, and why" }
        ul.politburo.verdicts {
            @for (player, verdict) in judged {
                li.dead[!player.alive] {
                    (room.badge(player.seat))
                    span.tag.met[verdict.won] { @if verdict.won { "won" } @else { "lost" } }
                    p { (verdict.why) }
                    @for card in &player.cards { (last_goal(room, card)) }
                }
            }
        }
    }
}

pub(super) fn journeys(room: Politburo<'_>, end: &End) -> Markup {
    let mut journeys: Vec<_> = end.journeys.iter().collect();
    journeys.sort_by_key(|journey| (journey.face.role, journey.face.suit as u8));
    html! {
        h2 { "Where the cards went" }
        ul.politburo {
            @for journey in journeys {
                li.journey {
                    (pip(journey.face))
                    span.who {
                        span { (room.goal(journey.face.goal())) }
                        small {
                            @for (step, &holder) in journey.holders.iter().enumerate() { @if step == 0 { "Dealt to " } @else { ", then to " } (room.name(holder)) }
                            @if journey.discarded { ", who discarded it" } "."
                            @if journey.exposed { " Exposed." } @else if !journey.seen_by.is_empty() { " Seen by " (room.list(journey.seen_by.iter())) "." }
                        }
                    }
                }
            }
        }
    }
}

pub(super) fn chapters(room: Politburo<'_>) -> Vec<Chapter> {
    let act = |act: usize, title: String| {
        let lines = room.view.story.iter().filter(|line| line.act == act && line.tone != Tone::Heading);
        let content = html! {
            div.card { ol.steps { @for line in lines { li { @if line.secret { span.secrecy { (Icon::Lock) "Secret" } " " } (room.line(line)) } } } }
        };
        Chapter { key: format!("act-{act}"), title, content }
    };
    let attempts = room.view.attempts.iter().zip(1..).map(|(attempt, number)| {
        let name = room.sight.seat(attempt.subject());
        act(
            number,
            if let Attempt::Denunciation(_) = attempt {
                format!("{number}. {name} is denounced")
            } else {
                format!("{number}. {name} strikes")
            },
        )
    });
    let end = room.view.end.iter().map(|end| Chapter {
        key: "end".to_owned(),
        title: "The end".to_owned(),
        content: html! { div.card { (verdicts(room, end)) } div.card { (journeys(room, end)) } },
    });
    [act(0, "The deal".to_owned())].into_iter().chain(attempts).chain(end).collect()
}

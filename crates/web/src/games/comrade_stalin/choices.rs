//! What the present scene asks of this player.

use camarilla_engine::{Field, Prompt, Seats, Span};
use comrade_stalin::card::Position;
use comrade_stalin::scene::Side;
use comrade_stalin::{Role, Scene};
use maud::{Markup, html};

use super::hand;
use super::politburo::Politburo;
use crate::markup::{Fields, Form};

/// The alarms that take one tap.
const USUAL_MINUTES: [i64; 4] = [15, 20, 25, 30];

/// Each scene's forms are new ones, so nothing half-chosen is carried into the next.
fn form(room: Politburo<'_>, prompt: &Prompt) -> Form {
    Form::answering(room.sight, prompt).id(format!("do-{}", prompt.id(room.table.phase))).class("stack")
}

/// A form for a prompt that may not be open.
pub(super) fn when(room: Politburo<'_>, action: &str, draw: impl FnOnce(&Prompt, Form) -> Markup) -> Markup {
    room.prompt(action).map(|prompt| draw(prompt, form(room, prompt))).unwrap_or_default()
}

pub(super) fn tiles(room: Politburo<'_>, prompt: &Prompt) -> Markup {
    html! {
        div.tiles {
            @for seat in prompt.field("target").map_or(Seats::NONE, Field::seats).iter() {
                button.tile id={ (prompt.action) "-" (seat) } name="target" value=(seat) { (room.badge(seat)) }
            }
        }
    }
}

fn alarm(room: Politburo<'_>, prompt: &Prompt) -> Markup {
    html! {
        p { b { "Pick a time, and keep it to yourself." } }
        div.pair {
            @for minutes in USUAL_MINUTES {
                (form(room, prompt).id(format!("alarm-{minutes}")).with("minutes", minutes).around(html! {
                    button.big { (Span::minutes(minutes * room.view.stretch)) }
                }))
            }
        }
        @if room.view.stretch == 1 {
            details.fold #fold-alarm { summary { "Another time" } (Form::answering(room.sight, prompt).id("own-alarm").class("inline").around(html! {
                (Fields::new("alarm", room.sight).all(&prompt.fields))
                button { (prompt.label) }
            })) }
        }
    }
}

fn two_sides(form: Form, other: &str) -> Markup {
    form.around(html! {
        div.pair { button.big.kill name="side" value="kill" { "Kill" } button.big.defend name="side" value="defend" { (other) } }
    })
}

/// The first victim is the accused, and goes to the first who offered, unless Stalin says otherwise.
fn sentence(room: Politburo<'_>, prompt: &Prompt, form: Form) -> Markup {
    let Scene::Sentencing(poll) = &room.view.scene else { return html! {} };
    form.around(html! {
        @for victim in poll.at_mercy().filter_map(|seat| room.view.player(seat)) {
            @let suggested = poll.killers.first().filter(|_| victim.seat == poll.attempt.subject());
            fieldset.killers {
                legend { "Who kills " (room.name(victim.seat)) " (" (room.role(victim.seat)) ")?" }
                @for killer in &poll.killers {
                    label.choice { input type="radio" name=(victim.role.key()) value=(killer) checked[suggested == Some(killer)]; (room.name(*killer)) }
                }
                label.choice { input type="radio" name=(victim.role.key()) value="" checked[suggested.is_none()]; "Nobody" }
            }
        }
        p.error role="alert" data-error {}
        button.big.kill { (prompt.label) }
    })
}

fn pick_a_card(room: Politburo<'_>, form: Form, question: &str, verb: &str) -> Markup {
    html! {
        p { b { (question) } }
        @if let Some(me) = room.view.me() { (hand::cards(room, me)) }
        (form.around(html! {
            div.pair { @for position in Position::BOTH { button.big.primary name="card" value=(position.name()) { (verb) " " (position.name()) } } }
        }))
    }
}

pub(super) fn assassinate(room: Politburo<'_>) -> Markup {
    when(room, "assassinate", |prompt, form| {
        form.confirm("Move to kill Stalin? Everyone will know that it was you.")
            .around(html! { button.danger { (prompt.label) } })
    })
}

fn denounce(room: Politburo<'_>) -> Markup {
    when(room, "denounce", |prompt, form| form.around(tiles(room, prompt)))
}

/// Whether an attempt would open at once, and so belongs in the scene.
pub(super) fn is_open_floor(room: Politburo<'_>) -> bool {
    matches!(room.view.scene, Scene::Quiet | Scene::LastCall)
}

fn stance(room: Politburo<'_>) -> Markup {
    let (Scene::Declaring(poll), Some(me)) = (&room.view.scene, room.view.me()) else { return html! {} };
    let words = match poll.side_of(me.seat) {
        Some(Side::Kill) => "You have offered to kill.",
        Some(Side::Defend) => "You are defending.",
        None if poll.passed.contains(me.seat) => "You have passed, but can still declare.",
        None if me.seat == poll.attempt.subject() => "You stand accused. Plead your case.",
        None if me.role == Role::Stalin && !poll.attempt.is_denunciation() => "Your life is in their hands.",
        None => return html! {},
    };
    html! { p.report { (words) } }
}

pub(super) fn now(room: Politburo<'_>) -> Markup {
    let plain = |action| when(room, action, |prompt, form| form.around(html! { button { (prompt.label) } }));
    html! {
        (when(room, "set_alarm", |prompt, _| alarm(room, prompt)))
        (when(room, "declare", |_, form| two_sides(form, "Defend")))
        (when(room, "vote", |_, form| two_sides(form, "Spare")))
        (stance(room))
        (when(room, "sentence", |prompt, form| sentence(room, prompt, form)))
        (when(room, "purge", |prompt, form| form.around(html! {
            (Fields::new("purge", room.sight).all(&prompt.fields))
            button.big.kill { (prompt.label) }
        })))
        (when(room, "discard", |_, form| pick_a_card(room, form, "Which of your goals do you give up?", "Discard")))
        (when(room, "hand_over", |_, form| pick_a_card(room, form, "Which goal does your killer inherit?", "Give")))
        @if let Some(position) = room.view.picked { p.report { "You picked your " (position.name()) " card. Waiting for the other." } }
        @for action in ["bargain", "pass", "withdraw", "stand_down"] { (plain(action)) }
        @if is_open_floor(room) {
            @if room.prompt("denounce").is_some() { p { b { "Tap a comrade to denounce them." } } (denounce(room)) }
            (assassinate(room))
        }
    }
}

/// Most killers say it aloud. This is for those who play apart.
pub(super) fn narration(room: Politburo<'_>) -> Markup {
    when(room, "narrate", |prompt, form| {
        html! {
            p { b { "Tell the table how you do it" } ", aloud or here." }
            (form.class("inline").around(html! { (Fields::new("deed", room.sight).all(&prompt.fields)) button { (prompt.label) } }))
        }
    })
}

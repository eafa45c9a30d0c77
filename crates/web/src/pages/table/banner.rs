//! What stays in sight on every tab: the phase, the clock, and anything that needs an answer.

use camarilla_engine::{ControlKind, GestureKind, Pace, PauseCause, Phase, Status, counted};
use camarilla_host::{AdmissionKind, Sight};
use camarilla_page::{Form, GamePage, Icon, Seen, clock_time, countdown, name, table_url};
use maud::{Markup, html};

use super::stage::{call_to_act, play_again};
use super::{claims, masks, people, schedule};

pub(super) fn parts(seen: Seen<'_>, game: &dyn GamePage) -> Vec<Markup> {
    let (sight, table) = (seen.sight, &seen.table);
    let deadline = table.deadlines.iter().find(|deadline| deadline.ends_phase);
    let of_the_game = (game.phase_icon(sight), call_to_act(sight, game), game.before_ready(sight));
    vec![
        seen.panel("phase", "", (deadline, table.awaited, table.ready, of_the_game), |seen| {
            phase(&seen, game)
        }),
        seen.panel("alias", "", (), |seen| masks::own_alias(&seen)),
        seen.panel("holiday", "", schedule::holiday_at_hand(table), |seen| {
            schedule::holiday_alert(&seen.table)
        }),
        seen.panel("alerts", "", (&table.motion, &seen.admissions.claims, seen.sequel), |seen| alerts(&seen)),
    ]
}

fn phase(sight: &Sight, game: &dyn GamePage) -> Markup {
    let table = &sight.table;
    let deadline = table.deadlines.iter().find(|deadline| deadline.ends_phase);
    let (icon, title) = match table.status {
        Status::Lobby => (Icon::People, "Lobby".to_owned()),
        Status::Finished => (Icon::Crown, "Game over".to_owned()),
        Status::Playing | Status::Paused => {
            (game.phase_icon(sight), table.phase.part.map_or_else(|| table.phase.title(), str::to_owned))
        }
    };
    html! {
        div.phase-bar data-mood=(table.phase.name) data-phase=(table.phase) data-caller=(format!("{:?}", sight.caller))
            data-seat=[sight.caller.seat()] data-call=[call_to_act(sight, game)] {
            (icon)
            div.phase-name {
                h2.capitalised { (title) }
                p {
                    @if table.phase.part.is_some() {
                        (Phase { part: None, ..table.phase }.title())
                        @if !table.awaited.is_empty() { " · " (table.ready.len()) " ready" }
                    } @else if !table.awaited.is_empty() { (table.ready.len()) " of " (table.awaited.len()) " ready" } @else {
                        (sight.game.name) " · " (counted(table.members.len(), "player"))
                    }
                }
            }
            @match (deadline, table.pause) {
                (Some(deadline), Some(pause)) => div.deadline {
                    b.countdown { "Paused" }
                    p { ((deadline.due - pause.since).max(camarilla_engine::Span::ZERO)) " left" }
                },
                (Some(deadline), None) => div.deadline { (countdown(deadline.due)) p { "ends " (clock_time(deadline.due)) } },
                (None, _) => {}
            }
            (readiness(sight, game))
        }
    }
}

/// One form serves for both answers, so that a double click cannot give one and take it back.
fn readiness(sight: &Sight, game: &dyn GamePage) -> Markup {
    let Some(prompt) = sight.prompt(GestureKind::Ready).or(sight.prompt(GestureKind::NotReady)) else {
        return html! {};
    };
    let ready = prompt.is(GestureKind::NotReady);
    let form = Form::answering(sight, prompt).id(format!("ready-{}", sight.table.phase));
    let form = if ready { form } else { form.closing() };
    game.before_ready(sight).filter(|_| !ready).into_iter().fold(form, Form::confirm).around(html! {
        button.ready aria-pressed=(ready) title="The phase ends early once everyone is ready" {
            span.tick { @if ready { (Icon::Check) } } "Ready"
        }
    })
}

fn alerts(sight: &Sight) -> Markup {
    let table = &sight.table;
    html! {
        @if let Some(pause) = table.pause {
            div.alert {
                p {
                    (Icon::Pause) " "
                    @match pause.cause {
                        PauseCause::Host => { (table.host_title) " has paused the game."
                            @if table.pace != Pace::Live && sight.can(AdmissionKind::AskToHost) { " If they have vanished, you can take over under Table." } }
                        PauseCause::Lull => "The game paused itself, because nobody was playing.",
                    }
                }
                @if sight.prompt(ControlKind::Resume).is_some() { (Form::button(sight, ControlKind::Resume, "primary")) } @else { (Form::button(sight, GestureKind::Wake, "primary")) }
            }
        }
        @if let Some((admit, seat)) = sight.prompt(ControlKind::Admit).zip(table.knocking.first()) {
            div.alert {
                p { (name(sight, seat)) " asks to join" @if table.knocking.len() > 1 { ", and " (table.knocking.len() - 1) " more" } "." }
                div.row {
                    @for prompt in [admit].into_iter().chain(sight.prompt(ControlKind::Remove)) {
                        (people::warning(sight, prompt, seat).into_iter().fold(Form::answering(sight, prompt), Form::confirm).id(format!("door-{}", prompt.action)).with("seat", seat.number()).around(html! {
                            button.primary[prompt.is(ControlKind::Admit)] { (prompt.label) }
                        }))
                    }
                }
            }
        }
        @if let Some(sequel) = sight.sequel {
            div.alert {
                p { "Another game is gathering, with the same people." }
                // The host's way there opens it again, if it has been deleted.
                @if sight.caller.controller().is_some() {
                    (play_again(sight).around(html! { button.primary { "Go to the new table" } }))
                } @else {
                    a.button.primary href=(table_url(sequel)) { "Go to the new table" }
                }
            }
        }
        @if let Some(request) = &table.motion { (claims::request_alert(sight, request)) }
        (claims::alert(sight))
    }
}

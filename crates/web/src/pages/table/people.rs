//! Who is seated, and what the host can do about each of them.

use camarilla_engine::{ControlKind, Input, Member, Names, Occupant, Prompt, Seat};
use camarilla_host::Sight;
use camarilla_page::{Form, name, portrait, words};
use maud::{Markup, html};

pub(super) fn list(sight: &Sight) -> Markup {
    html! {
        ul.people {
            @for member in &sight.table.members {
                @let (label, measures) = (label(sight, member), measures(sight, member.seat));
                li id={ "member-" (member.seat) } {
                    @if measures.0.is_empty() {
                        div.person { (label) }
                    } @else {
                        details { summary.person { (label) } div.row { (measures) } }
                    }
                }
            }
        }
    }
}

fn label(sight: &Sight, member: &Member) -> Markup {
    let (table, seat) = (&sight.table, member.seat);
    let tags = [
        (sight.caller.seat() == Some(seat), "you"),
        (table.host.caller().seat() == Some(seat), "host"),
        (member.occupant == Occupant::StandIn, "open seat"),
        (table.knocking.contains(seat), "asks to join"),
        (table.missed.contains(seat), "missed a deadline"),
        (table.ready.contains(seat), "ready"),
    ];
    html! {
        (portrait(sight, seat))
        (name(sight, seat))
        @for (_, tag) in tags.iter().filter(|(applies, _)| *applies) { span.tag { (tag) } }
    }
}

fn measures(sight: &Sight, seat: Seat) -> Markup {
    let about_them =
        |prompt: &&Prompt| prompt.field("seat").is_some_and(|field| field.seats().contains(seat));
    html! { @for prompt in sight.prompts.iter().filter(about_them) { (measure(sight, prompt, seat)) } }
}

fn measure(sight: &Sight, prompt: &Prompt, seat: Seat) -> Markup {
    let id = format!("{}-{seat}", prompt.id(sight.table.phase));
    let form = Form::answering(sight, prompt).id(id).with("seat", seat.number());
    match prompt.kind() {
        Some(ControlKind::Replace | ControlKind::ProposeReplace) => {
            let form = match prompt.kind() {
                Some(ControlKind::Replace) => {
                    form.confirm(format!("Take this seat from {}? That cannot be undone.", sight.seat(seat)))
                }
                _ => form,
            };
            form.class("row").around(html! {
                button.small name="with" value="substitute" { (prompt.label) " with a substitute" }
                button.small name="with" value="bot" { (prompt.label) " with a bot" }
            })
        }
        Some(ControlKind::Mute | ControlKind::Unmute) => {
            let Some(Input::PickOne(rooms)) = prompt.field("room").map(|field| &field.input) else {
                return html! {};
            };
            form.around(html! {
                @for (room, title) in rooms.spelled_out() {
                    button.small name="room" value=[room.as_str()] { span { (prompt.label) " in " (words(sight, &title)) } }
                }
            })
        }
        Some(ControlKind::Admit | ControlKind::Remove | ControlKind::RemovePortrait) => {
            form.around(html! { button.small { (prompt.label) } })
        }
        _ => html! {},
    }
}

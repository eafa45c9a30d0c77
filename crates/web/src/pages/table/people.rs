//! Who is seated, and what the host can do about each of them.

use camarilla_engine::{ControlKind, Input, Member, Names, Occupant, Prompt, Seat};
use camarilla_host::Sight;
use camarilla_page::{Form, Seen, name, portrait, words};
use maud::{Markup, html};

use super::places;

const TAGS: [&str; 7] = ["you", "host", "open seat", "on loan", "asks to join", "missed a deadline", "ready"];

/// Its inputs are who is ready, and who has missed a deadline.
pub(super) fn list(seen: Seen<'_>) -> Markup {
    let row = |member: &Member| {
        let (id, tags) = (format!("member-{}", member.seat), tags(&seen, member));
        if seen.caller.controller().is_none() {
            return seen.public(
                id,
                (member.seat, tags),
                |seen, (seat, tags)| html! { li { div.person { (label(&seen, seat, tags)) } } },
            );
        }
        seen.part(id, tags, || {
            let (label, measures) = (label(&seen, member.seat, tags), measures(seen, member.seat));
            html! {
                li { @if measures.0.is_empty() { div.person { (label) } } @else { details { summary.person { (label) } div.row { (measures) } } } }
            }
        })
    };
    html! { ul.people { @for member in &seen.table.members { (row(member)) } } }
}

/// Which of the [`TAGS`] apply.
fn tags(sight: &Sight, member: &Member) -> [bool; 7] {
    let (table, seat) = (&sight.table, member.seat);
    [
        sight.caller.seat() == Some(seat),
        table.host.caller().seat() == Some(seat),
        member.occupant.is_open(),
        table.loans.iter().any(|loan| loan.lender.seat == seat),
        table.knocking.contains(seat),
        table.missed.contains(seat),
        table.ready.contains(seat),
    ]
}

fn label(sight: &Sight, seat: Seat, tags: [bool; 7]) -> Markup {
    html! {
        (portrait(sight, seat))
        (name(sight, seat))
        @if sight.table.parts.iter().any(|(of, _)| *of == seat) { span.tag { (places::open_seat(sight, seat)) } }
        @for (tag, _) in TAGS.iter().zip(tags).filter(|(_, applies)| *applies) { span.tag { (tag) } }
    }
}

fn measures(seen: Seen<'_>, seat: Seat) -> Markup {
    use ControlKind::{Admit, Mute, PassControls, ProposeReplace, Remove, RemovePortrait, Replace, Unmute};
    let about_them = |kinds: &'static [ControlKind]| {
        let prompts = kinds.iter().flat_map(move |&kind| seen.sight.prompts.of(kind));
        prompts.filter(move |prompt| prompt.field("seat").is_some_and(|field| field.seats().contains(seat)))
    };
    html! {
        @for prompt in about_them(&[Admit, Remove, Replace, ProposeReplace, Mute, Unmute, RemovePortrait, PassControls]) { (measure(&seen, prompt, seat)) }
    }
}

fn measure(sight: &Sight, prompt: &Prompt, seat: Seat) -> Markup {
    let id = format!("{}-{seat}", prompt.id(sight.table.phase));
    let form = Form::answering(sight, prompt).id(id).with("seat", seat.number());
    match prompt.kind() {
        Some(ControlKind::Replace)
            if let Some(member) = sight.member(seat).filter(|one| !one.occupant.is_person()) =>
        {
            let changes = [
                (Occupant::Caretaker, "bot_until_guest", "Let a bot play it meanwhile"),
                (Occupant::Vacant, "guest", "Stop the bot, and wait"),
                (Occupant::Bot, "bot", "Give it to a bot for good"),
            ];
            let invite =
                places::inviting(sight, "invitations", format!("invite-{seat}")).with("seat", seat.number());
            // A bot that has the seat for good plays on until somebody comes.
            let invite = if member.occupant == Occupant::Bot { invite.with("bot", true) } else { invite };
            let is_a_change = |to: Occupant| {
                member.occupant.is_open() && (to == Occupant::Bot || to.is_bot() != member.occupant.is_bot())
            };
            html! {
                (invite.around(html! { button.small { "Invite a substitute" } }))
                @if member.occupant.is_open() {
                    (form.class("row").around(html! {
                        @for (_, with, label) in changes.into_iter().filter(|&(to, ..)| is_a_change(to)) { button.small name="with" value=(with) { (label) } }
                    }))
                }
            }
        }
        Some(ControlKind::Replace | ControlKind::ProposeReplace) => {
            let form = match prompt.kind() {
                Some(ControlKind::Replace) => {
                    let is_lent = sight.table.loans.iter().any(|loan| loan.lender.seat == seat);
                    let lender = if is_lent { ", and from the player who lent it" } else { "" };
                    form.confirm(format!(
                        "Take this seat from {}{lender}? That cannot be undone.",
                        sight.seat(seat)
                    ))
                }
                _ => form,
            };
            form.class("row").around(html! {
                button.small name="with" value="guest" { (prompt.label) " with a substitute" }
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
        Some(
            ControlKind::Admit
            | ControlKind::Remove
            | ControlKind::RemovePortrait
            | ControlKind::PassControls,
        ) => warning(sight, prompt, seat)
            .into_iter()
            .fold(form, Form::confirm)
            .around(html! { button.small { (prompt.label) } }),
        _ => html! {},
    }
}

/// What to ask before a control takes something from a person.
pub(super) fn warning(sight: &Sight, prompt: &Prompt, seat: Seat) -> Option<String> {
    let name = sight.member(seat).filter(|member| member.occupant.is_person()).map(|_| sight.seat(seat))?;
    match prompt.kind()? {
        ControlKind::Remove if sight.table.knocking.contains(seat) => {
            Some(format!("Turn {name} away? They can still watch, and can ask again."))
        }
        ControlKind::Remove => {
            Some(format!("Remove {name} from the table? They lose their seat, and would have to join again."))
        }
        ControlKind::PassControls => {
            Some(format!("Make {name} the host? You lose the controls, and only they can give them back."))
        }
        ControlKind::RemovePortrait => Some(format!("Delete the portrait of {name}? That cannot be undone.")),
        _ => None,
    }
}

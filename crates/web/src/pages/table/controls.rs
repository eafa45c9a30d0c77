//! The host's controls over the clock.

use std::hash::Hash;

use camarilla_engine::{ControlKind, Pace, Prompt, Sentence, Status};
use camarilla_host::Sight;
use camarilla_page::{Fields, Form, GamePage};
use maud::{Markup, html};

/// What [`clock`] is drawn from. Only the host has it.
pub(super) fn inputs(sight: &Sight) -> impl Hash + use<> {
    sight.caller.controller().map(|_| (sight.table.deadlines.len(), sight.table.owing))
}

pub(super) fn clock(sight: &Sight, game: &dyn GamePage) -> Markup {
    if sight.caller.controller().is_none() || !matches!(sight.table.status, Status::Playing | Status::Paused)
    {
        return html! {};
    }
    let either = |action: ControlKind, asking: ControlKind| sight.prompt(action).or(sight.prompt(asking));
    let owing = Sentence::from(sight.table.owing).spell(sight);
    let owing = if owing.is_empty() { owing } else { format!(" Still to move: {owing}.") };
    let cost = format!("{}{owing}", game.at_the_deadline(sight));
    html! {
        h2 { "The clock" }
        div.row {
            @if let Some(prompt) = sight.prompt(ControlKind::Pause).or(sight.prompt(ControlKind::Resume)) {
                (Form::answering(sight, prompt).id("pause").around(html! { button { (prompt.label) } }))
            }
            @if let Some(prompt) = either(ControlKind::Advance, ControlKind::ProposeAdvance) { (advance(sight, prompt, &cost)) }
        }
        @if let Some(prompt) = sight.prompt(ControlKind::ExtendDeadline) { (shift(sight, prompt, "extend", "Give more time", None)) }
        @if let Some(prompt) = either(ControlKind::ShortenDeadline, ControlKind::ProposeShortenDeadline) {
            @let question = format!("Bring the deadline forward? If that leaves no time, it passes at once. {cost}");
            (shift(sight, prompt, "shorten", "Give less time", prompt.is(ControlKind::ShortenDeadline).then_some(question)))
        }
        p.help {
            "Everyone is told when you use a control."
            @if sight.table.host.has_played() {
                " Since you play, cutting time short needs everyone's consent."
                @if sight.table.masks.are_on() { " Your own seat is asked too, so that it does not stand out." }
            }
        }
    }
}

fn advance(sight: &Sight, prompt: &Prompt, cost: &str) -> Markup {
    let (phase, form) =
        (sight.table.phase.title(), Form::answering(sight, prompt).id("advance").class("row"));
    let (form, label) = if prompt.is(ControlKind::Advance) {
        (form.confirm(format!("End it now? {cost}")), "End")
    } else {
        (form, "Ask to end")
    };
    let which = Fields::new("advance", sight).all(&prompt.fields);
    form.around(html! { (which) button { (label) " " @if sight.table.deadlines.len() == 1 { (phase) } @else { "it" } " now" } })
}

fn shift(sight: &Sight, prompt: &Prompt, id: &str, title: &str, question: Option<String>) -> Markup {
    let hour = sight.table.schedule.as_ref().and_then(|schedule| schedule.hours.deadline_time);
    let hour = hour.filter(|_| prompt.is(ControlKind::ExtendDeadline));
    let minutes = match sight.table.pace {
        Pace::Live => 1,
        Pace::Slow { .. } if hour.is_some() => 24 * 60,
        Pace::Slow { .. } => 6 * 60,
    };
    let suggested = [("minutes".to_owned(), minutes.into())].into_iter().collect();
    html! {
        details.fold id={ "fold-" (id) } {
            summary { (title) }
            (question.into_iter().fold(Form::answering(sight, prompt), Form::confirm).id(id).class("inline").around(html! {
                (Fields::new(id, sight).filled_with(&suggested).all(&prompt.fields))
                button { (prompt.label) }
            }))
            @if let Some(hour) = hour { p.help { "It is rounded up, so that the deadline is still at " (hour) "." } }
        }
    }
}

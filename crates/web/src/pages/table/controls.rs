//! The host's controls over the clock.

use camarilla_engine::ControlKind;
use camarilla_engine::{HostRole, Pace, Prompt, Status};
use camarilla_host::Sight;
use camarilla_page::{Fields, Form};
use maud::{Markup, html};

pub(super) fn clock(sight: &Sight) -> Markup {
    if sight.caller.controller().is_none() || !matches!(sight.table.status, Status::Playing | Status::Paused)
    {
        return html! {};
    }
    let either = |action: ControlKind, asking: ControlKind| sight.prompt(action).or(sight.prompt(asking));
    html! {
        h2 { "The clock" }
        div.row {
            @if let Some(prompt) = sight.prompt(ControlKind::Pause).or(sight.prompt(ControlKind::Resume)) {
                (Form::answering(sight, prompt).id("pause").around(html! { button { (prompt.label) } }))
            }
            @if let Some(prompt) = either(ControlKind::Advance, ControlKind::ProposeAdvance) { (advance(sight, prompt)) }
        }
        @if let Some(prompt) = sight.prompt(ControlKind::ExtendDeadline) { (shift(sight, prompt, "extend", "Give more time")) }
        @if let Some(prompt) = either(ControlKind::ShortenDeadline, ControlKind::ProposeShortenDeadline) { (shift(sight, prompt, "shorten", "Give less time")) }
        p.help {
            "Everyone is told when you use a control."
            @if matches!(sight.table.host, HostRole::Seated(_) | HostRole::Retired) {
                " Since you play, cutting time short needs everyone's consent."
            }
        }
    }
}

fn advance(sight: &Sight, prompt: &Prompt) -> Markup {
    let (phase, form) =
        (sight.table.phase.title(), Form::answering(sight, prompt).id("advance").class("row"));
    let (form, label) = if prompt.is(ControlKind::Advance) {
        (form.confirm("End it now? Whatever has not been done by now counts as not done."), "End")
    } else {
        (form, "Ask to end")
    };
    let which = Fields::new("advance", sight).all(&prompt.fields);
    form.around(html! { (which) button { (label) " " @if sight.table.deadlines.len() == 1 { (phase) } @else { "it" } " now" } })
}

fn shift(sight: &Sight, prompt: &Prompt, id: &str, title: &str) -> Markup {
    let minutes = if sight.table.pace == Pace::Live { 1 } else { 6 * 60 };
    let suggested = [("minutes".to_owned(), minutes.into())].into_iter().collect();
    html! {
        details.fold id={ "fold-" (id) } {
            summary { (title) }
            (Form::answering(sight, prompt).id(id).class("inline").around(html! {
                (Fields::new(id, sight).filled_with(&suggested).all(&prompt.fields))
                button { (prompt.label) }
            }))
        }
    }
}

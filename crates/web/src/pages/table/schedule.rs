//! When deadlines fall: the hour, the days off, automatic extensions and holidays.

use camarilla_engine::{
    ControlKind, ExtensionsLeft, Holiday, HostRole, Schedule, Status, TableView, counted,
};
use camarilla_host::Sight;
use camarilla_page::{Fields, Form, Icon, Seen};
use maud::{Markup, html};

pub(super) fn card(seen: Seen<'_>) -> Markup {
    seen.card("schedule", seen.table.extensions, |seen| html! {
        @match &seen.table.schedule {
            _ if seen.table.status == Status::Finished => {}
            Some(schedule) => {
                h2 { "Deadlines" }
                p { (schedule.in_words()) }
                (extensions(schedule, seen.table.extensions))
                (holidays(&seen, schedule))
            }
            None if asks_for_hours(&seen.table) => p.help {
                "This game is played in one sitting, so it has no fixed hour, days off or automatic extensions."
            },
            None => {}
        }
    })
}

fn asks_for_hours(table: &TableView) -> bool {
    ["deadline_time", "days_off", "extensions"].iter().any(|option| table.options.contains_key(*option))
}

fn extensions(schedule: &Schedule, left: Option<ExtensionsLeft>) -> Markup {
    html! {
        @if schedule.hours.extensions > 0 {
            p {
                "Each player has " (counted(schedule.hours.extensions, "automatic extension"))
                ": a deadline that they would miss gains a day instead."
                @if let Some(left) = left {
                    " " b { "You have " (left.open) " left" @if let Some(secret) = left.secret { ", and " (secret) " more for secret moves" } "." }
                }
            }
        }
    }
}

fn holidays(sight: &Sight, schedule: &Schedule) -> Markup {
    let host_plays = matches!(sight.table.host, HostRole::Seated(_) | HostRole::Retired);
    let cost = match sight.table.status {
        Status::Lobby => "",
        _ if host_plays => " Since you play, a deadline that it has moved stays where it is.",
        _ => " A deadline that it has moved comes back, with at least a day to go.",
    };
    html! {
        @if !schedule.holidays.is_empty() {
            h3 { "Holidays" }
            ul.holidays {
                @for holiday in &schedule.holidays {
                    li {
                        span { (holiday) }
                        @if let Some(prompt) = sight.prompt(ControlKind::CancelHoliday) {
                            @let form = Form::answering(sight, prompt).id(format!("cancel-holiday-{}", holiday.first_day));
                            (form.with("first_day", holiday.first_day.to_string()).confirm(format!("Cancel the holiday, {holiday}?{cost}")).around(html! {
                                button.small aria-label={ "Cancel " (holiday) } { "Cancel" }
                            }))
                        }
                    }
                }
            }
        }
        @if let Some(prompt) = sight.prompt(ControlKind::AddHoliday) {
            details.fold #fold-holiday {
                summary { (prompt.label) }
                (Form::answering(sight, prompt).id("add-holiday").class("stack").around(html! {
                    div.field-grid { (Fields::new("add-holiday", sight).all(&prompt.fields)) }
                    p.help { "The clock stands still on those days, from midnight to midnight, " (schedule.zone_in_words()) ". People can still play." }
                    p.error role="alert" data-error {}
                    div { button { "Announce it" } }
                }))
            }
        }
    }
}

/// The next holiday, once a deadline is waiting behind it.
pub(super) fn holiday_at_hand(table: &TableView) -> Option<Holiday> {
    let schedule = table.schedule.as_ref().filter(|_| table.status == Status::Playing)?;
    let holiday = *schedule.holidays.first()?;
    let deadline = table.deadlines.iter().find(|deadline| deadline.ends_phase)?;
    (holiday.first_day <= schedule.date(deadline.due)).then_some(holiday)
}

pub(super) fn holiday_alert(table: &TableView) -> Markup {
    html! {
        @if let Some(holiday) = holiday_at_hand(table) {
            div.alert { p { (Icon::Sun) " Holiday: " (holiday.briefly()) ". The clock stops, but you can still play." } }
        }
    }
}

//! The powers that the host gives out in the lobby (R34).

use camarilla_engine::{ControlKind, Seat};
use camarilla_page::{Sight, fold, name, stamp};
use maud::{Markup, html};
use royale::Options;
use royale::opening::survivors;
use royale::seating::SEATING;
use serde_json::json;

use crate::fragments::{flag, option_form};

pub(crate) fn in_the_lobby(sight: &Sight, options: &Options) -> Markup {
    let (map, seats) = (options.map(), Vec::from_iter(sight.table.members.iter().map(|member| member.seat)));
    let given = |seat: Seat| options.seating.iter().find(|one| one.seat == seat).map(|one| one.power);
    let is_any_given = seats.iter().any(|&seat| given(seat).is_some());
    let configure = sight
        .prompt(ControlKind::Configure)
        .filter(|_| options.anonymous.is_off() && sight.table.parts.is_empty());
    let powers = survivors(map, &options.opening());
    html! {
        @if is_any_given || configure.is_some() { h2.lobby-section { "Who plays which power" } }
        @if let Some(configure) = configure {
            // The rows go by place, so a draft must not outlive a change of company.
            @let form = option_form(sight, configure, SEATING).id(format!("seating-{:x}", stamp(&seats))).called("The powers");
            (fold("seating", "Give out the powers", form.with(SEATING, json!([])).around(html! {
                @if seats.is_empty() { p.help { "Each player appears here on taking a seat." } }
                div.field-grid {
                    @for (place, &seat) in seats.iter().enumerate() {
                        div.field {
                            input type="hidden" name={ (SEATING) "." (place) ".seat" } value=(seat);
                            label for={ "power-of-" (seat) } { (name(sight, seat)) }
                            select id={ "power-of-" (seat) } name={ (SEATING) "." (place) ".power" } {
                                option value="" { "Any that is left" }
                                @for &power in &powers { option value=(power) selected[given(seat) == Some(power)] { (map.power_name(power)) } }
                            }
                        }
                    }
                }
                p.error role="alert" data-error {}
                div { button { "Save the powers" } }
            })))
        }
        @if is_any_given {
            dl.facts #powers-given {
                @for &seat in &seats {
                    div { dt { (name(sight, seat)) } dd { @if let Some(power) = given(seat) { (flag(map, power)) } @else { "Any that is left" } } }
                }
            }
        }
    }
}

//! What there is to read while waiting, and the host's forms for preparing the nation.

use camarilla_engine::in_words;
use camarilla_page::{Seen, Sight, fold};
use maud::{Markup, html};
use parliament_of_knives::{Archetype, Stat, View};

use crate::{nation, position, worldbuilding};

pub(crate) fn primer(sight: &Sight) -> Markup {
    let preview = sight.preview();
    let preview = preview.as_ref().and_then(Seen::<View>::of);
    let is_given = preview.is_some_and(|seen| seen.view.origin.is_some());
    html! {
        h2 { "How to play" }
        p {
            "You will play a politician. Each week, members propose laws that raise one of the nation's " (in_words(Stat::ALL.len())) " stats and lower "
            "another, and vote with their Prestige. " b { "Your party wins when its stat reaches " (Stat::PEAK) "." }
            " If any stat stays at " (Stat::CRISIS) ", everyone loses."
        }
        p.help {
            "The game opens with a recess, in which "
            @if is_given { "anyone who has no character makes one of these kinds:" } @else { "you make a character of one of these kinds:" }
        }
        ul.plain { @for archetype in Archetype::ALL { li { b { (archetype.name()) ". " } (archetype.ability()) } } }
        @if let Some(seen) = preview {
            (position::to_be(seen))
            section.stack #nation-to-be {
                p.overline { "The nation" }
                (nation::about(seen))
                @if seen.view.nation.written { p.help { "This table plays in its own nation, in place of the one under Options." } }
                div {
                    @if let Some(map) = seen.view.map_in(0) { (fold("map", "The map", nation::map(seen, map))) }
                    (nation::principles(seen, seen.view.principles))
                }
                @if seen.caller.controller().is_some() {
                    h3 { "Make it your own" }
                    (worldbuilding::forms(seen))
                }
            }
        }
    }
}

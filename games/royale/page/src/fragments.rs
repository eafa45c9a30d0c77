//! The small pieces that every part of the page uses.

use camarilla_diplomacy::{Map, Power};
use camarilla_engine::{Prompt, Prose, Sentence};
use camarilla_page::{Seen, words};
use maud::{Markup, html};
use royale::View;
use royale::realm::Couple;

#[easy_ext::ext(Fragments)]
pub(crate) impl<'a> Seen<'a, View> {
    fn prose(self, prose: &Prose) -> Markup {
        words(self.sight, &Sentence::from(prose))
    }

    /// The prompt of this type whose field offers this value.
    fn prompt_about(self, action: &'static str, fields: &[(&str, String)]) -> Option<&'a Prompt> {
        let is_about = |prompt: &&Prompt| {
            fields.iter().all(|(name, value)| prompt.field(name).is_some_and(|field| field.offers(value)))
        };
        self.sight.prompts.iter().filter(|prompt| prompt.action == action).find(is_about)
    }

    fn prompt_for(self, action: &'static str, couple: Couple) -> Option<&'a Prompt> {
        self.prompt_about(action, &[("groom", couple.groom.to_string()), ("bride", couple.bride.to_string())])
    }

    fn owes_orders(self) -> bool {
        self.prompt("orders").is_some()
            && self.view.me.and_then(|me| self.view.standing(me)).is_some_and(|me| !me.filed)
    }
}

/// A power's name, after its colour.
pub(crate) fn flag(map: &Map, power: Power) -> Markup {
    html! {
        span.flag {
            svg viewBox="0 0 2 2" aria-hidden="true" { circle cx="1" cy="1" r="1" fill=(map.colour(power)) {} }
            (map.power_name(power))
        }
    }
}

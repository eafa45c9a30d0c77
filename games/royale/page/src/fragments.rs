//! The small pieces that every part of the page uses.

use camarilla_diplomacy::{Map, Position, Power};
use camarilla_engine::{Prompt, Prose, Sentence};
use camarilla_page::{Ask, Seen, words};
use maud::{Markup, html};
use royale::realm::Couple;
use royale::{ActionType, View};

pub(crate) const SANDBOX: &str = "/sandbox/royale";

#[easy_ext::ext(Fragments)]
pub(crate) impl<'a> Seen<'a, View> {
    fn prose(self, prose: &Prose) -> Markup {
        words(self.sight, &Sentence::from(prose))
    }

    /// The prompt of this type whose field offers this value.
    fn prompt_about(self, action: ActionType, fields: &[(&'static str, String)]) -> Option<&'a Prompt> {
        Ask::find(self.sight, action, fields).map(|ask| ask.prompt)
    }

    fn prompt_for(self, action: ActionType, couple: Couple) -> Option<&'a Prompt> {
        self.prompt_about(action, &[("groom", couple.groom.to_string()), ("bride", couple.bride.to_string())])
    }

    fn owes_orders(self) -> bool {
        self.prompt(ActionType::Orders).is_some()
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

pub(crate) fn sandbox_url(map: &Map, position: &Position) -> String {
    let query = [("map", map.id), ("position", &position.to_text(map))];
    format!("{SANDBOX}?{}", form_urlencoded::Serializer::new(String::new()).extend_pairs(query).finish())
}

//! A caller's sight of a Parliament, and the small pieces that all its sections are made of.

use std::fmt::Display;

use camarilla_engine::{ActionKind, Drawing, Names, Prose, RoomId, Sentence};
use camarilla_page::{Ask, Icon, Seen, countdown, likeness, typed};
use maud::{Markup, PreEscaped, html};
use parliament_of_knives::view::Character;
use parliament_of_knives::{Aim, CharacterId, PartyId, View};

#[easy_ext::ext(Fragments)]
pub(crate) impl<'a> Seen<'a, View> {
    fn who(self, id: CharacterId) -> Markup {
        self.say(self.view.name(id))
    }

    fn list(self, ids: impl IntoIterator<Item = CharacterId>) -> Markup {
        self.say(Sentence::list(ids.into_iter().map(|id| self.view.name(id))))
    }

    /// Something long that a user wrote.
    fn passage(self, text: &str) -> Markup {
        html! { div.text dir="auto" { (typed::message(text, &[])) } }
    }

    fn prose(self, prose: &Prose) -> Markup {
        self.passage(&prose.spell(self.sight))
    }

    fn face(self, character: &Character) -> Markup {
        match (character.portrait, character.party()) {
            (Some(picture), _) => likeness(self.sight, picture),
            (None, Some(party)) => camarilla_page::initial(self.text(character.name), party.hue() as u8),
            (None, None) => {
                html! { span.independent { (camarilla_page::initial(self.text(character.name), 0)) } }
            }
        }
    }

    /// The letter that stands for a party in pictures, and its name.
    fn party(self, id: PartyId) -> Markup {
        html! { span.party { span class={ "letter hue-" (id.hue()) } aria-hidden="true" { (id.letter()) } bdi { (self.text(self.view.party(id).name)) } } }
    }

    fn allegiance(self, character: &Character) -> Markup {
        character.party().map_or_else(|| html! { "Independent" }, |party| self.party(party))
    }

    fn aim(self, aim: &Aim) -> Markup {
        html! {
            span.aims {
                @for stat in &aim.raise { span.aim.up { span aria-hidden="true" { "▲ " } span.unseen { "Raise " } (stat) } }
                @for stat in &aim.lower { span.aim.down { span aria-hidden="true" { "▼ " } span.unseen { "Lower " } (stat) } }
            }
        }
    }

    /// Nothing, unless the game began from a given position.
    fn origin(self) -> Markup {
        html! { @if let Some(origin) = &self.view.origin { p.help { (origin.words()) } } }
    }

    fn figure(self, drawing: &Drawing) -> Markup {
        html! { figure.drawing { (PreEscaped(&drawing.svg)) } }
    }

    /// How long is left on a deadline.
    fn time_left(self, key: &str) -> Markup {
        html! { @if let Some(deadline) = self.deadline(key) { @if self.table.pause.is_some() { "paused" } @else { (countdown(deadline.due)) " left" } } }
    }

    fn room(self, key: &str) -> Option<&'a RoomId> {
        self.sight.rooms.iter().find(|room| room.key == key).map(|room| &room.id)
    }

    /// A button that opens the chat at a room.
    fn door(self, key: &str, label: &str) -> Markup {
        html! { @if let Some(room) = self.room(key) { button.small type="button" data-enter=(room) { (Icon::Speech) (label) } } }
    }

    fn ask(self, action: impl ActionKind) -> Option<Ask<'a>> {
        Ask::find(self.sight, action, &[])
    }

    /// An open prompt's form in a fold, as a part of its own.
    fn folded(self, action: impl ActionKind, title: &str, help: &str) -> Markup {
        self.fold_of(self.ask(action), title, help)
    }

    fn fold_of(self, ask: Option<Ask<'a>>, title: &str, help: &str) -> Markup {
        open(ask, |ask| self.part(format_args!("fold-{}", ask.id()), &ask, || ask.folded(title, help)))
    }

    /// The prompt that offers to do this to one particular thing.
    fn ask_about(self, action: impl ActionKind, field: &'static str, thing: impl Display) -> Option<Ask<'a>> {
        Ask::find(self.sight, action, &[(field, thing.to_string())])
    }
}

/// Nothing for a prompt that is not open.
pub(crate) fn open<'a>(ask: Option<Ask<'a>>, draw: impl FnOnce(Ask<'a>) -> Markup) -> Markup {
    ask.map(draw).unwrap_or_default()
}

/// A heading and what is under it, or nothing if there is nothing under it.
pub(crate) fn titled(title: &str, content: Markup) -> Markup {
    html! { @if !content.0.is_empty() { h2 { (title) } (content) } }
}

pub(crate) fn week_key(week: u32) -> String {
    week_title(week).to_lowercase().replace(' ', "-")
}

pub(crate) fn week_title(week: u32) -> String {
    if week == 0 { "Recess".to_owned() } else { format!("Week {week}") }
}

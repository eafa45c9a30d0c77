//! A caller's sight of a Parliament, and the small pieces that all its sections are made of.

use std::borrow::Cow;
use std::fmt::Display;

use camarilla_engine::form::{Answers, plain};
use camarilla_engine::{Drawing, Field, Names, Prompt, Prose, Seat, Sentence, Text};
use maud::{Markup, PreEscaped, html};
use parliament_of_knives::{Aim, Character, CharacterId, PartyId, View};

use serde_json::Value;

use crate::games::Seen;
use crate::markup::{self, Fields, Form, Icon, countdown, likeness, markdown};

/// A section's cards, each with its id.
pub(super) type Cards = Vec<(&'static str, Markup)>;

pub(super) type House<'a> = Seen<'a, View>;

/// In forms, a seat goes by its character's name as well as its player's.
impl Names for House<'_> {
    fn seat(&self, seat: Seat) -> Cow<'_, str> {
        match self.persona(seat) {
            Some(persona) => format!("{} ({})", self.text(persona.name), self.sight.seat(seat)).into(),
            None => self.sight.seat(seat),
        }
    }

    fn text(&self, text: Text) -> &str {
        self.sight.text(text)
    }
}

impl<'a> House<'a> {
    pub fn say(self, words: impl Into<Sentence>) -> Markup {
        markup::words(self.sight, &words.into())
    }

    pub fn who(self, id: CharacterId) -> Markup {
        self.say(self.view.name(id))
    }

    pub fn list(self, ids: impl IntoIterator<Item = CharacterId>) -> Markup {
        self.say(Sentence::list(ids.into_iter().map(|id| self.view.name(id))))
    }

    /// Something long that a user wrote, as Markdown.
    pub fn passage(self, text: &str) -> Markup {
        html! { div.text dir="auto" { (markdown::message(text, &[])) } }
    }

    pub fn prose(self, prose: &Prose) -> Markup {
        self.passage(&prose.spell(self.sight))
    }

    pub fn face(self, character: &Character) -> Markup {
        match (character.portrait, character.party()) {
            (Some(picture), _) => likeness(self.sight, picture),
            (None, Some(party)) => markup::initial(self.text(character.name), party.hue() as u8),
            (None, None) => html! { span.independent { (markup::initial(self.text(character.name), 0)) } },
        }
    }

    /// The letter that stands for a party in pictures, and its name.
    pub fn party(self, id: PartyId) -> Markup {
        html! { span.party { span class={ "letter hue-" (id.hue()) } aria-hidden="true" { (id.letter()) } bdi { (self.text(self.view.party(id).name)) } } }
    }

    pub fn allegiance(self, character: &Character) -> Markup {
        character.party().map_or_else(|| html! { "Independent" }, |party| self.party(party))
    }

    pub fn aim(self, aim: &Aim) -> Markup {
        html! {
            span.aims {
                @for stat in &aim.raise { span.aim.up { span aria-hidden="true" { "▲ " } span.unseen { "Raise " } (stat) } }
                @for stat in &aim.lower { span.aim.down { span aria-hidden="true" { "▼ " } span.unseen { "Lower " } (stat) } }
            }
        }
    }

    pub fn figure(self, drawing: &Drawing) -> Markup {
        html! { figure.drawing { (PreEscaped(&drawing.svg)) } }
    }

    /// How long is left on a deadline.
    pub fn time_left(self, key: &str) -> Markup {
        let deadline = self.table.deadlines.iter().find(|deadline| deadline.key == key);
        html! { @if let Some(deadline) = deadline { @if self.table.pause.is_some() { "paused" } @else { (countdown(deadline.due)) " left" } } }
    }

    /// A button that opens the chat at a room.
    pub fn door(self, key: &str, label: &str) -> Markup {
        let room = self.rooms.iter().find(|room| room.key == key);
        html! { @if let Some(room) = room { button.small type="button" data-enter=(room.id) { (Icon::Speech) (label) } } }
    }

    pub fn ask(self, action: &str) -> Option<Ask<'a>> {
        Some(Ask {
            house: self,
            prompt: self.sight.prompt(action)?,
            about: None,
            values: Answers::new(),
            confirm: None,
        })
    }

    /// The prompt that offers to do this to one particular thing.
    pub fn ask_about(self, action: &str, field: &'static str, thing: impl Display) -> Option<Ask<'a>> {
        let thing = thing.to_string();
        let offers = |prompt: &&Prompt| {
            prompt.action == action && prompt.field(field).is_some_and(|field| field.offers(&thing))
        };
        let prompt = self.sight.prompts.iter().find(offers)?;
        Some(Ask {
            house: self,
            prompt,
            about: Some((field, thing.into())),
            values: Answers::new(),
            confirm: None,
        })
    }
}

/// An open prompt, on its way to being a form. Its id holds from phase to phase, so typing does too.
pub(in crate::games) struct Ask<'a> {
    house: House<'a>,
    pub prompt: &'a Prompt,
    about: Option<(&'static str, Value)>,
    values: Answers,
    confirm: Option<&'static str>,
}

impl Ask<'_> {
    pub fn filled(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.values.insert(field.to_owned(), value.into());
        self
    }

    /// Fixes a field that takes a number.
    pub fn numbered(self, field: &'static str, number: usize) -> Self {
        Self { about: Some((field, number.into())), ..self }
    }

    pub fn confirm(self, question: &'static str) -> Self {
        Self { confirm: Some(question), ..self }
    }

    pub fn id(&self) -> String {
        self.about
            .iter()
            .fold(format!("do-{}", self.prompt.action), |id, (_, thing)| format!("{id}-{}", plain(thing)))
    }

    pub fn form(&self) -> Form {
        let form = Form::answering(self.house.sight, self.prompt).id(self.id());
        let form = self.about.iter().fold(form, |form, (field, thing)| form.with(field, thing.clone()));
        self.confirm.into_iter().fold(form, Form::confirm)
    }

    pub fn button(self, class: &str) -> Markup {
        self.form().around(html! { button class=(class) { (self.prompt.label) } })
    }

    pub fn control(&self, field: &Field) -> Markup {
        Fields::new(&self.id(), &self.house).filled_with(&self.values).cards_if_described(field)
    }

    fn controls(&self) -> Markup {
        let is_given = |field: &&Field| self.about.as_ref().is_some_and(|(name, _)| *name == field.name);
        html! { @for field in self.prompt.fields.iter().filter(|field| !is_given(field)) { (self.control(field)) } }
    }

    /// Its one field, with the button beside it.
    pub fn inline(self) -> Markup {
        self.form().class("inline").around(html! { (self.controls()) button { (self.prompt.label) } })
    }

    /// These controls, a place for a refusal, and the button.
    pub fn around(&self, controls: Markup) -> Markup {
        self.form().class("stack").keeping_draft().around(html! {
            (controls)
            p.error role="alert" data-error {}
            div { button.primary { (self.prompt.label) } }
        })
    }

    pub fn stacked(self) -> Markup {
        self.around(self.controls())
    }

    /// Out of the way until it is wanted.
    pub fn folded(self, title: &str, help: &str) -> Markup {
        fold(&self.id(), title, html! { @if !help.is_empty() { p.help { (help) } } (self.stacked()) })
    }
}

pub(super) fn fold(id: &str, title: &str, content: Markup) -> Markup {
    html! { details.fold id={ "fold-" (id) } { summary { (title) } div.stack { (content) } } }
}

/// Nothing for a prompt that is not open.
pub(super) fn open<'a>(ask: Option<Ask<'a>>, draw: impl FnOnce(Ask<'a>) -> Markup) -> Markup {
    ask.map(draw).unwrap_or_default()
}

/// A heading and what is under it, or nothing if there is nothing under it.
pub(super) fn titled(title: &str, content: Markup) -> Markup {
    html! { @if !content.0.is_empty() { h2 { (title) } (content) } }
}

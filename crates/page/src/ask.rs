//! Finds an open prompt, and makes its form.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use camarilla_engine::form::{Answers, plain};
use camarilla_engine::{ActionKind, Field, Names, Prompt, Seat, Terms, Text};
use camarilla_host::Sight;
use maud::{Markup, html};
use serde_json::Value;

use crate::fields::Fields;
use crate::form::Form;
use crate::pieces::{fold, in_character};

/// An open prompt, on its way to being a form. Its id holds from phase to phase, so typing does too.
pub struct Ask<'a> {
    sight: &'a Sight,
    pub prompt: &'a Prompt,
    fixed: Vec<(&'static str, Value)>,
    values: Answers,
    confirm: Option<String>,
    opens_a_room: bool,
}

impl<'a> Ask<'a> {
    /// The open prompt for an action that offers each of these answers. Its form has them fixed.
    pub fn find(sight: &'a Sight, action: impl ActionKind, about: &[(&'static str, String)]) -> Option<Self> {
        let offers = |prompt: &Prompt| {
            about.iter().all(|(name, value)| prompt.field(name).is_some_and(|field| field.offers(value)))
        };
        let prompt = sight.prompts.of(action).find(|prompt| offers(prompt))?;
        let fixed = about.iter().map(|(name, value)| (*name, value.as_str().into())).collect();
        Some(Self { sight, prompt, fixed, values: Answers::new(), confirm: None, opens_a_room: false })
    }

    pub fn filled(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.values.insert(field.to_owned(), value.into());
        self
    }

    /// Fixes a field that takes a number.
    pub fn numbered(mut self, field: &'static str, number: usize) -> Self {
        self.fixed.push((field, number.into()));
        self
    }

    pub fn confirm(self, question: impl Into<String>) -> Self {
        Self { confirm: Some(question.into()), ..self }
    }

    pub fn opening_a_room(self) -> Self {
        Self { opens_a_room: true, ..self }
    }

    fn terms(&self) -> Option<&Terms> {
        self.prompt
            .terms_of(&self.fixed.iter().map(|(field, thing)| ((*field).to_owned(), thing.clone())).collect())
    }

    pub fn id(&self) -> String {
        self.fixed
            .iter()
            .fold(format!("do-{}", self.prompt.action), |id, (_, thing)| format!("{id}-{}", plain(thing)))
    }

    pub fn form(&self) -> Form {
        let form = Form::answering(self.sight, self.prompt).id(self.id()).agreeing_to(self.terms());
        let form = if self.opens_a_room { form.opening_a_room() } else { form };
        let form = self.fixed.iter().fold(form, |form, (field, thing)| form.with(field, thing.clone()));
        self.confirm.iter().fold(form, Form::confirm)
    }

    pub fn button(&self, class: &str) -> Markup {
        self.labelled_button(class, self.prompt.label)
    }

    pub fn labelled_button(&self, class: &str, label: &str) -> Markup {
        self.form().around(html! { button class=(class) { (label) } })
    }

    pub fn control(&self, field: &Field) -> Markup {
        Fields::new(&self.id(), self).filled_with(&self.values).cards_if_described(field)
    }

    fn open_fields(&self) -> impl Iterator<Item = &Field> {
        self.prompt.fields.iter().filter(|field| self.fixed.iter().all(|(name, _)| *name != field.name))
    }

    fn controls(&self) -> Markup {
        html! { @for field in self.open_fields() { (self.control(field)) } }
    }

    /// Its one field, with the button beside it.
    pub fn inline(&self) -> Markup {
        self.form().class("inline").around(html! { (self.controls()) button { (self.prompt.label) } })
    }

    /// These controls, a place for a refusal, and the button.
    pub fn around(&self, controls: Markup) -> Markup {
        self.form().class("stack").around(html! {
            (controls)
            p.error role="alert" data-error {}
            div { button.primary { (self.prompt.label) } }
        })
    }

    pub fn stacked(&self) -> Markup {
        self.around(self.controls())
    }

    /// Out of the way until it is wanted.
    pub fn folded(&self, title: &str, help: &str) -> Markup {
        fold(&self.id(), title, html! { @if !help.is_empty() { p.help { (help) } } (self.stacked()) })
    }
}

/// As an input, it stands for its form. The choices of a field that is fixed are no part of that.
impl Hash for Ask<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Prompt { action, label, scene, .. } = self.prompt;
        (action, label, scene, &self.fixed, &self.values, &self.confirm, self.terms()).hash(hasher);
        self.open_fields().for_each(|field| field.hash(hasher));
    }
}

impl Names for Ask<'_> {
    fn seat(&self, seat: Seat) -> Cow<'_, str> {
        in_character(self.sight, seat)
    }

    fn text(&self, text: Text) -> &str {
        self.sight.text(text)
    }
}

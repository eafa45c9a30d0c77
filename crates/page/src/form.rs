//! Forms that the script sends to the API as JSON.

use camarilla_engine::{ActionKind, Prompt};
use camarilla_host::Sight;
use maud::{Markup, html};
use serde_json::{Map, Value};

use crate::fields::Fields;
use crate::urls::api_url;

/// The script adds the form's named controls, and the button pressed, to what [`with`](Self::with) has fixed.
#[must_use]
pub struct Form {
    url: String,
    id: Option<String>,
    class: Option<&'static str>,
    fixed: Map<String, Value>,
    confirm: Option<String>,
    then: Option<String>,
    manner: Option<&'static str>,
    keeps_draft: bool,
}

impl Form {
    pub fn post(url: String) -> Self {
        Self {
            url,
            id: None,
            class: None,
            fixed: Map::new(),
            confirm: None,
            then: None,
            manner: None,
            keeps_draft: false,
        }
    }

    /// Names its phase and prompt, so that a late tap never lands in the next scene.
    pub fn answering(sight: &Sight, prompt: &Prompt) -> Self {
        let phase = sight.table.phase;
        Self::post(api_url(sight.id, "actions"))
            .with("type", prompt.action)
            .with("phase", phase.to_string())
            .with("prompt", prompt.id(phase))
    }

    /// Saves its control named `text` as one note of the caller's notebook.
    pub fn note(sight: &Sight, key: &str) -> Self {
        Self::post(api_url(sight.id, "notes")).id(format!("note-{key}")).with("key", key).on_change()
    }

    /// One button that answers a prompt, or nothing if the prompt is not open.
    pub fn button(sight: &Sight, action: impl ActionKind, class: &str) -> Markup {
        html! {
            @if let Some(prompt) = sight.prompt(action) {
                (Self::answering(sight, prompt).id(format!("do-{}", prompt.action)).around(html! { button class=(class) { (prompt.label) } }))
            }
        }
    }

    /// A prompt's fields, and a button under them.
    pub fn plain(sight: &Sight, prompt: &Prompt) -> Markup {
        let id = format!("do-{}", prompt.id(sight.table.phase));
        Self::answering(sight, prompt).id(&id).class("stack").around(html! {
            (Fields::new(&id, sight).all(&prompt.fields))
            div { button { (prompt.label) } }
        })
    }

    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.fixed.insert(name.to_owned(), value.into());
        self
    }

    /// What has been typed into a form lasts through updates for as long as its id does.
    pub fn id(self, id: impl Into<String>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    pub fn class(self, class: &'static str) -> Self {
        Self { class: Some(class), ..self }
    }

    pub fn confirm(self, question: impl Into<String>) -> Self {
        Self { confirm: Some(question.into()), ..self }
    }

    /// Where to go once it is done. `{name}` stands for a field of the answer.
    pub fn then(self, url: impl Into<String>) -> Self {
        Self { then: Some(url.into()), ..self }
    }

    /// Sent whenever a control changes, with no button.
    pub fn on_change(self) -> Self {
        Self { manner: Some("change"), ..self }
    }

    /// Sent as soon as it is on the page.
    pub fn at_once(self) -> Self {
        Self { manner: Some("at-once"), ..self }
    }

    /// Quick presses each count, where they would otherwise be taken for a double click.
    pub fn repeatable(self) -> Self {
        Self { manner: Some("repeat"), ..self }
    }

    /// What is typed into it outlasts a reload. It needs an id.
    pub fn keeping_draft(self) -> Self {
        Self { keeps_draft: true, ..self }
    }

    pub fn around(self, controls: Markup) -> Markup {
        let fixed =
            (!self.fixed.is_empty()).then(|| serde_json::to_string(&self.fixed).expect("a value is JSON"));
        html! {
            form id=[self.id] class=[self.class] method="dialog" data-post=(self.url) data-with=[fixed]
                data-confirm=[self.confirm] data-then=[self.then] data-manner=[self.manner] data-draft[self.keeps_draft] { (controls) }
        }
    }
}

//! Where a game master makes the characters that they speak as.

use axum::Json;
use camarilla_engine::{Field, Input, NAME_LIMIT};
use camarilla_host::{Character, Sight};
use camarilla_page::{Fields, Form, Icon, api_url, likeness};
use maud::{Markup, html};
use serde_json::Value;

use super::fetching::fetched;
use crate::call::Call;
use crate::problem::Problem;

pub(super) async fn panel(call: Call) -> Result<Json<Value>, Problem> {
    let sight = call.visit().await?.sight()?;
    Ok(fetched(html! {
        div.stack.panel-part {
            p.help { "Speak as the world's people in any room. What they say is marked as played by you, and nobody knows of one until it speaks." }
            @for character in sight.characters() { (entry(&sight, character)) }
            h3 { "A new character" }
            (sheet(&sight, None))
        }
    }))
}

fn entry(sight: &Sight, character: &Character) -> Markup {
    let remove = Form::post(api_url(sight.id, &format!("characters/{}/delete", character.id)))
        .called("Removing a character")
        .confirm(format!("Remove {}? What they have said stays, without their portrait.", character.name));
    html! {
        details.fold id={ "world-" (character.id) } {
            summary {
                @match character.portrait { Some(picture) => (likeness(sight, picture)), None => span.portrait.official { (Icon::Mask) } }
                bdi.name { (character.name) }
            }
            div.stack { (sheet(sight, Some(character))) (remove.around(html! { button.small { "Remove" } })) }
        }
    }
}

fn sheet(sight: &Sight, old: Option<&Character>) -> Markup {
    let route = old.map_or_else(|| "characters".to_owned(), |old| format!("characters/{}", old.id));
    let (id, name) = (format!("sheet-{}", route.replace('/', "-")), Field::text("name", "Name", NAME_LIMIT));
    let name = old.into_iter().fold(name, |name, old| name.or(old.name.clone()));
    Form::post(api_url(sight.id, &route)).id(&id).class("stack").called("A character").around(html! {
        (Fields::new(&id, sight).all(&[name, Field::new("picture", "Portrait", Input::Picture).optional()]))
        div { button { @if old.is_some() { "Save" } @else { "Add the character" } } }
    })
}

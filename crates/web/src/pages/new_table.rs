//! The form that opens a table.

use axum::extract::RawQuery;
use axum::response::Response;
use camarilla_engine::form::{Answers, settle};
use camarilla_engine::{Field, Input};
use camarilla_host::TITLE_LIMIT;
use camarilla_page::{API_ROOT, Fields, Form, Listing, Nobody};
use maud::{Markup, html};

use super::error::ErrorPage;
use super::{layout, listing};
use crate::call::Call;
use crate::compression::public;
use crate::site::Site;

pub(super) async fn page(call: Call, RawQuery(query): RawQuery) -> Result<Response, ErrorPage> {
    let listing = listing::named(&call)?;
    let (info, name, cover) = (listing.page.game().info(), listing.name(), listing.cover());
    let (settings, answers) = filled_in(listing, &query.unwrap_or_default(), cover.suggested);
    let form =
        Form::post(format!("{API_ROOT}/tables")).id("new-table").class("card stack").with("game", info.id);
    let content = html! {
        h1 { "Open a table of " (name) }
        (form.then("/t/{id}").around(html! {
            div.field {
                label for="title" { "Name of the table" }
                input #title name="title" maxlength=(TITLE_LIMIT) placeholder=(name) dir="auto" autocomplete="off";
            }
            fieldset.choices {
                legend { "Your part" }
                label.choice {
                    input type="radio" name="game_master" value="false" data-json checked;
                    span { b { "Host" } small { "You run the table and see no secrets, so you can play too." } }
                }
                label.choice {
                    input type="radio" name="game_master" value="true" data-json;
                    span { b.capitalised { (info.master) } small { "You see every secret and can make corrections, but cannot play." } }
                }
            }
            (Fields::new("new-table", &Nobody).under("options.").filled_with(&answers).options(&settings))
            (key_field(&call.app.site))
            p.error role="alert" data-error {}
            div { button.primary { "Open the table" } }
        }))
    };
    Ok(public(layout::site(&format!("New table of {name}"), content)))
}

/// The form's options, and their answers. A link can give some, and those are put in plain view.
fn filled_in(listing: Listing<'_>, query: &str, mut answers: Answers) -> (Vec<Field>, Answers) {
    let (mut settings, of_the_game) = (listing.settings(), listing.page.game().settings());
    for (name, value) in form_urlencoded::parse(query.as_bytes()) {
        let Some(field) = settings.iter_mut().find(|field| field.name == name) else { continue };
        // A page may keep an option of text for its own editor in the lobby.
        let text = of_the_game.iter().find(|own| own.name == name && matches!(own.input, Input::Text { .. }));
        let given = Answers::from_iter([(name.into_owned(), value.into_owned().into())]);
        let (shown, answer) = match text {
            Some(text) => (text.clone(), given),
            None => match settle(std::slice::from_ref(field), &given) {
                Ok(settled) => (field.clone(), settled),
                Err(_) => continue,
            },
        };
        *field = Field { heading: None, ..shown.prominent() };
        answers.extend(answer);
    }
    (settings, answers)
}

/// Nothing on a server where anyone can open a table. The script remembers the key.
pub(super) fn key_field(site: &Site) -> Markup {
    html! {
        @if site.creation_key.is_some() {
            div.field {
                label for="creation-key" { "This server's key" }
                input #creation-key name="key" type="password" required autocomplete="off" data-remember aria-describedby="key-help";
                p #key-help .help { "Opening a table here takes a key, from whoever runs the server. Joining one does not." }
            }
        }
    }
}

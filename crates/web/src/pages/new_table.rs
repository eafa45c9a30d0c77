//! The form that opens a table.

use camarilla_host::TITLE_LIMIT;
use maud::{Markup, html};

use super::{Mishap, layout};
use crate::api::ROOT;
use crate::call::Call;
use crate::markup::{Fields, Form, Nobody};

pub(super) async fn page(call: Call) -> Result<Markup, Mishap> {
    let page = call.app.game(call.param("game"))?;
    let (game, cover) = (page.game(), page.cover());
    let info = game.info();
    let form = Form::post(format!("{ROOT}/tables")).id("new-table").class("card stack").with("game", info.id);
    let content = html! {
        h1 { "Open a table of " (info.name) }
        (form.then("/t/{id}").around(html! {
            div.field {
                label for="title" { "Name of the table" }
                input #title name="title" maxlength=(TITLE_LIMIT) placeholder=(info.name) dir="auto" autocomplete="off";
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
            (Fields::new("new-table", &Nobody).under("options.").filled_with(&cover.suggested).options(&game.settings()))
            p.error role="alert" data-error {}
            div { button.primary { "Open the table" } }
        }))
    };
    Ok(layout::site(&format!("New table of {}", info.name), content))
}

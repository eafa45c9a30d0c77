//! Pages of prose: each game's rules, and how the dice are kept fair.

use maud::{Markup, html};

use super::{Mishap, layout};
use crate::call::Call;
use crate::markup::markdown;

fn article(title: &str, text: &'static str) -> Markup {
    layout::site(title, html! { article.prose { h1 { (title) } (markdown::document(text)) } })
}

pub(super) async fn rules(call: Call) -> Result<Markup, Mishap> {
    let page = call.app.game(call.param("game"))?;
    Ok(article(&format!("The rules of {}", page.game().info().name), page.cover().rules))
}

pub(super) async fn fairness() -> Markup {
    article("How the dice are kept fair", include_str!("../../assets/fairness.md"))
}

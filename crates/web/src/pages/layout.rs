//! What surrounds every page.

use maud::{DOCTYPE, Markup, html};

use crate::assets;
use crate::markup::Icon;

pub(super) fn document(title: &str, class: &str, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover, interactive-widget=resizes-content";
                meta name="color-scheme" content="light dark";
                meta name="theme-color" content="#3a1420";
                meta name="robots" content="noindex";
                title { (title) " · Camarilla" }
                link rel="icon" href=(assets::url("icon.svg"));
                link rel="manifest" href="/manifest.webmanifest";
                link rel="stylesheet" href=(assets::url("style.css"));
                script type="module" src=(assets::url("main.js")) {}
            }
            body class=(class) {
                noscript { p.alert { "Camarilla needs JavaScript to send your moves. Switch it on for this site." } }
                (body)
                div #toasts role="status" aria-label="News" {}
            }
        }
    }
}

pub(super) fn site(title: &str, content: Markup) -> Markup {
    let body = html! {
        header.masthead { a.brand href="/" { (Icon::Mask) span { "Camarilla" } } }
        main { (content) }
        footer {
            a href="/fairness" { "How the dice are kept fair" }
            a href="/api/v1/openapi.json" { "API" }
        }
    };
    document(title, "site", body)
}

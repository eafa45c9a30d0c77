//! Markdown, for our own pages. What users write is shown by [`typed`](crate::typed).

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{Event, Options, Parser, Tag};

fn raw(html: String) -> Event<'static> {
    Event::InlineHtml(html.into())
}

/// One of our own pages. A rule's number in bold, such as **C11**, can be linked to.
pub fn document(text: &'static str) -> Markup {
    let mut in_bold = false;
    let events = Parser::new_ext(text, Options::ENABLE_TABLES).map(|event| {
        let was_bold = std::mem::replace(&mut in_bold, event == Event::Start(Tag::Strong));
        match event {
            Event::Text(text)
                if was_bold && text.get(1..).is_some_and(|number| number.parse::<u8>().is_ok()) =>
            {
                raw(html! { span.rule id=(&*text) { (&*text) } }.0)
            }
            Event::Text(text) if was_bold && text.starts_with("Ruling") => {
                raw(html! { span.ruling { (&*text) } }.0)
            }
            other => other,
        }
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    PreEscaped(html)
}

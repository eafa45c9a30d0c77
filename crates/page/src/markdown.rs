//! Markdown, for chat and for our own pages.

use camarilla_host::find_mentions;
use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, TextMergeStream};

/// Deeper quotes and lists would only push a message off a phone's screen.
const DEEPEST: usize = 8;
/// Escaping alone can make text six times as long, and a short message has room for some links.
const GROWTH: usize = 6;
const SLACK: usize = 2000;

/// A user's message. HTML in it stays text, pictures become links, and only web and mail links work.
///
/// One that would swell far past its own length, as by using one long link many times, is shown as typed.
pub fn message(text: &str, mentioned: &[&str]) -> Markup {
    let most = SLACK + GROWTH * text.len();
    formatted(text, mentioned, most)
        .filter(|html| html.0.len() <= most)
        .unwrap_or_else(|| html! { p.as-typed { (text) } })
}

fn formatted(text: &str, mentioned: &[&str], most: usize) -> Option<Markup> {
    let (mut events, mut addresses) = (Vec::new(), 0);
    // What closes each open tag, if it was kept.
    let mut open: Vec<(Option<Event<'_>>, bool)> = Vec::new();
    for event in TextMergeStream::new(Parser::new_ext(text, Options::ENABLE_STRIKETHROUGH)) {
        let verbatim = open.last().is_some_and(|&(_, verbatim)| verbatim);
        match event {
            Event::Start(tag) => {
                if let Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } = &tag {
                    addresses = Some(addresses + dest_url.len()).filter(|&sum| sum <= most)?;
                }
                let inside =
                    verbatim || matches!(tag, Tag::CodeBlock(_) | Tag::Link { .. } | Tag::Image { .. });
                let (start, end) = tame(tag).filter(|_| open.len() < DEEPEST && !verbatim).unzip();
                events.extend(start);
                open.push((end, inside));
            }
            Event::End(_) => events.extend(open.pop().and_then(|(end, _)| end)),
            Event::Text(text) if !verbatim => events.push(raw(prose(&text, mentioned).0)),
            Event::Html(text) | Event::InlineHtml(text) => events.push(Event::Text(text)),
            Event::SoftBreak => events.push(Event::HardBreak),
            other => events.push(other),
        }
    }
    Some(render(events))
}

fn raw(html: impl Into<String>) -> Event<'static> {
    Event::InlineHtml(html.into().into())
}

fn render<'a>(events: impl IntoIterator<Item = Event<'a>>) -> Markup {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    PreEscaped(html)
}

/// The events that open and close a tag in a message, or `None` to keep only what is inside it.
fn tame(tag: Tag<'_>) -> Option<(Event<'_>, Event<'_>)> {
    Some(match tag {
        Tag::Link { link_type: pulldown_cmark::LinkType::Email, dest_url, .. } => {
            (raw(link_start(&format!("mailto:{dest_url}"))?), raw("</a>"))
        }
        Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
            (raw(link_start(&dest_url)?), raw("</a>"))
        }
        // A message must not pass for one of the page's own headings.
        Tag::Heading { .. } => (raw("<p><strong>"), raw("</strong></p>")),
        Tag::HtmlBlock => (Event::Start(Tag::Paragraph), Event::End(TagEnd::Paragraph)),
        Tag::CodeBlock(_) => {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)), Event::End(TagEnd::CodeBlock))
        }
        other => (Event::Start(other.clone()), Event::End(other.to_end())),
    })
}

fn is_web_link(text: &str) -> bool {
    ["http://", "https://"]
        .iter()
        .any(|scheme| text.get(..scheme.len()).is_some_and(|s| s.eq_ignore_ascii_case(scheme)))
}

fn link_start(url: &str) -> Option<String> {
    (is_web_link(url) || url.starts_with("mailto:")).then(|| {
        format!(
            "<a href=\"{0}\" title=\"{0}\" target=\"_blank\" rel=\"noopener noreferrer nofollow\">",
            html! { (url) }.0
        )
    })
}

/// Plain text, with its mentions marked and its bare addresses made links.
fn prose(text: &str, mentioned: &[&str]) -> Markup {
    let linked = |text: &str| {
        html! {
            @for word in text.split_inclusive(char::is_whitespace) {
                @let url = word.trim_end().trim_end_matches(['.', ',', ';', ':', '!', '?', ')']);
                @match link_start(url).filter(|_| is_web_link(url)) {
                    Some(start) => { (PreEscaped(start)) (url) (PreEscaped("</a>")) (&word[url.len()..]) }
                    None => (word),
                }
            }
        }
    };
    let mut done = 0;
    html! {
        @for (place, _) in find_mentions(text, mentioned) {
            (linked(&text[std::mem::replace(&mut done, place.end)..place.start]))
            bdi.mention { (&text[place]) }
        }
        (linked(&text[done..]))
    }
}

/// One of our own pages. A rule's number in bold, such as **C11**, can be linked to.
pub fn document(text: &'static str) -> Markup {
    let mut in_bold = false;
    render(Parser::new_ext(text, Options::ENABLE_TABLES).map(|event| {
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
    }))
}

#[cfg(test)]
mod tests {
    fn shown(text: &str) -> String {
        super::message(text, &["Ann <b>", "Bob"]).0.trim().to_owned()
    }

    #[test]
    fn markdown_is_formatted() {
        assert_eq!(
            shown("**a** *b* ~~c~~ `@Bob`\nd"),
            "<p><strong>a</strong> <em>b</em> <del>c</del> <code>@Bob</code><br />\nd</p>"
        );
        assert_eq!(shown("# Big"), "<p><strong>Big</strong></p>");
        assert_eq!(shown("hi @bob!"), "<p>hi <bdi class=\"mention\">@bob</bdi>!</p>");
        assert!(shown("see https://a.example/?x=1&y=2.").contains("href=\"https://a.example/?x=1&amp;y=2\""));
    }

    #[test]
    fn nothing_typed_becomes_a_tag_an_attribute_or_a_script_link() {
        for typed in [
            "<script>alert(1)</script>",
            "a <img src=x onerror=alert(1)> b",
            "![x](https://a.example/x.png)",
            "[x](javascript:alert(1))",
            "[x](JaVaScRiPt:alert(1) \"t\")",
            "<javascript:alert(1)>",
            "[x](data:text/html,x)",
            "[x](/t/0/me/0)",
            "[x](<https://a.example/\" onclick=\"x>)",
            "https://a.example/\"onclick=\"x",
            "```\" onclick=\"x\n<script>\n```",
            "&lt;script&gt; @Ann <b>",
        ] {
            let html = shown(typed);
            for bad in
                ["<script", "<img", "<b>", "onclick=\"", "href=\"j", "href=\"J", "href=\"d", "href=\"/"]
            {
                assert!(!html.contains(bad), "{typed} gave {html}");
            }
        }
    }

    #[test]
    fn a_message_cannot_swell_and_loses_no_word_for_trying() {
        let reused = format!("[a]: http://x.example/{}\n\n{}", "&".repeat(1900), "[a]".repeat(690));
        for typed in
            [reused, "http://a ".repeat(440), "\"".repeat(4000), "a\n".repeat(2000), "@Bob ".repeat(800)]
        {
            assert!(shown(&typed).len() <= 2000 + 6 * typed.len(), "{}", &typed[..30]);
        }
        assert_eq!(shown(&"http://a ".repeat(440)).matches("http://a").count(), 440);
        assert_eq!(shown(&"https://a.example/page ".repeat(20)).matches("<a ").count(), 20);
    }

    #[test]
    fn nesting_is_flattened_and_the_words_are_kept() {
        let html = shown(&format!("{}deep", "> ".repeat(1000)));
        assert_eq!((html.matches("<blockquote>").count(), html.matches("</blockquote>").count()), (8, 8));
        assert!(html.contains("deep"));
    }
}

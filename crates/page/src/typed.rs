//! What a user has typed. It is shown as it is, but for a few marks of Markdown that are plainly meant.
//!
//! The parser only says where those marks are. All that is shown is copied from the text, so nothing
//! else can go missing.

use std::ops::Range;

use camarilla_host::find_mentions;
use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};

/// Escaping alone can make text six times as long, and a short message has room for some links.
const GROWTH: usize = 6;
const SLACK: usize = 2000;
const FENCE: &str = "```";
/// Before a line, it keeps the parser from finding a heading, a list or a link's definition there.
const LEAD: &str = "x ";

/// HTML in it stays text, and only web and mail links work. One that would swell far past its own
/// length is shown with no formatting.
pub fn message(text: &str, mentioned: &[&str]) -> Markup {
    let formatted = blocks(&Vec::from_iter(text.trim_end().lines()), mentioned);
    if formatted.0.len() <= SLACK + GROWTH * text.len() {
        formatted
    } else {
        html! { p { (text) } }
    }
}

fn quoted(line: &str) -> Option<&str> {
    line.strip_prefix("> ")
}

fn listed(line: &str) -> Option<&str> {
    // Before a number it is a minus sign.
    let is_words = |item: &&str| item.trim_start().starts_with(|c: char| !c.is_numeric());
    line.strip_prefix("- ").or(line.strip_prefix("* ")).filter(is_words)
}

fn blocks(mut lines: &[&str], mentioned: &[&str]) -> Markup {
    let together = |lines: &[&str]| html! { @for (n, line) in lines.iter().enumerate() { @if n > 0 { "\n" } (inline(line, mentioned)) } };
    let (mut shown, mut paragraph) = (String::new(), Vec::new());
    loop {
        let run =
            |strip: fn(&str) -> Option<&str>| Vec::from_iter(lines.iter().map_while(|line| strip(line)));
        let is_fence = |line: &&str| line.trim_end() == FENCE;
        let (quote, list) = (run(quoted), run(listed));
        let (block, length) = match lines {
            [] => (html! {}, 0),
            [first, rest @ ..]
                if is_fence(first)
                    && let Some(end @ 1..) = rest.iter().position(is_fence) =>
            {
                (html! { pre { code { (rest[..end].join("\n")) } } }, end + 2)
            }
            _ if !quote.is_empty() => (html! { blockquote { (together(&quote)) } }, quote.len()),
            // One alone can be a signature, or a footnote.
            _ if list.len() > 1 => {
                (html! { ul { @for item in &list { li { (inline(item, mentioned)) } } } }, list.len())
            }
            [blank, ..] if blank.trim().is_empty() => (html! {}, 1),
            [line, rest @ ..] => {
                paragraph.push(*line);
                lines = rest;
                continue;
            }
        };
        if !paragraph.is_empty() {
            shown += &html! { p { (together(&std::mem::take(&mut paragraph))) } }.0;
        }
        if length == 0 {
            return PreEscaped(shown);
        }
        shown += &block.0;
        lines = &lines[length..];
    }
}

/// A stretch of a line between two marks, and the tags that take their place.
struct Marked {
    whole: Range<usize>,
    inner: Range<usize>,
    open: String,
    close: &'static str,
    /// Whether there is nothing further to find inside it.
    is_verbatim: bool,
}

fn marked(line: &str, event: Event<'_>, whole: Range<usize>) -> Option<Marked> {
    let source = &line[whole.clone()];
    let word = line[..whole.start].rsplit(char::is_whitespace).next().unwrap_or_default();
    // Scripts without case run words together. Anything else beside a mark makes it part of a sum, a face or an address.
    let parts = |signs: &'static str| {
        move |c: char| {
            c.is_whitespace()
                || signs.contains(c)
                || (!c.is_ascii() && !c.is_lowercase() && !c.is_uppercase())
        }
    };
    let is_apart = word.chars().next_back().is_none_or(parts("([{\"'*_~"))
        && line[whole.end..].chars().next().is_none_or(parts(".,;:!?)]}\"'*_~"))
        && !word.contains("://");
    let is_emphasis = is_apart && source.contains(char::is_alphanumeric);
    let pair = |length: usize, open: &str, close, is_verbatim| Marked {
        inner: whole.start + length..whole.end - length,
        whole: whole.clone(),
        open: open.to_owned(),
        close,
        is_verbatim,
    };
    Some(match event {
        Event::Start(Tag::Emphasis) if is_emphasis => pair(1, "<em>", "</em>", false),
        Event::Start(Tag::Strong) if is_emphasis && source.starts_with('*') => {
            pair(2, "<strong>", "</strong>", false)
        }
        Event::Start(Tag::Strikethrough) if is_emphasis && source.starts_with("~~") => {
            pair(2, "<del>", "</del>", false)
        }
        Event::Code(_) if is_apart => {
            pair(source.len() - source.trim_start_matches('`').len(), "<code>", "</code>", true)
        }
        Event::Start(Tag::Link { link_type: LinkType::Inline, dest_url, .. }) => {
            let label = source.strip_suffix(&format!("]({dest_url})"))?.strip_prefix('[')?;
            // One address must not pass for another.
            if label.trim().is_empty()
                || label.split_whitespace().any(|word| word.trim_end_matches('.').contains(['.', '/']))
            {
                return None;
            }
            Marked {
                inner: whole.start + 1..whole.start + 1 + label.len(),
                ..pair(0, &link_start(&dest_url)?, "</a>", true)
            }
        }
        _ => return None,
    })
}

fn inline(line: &str, mentioned: &[&str]) -> Markup {
    let led = format!("{LEAD}{line}").replace('\r', " ");
    let found = Parser::new_ext(&led, Options::ENABLE_STRIKETHROUGH).into_offset_iter();
    let mut found = found.filter_map(|(event, whole)| marked(&led, event, whole)).peekable();
    let (mut shown, mut done, mut open) = (String::new(), LEAD.len(), Vec::<Marked>::new());
    loop {
        let end = open.last().map_or(led.len(), |outer| outer.inner.end);
        let is_verbatim = open.last().is_some_and(|outer| outer.is_verbatim);
        let next = found.next_if(|next| next.whole.start < end);
        if is_verbatim && next.is_some() {
            continue;
        }
        let text = &led[done..next.as_ref().map_or(end, |next| next.whole.start)];
        shown += &if is_verbatim {
            html! { (text) }
        } else {
            prose(text, mentioned)
        }
        .0;
        if let Some(next) = next {
            shown += &next.open;
            done = next.inner.start;
            open.push(next);
        } else if let Some(outer) = open.pop() {
            shown += outer.close;
            done = outer.whole.end;
        } else {
            return PreEscaped(shown);
        }
    }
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

/// A word without the punctuation that follows it in its sentence.
fn address_in(word: &str) -> &str {
    let mut url =
        word.split(|c: char| c.is_whitespace() || "。、，！？）」』”".contains(c)).next().unwrap_or_default();
    let mut unopened = url.matches(')').count().saturating_sub(url.matches('(').count());
    while url.ends_with(['.', ',', ';', ':', '!', '?']) || (unopened > 0 && url.ends_with(')')) {
        unopened -= usize::from(url.ends_with(')'));
        url = &url[..url.len() - 1];
    }
    url
}

/// Plain text, with its mentions marked and its bare addresses made links.
fn prose(text: &str, mentioned: &[&str]) -> Markup {
    let linked = |text: &str| {
        html! {
            @for word in text.split_inclusive(char::is_whitespace) {
                @let url = address_in(word);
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

#[cfg(test)]
mod tests {
    fn shown(text: &str) -> String {
        super::message(text, &["Ann <b>", "Bob"]).0
    }

    #[test]
    fn marks_that_are_plainly_meant_are_formatted() {
        for (typed, wanted) in [
            (
                "**a** *b* ~~c~~ `@Bob`\nd",
                "<p><strong>a</strong> <em>b</em> <del>c</del> <code>@Bob</code>\nd</p>",
            ),
            ("***a*** (_b_) 他*很*好", "<p><em><strong>a</strong></em> (<em>b</em>) 他<em>很</em>好</p>"),
            ("hi @bob!", "<p>hi <bdi class=\"mention\">@bob</bdi>!</p>"),
            ("> a\n> b\nc\n\nd", "<blockquote>a\nb</blockquote><p>c</p><p>d</p>"),
            ("- a\r\n- *b*", "<ul><li>a</li><li><em>b</em></li></ul>"),
            ("```\n*a*\n\n b\n```", "<pre><code>*a*\n\n b</code></pre>"),
        ] {
            assert_eq!(shown(typed), wanted);
        }
        assert!(shown("see https://a.example/?x=1&y=2.").contains("href=\"https://a.example/?x=1&amp;y=2\""));
        assert!(shown("[a *map*](https://a.example)").ends_with("nofollow\">a *map*</a></p>"));
        for (before, url, after) in [("", "_x_/@Bob", ""), ("(see ", "A_(game)", ")."), ("", "x", "。然后")]
        {
            assert!(
                shown(&format!("{before}https://a.example/{url}{after}"))
                    .ends_with(&format!("/{url}</a>{after}</p>"))
            );
        }
        assert!(shown("[bank.example](https://a.example)").contains("[bank.example](https://a.example)"));
    }

    #[test]
    fn what_is_typed_is_what_is_shown() {
        for typed in [
            "[1]: mine",
            "2*3*4 and 2**3**4",
            "# of votes",
            "- 1 Prestige",
            "3. third\n7. seventh",
            "a\n---\n===",
            "¯\\_(ツ)_/¯ and \\*",
            "&amp; &#42; <3 <b>",
            "__init__ snake_case_name ~5~",
            "    indented",
            "[x](nowhere) ![y](z) [w] [](q)",
            "```rust\nunclosed",
            ">3 hits",
            "(1+2)*3*(4+5) and 10%*5*(2)",
            "^_^ hi ^_^ -_- ok -_- *_*",
            "don`t and won`t",
            "- 1 Prestige\n- 2 Gold",
            "***",
        ] {
            assert_eq!(shown(typed), maud::html! { p { (typed) } }.0);
        }
    }

    #[test]
    fn no_letter_or_digit_is_ever_lost() {
        const PIECES: [&str; 24] = [
            "*", "**", "_", "~~", "`", "```", "[", "]", "(", ")", "](", ": ", "!", "\\", "\n", " ", "> ",
            "- ", "#", "7.", "é", "1", "\r", "\t",
        ];
        let mut rng = camarilla_engine::BotRng::with_seed(51);
        for _ in 0..5000 {
            let typed = String::from_iter((0..rng.usize(1..16)).map(|_| PIECES[rng.usize(..PIECES.len())]));
            let kept = |text: &str| String::from_iter(text.chars().filter(|c| "71é#!\\:[]()".contains(*c)));
            assert_eq!(kept(&shown(&typed)), kept(&typed), "{typed:?}");
        }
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
}

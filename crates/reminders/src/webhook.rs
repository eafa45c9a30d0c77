//! A table's announcements, for Discord's webhooks or for those that work like Slack's.

use camarilla_host::Reminder;
use camarilla_host::discord_markdown::escaped;
use serde_json::{Value, json};
use ureq::http::Request;

use crate::Undelivered;
use crate::wording::Words;

/// Discord's flag for a message whose links get no preview.
const SUPPRESS_EMBEDS: u32 = 1 << 2;

pub(crate) fn request(url: &str, reminder: &Reminder, link: &str) -> Result<Request<Vec<u8>>, Undelivered> {
    let body = body(url, &reminder.title, &Words::of(&reminder.occasion).text, link).to_string();
    Request::post(url)
        .header("content-type", "application/json")
        .body(body.into_bytes())
        .map_err(|_| Undelivered::Gone)
}

/// Players' words stay words: they ping nobody, and make no markup.
fn body(url: &str, title: &str, text: &str, link: &str) -> Value {
    let path = url.split('?').next().unwrap_or_default();
    if path.contains("/api/") && path.contains("/webhooks/") && !path.ends_with("/slack") {
        // Here a line of text can also begin a list, and a colon could make an address into a link.
        let escape = |letter: char| "-:".contains(letter).then_some('\\').into_iter().chain(escaped(letter));
        let plain = |text: &str| text.chars().flat_map(escape).collect::<String>();
        let content = format!("**{}**\n{}\n{link}", plain(title), plain(text));
        json!({"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS})
    } else {
        // Some of Slack's imitators ping a bare @channel.
        let plain = format!("{title}\n{text}")
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;")
            .replace('@', "@\u{200b}");
        json!({"text": format!("{plain}\n{link}"), "mrkdwn": false, "unfurl_links": false, "unfurl_media": false})
    }
}

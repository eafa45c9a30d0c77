//! Finds one of our links in what somebody has pasted. Only its path counts, since a server can have
//! several addresses.

const ID: usize = 16;
const TOKEN: usize = 40;

/// The hex digits at the start of some text, up to this many.
fn hex_at(text: &str, most: usize) -> String {
    text.chars().take_while(char::is_ascii_hexdigit).take(most).collect::<String>().to_ascii_lowercase()
}

/// A token that a mail program has broken across lines is put together again.
pub(crate) fn token_at(text: &str) -> String {
    let joined = hex_at(&text.replace(|c: char| c.is_whitespace() || c == '>', ""), TOKEN);
    if joined.len() == TOKEN { joined } else { hex_at(text, TOKEN) }
}

/// The path to go to. A token that is cut short is kept, so that its page can say so.
pub(crate) fn path_in(text: &str) -> Option<String> {
    // A mail service's own link carries ours inside it.
    let text = text.replace("%2F", "/").replace("%2f", "/");
    let after = |mark: &'static str| text.match_indices(mark).map(|(at, _)| &text[at + mark.len()..]);
    let own =
        after("/link/").map(token_at).find(|token| !token.is_empty()).map(|token| format!("/link/{token}"));
    own.or_else(|| {
        let rest = after("/t/").find(|rest| hex_at(rest, ID).len() == ID)?;
        let within = ["me", "invitation"].into_iter().find_map(|kind| {
            let token = token_at(rest[ID..].strip_prefix('/')?.strip_prefix(kind)?.strip_prefix('/')?);
            (!token.is_empty()).then(|| format!("/{kind}/{token}"))
        });
        Some(format!("/t/{}{}", hex_at(rest, ID), within.unwrap_or_default()))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_link_is_found_among_whatever_came_with_it() {
        let (id, token) = ("0123456789abcdef", "ab".repeat(20));
        for (text, path) in [
            (format!(" <https://x.org/link/{token}>, add it"), Some(format!("/link/{token}"))),
            (
                format!("mine (http://x/t/{id}/me/{}\n> {}) face", &token[..9], &token[9..]),
                Some(format!("/t/{id}/me/{token}")),
            ),
            (
                format!("https://safe.example/?url=https%3A%2F%2Fx%2Flink%2F{}&a=1", token.to_uppercase()),
                Some(format!("/link/{token}")),
            ),
            (format!("x/t/{id}/invitation/{token}."), Some(format!("/t/{id}/invitation/{token}"))),
            (format!("come to x/t/{id}! é"), Some(format!("/t/{id}"))),
            ("x/link/abc and more".to_owned(), Some("/link/abc".to_owned())),
            ("//evil.example/t/é/link/".to_owned(), None),
        ] {
            assert_eq!(super::path_in(&text), path, "{text}");
        }
    }
}

//! Discord's Markdown, which both the bot and a webhook must keep users' text out of.

/// The letter, after a backslash if it could start a style, a link, a mention or a quotation.
pub fn escaped(letter: char) -> impl Iterator<Item = char> {
    "\\*_~`|<>[]#@".contains(letter).then_some('\\').into_iter().chain([letter])
}

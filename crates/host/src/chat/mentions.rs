//! Finds `@Name` in a message.

use std::ops::Range;

/// Each mention's place in the text, and the index of the name that it means. Names can hold
/// spaces, so the longest that fits wins. Case does not matter.
pub fn find_mentions(text: &str, names: &[&str]) -> Vec<(Range<usize>, usize)> {
    let mut found: Vec<(Range<usize>, usize)> = Vec::new();
    for (at, _) in text.match_indices('@') {
        let inside_a_word =
            text[..at].chars().next_back().is_some_and(|c| c.is_ascii_alphanumeric() || c == '/');
        if inside_a_word || found.last().is_some_and(|(range, _)| range.contains(&at)) {
            continue;
        }
        let fits = names
            .iter()
            .enumerate()
            .filter_map(|(index, name)| Some((length_of(name, &text[at + 1..])?, index)));
        found.extend(fits.max().map(|(length, index)| (at..at + 1 + length, index)));
    }
    found
}

/// How many bytes at the start of `text` spell `name` as a whole word.
fn length_of(name: &str, text: &str) -> Option<usize> {
    let mut rest = text.chars();
    let same =
        name.chars().all(|wanted| rest.next().is_some_and(|c| c.to_lowercase().eq(wanted.to_lowercase())));
    let length = text.len() - rest.as_str().len();
    // Scripts without case often run words together.
    (same && !rest.next().is_some_and(|c| c.is_lowercase() || c.is_uppercase() || c.is_numeric()))
        .then_some(length)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_longest_whole_name_is_mentioned() {
        let text = "@ann lee, @Ann! @Annie me@Ann @李明你好";
        let found = super::find_mentions(text, &["Ann", "Ann Lee", "李明"]);
        let found: Vec<_> = found.into_iter().map(|(range, index)| (&text[range], index)).collect();
        assert_eq!(found, [("@ann lee", 1), ("@Ann", 0), ("@李明", 2)]);
    }
}

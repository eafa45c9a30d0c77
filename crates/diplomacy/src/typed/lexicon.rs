//! The names that a map's provinces and powers go by.

use super::tokens;
use crate::{Country, Power, Province};

/// Fewer letters than this abbreviate nothing.
const SHORTEST: usize = 3;

pub(crate) struct Lexicon {
    provinces: Vec<Name<Province>>,
    powers: Vec<Name<Power>>,
}

struct Name<T> {
    words: Vec<String>,
    of: T,
    /// The code or the full name, as against an alias, which several provinces may share.
    official: bool,
}

impl<T> Name<T> {
    fn new(name: &str, of: T, official: bool) -> Self {
        Self { words: tokens::split(name).into_iter().filter(|word| word != "-").collect(), of, official }
    }

    /// How many tokens spell this name or its start, and whether they spell all of it.
    fn spelled_by(&self, tokens: &[String]) -> Option<(usize, bool)> {
        let (mut used, mut whole, mut matched) = (0, true, 0);
        for word in &self.words {
            let dash = usize::from(used > 0 && tokens.get(used).is_some_and(|token| token == "-"));
            // A short word after the first is more likely a verb: "Nor S A Swe".
            let fits = |typed: &&String| {
                *typed == word || (word.starts_with(*typed) && (used == 0 || typed.len() >= SHORTEST))
            };
            let Some(typed) = tokens.get(used + dash).filter(fits) else { break };
            (used, whole, matched) = (used + dash + 1, whole && typed == word, matched + 1);
        }
        whole &= matched == self.words.len();
        (whole || matched > 1 || (matched == 1 && tokens[0].len() >= SHORTEST)).then_some((used, whole))
    }
}

pub(super) struct Found {
    pub candidates: Vec<Province>,
    /// The one whose own code or name this is.
    pub exact: Option<Province>,
    pub used: usize,
}

impl Lexicon {
    pub fn new<'a>(
        provinces: impl Iterator<Item = (Province, &'a str, &'a [String])>,
        countries: &[Country],
    ) -> Self {
        let mut lexicon = Self { provinces: Vec::new(), powers: Vec::new() };
        for (province, name, aliases) in provinces {
            lexicon
                .provinces
                .extend([name, &province.to_string()].map(|name| Name::new(name, province, true)));
            lexicon.provinces.extend(aliases.iter().map(|alias| Name::new(alias, province, false)));
        }
        for country in countries {
            let names = [&country.name, &country.adjective].into_iter().chain(&country.aliases);
            lexicon.powers.extend(names.map(|name| Name::new(name, country.power, true)));
            lexicon.powers.push(Name::new(&country.power.to_string(), country.power, false));
        }
        lexicon
    }

    /// The longest match, and a whole name before the start of one.
    pub(super) fn province(&self, tokens: &[String]) -> Option<Found> {
        let spelled = || self.provinces.iter().filter_map(|name| Some((name.spelled_by(tokens)?, name)));
        let best @ (used, whole) = spelled().map(|(fit, _)| fit).max()?;
        let names = || spelled().filter(|(fit, _)| *fit == best).map(|(_, name)| name);
        let mut candidates: Vec<Province> = names().map(|name| name.of).collect();
        candidates.dedup();
        Some(Found {
            candidates,
            exact: names().find(|name| whole && name.official).map(|name| name.of),
            used,
        })
    }

    /// A code such as ENG may also be a province's, so it counts only where `codes` says so.
    pub(super) fn power(&self, tokens: &[String], codes: bool) -> Option<(Power, usize)> {
        let spelled = self.powers.iter().filter(|name| codes || name.official).filter_map(|name| {
            name.spelled_by(tokens).filter(|(_, whole)| *whole).map(|(used, _)| (name.of, used))
        });
        spelled.max_by_key(|(_, used)| *used)
    }

    /// The province that a misspelling is nearest to, if it is near any.
    pub(super) fn nearest(&self, typed: &str) -> Option<Province> {
        let likeness = |name: &Name<Province>| (strsim::jaro_winkler(typed, &name.words.join(" ")), name.of);
        let (score, province) = self.provinces.iter().map(likeness).max_by(|a, b| a.0.total_cmp(&b.0))?;
        (score > 0.85).then_some(province)
    }
}

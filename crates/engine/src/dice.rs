//! Dice that anyone can check. Every mapping from bits to a result here is part of the stored
//! format, and `docs/fairness.md` specifies it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// SHA-256 of the parts, each preceded by its length so that no two lists hash alike.
pub fn digest(parts: &[&[u8]]) -> [u8; 32] {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u32).to_be_bytes());
        hash.update(part);
    }
    hash.finalize().into()
}

/// The secret that a table's draws come from. It is shown when the game ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seed(#[serde(with = "hex")] pub [u8; 32]);

impl Seed {
    /// The plain SHA-256 of the seed, in hex, so that any hashing tool can check it.
    pub fn commitment(&self) -> String {
        hex::encode(Sha256::digest(self.0))
    }

    pub fn to_hex(&self) -> String {
        hex::encode(self.0)
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(hidden)")
    }
}

/// A player's contribution to the dice.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "String")]
pub struct Entropy(String);

impl Entropy {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Hex is kept, so that its giver can find it in the transcript. Anything else might be a
/// user's words, which never enter the log, so it is hashed.
impl From<String> for Entropy {
    fn from(value: String) -> Self {
        let is_hex = (1..=64).contains(&value.len()) && value.bytes().all(|b| b.is_ascii_hexdigit());
        Self(if is_hex { value } else { hex::encode(Sha256::digest(value)) })
    }
}

/// One use of the dice, as the log records it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draw {
    pub purpose: Cow<'static, str>,
    /// How many draws this purpose had made before.
    pub index: u64,
    pub below: u32,
    pub value: u32,
}

/// The mixed seed, and how far each purpose has drawn from it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct DiceState {
    #[serde(with = "hex")]
    key: [u8; 32],
    drawn: BTreeMap<Cow<'static, str>, u64>,
}

impl DiceState {
    pub fn new(seed: &Seed) -> Self {
        Self { key: digest(&[b"seed", &seed.0]), drawn: BTreeMap::new() }
    }

    pub fn stir(&mut self, entropy: &Entropy) {
        self.key = digest(&[b"stir", &self.key, entropy.0.as_bytes()]);
    }

    pub fn record(&mut self, draws: &[Draw]) {
        for draw in draws {
            self.drawn.insert(draw.purpose.clone(), draw.index.saturating_add(1));
        }
    }

    pub fn for_decision(&self) -> Dice<'_> {
        Dice { state: self, draws: Vec::new() }
    }
}

/// The dice during one decision. Its draws count only if the decision is applied.
pub struct Dice<'a> {
    state: &'a DiceState,
    draws: Vec<Draw>,
}

impl Dice<'_> {
    /// A uniform number in `0..bound`. Each purpose has its own sequence, so give secret and
    /// public draws different purposes.
    pub fn below(&mut self, purpose: impl Into<Cow<'static, str>>, bound: u32) -> u32 {
        assert!(bound > 0, "a die needs a face");
        let purpose = purpose.into();
        let index = match self.draws.iter().rfind(|draw| draw.purpose == purpose) {
            Some(last) => last.index + 1,
            None => self.state.drawn.get(&purpose).copied().unwrap_or(0),
        };
        let hash = digest(&[b"draw", &self.state.key, purpose.as_bytes(), &index.to_be_bytes()]);
        // The remainder of a 256-bit number is biased by less than 2^-224.
        let value =
            hash.iter().fold(0, |rest, &byte| (rest << 8 | u64::from(byte)) % u64::from(bound)) as u32;
        self.draws.push(Draw { purpose, index, below: bound, value });
        value
    }

    /// One die, from 1 to `sides`.
    pub fn roll(&mut self, purpose: &'static str, sides: u32) -> u32 {
        self.below(purpose, sides) + 1
    }

    /// Fisher–Yates, from the last place down.
    pub fn shuffle<T>(&mut self, purpose: &'static str, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(purpose, last as u32 + 1) as usize);
        }
    }

    pub(crate) fn into_draws(self) -> Vec<Draw> {
        self.draws
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rolls(dice: &mut Dice<'_>, purpose: &'static str) -> Vec<u32> {
        (0..8).map(|_| dice.roll(purpose, 6)).collect()
    }

    /// The expected values come from the Python in `docs/fairness.md`.
    #[test]
    fn draws_match_the_published_format() {
        let mut state = DiceState::new(&Seed([7; 32]));
        state.stir(&Entropy::from("c0ffee".to_owned()));
        assert_eq!(rolls(&mut state.for_decision(), "duel"), [1, 5, 5, 3, 1, 3, 6, 4]);
        let mut cards = [0, 1, 2, 3, 4, 5];
        state.for_decision().shuffle("deal", &mut cards);
        assert_eq!(cards, [4, 2, 3, 1, 5, 0]);
    }

    #[test]
    fn a_secret_draw_never_shifts_a_public_one() {
        let state = DiceState::new(&Seed([1; 32]));
        let mut dice = state.for_decision();
        rolls(&mut dice, "secret");
        assert_eq!(rolls(&mut dice, "public"), rolls(&mut state.for_decision(), "public"));
    }

    #[test]
    fn draws_count_only_once_recorded() {
        let mut state = DiceState::new(&Seed([1; 32]));
        let mut dice = state.for_decision();
        let first = rolls(&mut dice, "duel");
        let draws = dice.into_draws();
        assert_eq!(rolls(&mut state.for_decision(), "duel"), first);
        state.record(&draws);
        assert_ne!(rolls(&mut state.for_decision(), "duel"), first);
    }

    #[test]
    fn every_order_of_a_shuffle_is_equally_likely() {
        let mut seen = BTreeMap::<[u8; 3], u32>::new();
        for n in 0..6000_u32 {
            let mut cards = [0, 1, 2];
            DiceState::new(&Seed(digest(&[&n.to_be_bytes()]))).for_decision().shuffle("deal", &mut cards);
            *seen.entry(cards).or_default() += 1;
        }
        assert_eq!(seen.len(), 6);
        assert!(seen.values().all(|count| (900..1100).contains(count)), "{seen:?}");
    }

    #[test]
    fn words_offered_as_entropy_are_hashed() {
        let entropy = Entropy::from("my secret words".to_owned());
        assert_eq!(entropy.as_str().len(), 64);
        assert_eq!(Entropy::from(entropy.as_str().to_owned()), entropy);
    }
}

//! Sets of provinces, by their slots on one map.

use std::ops::{BitAnd, BitOr, Sub};

/// A province's place in its map's list.
pub(crate) type Slot = u8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Set([u64; 4]);

impl Set {
    pub fn has(&self, slot: Slot) -> bool {
        self.0[usize::from(slot >> 6)] >> (slot & 63) & 1 == 1
    }

    pub fn add(&mut self, slot: Slot) {
        self.0[usize::from(slot >> 6)] |= 1 << (slot & 63);
    }

    pub fn is_empty(self) -> bool {
        self.0 == [0; 4]
    }

    pub fn pop(&mut self) -> Option<Slot> {
        let (word, bits) = (0..).zip(&mut self.0).find(|(_, bits)| **bits != 0)?;
        let bit = bits.trailing_zeros() as Slot;
        *bits &= *bits - 1;
        Some(word * 64 + bit)
    }

    pub fn iter(mut self) -> impl Iterator<Item = Slot> {
        std::iter::from_fn(move || self.pop())
    }

    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| join(self.0[word], other.0[word])))
    }
}

impl FromIterator<Slot> for Set {
    fn from_iter<I: IntoIterator<Item = Slot>>(slots: I) -> Self {
        let mut set = Self::default();
        slots.into_iter().for_each(|slot| set.add(slot));
        set
    }
}

impl BitAnd for Set {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Set {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Sub for Set {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

//! A caller's sight, with the game's own view at hand.

use std::ops::Deref;

use camarilla_engine::Sentence;
use camarilla_host::Sight;
use maud::Markup;

use crate::pieces::words;

pub struct Seen<'a, V> {
    pub sight: &'a Sight,
    pub view: &'a V,
}

impl<V> Clone for Seen<'_, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V> Copy for Seen<'_, V> {}

impl<V> Deref for Seen<'_, V> {
    type Target = Sight;

    fn deref(&self) -> &Sight {
        self.sight
    }
}

impl<'a, V: 'static> Seen<'a, V> {
    /// `None` in the lobby.
    pub fn of(sight: &'a Sight) -> Option<Self> {
        Some(Self { sight, view: sight.view.as_ref()?.as_any().downcast_ref()? })
    }

    pub fn say(self, sentence: impl Into<Sentence>) -> Markup {
        words(self.sight, &sentence.into())
    }
}

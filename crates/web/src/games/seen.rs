//! A caller's sight, with the game's own view at hand.

use std::ops::Deref;

use camarilla_host::Sight;

pub(super) struct Seen<'a, V> {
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
}

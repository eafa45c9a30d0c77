//! Parts of the state that copies of it share, and whose views are made once.

use std::fmt::{self, Debug};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

/// A record that has a type of its own in views.
pub trait Show {
    type View;

    fn show(&self) -> Self::View;
}

impl<T: Show> Show for Vec<T> {
    type View = Vec<T::View>;

    fn show(&self) -> Self::View {
        self.iter().map(T::show).collect()
    }
}

/// It is stored as the record alone.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Shared<T: Show> {
    record: Arc<T>,
    #[serde(skip, default = "Arc::default")]
    view: Arc<OnceLock<Arc<T::View>>>,
}

impl<T: Show + Clone> Shared<T> {
    pub fn new(record: T) -> Self {
        Self { record: Arc::new(record), view: Arc::default() }
    }

    pub fn edit(&mut self) -> &mut T {
        self.view = Arc::default();
        Arc::make_mut(&mut self.record)
    }

    pub fn view(&self) -> Arc<T::View> {
        self.view.get_or_init(|| Arc::new(self.record.show())).clone()
    }
}

impl<T: Show> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self { record: self.record.clone(), view: self.view.clone() }
    }
}

impl<T: Show + Clone + Default> Default for Shared<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: Show> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.record
    }
}

impl<T: Show> AsRef<T> for Shared<T> {
    fn as_ref(&self) -> &T {
        &self.record
    }
}

impl<T: Show + Debug> Debug for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.record.fmt(f)
    }
}

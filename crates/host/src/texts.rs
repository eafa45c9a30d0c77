//! The words behind texts' ids. Memory holds only those that the table still names, and the rest
//! are read with the notices that quote them.

use camarilla_engine::Text;
use camarilla_store::{Store, StoreError};

use crate::TableId;

/// Adding to a copy of it copies little, however long the game has been.
#[derive(Clone)]
pub(crate) struct Texts(rpds::HashTrieMap<Text, Box<str>, archery::ArcTK, foldhash::fast::RandomState>);

impl Default for Texts {
    fn default() -> Self {
        Self(rpds::HashTrieMap::new_with_hasher_and_ptr_kind(Default::default()))
    }
}

impl Texts {
    pub fn words(&self, text: Text) -> &str {
        self.0.get(&text).map_or("[deleted]", |words| words)
    }

    pub fn set(&mut self, text: Text, words: &str) {
        self.0.insert_mut(text, words.into());
    }

    /// Reads those of these that it lacks.
    pub async fn fetch(
        &mut self,
        store: &Store,
        table: TableId,
        mut wanted: Vec<Text>,
    ) -> Result<(), StoreError> {
        wanted.retain(|text| !self.0.contains_key(text));
        wanted.sort_unstable();
        wanted.dedup();
        let ids: Vec<_> = wanted.iter().map(|text| text.text_id.to_string()).collect();
        for (id, words) in store.texts(&table.to_string(), &ids).await? {
            if let Ok(text_id) = id.parse() {
                self.set(Text { text_id }, &words);
            }
        }
        Ok(())
    }

    pub fn keep_only(&mut self, named: impl Iterator<Item = Text>) {
        let named: foldhash::HashSet<_> = named.collect();
        let unused: Vec<_> = self.0.keys().filter(|text| !named.contains(text)).copied().collect();
        unused.iter().for_each(|text| _ = self.0.remove_mut(text));
    }
}

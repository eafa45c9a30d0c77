//! Finds the answers that retried requests were given the first time.

use std::collections::HashSet;

use camarilla_store::{Receipt, Store, StoreError};

/// A table with more receipts than this asks the database about every key.
const MOST_REMEMBERED: usize = 2000;

/// Nearly every key is new, and knowing so saves a query.
pub(super) struct Receipts {
    /// The beginning of every stored key. `None` if there are too many, or other nodes can add to them.
    known: Option<HashSet<[u8; 8]>>,
    /// Those of the batch in hand.
    at_hand: Vec<(Vec<u8>, Receipt)>,
}

fn beginning(key: &[u8]) -> [u8; 8] {
    key.first_chunk().copied().unwrap_or_default()
}

impl Receipts {
    pub async fn load(store: &Store, table: &str) -> Result<Self, StoreError> {
        let keys = if store.is_shared() {
            None
        } else {
            Some(store.receipt_keys(table, MOST_REMEMBERED as i64 + 1).await?)
        };
        let known = keys
            .filter(|keys| keys.len() <= MOST_REMEMBERED)
            .map(|keys| keys.iter().map(|key| beginning(key)).collect());
        Ok(Self { known, at_hand: Vec::new() })
    }

    /// Begins a batch whose requests have these keys.
    pub async fn fetch(
        &mut self,
        store: &Store,
        table: &str,
        mut keys: Vec<Vec<u8>>,
    ) -> Result<(), StoreError> {
        keys.retain(|key| self.known.as_ref().is_none_or(|known| known.contains(&beginning(key))));
        self.at_hand = store.receipts(table, &keys).await?;
        Ok(())
    }

    pub fn find(&self, key: &[u8]) -> Option<&Receipt> {
        self.at_hand.iter().find(|(known, _)| known == key).map(|(_, receipt)| receipt)
    }

    pub fn add(&mut self, key: Vec<u8>, receipt: Receipt) {
        self.known.take_if(|known| known.insert(beginning(&key)) && known.len() > MOST_REMEMBERED);
        self.at_hand.push((key, receipt));
    }
}

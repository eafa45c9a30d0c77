//! A caller's open prompts, which remember being asked for. That is how a live page knows which of
//! its parts a prompt is drawn in.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{LazyLock, OnceLock};

use camarilla_engine::{ActionKind, Prompt};
use foldhash::quality::RandomState;

/// Equal for equal things. It means nothing outside this process, and is never sent.
pub fn stamp(thing: impl Hash) -> u64 {
    static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::default);
    HASHER.hash_one(thing)
}

/// Some types of action. Several can share a bit, which at worst draws a part again for nothing.
#[derive(Clone, Copy, Default)]
pub struct Asked(u64);

impl Asked {
    const ALL: Self = Self(u64::MAX);

    fn of(action: &str) -> Self {
        Self(1 << (foldhash::fast::FixedState::default().hash_one(action) % 64))
    }
}

pub struct Prompts {
    all: Vec<Prompt>,
    asked: AtomicU64,
    stamps: OnceLock<Box<[(Asked, u64)]>>,
}

impl Prompts {
    pub(crate) fn new(all: Vec<Prompt>) -> Self {
        Self { all, asked: AtomicU64::new(0), stamps: OnceLock::new() }
    }

    /// Those for one type of action.
    pub fn of<Kind: ActionKind>(&self, action: Kind) -> impl Iterator<Item = &Prompt> + use<'_, Kind> {
        let action = action.name();
        self.note(Asked::of(action));
        self.all.iter().filter(move |prompt| prompt.action == action)
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Prompt> {
        self.note(Asked::ALL);
        self.all.iter()
    }

    pub fn note(&self, asked: Asked) {
        self.asked.fetch_or(asked.0, Ordering::Relaxed);
    }

    /// Does some work, and says which prompts it asked for.
    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> (T, Asked) {
        let before = self.asked.swap(0, Ordering::Relaxed);
        let done = work();
        (done, Asked(self.asked.fetch_or(before, Ordering::Relaxed)))
    }

    /// It changes when any prompt of these types opens, closes or changes.
    pub fn stamp(&self, asked: Asked) -> u64 {
        if asked.0 == 0 {
            return 0;
        }
        let stamps = self
            .stamps
            .get_or_init(|| self.all.iter().map(|one| (Asked::of(one.action), stamp(one))).collect());
        let wanted = stamps.iter().filter(|(kind, _)| kind.0 & asked.0 != 0);
        wanted.fold(0, |so_far, &(_, one)| so_far.rotate_left(5).wrapping_mul(3) ^ one)
    }
}

//! Draws live pages as trees of parts, and works out what each page lacks.
//!
//! A part's markup holds an empty `template` in the place of each part inside it. So a row is sent
//! without its list, and a list without its rows.

use std::cell::{OnceCell, RefCell};
use std::fmt::Write;
use std::sync::{Arc, Weak};

use camarilla_engine::digest;
use camarilla_host::{Asked, Sight, stamp};
use foldhash::HashMap;
use maud::{Markup, PreEscaped};

pub(crate) const HOLE: [&str; 2] = ["<template id=\"", "\"></template>"];

/// A digest of a part's own markup. Pages carry it as `data-v`, and so can say what they have.
pub type Version = u64;

/// One part's markup, ready to be sent.
#[derive(Clone)]
pub struct Piece {
    hole: u64,
    pub version: Version,
    pub text: Arc<String>,
}

/// What a page has been given.
#[derive(Clone, Default)]
pub struct Painting(Arc<Drawn>);

#[derive(Default)]
struct Drawn {
    hole: u64,
    inputs: u64,
    /// The prompts that it and the parts inside it asked for, and their stamp at the time.
    asked: (Asked, u64),
    /// 0 if it drew nothing.
    version: Version,
    /// A quicker digest of the same, which tells that the version need not be worked out again.
    markup: u64,
    /// Only a public part keeps its markup, for the next page that wants it.
    kept: Option<Arc<String>>,
    inner: Box<[Arc<Drawn>]>,
}

/// A part that is being drawn.
struct Layer {
    before: Option<Arc<Drawn>>,
    inner: Vec<Arc<Drawn>>,
    public: bool,
}

/// All the pages of one table are drawn on one canvas, and so share their public parts.
pub struct Canvas {
    encode: fn(String) -> String,
    public: RefCell<HashMap<u64, Weak<Drawn>>>,
    spectator: OnceCell<Sight>,
    layers: RefCell<Vec<Layer>>,
    pieces: RefCell<Vec<Piece>>,
}

impl Canvas {
    /// `encode` is applied once to each piece.
    pub fn new(encode: fn(String) -> String) -> Self {
        let (public, spectator, layers, pieces) = Default::default();
        Self { encode, public, spectator, layers, pieces }
    }

    /// Call it after each round of pages.
    pub fn tidy(&mut self) {
        if self.spectator.take().is_some() {
            self.public.get_mut().retain(|_, drawn| drawn.strong_count() > 0);
        }
    }

    /// Brings a painting up to date, and returns the pieces that differ, outer ones first.
    pub(crate) fn paint<T>(
        &mut self,
        sight: &Sight,
        painting: &mut Painting,
        layout: impl FnOnce(&Self) -> T,
    ) -> (T, Vec<Piece>) {
        if self.spectator.get().is_some_and(|public| public.play() != sight.play()) {
            self.tidy();
        }
        // A drawing that panicked has left its work behind.
        self.layers.get_mut().clear();
        *self.pieces.get_mut() = Vec::with_capacity(32);
        let (made, inner) = self.layer(Some(painting.0.clone()), false, || layout(self));
        painting.0 = Arc::new(Drawn { inner, ..Drawn::default() });
        let mut pieces = self.pieces.take();
        pieces.reverse();
        (made, pieces)
    }

    fn layer<T>(
        &self,
        before: Option<Arc<Drawn>>,
        public: bool,
        work: impl FnOnce() -> T,
    ) -> (T, Box<[Arc<Drawn>]>) {
        let inner = Vec::with_capacity(before.as_ref().map_or(0, |before| before.inner.len()));
        self.layers.borrow_mut().push(Layer { before, inner, public });
        let made = work();
        (made, self.layers.borrow_mut().pop().map(|layer| layer.inner.into()).unwrap_or_default())
    }

    /// The part that this page had in the same hole, and whether a public part is being drawn.
    fn earlier(&self, hole: u64) -> (Option<Arc<Drawn>>, bool) {
        let layers = self.layers.borrow();
        let Some(layer) = layers.last() else { return (None, false) };
        (layer.before.as_ref().and_then(|before| before.find(hole, layer.inner.len())).cloned(), layer.public)
    }

    fn place(&self, drawn: Arc<Drawn>, hole: String) -> Markup {
        let is_empty = drawn.version == 0;
        if let Some(layer) = self.layers.borrow_mut().last_mut() {
            layer.inner.push(drawn);
        }
        PreEscaped(if is_empty { String::new() } else { hole })
    }

    pub(crate) fn part(&self, sight: &Sight, hole: String, inputs: u64, draw: &dyn Fn() -> Markup) -> Markup {
        let (before, public) = self.earlier(stamp(&hole));
        let inputs = if public { inputs } else { stamp((inputs, sight.caller)) };
        let holds =
            |old: &&Arc<Drawn>| old.inputs == inputs && old.asked.1 == sight.prompts.stamp(old.asked.0);
        if let Some(old) = before.as_ref().filter(holds) {
            sight.prompts.note(old.asked.0);
            return self.place(old.clone(), hole);
        }
        let was = before.as_ref().map(|old| old.version);
        let ((markup, inner), asked) = sight.prompts.watch(|| self.layer(before.clone(), public, draw));
        let mut drawn = Drawn {
            inputs,
            asked: (asked, sight.prompts.stamp(asked)),
            ..Drawn::of(&hole, &markup, inner, before.as_deref())
        };
        if drawn.version != 0 && (public || was != Some(drawn.version)) {
            let text = Arc::new((self.encode)(labelled(&markup.0, &hole, Some(drawn.version))));
            if public {
                drawn.kept = Some(text);
            } else {
                self.pieces.borrow_mut().push(Piece { hole: drawn.hole, version: drawn.version, text });
            }
        }
        self.place(Arc::new(drawn), hole)
    }

    /// `draw` is given a spectator's sight.
    pub(crate) fn public(
        &self,
        sight: &Sight,
        hole: String,
        inputs: u64,
        draw: &dyn Fn(&Sight) -> Markup,
    ) -> Markup {
        let ((before, within_public), key) = (self.earlier(stamp(&hole)), stamp((&hole, inputs)));
        if let Some(old) = before.as_ref().filter(|old| old.inputs == inputs) {
            return self.place(old.clone(), hole);
        }
        let known = self.public.borrow().get(&key).and_then(Weak::upgrade);
        let drawn = known.unwrap_or_else(|| {
            let everyone = self.spectator.get_or_init(|| sight.as_spectator());
            let (markup, inner) = self.layer(before.clone(), true, || draw(everyone));
            let drawn = Drawn { inputs, ..Drawn::of(&hole, &markup, inner, before.as_deref()) };
            let kept =
                (drawn.version != 0).then(|| (self.encode)(labelled(&markup.0, &hole, Some(drawn.version))));
            let drawn = Arc::new(Drawn { kept: kept.map(Arc::new), ..drawn });
            self.public.borrow_mut().insert(key, Arc::downgrade(&drawn));
            drawn
        });
        if !within_public {
            drawn.differences(before.as_deref(), &mut self.pieces.borrow_mut());
        }
        self.place(drawn, hole)
    }
}

impl Drawn {
    fn of(hole: &str, markup: &Markup, inner: Box<[Arc<Self>]>, before: Option<&Self>) -> Self {
        let sum =
            || digest(&[hole.as_bytes(), markup.0.as_bytes()]).first_chunk().copied().unwrap_or_default();
        let quick = stamp(&markup.0);
        let version = match before {
            _ if markup.0.is_empty() => 0,
            Some(before) if before.markup == quick => before.version,
            _ => u64::from_be_bytes(sum()),
        };
        Self { hole: stamp(hole), version, markup: quick, inner, ..Self::default() }
    }

    /// Most parts are where they were.
    fn find(&self, hole: u64, guess: usize) -> Option<&Arc<Self>> {
        let (passed, rest) = self.inner.split_at(guess.min(self.inner.len()));
        rest.iter().chain(passed.iter().rev()).find(|one| one.hole == hole)
    }

    /// For a public part: what a page that has `before` lacks, inner pieces first.
    fn differences(&self, before: Option<&Self>, pieces: &mut Vec<Piece>) {
        if before.is_some_and(|before| std::ptr::eq(before, self)) {
            return;
        }
        for (place, inner) in self.inner.iter().enumerate() {
            inner.differences(
                before.and_then(|before| before.find(inner.hole, place)).map(Arc::as_ref),
                pieces,
            );
        }
        let text = self.kept.clone().filter(|_| before.is_none_or(|before| before.version != self.version));
        pieces.extend(text.map(|text| Piece { hole: self.hole, version: self.version, text }));
    }
}

impl Painting {
    /// Whether the page has this piece.
    pub fn has(&self, piece: &Piece) -> bool {
        fn within(drawn: &Drawn, version: Version) -> bool {
            drawn.version == version || drawn.inner.iter().any(|inner| within(inner, version))
        }
        within(&self.0, piece.version)
    }
}

/// One element, with the id of its hole put on it.
pub(crate) fn labelled(element: &str, hole: &str, version: Option<Version>) -> String {
    let Some(tag_ends) = element.find([' ', '>']) else { return String::new() };
    let (id, (tag, rest)) = (&hole[HOLE[0].len()..hole.len() - HOLE[1].len()], element.split_at(tag_ends));
    // An element may have been given that same id already.
    let has_id = rest.split('>').next().is_some_and(|attributes| attributes.contains(" id=\""));
    let mut whole = String::with_capacity(element.len() + 64);
    whole.push_str(tag);
    whole.extend(if has_id { [""; 3] } else { [" id=\"", id, "\""] });
    let _ = version.map(|version| write!(whole, " data-v=\"{version:016x}\""));
    whole + rest
}

/// Puts each piece in its hole.
pub(crate) fn assemble(markup: &str, pieces: &[Piece]) -> Markup {
    fn fill(mut markup: &str, pieces: &HashMap<u64, &str>, whole: &mut String) {
        while let Some(start) = markup.find(HOLE[0]) {
            let end = markup[start..].find(HOLE[1]).map_or(markup.len(), |at| start + at + HOLE[1].len());
            whole.push_str(&markup[..start]);
            fill(pieces.get(&stamp(&markup[start..end])).unwrap_or(&""), pieces, whole);
            markup = &markup[end..];
        }
        whole.push_str(markup);
    }
    let mut whole =
        String::with_capacity(markup.len() + pieces.iter().map(|piece| piece.text.len()).sum::<usize>());
    fill(markup, &pieces.iter().map(|piece| (piece.hole, piece.text.as_str())).collect(), &mut whole);
    PreEscaped(whole)
}

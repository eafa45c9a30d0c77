//! Style sheets, scripts and pictures, built into the binary.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use camarilla_engine::digest;
use rust_embed::Embed;

/// The name under which a folder's style sheets are served as one, joined in the order of their names.
pub const STYLE_SHEET: &str = "style.css";

#[derive(Embed)]
#[folder = "assets"]
struct Shared;

/// What every page loads.
pub static SHARED_ASSETS: LazyLock<Assets> = LazyLock::new(|| Assets::of::<Shared>("", []));

/// One crate's `assets` folder.
pub struct Assets {
    /// What its files' paths start with: nothing, or a game's id and a slash.
    prefix: String,
    files: BTreeMap<Cow<'static, str>, Cow<'static, [u8]>>,
    version: String,
}

impl Assets {
    /// A game's folder, and any files that it makes when the server starts.
    pub fn of<Folder: Embed>(game: &str, made: impl IntoIterator<Item = (String, String)>) -> Self {
        let embedded = Folder::iter().filter_map(|name| Folder::get(&name).map(|file| (name, file.data)));
        let made = made.into_iter().map(|(name, text)| (name.into(), text.into_bytes().into()));
        Self::with(game, embedded.chain(made).collect())
    }

    fn with(game: &str, files: Vec<(Cow<'static, str>, Cow<'static, [u8]>)>) -> Self {
        let mut files = BTreeMap::from_iter(files);
        let sheets = files.iter().filter(|(name, _)| name.ends_with(".css"));
        let joined: Vec<u8> = sheets.flat_map(|(_, sheet)| sheet.iter().copied()).collect();
        files.insert(STYLE_SHEET.into(), joined.into());
        let version = version_of(files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]));
        Self { prefix: if game.is_empty() { String::new() } else { format!("{game}/") }, files, version }
    }

    /// Changes whenever one of its files does, so that browsers can keep them for ever.
    pub fn version(&self) -> &str {
        &self.version
    }

    pub fn file(&self, name: &str) -> Option<&[u8]> {
        self.files.get(name).map(|bytes| &**bytes)
    }

    /// The file that a path of [`url`](Self::url) names, after its version.
    pub fn at(&self, path: &str) -> Option<&[u8]> {
        self.file(path.strip_prefix(&self.prefix)?)
    }

    pub fn url(&self, name: &str) -> String {
        self.url_under(&self.version, name)
    }

    /// Scripts that import each other must have the same version in their addresses.
    pub fn url_under(&self, version: &str, name: &str) -> String {
        format!("/assets/{version}/{}{name}", self.prefix)
    }
}

pub fn version_of<'a>(contents: impl IntoIterator<Item = &'a [u8]>) -> String {
    hex::encode(&digest(&Vec::from_iter(contents))[..5])
}

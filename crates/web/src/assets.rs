//! The shared assets and every game's, and which of them a page loads.

use std::sync::Arc;

use camarilla_page::assets::{SHARED_ASSETS, STYLE_SHEET, version_of};
use camarilla_page::{Assets, GamePage};
use maud::{Markup, html};

/// All the games' `cover.css`, for the front page.
const COVERS: &str = "covers.css";
const GAME_SCRIPT: &str = "main.js";

pub(crate) struct SiteAssets {
    folders: Vec<&'static Assets>,
    covers: Vec<u8>,
    /// Changes with any asset. An open page reloads when it does.
    pub version: String,
}

impl SiteAssets {
    pub fn new(games: &[Arc<dyn GamePage>]) -> Self {
        let folders: Vec<_> =
            [&*SHARED_ASSETS].into_iter().chain(games.iter().map(|game| game.assets())).collect();
        let covers =
            folders.iter().filter_map(|folder| folder.file("cover.css")).flatten().copied().collect();
        Self {
            version: version_of(folders.iter().map(|folder| folder.version().as_bytes())),
            folders,
            covers,
        }
    }

    /// A file's bytes, and whether they are what this version stands for.
    pub fn find(&self, version: &str, path: &str) -> Option<(&[u8], bool)> {
        let current = version == self.version;
        if path == COVERS {
            return Some((&self.covers, current));
        }
        self.folders
            .iter()
            .find_map(|folder| Some((folder.at(path)?, current || version == folder.version())))
    }

    pub fn links_for_covers(&self) -> Markup {
        html! { link rel="stylesheet" href=(SHARED_ASSETS.url_under(&self.version, COVERS)); (shared_script(&self.version)) }
    }

    pub fn links_for(&self, game: &dyn GamePage) -> Markup {
        let own = game.assets();
        html! {
            link rel="stylesheet" href=(own.url(STYLE_SHEET));
            @if own.file(GAME_SCRIPT).is_some() { script type="module" src=(own.url_under(&self.version, GAME_SCRIPT)) {} }
            (shared_script(&self.version))
        }
    }
}

/// For a page that is about no game.
pub(crate) fn plain_links() -> Markup {
    shared_script(SHARED_ASSETS.version())
}

fn shared_script(version: &str) -> Markup {
    html! { script type="module" src=(SHARED_ASSETS.url_under(version, "script/main.js")) {} }
}

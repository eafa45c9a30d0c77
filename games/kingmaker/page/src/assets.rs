use std::sync::LazyLock;

use camarilla_engine::Game;
use camarilla_page::Assets;
use kingmaker::Realm;

#[derive(rust_embed::Embed)]
#[folder = "assets"]
struct Folder;

pub(crate) static ASSETS: LazyLock<Assets> = LazyLock::new(|| Assets::of::<Folder>(Realm::INFO.id, []));

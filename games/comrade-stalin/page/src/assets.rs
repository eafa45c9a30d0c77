use std::sync::LazyLock;

use camarilla_engine::Game;
use camarilla_page::Assets;
use comrade_stalin::Kremlin;

#[derive(rust_embed::Embed)]
#[folder = "assets"]
struct Folder;

pub(crate) static ASSETS: LazyLock<Assets> = LazyLock::new(|| Assets::of::<Folder>(Kremlin::INFO.id, []));

use std::sync::LazyLock;

use camarilla_diplomacy::Map;
use camarilla_diplomacy::draw::outline_file;
use camarilla_engine::Game;
use camarilla_page::Assets;
use royale::Royale;

#[derive(rust_embed::Embed)]
#[folder = "assets"]
struct Folder;

pub(crate) static ASSETS: LazyLock<Assets> =
    LazyLock::new(|| Assets::of::<Folder>(Royale::INFO.id, outline_files()));

pub(crate) fn outline_name(map: &Map) -> String {
    format!("map-{}.svg", map.id)
}

/// The provinces' outlines never change, so a browser fetches them once.
fn outline_files() -> impl Iterator<Item = (String, String)> {
    Map::all().iter().map(|map| (outline_name(map), outline_file(map)))
}

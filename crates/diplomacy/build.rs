//! Builds every map in `maps/` into the crate, so that adding one takes no code (R2).

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=maps");
    let mut ids = Vec::new();
    for entry in fs::read_dir("maps")? {
        ids.extend(entry?.file_name().to_string_lossy().strip_suffix(".shapes.json").map(str::to_owned));
    }
    ids.sort_by_key(|id| (id != "standard", id.clone()));
    let file = |name: String| format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/maps/{name}"))"#);
    let rows: String = (ids.iter())
        .map(|id| format!("({id:?}, {}, {}),", file(format!("{id}.json")), file(format!("{id}.shapes.json"))))
        .collect();
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("maps.rs"), format!("&[{rows}]"))
}

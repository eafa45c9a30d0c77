//! A game's ids and styles share a page with the table's, and its cover shares one with every other game's.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::layout::{children, files, root};

type Names = BTreeSet<String>;

fn read(folder: &Path, ending: &str) -> String {
    let wanted = files(folder).into_iter().filter(|file| file.to_string_lossy().ends_with(ending));
    wanted.map(|file| std::fs::read_to_string(file).unwrap()).collect()
}

fn word(rest: &str) -> &str {
    rest.split(|letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter)).next().unwrap()
}

/// The ids that are written out whole, in markup or as the names of parts and forms.
fn ids(source: &str) -> Names {
    let after = |mark| source.split(mark).skip(1);
    let quoted = ["card(\"", "panel(\"", "part(\"", "public(\"", ".id(\"", "region(seen, \""].into_iter();
    let quoted = quoted.flat_map(after).filter(|rest| rest[word(rest).len()..].starts_with('"'));
    after(" #").chain(quoted).map(word).filter(|id| !id.is_empty()).map(str::to_owned).collect()
}

fn selectors(sheet: &str) -> impl Iterator<Item = &str> {
    let lines = sheet.lines().map(str::trim).filter(|line| !line.starts_with('@') && !line.contains(": "));
    lines.filter_map(|line| line.strip_suffix(" {").or(line.strip_suffix(',')))
}

fn classes(sheet: &str) -> Names {
    selectors(sheet)
        .flat_map(|selector| selector.split('.').skip(1))
        .map(|rest| word(rest).to_owned())
        .collect()
}

/// The classes that a sheet styles wherever they are.
fn claimed(sheet: &str) -> Names {
    let lone = selectors(sheet).filter_map(|selector| selector.strip_prefix('.'));
    lone.filter(|class| word(class) == *class).map(str::to_owned).collect()
}

fn pages() -> Vec<PathBuf> {
    children(&root().join("games")).iter().map(|game| game.join("page")).collect()
}

#[test]
fn no_game_takes_an_id_or_a_class_of_the_shared_page() {
    let shared = ["crates/page", "crates/web/src/pages/table", "crates/web/src/pages/chat"]
        .map(|folder| read(&root().join(folder), ".rs"));
    let (ids_taken, classes_taken) =
        (ids(&shared.concat()), classes(&read(&root().join("crates/page"), ".css")));
    assert!(["composer", "own-news", "add-bot"].iter().all(|id| ids_taken.contains(*id)));
    assert!(classes_taken.contains("card") && claimed(".card {\n.card p {") == Names::from(["card".into()]));
    let mut clashes = Vec::new();
    for page in pages() {
        let taken =
            &(&ids(&read(&page, ".rs")) & &ids_taken) | &(&claimed(&read(&page, ".css")) & &classes_taken);
        clashes.extend(taken.into_iter().map(|name| (page.clone(), name)));
    }
    assert_eq!(clashes, []);
}

#[test]
fn no_cover_styles_a_class_of_another() {
    for page in pages() {
        let others = pages().into_iter().filter(|other| *other != page);
        let theirs = classes(&String::from_iter(others.map(|other| read(&other, "cover.css"))));
        assert_eq!(&claimed(&read(&page, "cover.css")) & &theirs, Names::new(), "in {}", page.display());
    }
}

//! No route, field, option, choice, command or flag of the release has gone.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::compare::Losses;
use super::fixture::{self, items, text};
use crate::support::{Server, run};

fn served(route: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    Server::on(&folder.path().join("new.db")).client.get(&format!("/api/v1/{route}")).ok()
}

/// Keys of a description that are for people.
const PROSE: [&str; 5] = ["description", "summary", "title", "examples", "info"];

/// One version's OpenAPI description.
struct Description(Value);

impl Description {
    fn resolve<'a>(&'a self, json: &'a Value) -> &'a Value {
        json["$ref"]
            .as_str()
            .map_or(json, |to| self.resolve(self.0.pointer(&to[1..]).expect("a reference leads somewhere")))
    }

    /// Flattens a part of it to facts, such as `/get/responses/200/…/properties/seat/type=integer`. References are
    /// followed and lists have no order, so moving a schema changes no fact.
    fn facts<'a>(
        &'a self,
        json: &'a Value,
        path: &str,
        within: &mut Vec<&'a str>,
        facts: &mut BTreeSet<String>,
    ) {
        match json {
            Value::Object(fields) => {
                facts.insert(path.to_owned());
                for (key, value) in fields {
                    let is_name = path.ends_with("/properties");
                    match key.as_str() {
                        _ if is_name => self.facts(value, &format!("{path}/{key}"), within, facts),
                        key if PROSE.contains(&key) => {}
                        "$ref" if within.contains(&text(value)) => {}
                        "$ref" => {
                            within.push(text(value));
                            self.facts(self.0.pointer(&text(value)[1..]).unwrap(), path, within, facts);
                            within.pop();
                        }
                        "oneOf" | "anyOf" | "allOf" | "parameters" => {
                            for one in items(value) {
                                self.facts(one, &format!("{path}{}", self.label(one)), within, facts);
                            }
                        }
                        "const" => self.facts(value, &format!("{path}/enum"), within, facts),
                        _ => self.facts(value, &format!("{path}/{key}"), within, facts),
                    }
                }
            }
            Value::Array(items) => items.iter().for_each(|item| self.facts(item, path, within, facts)),
            plain => _ = facts.insert(format!("{path}={plain}")),
        }
    }

    /// What tells an alternative from those beside it: its tag, or a parameter's name.
    fn label(&self, alternative: &Value) -> String {
        let schema = self.resolve(alternative);
        let properties = schema["properties"].as_object().into_iter().flatten();
        let tags = properties.filter_map(|(_, property)| property.get("const")).chain(schema.get("name"));
        tags.map(|tag| format!("<{}>", tag.as_str().unwrap_or_default())).collect()
    }

    fn routes(&self) -> BTreeSet<String> {
        let mut facts = BTreeSet::new();
        self.facts(&self.0["paths"], "", &mut Vec::new(), &mut facts);
        facts
    }
}

#[test]
fn the_api_still_describes_every_route_field_and_schema() {
    let (then, now) = (Description(fixture::json("openapi.json.gz")), Description(served("openapi.json")));
    let (before, after, mut losses) = (then.routes(), now.routes(), Losses::default());
    assert!(before.len() > 1000);
    let mut last_lost = "\n";
    for fact in before.difference(&after) {
        // A request may come to need less. What lies within a lost part goes without saying.
        let is_relaxed = fact.contains("/requestBody/") && fact.contains("/required=");
        if !is_relaxed && !fact.starts_with(&format!("{last_lost}/")) {
            losses.add(format!("{fact} is gone"));
            last_lost = fact;
        }
    }
    for fact in after.difference(&before).filter(|fact| fact.contains("/requestBody/")) {
        if fact.split_once("/required=").is_some_and(|(object, _)| before.contains(object)) {
            losses.add(format!("{fact} is new, and old clients do not send it"));
        }
    }
    // Generated clients name their types after these.
    for name in then.0["components"]["schemas"].as_object().unwrap().keys() {
        if now.0["components"]["schemas"].get(name).is_none() {
            losses.add(format!("the schema {name} is gone"));
        }
    }
    losses.assert_none();
}

/// Turns each list of games, options or choices into an object, since those lists may grow.
fn by_name(json: &Value) -> Value {
    let name =
        |item: &Value| ["id", "value", "name"].iter().find_map(|key| item.get(key)).map(Value::to_string);
    match json {
        Value::Array(all) if all.iter().all(|item| name(item).is_some()) => {
            all.iter().map(|item| (name(item).unwrap(), by_name(item))).collect()
        }
        Value::Object(fields) => {
            let kept = fields.iter().filter(|(key, _)| !["label", "help"].contains(&key.as_str()));
            kept.map(|(key, value)| (key, by_name(value))).collect()
        }
        other => other.clone(),
    }
}

#[test]
fn every_game_keeps_its_options_with_their_choices_limits_and_defaults() {
    let mut losses = Losses::default();
    losses.compare(&String::new, &by_name(&fixture::json("games.json.gz")), &by_name(&served("games")));
    losses.assert_none();
}

/// Each command, argument and flag in a `--help`, with its variable, default and possible values.
fn offered(help: &str) -> BTreeMap<String, BTreeSet<String>> {
    let mut offered = BTreeMap::new();
    for line in help.lines().filter(|line| line.starts_with("  ")) {
        let is_new = !line.starts_with("        ");
        let line = line.trim();
        if is_new {
            offered.insert(offered.len(), (line.split("  ").next().unwrap(), String::new()));
        }
        offered.last_entry().unwrap().get_mut().1.push_str(line);
    }
    let notes = |about: &str| {
        let notes = about.split('[').filter_map(|note| note.split_once(']')?.0.split_once(": "));
        // A default of several words is a description.
        let notes = notes.filter(|(kind, value)| *kind != "default" || !value.contains(' '));
        notes
            .flat_map(|(kind, values)| values.split(", ").map(move |value| format!("{kind}: {value}")))
            .collect()
    };
    let mut all = BTreeMap::new();
    for (usage, about) in offered.into_values() {
        for name in usage.split(", ").map(|name| name.split(' ').next().unwrap()) {
            all.insert(name.to_owned(), notes(&about));
        }
    }
    all
}

#[test]
fn every_command_keeps_its_flags_with_their_variables_defaults_and_values() {
    let (mut losses, mut flags) = (Losses::default(), 0);
    for file in std::fs::read_dir(fixture::path("help")).unwrap() {
        let path = file.unwrap().path();
        let command = path.file_stem().unwrap().to_str().unwrap();
        let ran = run(&[command, "--help"][usize::from(command == "camarilla")..], "");
        let now = offered(&ran.out);
        for (name, notes) in offered(&std::fs::read_to_string(&path).unwrap()) {
            flags += 1;
            match now.get(&name) {
                Some(kept) => notes
                    .difference(kept)
                    .for_each(|note| losses.add(format!("{command} {name} has lost {note}"))),
                None => losses.add(format!("{command} {name} is gone")),
            }
        }
    }
    assert!(flags > 50);
    losses.assert_none();
}

//! Checks requests against Discord's own description of its API.

use std::sync::LazyLock;

use serde_json::Value;

use super::items;

static SPEC: LazyLock<Option<Value>> = LazyLock::new(|| {
    let spec = camarilla_harness::outside(
        "the stand-in's check of requests against Discord's schema",
        "discord/openapi.json",
    );
    spec.map(|spec| serde_json::from_str(&spec).unwrap())
});

pub fn is_loaded() -> bool {
    SPEC.is_some()
}

pub fn check(method: &str, path: &[&str], media_type: &str, body: &Value) -> Result<(), String> {
    let Some(spec) = &*SPEC else { return Ok(()) };
    let matches = |template: &str| {
        let parts: Vec<_> = template.split('/').skip(1).collect();
        parts.len() == path.len()
            && parts.iter().zip(path).all(|(part, given)| part.starts_with('{') || part == given)
    };
    let routes = spec["paths"].as_object().unwrap().iter().filter(|(template, _)| matches(template));
    let route = routes.min_by_key(|(template, _)| template.matches('{').count());
    let operation =
        route.and_then(|(_, route)| route.get(method.to_lowercase())).ok_or("there is no such route")?;
    match operation.get("requestBody") {
        Some(wanted) => {
            fits(spec, &wanted["content"].get(media_type).ok_or("wrong media type")?["schema"], body)
        }
        None if body.is_null() => Ok(()),
        None => Err("it takes no body".to_owned()),
    }
}

/// The part of JSON Schema that the description uses.
fn fits(spec: &Value, schema: &Value, value: &Value) -> Result<(), String> {
    let passing = |options| items(options).iter().filter(|option| fits(spec, option, value).is_ok()).count();
    let characters = value.as_str().map(|text| text.chars().count() as f64);
    let (length, keys) =
        (value.as_array().map(|all| all.len() as f64), value.as_object().map(|all| all.len() as f64));
    for (keyword, rule) in schema.as_object().into_iter().flatten() {
        let at_least = |size: Option<f64>| size.is_none_or(|size| size >= rule.as_f64().unwrap());
        let at_most = |size: Option<f64>| size.is_none_or(|size| size <= rule.as_f64().unwrap());
        let kept = match keyword.as_str() {
            "$ref" => {
                fits(spec, spec.pointer(&rule.as_str().unwrap()[1..]).unwrap(), value).map(|()| true)?
            }
            "allOf" => items(rule).iter().try_for_each(|part| fits(spec, part, value)).map(|()| true)?,
            "items" => items(value).iter().try_for_each(|item| fits(spec, rule, item)).map(|()| true)?,
            "properties" | "additionalProperties" => {
                for (name, inner) in value.as_object().into_iter().flatten() {
                    let named = schema["properties"].get(name);
                    if let Some(rule) =
                        if keyword == "properties" { named } else { Some(rule).filter(|_| named.is_none()) }
                    {
                        fits(spec, rule, inner).map_err(|flaw| format!("{name}: {flaw}"))?;
                    }
                }
                true
            }
            "oneOf" => passing(rule) == 1,
            "anyOf" => passing(rule) > 0,
            "type" => is_a(rule, value) || items(rule).iter().any(|kind| is_a(kind, value)),
            "const" => rule == value,
            "enum" => items(rule).contains(value),
            "required" => {
                !value.is_object()
                    || items(rule).iter().all(|name| value.get(name.as_str().unwrap()).is_some())
            }
            "uniqueItems" => {
                items(value).iter().enumerate().all(|(at, item)| !items(value)[..at].contains(item))
            }
            "pattern" if rule == "^(0|[1-9][0-9]*)$" => {
                value.as_str().is_none_or(|id| id.parse::<u64>().is_ok())
            }
            "minimum" => at_least(value.as_f64()),
            "maximum" => at_most(value.as_f64()),
            "minLength" => at_least(characters),
            "maxLength" => at_most(characters),
            "minItems" => at_least(length),
            "maxItems" => at_most(length),
            "minProperties" => at_least(keys),
            "maxProperties" => at_most(keys),
            "title" | "description" | "format" | "contentEncoding" | "x-discord-union" => true,
            _ => return Err(format!("the stand-in cannot check “{keyword}”")),
        };
        if !kept {
            return Err(format!("it breaks “{keyword}”"));
        }
    }
    Ok(())
}

fn is_a(kind: &Value, value: &Value) -> bool {
    match value {
        Value::Null => kind == "null",
        Value::Bool(_) => kind == "boolean",
        Value::Number(number) => kind == "number" || (kind == "integer" && !number.is_f64()),
        Value::String(_) => kind == "string",
        Value::Array(_) => kind == "array",
        Value::Object(_) => kind == "object",
    }
}

//! Brings the generated schemas into the plain shapes that every generator reads.

use serde_json::{Map, Value, json};

pub const REFERENCE: &str = "#/components/schemas/";

pub fn simplify(document: &mut Value) {
    visit(document, &mut drop_null);
    visit(document, &mut describe_default);
    // A flattened struct may itself hold a flattened one.
    for _ in 0..2 {
        let schemas = document["components"]["schemas"].clone();
        visit(document, &mut |schema| merge_parts(schema, &schemas));
    }
    // Answers use these too, and a later release may add a field to an answer.
    for name in ["BattleshipRules", "HangmanRules", "OpenSheet"] {
        document["components"]["schemas"][name]
            .as_object_mut()
            .and_then(|schema| schema.remove("additionalProperties"));
    }
    let text = document.to_string();
    if let Some(schemas) = document["components"]["schemas"].as_object_mut() {
        schemas.retain(|name, _| text.contains(&format!("\"{REFERENCE}{name}\"")));
    }
}

pub fn visit(value: &mut Value, change: &mut impl FnMut(&mut Map<String, Value>)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| visit(item, change)),
        Value::Object(object) => {
            object.values_mut().for_each(|inner| visit(inner, change));
            change(object);
        }
        _ => {}
    }
}

/// An absent value is left out, and is never `null`.
fn drop_null(schema: &mut Map<String, Value>) {
    if let Some(Value::Array(types)) = schema.get("type")
        && let Some(only) = types.iter().find(|&name| name != "null")
    {
        schema.insert("type".to_owned(), only.clone());
    }
    if let Some(Value::Array(choices)) = schema.get("oneOf")
        && let Some(Value::Object(only)) = choices.iter().find(|choice| choice["type"] != "null").cloned()
    {
        schema.remove("oneOf");
        schema.extend(only);
    }
}

/// Some generators take a property with a `default` for a required one, so the default is given in words.
fn describe_default(schema: &mut Map<String, Value>) {
    let Some(default) = schema.remove("default").filter(|default| !default.is_null() && default != "") else { return };
    let default = default.as_str().map_or_else(|| default.to_string(), str::to_owned);
    let description = schema.get("description").and_then(Value::as_str).unwrap_or_default();
    schema.insert("description".to_owned(), format!("{description} By default `{default}`.").trim_start().into());
}

/// A flattened struct becomes one object again.
fn merge_parts(schema: &mut Map<String, Value>, schemas: &Value) {
    let Some(Value::Array(parts)) = schema.get("allOf") else { return };
    let resolve = |part: &Value| {
        part["$ref"].as_str().and_then(|name| schemas.get(name.strip_prefix(REFERENCE)?)).unwrap_or(part).clone()
    };
    let parts: Vec<Value> = parts.iter().map(resolve).collect();
    if parts.iter().any(|part| part.get("allOf").is_some()) {
        return;
    }
    let properties: Map<_, _> = parts
        .iter()
        .filter_map(|part| part["properties"].as_object())
        .flatten()
        .map(|(name, own)| (name.clone(), own.clone()))
        .collect();
    let required: Vec<&Value> = parts.iter().filter_map(|part| part["required"].as_array()).flatten().collect();
    schema.remove("allOf");
    schema.extend(
        [("type", json!("object")), ("properties", properties.into()), ("required", json!(required))]
            .map(|(key, value)| (key.to_owned(), value)),
    );
    if parts.iter().any(|part| part["additionalProperties"] == false) {
        schema.insert("additionalProperties".to_owned(), false.into());
    }
}

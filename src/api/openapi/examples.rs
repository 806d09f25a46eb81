//! Puts an example beside each request and answer, where docs pages and generators look for it.

use serde_json::{Map, Value, json};

use super::operations::entries;
use super::schemas::REFERENCE;

/// Answers that a server gave, with tokens and long lists cut short: JSON by schema name, and text by operation id.
const ANSWERS: &str = include_str!("answers.json");

pub fn add(document: &mut Value) {
    let answers: Map<String, Value> = serde_json::from_str(ANSWERS).unwrap_or_default();
    for (name, schema) in entries(&mut document["components"]["schemas"]) {
        if let Some(answer) = answers.get(name) {
            schema["examples"] = json!([answer]);
        }
    }
    let schemas = document["components"]["schemas"].clone();
    let mut shared = Map::new();
    for (_, operation) in entries(&mut document["paths"]).flat_map(|(_, item)| entries(item)) {
        if let Some(body) = operation.pointer_mut("/requestBody/content/application~1json")
            && body.get("examples").is_none()
            && let Some(example) = schema_name(body).and_then(|name| schemas[name].pointer("/examples/0"))
        {
            body["example"] = example.clone();
        }
        let text = operation["operationId"].as_str().and_then(|id| answers.get(id));
        let successes = entries(&mut operation["responses"]).filter(|(status, _)| status.starts_with('2'));
        for (_, body) in successes.filter_map(|(_, response)| response.get_mut("content")).flat_map(entries) {
            if let Some((name, answer)) = schema_name(body).and_then(|name| answers.get_key_value(name)) {
                body["examples"] = json!({name: {"$ref": format!("#/components/examples/{name}")}});
                shared.insert(name.clone(), json!({"value": answer}));
            } else if let Some(text) = text.filter(|_| body["schema"]["format"] != "binary") {
                body["example"] = text.clone();
            }
        }
    }
    document["components"]["examples"] = shared.into();
}

fn schema_name(body: &Value) -> Option<&str> {
    body["schema"]["$ref"].as_str()?.strip_prefix(REFERENCE)
}

//! The document in OpenAPI 3.0. utoipa has no model of that version, so this edits the JSON.

use serde_json::{Map, Value, json};

pub fn convert(mut document: Value) -> Value {
    visit(&mut document);
    document["openapi"] = "3.0.3".into();
    document
}

fn visit(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(visit),
        Value::Object(object) => {
            object.values_mut().for_each(visit);
            downgrade(object);
        }
        _ => {}
    }
}

fn downgrade(schema: &mut Map<String, Value>) {
    if let Some(example) = schema.get("examples").and_then(|examples| examples.get(0)).cloned() {
        schema.remove("examples");
        schema.insert("example".to_owned(), example);
    }
    schema.remove("propertyNames");
    // OpenAPI 3.0 ignores the siblings of `$ref`, so move the reference into an `allOf`.
    if schema.len() > 1
        && let Some(reference) = schema.remove("$ref")
    {
        schema.insert("allOf".to_owned(), json!([{"$ref": reference}]));
    }
}

//! The document in OpenAPI 3.0. It uses so little of 3.1 that three changes do.

use serde_json::{Map, Value, json};

use super::schemas::visit;

pub fn convert(mut document: Value) -> Value {
    visit(&mut document, &mut downgrade);
    document["openapi"] = "3.0.3".into();
    document
}

fn downgrade(schema: &mut Map<String, Value>) {
    if let Some(example) = schema.get("examples").and_then(|examples| examples.get(0)).cloned() {
        schema.remove("examples");
        schema.insert("example".to_owned(), example);
    }
    schema.remove("propertyNames");
    // In 3.0 whatever stands beside a reference is ignored.
    if schema.len() > 1
        && let Some(reference) = schema.remove("$ref")
    {
        schema.insert("allOf".to_owned(), json!([{"$ref": reference}]));
    }
}

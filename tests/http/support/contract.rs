//! Holds every answer against the OpenAPI document.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use jsonschema::Validator;
use serde_json::{Value, json};

use super::Reply;

/// With every object closed, so that a field which the document lacks fails too.
static DOCUMENT: LazyLock<Value> = LazyLock::new(|| {
    let mut document: Value = serde_json::from_str(paper_referee::internal::document()).unwrap();
    for schema in document["components"]["schemas"].as_object_mut().unwrap().values_mut() {
        if schema.get("properties").is_some() {
            schema["additionalProperties"] = false.into();
        }
        if let Some(values) = schema.get("x-extensible-enum").cloned() {
            schema["enum"] = values;
        }
    }
    document
});

fn operation(method: &str, path: &str) -> Option<&'static Value> {
    let fits = |template: &str| {
        // The index of a tile may have slashes in it.
        let (own, parts) = (template.split('/').count(), path.split('/').count());
        (own == parts || (own < parts && template.ends_with("{index}")))
            && template.split('/').zip(path.split('/')).all(|(own, part)| {
                own == part || own.split_once('}').is_some_and(|(_, end)| part.len() > end.len() && part.ends_with(end))
            })
    };
    let fitting = DOCUMENT["paths"].as_object().unwrap().iter().filter(|(template, _)| fits(template));
    // `{board}.csv` goes before `{board}`, as in the router.
    fitting.min_by_key(|(template, _)| !template.contains("}."))?.1.get(method.to_lowercase())
}

pub fn assert_fits(schema: &Value, body: &Value, context: &str) {
    static VALIDATORS: LazyLock<Mutex<HashMap<String, Arc<Validator>>>> = LazyLock::new(Mutex::default);
    let compile = || {
        let root = json!({"allOf": [schema], "components": DOCUMENT["components"]});
        Arc::new(jsonschema::options().should_validate_formats(true).build(&root).unwrap())
    };
    let validator = VALIDATORS.lock().unwrap().entry(schema.to_string()).or_insert_with(compile).clone();
    if let Err(error) = validator.validate(body) {
        panic!("{context} is outside the document at {}: {error}\n{body}", error.instance_path());
    }
}

pub fn check(method: &str, path: &str, reply: &Reply) {
    let context = format!("{method} {path} answered {}, which", reply.status);
    let media_type = reply.header("content-type").unwrap_or_default().split(';').next().unwrap();
    assert_ne!(reply.status, 500, "{method} {path}: {}", reply.text());
    assert_eq!(reply.header("access-control-allow-origin"), Some("*"), "{context} has no CORS header");
    let Some(operation) = operation(method, path) else {
        if path.starts_with("/v1/") && !matches!(method, "OPTIONS" | "HEAD") {
            assert_eq!(media_type, "application/problem+json", "{context} is no problem");
            assert_fits(&json!({"$ref": "#/components/schemas/Problem"}), &reply.body, &context);
        }
        return;
    };
    let response = operation["responses"].get(reply.status.to_string());
    let response = response.unwrap_or_else(|| panic!("{context} the document lacks: {}", reply.text()));
    let Some(content) = response.get("content") else { return assert!(reply.bytes.is_empty(), "{context} has a body") };
    let schema = &content.get(media_type).unwrap_or_else(|| panic!("{context} is {media_type}"))["schema"];
    if media_type.ends_with("/json") || media_type.ends_with("+json") {
        assert_fits(schema, &reply.body, &context);
    }
    if let Some(code) = reply.body["code"].as_str().filter(|_| reply.status >= 400) {
        assert!(
            response["description"].as_str().unwrap().contains(&format!("`{code}`")),
            "{context} does not list {code}"
        );
    }
}

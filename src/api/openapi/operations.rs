//! What every operation shares, added once here and not on each handler.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::api::problem::{self, meaning};
use crate::base::Code;

/// Routes whose `{id}` is that of the thing which an operation creates.
const CREATORS: [(&str, &str); 5] = [
    ("create_game", "/v1/games/{id}"),
    ("create_seek", "/v1/seeks/{id}"),
    ("create_token", "/v1/me/tokens/{id}"),
    ("create_group", "/v1/groups/{id}"),
    ("create_tournament", "/v1/tournaments/{id}"),
];

pub fn complete(document: &mut Value) {
    let mut links: BTreeMap<&str, Value> = BTreeMap::new();
    for (path, item) in entries(&mut document["paths"]) {
        for (method, operation) in entries(item) {
            describe_parameters(path, operation);
            add_errors(path, method, operation);
            offer_plain_bytes(operation);
            if let Some((creator, _)) = CREATORS.iter().find(|(_, start)| path.starts_with(start)) {
                let id = operation["operationId"].as_str().unwrap_or_default();
                links.entry(creator).or_default()[id] =
                    json!({"operationId": id, "parameters": {"id": "$response.body#/id"}});
            }
        }
    }
    for (_, operation) in entries(&mut document["paths"]).flat_map(|(_, item)| entries(item)) {
        if let Some(links) = operation["operationId"].as_str().and_then(|id| links.remove(id)) {
            operation["responses"]["201"]["links"] = links;
        }
    }
}

pub fn entries(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}

/// A handler states its security only if it needs a token or ignores one.
fn takes_token(operation: &Value) -> bool {
    operation.get("security") != Some(&json!([{}]))
}

fn describe_parameters(path: &str, operation: &mut Value) {
    let in_path = path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}')).map(|name| {
        let (schema, example) = match name {
            "id" => (json!({"type": "string", "format": "uuid"}), "019b7a2e-5c00-7000-8000-000000000000"),
            "board" => (json!({"$ref": "#/components/schemas/Board"}), "battleship"),
            _ => (json!({"type": "string"}), "captain"),
        };
        json!({"name": name, "in": "path", "required": true, "schema": schema, "example": example})
    });
    let own =
        operation.get("parameters").and_then(Value::as_array).into_iter().flatten().filter(|own| own["in"] != "path");
    let mut parameters: Vec<Value> = in_path.chain(own.cloned()).collect();
    for parameter in &mut parameters {
        let usual = match parameter["name"].as_str() {
            Some("limit") => {
                parameter["schema"] = json!({"type": "integer", "minimum": 1, "maximum": 1000});
                "By default 100."
            }
            Some("cursor") => "The `next_cursor` of the page before.",
            Some("ticket") => "Stands for the caller where no header can be sent.",
            _ => continue,
        };
        if parameter.get("description").is_none() {
            parameter["description"] = usual.into();
        }
    }
    if takes_token(operation) {
        let description = "The id of one of your managed players, to act as that player.";
        parameters.push(
            json!({"name": "Referee-As", "in": "header", "schema": {"type": "string"}, "description": description}),
        );
    }
    if !parameters.is_empty() {
        operation["parameters"] = parameters.into();
    }
}

/// Turns the `Errors:` line of the description, and the codes that follow from the route's shape, into responses.
fn add_errors(path: &str, method: &str, operation: &mut Value) {
    let written = operation.get("description").and_then(Value::as_str).unwrap_or_default().to_owned();
    let (description, own) = written.split_once("Errors:").unwrap_or((&written, ""));
    let has_query =
        operation.get("parameters").and_then(Value::as_array).into_iter().flatten().any(|own| own["in"] == "query");
    let has_body = matches!(method, "post" | "put") || operation.get("requestBody").is_some();
    let is_probe = ["/healthz", "/readyz", "/metrics"].contains(&path);
    let shared: [(bool, &[Code]); 6] = [
        (has_body, &[Code::MalformedJson, Code::TooLarge, Code::InvalidRequest]),
        (has_query, &[Code::InvalidRequest]),
        (takes_token(operation), &[Code::Unauthenticated, Code::Forbidden]),
        (path.contains('{'), &[Code::NotFound]),
        (!is_probe, &[Code::RateLimited]),
        (true, &[Code::Unavailable]),
    ];
    let shared = shared.into_iter().filter(|(applies, _)| *applies).flat_map(|(_, codes)| codes.iter().copied());
    let mut by_status: BTreeMap<u16, BTreeSet<Code>> = BTreeMap::new();
    for code in own.split('`').filter_map(|name| name.parse().ok()).chain(shared) {
        by_status.entry(meaning(code).status.as_u16()).or_default().insert(code);
    }
    for (status, codes) in by_status {
        let mut response = json!({
            "description": codes.iter().map(|code| format!("`{code}`")).collect::<Vec<_>>().join(", "),
            "content": {problem::CONTENT_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
        });
        if matches!(status, 429 | 503) {
            response["headers"] =
                json!({"Retry-After": {"description": "The seconds to wait.", "schema": {"type": "integer"}}});
        }
        operation["responses"][status.to_string()] = response;
    }
    let description = description.trim().replace("\n\n", "\0").replace('\n', " ").replace('\0', "\n\n");
    if let Some(operation) = operation.as_object_mut() {
        operation.remove("description");
        operation.extend((!description.is_empty()).then(|| ("description".to_owned(), description.into())));
        operation.entry("security").or_insert(json!([{}, {"token": []}]));
    }
}

/// Some generators know no media type but JSON, text and plain bytes, so downloads come as plain bytes too.
fn offer_plain_bytes(operation: &mut Value) {
    let Some(content) = operation.pointer_mut("/responses/200/content") else { return };
    if entries(content).all(|(media_type, _)| !media_type.starts_with("text/") && media_type != "application/json") {
        content["application/octet-stream"] = json!({"schema": {"type": "string", "format": "binary"}});
    }
}

//! Puts an example beside each request and answer, where docs pages and generators look for it.

use serde_json::{Map, Value};
use utoipa::Modify;
use utoipa::openapi::example::ExampleBuilder;
use utoipa::openapi::{OpenApi, Ref, RefOr, Schema};

use super::walk;

/// Answers that a server gave, with tokens and long lists cut short: JSON by schema name, and text by operation id.
const ANSWERS: &str = include_str!("answers.json");

/// A request without examples of its own shows the first example of its schema.
pub struct RequestExamples;

impl Modify for RequestExamples {
    fn modify(&self, api: &mut OpenApi) {
        let schemas = walk::named_schemas(api).clone();
        for body in walk::operations(api).flat_map(|(_, _, operation)| walk::request_bodies(operation)) {
            let schema = body.schema.as_ref().and_then(walk::referenced_name).and_then(|name| schemas.get(name));
            if let Some(RefOr::T(Schema::Object(object))) = schema
                && body.examples.is_empty()
            {
                body.example = body.example.take().or_else(|| object.examples.first().cloned());
            }
        }
    }
}

/// Shows the recorded answers on their schemas and on the successful responses.
pub struct AnswerExamples;

impl Modify for AnswerExamples {
    fn modify(&self, api: &mut OpenApi) {
        let answers: Map<String, Value> = serde_json::from_str(ANSWERS).unwrap_or_default();
        for (name, answer) in &answers {
            if let Some(RefOr::T(Schema::Object(object))) = walk::named_schemas(api).get_mut(name) {
                object.examples = vec![answer.clone()];
            }
        }
        let mut shared = Vec::new();
        for (_, _, operation) in walk::operations(api) {
            let text = operation.operation_id.as_ref().and_then(|id| answers.get(id));
            for body in walk::response_bodies(operation) {
                let name = body.schema.as_ref().and_then(walk::referenced_name);
                if let Some((name, answer)) = name.and_then(|name| answers.get_key_value(name)) {
                    body.examples.insert(name.clone(), RefOr::Ref(Ref::new(format!("#/components/examples/{name}"))));
                    shared.push((name.clone(), RefOr::T(ExampleBuilder::new().value(Some(answer.clone())).build())));
                } else if text.is_some() {
                    body.example = text.cloned();
                }
            }
        }
        api.components.get_or_insert_default().examples.extend(shared);
    }
}

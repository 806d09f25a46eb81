//! The examples in the OpenAPI document are there, and are true.

use serde_json::{Value, json};

use crate::support::assert_fits;

fn document() -> Value {
    serde_json::from_str(paper_referee::internal::document()).unwrap()
}

fn values(object: &Value) -> impl Iterator<Item = &Value> {
    object.as_object().into_iter().flat_map(|object| object.values())
}

#[test]
fn every_request_and_answer_but_a_picture_shows_an_example_that_fits_its_schema() {
    let document = document();
    let resolve = |example: &Value| match example["$ref"].as_str() {
        Some(reference) => document.pointer(&reference[1..]).unwrap()["value"].clone(),
        None => example["value"].clone(),
    };
    for operation in values(&document["paths"]).flat_map(values) {
        let messages = [&operation["requestBody"], &operation["responses"]["200"], &operation["responses"]["201"]];
        let bodies = messages.into_iter().filter_map(|message| message["content"].as_object()).flatten();
        for (media_type, body) in bodies.filter(|(own, _)| !own.starts_with("image/") && !own.ends_with("octet-stream"))
        {
            let context = format!("the {media_type} example of {}", operation["operationId"]);
            let examples: Vec<_> = values(&body["examples"]).map(resolve).chain(body.get("example").cloned()).collect();
            assert!(!examples.is_empty(), "{context} is missing");
            for example in examples {
                assert_fits(&body["schema"], &example, &context);
            }
        }
    }
}

#[test]
fn the_example_audit_is_that_of_the_example_log() {
    let document = document();
    let example = |name: &str| document["components"]["schemas"][name]["examples"][0].clone();
    let keys = serde_json::from_value(example("Jwks")).unwrap();

    let audit = json!(paper_referee::audit(example("Log").to_string().as_bytes(), Some(&keys)).unwrap());

    assert_eq!((&audit["intact"], &audit["signature"]), (&json!(true), &json!("valid")));
    assert_eq!(audit, example("Audit"));
}

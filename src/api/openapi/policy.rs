//! The parts of an operation that follow from its route's policy: security, `Referee-As` and the error responses.

use std::collections::{BTreeMap, BTreeSet};

use utoipa::openapi::example::{Example, ExampleBuilder};
use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::{Content, Header, HttpMethod, Object, OpenApi, Ref, RefOr, Response, SecurityRequirement, Type};
use utoipa::{Modify, PartialSchema};

use super::{TOKEN_SCHEME, walk};
use crate::api::middleware::{Policy, RateClass, TokenUse};
use crate::api::problem::{self, Meaning, ProblemBody, meaning};
use crate::base::{Code, Locale, Refusal};

/// The policy of each route, by its operation id.
pub struct Policies(pub BTreeMap<String, Policy>);

impl Modify for Policies {
    fn modify(&self, api: &mut OpenApi) {
        let mut used = BTreeSet::new();
        for (path, method, operation) in walk::operations(api) {
            if let Some(policy) = operation.operation_id.as_ref().and_then(|id| self.0.get(id)) {
                used.extend(describe(operation, path, &method, policy));
            }
        }
        let examples = used.into_iter().map(|code| (code.to_string(), RefOr::T(example(code))));
        api.components.get_or_insert_default().examples.extend(examples);
    }
}

fn example(code: Code) -> Example {
    let Meaning { title, explanation, .. } = meaning(code);
    let body = ProblemBody::new(Refusal::new(code, explanation), Locale::English);
    ExampleBuilder::new().summary(format!("{code}: {title}")).value(Some(serde_json::json!(body))).build()
}

/// Returns the operation's error codes.
fn describe(operation: &mut Operation, path: &str, method: &HttpMethod, policy: &Policy) -> BTreeSet<Code> {
    let (anonymous, token) = (SecurityRequirement::default(), SecurityRequirement::new(TOKEN_SCHEME, [""; 0]));
    operation.security = Some(match policy.token {
        TokenUse::Ignored => vec![anonymous],
        TokenUse::Optional => vec![anonymous, token],
        TokenUse::Required => vec![token],
    });
    let takes_token = policy.token != TokenUse::Ignored;
    if takes_token {
        let header = ParameterBuilder::new()
            .name("Referee-As")
            .parameter_in(ParameterIn::Header)
            .schema(Some(String::schema()))
            .description(Some("The id of one of your managed players, to act as that player."));
        operation.parameters.get_or_insert_default().push(RefOr::T(header.build()));
    }

    let has_body =
        matches!(method, HttpMethod::Post | HttpMethod::Put | HttpMethod::Patch) || operation.request_body.is_some();
    let mut parameters = operation.parameters.iter_mut().flatten().filter_map(walk::inline);
    let has_query = parameters.any(|parameter| parameter.parameter_in == ParameterIn::Query);
    let groups: [(bool, &[Code]); 7] = [
        (true, policy.errors),
        (has_body, &[Code::MalformedJson, Code::TooLarge, Code::InvalidRequest]),
        (has_query, &[Code::InvalidRequest]),
        (takes_token, &[Code::Unauthenticated, Code::Forbidden]),
        (path.contains('{'), &[Code::NotFound]),
        (policy.rate != RateClass::Unlimited, &[Code::RateLimited]),
        (true, &[Code::Unavailable]),
    ];
    let mut by_status: BTreeMap<u16, BTreeSet<Code>> = BTreeMap::new();
    for &code in groups.into_iter().filter(|(applies, _)| *applies).flat_map(|(_, codes)| codes) {
        by_status.entry(meaning(code).status.as_u16()).or_default().insert(code);
    }
    for (&status, codes) in &by_status {
        operation.responses.responses.insert(status.to_string(), RefOr::T(error_response(status, codes)));
    }
    by_status.into_values().flatten().collect()
}

fn error_response(status: u16, codes: &BTreeSet<Code>) -> Response {
    let mut response = Response::new(codes.iter().map(|code| format!("`{code}`")).collect::<Vec<_>>().join(", "));
    let mut body = Content::new(Some(Ref::from_schema_name("Problem")));
    let example = |code: &Code| (code.to_string(), RefOr::Ref(Ref::new(format!("#/components/examples/{code}"))));
    body.examples = codes.iter().map(example).collect();
    response.content.insert(problem::CONTENT_TYPE.to_owned(), RefOr::T(body));
    if matches!(status, 429 | 503) {
        let mut header = Header::new(Object::with_type(Type::Integer));
        header.description = Some("The seconds to wait.".to_owned());
        response.headers.insert("Retry-After".to_owned(), RefOr::T(header));
    }
    response
}

//! Ways to visit the parts of a document, which utoipa's model does not offer.

use std::collections::{BTreeMap, BTreeSet};

use utoipa::openapi::path::Operation;
use utoipa::openapi::schema::{AdditionalProperties, AnyOf, ArrayItems};
use utoipa::openapi::{AllOf, Content, HttpMethod, OneOf, OpenApi, RefOr, Schema};

/// Every operation, with its path and method.
pub fn operations(api: &mut OpenApi) -> impl Iterator<Item = (&str, HttpMethod, &mut Operation)> {
    api.paths.paths.iter_mut().flat_map(|(path, item)| {
        [
            (HttpMethod::Delete, &mut item.delete),
            (HttpMethod::Get, &mut item.get),
            (HttpMethod::Patch, &mut item.patch),
            (HttpMethod::Post, &mut item.post),
            (HttpMethod::Put, &mut item.put),
        ]
        .into_iter()
        .filter_map(move |(method, operation)| Some((path.as_str(), method, operation.as_mut()?)))
    })
}

/// The item itself, unless it is a reference.
pub fn inline<T>(item: &mut RefOr<T>) -> Option<&mut T> {
    match item {
        RefOr::T(item) => Some(item),
        RefOr::Ref(_) => None,
    }
}

pub fn request_bodies(operation: &mut Operation) -> impl Iterator<Item = &mut Content> {
    operation.request_body.iter_mut().filter_map(inline).flat_map(|body| body.content.values_mut()).filter_map(inline)
}

pub fn response_bodies(operation: &mut Operation) -> impl Iterator<Item = &mut Content> {
    let responses = operation.responses.responses.values_mut().filter_map(inline);
    responses.flat_map(|response| response.content.values_mut()).filter_map(inline)
}

pub fn named_schemas(api: &mut OpenApi) -> &mut BTreeMap<String, RefOr<Schema>> {
    &mut api.components.get_or_insert_default().schemas
}

/// The name of the schema that a reference points to.
pub fn referenced_name(schema: &RefOr<Schema>) -> Option<&str> {
    let RefOr::Ref(reference) = schema else { return None };
    reference.ref_location.strip_prefix("#/components/schemas/")
}

/// The schemas that operations give for their parameters and bodies.
pub fn operation_schemas(api: &mut OpenApi, mut change: impl FnMut(&mut RefOr<Schema>)) {
    for (_, _, operation) in operations(api) {
        let parameters = operation.parameters.iter_mut().flatten().filter_map(inline);
        parameters.flat_map(|parameter| &mut parameter.schema).for_each(&mut change);
        request_bodies(operation).flat_map(|body| &mut body.schema).for_each(&mut change);
        response_bodies(operation).flat_map(|body| &mut body.schema).for_each(&mut change);
    }
}

/// Every schema of the document, each after those that are nested in it.
pub fn all_schemas(api: &mut OpenApi, mut change: impl FnMut(&mut RefOr<Schema>)) {
    operation_schemas(api, |schema| visit(schema, &mut change));
    named_schemas(api).values_mut().for_each(|schema| visit(schema, &mut change));
}

/// The names of the schemas that `pending` refers to, directly or through others.
pub fn reachable(api: &mut OpenApi, mut pending: Vec<RefOr<Schema>>) -> BTreeSet<String> {
    let (schemas, mut names) = (named_schemas(api), BTreeSet::new());
    while let Some(mut schema) = pending.pop() {
        visit(&mut schema, &mut |nested| {
            if let Some(name) = referenced_name(nested)
                && names.insert(name.to_owned())
            {
                pending.extend(schemas.get(name).cloned());
            }
        });
    }
    names
}

fn visit(schema: &mut RefOr<Schema>, change: &mut impl FnMut(&mut RefOr<Schema>)) {
    match inline(schema) {
        Some(Schema::Object(object)) => {
            object.properties.values_mut().for_each(|property| visit(property, change));
            if let Some(AdditionalProperties::RefOr(values)) = object.additional_properties.as_deref_mut() {
                visit(values, change);
            }
        }
        Some(Schema::Array(array)) => {
            if let ArrayItems::RefOrSchema(items) = &mut array.items {
                visit(items, change);
            }
        }
        Some(
            Schema::OneOf(OneOf { items, .. })
            | Schema::AllOf(AllOf { items, .. })
            | Schema::AnyOf(AnyOf { items, .. }),
        ) => items.iter_mut().for_each(|item| visit(item, change)),
        _ => {}
    }
    change(schema);
}

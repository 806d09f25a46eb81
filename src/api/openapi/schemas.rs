//! Brings the generated schemas into the plain shapes that every client generator reads.

use std::collections::BTreeMap;

use serde_json::Value;
use utoipa::Modify;
use utoipa::openapi::schema::{AdditionalProperties, SchemaType};
use utoipa::openapi::{Array, Object, OneOf, OpenApi, RefOr, Schema, Type};

use super::walk;

/// The API leaves an absent value out and never sends `null`, so an `Option` is described as what it holds.
pub struct NeverNull;

impl Modify for NeverNull {
    fn modify(&self, api: &mut OpenApi) {
        let null = RefOr::<Schema>::from(Object::with_type(Type::Null));
        walk::all_schemas(api, |schema| match walk::inline(schema) {
            Some(Schema::Object(Object { schema_type, .. }) | Schema::Array(Array { schema_type, .. })) => {
                if let SchemaType::Array(types) = schema_type
                    && let [only, Type::Null] | [Type::Null, only] = types.as_slice()
                {
                    *schema_type = only.clone().into();
                }
            }
            Some(Schema::OneOf(choice)) if choice.items.len() == 2 && choice.items.contains(&null) => {
                let Some(mut only) = choice.items.iter().find(|&item| *item != null).cloned() else { return };
                if let Some(description) = &choice.description {
                    append_description(&mut only, description);
                }
                if let Some(default) = default_of(&mut only) {
                    *default = choice.default.take().or(default.take());
                }
                *schema = only;
            }
            _ => {}
        });
    }
}

/// Some generators take a property with a `default` for a required one, so the default is given in words.
pub struct DefaultsInWords;

impl Modify for DefaultsInWords {
    fn modify(&self, api: &mut OpenApi) {
        walk::all_schemas(api, |schema| {
            let default = default_of(schema).and_then(Option::take);
            if let Some(default) = default.filter(|default| !default.is_null() && default != "") {
                let default = default.as_str().map_or_else(|| default.to_string(), str::to_owned);
                append_description(schema, &format!("By default `{default}`."));
            }
        });
    }
}

fn default_of(schema: &mut RefOr<Schema>) -> Option<&mut Option<Value>> {
    match schema {
        RefOr::Ref(reference) => Some(&mut reference.default),
        RefOr::T(Schema::Object(object)) => Some(&mut object.default),
        RefOr::T(Schema::Array(array)) => Some(&mut array.default),
        RefOr::T(Schema::OneOf(choice)) => Some(&mut choice.default),
        RefOr::T(_) => None,
    }
}

fn append_description(schema: &mut RefOr<Schema>, sentence: &str) {
    let description = match schema {
        RefOr::Ref(reference) => &mut reference.description,
        RefOr::T(
            Schema::Object(Object { description, .. })
            | Schema::Array(Array { description, .. })
            | Schema::OneOf(OneOf { description, .. }),
        ) => description.get_or_insert_default(),
        RefOr::T(_) => return,
    };
    *description = format!("{description} {sentence}").trim_start().to_owned();
}

/// utoipa describes a struct with `#[serde(flatten)]` as an `allOf`. This makes it one object again.
pub struct MergeFlattened;

impl Modify for MergeFlattened {
    fn modify(&self, api: &mut OpenApi) {
        let schemas = walk::named_schemas(api).clone();
        walk::all_schemas(api, |schema| {
            if matches!(schema, RefOr::T(Schema::AllOf(_)))
                && let Some(object) = as_one_object(schema, &schemas)
            {
                *schema = object.into();
            }
        });
    }
}

/// Gives `None` if any part is not an object, as merging would lose that part.
fn as_one_object(schema: &RefOr<Schema>, schemas: &BTreeMap<String, RefOr<Schema>>) -> Option<Object> {
    match schema {
        RefOr::Ref(_) => as_one_object(schemas.get(walk::referenced_name(schema)?)?, schemas),
        RefOr::T(Schema::Object(object)) if object.schema_type == Type::Object.into() => Some(object.clone()),
        RefOr::T(Schema::AllOf(all)) => {
            let mut merged = Object::new();
            merged.description = all.description.clone();
            merged.examples = all.examples.clone();
            for part in &all.items {
                let part = as_one_object(part, schemas)?;
                merged.properties.extend(part.properties);
                merged.required.extend(part.required);
                merged.additional_properties = merged.additional_properties.or(part.additional_properties);
            }
            Some(merged)
        }
        RefOr::T(_) => None,
    }
}

/// A later release may add a field to an answer, so no schema that an answer can reach forbids unknown fields.
pub struct OpenAnswers;

impl Modify for OpenAnswers {
    fn modify(&self, api: &mut OpenApi) {
        let bodies = walk::operations(api).flat_map(|(_, _, operation)| walk::response_bodies(operation));
        let answers = bodies.filter_map(|body| body.schema.clone()).collect();
        for name in walk::reachable(api, answers) {
            if let Some(RefOr::T(Schema::Object(object))) = walk::named_schemas(api).get_mut(&name) {
                object.additional_properties.take_if(|others| **others == AdditionalProperties::FreeForm(false));
            }
        }
    }
}

/// Drops the schemas that no operation can reach, such as the parts of flattened structs.
pub struct DropUnused;

impl Modify for DropUnused {
    fn modify(&self, api: &mut OpenApi) {
        let mut roots = Vec::new();
        walk::operation_schemas(api, |schema| roots.push(schema.clone()));
        let used = walk::reachable(api, roots);
        walk::named_schemas(api).retain(|name, _| used.contains(name));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use utoipa::openapi::{OneOfBuilder, Ref};

    use super::*;

    fn one_of(names: &[&str]) -> RefOr<Schema> {
        let item = |name: &str| match name {
            "null" => RefOr::<Schema>::from(Object::with_type(Type::Null)),
            _ => Ref::from_schema_name(name).into(),
        };
        names.iter().fold(OneOfBuilder::new(), |choice, name| choice.item(item(name))).into()
    }

    fn without_null(schema: RefOr<Schema>) -> Value {
        let mut api = OpenApi::default();
        walk::named_schemas(&mut api).insert("Tested".to_owned(), schema);
        NeverNull.modify(&mut api);
        json!(walk::named_schemas(&mut api)["Tested"])
    }

    #[test]
    fn an_option_becomes_what_it_holds() {
        for names in [["Cat", "null"], ["null", "Cat"]] {
            assert_eq!(without_null(one_of(&names)), json!({"$ref": "#/components/schemas/Cat"}));
        }
    }

    #[test]
    fn a_real_choice_survives() {
        for choice in [one_of(&["Cat", "Dog"]), one_of(&["Cat", "Dog", "null"])] {
            assert_eq!(without_null(choice.clone()), json!(choice));
        }
    }
}

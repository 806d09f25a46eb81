//! What many operations share, added once here and not on each handler.

use utoipa::openapi::link::LinkBuilder;
use utoipa::openapi::path::{Parameter, ParameterBuilder, ParameterIn};
use utoipa::openapi::{Content, KnownFormat, ObjectBuilder, OpenApi, Ref, RefOr, Required, Schema, SchemaFormat, Type};
use utoipa::{Modify, PartialSchema};

use super::walk;
use crate::api::language;
use crate::rating::Board;

/// Describes the parameters that mean the same on every route: those in the path, `limit`, `cursor` and `ticket`.
pub struct UsualParameters;

impl Modify for UsualParameters {
    fn modify(&self, api: &mut OpenApi) {
        for (path, _, operation) in walk::operations(api) {
            let names = path.split('/').filter_map(|part| Some(part.strip_prefix('{')?.split_once('}')?.0));
            let mut own = operation.parameters.take().unwrap_or_default();
            own.retain(|own| !matches!(own, RefOr::T(own) if own.parameter_in == ParameterIn::Path));
            own.iter_mut().filter_map(walk::inline).for_each(describe);
            let all: Vec<_> = names.map(|name| RefOr::T(path_parameter(name))).chain(own).collect();
            operation.parameters = (!all.is_empty()).then_some(all);
        }
    }
}

fn path_parameter(name: &str) -> Parameter {
    let (schema, example) = match name {
        "id" => (formatted_string(KnownFormat::Uuid), "019b7a2e-5c00-7000-8000-000000000000"),
        "board" => (Ref::from_schema_name("Board").into(), Board::ALL[0].as_str()),
        "level" => (String::schema(), "0"),
        "index" => (String::schema(), "000"),
        _ => (String::schema(), "captain"),
    };
    let parameter = ParameterBuilder::new().name(name).parameter_in(ParameterIn::Path).required(Required::True);
    parameter.schema(Some(schema)).example(Some(example.into())).build()
}

fn describe(parameter: &mut Parameter) {
    let usual = match parameter.name.as_str() {
        "limit" if !has_maximum(parameter) => {
            let schema = ObjectBuilder::new().schema_type(Type::Integer).minimum(Some(1)).maximum(Some(1000));
            parameter.schema = Some(schema.into());
            "By default 100."
        }
        "cursor" => "The `next_cursor` of the page before.",
        "ticket" => "Stands for the caller where no header can be sent.",
        _ => return,
    };
    parameter.description.get_or_insert_with(|| usual.to_owned());
}

fn has_maximum(parameter: &Parameter) -> bool {
    matches!(&parameter.schema, Some(RefOr::T(Schema::Object(number))) if number.maximum.is_some())
}

fn formatted_string(format: KnownFormat) -> RefOr<Schema> {
    ObjectBuilder::new().schema_type(Type::String).format(Some(SchemaFormat::KnownFormat(format))).into()
}

/// Links the 201 answer of a path that ends in `/things` to each operation under `/things/{id}`.
pub struct Links;

impl Modify for Links {
    fn modify(&self, api: &mut OpenApi) {
        let targets: Vec<(String, String)> = walk::operations(api)
            .filter_map(|(path, _, operation)| Some((path.to_owned(), operation.operation_id.clone()?)))
            .collect();
        for (path, _, operation) in walk::operations(api) {
            let Some(RefOr::T(created)) = operation.responses.responses.get_mut("201") else { continue };
            let item = format!("/{}/{{id}}", path.rsplit('/').next().unwrap_or_default());
            for (_, id) in targets.iter().filter(|(target, _)| target.contains(&item)) {
                let link = LinkBuilder::new().operation_id(id).parameter("id", "$response.body#/id").build();
                created.links.insert(id.clone(), RefOr::T(link));
            }
        }
    }
}

/// Some generators know no media type but JSON, text and plain bytes, so downloads come as plain bytes too.
pub struct PlainBytes;

impl Modify for PlainBytes {
    fn modify(&self, api: &mut OpenApi) {
        let is_known = |media_type: &String| media_type.starts_with("text/") || media_type == "application/json";
        for (_, _, operation) in walk::operations(api) {
            if let Some(RefOr::T(response)) = operation.responses.responses.get_mut("200")
                && !response.content.is_empty()
                && !response.content.keys().any(is_known)
            {
                let bytes = Content::new(Some(formatted_string(KnownFormat::Binary)));
                response.content.insert("application/octet-stream".to_owned(), RefOr::T(bytes));
            }
        }
    }
}

/// Joins the lines of each paragraph, as some docs pages would keep the line breaks of the doc comment.
pub struct JoinLines;

impl Modify for JoinLines {
    fn modify(&self, api: &mut OpenApi) {
        for (_, _, operation) in walk::operations(api) {
            let text = operation.description.take().unwrap_or_default();
            let paragraphs: Vec<_> = text.trim().split("\n\n").map(|lines| lines.replace('\n', " ")).collect();
            operation.description = Some(paragraphs.join("\n\n")).filter(|text| !text.is_empty());
        }
    }
}

/// Every route takes `lang`, for its errors. It is listed only where it changes a successful answer.
pub struct LanguageParameter;

impl Modify for LanguageParameter {
    fn modify(&self, api: &mut OpenApi) {
        const WITH_WORDS: [&str; 6] =
            ["audit_game", "create_audit", "check_fleet", "check_word", "get_picture_svg", "get_picture_png"];
        let parameter = ParameterBuilder::new()
            .name(language::PARAMETER)
            .parameter_in(ParameterIn::Query)
            .description(Some("`uk`, `ru` or `en`. It takes precedence over `Accept-Language`."))
            .schema(Some(String::schema()))
            .build();
        for (_, _, operation) in walk::operations(api) {
            if operation.operation_id.as_deref().is_some_and(|id| WITH_WORDS.contains(&id)) {
                operation.parameters.get_or_insert_default().push(RefOr::T(parameter.clone()));
            }
        }
    }
}

pub struct WarnOfStreams;

impl Modify for WarnOfStreams {
    fn modify(&self, api: &mut OpenApi) {
        for (_, _, operation) in walk::operations(api) {
            if let Some(RefOr::T(response)) = operation.responses.responses.get("200")
                && response.content.contains_key("text/event-stream")
            {
                operation.description.get_or_insert_default().push_str(
                    "\n\n**Warning: this is a stream.** A docs page shows nothing until it ends, so try it with `curl -N`.",
                );
            }
        }
    }
}

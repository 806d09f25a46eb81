//! Holds the Fluent files to the messages that the source declares, by reading both.

// Helpers outside `#[test]` functions fail the test in the same way.
#![allow(clippy::unwrap_used)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey};
use paper_referee::internal::games::battleship::ShotAnswer;
use paper_referee::internal::games::hangman::Part;
use paper_referee::internal::referee::kinds::Kind;
use paper_referee::internal::referee::{ClaimStatus, Mode};
use paper_referee::{Code, Reason, Verdict, Violation};

type Names = BTreeSet<String>;

/// The parser's cause is English, so the translations give its line and column instead.
const WITH_OTHER_VARIABLES: &str = "JsonRefusal-NotJson";

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Each message's variables, in lower case. It also checks that every choice by number has all the plural forms.
fn messages(language: &str, plurals: &[&str]) -> BTreeMap<String, Names> {
    let text = fs::read_to_string(src().join(format!("locales/{language}.ftl"))).unwrap();
    let mut messages = BTreeMap::new();
    for entry in fluent_syntax::parser::parse(text.as_str()).unwrap().body {
        let Entry::Message(message) = entry else { continue };
        let mut variables = Names::new();
        collect(&message.value.unwrap(), plurals, &mut variables);
        assert!(
            messages.insert(message.id.name.to_owned(), variables).is_none(),
            "{} is twice in {language}",
            message.id.name
        );
    }
    messages
}

fn collect(pattern: &Pattern<&str>, plurals: &[&str], variables: &mut Names) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let (Expression::Inline(value) | Expression::Select { selector: value, .. }) = expression;
        if let InlineExpression::VariableReference { id } = value {
            variables.insert(id.name.to_lowercase());
        }
        let Expression::Select { variants, .. } = expression else { continue };
        let forms = variants.iter().filter_map(|variant| match variant.key {
            VariantKey::Identifier { name } => Some(name),
            VariantKey::NumberLiteral { .. } => None,
        });
        let forms: Vec<&str> = forms.collect();
        assert!(forms.is_empty() || forms == plurals, "{forms:?} in {pattern:?}");
        variants.iter().for_each(|variant| collect(&variant.value, plurals, variables));
    }
}

fn sources() -> Vec<String> {
    let (mut texts, mut paths) = (Vec::new(), vec![src()]);
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs" || extension == "html") {
            let text = fs::read_to_string(&path).unwrap();
            texts.push(text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"));
        }
    }
    texts
}

/// The last word before each `mark`.
fn names_before(text: &str, mark: &str) -> Names {
    let last_word = |text: &str| {
        text.rsplit(|character: char| !character.is_alphanumeric() && character != '_').next().map(str::to_owned)
    };
    text.match_indices(mark).filter_map(|(at, _)| last_word(&text[..at])).collect()
}

/// Each message that the source names, with its parameters. The compiler warns of a variant that is never used.
fn declared() -> BTreeMap<String, Names> {
    let mut declared = BTreeMap::new();
    for source in sources() {
        for block in source.split("\nmessages! {\n").skip(1).map(|rest| rest.split("\n}").next().unwrap()) {
            let mut topic = "";
            for line in block.lines().filter(|line| !line.trim().is_empty() && !line.trim().starts_with(['#', '}'])) {
                let name = line.trim().split([' ', ':', ';']).next().unwrap();
                match line.starts_with("        ") {
                    true => drop(declared.insert(format!("{topic}-{name}"), names_before(line, ": "))),
                    false => topic = name,
                }
            }
        }
        for call in source.split("text!(").skip(1).filter_map(|rest| rest.trim_start().strip_prefix('"')) {
            let (id, rest) = call.split_once('"').unwrap();
            let mut depth = 1;
            let end = rest.find(|character| {
                depth += i32::from(character == '(') - i32::from(character == ')');
                depth == 0
            });
            declared.insert(id.to_owned(), names_before(&rest[..end.unwrap()], " = "));
        }
    }
    macro_rules! codes {
        ($($set:ty),+) => { [$(<$set>::ALL.iter().map(|code| code.as_str()).collect::<Vec<_>>()),+].concat() };
    }
    let others = ["shot", "guess", "win", "draw", "loss", "scheduled", "running", "finished", "cancelled"];
    let codes = codes!(Violation, Reason, Verdict, ShotAnswer, Part, Kind, Mode, ClaimStatus);
    let codes = codes.into_iter().chain(others).map(|code| format!("code-{code}"));
    let errors = Code::ALL.iter().flat_map(|code| [format!("title-{code}"), format!("meaning-{code}")]);
    declared.extend(codes.chain(errors).map(|id| (id, Names::new())));
    declared
}

#[test]
fn each_language_has_exactly_the_messages_that_are_used_and_fills_in_the_same_values() {
    let (declared, english) = (declared(), messages("en", &["one", "other"]));
    for (language, own) in [("en", english.clone())]
        .into_iter()
        .chain(["uk", "ru"].map(|tag| (tag, messages(tag, &["one", "few", "many"]))))
    {
        let missing: Vec<_> = declared.keys().filter(|id| !own.contains_key(*id)).collect();
        let unused: Vec<_> = own.keys().filter(|id| !declared.contains_key(*id)).collect();
        assert_eq!((missing, unused), (vec![], vec![]), "missing and unused in {language}");
        for (id, variables) in own {
            assert!(variables.is_subset(&declared[&id]), "{id} in {language} has {variables:?}");
            assert!(variables == english[&id] || id == WITH_OTHER_VARIABLES, "{id} in {language} has {variables:?}");
        }
    }
}

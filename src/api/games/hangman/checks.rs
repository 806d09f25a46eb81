//! The routes about words that need no game.

use std::collections::BTreeMap;

use crate::api::prelude::*;
use crate::games::hangman::{Category, Language, WordCheck, WordToCheck};

policy!(check_word, Policy::optional_token());
/// Check a word
///
/// The word is a secret, so it goes in the body and not in the address.
#[utoipa::path(tag = "Checks", request_body = WordToCheck, responses((status = 200, description = "The verdict", body = WordCheck)))]
#[post("/v1/words/check", wrap = "Self::POLICY")]
pub async fn check_word(lang: Lang, Body(asked): Body<WordToCheck>) -> ApiResult<Json<WordCheck>> {
    Ok(Json(asked.check()?.translated(lang.locale)))
}

/// The categories of the words that the server picks. Every language has them all.
#[derive(Serialize, ToSchema)]
struct Categories {
    items: Vec<Category>,
    /// What each is called, by language and then by category.
    names: BTreeMap<String, BTreeMap<String, String>>,
}

policy!(list_categories, Policy::optional_token());
/// List the categories of words
///
/// A game can ask for one as `hangman.category`.
#[utoipa::path(tag = "Checks", responses((status = 200, description = "The categories", body = Categories)))]
#[get("/v1/words/categories", wrap = "Self::POLICY")]
pub async fn list_categories() -> Json<Categories> {
    let names = |&language: &Language| {
        (
            language.to_string(),
            Category::ALL.iter().map(|category| (category.to_string(), category.name(language).to_owned())).collect(),
        )
    };
    Json(Categories { items: Category::ALL.to_vec(), names: Language::ALL.iter().map(names).collect() })
}

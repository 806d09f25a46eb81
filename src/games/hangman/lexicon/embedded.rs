//! The word lists inside the program.

use super::{Language, Layer, Lexicon};

macro_rules! lexicon {
    ($language:literal) => {
        Lexicon {
            layers: &[
                lexicon!($language, "/nouns.txt", "/forms.fst"),
                lexicon!($language, "/v2/added.txt", "/v2/forms.fst"),
            ],
            pool: include_str!(concat!("../../../../data/lexicon/", $language, "/pool.tsv")),
        }
    };
    ($language:literal, $nouns:literal, $forms:literal) => {
        Layer {
            nouns: include_str!(concat!("../../../../data/lexicon/", $language, $nouns)),
            forms: include_bytes!(concat!("../../../../data/lexicon/", $language, $forms)),
        }
    };
}

static UKRAINIAN: Lexicon = lexicon!("uk");
static RUSSIAN: Lexicon = lexicon!("ru");
static ENGLISH: Lexicon = lexicon!("en");

pub(super) fn newest(language: Language) -> Lexicon {
    match language {
        Language::Ukrainian => UKRAINIAN,
        Language::Russian => RUSSIAN,
        Language::English => ENGLISH,
    }
}

//! The word lists in WebAssembly, where the host hands in a language's files once they are needed.
//!
//! Until then the language has an empty lexicon. So after each call the host must ask [`take_missing`], and if that
//! names a language, throw the result away, hand in the files and call again.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use super::{Language, Layer, Lexicon};

/// The files in a language's folder, in the order in which [`provide`] takes them.
pub const FILES: [&str; 4] = ["nouns.txt", "forms.fst", "v2/added.txt", "v2/forms.fst"];
const EMPTY: Layer = Layer { nouns: "", forms: &[] };

thread_local! {
    static PROVIDED: RefCell<BTreeMap<&'static str, &'static [Layer]>> = RefCell::default();
    static MISSING: Cell<Option<Language>> = Cell::default();
}

pub(super) fn newest(language: Language) -> Lexicon {
    let layers = PROVIDED.with_borrow(|provided| provided.get(language.as_str()).copied());
    if layers.is_none() {
        MISSING.set(Some(language));
    }
    Lexicon { layers: layers.unwrap_or(&[EMPTY; FILES.len() / 2]), pool: "" }
}

pub fn take_missing() -> Option<Language> {
    MISSING.take()
}

/// Worked out while compiling, so the files themselves stay out of the module.
macro_rules! sizes {
    ($language:literal) => {
        sizes!($language, "nouns.txt", "forms.fst", "v2/added.txt", "v2/forms.fst")
    };
    ($language:literal, $($file:literal),+) => {
        const { [$(include_bytes!(concat!("../../../../data/lexicon/", $language, "/", $file)).len()),+] }
    };
}

/// Returns nothing unless the files have their true sizes. A web server may answer for a missing file with a page of
/// its own, and a word must not be judged by that.
pub fn provide(language: Language, files: [Vec<u8>; FILES.len()]) -> Option<()> {
    let sizes = match language {
        Language::Ukrainian => sizes!("uk"),
        Language::Russian => sizes!("ru"),
        Language::English => sizes!("en"),
    };
    files.iter().map(Vec::len).eq(sizes).then_some(())?;
    let files = files.map(|file| &*file.leak());
    let layer = |&[nouns, forms]: &[&'static [u8]; 2]| Some(Layer { nouns: str::from_utf8(nouns).ok()?, forms });
    let layers: Vec<Layer> = files.as_chunks().0.iter().map(layer).collect::<Option<_>>()?;
    PROVIDED.with_borrow_mut(|provided| provided.insert(language.as_str(), layers.leak()));
    Some(())
}

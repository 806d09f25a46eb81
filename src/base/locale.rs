//! The languages that messages are written in, and their Fluent files.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use super::named;

named! {
    /// A language of messages, pictures and pages.
    Locale {
        English = "en",
        Ukrainian = "uk",
        Russian = "ru",
    }
}

impl Locale {
    /// Reads a language tag such as `uk` or `ru-RU`.
    pub fn of_tag(tag: &str) -> Option<Self> {
        tag.trim().split(['-', '_']).next()?.to_ascii_lowercase().parse().ok()
    }

    pub(crate) const fn source(self) -> &'static str {
        match self {
            Self::English => include_str!("../locales/en.ftl"),
            Self::Ukrainian => include_str!("../locales/uk.ftl"),
            Self::Russian => include_str!("../locales/ru.ftl"),
        }
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [LazyLock<FluentBundle<FluentResource>>; 3] = [
            LazyLock::new(|| Locale::English.load()),
            LazyLock::new(|| Locale::Ukrainian.load()),
            LazyLock::new(|| Locale::Russian.load()),
        ];
        &BUNDLES[self as usize]
    }

    fn load(self) -> FluentBundle<FluentResource> {
        let mut bundle = FluentBundle::new_concurrent(self.as_str().parse().into_iter().collect());
        // Fluent would put invisible marks round each value, which would end up in JSON and on terminals.
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(self.source().to_owned()).unwrap_or_else(|(readable, _)| readable);
        bundle.add_resource_overriding(resource);
        bundle
    }

    pub(super) fn has(self, id: &str) -> bool {
        self.bundle().has_message(id)
    }

    /// A message that the file lacks comes out as its id. `tests/locales.rs` checks that there is none.
    pub(super) fn format(self, id: &str, variables: impl Iterator<Item = (String, FluentValue<'static>)>) -> String {
        let Some(pattern) = self.bundle().get_message(id).and_then(|message| message.value()) else {
            debug_assert!(false, "{self} lacks the message {id}");
            return id.to_owned();
        };
        let (variables, mut errors) = (FluentArgs::from_iter(variables), Vec::new());
        let text = self.bundle().format_pattern(pattern, Some(&variables), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{id} in {self}: {errors:?}");
        text
    }
}

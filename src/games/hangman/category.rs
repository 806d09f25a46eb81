use super::Language;
use crate::base::named;

static NAMES: &str = include_str!("../../../data/lexicon/categories.tsv");

named! {
    /// What a word that the server picks is about. It is that word's hint.
    Category {
        Animals = "animals",
        Arts = "arts",
        Body = "body",
        Clothes = "clothes",
        Feelings = "feelings",
        Food = "food",
        Home = "home",
        Ideas = "ideas",
        Materials = "materials",
        Nature = "nature",
        People = "people",
        Places = "places",
        Plants = "plants",
        Professions = "professions",
        School = "school",
        Science = "science",
        Society = "society",
        Sports = "sports",
        Technology = "technology",
        Time = "time",
        Tools = "tools",
        Transport = "transport",
    }
}

impl Category {
    /// What to call it in a language.
    pub(crate) fn name(self, language: Language) -> &'static str {
        let row = NAMES.lines().find(|row| row.split('\t').next() == Some(self.as_str()));
        row.and_then(|row| row.split('\t').nth(1 + language as usize)).unwrap_or(self.as_str())
    }
}

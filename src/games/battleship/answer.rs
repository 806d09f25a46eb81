//! The answer to a shot, as people say it in English, Russian and Ukrainian.

use super::messages::BattleshipRefusal;
use crate::base::{Refusal, named, typed};

named! {
    /// The answer to a shot.
    ShotAnswer {
        Miss = "miss",
        Hit = "hit",
        Sunk = "sunk",
    }
}

const MISS: &str = "miss missed misses water splash \
    мимо промах промахнулся промахнулась промазал промазала промазано вода пусто \
    повз промахнувся промахнулася промазав схибив схибила хиба порожньо";
/// These words say only that the shot hit something. They are kept apart from `WOUNDED` because negating one ("не
/// попал") means a miss, while "не ранил" could mean a miss or a sinking.
const LANDED: &str = "hit hits попал попала попало попали попадание \
    влучив влучила влучили влучено влучання влучення влучно попав попадання поцілив поцілила";
const WOUNDED: &str = "wounded damaged injured \
    ранил ранила ранили ранен ранена ранено ранение раненый подбил подбила подбит подбита подбито задел задела \
    поранив поранила поранили поранено поранений поранена поранене поранення ранив ранений підбив підбила підбито підбитий";
const SUNK: &str = "sunk sank sink sinks sunken kill killed destroyed dead \
    убит убита убито убитый убил убила убили потопил потопила потопили потоплен потоплена потоплено \
    утопил утопила утоплен утоплена утонул утонула затопил затопила затоплен затоплена затонул затонула \
    уничтожен уничтожена уничтожено уничтожил уничтожила добил добила \
    вбито вбив вбила вбили вбитий вбита убив убитий потопив потоплений потонув потонула затопив затоплено затоплений \
    затонув утопив втопив втопила знищено знищив знищила знищений знищена добив";
const NOT: &str = "не not";
/// Words that may stand beside an answer and change nothing.
const FILLERS: &str = "a and it's its you my ship battleship и ты вы мой корабль і й ти ви мій корабель";

impl ShotAnswer {
    pub(crate) fn parse(text: &str) -> Result<Self, Refusal> {
        let plain = typed::plain(text);
        let words = plain.split(|character: char| !character.is_alphanumeric() && character != '\'');
        let words = words.map(|word| word.trim_matches('\'')).filter(|word| !word.is_empty() && !is_in(FILLERS, word));
        Self::of_words(&words.collect::<Vec<_>>())
            .ok_or_else(|| BattleshipRefusal::NoSuchAnswer { text: text.into() }.into())
    }

    fn of_words(words: &[&str]) -> Option<Self> {
        match *words {
            [word] => Self::of_word(word),
            [not, word] if is_in(NOT, not) => is_in(LANDED, word).then_some(Self::Miss),
            // "Hit and sunk" is one answer, and so is one that is said twice.
            [first, second] => Self::of_word(second)
                .filter(|&last| Self::of_word(first) == Some(last) || (last == Self::Sunk && is_in(LANDED, first))),
            _ => None,
        }
    }

    fn of_word(word: &str) -> Option<Self> {
        let answers = [(MISS, Self::Miss), (LANDED, Self::Hit), (WOUNDED, Self::Hit), (SUNK, Self::Sunk)];
        answers.into_iter().find(|(words, _)| is_in(words, word)).map(|(_, answer)| answer)
    }
}

fn is_in(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

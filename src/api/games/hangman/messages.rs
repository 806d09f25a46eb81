//! What the routes and the form of Hangman say.

use crate::base::{Code, Message, Quoted, messages};
use crate::games::hangman::messages::PatternProblem;

messages! {
    /// Why a request to a route of Hangman is refused.
    HangmanRequestRefusal: Code {
        NoWord => InvalidRequest, "Give exactly one of `word`, `\"random\": true`, and `seal` with `pattern`.";
        EmptyCategory => InvalidRequest, "The server has no word of this category. Send your own `word`.";
    }

    /// Why the form cannot be read.
    HangmanFormRefusal: Code {
        NoWord => InvalidRequest, "Fill in the word, or its opening mask.";
        UnreadablePlaces => InvalidRequest, "After a letter write its places, like “и 2 6”, or nothing for a miss.";
        UnreadableGuess => InvalidRequest, "Write a letter with its places, like “и 2 6”, or a word with yes or no.";
    }

    /// The referee's advice in the form's words. Each stands for the referee's message of the same name.
    HangmanFormAdvice {
        NotOneLetter { text: Quoted, letters: &'static str } =>
            "{text} is not one letter. Name one letter of {letters}.";
        IllegalWord { cause: Message } => "{cause} Check its spelling, and “Language”.";
        PatternNotCanonical => "Write the opening mask in lower case, with no spaces.";
        ImpossiblePattern { cause: PatternProblem } => "{cause}. Correct the opening mask.";
        Length { letters: usize } => "A word has 3 to 32 letters, and this mask has {letters}";
        MustShowEnds => "Unless “The ends were not shown” is ticked, a mask shows the first and last letters and no \
            others, like ш______я";
        MustShowNothing => "As “The ends were not shown” is ticked, a mask shows no letter";
    }

    /// What the page asks about before it gives a verdict.
    HangmanSlip {
        MaskLength { announced: usize, actual: usize } => "The mask has {announced} places, and the word has {actual}.";
    }
}

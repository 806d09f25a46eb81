//! What the routes and the form of Hangman say.

use crate::base::{Code, Message, Quoted, messages};
use crate::games::hangman::messages::PatternProblem;

messages! {
    /// Why a request to a route of Hangman is refused.
    HangmanRequestRefusal: Code {
        NoWord => InvalidRequest;
        EmptyCategory => InvalidRequest;
        RandomInAlphabet => InvalidRequest;
    }

    /// Why the form cannot be read.
    HangmanFormRefusal: Code {
        NoWord => InvalidRequest;
        UnreadablePlaces => InvalidRequest;
        UnreadableGuess => InvalidRequest;
        LongAlphabet => InvalidRequest;
    }

    /// The referee's advice in the form's words. Each stands for the referee's message of the same name.
    HangmanFormAdvice {
        NotOneLetter { text: Quoted, letters: String };
        IllegalWord { cause: Message };
        PatternNotCanonical;
        ImpossiblePattern { cause: PatternProblem };
        Length { letters: usize };
        MustShowEnds;
        MustShowNothing;
        Space;
    }

    /// What the page asks about before it gives a verdict.
    HangmanSlip {
        MaskLength { announced: usize, actual: usize };
    }
}

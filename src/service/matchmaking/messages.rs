//! Why a game, a seek or a block is refused.

use crate::base::{Code, GameId, messages};

messages! {
    MatchmakingRefusal: Code {
        BlocksSelf => InvalidRequest;
        Blocked => Forbidden;
        OwnBlock => Forbidden;
        OnlyHumans => Forbidden;
        OnlyBots => Forbidden;
        BadPlayers => InvalidRequest;
        BadOpponent => InvalidRequest;
        OpponentDeleted => NotFound;
        BotInGroup => InvalidRequest;
        NeedsInviteCode => Forbidden;
        RulesNotAccepted => NotAllowedNow;
        NotFinished => NotAllowedNow;
        NoSuchSeek => NotFound;
        SeekNamesOpponent => InvalidRequest;
        SeekPaired { game: GameId } => NotAllowedNow;
    }
}

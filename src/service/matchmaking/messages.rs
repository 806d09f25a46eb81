//! Why a game, a seek or a block is refused.

use crate::base::{Code, GameId, messages};

messages! {
    MatchmakingRefusal: Code {
        BlocksSelf => InvalidRequest, "You cannot block yourself. Name another player.";
        Blocked => Forbidden, "That player has blocked you. Play someone else.";
        OwnBlock => Forbidden, "You have blocked that player or their owner. Unblock them, or play someone else.";
        KeyReused => IdempotencyMismatch, "This `Idempotency-Key` came with another body. Use a new key.";
        BadPlayers => InvalidRequest,
            "`players` takes two usernames and a `group`, and no `opponent`, `house` or `invite`.";
        BadOpponent => InvalidRequest, "Name another account as `opponent`. For the built-in player, send `house`.";
        OpponentDeleted => NotFound, "That player's account is deleted. Challenge another.";
        BotInGroup => InvalidRequest, "The built-in player is in no group. Leave `group` or `house` out.";
        NeedsInviteCode => Forbidden, "This game is by invitation. Send the `invite_code` that its creator has.";
        NotFinished => NotAllowedNow, "Only a finished game has a rematch. Finish this one, or create a new game.";
        NoSuchSeek => NotFound, "You have no such seek, or it has expired. Post a new one.";
        SeekNamesOpponent => InvalidRequest,
            "A seek finds its own opponent, so it could never be met. Leave `opponent`, `house`, `invite` and `players` out.";
        SeekPaired { game: GameId } => NotAllowedNow, "This seek has led to game {game}. Play it, or abort it.";
    }
}

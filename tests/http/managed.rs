use std::collections::{HashMap, HashSet};

use futures_util::{StreamExt, stream};
use serde_json::json;

use crate::support::league::{Group, WORD, battleship, column, gallows, pick, rated, text};
use crate::support::{App, Client, Match, PASSWORD, Stream};

#[tokio::test]
async fn only_its_owner_acts_as_a_managed_player_or_sees_its_external_id() {
    let app = App::start().await;
    let (owner, stranger) = (app.player("owner").await, app.player("stranger").await);
    let cadet = owner.manage("cadet").await;
    let again = owner.post("/v1/me/players", json!({"external_id": "chat:cadet", "username": "renamed"})).await.ok();
    assert_eq!(again, cadet.session["account"]);
    assert_eq!(owner.items("/v1/me/players").await, json!([again]));
    assert_eq!(cadet.get("/v1/me").await.ok()["username"], "cadet");
    assert!(!stranger.get("/v1/players/cadet").await.text().contains("chat:"));
    let create =
        async |by: &Client, name| by.post("/v1/me/players", json!({"external_id": "2", "username": name})).await;
    create(&owner, "Stranger").await.refused(409, "username_taken");
    create(&owner, "x").await.refused(422, "invalid_request");
    create(&cadet, "junior").await.refused(403, "forbidden");
    let sign_in = json!({"username": "cadet", "password": PASSWORD});
    app.anonymous().post("/v1/sessions", sign_in).await.refused(401, "unauthenticated");

    let player_only = owner.with_scopes(&["read", "play"]).await;
    for (caller, named) in
        [(&stranger, cadet.id()), (&player_only, cadet.id()), (&owner, stranger.id()), (&owner, "cadet")]
    {
        caller.with_header("referee-as", named).post("/v1/games", battleship()).await.refused(403, "forbidden");
    }
    let by_token = owner.with_scopes(&["manage"]).await.with_header("referee-as", cadet.id());
    let game = Match::between([&by_token, &stranger], rated(gallows())).await;
    game.begin().await;
    assert_eq!(pick(&game.view(0).await, &["you", "rated"]), json!([0, true]));
    assert_eq!(owner.get(&game.path("")).await.ok().get("you"), None);

    stranger.delete("/v1/me/players/cadet").await.refused(404, "not_found");
    owner.delete("/v1/me/players/cadet").await.expect(204);
    assert_eq!(game.view(1).await["result"]["winner"], 1);
    cadet.get("/v1/me").await.refused(403, "forbidden");
    assert_eq!(owner.items("/v1/me/players").await, json!([]));
}

#[tokio::test]
async fn one_stream_shows_each_players_own_view_and_their_games_count_in_a_group_only() {
    let app = App::start().await;
    let other = app.another().await;
    let owner = app.player("owner").await;
    let early = owner.manage("early").await;
    let mut stream = Stream::open(&owner.at(&other.url), "/v1/me/events?managed=true").await;
    let late = owner.manage("late").await;
    let group = Group::found(&owner, &[early.clone(), late.clone()]).await;
    owner.post("/v1/games", battleship()).await.created();

    let game = group.pair([&late, &early], rated(gallows())).await;
    game.begin().await;

    let mut views = HashMap::new();
    while views.len() < 2 {
        let (_, seen) = stream.next().await.unwrap();
        assert_eq!(seen["id"], game.id, "the owner's own game is not among them");
        if seen["status"] == "playing" {
            views.insert(usize::from(seen["you"] == 1), seen);
        }
    }
    assert_eq!(views, HashMap::from([(0, game.view(0).await), (1, game.view(1).await)]));
    let ended = game.post(1, "resign", json!({})).await.ok();
    assert_eq!(pick(&ended, &["rated", "unrated_reason"]), json!([false, "same_owner"]));
    assert_eq!(Match::between([&owner, &early], rated(gallows())).await.view(0).await["unrated_reason"], "same_owner");
    assert_eq!(owner.items("/v1/leaderboards/hangman_setter").await, json!([]));
    assert_eq!(column(&owner.items(&group.path("/standings")).await, "points"), json!([2, 0]));
}

#[tokio::test]
async fn one_owner_plays_five_hundred_players_at_once_on_one_stream_within_the_default_limits() {
    const PLAYERS: usize = 500;
    let app = App::start_limited().await;
    let owner = app.player("chatbot").await.with_scopes(&["read", "play", "manage"]).await;
    let enrol = async |number| owner.manage(&format!("user{number}")).await;
    let players: Vec<Client> = stream::iter(0..PLAYERS).map(enrol).buffered(4).collect().await;
    let seat = async |first: usize| Match::between([&players[first], &players[first + 1]], gallows()).await;
    let games: Vec<Match> = stream::iter((0..PLAYERS).step_by(2)).map(seat).buffered(4).collect().await;
    let games: HashMap<&str, &Match> = games.iter().map(|game| (&*game.id, game)).collect();

    let mut events = Stream::open(&owner, "/v1/me/events?managed=true").await;
    let mut told_of_the_end = HashSet::new();
    while told_of_the_end.len() < PLAYERS {
        let (_, seen) = events.next().await.unwrap();
        let (game, you) = (games[text(&seen["id"])], usize::from(seen["you"] == 1));
        if seen["status"] == "finished" {
            assert_eq!(seen["result"], json!({"outcome": "win", "winner": 1, "reason": "word_guessed"}));
            told_of_the_end.insert(game.players[you].id());
        } else if seen["awaiting"][0] == json!({"seat": you, "action": "word"}) {
            game.put(you, "word", json!({"word": WORD})).await.ok();
        } else if seen["awaiting"][0] == json!({"seat": you, "action": "guess"}) {
            game.post(you, "guesses", json!({"letter": "a"})).await.ok();
        }
    }
}

//! The Swiss and the knock-out.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::pages::page;
use crate::support::cup::{Cup, field};
use crate::support::league::{attempts, battleship, column, gallows, list, pick, text, with};
use crate::support::{App, Database, Process};

#[tokio::test]
async fn a_knock_out_seeds_in_order_gives_byes_and_stops_each_match_once_it_is_decided() {
    let app = App::start().await;
    let cup = Cup::start(&app.player("owner").await, 3, json!({"format": "knockout", "best_of": 3})).await;
    assert_eq!(cup.read().await["rounds"][0]["byes"], json!([cup.players[0].id()]));

    for (round, leg, seats, winner) in
        [(0, 0, [1, 2], 2), (0, 1, [2, 1], 2), (1, 0, [0, 2], 2), (1, 1, [2, 0], 0), (1, 2, [0, 2], 2)]
    {
        let (game, numbers) = cup.game(round, leg).await;
        assert_eq!(numbers, seats);
        game.give_to(usize::from(numbers[1] == winner)).await;
    }

    let ended = cup.finished().await;
    assert_eq!(column(&ended["standings"], "username"), json!(["player2", "player0", "player1"]));
    let last = &ended["rounds"][1]["matches"][0];
    assert_eq!(pick(last, &["legs", "decided", "winner"]), json!([[1, 2], true, cup.players[2].id()]));
    assert_eq!(list(&cup.group.owner.items(&format!("/v1/games?tournament={}", text(&ended["id"]))).await).len(), 5);
    let html = page(&app, cup.path.trim_start_matches("/v1")).await;
    assert_eq!([html.matches(r#"class="pairing""#).count(), html.matches(r#"class="won""#).count()], [3, 3]);
}

#[tokio::test]
async fn a_level_match_goes_to_the_higher_seed_unless_its_last_leg_was_void() {
    let app = App::start().await;
    let owner = app.player("owner").await;
    let cup = Cup::start(&owner, 4, json!({"format": "knockout", "game": attempts()})).await;

    for index in 0..8 {
        let (game, numbers) = cup.game(0, index).await;
        if numbers.contains(&0) { game.void().await } else { game.draw().await }
    }

    let ended = cup.finished().await;
    assert_eq!(pick(&ended["rounds"][1], &["games", "byes"]), json!([[], [cup.players[1].id()]]));
    assert_eq!(column(&ended["standings"], "place"), json!([1, 2, 2, 2]));
    assert_eq!(ended["standings"][0]["username"], "player1");
}

#[tokio::test]
async fn a_dispute_sends_the_right_player_on_and_the_csv_agrees() {
    let app = App::start().await;
    let paper = with(battleship(), json!({"mode": "paper"}));
    let cup = Cup::start(&app.player("owner").await, 2, json!({"format": "knockout", "game": paper})).await;
    let (game, _) = cup.game(0, 0).await;
    game.put(0, "fleet", json!({"ships": ["a1"]})).await.ok();
    assert_eq!(game.give_to(0).await["status"], "review");
    assert_eq!(cup.read().await["rounds"][0]["matches"][0]["decided"], false);

    game.post(1, "claims", json!({"type": "violation"})).await.ok();
    game.post(0, "accept", json!({})).await.ok();

    assert_eq!(column(&cup.finished().await["standings"], "username"), json!(["player1", "player0"]));
    let csv = app.anonymous().get(&format!("{}/standings.csv", cup.path)).await.text();
    let rows = format!(
        "1,{},player1,2,1,1,0,0,0,,1\r\n2,{},player0,0,1,0,0,1,1,,2\r\n",
        cup.players[1].id(),
        cup.players[0].id()
    );
    assert!(csv.ends_with(&format!(",place\r\n{rows}")), "{csv}");
}

#[tokio::test]
async fn with_a_gallows_each_pairing_is_two_games_with_the_roles_swapped() {
    for format in ["swiss", "knockout"] {
        let app = App::start().await;
        let cup = Cup::start(&app.player("owner").await, 2, json!({"format": format, "game": gallows()})).await;
        let mut setters = Vec::new();
        for (game, numbers) in cup.round(0).await {
            setters.push(numbers[usize::from(game.view(0).await["awaiting"][0]["seat"] == 1)]);
            game.give_to(usize::from(numbers[1] == 1)).await;
        }
        assert_eq!(setters, [0, 1]);
        assert_eq!(pick(&cup.finished().await["standings"][0], &["username", "points"]), json!(["player1", 4]));
    }
}

#[tokio::test]
async fn a_wrong_option_is_refused_with_its_cause_and_nothing_is_created() {
    let app = App::start().await;
    let owner = app.player("owner").await;
    let (group, _) = field(&owner, 2).await;
    let (path, good) =
        (group.path("/tournaments"), json!({"name": "Cup", "game": battleship(), "players": ["player0", "player1"]}));

    for (change, cause) in [
        (json!({"format": "ladder"}), "format"),
        (json!({"round_count": 3}), "`round_count` is only for"),
        (json!({"format": "swiss", "best_of": 3}), "`best_of` is only for"),
        (json!({"format": "knockout", "games_per_pair": 2}), "`games_per_pair` is only for"),
        (json!({"format": "swiss", "round_count": 0}), "round_count"),
        (json!({"format": "knockout", "best_of": 2}), "odd"),
        (json!({"format": "knockout", "best_of": 101}), "best_of"),
        (json!({"format": "swiss", "players": vec!["player0"; 513]}), "2 to 512"),
        (json!({"format": "knockout", "players": []}), "2 to 512"),
        (json!({"withdraw_after": 0}), "withdraw_after"),
        (json!({"starts_at": "2020-01-01T00:00:00Z"}), "in the past"),
    ] {
        let problem = owner.post(&path, with(good.clone(), change)).await.refused(422, "invalid_request");
        assert!(text(&problem["detail"]).contains(cause), "{problem}");
    }
    assert_eq!((owner.items(&path).await, owner.items("/v1/games").await), (json!([]), json!([])));
    owner.get(&format!("/v1/games?tournament={}", group.id)).await.refused(404, "not_found");
}

/// Each game's players and winner, from its log alone.
async fn logged_results(cup: &Cup) -> Vec<([String; 2], usize)> {
    let (owner, mut results) = (&cup.group.owner, Vec::new());
    for game in list(&owner.paged(&format!("/v1/games?tournament={}", text(&cup.read().await["id"])), 100).await) {
        let log = owner.get(&format!("/v1/games/{}/log", text(&game["id"]))).await.ok();
        let (events, is_one) = (list(&log["events"]), |seat: &Value| *seat == 1);
        let last = events.last().unwrap();
        let one_won =
            if last["type"] == "aborted" { !is_one(&last["seat"]) } else { is_one(&last["result"]["winner"]) };
        results.push(([0, 1].map(|seat| text(&events[seat]["player"]).to_owned()), usize::from(one_won)));
    }
    results
}

#[tokio::test]
async fn a_swiss_of_forty_with_a_no_show_and_then_a_final_survive_a_killed_instance_and_equal_a_recount() {
    const NO_SHOW: usize = 39;
    let database = Database::create().await;
    let flags = ["--database-url", &database.url(), "--rate-limits", "off"];
    let [survivor, mut victim] = [(); 2].map(|()| Process::serve(&flags));
    let owner = survivor.anonymous().register(json!({"username": "owner", "password": "a long secret"})).await;
    let swiss = Cup::start(&owner, 40, json!({"format": "swiss", "withdraw_after": 2})).await;

    for round in 0..6 {
        let mut games = swiss.round(round).await;
        if round <= 3 {
            for (game, _) in games.iter_mut().step_by(2) {
                game.players = game.players.clone().map(|player| player.at(&victim.url));
            }
        }
        if round == 3 {
            // The round ends, and the victim dies before the next can be stored.
            database.execute("ALTER TABLE tournaments ADD CONSTRAINT held CHECK (rounds <= 4)").await.unwrap();
        }
        join_all(games.iter().map(async |(game, numbers)| match numbers.iter().position(|&own| own == NO_SHOW) {
            Some(seat) => drop(game.post(seat, "abort", json!({})).await.ok()),
            None => drop(game.give_to(usize::from(numbers[0] * 7 % 40 > numbers[1] * 7 % 40)).await),
        }))
        .await;
        if round == 3 {
            victim.kill();
            database.execute("ALTER TABLE tournaments DROP CONSTRAINT held").await.unwrap();
        }
    }

    let (ended, results) = (swiss.finished().await, logged_results(&swiss).await);
    assert_eq!(pick(&ended["entrants"][NO_SHOW], &["withdrawn_by", "withdrawn_after_round"]), json!(["forfeits", 2]));
    let meetings: BTreeSet<BTreeSet<&String>> = results.iter().map(|(players, _)| players.iter().collect()).collect();
    let byes: BTreeSet<&str> = list(&ended["rounds"]).iter().flat_map(|round| list(&round["byes"])).map(text).collect();
    assert_eq!([results.len(), meetings.len(), byes.len()], [2 * 20 + 4 * 19, results.len(), 4]);
    let mut points: BTreeMap<&str, i64> = swiss.players.iter().map(|player| (player.id(), 0)).collect();
    for winner in results.iter().map(|(players, winner)| players[*winner].as_str()).chain(byes) {
        *points.get_mut(winner).unwrap() += 2;
    }
    let merit = |id: &str| {
        let own =
            results.iter().filter_map(|(pair, winner)| Some((pair, *winner, pair.iter().position(|own| own == id)?)));
        let scores = own.map(|(pair, winner, seat)| (points[pair[1 - seat].as_str()], 2 * i64::from(winner == seat)));
        scores.fold([points[id], 0, 0], |[own, buchholz, berger], (theirs, won)| {
            [own, buchholz + theirs, berger + won * theirs]
        })
    };
    for row in list(&ended["standings"]) {
        let own = merit(text(&row["id"]));
        let place = 1 + points.keys().filter(|other| merit(other) > own).count();
        assert_eq!(pick(row, &["points", "tie_breaks", "place"]), json!([own[0], own[1..], place]));
    }

    let finalists = &list(&column(&ended["standings"], "username"))[..2].to_vec();
    let plan = json!({"name": "Final", "format": "knockout", "best_of": 3, "game": battleship(), "players": finalists});
    let made = owner.post(&swiss.group.path("/tournaments"), plan).await.created();
    let decider = Cup { path: format!("/v1/tournaments/{}", text(&made["id"])), ..swiss };
    for (leg, winner) in [0, 0, 1].into_iter().enumerate() {
        decider.game(0, leg).await.0.give_to(winner).await;
    }
    let champion = decider.finished().await["standings"][0].take();
    let wins = logged_results(&decider).await.iter().filter(|(pair, winner)| pair[*winner] == champion["id"]).count();
    assert_eq!((&champion["username"], wins), (&finalists[1], 2));
}

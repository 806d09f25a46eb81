use std::collections::{BTreeMap, BTreeSet};

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::cup::{Cup, field};
use crate::support::league::{battleship, column, gallows, list, operated, pick, text, with};
use crate::support::{App, Database, Match, Process};

#[tokio::test]
async fn an_odd_field_meets_round_by_round_and_ties_go_to_the_games_between_then_to_sonneborn_berger() {
    let app = App::start().await;
    let cup = Cup::start(&app.player("owner").await, 5, json!({})).await;
    // 0 and 1 win three, and 0 beat 1. Then come 2 with two wins, and 3 and 4 with one, of whom 3 beat 4.
    let wins = [[0, 1], [0, 2], [0, 3], [4, 0], [1, 2], [1, 3], [1, 4], [2, 3], [2, 4], [3, 4]];
    let play = async |cup: &Cup, wins: &[[usize; 2]]| {
        let mut met = BTreeSet::new();
        for round in 0..5 {
            let games = cup.round(round).await;
            assert_eq!(games.iter().flat_map(|(_, pair)| pair).collect::<BTreeSet<_>>().len(), 4);
            for (game, pair) in games {
                assert_eq!(list(&cup.read().await["rounds"]).len(), round + 1);
                assert!(met.insert(BTreeSet::from(pair)));
                game.give_to(usize::from(!wins.contains(&pair))).await;
            }
        }
        cup.finished().await["standings"].take()
    };

    let table = play(&cup, &wins).await;

    assert_eq!(column(&table, "username"), json!(["player0", "player1", "player2", "player3", "player4"]));
    assert_eq!(column(&table, "points"), json!([6, 6, 4, 2, 2]));
    cup.group.owner.post(&format!("{}/cancel", cup.path), json!({})).await.refused(409, "not_allowed_now");

    // 2, 3 and 4 win two each and beat one another in a ring. 4 also beat the leader; 2 and 3 only the last.
    let wins = [[0, 1], [0, 2], [0, 3], [4, 0], [2, 1], [3, 1], [1, 4], [2, 3], [3, 4], [4, 2]];
    let body = json!({"name": "Second", "game": battleship(), "players": column(&table, "username")});
    let second = cup.group.owner.post(&cup.group.path("/tournaments"), body).await.created();
    let cup = Cup { path: format!("/v1/tournaments/{}", text(&second["id"])), ..cup };
    let mut order = [0, 4, 2, 3, 1].map(|number| cup.players[number].id());
    order[2..4].sort_unstable();
    assert_eq!(column(&play(&cup, &wins).await, "id"), json!(order));
    assert_eq!(
        column(&cup.group.owner.paged(&cup.group.path("/tournaments"), 1).await, "name"),
        json!(["Second", "Cup"])
    );
}

#[tokio::test]
async fn a_gallows_pairing_swaps_roles_and_an_overturned_win_shows_once_its_dispute_has_ended() {
    let app = App::start().await;
    let paper = with(gallows(), json!({"mode": "paper"}));
    let cup = Cup::start(&app.player("owner").await, 2, json!({"game": paper})).await;
    let setter_of = async |game: &Match| usize::from(game.view(0).await["awaiting"][0]["seat"] == 1);
    let (first, numbers) = cup.round(0).await.remove(0);
    let cheat = setter_of(&first).await;
    first.put(cheat, "word", json!({"word": "cats"})).await.ok();
    assert_eq!(first.post(1 - cheat, "resign", json!({})).await.ok()["result"]["winner"], cheat);
    let waiting = cup.read().await;
    assert_eq!((list(&waiting["rounds"]).len(), column(&waiting["standings"], "games")), (1, json!([0, 0])));

    first.post(1 - cheat, "claims", json!({"type": "violation"})).await.ok();

    let (second, swapped) = cup.round(1).await.remove(0);
    let rows: Value =
        list(&cup.read().await["standings"]).iter().map(|row| pick(row, &["id", "points", "violations"])).collect();
    assert_eq!(rows, json!([[first.players[1 - cheat].id(), 2, 0], [first.players[cheat].id(), 0, 1]]));
    assert_eq!(swapped[setter_of(&second).await], numbers[1 - cheat]);
    second.give_to(0).await;
    second.post(1, "accept", json!({})).await.ok();
    assert_eq!(list(&cup.finished().await["rounds"]).len(), 2);
}

#[tokio::test]
async fn cancelling_lets_running_games_finish_and_creates_no_more() {
    let app = App::start().await;
    let cup = Cup::start(&app.player("owner").await, 2, json!({"games_per_pair": 3})).await;
    let cancel = format!("{}/cancel", cup.path);
    cup.players[0].post(&cancel, json!({})).await.refused(403, "forbidden");
    for _ in 0..2 {
        assert_eq!(cup.group.owner.post(&cancel, json!({})).await.ok()["status"], "cancelled");
    }

    cup.round(0).await[0].0.give_to(0).await;

    let after = cup.read().await;
    assert_eq!((text(&after["status"]), list(&after["rounds"]).len()), ("cancelled", 1));
    assert_eq!(column(&after["standings"], "points"), json!([2, 0]));
}

#[tokio::test]
async fn a_member_who_leaves_or_is_deleted_forfeits_and_holds_nothing_up() {
    let app = App::start().await;
    let cup = Cup::start(&app.player("owner").await, 4, json!({})).await;
    let first = cup.round(0).await;
    first[0].0.begin().await;
    let [(_, [leaver, one]), (_, [deleted, other])] = first[..] else { panic!("two games") };

    cup.players[leaver].delete(&cup.group.path(&format!("/members/player{leaver}"))).await.expect(204);
    cup.group.owner.delete(&format!("/v1/me/players/player{deleted}")).await.expect(204);

    for round in 1..3 {
        for (game, [zero, _]) in
            cup.round(round).await.iter().filter(|(_, pair)| pair.contains(&one) && pair.contains(&other))
        {
            game.give_to(usize::from(*zero != one)).await;
        }
    }
    let table = cup.finished().await["standings"].take();
    assert_eq!(pick(&table[0], &["id", "points"]), json!([cup.players[one].id(), 6]));
    assert_eq!(pick(&table[1], &["id", "points"]), json!([cup.players[other].id(), 4]));
    assert_eq!(column(&table, "games"), json!([3, 3, 3, 3]));
}

#[tokio::test]
async fn a_paper_game_does_not_wait_for_the_inspection_of_a_member_who_is_gone() {
    let app = App::start().await;
    let cup =
        Cup::start(&app.player("owner").await, 2, json!({"game": with(gallows(), json!({"mode": "paper"}))})).await;
    let (game, [_, guesser]) = cup.round(0).await.remove(0);
    game.put(0, "word", json!({"word": "cats"})).await.ok();

    cup.group.owner.delete(&format!("/v1/me/players/player{guesser}")).await.expect(204);

    cup.finished().await;
    assert_eq!(pick(&game.view(0).await["result"], &["winner", "reason"]), json!([1, "violation"]));
}

#[tokio::test]
async fn nor_does_it_wait_when_the_turn_to_inspect_comes_later() {
    let app = App::start().await;
    let cup =
        Cup::start(&app.player("owner").await, 2, json!({"game": with(battleship(), json!({"mode": "paper"}))})).await;
    let (game, [cheat, _]) = cup.round(0).await.remove(0);
    game.put(0, "fleet", json!({"ships": ["a1"]})).await.ok();
    game.give_to(0).await;
    cup.players[cheat].delete(&cup.group.path(&format!("/members/player{cheat}"))).await.expect(204);

    let passed = game.post(1, "claims", json!({"type": "violation"})).await.ok();

    assert_eq!(passed["awaiting"], json!([{"seat": 0, "action": "claim"}]));
    assert_eq!(cup.finished().await["standings"][0]["id"], game.players[1].id());
}

#[tokio::test]
async fn a_bad_tournament_is_refused_with_its_cause_and_nothing_is_created() {
    let app = App::start_limited().await;
    let owner = app.player("owner").await;
    let (group, players) = field(&owner, 3).await;
    operated(&app.database, &["account", "suspend", "player2"]).await;
    let good = json!({"name": "Cup", "game": battleship(), "players": ["player0", "player1"]});
    let path = group.path("/tournaments");

    players[0].post(&path, good.clone()).await.refused(403, "forbidden");
    for (change, status, code, cause) in [
        (json!({"players": ["player0", "player1", "owner"]}), 403, "forbidden", "owner is not a member"),
        (json!({"players": ["player0", "player1", "player2"]}), 403, "forbidden", "player2 is suspended"),
        (json!({"players": ["player0", "player1", "nobody"]}), 404, "not_found", "nobody"),
        (json!({"players": ["player0", "player1", "PLAYER0"]}), 422, "invalid_request", "twice"),
        (json!({"players": ["player0"]}), 422, "invalid_request", "2 to 64"),
        (json!({"players": vec!["player0"; 65]}), 422, "invalid_request", "2 to 64"),
        (json!({"games_per_pair": 0}), 422, "invalid_request", "games_per_pair"),
        (json!({"name": ""}), 422, "invalid_request", "name"),
        (json!({"game": {"kind": "battleship", "house": "easy"}}), 422, "invalid_request", "house"),
        (json!({"game": {"kind": "battleship", "move_seconds": 0}}), 422, "invalid_request", "move_seconds"),
    ] {
        let problem = owner.post(&path, with(good.clone(), change)).await.refused(status, code);
        assert!(text(&problem["detail"]).contains(cause), "{problem}");
    }
    assert_eq!((owner.items(&path).await, owner.items("/v1/games").await), (json!([]), json!([])));

    for _ in 0..20 {
        owner.post(&path, good.clone()).await.created();
    }
    assert!(text(&owner.post(&path, good).await.refused(409, "not_allowed_now")["detail"]).contains("cap of 20"));
    assert_eq!(list(&owner.items("/v1/games").await).len(), 20);
}

#[tokio::test]
async fn through_two_processes_one_killed_each_game_is_created_once_and_the_table_equals_a_recount() {
    let database = Database::create().await;
    let [survivor, mut victim] = [(); 2].map(|()| Process::serve(&["--database-url", &database.url()]));
    let owner = survivor.anonymous().register(json!({"username": "owner", "password": "a long secret"})).await;
    let cup = Cup::start(&owner, 4, json!({"games_per_pair": 2})).await;
    for round in 0..6 {
        let mut games = cup.round(round).await;
        if round <= 2 {
            games[0].0.players = games[0].0.players.clone().map(|player| player.at(&victim.url));
        }
        if round == 2 {
            // The victim ends the round, and dies before the next can be stored.
            database.execute("ALTER TABLE tournaments ADD CONSTRAINT held CHECK (rounds <= 3)").await.unwrap();
            games[1].0.give_to(1).await;
            games[0].0.give_to(0).await;
            victim.kill();
            database.execute("ALTER TABLE tournaments DROP CONSTRAINT held").await.unwrap();
        } else {
            join_all(games.iter().map(|(game, [zero, one])| game.give_to(usize::from(round != 4 && zero > one)))).await;
        }
    }

    let ended = cup.finished().await;
    let games = owner.items(&format!("/v1/games?group={}", cup.group.id)).await;
    let (mut meetings, mut points) = (BTreeMap::new(), BTreeMap::new());
    for game in list(&games) {
        let log = owner.get(&format!("/v1/games/{}/log", text(&game["id"]))).await.ok();
        let events = list(&log["events"]);
        let players = [0, 1].map(|seat| text(&events[seat]["player"]).to_owned());
        for (seat, player) in players.iter().enumerate() {
            *points.entry(player.clone()).or_insert(0) +=
                2 * i32::from(events.last().unwrap()["result"]["winner"] == seat);
        }
        *meetings.entry(BTreeSet::from(players)).or_insert(0) += 1;
    }
    assert_eq!(meetings.into_values().collect::<Vec<_>>(), [2; 6]);
    for table in [&ended["standings"], &owner.items(&cup.group.path("/standings")).await] {
        assert_eq!(
            list(table).iter().map(|row| (text(&row["id"]), row["points"].clone())).collect::<Value>(),
            json!(points)
        );
    }
}

use serde_json::{Value, json};

use crate::support::league::{Group, attempts, battleship, column, gallows, list, pick, rated, text, with};
use crate::support::{App, FLEET, Match, WAIT, eventually};

const COUNTS: [&str; 6] = ["points", "games", "wins", "draws", "losses", "violations"];

/// The counts by name.
async fn table(group: &Group, query: &str) -> Value {
    let rows = group.owner.items(&group.path(&format!("/standings{query}"))).await;
    let key = |row: &Value| (-row["points"].as_i64().unwrap(), text(&row["id"]).to_owned());
    assert!(list(&rows).is_sorted_by_key(key), "{rows}");
    list(&rows).iter().map(|row| (text(&row["username"]), pick(row, &COUNTS))).collect()
}

#[tokio::test]
async fn members_join_by_the_owners_code_and_only_they_play() {
    let app = App::start().await;
    let (owner, alice, bob) = (app.player("owner").await, app.player("alice").await, app.player("bob").await);
    let group = Group::found(&owner, std::slice::from_ref(&alice)).await;
    assert_eq!(owner.get(&group.path("")).await.ok()["invite_code"], group.invite_code);
    for reader in [&alice, &app.anonymous()] {
        assert_eq!(pick(&reader.get(&group.path("")).await.ok(), &["name", "invite_code"]), json!(["Клас 7Б", null]));
    }
    for (player, groups) in [(&owner, json!([group.id])), (&alice, json!([group.id])), (&bob, json!([]))] {
        assert_eq!(column(&player.items("/v1/me/groups").await, "id"), groups);
    }

    let in_group = |more: Value| with(json!({"kind": "battleship", "group": group.id}), more);
    let open = Match::of(&alice.post("/v1/games", in_group(json!({}))).await.created()["id"], [&alice, &bob]);
    open.post(1, "join", json!({})).await.refused(403, "forbidden");
    assert_eq!(bob.items("/v1/games?status=open").await, json!([]));
    assert_eq!(column(&bob.items(&format!("/v1/games?status=open&group={}", group.id)).await, "id"), json!([open.id]));
    bob.post("/v1/seeks", in_group(json!({}))).await.refused(403, "forbidden");
    for (caller, more, status, code, cause) in [
        (&bob, json!({}), 403, "forbidden", "bob"),
        (&alice, json!({"opponent": "bob"}), 403, "forbidden", "bob"),
        (&alice, json!({"players": ["alice", "bob"]}), 403, "forbidden", "owner"),
        (&owner, json!({"players": ["alice", "bob"]}), 403, "forbidden", "bob"),
        (&owner, json!({"players": ["alice", "ALICE"]}), 422, "invalid_request", "twice"),
        (&owner, json!({"players": ["alice"]}), 422, "invalid_request", "two"),
        (&owner, json!({"players": ["alice", "nobody"]}), 404, "not_found", "nobody"),
    ] {
        let problem = caller.post("/v1/games", in_group(more)).await.refused(status, code);
        assert!(text(&problem["detail"]).contains(cause), "{problem}");
    }
    bob.post("/v1/games", battleship()).await.created();
    assert_eq!(column(&bob.items(&format!("/v1/games?group={}", group.id)).await, "id"), json!([open.id]));

    alice.post(&group.path("/invite-code"), json!({})).await.refused(403, "forbidden");
    let replaced = owner.post(&group.path("/invite-code"), json!({})).await.ok();
    bob.post(&group.path("/join"), json!({"invite_code": group.invite_code})).await.refused(403, "forbidden");
    for _ in 0..2 {
        bob.post(&group.path("/join"), json!({"invite_code": replaced["invite_code"]})).await.ok();
    }
    open.post(1, "join", json!({})).await.ok();
    assert_eq!(list(&app.anonymous().paged(&group.path("/members"), 1).await).len(), 2);

    bob.delete(&group.path("/members/alice")).await.refused(403, "forbidden");
    bob.delete(&group.path("/members/bob")).await.expect(204);
    owner.delete(&group.path("/members/alice")).await.expect(204);
    assert_eq!(owner.items(&group.path("/members")).await, json!([]));
    owner.post("/v1/groups", json!({"name": " "})).await.refused(422, "invalid_request");
    owner.get(&format!("/v1/groups/{}/standings", open.id)).await.refused(404, "not_found");
}

#[tokio::test]
async fn standings_count_wins_draws_and_voids_by_kind_and_span_and_come_as_csv() {
    let app = App::start().await;
    let members = [app.player("Олена").await, app.player("-bob").await, app.player("carol").await];
    let ([olena, bob, carol], outsider) = (&members, app.player("outsider").await);
    let group = Group::found(&outsider, &members).await;
    Match::between([&outsider, carol], rated(battleship())).await.give_to(0).await;
    group.pair([olena, bob], rated(battleship())).await.give_to(0).await;
    let drawn = Match::between([olena, carol], with(attempts(), json!({"group": group.id}))).await;
    drawn.draw().await;
    group.pair([bob, carol], gallows()).await.void().await;
    group.pair([bob, olena], gallows()).await.begin().await;

    let all = json!({"Олена": [3, 2, 1, 1, 0, 0], "carol": [1, 2, 0, 1, 1, 1], "-bob": [0, 2, 0, 0, 2, 1]});
    assert_eq!(table(&group, "").await, all);
    let at_sea = json!({"Олена": [2, 1, 1, 0, 0, 0], "carol": [0, 0, 0, 0, 0, 0], "-bob": [0, 1, 0, 0, 1, 0]});
    let later = json!({"Олена": [1, 1, 0, 1, 0, 0], "carol": [1, 2, 0, 1, 1, 1], "-bob": [0, 1, 0, 0, 1, 1]});
    let turn_of_season = drawn.view(0).await["ended_at"].take();
    assert_eq!(table(&group, "?kind=battleship").await, at_sea);
    assert_eq!(table(&group, &format!("?until={}", text(&turn_of_season))).await, at_sea);
    assert_eq!(table(&group, &format!("?since={}", text(&turn_of_season))).await, later);
    assert_eq!(column(&app.anonymous().paged(&group.path("/standings"), 1).await, "rank"), json!([1, 2, 3]));

    let csv = format!(
        "\u{FEFF}rank,id,username,{},display_name,place\r\n1,{},Олена,3,2,1,1,0,0,,1\r\n2,{},carol,1,2,0,1,1,1,,2\r\n3,{},'-bob,0,2,0,0,2,1,,3\r\n",
        COUNTS.join(","),
        olena.id(),
        carol.id(),
        bob.id()
    );
    assert_eq!(app.anonymous().get(&group.path("/standings.csv")).await.text(), csv);
    outsider.delete(&group.path("/members/ОЛЕНА")).await.expect(204);
    assert_eq!(table(&group, "").await, all, "a former member keeps the row");
    olena.post(&group.path("/join"), json!({"invite_code": group.invite_code})).await.ok();
    let board = outsider.items(&format!("/v1/leaderboards/battleship?group={}", group.id)).await;
    assert_eq!((column(&board, "rank"), &board[0]["username"]), (json!([1, 2, 3]), &json!("Олена")));
}

#[tokio::test]
async fn an_aborted_game_is_a_forfeit_only_if_the_owner_paired_it() {
    let app = App::start().await;
    let members = [app.player("alice").await, app.player("bob").await];
    let ([alice, bob], group) = (&members, Group::found(&members[0], &members).await);
    let counts = |hers: [u32; 2], his: [u32; 2]| {
        let row = |[wins, losses]: [u32; 2]| [2 * wins, wins + losses, wins, 0, losses, 0];
        json!({"alice": row(hers), "bob": row(his)})
    };
    let quick = |game: Value| with(game, json!({"move_seconds": WAIT}));

    Match::between([alice, bob], with(gallows(), json!({"group": group.id})))
        .await
        .post(0, "abort", json!({}))
        .await
        .ok();
    assert_eq!(table(&group, "").await, counts([0, 0], [0, 0]));

    let given_up = group.pair([alice, bob], battleship()).await;
    given_up.put(1, "fleet", json!({"grid": FLEET})).await.ok();
    given_up.post(1, "abort", json!({})).await.ok();
    assert_eq!(table(&group, "").await, counts([1, 0], [0, 1]));

    // The setter owes the word, and both owe a fleet.
    group.pair([bob, alice], quick(gallows())).await;
    group.pair([alice, bob], quick(battleship())).await;
    app.pass(WAIT + 1).await;
    let expected = counts([2, 1], [0, 3]);
    eventually("both time-outs", async || (table(&group, "").await == expected).then_some(())).await;
}

#[tokio::test]
async fn the_open_game_of_a_former_member_cannot_be_joined() {
    let app = App::start().await;
    let members = [app.player("alice").await, app.player("bob").await];
    let group = Group::found(&app.player("owner").await, &members).await;
    let game = members[0].post("/v1/games", with(battleship(), json!({"group": group.id}))).await.created();

    group.owner.delete(&group.path("/members/alice")).await.expect(204);

    let joining = members[1].post(&format!("/v1/games/{}/join", text(&game["id"])), json!({})).await;
    assert!(text(&joining.refused(403, "forbidden")["detail"]).contains("alice is not a member"));
}

#[tokio::test]
async fn those_with_equal_points_share_a_place_across_pages() {
    let app = App::start().await;
    let (group, players) = crate::support::cup::field(&app.player("owner").await, 4).await;
    for winner in [1, 2] {
        group.pair([&players[winner], &players[0]], battleship()).await.give_to(0).await;
    }
    let table = app.anonymous().paged(&group.path("/standings"), 1).await;
    assert_eq!([column(&table, "rank"), column(&table, "place")], [json!([1, 2, 3, 4]), json!([1, 1, 3, 3])]);
}

use std::time::Duration;

use super::*;

fn parse(url: &str) -> Target {
    Target::parse(url).unwrap()
}

#[test]
fn both_forms_name_the_same_target() {
    for url in [
        "postgres://ann:it%27s%20a%2Fb%5C@db.example:6432/games",
        "postgresql://ann:it's a%2Fb\\@db.example:6432/games?sslmode=require&gssencmode=disable\n",
        "postgres:///games?host=db.example&port=6432&user=ann&password=it's%20a/b%5C",
        r"host=db.example port = 6432 user=ann password='it\'s a/b\\' dbname=games",
        r"host=db.example port=6432 user=ann password=it's\ a/b\\ dbname=games options=''",
    ] {
        let target = parse(url);
        assert_eq!(format!("{target} {target:?}"), "db.example:6432/games Target(db.example:6432/games)");
        assert_eq!(target.hosts[0].config.get_user(), Some("ann"));
        assert_eq!(target.hosts[0].config.get_password(), Some(&br"it's a/b\"[..]));
    }
}

#[test]
fn hosts_may_be_several_or_addresses_or_folders() {
    for (url, shown) in [
        ("postgres://ann@one,two:6432", "one:5432,two:6432/ann"),
        ("postgres://ann:p@ss@[::1]:6432/games", "[::1]:6432/games"),
        ("postgres://%2Frun%2Fpg/games", "/run/pg:5432/games"),
        ("hostaddr=127.0.0.1 dbname=games", "127.0.0.1:5432/games"),
    ] {
        assert_eq!(parse(url).to_string(), shown);
    }
}

#[test]
fn another_database_keeps_the_server() {
    assert_eq!(parse("postgres://db:1/games").with_database("other").to_string(), "db:1/other");
}

#[test]
fn the_time_limit_is_five_seconds_unless_the_url_sets_one() {
    let limit = |query| {
        parse(&format!("postgres://db/games{query}")).hosts[0].config.get_connect_timeout().map(Duration::as_secs)
    };
    assert_eq!(["", "?connect_timeout=30", "?connect_timeout=0"].map(limit), [Some(5), Some(30), None]);
}

#[test]
fn a_bad_string_is_explained_without_its_password() {
    for (url, explanation) in [
        ("", "empty"),
        ("mysql://ann:secret@db/games?a=b", "neither"),
        ("postgres://ann:1/secret@db/games", "%2F"),
        ("postgres://ann:secret/games", "port"),
        ("postgres://ann:secret%ff@db/games", "%25"),
        ("postgres://ann:secret@db/games?colour=red", "colour"),
        ("postgres://ann:secret@db/games?sslmode", "key=value"),
        ("host=one,two,three port=1,2 password=secret", "one for each host"),
        ("host=db password='secret", "quote"),
        ("host=db password=my secret", "neither"),
        ("host=db password=secret sslmode=yes", "verify-full"),
        ("host=db password=secret sslmode=require sslrootcert=system", "needs sslmode=verify-full"),
        ("host=db password=secret sslrootcert=/no/such/file", "correct `sslrootcert`"),
        ("host=db password=secret sslrootcert=/dev/null", "no PEM certificate"),
        ("host=db password=secret sslcert=/dev/null", "together"),
    ] {
        let message = Target::parse(url).unwrap_err().to_string();
        assert!(!message.contains("secret"), "{message}");
        assert_one_line(message, &[explanation, "DATABASE_URL"]);
    }
}

#[test]
fn a_standby_is_passed_over_if_the_url_asks_for_a_primary_or_names_several_hosts() {
    use tokio_postgres::config::TargetSessionAttrs::{Any, ReadWrite};
    for (url, wanted) in [
        ("postgres://db/games", Any),
        ("postgres://db/games?target_session_attrs=primary", ReadWrite),
        ("postgres://one,two/games", ReadWrite),
        ("postgres://one,two/games?target_session_attrs=any", Any),
    ] {
        assert!(parse(url).hosts.iter().all(|host| host.config.get_target_session_attrs() == wanted), "{url}");
    }
}

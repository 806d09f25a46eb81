use std::net::TcpListener;
use std::pin::pin;

use diesel_async::{RunQueryDsl, SimpleAsyncConnection};
use futures_util::StreamExt;

use super::server::{ServerCertificate, TlsPostgres};
use super::*;

#[tokio::test]
async fn the_lower_modes_check_no_certificate_and_fall_back_as_in_libpq() {
    let server = TlsPostgres::start(ServerCertificate::Expired).await;
    for (parameters, encrypted) in [
        ("sslmode=disable", false),
        ("sslmode=allow", false),
        ("sslmode=allow user=tls_only", true),
        ("", true),
        ("sslmode=prefer user=no_tls", false),
        ("sslmode=prefer sslrootcert=FILES/stranger.crt", false),
        ("sslmode=require host=127.0.0.1 channel_binding=require", true),
    ] {
        assert_eq!(server.is_encrypted(parameters).await, encrypted, "{parameters}");
    }
    assert_one_line(server.refusal("sslmode=disable user=tls_only").await, &["pg_hba.conf", "sslmode"]);
    assert_one_line(server.refusal("sslmode=require user=no_tls").await, &["pg_hba.conf"]);
    assert_one_line(server.refusal("sslmode=verify-ca sslrootcert=FILES/authority.crt").await, &["expired", "renew"]);
}

#[tokio::test]
async fn verify_ca_checks_the_authority_and_verify_full_the_name_too() {
    let server = TlsPostgres::start(ServerCertificate::Signed).await;
    assert!(server.is_encrypted("sslmode=verify-ca sslrootcert=FILES/authority.crt host=127.0.0.1").await);
    assert!(server.is_encrypted("sslmode=verify-full sslrootcert=FILES/authority.crt").await);
    for host in ["host=127.0.0.1", "host=common.example hostaddr=127.0.0.1"] {
        let refusal = server.refusal(&format!("sslmode=verify-full sslrootcert=FILES/authority.crt {host}")).await;
        assert_one_line(refusal, &["not valid for name", "host name"]);
    }
    for parameters in [
        "sslmode=require sslrootcert=FILES/stranger.crt",
        "sslmode=verify-ca sslrootcert=FILES/stranger.crt",
        "sslmode=verify-full sslrootcert=FILES/stranger.crt",
        "sslrootcert=system",
    ] {
        assert_one_line(server.refusal(parameters).await, &["UnknownIssuer", "set sslrootcert"]);
    }
}

#[tokio::test]
async fn a_self_signed_certificate_can_be_its_own_authority() {
    let server = TlsPostgres::start(ServerCertificate::SelfSigned).await;
    assert!(server.is_encrypted("sslmode=verify-full sslrootcert=FILES/server.crt").await);
    assert_one_line(server.refusal("sslmode=verify-full sslrootcert=FILES/server.crt host=127.0.0.1").await, &["name"]);
    assert_one_line(server.refusal("sslmode=verify-ca sslrootcert=FILES/stranger.crt").await, &["sslrootcert"]);
}

#[tokio::test]
async fn a_client_certificate_signs_in() {
    let server = TlsPostgres::start(ServerCertificate::Signed).await;
    assert!(server.is_encrypted("user=certified sslcert=FILES/client.crt sslkey=FILES/client.key").await);
    assert_one_line(server.refusal("user=certified").await, &["client certificate"]);
    assert_one_line(server.refusal("sslcert=FILES/client.crt sslkey=FILES/server.key").await, &["correct `sslkey`"]);
}

#[tokio::test]
async fn each_refusal_names_its_cause() {
    let server = TlsPostgres::start(ServerCertificate::NoTls).await;
    assert!(!server.is_encrypted("").await);
    assert_one_line(server.refusal("sslmode=require").await, &["does not support TLS", "sslmode"]);
    assert_one_line(server.refusal("dbname=absent").await, &["\"absent\" does not exist", "createdb"]);
    assert_one_line(server.refusal("host=FILES").await, &["cannot reach", "start it"]);
    let wrong_password = server.refusal("password=secret").await;
    assert!(!wrong_password.contains("secret"));
    assert_one_line(wrong_password, &["password authentication failed", "DATABASE_URL"]);
}

#[tokio::test]
async fn the_password_may_come_from_a_file() {
    let server = TlsPostgres::start(ServerCertificate::NoTls).await;
    server.write_file("pgpass", "# a comment\n*:*:*:bob:wrong\nshort\nlocalhost:*:postgres:ann:open\\:sesame\n");
    server.is_encrypted("password='' passfile=FILES/pgpass").await;
    assert_one_line(server.refusal("password='' passfile=FILES/pgpass host=127.0.0.1").await, &["password missing"]);
    assert_one_line(server.refusal("password='' passfile=FILES/absent").await, &["correct `passfile`"]);
}

#[tokio::test]
async fn notifications_arrive() {
    let server = TlsPostgres::start(ServerCertificate::Signed).await;
    let target = server.target("sslmode=require").unwrap();
    let mut listener = target.connect().await.unwrap();
    listener.batch_execute("LISTEN news").await.unwrap();
    target.connect().await.unwrap().batch_execute("NOTIFY news, 'hit'").await.unwrap();
    assert_eq!(pin!(listener.notifications()).next().await.unwrap().unwrap().payload, "hit");
}

#[tokio::test]
async fn a_closed_port_is_reported() {
    // The local end of a connection holds its port without listening on it.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let holder = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let address = holder.local_addr().unwrap().to_string();
    let target = Target::parse(&format!("postgres://ann@{address}/games")).unwrap();
    assert_one_line(target.connect().await.err().unwrap(), &[&address, "refused", "start it"]);
}

#[tokio::test]
async fn a_server_that_never_answers_is_given_up_on() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let target = Target::parse(&format!("postgres://ann@{}?connect_timeout=1", silent.local_addr().unwrap())).unwrap();
    assert_one_line(target.connect().await.err().unwrap(), &["did not answer in 1 s", "connect_timeout"]);
}

#[tokio::test]
async fn the_environment_sets_the_tls_mode_and_authority_unless_the_url_does() {
    let server = TlsPostgres::start(ServerCertificate::Signed).await;
    let connect = async |parameters: &str, root: &str| {
        let variable = |name: &str| match name {
            "PGSSLMODE" => Some("verify-full".to_owned()),
            "PGSSLROOTCERT" => Some(server.with_files(root)),
            _ => None,
        };
        Target::parse_with(&server.url(parameters), variable).unwrap().connect().await.map(drop)
    };
    connect("", "FILES/authority.crt").await.unwrap();
    assert_one_line(connect("", "FILES/stranger.crt").await.unwrap_err(), &["UnknownIssuer"]);
    assert_one_line(connect("host=127.0.0.1", "FILES/authority.crt").await.unwrap_err(), &["not valid for name"]);
    connect("sslmode=disable", "FILES/stranger.crt").await.unwrap();
}

#[tokio::test]
async fn each_host_has_its_own_time_limit_and_its_own_line_in_the_password_file() {
    let server = TlsPostgres::start(ServerCertificate::NoTls).await;
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let ports = format!("{},{}", silent.local_addr().unwrap().port(), server.port);
    server.write_file("pgpass", "127.0.0.1:*:*:ann:wrong\nlocalhost:*:*:ann:open\\:sesame\n");
    let hosts = format!("host=127.0.0.1,localhost port={ports} connect_timeout=3 target_session_attrs=primary");
    assert!(!server.is_encrypted(&format!("{hosts} password='' passfile=FILES/pgpass")).await);
    assert_one_line(server.refusal(&format!("{hosts} password=no")).await, &["did not answer", "authentication"]);
}

#[tokio::test]
async fn weak_settings_are_raised_and_strong_ones_kept() {
    let server = TlsPostgres::start(ServerCertificate::NoTls).await;
    for (given, commit) in [("off", "on"), ("local", "local"), ("remote_apply", "remote_apply")] {
        let options = format!("options='-c synchronous_commit={given} -c default_transaction_isolation=serializable'");
        let direct = server.target(&options).unwrap();
        for target in [direct.clone().through_pooler(), direct] {
            let settings = "current_setting('synchronous_commit') || ', ' || current_setting('transaction_isolation')";
            let query = diesel::select(diesel::dsl::sql::<diesel::sql_types::Text>(settings));
            let found: String = query.get_result(&mut target.connect().await.unwrap()).await.unwrap();
            assert_eq!(found, format!("{commit}, read committed"));
        }
    }
}

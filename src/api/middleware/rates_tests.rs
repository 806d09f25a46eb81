//! The limits that are too high, or too brief, to reach over HTTP in a test.

use std::time::Instant;

use actix_web::test::TestRequest;

use uuid::Uuid;

use super::*;
use crate::base::Code;

/// Asks until it is refused, and checks that this came after the burst and before the rate allowed more.
fn assert_limit(per_second: u128, burst: u128, mut ask: impl FnMut() -> Result<(), Refusal>) {
    let started = Instant::now();
    let passed = (0..10 * burst).take_while(|_| ask().is_ok()).count() as u128;
    let most = burst + 1 + per_second * (started.elapsed().as_millis() + 1) / 1000;
    assert!((burst..=most).contains(&passed) && passed < 10 * burst, "{passed} passed");
}

#[test]
fn accounts_and_addresses_each_have_a_rate() {
    let (rates, request) = (Rates::new(true, Vec::new()), TestRequest::default().to_srv_request());
    let ask = |key| rates.check_rates(&request, RateClass::General, key, None);

    for number in [1, 2] {
        assert_limit(300, 10_000, || ask(Key::Account(AccountId(Uuid::from_u128(number)))));
        assert_limit(100, 1000, || ask(Key::Address(Ipv4Addr::new(192, 0, 2, number as u8).into())));
    }
}

#[test]
fn more_managed_players_do_not_give_their_owner_more_than_ten_accounts_have() {
    let (rates, request) = (Rates::new(true, Vec::new()), TestRequest::default().to_srv_request());

    assert_limit(100, 1000, || {
        rates.check_rates(
            &request,
            RateClass::Audit,
            Key::Account(AccountId(Uuid::new_v4())),
            Some(AccountId(Uuid::nil())),
        )
    });
}

#[test]
fn an_export_keeps_its_slot_until_it_is_dropped() {
    let (rates, request) = (Rates::new(true, Vec::new()), TestRequest::default().to_srv_request());
    let export = || rates.admit(&request, RateClass::Export, None);

    let mut running: Vec<Held> = (0..16).map(|_| export().unwrap()).collect();

    assert_eq!(export().err().map(|refusal| refusal.code), Some(Code::RateLimited));
    running.pop();
    assert!(export().is_ok());
}

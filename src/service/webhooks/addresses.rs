//! Where a webhook may be sent. Anyone can name a URL, so it must not lead into the server's own network.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::{Arc, LazyLock};

use ipnet::IpNet;

/// The blocks that IANA's registries of special-purpose addresses call not globally reachable, with multicast, the
/// tunnels that embed another address, and the one address at which Azure serves its own machines.
const SPECIAL: &str = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 168.63.129.16/32 169.254.0.0/16 172.16.0.0/12 \
    192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3 \
    2001::/23 2001:db8::/32 2002::/16 3fff::/20";

#[derive(Clone)]
pub struct AddressRule {
    /// The networks that the operator allows too.
    pub listed: Arc<[IpNet]>,
    pub is_https: bool,
}

impl AddressRule {
    pub fn allows(&self, address: IpAddr) -> bool {
        let address = address.to_canonical();
        self.listed.iter().any(|network| network.contains(&address)) || (self.is_https && is_public(address))
    }
}

fn is_public(address: IpAddr) -> bool {
    static BLOCKS: LazyLock<Vec<IpNet>> = LazyLock::new(|| SPECIAL.split(' ').flat_map(str::parse).collect());
    match address {
        // A machine with IPv6 alone reaches IPv4 addresses through this prefix.
        IpAddr::V6(v6) if v6.segments()[..6] == [0x64, 0xff9b, 0, 0, 0, 0] => {
            is_public(Ipv4Addr::from_bits(v6.to_bits() as u32).into())
        }
        // Only 2000::/3 is given out for global use.
        IpAddr::V6(v6) if v6.segments()[0] >> 13 != 1 => false,
        _ => !BLOCKS.iter().any(|block| block.contains(&address)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rule(listed: &str, is_https: bool) -> AddressRule {
        AddressRule { listed: listed.split_whitespace().map(|network| network.parse().unwrap()).collect(), is_https }
    }

    #[test]
    fn only_https_may_go_to_public_addresses_and_nothing_to_others() {
        assert!(SPECIAL.split(' ').all(|block| block.parse::<IpNet>().is_ok()));
        let public =
            "1.1.1.1 100.63.255.255 100.128.0.0 172.32.0.1 223.255.255.1 2606:4700::1 ::ffff:8.8.8.8 64:ff9b::808:808";
        let others = "0.0.0.0 10.1.2.3 100.100.100.200 127.0.0.2 169.254.169.254 172.31.0.1 192.168.0.1 198.19.0.1 224.0.0.1 \
            255.255.255.255 :: ::1 ::127.0.0.1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2001::1 \
            2001:db8::1 2002:7f00:1:: fc00::1 fd00:ec2::254 fe80::1 ff02::1";
        for (addresses, is_allowed) in [(public, true), (others, false)] {
            for address in addresses.split(' ').map(|address| address.parse().unwrap()) {
                assert_eq!(
                    (rule("", true).allows(address), rule("", false).allows(address)),
                    (is_allowed, false),
                    "{address}"
                );
            }
        }
    }

    proptest::proptest! {
        #[test]
        fn a_listed_network_is_allowed_however_its_address_is_written(bits: u32, is_https: bool) {
            let (address, rule) = (Ipv4Addr::from_bits(bits), rule("10.0.0.0/7", is_https));
            assert_eq!(rule.allows(address.into()), rule.allows(address.to_ipv6_mapped().into()));
            assert!(rule.allows(Ipv4Addr::from_bits(10 << 24 | bits >> 8).into()));
        }
    }
}

import pytest

from normnorm.server.addresses import default_routes, network_addresses, ranked

LINUX = """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
tun0 00000000 0100080A 0003 0 0 50 00000000 0 0 0
wlan0 00000000 010A14AC 0003 0 0 600 00000000 0 0 0
eth0 00000000 0100A8C0 0003 0 0 0 00000080 0 0 0
vboxnet0 0038A8C0 00000000 0001 0 0 0 00FFFFFF 0 0 0
"""
MACOS = """Routing tables

Internet:
Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            172.20.10.1        UGScg                 en0
192.168.56         link#20            UC               vboxnet0      !

Internet6:
default            fe80::%en5         UGcIg                 en5
"""
WINDOWS = """Active Routes:
Network Destination        Netmask          Gateway       Interface  Metric
          0.0.0.0          0.0.0.0      192.168.0.1      192.168.0.7    281
          0.0.0.0          0.0.0.0      172.20.10.1      172.20.10.3     35
     192.168.56.0    255.255.255.0         On-link      192.168.56.1    281
Persistent Routes:
          0.0.0.0          0.0.0.0      192.168.0.1  Default
"""


@pytest.mark.parametrize(
    ("table", "names"),
    [
        (LINUX, ["tun0", "vboxnet0", "eth0", "wlan0"]),
        (MACOS, ["utun4", "vboxnet0", "en5", "en0"]),
        (WINDOWS, ["Campus VPN", "Ethernet 2", "Ethernet", "Wi-Fi"]),
    ],
    ids=["Linux", "macOS", "Windows"],
)
def test_the_default_routes_interface_comes_first_and_a_vpn_last(table, names):
    interfaces = list(zip(names, ["10.8.0.2", "192.168.56.1", "192.168.0.7", "172.20.10.3"], strict=True))
    assert ranked(interfaces, default_routes(table)) == ["172.20.10.3", "192.168.0.7", "192.168.56.1", "10.8.0.2"]


def test_with_no_default_route_a_real_interface_comes_before_a_virtual_one():
    assert ranked([("docker0", "172.17.0.1"), ("wlan0", "10.42.0.1")], []) == ["10.42.0.1", "172.17.0.1"]


@pytest.mark.parametrize(("given", "expected"), [("", []), ("stats.example", ["stats.example"])])
def test_a_container_gives_only_the_address_that_it_is_told(monkeypatch, given, expected):
    monkeypatch.setenv("NORMNORM_ADDRESS", given)
    assert network_addresses() == expected

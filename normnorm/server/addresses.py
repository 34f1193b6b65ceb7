"""The addresses at which phones can reach this computer. Finding them sends nothing."""

import ipaddress
import os
import re
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
from starlette.requests import Request

# A VPN often takes the default route, though no phone in the room is on it.
TUNNEL = re.compile(r"^(u?tun|wg|ppp|ipsec|cscotun|gpd|tailscale|zt)|vpn|wireguard", re.IGNORECASE)
VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|virbr|vbox|vmnet|tap)|virtual|vmware", re.IGNORECASE)


def network_addresses() -> list[str]:
    """The likeliest first. A container cannot see its host's, so there NORMNORM_ADDRESS gives it, or is empty."""
    if "NORMNORM_ADDRESS" in os.environ:
        return os.environ["NORMNORM_ADDRESS"].split()
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name, ipaddress.ip_address(address.address))
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in up and address.family == socket.AF_INET
    ]
    usable = [(name, str(address)) for name, address in found if not (address.is_loopback or address.is_link_local)]
    return ranked(usable, default_routes(_routing_table()))


def ranked(interfaces: list[tuple[str, str]], routes: list[list[str]]) -> list[str]:
    def rank(interface: tuple[str, str]) -> tuple[bool, int, bool]:
        name, address = interface
        route = next((place for place, words in enumerate(routes) if name in words or address in words), len(routes))
        return bool(TUNNEL.search(name)), route, bool(VIRTUAL.search(name))

    return [address for _, address in sorted(interfaces, key=rank)]


def default_routes(table: str) -> list[list[str]]:
    """The words of each default route, the best first. They name its interface, or on Windows its address."""
    rows = [line.split() for line in table.splitlines()]
    linux = [row for row in rows if row[1:2] == row[7:8] == ["00000000"]]
    macos = [row for row in rows if row[:1] == ["default"] and "." in row[1]]
    windows = [row for row in rows if row[:2] == ["0.0.0.0", "0.0.0.0"] and row[-1].isdecimal()]
    return linux + macos + sorted(windows, key=lambda row: int(row[-1]))


def _routing_table() -> str:
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text()
        return subprocess.check_output(["netstat", "-rn"], text=True, errors="replace", timeout=5)
    return ""


def hosts_for_phones(request: Request) -> list[str]:
    """Each as address:port. Only a browser on this very computer is told: any other has an address that works."""
    address, port = request.scope["server"]
    direct = request.headers.get("host") in [f"{name}:{port}" for name in (address, "localhost", "0.0.0.0")]
    if not (direct and request.client and request.client.host == address):
        return []
    listening = [each.laddr for each in psutil.Process().net_connections() if each.status == psutil.CONN_LISTEN]
    if not any(bound.port == port and ipaddress.ip_address(bound.ip).is_unspecified for bound in listening):
        return []
    return [f"{name}:{port}" for name in network_addresses()]

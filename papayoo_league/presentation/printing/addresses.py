"""The address by which phones reach this computer, and QR codes of addresses."""

import re
import socket
import sys
from dataclasses import dataclass
from enum import IntEnum
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
import segno

USUAL_PORT = 8250

LOCAL_DOMAINS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal")

# Linux and macOS give an adapter's short name. Windows gives its maker's description.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vnic|lx[cd]|incus|podman|cni|bridge|u?tun|tap|wg|ppp|ipsec|zt|feth)"
    r"|vbox|virtual|vmnet|vmware|parallels|hyper-v|loopback|bluetooth|vpn|\btap\b|tunnel|wintun"
    r"|wireguard|tailscale|zerotier|hamachi|nordlynx|anyconnect|fortinet|pangp|juniper"
)
_WIFI = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11")
# The address that each system takes when it shares its connection, and the adapter that has it.
_OWN_HOTSPOTS = {
    "192.168.137.1": re.compile(r"wi-fi direct|hosted network"),
    "192.168.2.1": re.compile(r"^bridge"),
    "10.42.0.1": re.compile(r"^wl|^ap"),
}


class Kind(IntEnum):
    """What a network is to this computer, in the order in which phones are likely to be on it."""

    OWN_HOTSPOT = 0
    WIFI = 1
    OTHER = 2
    OUT_OF_REACH = 3
    """A VPN's, a virtual machine's or a container's, or one that is unplugged."""


@dataclass(frozen=True)
class Network:
    """This computer's `address` on a network, and the name that the system shows for it."""

    address: str
    name: str
    kind: Kind


def networks() -> list[Network]:
    """This computer's networks, the likeliest first. The system lists them: nothing is sent."""
    found = [
        Network(one.ip, one.nice_name, _kind(adapter.nice_name.lower(), one.ip))
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if isinstance(one.ip, str)
        if not (is_loopback(one.ip) or IPv4Address(one.ip).is_link_local)
    ]
    return sorted(found, key=_rank)


def on_local_network() -> list[str]:
    return [network.address for network in networks()]


def _kind(adapter: str, address: str) -> Kind:
    if _is_unplugged(address):
        return Kind.OUT_OF_REACH
    if address in _OWN_HOTSPOTS and _OWN_HOTSPOTS[address].search(adapter):
        return Kind.OWN_HOTSPOT
    if _VIRTUAL.search(adapter):
        return Kind.OUT_OF_REACH
    return Kind.WIFI if _WIFI.search(adapter) else Kind.OTHER


def _is_unplugged(address: str) -> bool:
    """Windows goes on listing such an adapter's address, but lets no socket take it."""
    if sys.platform == "win32":
        with socket.socket() as trial:
            try:
                trial.bind((address, 0))
            except OSError:
                return True
    return False


def _rank(network: Network) -> tuple[int, ...]:
    ip = IPv4Address(network.address)
    # A router keeps .1 for itself, so a network where this computer has it is of its own making.
    return network.kind, ip.packed[3] == 1, not ip.is_private, ip.packed[0] != 192


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"


def is_local(url: str) -> bool:
    """Whether this address leads nowhere from outside the network that it is on."""
    host = urlsplit(url).hostname or ""
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(LOCAL_DOMAINS)


def qr_image(url: str) -> str:
    """A data URI. It is black on white in any theme, as cameras need."""
    return segno.make_qr(url, error="m").svg_data_uri(light="#fff", omitsize=True)


def qr_lines(url: str) -> list[str]:
    """For a terminal, in half blocks that are to be shown black on white."""
    rows = [list(row) for row in segno.make_qr(url).matrix_iter(border=3)]
    rows += [[0] * len(rows)] * (len(rows) % 2)
    return [
        "".join(" ▀▄█"[upper + 2 * lower] for upper, lower in zip(above, below, strict=True))
        for above, below in zip(rows[::2], rows[1::2], strict=True)
    ]

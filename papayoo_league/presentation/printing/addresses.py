"""The address by which phones reach this computer, and QR codes of addresses."""

from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
import segno

USUAL_PORT = 8250

# Containers, virtual machines and VPNs have addresses too, which no phone in the room can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "virtual", "vmnet", "vmware", "tun", "wg")
_LOCAL_DOMAINS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal")


def on_local_network() -> list[str]:
    """This computer's addresses, the likeliest first. The system lists them: nothing is sent."""
    found = [
        (any(word in adapter.nice_name.lower() for word in _VIRTUAL), IPv4Address(one.ip))
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if isinstance(one.ip, str)
    ]
    found.sort(key=lambda one: (one[0], not one[1].is_private, one[1].packed[0] != 192))
    return [str(ip) for _virtual, ip in found if not (ip.is_loopback or ip.is_link_local)]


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
        return "." not in host or host.endswith(_LOCAL_DOMAINS)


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

"""Binds the listening sockets, prints their URLs, and runs the event loop until a termination signal."""

import asyncio
import logging
import signal
import sys
from functools import cache
from ipaddress import ip_address

import ifaddr
from aiohttp import web

from wordarcade.gc_tuning import end_server_startup
from wordarcade.i18n import gettext
from wordarcade.server.proactor import retry_failed_accepts
from wordarcade.server.process import raise_file_limit

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

SHUTDOWN_TIMEOUT_SECONDS = 5  # for running jobs; longer than the database's own timeouts
KEEPALIVE_TIMEOUT_SECONDS = 95
ANY_IPV4, ANY_IPV6 = WILDCARD_HOSTS = "0.0.0.0", "::"
LISTEN_BACKLOG = 2048


def run_server(app: web.Application, host: str, port: int, description: str) -> None:
    """Serve until SIGTERM or SIGINT. The handlers stay installed, so a repeated signal cannot abort the final sync."""

    async def serve_until_signal() -> None:
        loop, stop_event = asyncio.get_running_loop(), asyncio.Event()
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop_event.set))
        retry_failed_accepts(loop)
        runner = web.AppRunner(
            app, access_log=None, keepalive_timeout=KEEPALIVE_TIMEOUT_SECONDS, shutdown_timeout=SHUTDOWN_TIMEOUT_SECONDS
        )
        await runner.setup()
        try:
            await web.TCPSite(runner, host, port, backlog=LISTEN_BACKLOG).start()
            bound_port = runner.addresses[0][1]
            if host == ANY_IPV6:  # asyncio sets IPV6_V6ONLY, so IPv4 needs a second socket
                await web.TCPSite(runner, ANY_IPV4, bound_port, backlog=LISTEN_BACKLOG).start()
            print(format_startup_message(host, bound_port), flush=True)
            logging.getLogger("wordarcade").info("Started %s", description)
            await stop_event.wait()
        finally:
            await runner.cleanup()

    logging.getLogger("aiohttp.server").addFilter(lambda record: "BadHttp" not in repr(record.exc_info))
    raise_file_limit()
    end_server_startup()
    run_loop(serve_until_signal())


def normalize_host(host: str) -> str:
    """Return the canonical form of an IP address, which may be in brackets. A host name is returned unchanged."""
    if host in ("", "0"):
        return ANY_IPV4
    try:
        return str(ip_address(host.removeprefix("[").removesuffix("]")))
    except ValueError:
        return host


def format_startup_message(host: str, port: int) -> str:
    main_url, *other_urls = (f"http://{name}:{port}/" for name in list_reachable_hosts(host))
    return "\n".join(
        [
            gettext("Word Arcade is at {url} (Ctrl-C stops it)", url=main_url),
            *(gettext("On another of this machine's networks it is at {url}", url=url) for url in other_urls),
            gettext("The boards, for a projector, are at {url}", url=main_url + "scores"),
        ]
    )


@cache
def list_reachable_hosts(host: str) -> list[str]:
    """Return the URL hosts of a server that listens on `host`. For a wildcard, those that other machines can use."""
    names = [host]
    if host in WILDCARD_HOSTS:
        ips = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
        addresses = [ip_address(ip) for ip in ips if isinstance(ip, str)]
        if host == ANY_IPV6:
            addresses += [ip_address(ip[0]) for ip in ips if isinstance(ip, tuple)]
        names = [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)] or ["127.0.0.1"]
    return [f"[{name}]" if ":" in name else name for name in names]

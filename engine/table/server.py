"""Listening on a port: for this computer alone, or for its network."""

import errno
import mimetypes
import socket
from ipaddress import ip_address
from pathlib import Path

import ifaddr
import uvicorn

from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.script.os_errors import cause_of
from engine.table.app import application
from engine.table.guard import LOOPBACK
from engine.table.house import House


def lan_addresses() -> list[str]:
    """This computer's, with the kind that a home's router hands out first."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    own = (ip_address(ip) for ip in found if isinstance(ip, str))
    usable = {str(ip) for ip in own if not (ip.is_loopback or ip.is_link_local)}
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip))


class Server:
    """It has its folder and its port once it is made, and answers from `run` on."""

    def __init__(self, folder: Path, port: int, lan: bool) -> None:
        self.house = House(folder)
        try:
            self._socket = _listening("0.0.0.0" if lan else "127.0.0.1", port)
        except BaseException:
            self.house.close()
            raise
        port, others = self._socket.getsockname()[1], lan_addresses() if lan else []
        self.house.addresses = [f"http://{address}:{port}" for address in others]
        self.link = f"http://127.0.0.1:{port}/t/{self.house.links.gm.key}/"
        # Windows may have another type on record, and a browser would then refuse the modules.
        mimetypes.add_type("text/javascript", ".js")
        self._server = uvicorn.Server(
            uvicorn.Config(
                application(self.house, {*LOOPBACK, *others}),
                # The paths of requests hold keys.
                access_log=False,
                log_level="error",
                proxy_headers=False,
                server_header=False,
                ws="none",
                timeout_graceful_shutdown=2,
            )
        )

    def run(self) -> None:
        try:
            self._server.run([self._socket])
        finally:
            self.house.close()

    def stop(self) -> None:
        self._server.should_exit = True


def _listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        cause = msg("It is in use.") if error.errno == errno.EADDRINUSE else cause_of(error)
        message = msg("The table cannot have port {port}. {cause}", port=port, cause=cause)
        raise InputError(message, msg("Choose another with --port.")) from None
    # Its connections inherit this. Without it, each small answer would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener

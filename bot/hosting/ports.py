"""Opening a port to listen on."""

import os
import socket

from bot.config import SetupError

LOOPBACK = "127.0.0.1"


def listen(host: str, port: int, advice: str) -> socket.socket:
    """Port 0 is any free one. `advice` tells the host what to change if it fails."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise SetupError(f"Cannot listen on {host}, port {port} ({reason}). {advice}") from None


def address_of(listener: socket.socket) -> str:
    """For one on loopback."""
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}/"

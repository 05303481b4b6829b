"""Driving a stock Firefox over Marionette, its own remote protocol. Playwright needs a patched build."""

import json
import socket
import subprocess

from tests.support.services import free_port, program, wait_for


class Firefox:
    def __init__(self, profile):
        port = free_port()
        profile.mkdir()
        (profile / "user.js").write_text(f'user_pref("marionette.port", {port});\n', encoding="utf-8")
        command = [program("firefox-esr"), "--headless", "--marionette", "--no-remote", "--profile", profile]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.port, self.stream = port, None

    def connect(self):
        self.stream = wait_for(self._open)
        self._read()
        self.send("WebDriver:NewSession")

    def _open(self):
        try:
            with socket.create_connection(("127.0.0.1", self.port), timeout=120) as connection:
                return connection.makefile("rwb")
        except ConnectionRefusedError:
            return None

    def _read(self):
        """A message is its length in bytes, a colon, and JSON."""
        length = b""
        while (byte := self.stream.read(1)) not in (b":", b""):
            length += byte
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 1, command, parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _type, _id, error, result = self._read()
        assert not error, error
        return result

    def go(self, url):
        self.send("WebDriver:Navigate", url=url)

    def evaluate(self, expression):
        return self.send("WebDriver:ExecuteScript", script=f"return {expression}", args=[])["value"]

    def type(self, keys):
        presses = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        self.send("WebDriver:PerformActions", actions=[{"type": "key", "id": "keys", "actions": presses}])

    def close(self):
        self.process.terminate()
        self.process.wait()
        if self.stream:
            self.stream.close()

"""The editor's side of the Language Server Protocol, for tests and the benchmark."""
import json
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any


class Client:
    def __init__(self, mm: Path, env: Mapping[str, str] | None = None) -> None:
        self.process = subprocess.Popen([mm, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        env=env)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.diagnostics: dict[str, list[Any]] = {}
        self.texts: dict[str, str] = {}
        self.last_id = 0

    def send_bytes(self, body: bytes) -> None:
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def notify(self, method: str, params: Any = None, **more: Any) -> None:
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        self.send_bytes(json.dumps(message).encode())

    def receive(self) -> Any:
        header = self.output.readline()
        assert header.startswith(b"Content-Length: ") and self.output.readline() == b"\r\n", header
        message = json.loads(self.output.read(int(header.split()[1])).decode())
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        return message

    def request(self, method: str, params: Any = None) -> Any:
        """The whole response. Any diagnostics that were due have arrived by then."""
        self.last_id += 1
        self.notify(method, params, id=self.last_id)
        while (message := self.receive()).get("id") != self.last_id:
            pass
        return message

    def start(self, capabilities: Any = None) -> None:
        self.request("initialize", {"capabilities": capabilities or {}})
        self.notify("initialized", {})

    def set_text(self, uri: str, text: str) -> None:
        if uri in self.texts:
            self.notify("textDocument/didChange", {"textDocument": {"uri": uri, "version": 2},
                                                   "contentChanges": [{"text": text}]})
        else:
            self.notify("textDocument/didOpen",
                        {"textDocument": {"uri": uri, "version": 1, "text": text}})
        self.texts[uri] = text

    def ask(self, method: str, uri: str, **params: Any) -> Any:
        return self.request("textDocument/" + method, {"textDocument": {"uri": uri}, **params})

    def stop(self) -> int:
        self.request("shutdown")
        self.notify("exit")
        self.process.communicate()
        return self.process.returncode

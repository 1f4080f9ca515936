"""A small client of the Language Server Protocol, which talks to a server over its standard input and output."""

import json
import subprocess

CAPABILITIES = {
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor"]}}},
    },
}


class Server:
    def __init__(self, command, root):
        self.process = subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.requests = 0
        self.published = {}
        self.request("initialize", {"rootUri": root.as_uri(), "capabilities": CAPABILITIES})
        self.notify("initialized", {})

    def notify(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def request(self, method, params):
        self.requests += 1
        self.notify(method, params, id=self.requests)
        while True:
            message = self.receive()
            if message.get("id") == self.requests and "method" not in message:
                assert "error" not in message, message
                return message["result"]

    def receive(self):
        headers = {}
        while line := self.process.stdout.readline().strip():
            name, value = line.split(b":", 1)
            headers[name] = value
        assert headers, f"the server ended with status {self.process.wait()}"
        message = json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))
        if message.get("method") == "textDocument/publishDiagnostics":
            params = message["params"]
            self.published[params["uri"], params.get("version")] = params["diagnostics"]
        return message

    def stop(self):
        """Returns the server's exit status."""
        self.request("shutdown", None)
        self.notify("exit", None)
        self.process.communicate()
        return self.process.returncode


class Document:
    """An open file. Its edits reach the server, never the disk."""

    def __init__(self, server, path):
        self.server, self.uri, self.version = server, path.as_uri(), 1
        self.text = path.read_bytes().decode()
        server.notify("textDocument/didOpen", {
            "textDocument": {"uri": self.uri, "languageId": path.suffix[1:], "version": 1, "text": self.text}})

    def change(self, text):
        self.text, self.version = text, self.version + 1
        self.server.notify("textDocument/didChange", {
            "textDocument": {"uri": self.uri, "version": self.version}, "contentChanges": [{"text": text}]})

    def diagnostics(self):
        """Waits for those of the latest text."""
        while (self.uri, self.version) not in self.server.published:
            self.server.receive()
        return self.server.published[self.uri, self.version]

    def actions(self, where, diagnostics=()):
        return self.server.request("textDocument/codeAction", {
            "textDocument": {"uri": self.uri}, "range": where, "context": {"diagnostics": list(diagnostics)}})

    def offset(self, position):
        """Right for text that has no character outside the Basic Multilingual Plane."""
        lines = self.text.splitlines(keepends=True)
        return sum(map(len, lines[:position["line"]])) + position["character"]

    def apply(self, action):
        text = self.text
        for edit in sorted(action["edit"]["changes"][self.uri], key=lambda edit: -self.offset(edit["range"]["start"])):
            start, end = (self.offset(edit["range"][side]) for side in ("start", "end"))
            text = text[:start] + edit["newText"] + text[end:]
        self.change(text)

"""A small client of the Language Server Protocol, which talks to a server over its standard input and output."""

import json
import queue
import subprocess
import threading

# Only to end a test that would wait for ever.
PATIENCE = 60

CAPABILITIES = {
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor"]}}},
    },
}


class Server:
    def __init__(self, command, root, capabilities=CAPABILITIES):
        self.process = subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.requests = 0
        self.published, self.latest, self.shown = {}, {}, []
        self.messages = queue.Queue()
        threading.Thread(target=self.read, daemon=True).start()
        self.request("initialize", {"rootUri": root.as_uri(), "capabilities": capabilities})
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

    def read(self):
        with self.process.stdout as stream:
            while header := stream.readline():
                stream.readline()
                self.messages.put(json.loads(stream.read(int(header.split(b":")[1]))))
        self.messages.put(None)

    def receive(self):
        message = self.messages.get(timeout=PATIENCE)
        assert message, f"the server ended with status {self.process.wait()}"
        params = message.get("params")
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[params["uri"], params.get("version")] = self.latest[params["uri"]] = params["diagnostics"]
        elif message.get("method") == "window/showMessage":
            self.shown.append(params["message"])
        return message

    def stop(self):
        """Returns the server's exit status."""
        self.request("shutdown", None)
        self.notify("exit", None)
        self.process.stdin.close()
        return self.process.wait(PATIENCE)


class Document:
    """An open file. Its edits reach the server, never the disk."""

    def __init__(self, server, path, text=None):
        self.server, self.uri, self.version = server, path.as_uri(), 1
        self.text = path.read_bytes().decode() if text is None else text
        server.notify("textDocument/didOpen", {
            "textDocument": {"uri": self.uri, "languageId": path.suffix[1:], "version": 1, "text": self.text}})

    def change(self, text, change=None):
        self.text, self.version = text, self.version + 1
        self.server.notify("textDocument/didChange", {
            "textDocument": {"uri": self.uri, "version": self.version}, "contentChanges": [change or {"text": text}]})

    def replace(self, old, new):
        """Sends only what has changed."""
        start = self.text.index(old)
        where = {"start": self.position(start), "end": self.position(start + len(old))}
        self.change(self.text.replace(old, new, 1), {"range": where, "text": new})

    def close(self):
        self.server.notify("textDocument/didClose", {"textDocument": {"uri": self.uri}})

    def diagnostics(self):
        """Waits until clangd has spoken of the latest text."""
        while (self.uri, self.version) not in self.server.published:
            self.server.receive()
        return self.server.latest[self.uri]

    def findings(self, *checks):
        """Waits until those shown are of just these checks."""
        while True:
            found = [one for one in self.diagnostics() if one.get("code", "").startswith("opencl-")]
            if sorted(one["code"] for one in found) == sorted(f"opencl-{check}" for check in checks):
                return found
            self.server.receive()

    def actions(self, where, diagnostics=()):
        return self.server.request("textDocument/codeAction", {
            "textDocument": {"uri": self.uri}, "range": where, "context": {"diagnostics": list(diagnostics)}})

    def position(self, offset):
        *before, line = self.text[:offset].split("\n")
        return {"line": len(before), "character": len(line.encode("utf-16-le")) // 2}

    def offset(self, position):
        return next(offset for offset in range(len(self.text) + 1) if self.position(offset) == position)

    def apply(self, action):
        text = self.text
        for edit in sorted(action["edit"]["changes"][self.uri], key=lambda edit: -self.offset(edit["range"]["start"])):
            start, end = (self.offset(edit["range"][side]) for side in ("start", "end"))
            text = text[:start] + edit["newText"] + text[end:]
        self.change(text)

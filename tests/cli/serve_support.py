"""A server of the workbench on loopback, and a client that speaks to it as the page does."""
import http.client
import itertools
import json
import signal
import subprocess
import time
import unittest
from pathlib import Path
from urllib.parse import urlsplit

from support import BUILD, IMITAK, TIMEOUT, Case, environment

needs_server = unittest.skipUnless((BUILD / "imitak-serve").exists(), "imitak-serve is not built")

CLASSROOM = ("--listen", "127.0.0.1:0")
ENDLESS = "L X.K=X.J+DT*SIN(X.J)\nN X=1\nC LENGTH=1E15, PRTPER=1E15, PLTPER=1E15\n"
NUMBERS = itertools.count(2)


def wait_until(condition, what="the condition"):
    """Returns the first value of the condition that is true."""
    deadline = time.monotonic() + TIMEOUT / 5
    while not (value := condition()):
        assert time.monotonic() < deadline, f"{what} has not come true"
        time.sleep(0.01)
    return value


class Answer(dict):
    def __init__(self, response):
        self.status, self.headers = response.status, response.headers
        line, _, self.payload = response.read().partition(b"\n")
        self.line = line.decode()
        super().__init__(json.loads(line) if line.startswith(b"{") else {})

    @property
    def errors(self):
        return [message["text"] for message in self["messages"] if message["severity"] == "error"]

    @property
    def everything(self):
        return self.line + self.payload.decode(errors="replace")


class Server:
    def __init__(self, folder, *arguments, temporary, env=None):
        self.temporary = temporary
        self.process = subprocess.Popen([IMITAK, "serve", *map(str, arguments)], cwd=folder, stdin=subprocess.DEVNULL,
                                        stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                                        env=environment(TMPDIR=str(temporary), **(env or {})))
        self.printed = self.url = self.process.stdout.readline().strip()
        assert self.url, self.process.stderr.read()
        if "--url" in arguments:
            self.url = self.process.stdout.readline().strip()
        parts = urlsplit(self.url)
        self.host, self.port, self.path = parts.netloc, parts.port, parts.path

    def stop(self):
        """Returns the exit status, and what the server wrote to standard error."""
        self.process.send_signal(signal.SIGTERM)
        said = self.process.communicate(timeout=TIMEOUT)[1] if self.process.returncode is None else ""
        return self.process.returncode, said

    def workers(self):
        pid = self.process.pid
        return Path(f"/proc/{pid}/task/{pid}/children").read_text().split()

    def running_workers(self):
        states = subprocess.run(["cat", *(f"/proc/{pid}/stat" for pid in self.workers())], capture_output=True, text=True).stdout
        return states.count(") R ")

    def connect(self, client="127.0.0.1"):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT, source_address=(client, 0))

    def send(self, method, path, body=None, headers=None, client="127.0.0.1"):
        """A header that is None is left out. Returns the connection."""
        connection = self.connect(client)
        connection.putrequest(method, path, skip_host=True)
        usual = {"Host": self.host, **({} if body is None else {"Origin": f"http://{self.host}", "Content-Length": len(body)})}
        for name, value in {**usual, **(headers or {})}.items():
            if value is not None:
                connection.putheader(name, value)
        connection.endheaders(body)
        return connection

    def request(self, *arguments, **options):
        return receive(self.send(*arguments, **options))

    def submit(self, task, payload=b"", page=1, channel="run", number=None, headers=None, client="127.0.0.1", **request):
        body = json.dumps({"task": task, **request}).encode() + b"\n" + payload
        return self.send("POST", f"{self.path}job?page={page}&channel={channel}&number={number or next(NUMBERS)}", body, headers, client)

    def submit_model(self, task, text, files=None, model="m.imt", **request):
        """The files are texts or bytes by their names."""
        contents = [each if isinstance(each, bytes) else each.encode() for each in (text, *(files or {}).values())]
        listed = [{"name": name, "size": len(content)} for name, content in zip(files or {}, contents[1:])]
        return self.submit(task, b"".join(contents), model=model, size=len(contents[0]), files=listed, **request)

    def ask(self, *arguments, **request):
        return receive(self.submit(*arguments, **request))

    def ask_model(self, *arguments, **request):
        return receive(self.submit_model(*arguments, **request))


def receive(connection):
    try:
        return Answer(connection.getresponse())
    finally:
        connection.close()


@needs_server
class ServerCase(Case):
    """The server works in the folder "served", and has a temporary folder of its own."""

    def setUp(self):
        super().setUp()
        self.served, self.temporary = self.folder / "served", self.folder / "temporary"
        self.served.mkdir()
        self.temporary.mkdir()

    def serve(self, *arguments, opens_browser=False, **options):
        server = Server(self.served, *arguments, *([] if opens_browser else ["--no-browser"]), temporary=self.temporary, **options)
        self.addCleanup(self.stop, server)
        return server

    def stop(self, server):
        status, said = server.stop()
        self.assertEqual(status, 0, said)
        self.assertNotIn("Sanitizer", said)

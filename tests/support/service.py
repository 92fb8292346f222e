"""The real `tieout` command, run as a user would run it."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import requests

TIEOUT = str(Path(sys.executable).with_name("tieout"))
PATIENCE = 300
"""In seconds. It is there to end a hung test, not to time one."""
# The first run on a machine downloads and converts the models.
FIRST_RUN_SECONDS = 900


def environment(home, **settings):
    """This process's environment, less any of the developer's own settings except where models are kept."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("TIEOUT_", "OPENAI_")) or name == "TIEOUT_MODEL_CACHE"
    }
    return inherited | {f"TIEOUT_{name.upper()}": str(value) for name, value in {"home": home, **settings}.items()}


def eventually(look, what, seconds=PATIENCE):
    """The first true thing that `look` gives."""
    began = time.monotonic()
    while not (found := look()):
        waited = time.monotonic() - began
        assert waited < seconds, f"Gave up waiting for {what}"
        # The looks thin out, since each takes processor time from what it is waiting for.
        time.sleep(min(max(0.05, waited / 10), 0.5))
    return found


class RunningService:
    """`tieout serve` on a free port of loopback."""

    def __init__(self, home, *options, **settings):
        self.home = home
        self.settings = settings
        self._log_file = home / "serve.log"
        with self._log_file.open("wb") as log:
            self.process = subprocess.Popen(
                [TIEOUT, "serve", "--port", "0", *options], env=environment(home, **settings), stdout=log, stderr=log
            )
        try:
            self.link, self.url, self.secret = eventually(self._announced, "the link").group(0, 1, 2)
        except BaseException:
            self.stop()
            raise
        self.api = requests.Session()
        self.api.headers["Authorization"] = f"Bearer {self.secret}"

    @property
    def log(self):
        return self._log_file.read_text()

    @property
    def worker(self):
        """The process id of its latest worker."""
        return int(re.findall(r"Worker started as process (\d+)", self.log)[-1])

    def health(self):
        assert self.process.poll() is None, self.log
        return requests.get(f"{self.url}/healthz", timeout=PATIENCE).json()

    def ask(self, action, **request):
        """The API's final response, however long its job takes."""
        response = self.api.post(f"{self.url}/api/v1/{action}", json=request)
        if response.status_code != 202:
            return response
        job = self.url + response.headers["Location"]
        return eventually(lambda: (again := self.api.get(job)).status_code != 202 and [again], "the job")[0]

    def wait_until_ready(self):
        eventually(lambda: self.health()["ready"], "the models", FIRST_RUN_SECONDS)
        return self

    def stop(self):
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def _announced(self):
        assert self.process.poll() is None, self.log
        return re.search(r"(http://\S+)/\?secret=(\S+)(?=\n)", self.log)


class RunningWorker:
    """`tieout worker`."""

    def __init__(self, home, **settings):
        self._log_file = home / "worker.log"
        with self._log_file.open("wb") as log:
            self.process = subprocess.Popen(
                [TIEOUT, "worker"], env=environment(home, **settings), stdout=log, stderr=log
            )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        self.process.wait(PATIENCE)

    @property
    def log(self):
        return self._log_file.read_text()

    def wait_until_ready(self):
        eventually(
            lambda: "Ready to check" in self.log or self.process.poll() is not None, "the models", FIRST_RUN_SECONDS
        )
        assert self.process.poll() is None, self.log
        return self

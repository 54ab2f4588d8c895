"""`letopis` in a process of its own, forked from one that has done the imports, which would take seconds each time."""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys

from letopis.cli import COMMANDS, main

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        *{target.partition(":")[0] for target in COMMANDS.values()},
        "letopis.cli.worker",
        "litestar.plugins.pydantic",
        "pytest",
    ]
)


def spawn(arguments, env, stdout, stderr, fresh=False):
    """Starts a command, whose output is added to the two files. A `fresh` one is a new interpreter, as a user's is."""
    arguments = list(map(str, arguments))
    if not fresh:
        return _Fork(arguments, env, stdout, stderr)
    with stdout.open("ab") as out, stderr.open("ab") as err:
        return subprocess.Popen([sys.executable, "-m", "letopis", *arguments], env=env, stdout=out, stderr=err)


class _Fork:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, arguments, env, stdout, stderr):
        self.args = arguments
        self._process = _FORKS.Process(target=_run, args=(self.args, env, stdout, stderr))
        self._process.start()
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            self.kill()
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        os.kill(self.pid, number)


def _run(arguments, env, stdout, stderr):
    gc.freeze()
    os.environ.clear()
    os.environ.update(env)
    for stream, file in ((sys.stdout, stdout), (sys.stderr, stderr)):
        os.dup2(os.open(file, os.O_WRONLY | os.O_APPEND | os.O_CREAT), stream.fileno())
    signal.signal(signal.SIGINT, signal.default_int_handler)
    main(arguments, prog_name="letopis")

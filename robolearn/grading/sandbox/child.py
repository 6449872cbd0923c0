"""The process in which a student's code runs. Orders come as pickles; replies go as JSON."""

import json
import linecache
import os
import pickle
import random
import sys
import time
from dataclasses import astuple, dataclass
from types import ModuleType

from robolearn.grading.sandbox.channel import Channel, silence
from robolearn.grading.sandbox.confinement import Confinement
from robolearn.running.failure import Failure
from robolearn.running.guard import Guard
from robolearn.running.runner import Runner

REPLY, TOOL_USE = b"R", b"T"


@dataclass(frozen=True)
class Run:
    """Run one top-level statement. The reply is its failure, or null."""

    source: str
    file: str
    line: int
    seconds: float


@dataclass(frozen=True)
class Choose:
    """Take this name's value as the answer. The reply says whether there is one."""

    name: str


def serve(channel: Channel, confinement: Confinement) -> None:
    silence(0, 1, 2)
    channel.send(json.dumps([os.getpid(), confinement.apply()]).encode())
    random.seed(0)
    vars(time)["sleep"] = lambda seconds: None
    notebook = sys.modules["__main__"] = ModuleType("__main__")
    runner = Runner(None)

    def ask(use: str) -> bytes:
        channel.send(TOOL_USE + use.encode())
        return channel.receive()

    while True:
        match pickle.loads(channel.receive()):
            case Run() as order:
                failure = _run(order, notebook)
                reply = json.dumps(failure and astuple(failure))
            case Choose(name):
                runner = Runner(vars(notebook).get(name))
                reply = json.dumps(name in vars(notebook))
            case request:
                reply = runner.handle(request, ask)
        channel.send(REPLY + reply.encode())


def _run(order: Run, notebook: ModuleType) -> Failure | None:
    text = "\n" * (order.line - 1) + order.source + "\n"
    # Verdicts quote the student's lines, and look for them here.
    linecache.cache[order.file] = (len(text), None, text.splitlines(keepends=True), order.file)
    with Guard(order.seconds, vars(notebook)) as guard:
        return guard.call(
            lambda: exec(compile(text, order.file, "exec", dont_inherit=True), vars(notebook))
        ).failure

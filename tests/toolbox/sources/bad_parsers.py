"""What a parser may do on a bad file. These run in the parser process."""

import os
import threading


def hang(progress):
    threading.Event().wait()


def crash(progress):
    os._exit(1)


def fail(progress):
    raise ValueError("text of the document")

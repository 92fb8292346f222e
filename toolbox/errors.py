"""The one kind of error that is meant for a user to read."""


class TieoutError(Exception):
    """Names the thing, the cause and the next step. Programs branch on `code`, which never changes."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message

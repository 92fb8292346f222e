"""The base of every value that is stored or sent."""

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """Immutable, hashable, and able to go to JSON and back."""

    model_config = ConfigDict(frozen=True)

"""The base of all that is stored as JSON."""

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """A value that is stored as JSON, and checked when it is read back."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

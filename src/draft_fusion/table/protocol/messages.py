"""JSON to and from a client, in a request's body or on a socket."""

from typing import Any, Literal, TypeVar

import orjson
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import to_jsonable_python

from draft_fusion.errors import excerpt
from draft_fusion.locales import Text
from draft_fusion.table.protocol.refusals import Code, RefusedError

Json = dict[str, Any]
Language = Literal["en", "hu"]


class Message(BaseModel):
    """Nothing is coerced. Unknown fields are ignored, so that a newer client can add some."""

    model_config = ConfigDict(strict=True, frozen=True)


M = TypeVar("M", bound=Message)


def encode(content: object) -> bytes:
    """Takes enums, as keys too, dataclasses and whatever else pydantic can write."""
    options = orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY
    return orjson.dumps(content, to_jsonable_python, options)


def encoded(content: object) -> orjson.Fragment:
    """For a part that many messages repeat. It is copied, to let orjson's roomy buffer go."""
    return orjson.Fragment(bytes(memoryview(encode(content))))


def parse(model: type[M], data: str | bytes) -> M:
    try:
        return model.model_validate_json(data)
    except ValidationError as error:
        raise malformed(error.errors()[0]["loc"]) from None


def malformed(place: tuple[int | str, ...]) -> RefusedError:
    if not place:
        return RefusedError(Code.MALFORMED, Text("The message must be a JSON object."))
    field = excerpt(".".join(map(str, place)))
    return RefusedError(
        Code.MALFORMED, Text("The field “{field}” is missing or has a wrong value.", field=field)
    )


def too_large(limit: int) -> RefusedError:
    return RefusedError(Code.TOO_LARGE, Text("That is too large: the limit is {n} bytes.", n=limit))

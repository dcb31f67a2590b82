"""The shapes of the API's answers."""

from datetime import datetime
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field

T = TypeVar("T")


class Problem(BaseModel):
    error: str
    parameter: str | None = Field(description="The parameter or header at fault, if one is.")


class Paged(BaseModel, Generic[T]):
    total: int
    next: str | None = Field(description="The address of the next page.")
    rows: list[T]


class Entity(BaseModel):
    """A row of `ontocrawl export CLASS`. Each slot is a further property."""

    model_config = ConfigDict(extra="allow")

    id: str
    cls: str = Field(alias="class")
    is_a: list[str]
    confidence: float
    changed: str
    pages: list[str] = Field(description="The pages that present it.")
    sources: list[str] = Field(description="All pages that say something of it.")


class Slot(BaseModel):
    type: str = Field(description="A value type, or for a relation the other class.")
    relation: bool
    many: bool
    personal: bool


class Class(BaseModel):
    name: str
    is_a: str | None
    description: str
    slots: dict[str, Slot]


class Statement(BaseModel):
    url: str
    quote: str
    rule: str
    weight: float
    field: str | None = Field(description="The metadata field, if it is not from the text.")


class Candidate(BaseModel):
    value: Any
    won: bool
    judged: bool | None = Field(description="Whether a user confirmed or rejected it.")
    confidence: float = Field(description="Its weight on a scale from 0 to 1.")
    probability: float = Field(description="How likely it is to be right, from 0 to 1.")
    statements: list[Statement]


class Page(BaseModel):
    id: int
    url: str
    title: str | None
    role: str | None
    cls: str | None = Field(alias="class")
    entity: str | None
    outcome: str | None
    reason: str | None


class Message(BaseModel):
    at: datetime
    performative: str
    kind: str
    sender: str
    receiver: str
    content: dict[str, Any]


class SlotChange(BaseModel):
    entity: str
    name: str | None
    url: str
    version: int
    removed: list[Any]
    added: list[Any]
    ticked: bool = Field(description="False if an earlier pointing set the value. It then changes only if it is named.")


class PointingPreview(BaseModel):
    own: SlotChange
    others: list[SlotChange]
    agreeing: int = Field(description="The other pages that have the value already.")
    lacking: int = Field(description="Those that have nothing in that place.")
    corrected: int = Field(description="Those whose value a user gave. They never change.")
    unread: int = Field(description="Those that are beyond the preview.")


class Judgement(BaseModel):
    id: int
    at: datetime
    kind: str
    summary: str

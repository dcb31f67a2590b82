"""The domain language: every key that a domain file may hold. docs/domains.md says what each means."""

from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from ontocrawl.domain.learned import Learned
from ontocrawl.domain.shorthand import Words, one_or_more

#: The version of the language that this release writes.
FORMAT = 1
#: Stands for the host among the slots that identify a thing.
SITE = "site"
#: Stands there for each of the others in a relation that makes a community, such as a co-author.
ASSOCIATE = "associate"


def _choices(value: Any) -> Any:
    is_plain = isinstance(value, list | tuple) and all(isinstance(choice, str | int) for choice in value)
    return dict.fromkeys(value, ()) if is_plain else value


def _groups(value: Any) -> Any:
    return [one_or_more(group) for group in one_or_more(value)]


Groups = Annotated[tuple[tuple[str, ...], ...], BeforeValidator(_groups)]
Weight = Annotated[float, Field(allow_inf_nan=False)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Place = Literal["title", "top", "body", "navigation", "footer", "headline", "heading", "url"]
PageFormat = Literal["html", "text", "pdf", "postscript", "mail", "feed", "xml"]
RoleName = Literal["content", "part", "list", "message", "garbage"]


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True)


class Conditions(Entry):
    """What must hold of a value where it stands. A list of concepts is met by any of them."""

    in_: Annotated[tuple[Place, ...], BeforeValidator(one_or_more)] = Field(default=(), alias="in")
    labelled: Words = ()
    after: Words = ()
    before: Words = ()
    preceded_by: Words = ()
    near: Words = ()
    under: Words = ()
    contains: Words = ()
    not_since: Words = ()
    page_says: Words = ()
    page_named: Words = ()
    page_headed: Words = ()
    links_to: Words = ()
    marked: Words = ()
    beside: Words = ()
    is_: Words = Field(default=(), alias="is")
    pattern: str | None = None
    line: str | None = None
    alone: bool = False
    bold: bool = False
    hidden: bool = False
    in_url: bool = False
    in_title: bool = False
    in_byline: bool = False
    abbreviated: bool = False
    near_subject: bool = False
    one_of_many: bool = False
    repeated: int = Field(default=0, ge=0)


class Adjustment(Conditions):
    unless: Conditions = Conditions()
    says: str = ""
    weight: Weight


class Template(Adjustment):
    weight: Weight = 2.0
    list_under: Words = ()
    metadata: Words = ()
    front_matter: str | None = None
    wrapper: str | None = None
    learned: Learned | None = None
    field: str | None = None


class Check(Entry):
    before: Words = ()
    after: Words = ()
    in_year: Words = ()
    differs_from: Words = ()
    #: How far apart the dates of `before` and `after` may be.
    within_days: Count = 400


class Cards(Entry):
    """How to read a list whose entries have several lines each."""

    choices: dict[str, Words] = {}
    vague: Words = ()
    past: str | None = None
    current: Words = ()
    people: Words = ()
    links: Words = ()
    not_links: Words = ()


class Implied(Entry):
    """The thing that a list stands for where no page presents one."""

    name: str
    owner: dict[str, str] = {}


class Slot(Entry):
    type: str | None = None
    description: str = ""
    same_as: str | None = None
    many: bool = False
    personal: bool = False
    internal: bool = False
    distinct: bool = False
    #: The shipped model finds and weighs its values, with its templates as one sign among others.
    fitted: bool = False
    from_: str | None = Field(default=None, alias="from")
    take: str | None = None
    precision: Literal["day", "month", "year"] | None = None
    otherwise: str | None = None
    postponed_by: str | None = None
    choices: Annotated[dict[str, Words], BeforeValidator(_choices)] = {}
    named_by: str = "name"
    record: dict[str, str] = {}
    inverse: str | None = None
    #: Each is RELATION.SLOT: where the thing has no value, it takes that of a thing that it is related to now.
    inherits: Words = ()
    listed_on: Words = ()
    cut_at: Words = ()
    other_lists: Words = ()
    not_fields: Words = ()
    cards: Cards | None = None
    also_on: Words = ()
    implied: Implied | None = None
    one_page: bool = False
    find: tuple[Template, ...] = ()
    weigh: tuple[Adjustment, ...] = ()
    on_parts: Weight = 0.0
    least: Weight = 1.0
    prefer: Literal["first", "latest", "earliest", "longest", "largest"] = "first"
    completed_by: Words = ()
    goes_with: Words = ()
    abbreviates: Words = ()
    resembles: Words = ()
    check: Check = Check()


class Area(Entry):
    """What a stretch of a page must hold."""

    concepts: Words = ()
    any: Words = ()
    none: Words = ()
    count: dict[str, Count] = {}
    entries: dict[str, Count] = {}
    slots: Words = ()
    lacks: Words = ()
    pattern: str | None = None
    years_apart: int = Field(default=0, ge=0)


class Shape(Entry):
    format: Annotated[tuple[PageFormat, ...], BeforeValidator(one_or_more)] = ()
    front: bool | None = None
    longer_than: int | None = None
    shorter_than: int | None = None
    landscape: bool | None = None
    metadata: Words = ()


class Gives(Entry):
    role: RoleName | None = None
    class_: str | None = Field(default=None, alias="class")


class Case(Entry):
    description: str = ""
    gives: Gives
    weight: Weight = 3.0
    retracts: bool = False
    #: The shipped model says what it adds, up to its weight.
    fitted: bool = False
    restates: bool = False
    page: Shape = Shape()
    url: Area | None = None
    name: Area | None = None
    title: Area | None = None
    headline: Area | None = None
    headings: Area | None = None
    top: Area | None = None
    text: Area | None = None
    menu: Area | None = None
    links: Area | None = None
    slot: dict[str, Area] = {}

    @cached_property
    def needs_slots(self) -> bool:
        areas = (area for _, area in self.areas())
        return bool(self.slot) or any(area.slots or area.lacks or "." in "".join(area.entries) for area in areas)

    def areas(self) -> list[tuple[str, Area]]:
        return [(name, area) for name in AREAS if (area := getattr(self, name))]


AREAS = ("url", "name", "title", "headline", "menu", "headings", "top", "links", "text")


class Calendar(Entry):
    title: Words = ()
    start: str
    end: str | None = None
    #: The slot of the time of day at which an entry of one day starts.
    time: str | None = None
    location: Words = ()
    #: A choice slot. An entry whose choice is `cancelled` or `postponed` is marked as cancelled.
    status: str | None = None
    #: Further entries: a date slot, and the words that name it.
    dates: dict[str, str] = {}


class Community(Entry):
    of: str
    when: str | None = None
    #: The members' slots that stand beside their names. Default: those that inherit, and their relations.
    show: Words = ()


class Class(Entry):
    is_a: str | None = None
    description: str = ""
    same_as: str | None = None
    abstract: bool = False
    default: str | None = None
    single_page: bool = False
    #: A page that lists such things gives one for each of its rows.
    rows: bool = False
    absorbs: Words = ()
    absorbs_lists: Words = ()
    told_apart_by: Groups = ()
    identified_by: Groups = ()
    known_by: Groups = ()
    differs_by: Words = ()
    #: Groups of slots whose values, joined, name a thing in commands. Slots that a class lacks are left out.
    also_called: Groups = (("acronym",), ("acronym", "year"))
    community: Community | None = None
    show: Words = ()
    calendar: Calendar | None = None
    bibtex: dict[str, str] = {}


class Wants(Entry):
    """The recognition rules that an agent sends to the others."""

    anchor: Words = ()
    url: Words = ()
    under: Words = ()
    named_like: Words = ()
    lists: Words = ()
    folders: Words = ()
    parts: Words = ()
    unless: Words = ()


class Agent(Entry):
    cls: str = Field(alias="class")
    description: str = ""
    queries: Words = ()
    via: Words = ()
    wants: Wants = Wants()


class Part(Entry):
    """A stretch of a document, or of the part that it is a field of."""

    select: str | None = None
    start: str | None = None
    stop: str | None = None
    wrapper: str | None = None
    field: str | None = None
    type: str | None = None
    many: bool = False
    required: bool = False
    fields: dict[str, "Part"] = {}
    slot: str | None = None
    leads_to: str | None = None


class Document(Entry):
    """A known kind of page."""

    description: str = ""
    gives: Gives
    url: str | None = None
    has: str | None = None
    says: str | None = None
    parts: dict[str, Part] = {}


class Topic(Entry):
    is_a: str | None = None
    synonyms: Words = ()
    broad: bool = False
    description: str = ""
    same_as: str | None = None


class Spec(Entry):
    """A whole domain: its files and imports, merged."""

    format: int = FORMAT
    classes: dict[str, Class] = {}
    concepts: dict[str, Words] = {}
    slots: dict[str, Slot] = {}
    cases: dict[str, Case] = {}
    agents: dict[str, Agent] = {}
    topics: dict[str, Topic] = {}
    documents: dict[str, Document] = {}
    #: By language, the further synonyms of each concept, as the files in `words/` have them.
    words: dict[str, dict[str, tuple[str, ...]]] = {}
    #: The text of each wrapper file that a template names.
    wrappers: dict[str, str] = {}
    #: The text of each trained page model, those of imported domains first.
    models: tuple[str, ...] = ()
    #: The same for the slot models.
    slot_models: tuple[str, ...] = ()

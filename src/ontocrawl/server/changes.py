"""The changes that a form or a program can ask for."""

from typing import Annotated, Literal

from pydantic import Field

from ontocrawl.agents import Role
from ontocrawl.domain.fields import domain_to_gather
from ontocrawl.domain.loading.files import shipped_domains
from ontocrawl.domain.typed_values import LONGEST_VALUE
from ontocrawl.mediator.judgements import judging
from ontocrawl.mediator.judgements.judging import label
from ontocrawl.server.backend import ClientVisit
from ontocrawl.server.crawls import MOST_PAGES, CrawlOrder
from ontocrawl.server.parameters import Parameters, Words
from ontocrawl.server.refusals import Refusal, blaming
from ontocrawl.store.access.judgements import StoredJudgement

Url = Annotated[str, Field(min_length=1, max_length=8000)]


class Correction(Parameters):
    entity: Words = Field(description="Its id.")
    slot: Words
    value: str = Field("", max_length=LONGEST_VALUE, description="For a relation, the other's id, name or link.")
    right: bool = Field(True, description="True confirms, sets or adds the value. False rejects it.")
    new: bool = Field(False, description="The related thing is none of the stored ones that have a similar name.")

    def carry_out(self, visit: ClientVisit) -> StoredJudgement:
        details = visit.details(self.entity, "entity")
        if self.slot not in details.slots:
            raise Refusal(400, f'{details.entity.cls} has no slot "{self.slot}"', "slot")
        with visit.backend.writing() as database, blaming("value"):
            return judging.correct(database, details.entity.id, self.slot, self.value, self.right, self.new)


class Rejection(Parameters):
    entity: Words = Field(description="The id of what is no thing of its class.")

    def carry_out(self, visit: ClientVisit) -> StoredJudgement:
        with visit.backend.writing() as database, blaming("entity", 404):
            return judging.reject(database, self.entity)


class Merge(Parameters):
    entities: list[Url] = Field(min_length=2, max_length=50, description="Their ids, whole names or links.")
    right: bool = Field(True, description="False says that two entities are different things.")

    def carry_out(self, visit: ClientVisit) -> StoredJudgement:
        with visit.backend.writing() as database, blaming("entities"):
            return (judging.merge if self.right else judging.keep_apart)(database, self.entities)


class Split(Parameters):
    entity: Words = Field(description="Its id.")
    urls: list[Url] = Field([], max_length=500, description="The pages or sites that mean another thing.")
    right: bool = Field(True, description="False, without `urls`, says that the entity is one thing.")

    def carry_out(self, visit: ClientVisit) -> StoredJudgement:
        entity = visit.details(self.entity, "entity").entity
        if bool(self.urls) != self.right:
            reason = "choose the pages that mean another thing" if self.right else "give none when `right` is false"
            raise Refusal(400, reason, "urls")
        with visit.backend.writing() as database, blaming("urls"):
            if not self.right:
                return judging.keep_together(database, entity.id)
            return judging.split(database, entity.id, self.urls)


class Label(Parameters):
    url: Url
    role: Literal["content", "part", "list", "message", "garbage"]
    cls: Words = Field("", alias="class", description="Needed for content, part and list.")

    def carry_out(self, visit: ClientVisit) -> StoredJudgement:
        if not self.cls and self.role not in ("message", "garbage"):
            raise Refusal(400, f"a page with the role {self.role} needs one", "class")
        cls = self.cls and visit.class_named(self.cls, 400)
        with visit.backend.writing() as database, blaming("url"):
            return label(database, self.url, Role(self.role), cls)


class Continuation(Parameters):
    max_pages: int | None = Field(None, ge=1, le=MOST_PAGES, description="A new budget, which counts the pages so far.")

    def carry_out(self, visit: ClientVisit) -> None:
        if not (order := visit.backend.crawls.unfinished(visit.connection)):
            raise Refusal(409, "no crawl of this server's is left unfinished")
        start_crawl(visit, order.model_copy(update=self.model_dump(exclude_none=True)))


def undo(visit: ClientVisit, number: int) -> StoredJudgement:
    with visit.backend.writing() as database, blaming("number", 404):
        return judging.undo(database, number)


def start_crawl(visit: ClientVisit, order: CrawlOrder) -> None:
    if order.domain and order.domain not in shipped_domains():
        raise Refusal(400, f"choose from {', '.join(shipped_domains())}; others need `ontocrawl gather`", "domain")
    has_fields = bool(order.fields.strip() or order.class_name.strip())
    if has_fields:
        with blaming("fields" if order.class_name.strip() else "class_name"):
            domain_to_gather(order.fields, order.class_name, order.domain).compiled()
    if (order.domain or has_fields) and visit.backend.database.meta("domain"):
        ways_on = "serve another --db, or change it with `ontocrawl reread --domain`"
        raise Refusal(400, f"the database has one already; {ways_on}", "domain")
    if order.want and not (order.domain or has_fields):
        with blaming("want"):
            visit.domain.require_class(order.want)
    with visit.backend.turn():
        visit.backend.crawls.start(order)

"""Why a page is not one of the domain's kinds of document."""

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.documents.structure import failed_tests, structure_of


def try_documents(context: PageContext) -> dict[str, list[str]]:
    """The tests that failed, for each kind that the page is not known as."""
    if structure_of(context).kind:
        return {}
    failed = {kind: list(failed_tests(context, document)) for kind, document in context.domain.spec.documents.items()}
    return {kind: failures for kind, failures in failed.items() if failures}

"""A mailbox is one response, but many documents."""

from ontocrawl.fetch.answers import Response


def messages_of(response: Response) -> list[Response] | None:
    """The messages of a mailbox, each with a URL of its own. None for any other document."""
    if response.content_type.startswith("text/html"):
        return None
    from ontocrawl.page import split_documents  # late, since most crawls leave all parsing to their workers

    parts = list(split_documents(response.body, response.content_type))
    if parts and not parts[0][0]:
        return None
    url = response.url.partition("?")[0]
    return [Response(url + suffix, response.fetched_at, body, content_type) for suffix, content_type, body in parts]

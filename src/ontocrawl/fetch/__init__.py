"""Where documents come from: the web, archives, folders, search engines and a browser.

Only the light parts are imported here, since the reading workers need no HTTP client.
"""

from ontocrawl.fetch.answers import Answer, Miss, Response, Visit, Web
from ontocrawl.fetch.canonical import canonical
from ontocrawl.fetch.settings import Settings, SiteSettings

__all__ = ["Answer", "Miss", "Response", "Settings", "SiteSettings", "Visit", "Web", "canonical"]

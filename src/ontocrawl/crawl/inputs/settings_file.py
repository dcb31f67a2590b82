"""Reads the settings file, and reports all of its mistakes at once."""

import math
import os
import re
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args, get_origin

from ontocrawl.crawl.inputs.url_lists import typed_url
from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.fetch import Settings, SiteSettings, canonical
from ontocrawl.sheets import column_name, read_text

_MAY_BE_ZERO = frozenset({"delay", "backoff", "retries", "redirects", "robots_redirects", "gone_after"})
_TRUTHS = {**dict.fromkeys(("true", "yes", "on"), True), **dict.fromkeys(("false", "no", "off"), False)}
_FENCE = re.compile(r"^```.*", re.MULTILINE)
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_TOKEN = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


def load_settings(path: str | os.PathLike[str]) -> Settings:
    from ontocrawl.yaml_files import FileFault, parse_yaml  # late, as most runs have no such file

    try:
        data = parse_yaml(os.fspath(path), _FENCE.sub("", read_text(Path(path))))
    except FileFault as fault:  # its own message may quote a secret
        raise OntocrawlError(f"{path}:{fault.line}: not YAML; {fault.advice}") from None
    reader = _SettingsReader(os.fspath(path))
    values = reader.section(Settings, data, 1)
    if reader.problems:
        raise OntocrawlError("\n".join(reader.problems))
    return Settings(**values)


class _SettingsReader:
    def __init__(self, path: str) -> None:
        self._path = path
        self.problems: list[str] = []

    def section(self, kind: type[Settings | SiteSettings], data: Any, line: int) -> dict[str, Any]:
        """Return the checked values for the fields of a dataclass, and note each mistake."""
        types = {field.name: field.type for field in fields(kind)}
        values: dict[str, Any] = {}
        for key, value, at in self._entries(data, line):
            name = column_name(key)
            if name not in types:
                self._complain(at, f'unknown setting "{key}"; {suggestion(name, types)}')
            elif name == "sites":
                values[name] = self._sites(value, at)
            elif get_origin(types[name]) is dict:
                values[name] = self._secrets(value, at)
            elif value is not None:
                values[name] = self._scalar(name, (get_args(types[name]) or (types[name],))[0], value, at)
        return values

    def _entries(self, data: Any, line: int) -> list[tuple[str, Any, int]]:
        if not isinstance(data, dict):
            if data is not None:
                self._complain(line, 'expected lines of the form "name: value"')
            return []
        lines = getattr(getattr(data, "lc", None), "data", None) or {}
        return [(str(key).strip(), value, lines.get(key, [line - 1])[0] + 1) for key, value in data.items()]

    def _sites(self, data: Any, line: int) -> dict[str, SiteSettings]:
        sites = {}
        for key, value, at in self._entries(data, line):
            site = SiteSettings(**self.section(SiteSettings, value, at))
            url = typed_url(key) or (None if "://" in key else typed_url(f"https://{key}"))
            if prefix := url and canonical(url):
                sites[prefix] = site
                if "://" not in key and prefix.startswith("https:"):  # secrets go in the clear only when asked to
                    sites.setdefault(f"http{prefix[5:]}", SiteSettings(site.delay, site.timeout, site.max_pages))
            else:
                self._complain(at, "a site is a host, or the start of its URLs, such as https://wiki.example/team/")
        return sites

    def _secrets(self, data: Any, line: int) -> dict[str, str]:
        """Return headers or cookies, with environment variables filled in. No message quotes a value."""
        secrets = {}
        for name, value, at in self._entries(data, line):
            if not isinstance(value, str):
                self._complain(at, f"{name} needs a value, in quotation marks")
            elif unset := [variable for variable in _VARIABLE.findall(value) if variable not in os.environ]:
                self._complain(at, f"the environment variable {unset[0]} is not set")
            else:
                secrets[name] = _VARIABLE.sub(lambda found: os.environ[found[1]], value).strip()
                if not (_TOKEN.fullmatch(name) and secrets[name].isprintable()):
                    self._complain(at, "an HTTP header can't hold this name or value")
        return secrets

    def _scalar(self, name: str, kind: Any, value: Any, line: int) -> object:
        text = str(value).strip()
        if kind is str:
            if not (isinstance(value, str) and text.isprintable()):
                self._complain(line, f"{name} takes one line of text")
            return text
        if kind is bool:
            if text.lower() not in _TRUTHS:
                self._complain(line, f"{name} is true or false")
            return _TRUTHS.get(text.lower())
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        in_range = math.isfinite(number) and (number > 0 or (number == 0 and name in _MAY_BE_ZERO))
        if in_range and (kind is float or number.is_integer()):
            return kind(number)
        wanted = "a whole number" if kind is int else "a number, such as 2.5,"
        self._complain(line, f'{name} takes {wanted} {"from" if name in _MAY_BE_ZERO else "above"} 0, not "{text}"')
        return None

    def _complain(self, line: int, problem: str) -> None:
        self.problems.append(f"{self._path}:{line}: {problem}")

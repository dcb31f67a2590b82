"""The street line of a postal address, in the word orders that the world uses."""

import re
from collections.abc import Iterator

from ontocrawl.page import Span

# Kinds of street that follow their name. The second sort are everyday words too, so they need a town after them.
_PLAIN_KINDS = (
    "street|st|avenue|ave|av|road|rd|boulevard|blvd|drive|dr|lane|ln|parkway|pkwy|pky|highway|hwy|freeway|fwy|broadway"
    "|expressway|expy|turnpike|tpke|crescent|cres|terrace|tce|plz|pl|ct|cir|sq|trl|quay|mews|esplanade|pike|wynd"
)
_LOOSE_KINDS = (
    "way|place|court|circle|square|plaza|trail|loop|row|walk|alley|close|parade|pde|gardens|grove|hill|green|gate|park"
    "|wharf|yard|market|mall|center|centre|ctr|crossing|xing|run|pass|path|point|ridge|bypass|causeway|promenade|ter"
    "|circuit|landing|commons|arcade|embankment|strand|broadwalk|boardwalk|cove|rise|vale|concourse|pier|estate|circus"
)
# Kinds that go before the name, with the number first (12 rue Haute) or last (Via Alta 12).
_LEADING_KINDS = (
    "rue|avenue|ave|av|boulevard|boul|blvd|bd|place|pl|quai|chemin|impasse|all[ée]e|cours|route|passage|promenade|via"
    "|viale|vicolo|corso|piazza|piazzale|piazzetta|largo|lungomare|lungotevere|borgo|strada|str|campo|fondamenta|salita"
    "|calle|c/|avenida|avda|paseo|plaza|pza|camino|carretera|ctra|carrer|passeig|pla[çc]a|rambla|ronda|gran v[ií]a"
    "|calzada|carrera|rua|pra[çc]a|travessa|estrada|alameda|ul|ulica|aleja|plac|rynek|n[áa]m[ěe]st[íi]|trg|jalan|jl|soi"
)
_GLUED_KINDS = (
    "stra(?:ß|ss)e|str|weg|gasse|platz|allee|damm|ufer|markt|graben|chaussee|straat|laan|gracht|plein|kade|dijk|singel"
    "|gatan|gata|vägen|torget|gade|vej|veien|torv|plads|katu|stræti|vegur"
)
_PARTED_KINDS = (
    "stra(?:ß|ss)e|str|weg|gasse|platz|allee|ring|damm|ufer|markt|gate|utca|út|tér|körút|cad|caddesi|sok|sokak"
)
_UNITS = (
    "suites?|ste|unit|apt|apartment|floor|fl|flr|level|lvl|room|rm|building|bldg|shop|block|pmb|dept|lot"
    "|mail ?(?:stop|code)"
)

_CAPITAL = r"[^\W\d_a-zß-ÿ]"
_ORDINAL = r"\d{1,3}(?i: ?(?:st|nd|rd|th)|d)\b"
_WORD = rf"(?:{_ORDINAL}|(?:[dlO]['’])?{_CAPITAL}[\w'’-]*\.?(?:{_CAPITAL}\.)*)"
_JOINT = (
    r"(?:(?:of|the|de['’]?|del|della|delle|dei|degli|di|da|das|do|dos|du|des|la|las|le|les|los|el|van|der|den|y|et|&) )"
)
_NAME = rf"{_JOINT}{{0,2}}{_WORD}(?: {_JOINT}{{0,2}}{_WORD}){{0,4}}"
_DIGITS = r"\d{1,6}(?:-?[A-Za-z]\b| 1/2|½| ?(?:bis|ter)\b)?(?: ?[-–/&] ?\d{1,5}[A-Za-z]?\b){0,2}"
_START = r"(?<![\w$£€/+-])(?<!\d[.:])(?!\d{3}-\d{4})"
_NUMBER = rf"{_START}(?:(?:No\.? ?|#)?{_DIGITS}|[NSEW]\d+ ?[NSEW]\d+|(?i:one|two|three|four|five|six|ten))"
_LAST_NUMBER = (
    r"(?:(?i:n[or°º]?\.? ?[°º]? ?|#)?\d{1,4}(?: ?[A-Za-z]\b(?![.'’-]\w))?(?:[-–/]\w{1,4})?(?![\w:%]|[.,]\d)|s/n)"
)
_COMPASS = r"(?:[NS]\.? ?[EW]\b\.?|[NSEW]\b\.?|(?i:(?:north|south)(?:east|west)?|east|west)\b)"
_AFTER_KIND = (
    rf"\b\.?(?: (?:[NS][EW]|[NSEW])\b(?![.'’-])|,? {_COMPASS}(?![\w'’-]| (?!(?i:{_UNITS})\b){_CAPITAL}[a-z]))?"
)
_BOX = r"(?i:(?:g\.?)?p\.? ?[o0]\.? ?(?:box|drawer)|post office box|(?:locked|private) bag|postfach|postbus|apartado)"

UNIT = (
    rf"(?:(?i:{_UNITS})(?:\b[.:]? ?|(?=\d))(?:#|No\.)? ?(?:[A-Z]{{0,2}}-?\d[\w-]*|[A-Z]\b)"
    rf"|# ?[A-Z]?-?\d[\w-]*|# ?[A-Z]\b"
    rf"|(?:{_ORDINAL}|(?i:ground|first|second|third|fourth|fifth|sixth|top|lower)) (?i:floor|flr?\b\.?|level)"
    rf"|\d\d?[º°ª] ?(?i:andar|piso|planta)"
    rf"|{_BOX} ?#? ?\d+)"
)
_SURE = re.compile(
    rf"{_NUMBER} (?:{_COMPASS} )?"
    rf"(?i:(?:(?:state|county|old|u\.?s\.?) )?(?:highway|hwy|route|rte?)|county road|fm|sr|us)"
    rf"\.?[ -]\d+[A-Z]?{_AFTER_KIND}"
    rf"|{_NUMBER} (?:(?:{_WORD}|\d{{1,3}}) {_JOINT}{{0,2}}){{1,4}}?(?i:{_PLAIN_KINDS})\b"
    rf"(?:\.? (?!St\.? [A-Z])(?i:{_PLAIN_KINDS}|extension|ext|place|way)\b| of the Americas| \d{{1,3}}\b(?=,))?"
    rf"{_AFTER_KIND}"
    rf"|{_NUMBER} (?:{_COMPASS} )?(?i:broadway|bowery){_AFTER_KIND}"
    rf"|{_NUMBER},? (?:{_COMPASS} )?(?i:rue|avenue|boulevard|quai|chemin|impasse|calle|camino|paseo|avenida) {_NAME}"
    rf"|(?<![\w-])(?:{_CAPITAL}[\w-]+ )??{_CAPITAL}[\w-]+(?i:{_GLUED_KINDS})\.? ?{_LAST_NUMBER}"
    rf"|(?<!\w){_BOX} ?#? ?\d+"
)
_LIKELY = re.compile(
    rf"{_NUMBER},? (?:{_WORD} {_JOINT}{{0,2}}){{1,4}}(?i:{_PLAIN_KINDS}|{_LOOSE_KINDS})(?: \d{{1,4}}\b)?{_AFTER_KIND}"
    rf"|{_NUMBER},? (?i:{_LEADING_KINDS})\.? {_NAME}"
    rf"|(?<!\w)(?=[A-Z]|ul)(?i:{_LEADING_KINDS})(?:\.? |(?<=/)|\.){_NAME},? {_LAST_NUMBER}"
    rf"|(?<![\w-])(?:{_WORD} ){{1,2}}(?i:{_PARTED_KINDS})\.? {_LAST_NUMBER}"
)
# What passes for a street when it fills the place before a town.
_POSSIBLE = re.compile(
    rf"(?:{_NUMBER},? (?:[^\W\d_]|{_ORDINAL}|\d+ [NSEW])[\w'’.&/ -]{{1,40}}"
    rf"|{_NAME},? {_LAST_NUMBER}|\d+-\d+-\d+ {_NAME}"
    rf"|(?:{_WORD} ){{1,4}}(?i:{_PLAIN_KINDS}|{_LOOSE_KINDS}){_AFTER_KIND}|(?i:{_LEADING_KINDS})\.? {_NAME})$"
)
_UNIT_AFTER = re.compile(rf"(?:[ ,.|•·–-]{{0,3}}\n?{UNIT}){{1,3}}")
_BUILDING = rf"(?:{_WORD} ){{1,3}}(?:House|Building|Court|Towers?|Chambers|Centre)"
_UNIT_BEFORE = re.compile(rf"(?<!\w)(?:(?:(?:{UNIT}|{_BUILDING})[ ,|/–-]{{0,3}}\n?){{1,2}}|(?i:unit|shop|suite) )$")
_STREET_END = re.compile(rf"(?:(?<=\w )|(?<=\. ))(?:(?i:{_PLAIN_KINDS}|way){_AFTER_KIND}|{UNIT})")
_NOT_NAMES = re.compile(r"(?i)\b(?:copyright|reviews?|miles?|minutes?|stars?|rights|am|pm|tel|phone|fax|inc|llc|ltd)\b")
_STRAY_STOP = re.compile(r"[^\W\d]{5}\.$")


def sure_streets(text: str) -> Iterator[Span]:
    """Those that can hardly be anything else."""
    return _spans(_SURE, text)


def likely_streets(text: str) -> Iterator[Span]:
    return _spans(_LIKELY, text)


def street_ending(text: str, start: int, end: int) -> Span | None:
    """Whatever could be a street at the end of a span."""
    match = _POSSIBLE.search(text, start, end)
    return _with_units(text, *match.span()) if match and not _NOT_NAMES.search(match[0]) else None


def end_of_street(text: str, start: int, end: int) -> int:
    """Where the last word that closes a street ends within a span, or else the span's start."""
    return max((match.end() for match in _STREET_END.finditer(text, start, end) if match.end() < end), default=start)


def _spans(pattern: re.Pattern[str], text: str) -> Iterator[Span]:
    return (_with_units(text, *match.span()) for match in pattern.finditer(text) if not _NOT_NAMES.search(match[0]))


def _with_units(text: str, start: int, end: int) -> Span:
    before, after = _UNIT_BEFORE.search(text, max(start - 45, 0), start), _UNIT_AFTER.match(text, end)
    end = after.end() if after else end
    return before.start() if before else start, end - bool(_STRAY_STOP.search(text, max(end - 6, 0), end))

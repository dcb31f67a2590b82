"""Writes made-up works as web pages and bibliographies do. Each list draws one style, and mostly keeps to it."""

from html import escape
from random import Random

from conventions import Conventions
from phrases import BUTTONS, HEADINGS, NOTES, PRESSES, SUBJECTS
from stock import Stock, Work

from ontocrawl.scholarly.citations.tagging.tagger import PROSE

#: A stretch of text with its label. One without a label is markup.
Piece = tuple[str, str | None]

MONTH_NAMES = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "Aug.",
    "Sept.",
    "October",
    "Nov",
    "Dec.",
    "Jun",
    "Oct",
]
CAPTIONS = {"T": ["Title"], "A": ["Authors"], "V": ["Venue", "Journal", "Conference"], "Y": ["Year", "Date"]}
CAPTIONS["S"] = ["Abstract", "TL;DR"]
CLASSES = {"T": ["title", "pub-title", "papertitle"], "A": ["author", "authors"], "V": ["venue", "periodical"]}


class Style(Conventions):
    def entry(self, work: Work) -> list[Piece]:
        pieces: list[Piece] = [("<li><div>", None)]
        if self.number:
            pieces.append((self.number.format(self.random.randint(1, 60)) + " ", "other"))
        if self.badge:
            pieces += self._dressed(self.pick(["b", "span"]), [(self._filled(self.badge, work), "booktitle")])
            pieces.append((self.pick([" ", self.lines]), None))
        writers = {"A": self._authors, "T": self._title, "V": self._venue, "Y": self._year, "S": self._summary}
        for part, following in zip(self.order, self.order[1:] + "/", strict=True):
            if part == "/":
                pieces.append((self.lines, None))
                continue
            stop = self.line_stop if following == "/" else self.stop
            stop = self.pick([".", ".", stop]) if part == "V" and "/" not in self.order else stop
            stop = "" if following == "Y" and stop == "." else stop
            pieces += [(self.pick(CAPTIONS[part]) + ": ", "other")] * self.captioned
            pieces += [*writers[part](work, ":" if part == "A" and self.often(0.05) else stop), (" ", None)]
            if part == "T" and following == "/" and self.buttons_at == "title":
                pieces += self._buttons()
        return pieces + self._extras()

    def _extras(self) -> list[Piece]:
        pieces: list[Piece] = []
        if self.often(0.05 if self.printed else 0.15):
            note = self.pick(["({})", "{}.", "{}"]).format(self.pick(NOTES))
            note = self.pick(["To appear.", "In press.", "Submitted for publication."]) if self.printed else note
            pieces += [(" " if self.printed else self.pick([" ", self.lines]), None)]
            pieces += self._dressed(self.pick(["", "b", "span"]), [(note, "note")])
        if self.buttons_at != "title":
            pieces += [(self.lines if self.buttons_at == "line" and self.buttons else " ", None), *self._buttons()]
        if self.keywords:
            words = [self.pick([self.pick(SUBJECTS), self.pick(self.stock.words)]) for _ in range(self.pick([1, 2, 3]))]
            pieces += [
                (self.lines, None),
                *(p for word in words for p in self._dressed("span", [(word + " ", "other")])),
            ]
        if self.summary:
            pieces += [self.pick([(self.lines, None)] * 6 + [(" Abstract: ", "other"), (" ", None)]), *self._summary()]
        return [*pieces, ("</div></li>", None)]

    def _summary(self, *_: object) -> list[Piece]:
        return [(" ".join(self.random.sample(self.stock.others.sentences, self.pick([1, 1, 2, 3]))), PROSE)]

    def _buttons(self) -> list[Piece]:
        names = self.random.sample(BUTTONS, self.pick([1, 2, 3]) if self.buttons else 0)
        return [p for name in names for p in self._dressed("a", [(self.buttons.format(name) + " ", "other")])]

    def _authors(self, work: Work, stop: str) -> list[Piece]:
        pieces: list[Piece] = [(self.byline, "other")]
        for place, person in enumerate(work.authors):
            last = place == len(work.authors) - 1
            pieces.append(("" if not place else self.last_comma if last else self.comma, "author"))
            name = self._name(*person) + "*" * (not self.printed and self.often(0.05))
            pieces += self._dressed(self.marked if self.often(0.3) else "", [(name, "author")])
        if self.byline.startswith("("):
            pieces.append((")", "author"))
        elif self.often(0.05):
            pieces.append((self.pick([" et al", ", et al", ", and 3 more authors"][: 3 - self.printed]), "author"))
        return [*self._dressed(self.tags["A"], pieces, "A"), (stop * (not name.endswith(".") or stop != "."), "author")]

    def _name(self, given: list[str], family: str) -> str:
        spelled = " ".join(name + "." * (len(name) == 1) for name in given)
        dotted, bare = " ".join(f"{name[0]}." for name in given), "".join(name[0] for name in given)
        return self.name_form.format(given=spelled, family=family, dotted=dotted, bare=bare)

    def _title(self, work: Work, stop: str) -> list[Piece]:
        opening, closing = self.quotes
        stop = "" if work.title.endswith("?") else stop
        ending = self.pick([stop + closing, closing + stop]) if len(stop) == 1 else closing + stop
        return self._dressed(self.tags["T"], [(opening + self.casing(work.title) + ending, "title")], "T")

    def _year(self, work: Work, stop: str) -> list[Piece]:
        form = self.pick(["({})", "({})", "{}"]) if "AY" in self.order else self.pick(["{}", "{}", "March {}"])
        return [(form.format(work.year) + stop, "date")]

    def _venue(self, work: Work, stop: str) -> list[Piece]:
        pick, number = self.pick, self.random.randint
        first, city = number(1, 900), pick(self.stock.cities)
        pages = pick(["pp. ", "pages ", "pp. ", ""]) + f"{first}{pick(['-', '–'])}{first + number(4, 30)}", "pages"
        place = (
            city + pick(["", ", USA", ", Italy", ", CA", ", Canada", ", Japan", ", MA", ", NM", ", NY, USA"]),
            "location",
        )
        press, more = (pick(PRESSES), "publisher"), []
        if work.kind == "meeting":
            nth = pick(["", "", "", f"{number(4, 20)}th ", f"{work.year} ", pick(["Fifth ", "Second ", "Twelfth "])])
            name = self._filled(self.venue_form, work)
            name = self.intro + (name if "{v}" not in self.venue_form else self.proceedings + nth + name)
            named, more = (
                [(name, "booktitle")],
                pick([[pages, place], [pages, place, press], [pages, press], [press, place, pages]]),
            )
            if self.details and self.often(0.15):
                editors = " and ".join(self._name(*person) for person in self.stock.people(2))
                named = [(f"In {editors}{pick([', editors', ' (Eds.)', ', eds.'])}, ", "editor")]
                named.append((name.removeprefix(self.intro), "booktitle"))
        elif work.kind == "journal":
            intro = self.intro * (len(self.intro) > 4 or self.often(0.2))
            named = [(intro + work.venue + pick(["", "", "", f" ({work.acronym})"]) * (not self.printed), "journal")]
            volume = pick(["{}", "{}({})", "{}({})", "vol. {}, no. {}", "Volume {}"]).format(
                number(1, 99), number(1, 12)
            )
            more = [(volume, "volume"), pages]
        elif work.kind == "preprint":
            code = f"{number(10, 29)}0{number(1, 9)}.{number(10000, 19999)}"
            names = [
                "arXiv preprint arXiv:{}",
                "arXiv:{}",
                "arXiv",
                "arXiv preprint",
                "Preprint",
                "bioRxiv",
                "CoRR",
                "Manuscript",
            ]
            named = [(pick(names).format(code), "journal")]
        elif work.kind == "book":
            named, more = [press], [place]
        else:
            code = pick(["TR-{}", "CS-TR-{}", "{}", "No. {}", "UCS-CS-94-{}"]).format(number(10, 999))
            reports = [f"{name} {code}" for name in ("Technical Report", "Technical Report", "Tech. Rep.", "Memo")]
            theses = ["PhD thesis", "Ph.D. Dissertation", "Master's thesis", "Ph.D. Thesis", "M.Sc. Thesis"]
            named = [(pick(theses if work.kind == "thesis" else reports) + ", ", "genre"), (work.venue, "publisher")]
            more = [pick([place, ("", "")])]
        if self.medical and work.kind == "journal":
            issue = (
                f"{work.year}{pick(['', ' Mar', ' Nov 12'])}{pick([';', '; '])}{number(1, 99)}({number(1, 12)}):{first}"
            )
            codes = pick(["", f"doi: 10.{number(1000, 9999)}/s{first}. ", f"PMID: {number(10**7, 10**8)}."])
            dated = [(f" {issue}{pick(['', '-9', '-58'])}. ", "date"), (codes, "other")]
            return [*self._dressed(self.tags["V"], [(work.venue + ".", "journal")], "V"), *dated]
        more = [piece for piece in more if piece[0] and self.often(self.details)]
        if "Y" not in self.order and (self.date_form or self.printed):
            more.append((self._filled(self.date_form or "{y}", work), "date"))
        if not self.printed and self.often(self.details / 4):
            more.append(
                (f"{pick(['doi:', 'DOI: ', 'https://doi.org/'])}10.{number(1000, 9999)}/x{first}.{first}", "other")
            )
        if self.bracketed and len(named) == 1:
            return [*self._dressed(self.tags["V"], [(f"({work.acronym} {work.year})", "booktitle")], "V")]
        pieces = self._dressed(self.tags["V"], named, "V")
        label = named[-1][1]
        for text, next_label in more:
            bare = text[0] == "(" or (label == "booktitle" and next_label == "date" and "{v}" not in self.venue_form)
            comma = "" if bare and self.often(0.7) else self.detail_comma
            comma = "." if next_label == "publisher" and self.often(0.5) else comma
            pieces += [(comma + " ", label if len(comma) < 2 else "other"), (text, label := next_label)]
        return [*pieces, (stop, label)]

    def _filled(self, form: str, work: Work) -> str:
        parts = {"v": work.venue, "a": work.acronym, "y": work.year, "yy": str(work.year)[2:]}
        return form.format(**parts, m=self.pick(MONTH_NAMES), d=self.random.randint(1, 28))

    def _dressed(self, tags: str, pieces: list[Piece], part: str = "") -> list[Piece]:
        if self.printed:
            return pieces
        named = f' class="{self.pick(CLASSES[part])}"' if part and self.named else ""
        for tag in tags.split() or ["span"] * bool(named):
            pieces = [(f"<{tag}{named}>", None), *pieces, (f"</{tag}>", None)]
        return pieces


def web_list(stock: Stock, random: Random, length: int) -> list[Piece]:
    style = Style(stock, random)
    pieces: list[Piece] = []
    if random.random() < 0.4:
        pieces += [("<p>", None), (random.choice(stock.others.sentences), PROSE), ("</p>", None)]
    heading = random.choice(random.choice([HEADINGS, HEADINGS, stock.others.headings]))
    pieces += [("<h2>", None), (heading, "date" if heading.isdigit() else "other"), ("</h2><ul>", None)]
    return pieces + [piece for _ in range(length) for piece in style.entry(stock.work())]


def markup(pieces: list[Piece]) -> str:
    return "".join(escape(text) if label else text for text, label in pieces)

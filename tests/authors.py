"""A small domain of people and their papers, and pages for it."""

from gathering import Gathered

from ontocrawl.store import Database

DOMAIN = """
classes:
  person:
    single_page: true
    identified_by: [[name, email], [name, orcid]]
    known_by: [[name, associate], [name, employer], [name, site], [name]]
    differs_by: [employer, email]
  paper: {single_page: true, community: {of: authors, when: year}}
concepts: {cv: [cv], paper: [paper]}
slots:
  person.name: {type: person_name, find: [{metadata: name}]}
  person.email: {type: email, find: [{metadata: email}]}
  person.orcid: {type: orcid, find: [{weight: 2}]}
  person.employer: {type: organization_name, find: [{metadata: employer}]}
  person.born: {type: date, find: []}
  paper.name: {type: text, find: [{in: title}]}
  paper.year: {type: year, find: [{metadata: year}]}
  paper.authors: {type: person, many: true, find: [{metadata: author}]}
cases:
  cv: {gives: {role: content, class: person}, url: {any: [cv]}}
  paper: {gives: {role: content, class: paper}, url: {any: [paper]}}
"""


def meta(**fields):
    return "".join(f'<meta name="{name}" content="{value}">' for name, value in fields.items())


def cv(name, body="", **fields):
    return f"<title>{name}</title>{meta(name=name, **fields)}<p>{name} {body} {' '.join(fields.values())}"


def paper(title, *authors, year=2020):
    return f"<title>{title}</title>{meta(year=year)}{''.join(meta(author=name) for name in authors)}<p>{title}"


PAPERS = {
    "https://a.example/paper1": paper("Peat", "Wei Wang", "Ingrid Solheim"),
    "https://b.example/paper2": paper("Moss", "W. Wang", "I. Solheim"),
    "https://c.example/paper3": paper("Sand", "Wei Wang", "Tomas Quiroga"),
    "https://d.example/paper4": paper("Silt", "Tomás Quiroga", "Ada Lindqvist"),
}


class Web(Gathered):
    def add(self, pages):
        (self.folder / "domain.yaml").write_text(DOMAIN)
        return super().add(pages, domain=self.folder / "domain.yaml")

    def run(self, *arguments, status=0):
        done = super().run(*arguments)
        assert done.returncode == status, done.stderr
        return done.stdout if status == 0 and done.stdout else done.stderr

    def judge(self, judgement, *arguments):
        with Database(self.db, "write") as database:
            return judgement(database, *arguments)

    def people(self, family):
        return [row for row in self.rows("person") if family in row["name"]]

import pytest
from gathering import Gathered, domain_from

from ontocrawl.mediator.rows import entity_named
from ontocrawl.settle.values.consistency import FAILED_CHECK, RESEMBLES, adjustments
from ontocrawl.store import Database
from ontocrawl.store.structs import Choice

DOMAIN = """
classes: {ship: {single_page: true, also_called: [[call_sign]]}}
slots:
  ship.name: {type: text, find: [{metadata: "og:title"}]}
  ship.call_sign: {type: text, find: [{metadata: sign}]}
  ship.sunk: {type: date}
  ship.sighted: {type: date, check: {before: sunk}}
  ship.launched: {type: date, check: {before: sunk, within_days: 40000}}
  ship.email: {type: email}
  ship.owner: {type: organization_name, resembles: email}
cases: {titled: {gives: {role: content, class: ship}, weight: 5, page: {metadata: "og:title"}}}
"""


def weights(tmp_path, slot, value, **others):
    def choice(value):
        return Choice(value, 5, (), "", "https://ships.example/", 1)

    chosen = {name: [choice(other)] for name, other in others.items()}
    return [
        weight for weight, _ in adjustments(domain_from(tmp_path, DOMAIN).slots("ship")[slot], choice(value), chosen)
    ]


def test_a_domain_says_how_far_apart_checked_dates_may_be(tmp_path):
    assert weights(tmp_path, "sighted", "1911-05-31", sunk="1935-04-15") == [FAILED_CHECK]
    assert weights(tmp_path, "launched", "1911-05-31", sunk="1935-04-15") == []
    assert weights(tmp_path, "launched", "1936-05-31", sunk="1935-04-15") == [FAILED_CHECK]


@pytest.mark.parametrize(
    ("owner", "email", "resembles"),
    [
        ("Human Resources", "ada@hr.cunard.example", False),
        ("Cunard Line", "ada@hr.cunard.example", True),
        ("Computer Science", "ada@cs.ucl.ac.uk", False),
        ("University College London", "ada@cs.ucl.ac.uk", True),
        ("University of Bern", "ada@universityofgalway.example", False),
    ],
)
def test_a_name_resembles_the_owner_of_a_mail_host_and_not_its_department(tmp_path, owner, email, resembles):
    assert weights(tmp_path, "owner", owner, email=email) == [RESEMBLES] * resembles


def test_a_thing_is_found_by_what_it_is_also_called(tmp_path):
    domain = domain_from(tmp_path, DOMAIN)
    page = '<meta property="og:title" content="Olympic"><meta name="sign" content="MKC"><h1>Olympic</h1><p>A liner.'
    gathered = Gathered(tmp_path).add({"https://ships.example/1": page}, domain=tmp_path / "domain.yaml", workers=1)
    with Database(gathered.db) as database, database.connect() as connection:
        assert entity_named(connection, domain, "mkc", exactly=True).name == "Olympic"

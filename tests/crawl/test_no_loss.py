"""A run drops no things, and overlooks none, without a word."""

import pytest
from authors import DOMAIN, PAPERS, Web, paper
from gathering import Gathered, write_archive
from large_pages import publication_list
from serving import serving

import ontocrawl

WITHOUT_PAPERS = "classes: {person: {}}\nslots: {person.name: {type: person_name}}\n"
FURTHER = {"https://z.example/paper": paper("Clay", "Wei Wang")}


@pytest.fixture
def found(tmp_path):
    (tmp_path / "people.yaml").write_text(WITHOUT_PAPERS)
    return Web(tmp_path).add(PAPERS)


def test_gather_refuses_a_domain_that_would_drop_things_and_reread_says_what_it_drops(found, tmp_path):
    before, other = found.db.read_bytes(), tmp_path / "people.yaml"
    with pytest.raises(ontocrawl.OntocrawlError, match=r"drop .*: paper \(4\)\. .* --db; .*reread --domain .*people"):
        ontocrawl.gather(write_archive(tmp_path, FURTHER), db=found.db, domain=other)
    assert found.db.read_bytes() == before
    assert "drops these things: paper (4)" in found.run("reread", "--domain", other)
    assert ontocrawl.gather(write_archive(tmp_path, FURTHER), db=found.db, domain=other).pages == 1


def test_so_it_does_when_the_databases_own_domain_has_lost_a_class(found, tmp_path):
    (tmp_path / "domain.yaml").write_text(WITHOUT_PAPERS)
    assert "paper (4)" in found.run("gather", write_archive(tmp_path, FURTHER), status=1)


def test_a_domain_that_keeps_the_classes_is_taken(found, tmp_path):
    (wider := tmp_path / "wider.yaml").write_text(DOMAIN.replace("classes:", "classes:\n  boat: {}"))
    assert ontocrawl.gather(write_archive(tmp_path, FURTHER), db=found.db, domain=wider).found == {"paper": 5}


def test_a_run_that_stored_only_mentioned_things_shows_them(tmp_path):
    done = Gathered(tmp_path).run("gather", write_archive(tmp_path, {"https://lab.example/": publication_list(5)}))
    assert "Nothing was found" not in done.stderr and "show publication --mentioned" in done.stderr
    assert "publication: 5 mentioned" in done.stdout


def test_the_servers_crawl_takes_no_other_domain(found):
    with serving(found.db) as client:
        refused = client.post("/api/crawl", json={"urls": "http://127.0.0.1/", "domain": "tourism"})
    assert refused.status_code == 400 and "--db" in refused.text and "reread --domain" in refused.text

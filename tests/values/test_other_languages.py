"""Institutions, names, places and dates as other languages write them."""

import pytest

from ontocrawl.values.dates.days import find_dates
from ontocrawl.values.names import LIKELY, find_names, split_names
from ontocrawl.values.organizations import find_organizations
from ontocrawl.values.places import find_places, place_in_field


@pytest.mark.parametrize(
    ("text", "institutions"),
    [
        ("现任北京林业大学信息学院副教授", ["北京林业大学"]),
        ("毕业于清华大学和北京大学", ["清华大学", "北京大学"]),
        ("北陸先端科学技術大学院大学の准教授です", ["北陸先端科学技術大学院大学"]),
        ("関西学院大学理工学部", ["関西学院大学"]),
        ("株式会社モリタ", ["株式会社モリタ"]),
        ("한국화학연구원 선임연구원", ["한국화학연구원"]),
        ("在读大学生", []),
        ("à l'École normale supérieure de Lyon", ["École normale supérieure de Lyon"]),
        ("Departamento de Física y Química de la Universidad de Alcalá", ["Universidad de Alcalá"]),
        ("University of Otago Department of Zoology", ["University of Otago"]),
        ("Recent Research", []),
    ],
)
def test_an_institution_is_parted_from_its_sentence_and_its_units(text, institutions):
    assert [found.value for found in find_organizations(text) if "institution" in found.traits] == institutions


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ana Torres de la Vega y Rodrigo Quispe", ["Ana Torres de la Vega", "Rodrigo Quispe"]),
        ("José Ortega y Gasset", ["José Ortega y Gasset"]),
        ("MARIA PEREIRA DA CRUZ", ["Maria Pereira da Cruz"]),
        ("Coordenação de Sessões Técnicas", []),
        ("Universidad Complutense de Madrid", []),
        ("杨 立 群", ["杨立群"]),
        ("叶内晨一（筑波大）", ["叶内晨一"]),
        ("고분자", []),
    ],
)
def test_names(text, names):
    assert [found.value for found in find_names(text) if found.confidence >= LIKELY] == names


def test_a_byline_that_only_spaces_divide():
    assert [found.value for found in split_names("山田 太郎 佐々木 花子", run_on=True)] == ["山田 太郎", "佐々木 花子"]


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("在湖南省长沙市召开", [("长沙", "CN")]),
        ("東京都文京区", [("東京", "JP")]),
        ("10월 제주에서 개최", [("제주", "KR")]),
        ("고양이와 산책", []),
        ("北京时间23:59", []),
        ("京都大学", []),
        ("São Luís/MA", [("São Luís", "BR")]),
        ("Zapopan, Jalisco", [("Zapopan", "MX")]),
        ("Gand, Belgique", [("Gand", "BE")]),
    ],
)
def test_places(text, places):
    sure = (found.value for found in find_places(text) if found.confidence > 0.5)
    assert [(place["city"], place["country"]) for place in sure] == places


def test_a_countrys_code_is_not_taken_for_a_state():
    assert [place_in_field(text).value["country"] for text in ("Madrid, ES", "Vitória, ES")] == ["ES", "BR"]


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("平成30年3月5日（月）から7日（水）", "2018-03-05", "2018-03-07"),
        ("2027年3月11日（木）13:00～12日（金）17:00", "2027-03-11", "2027-03-12"),
        ("2027년 3월 31일(수) 13:00 ~ 4월 1일(목)", "2027-03-31", "2027-04-01"),
        ("令和元年12月1日", "2019-12-01", "2019-12-01"),
        ("2027年（令和9年）9月8日", "2027-09-08", "2027-09-08"),
        ("113年5月21日（星期二）至5月22日", "2024-05-21", "2024-05-22"),
    ],
)
def test_east_asian_years_and_ranges(text, start, end):
    assert [(found.value["start"], found.value["end"]) for found in find_dates(text)] == [(start, end)]

import pytest

from ontocrawl.values.names import (
    LIKELY,
    could_be_name,
    find_names,
    leading_name,
    name_form,
    name_key,
    name_score,
    read_name,
    skip_titles,
    split_names,
)


def likely(text):
    return [name.value for name in find_names(text) if name.confidence >= LIKELY]


@pytest.mark.parametrize(
    "name",
    [
        *("Tarek al-Mansour", "Yasmin el-Sayed", "Harun ar-Rashid", "Omar ibn Khalid", "Siti binti Hassan"),
        *("Gerard van 't Hoff", "Anna van’t Veer", "Pieter op den Kamp", "Sanne in 't Veld", "Gerard 't Hooft"),
        *("Karl von und zu Stein", "Maria de los Santos", "José Ortega y Gasset", "Jean d'Alembert", "Meng Wang"),
        *("Hugh Herr", "Иван Петров", "Петрова Анна Сергеевна", "Олена Шевченко", "Γιώργος Παπαδόπουλος"),
        *("山田花子", "山田 花子", "佐々木 健", "葛木 優太", "王小明", "欧阳修文", "김민준", "박 서연"),
        *("محمد عبد الله", "أحمد الخطيب", "דוד כהן", "राहुल शर्मा"),
    ],
)
def test_a_name_is_read_as_it_is_written(name):
    assert likely(name) == likely(f"{name} (Oslo)") == [name]
    assert name_score(name) >= LIKELY
    assert could_be_name(name)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Dr. med. Ute Kessel", "Ute Kessel"),
        ("Prof. Dr. rer. nat. habil. Jan Oster", "Jan Oster"),
        ("Univ.-Prof. Dr.-Ing. Dr. h. c. mult. Jan Oster", "Jan Oster"),
        ("Dipl.-Inf. (FH) Jan Oster", "Jan Oster"),
        ("Priv.-Doz. Dr. Med. Ute Kessel", "Ute Kessel"),
        ("prof. dr hab. inż. Anna Nowak", "Anna Nowak"),
        ("doc. RNDr. Petr Novák, CSc.", "Petr Novák"),
        ("Dott.ssa Giulia Rossi", "Giulia Rossi"),
        ("Mme Claire Dubois", "Claire Dubois"),
        ("Sr. Pablo Ruiz", "Pablo Ruiz"),
        ("Assoc. Prof. Lea Marin", "Lea Marin"),
        ("Lea Marin, MD, MPH", "Lea Marin"),
        ("Lea Marin M.D.", "Lea Marin"),
        ("3. Lea Marin FRS", "Lea Marin"),
        ("проф. Иван Петров", "Иван Петров"),
        ("Brandt, Ida", "Ida Brandt"),
        ("BRANDT, Ida", "Ida Brandt"),
        ("Kessel, Dr. med. Ute", "Ute Kessel"),
        ("Berg, Pieter van den", "Pieter van den Berg"),
        ("van 't Hoff, Gerard", "Gerard van 't Hoff"),
        ("al-Mansour, Tarek", "Tarek al-Mansour"),
        ("García Márquez, Gabriel", "Gabriel García Márquez"),
        ("Петров, Иван", "Иван Петров"),
        ("王小明教授", "王小明"),
        ("山田 花子 准教授", "山田 花子"),
        ("김민준 기자", "김민준"),
        ("د. سلمى الحسني", "سلمى الحسني"),
        ('ד"ר נועה אשכנזי', "נועה אשכנזי"),
        ("ผศ.ดร.สมชาย ใจดี", "สมชาย ใจดี"),
        ("डॉ. सुनीता वर्मा", "सुनीता वर्मा"),
    ],
)
def test_a_name_loses_its_titles_and_is_turned_round(text, name):
    assert likely(text) == [name]
    assert read_name(text).value == name


@pytest.mark.parametrize(
    "text",
    [
        *("Important Dates", "Stanford University", "Paris, France", "Atlanta, Georgia", "Thanks, John"),
        *("Jane Doe wrote this", "联系我们", "方法", "高级搜索", "山下町", "研究室紹介"),
        *("特聘教授", "指导老师", "编辑推荐", "담당 교수", "공지사항", "이용안내"),
        *("اتصل بنا", "צור קשר", "ติดต่อเรา", "संपर्क करें", ""),
    ],
)
def test_other_text_is_no_name(text):
    assert name_score(text) == 0


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Brandt, Ida (University of Leeds)", ["Ida Brandt"]),
        ("Brandt, Ida; Jain, Shubham; and Reyes, Omar", ["Ida Brandt", "Shubham Jain", "Omar Reyes"]),
        ("Editors: Brandt, Ida and Reyes, Omar", ["Ida Brandt", "Omar Reyes"]),
        ("Brandt, Ida, Reyes, Omar", ["Ida Brandt", "Omar Reyes"]),
        ("Ida Brandt, Omar Reyes", ["Ida Brandt", "Omar Reyes"]),
        ("Pradeep, Rob, and Siva gave talks", []),
        ("作者：王小明、李华", ["王小明", "李华"]),
        ("杉田 脩，坂井 修一（東京大学）", ["杉田 脩", "坂井 修一"]),
        ("賞金は 3万円", []),
        ("بقلم: نزيه قعوار", ["نزيه قعوار"]),
    ],
)
def test_names_in_a_line(text, names):
    assert likely(text) == names


def test_the_name_that_opens_a_span():
    text = "Chair: • Dr. med. Ute Kessel, University of Basel"
    name = leading_name(text, 7)
    assert text[name.start : name.end] == "Ute Kessel"
    assert name.traits == {"titled"}
    assert skip_titles(text, 9) == name.start
    assert leading_name(text) is None


def test_a_list_is_split_with_spans():
    text = "By Dr. med. Ute Kessel¹, van 't Hoff, G. J., Reyes O and Summer Frost (Leeds), et al."
    assert [(text[name.start : name.end], name.value) for name in split_names(text)] == [
        ("Ute Kessel", "Ute Kessel"),
        ("van 't Hoff, G. J.", "G. J. van 't Hoff"),
        ("Reyes O", "O. Reyes"),
        ("Summer Frost", "Summer Frost"),
    ]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Claire Dubois et Marc Petit", ["Claire Dubois", "Marc Petit"]),
        ("José Ortega y Gasset y Ana Ruiz", ["José Ortega y Gasset", "Ana Ruiz"]),
        ("Иван Петров и Анна Смирнова", ["Иван Петров", "Анна Смирнова"]),
        ("王小明教授、李华", ["王小明", "李华"]),
        ("山田 花子, 佐藤 健", ["山田 花子", "佐藤 健"]),
        ("김민준, 박서연", ["김민준", "박서연"]),
        ("أحمد الخطيب، سلمى الحسني", ["أحمد الخطيب", "سلمى الحسني"]),
        ("राहुल शर्मा और सुनीता वर्मा", ["राहुल शर्मा", "सुनीता वर्मा"]),
        ("Lea Marin,1PhD1Jr", ["Lea Marin"]),
        ("Lea Marin, PhD, Omar Reyes, Jr.", ["Lea Marin", "Omar Reyes"]),
    ],
)
def test_lists_in_other_languages(text, names):
    assert [name.value for name in split_names(text)] == names


def test_names_that_only_spaces_divide():
    names = split_names("Ida Brandt  Omar K. Reyes  Lea Marin", run_on=True)
    assert [name.value for name in names] == ["Ida Brandt", "Omar K. Reyes", "Lea Marin"]


def test_names_are_told_apart_by_their_vowel_marks():
    assert name_key("राम कुमार") != name_key("रीमा कुमारी")
    assert not name_form("राम कुमार").fits(name_form("रीमा कुमारी"))
    assert name_form("राम कुमार").fits(name_form("कुमार राम"))


def test_the_keys_that_databases_hold():
    assert [name_key(name) for name in ("Ida K. Brandt", "王 伟", "山田 花子")] == ["brandt ida", "伟 王", "山田花子"]

"""A fictional lab with its people and papers, and workshops in many countries."""

MENU = "<nav><a href=/>Home</a> <a href=/people.html>People</a> <a href=/publications.html>Publications</a></nav>"
GIVEN = ("Ida", "Omar", "Lena", "Marek", "Aiko", "Tomas", "Nora")
GUESTS = [f"{given} {family}" for family in ("Brandt", "Reyes", "Fischer", "Sobczak", "Tanabe") for given in GIVEN]
CROPS = ("beets", "leeks", "beans", "plums", "pears", "olives", "onions")
PLACES = [
    *["Bremen, Germany", "Vienna, Austria", "Zurich, Switzerland", "Lyon, France", "Kyoto, Japan", "Porto, Portugal"],
    *["Bergen, Norway", "Turin, Italy", "Madrid, Spain", "Hamburg, Germany"],
]


def lab_pages():
    """Anneke Verhoef has gone from Fern Lab to Moss Lab. Ravi Menon has written with each of the guests."""

    def lab(name, university, students, alumni):
        front = f"<title>{name}</title>{MENU}<h1>{name}</h1><p>Our lab does research on plants at the {university}.</p>"
        lists = f"<h2>PhD Students</h2><ul><li>{'<li>'.join(students)}</ul><h2>Alumni</h2><ul><li>{'<li>'.join(alumni)}"
        root = f"https://{name.split()[0].lower()}.example/"
        return {root: front, f"{root}people.html": f"<title>People</title>{MENU}{lists}</ul>"}

    papers = [
        "Ravi Menon and Anneke Verhoef. How mosses hold water through dry summers. In Proceedings of BRYO, 2021.",
        "Ravi Menon and Jürgen Novak. Counting the microbes of a peat bog. Journal of Bryology 12(3), 2022.",
        "Anneke Verhoef and Ravi Menon. A survey of spores in northern forests. In Proceedings of BRYO, 2023.",
    ]
    for at, crop in enumerate(CROPS[:2]):
        authors = ", ".join(GUESTS[at::2])
        papers.append(f"{authors} and Ravi Menon. Weeding {crop} with small machines. In Proceedings of FIELD, 2024.")
    listed = f"<title>Publications</title>{MENU}<h1>Publications</h1><ul><li>{'<li>'.join(papers)}</ul>"
    return (
        lab("Moss Lab", "University of Bergen", ["Ravi Menon", "Anneke Verhoef"], ["Jürgen Novak", "Laura Ricci"])
        | lab("Fern Lab", "University of Porto", ["Laura Ricci", "Marta Olsen"], ["Anneke Verhoef", "Gustav Lindqvist"])
        | {"https://moss.example/publications.html": listed}
    )


def workshop_pages():
    """The first workshop is on C++, and the second on C."""

    def call(acronym, subject, place):
        return (
            f"<title>{acronym} 2019</title><h1>{acronym} 2019: Workshop on {subject}</h1><p>3 May 2019, {place}"
            f"<h2>Call for Papers</h2><p>We invite papers on {subject}.<p>Paper submission deadline: February 1, 2019"
        )

    subjects = ["Libraries in C++", "Compilers for C", *(f"Growing {crop.title()}" for crop in CROPS), "Bees"]
    acronyms = (f"WS{letter}" for letter in "ABCDEFGHIJ")
    return {
        f"https://{a.lower()}.example/": call(a, *rest) for a, *rest in zip(acronyms, subjects, PLACES, strict=True)
    }

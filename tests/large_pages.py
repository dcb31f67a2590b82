"""Pages as large as people really bring: a lab's whole output, a big conference's committee, a thesis."""

from itertools import combinations, islice, product

from page.pdfs import PROSE, line, paragraph, pdf

GIVEN = "Ida Omar Lena Marek Aiko Priya Kenji Amira Lucy Walter Ingrid Rafael Mateo Nneka Tomas Sofia Hugo Elena"
FAMILY = "Brandt Reyes Fischer Sobczak Tanabe Raman Morimoto Haddad Pemberton Halvorsen Okafor Vidmar Costa Novak Berg"
DEEDS = "Counting Weeding Mapping Sorting Watering Tracking Pruning Sensing Grading Picking"
CROPS = "beets leeks beans plums pears olives hops vines melons lentils onions walnuts figs limes oats peas yams"
MEANS = "drones radar robots cameras sound lasers magnets kites probes satellites"
PLACES = "orchards greenhouses valleys terraces wetlands"


def people(count):
    families = [*FAMILY.split(), *(f"{a}-{b}" for a, b in combinations(FAMILY.split(), 2))]
    return [f"{given} {family}" for family, given in islice(product(families, GIVEN.split()), count)]


def titles(count):
    parts = product(PLACES.split(), MEANS.split(), CROPS.split(), DEEDS.split())
    return [f"{deed} {crop} with {means} in northern {place}" for place, means, crop, deed in islice(parts, count)]


def citations(count):
    names = people(200)
    return [
        f"{names[at % 199]}, {names[at % 97 + 100]} and {names[at % 13 + 20]}. {title}. "
        f"In Proceedings of the International Conference on Field Robots, pages {at}-{at + 9}, {1990 + at % 36}."
        for at, title in enumerate(titles(count))
    ]


def publication_list(count):
    return "<title>Publications</title><h1>Publications</h1><ul><li>" + "<li>".join(citations(count)) + "</ul>"


def conference(count, separator="<br>"):
    members = separator.join(f"{name} (University of Leeds)" for name in people(count))
    return (
        "<title>AGRI 2027</title><h1>AGRI 2027: International Conference on Field Robots</h1>"
        "<p>3 May 2027, Bremen, Germany<h2>Call for Papers</h2><p>Paper submission deadline: February 1, 2027"
        f"<h2>Program Committee</h2><p>{members}</p>"
    )


def thesis(pages, paragraphs=10):
    """Each page after the first opens with `This is leaf NUMBER`."""
    cover = line("How Garden Snails Find Their Way Home", 200, 20) + line("Ida Brandt", 260, 14)
    cover += line("A thesis submitted for the degree of Doctor of Philosophy", 320) + line("University of Leeds", 340)
    text = "".join(paragraph(PROSE, 140 + 56 * at) for at in range(paragraphs))
    headings = {2: "Abstract", 3: "1 Introduction", pages - 1: "Conclusion", pages: "References"}
    leaves = (
        line(headings.get(number, ""), 90, 14, bold=True) + line(f"This is leaf {number} of the work.", 120) + text
        for number in range(2, pages + 1)
    )
    return pdf(cover, *leaves)

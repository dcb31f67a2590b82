"""A fictional bookshop. Its labels mislead, so that the right values have to be pointed at."""

ROOT = "https://shop.example/"
FIELDS = "title, authors, publisher, price, published, cover:image, binding:paper|cloth, sample:url"
BOOKS = {
    "Salt Roads": (["Ida Brandt"], "Heron Press", "9.99", "3 March 2011"),
    "Nine Winters": (["Omar Reyes", "Lena Fischer"], "Tin House", "15.25", "14 May 2012"),
    "Low Tide": (["Marek Sobczak"], "Oak and Wool", "7.50", "21 June 2013"),
    "The Glass Field": (["Aiko Tanabe", "Leo Tan", "Sara Lund"], "Heron Press", "12.00", "30 July 2014"),
    "Paper Boats": (["Noor Haddad"], None, "4.75", "8 August 2015"),
}


def url_of(title):
    return f"{ROOT}{title.lower().replace(' ', '-')}.html"


def book_page(title, **changes):
    book = dict(zip(("authors", "house", "price", "date"), BOOKS[title], strict=True)) | changes
    number = list(BOOKS).index(title)
    house = f'<p class="house">{book["house"]}</p>' if book["house"] else ""
    return f"""<title>{title}</title><nav><a href="/">📚 Home</a></nav><h1>{title}</h1>
        <img src="/ads/{number}.jpg" width=400><img src="/pictures/{number}.jpg" width=120><p class="zoom">Enlarge</p>
        <p class="who">With words of {" and ".join(book["authors"])}</p>{house}
        <p>Authors: Piet de Wit</p><p>Publisher: Parcel Service {number} Ltd</p><p>Price: €{number + 30}.00</p>
        <p class="ours">📦 Yours for £{book["price"]} today</p>
        <p class="days">Published 1 January 200{number}, in this edition {book["date"]}</p>
        <p class="made">Made in {("paper", "cloth")[number % 2]}</p><p>Binding: {("cloth", "paper")[number % 2]}</p>
        <p><a href="/ads/{number}.html">Sample</a> <a class="read" href="/read/{number}.html">Look inside</a></p>"""


def shop():
    return {url_of(title): book_page(title) for title in BOOKS}

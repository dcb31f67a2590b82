import pytest

from ontocrawl.values.found import ambiguity
from ontocrawl.values.locales import Conventions
from ontocrawl.values.numbers.money import find_money
from ontocrawl.values.numbers.plain import find_numbers
from ontocrawl.values.numbers.quantities import find_quantities


def page(text, language="en", host="shop.example"):
    return Conventions(text, language, f"https://{host}/")


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("0,75 kg", [0.75]),
        ("12 500 kg", [12500]),
        ("12\u202f500,5", [12500.5]),
        ("1'250.50", [1250.5]),
        ("1,234,567.890", [1234567.89]),
        ("1.234.567", [1234567]),
        ("1,25,000", [125000]),
        ("0.085 and .75 and ,89", [0.085, 0.75, 0.89]),
        ("−18 °C", [-18]),
        ("from -5 to +40", [-5, 40]),
        ("(–3.5)", [-3.5]),
        ("3-5 or 3 - 5 or 3 –5", [3, 5, 3, 5, 3, 5]),
        ("COVID-19", [19]),
        ("41.29° S, 72.94° W", [-41.29, -72.94]),
        ("3/4 cup", [0.75]),
        ("3 1/2 cups", [3.5]),
        ("1-1/2 in", [1.5]),
        ("1½ or ¾ or 2 ¼", [1.5, 0.75, 2.25]),
        ("1¹/₂", [1.5]),
        ("1/5 cup", [0.2]),
        ("4/5 stars", [4, 5]),
        ("4.5/5", [4.5, 5]),
        ("1.2 million visitors, 12k likes, 3.4M views", [1_200_000, 12_000, 3_400_000]),
        ("1.8 m tall, 4K", [1.8, 4]),
        ("1億2000万人", [120_000_000]),
        ("1.5e-3 and 3 × 10⁸", [0.0015, 300_000_000]),
        ("١٢٬٥٠٠٫٥", [12500.5]),
        ("120 m² for 4²", [120, 4]),
        ("call 415 555 0112", [415, 555, 112]),
        ("version 1.2.10 of A4", []),
        ("Weight (2 pack): 12", [12]),
        ("minus 18", [-18]),
        ("Eight pages", [8]),
        ("9" * 400, []),
    ],
)
def test_numbers(text, numbers):
    assert [found.value for found in find_numbers(text)] == numbers


@pytest.mark.parametrize(
    ("text", "conventions", "number"),
    [
        ("1.250", page("", "de"), 1250),
        ("1,250", page("", "de"), 1.25),
        ("1.250", page("", "de-CH"), 1.25),
        ("1,250", page("", "es-MX"), 1250),
        ("1.250", page("", "en"), 1.25),
        ("1.250", page("", "", "laden.de"), 1250),
        ("1.250", page("Breite 0,75 m", "en"), 1250),
        ("1,250", page("Made in the hills and sold with love", ""), 1250),
        ("1,250", page("Book Fair\nStands", ""), 1250),
        ("1.250", page("Das ist der Preis und wir sind nicht teuer", "en"), 1250),
    ],
)
def test_the_page_settles_a_separator(text, conventions, number):
    assert [found.value for found in find_numbers(text, conventions)] == [number]


@pytest.mark.parametrize("conventions", [page("", ""), page("", "en", "laden.de")])
def test_an_unsettled_separator_is_ambiguous(conventions):
    assert ambiguity(find_numbers("1.250", conventions)[0].value) == '"1.250" may be 1250 or 1.25'


@pytest.mark.parametrize(
    ("text", "language", "sums"),
    [
        ("£0.085", "en", [(0.085, "GBP")]),
        ("£1.085", "en", [(1.085, "GBP")]),
        ("€1.299", "en", [(1299, "EUR")]),
        ("$1,299", "de", [(1299, "$")]),
        ("1,799 €/l", "de", [(1.799, "EUR")]),
        ("KWD 1.250", "en", [(1.25, "KWD")]),
        ("Rp 125.000", "en", [(125000, "IDR")]),
        ("$12.990", "es-CL", [(12990, "CLP")]),
        ("₹1,25,000", "en", [(125000, "INR")]),
        ("Rs. 2.5 lakh", "en-IN", [(250000, "INR")]),
        ("Rs.499/-", "hi", [(499, "INR")]),
        ("€ 1,2 Mio.", "en", [(1_200_000, "EUR")]),
        ("2,5 Mrd. Euro", "de", [(2_500_000_000, "EUR")]),
        ("3 millions d'euros", "fr", [(3_000_000, "EUR")]),
        ("1,5 M€", "fr", [(1_500_000, "EUR")]),
        ("$1.5bn and £2m", "en", [(1_500_000_000, "$"), (2_000_000, "GBP")]),
        ("$19⁹⁹", "en", [(19.99, "$")]),
        ("$1,299⁰⁰", "en", [(1299, "$")]),
        ("19⁹⁹ €", "de", [(19.99, "EUR")]),
        ("19€⁹⁹", "fr", [(19.99, "EUR")]),
        ("35€99", "fr", [(35.99, "EUR")]),
        ("$199¹", "en", [(199, "$")]),
        ("$ .75", "en", [(0.75, "$")]),
        ("49,- €", "de", [(49, "EUR")]),
        ("Fr. 1'250.–", "de-CH", [(1250, "CHF")]),
        ("1 495 kr", "sv", [(1495, "SEK")]),
        ("kr. 1.495,00", "da", [(1495, "DKK")]),
        ("1 495 kr", "en", [(1495, "kr")]),
        ("299:-", "sv", [(299, "SEK")]),
        ("1 490,00 руб.", "ru", [(1490, "RUB")]),
        ("1 490 ₽", "en", [(1490, "RUB")]),
        ("価格12,800円(税込)", "ja", [(12800, "JPY")]),
        ("3万5000円", "ja", [(35000, "JPY")]),
        ("¥36,000", "zh", [(36000, "CNY")]),
        ("1억 2000만원", "ko", [(120_000_000, "KRW")]),
        ("12,999.00 ر.س.", "ar", [(12999, "SAR")]),
        ("R273.00", "en-ZA", [(273, "ZAR")]),
        ("R273.00, 12 Ft, PHP 8, TOP 100", "en", []),
        ("$35 CAD", "en", [(35, "CAD")]),
        ("$35 (CAD)", "en", [(35, "CAD")]),
        ("AUD$ 35", "en", [(35, "AUD")]),
        ("1495 kr (SEK)", "en", [(1495, "SEK")]),
        ("R$ 350 mil and $2 mil", "en", [(350_000, "BRL"), (2_000_000, "$")]),
        ("₹45 L", "en", [(4_500_000, "INR")]),
        ("€ 1,250 Mio.", "en", [(1_250_000, "EUR")]),
        ("3,980万円", "en", [(39_800_000, "JPY")]),
        ("350 T€, 99¢", "de", [(350_000, "EUR"), (0.99, "$")]),
        ("CAD $35", "en", [(35, "CAD")]),
        ("35,00 $ CA", "fr", [(35, "CAD")]),
        ("$35", "en-AU", [(35, "AUD")]),
        ("$35 All prices in NZD", "en", [(35, "NZD")]),
        ("-$100.00 and R$ -2,00", "en", [(-100, "$"), (-2, "BRL")]),
        ("Kettle - $20", "en", [(20, "$")]),
        ("2 pairs from $349", "en", [(349, "$")]),
        ("Pack of 2 $19.99", "en", [(19.99, "$")]),
        ("19,99 € 2 Stück", "de", [(19.99, "EUR")]),
        ("€310.00€249.00", "en", [(310, "EUR"), (249, "EUR")]),
        ("310,00 €249,00 €", "de", [(310, "EUR"), (249, "EUR")]),
        ("310 € 249 €", "de", [(310, "EUR"), (249, "EUR")]),
        ("$20 100% cotton", "en", [(20, "$")]),
        ("$59 -26%", "en", [(59, "$")]),
        ("$10 - 25% off", "en", [(10, "$")]),
        ("from $80 to $59", "en", [(80, "$"), (59, "$")]),
    ],
)
def test_sums(text, language, sums):
    assert [(f.value["amount"], f.value["currency"]) for f in find_money(text, page(text, language))] == sums


@pytest.mark.parametrize("text", ["$10-$20", "10–20 €", "10 € bis 20 €", "USD 10-20", "£10 to £20"])
def test_ranges_of_sums(text):
    assert [(found.value["amount"], found.value["most"]) for found in find_money(text)] == [(10, 20)]


@pytest.mark.parametrize(
    ("text", "quantities"),
    [
        ("0,75 kg", [(0.75, None, "kg")]),
        ("1.5 Kilograms or 500g", [(1.5, None, "kg"), (500, None, "g")]),
        ("120 m² (1,292 sq ft)", [(120, None, "m²"), (1292, None, "ft²")]),
        ("−18 °C", [(-18, None, "°C")]),
        ("2–3 cups", [(2, 3, "cup")]),
        ("6 ft 2 in", [(74, None, "in")]),
        ("6'2\"", [(74, None, "in")]),
        ("a 13-inch screen", [(13, None, "in")]),
        ("20 x 30 x 5 cm", [(None, None, "cm")]),
        ("5000mAh, 95 km/h, 12%", [(5000, None, "mAh"), (95, None, "km/h"), (12, None, "%")]),
        ("3 in stock, 5 goats, 2 left", []),
    ],
)
def test_quantities(text, quantities):
    assert [(f.value["amount"], f.value["most"], f.value["unit"]) for f in find_quantities(text)] == quantities

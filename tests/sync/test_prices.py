from io import BytesIO

import pytest

from countersign.domain.errors import CountersignError
from countersign.sync.exports.prices import read_prices


def read(text, encoding="utf-8"):
    return read_prices(BytesIO(text.encode(encoding)), "kiln", "EUR")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_list_as_a_spreadsheet_saves_it(encoding):
    text = "Preisliste 2027;;\r\n\r\nArt.-Nr.;Bezeichnung;Preis (EUR)\r\n;Öfen;\r\n1.001;Öl;1.204,90 €\r\n7;Ton;POA\r\n"
    [offer], unpriced = read(text, encoding)
    assert (offer.sku, offer.for_people(), offer.price.decimal, unpriced) == ("1.001", "Öl", "1204.90", 2)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,Colour\nBox,red\n", "no column 'Price'"),
        ("Name,Price\nBox,1\nBox,2\n", "Line 3.*listed twice"),
        ("Name,Price\nBox,$1.00\n", "Line 2.*not an amount in EUR"),
        ("Name,Price\nBox,-1\n", "below zero"),
        ("Name,Price,Currency\nBox,1,USD\n", "pays in EUR"),
        ("Name,Price\nBox,0\n", "nothing with a price"),
    ],
)
def test_what_cannot_be_read_is_named(text, said):
    with pytest.raises(CountersignError, match=said):
        read(text)

import csv

import pytest

from countersign.domain.errors import CountersignError
from tests.imports import new_books, shopify_row, table

ROWS = (shopify_row(), shopify_row(Name="#7002", Total="1,205.00", Notes='Two\nlines, "quoted"'))
PLAIN = table(*ROWS)
HEADER, BODY = PLAIN.split("\r\n", 1)


@pytest.mark.parametrize(
    "resaved",
    [
        table(*ROWS, delimiter=";").encode("cp1252"),
        table(*ROWS, delimiter="\t").encode("utf-16"),
        table(*ROWS, quoting=csv.QUOTE_ALL, lineterminator="\r").encode("utf-8-sig"),
        table(*(dict(reversed(row.items())) for row in ROWS[::-1])),
        f'sep=,\nOrders "March\n\n{HEADER.upper()}\n,,,\n{BODY}\n \nTotal,,,,,1230.00\n',
        PLAIN + PLAIN,
        PLAIN.replace("é", "e\u0301").replace("25.00", '"25,00"'),
    ],
    ids=range(7),
)
def test_a_file_saved_again_reads_the_same(books, resaved):
    books.load(resaved)
    with new_books() as plain:
        assert plain.load(PLAIN).added == 2
        assert books.orders() == plain.orders()


@pytest.mark.parametrize("name", ["冬般苛拌" * 4, "ÄÖÜ ×××", "€"])
def test_utf_8_is_never_taken_for_another_encoding(books, name):
    books.load(table(shopify_row(Billing_Name=name)))
    assert books.find("7001").name == name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_long_character_is_read_wherever_in_the_file_it_falls(books, encoding):
    rows = [shopify_row(Name=f"#{n}", Billing_Name="Al 🐈", Notes="x" * (500 + n)) for n in range(1, 300)]
    books.load(table(*rows).encode(encoding))
    assert {books.find(str(n)).name for n in range(1, 300)} == {"Al 🐈"}


def test_an_accent_far_down_a_big_file_decides_its_encoding(books):
    filler = [shopify_row(Name=f"#{n}", Billing_Name="Al", Notes="x" * 100_000) for n in range(11)]
    books.load(table(*filler, shopify_row()).encode("cp1252"))
    assert books.find("7001").name == "Inés Müller"


@pytest.mark.parametrize(
    ("written", "total"), [("7,001", "25.00"), ("7.001", "25,00"), ("7001.0", "25"), ("7.001E+03", "25")]
)
def test_a_number_that_a_spreadsheet_reformatted(books, written, total):
    books.load(table(shopify_row(Name=written, Total=total)))
    assert list(books.orders()) == ["7001"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("a,b\n1,2\n", "no known export"),
        (bytes(range(256)), "not plain text"),
        (b"PK\3\4", "workbook"),
        (PLAIN.replace("Total", "Sum"), "Shopify orders export, but has no column 'Total'"),
        (table(*ROWS, shopify_row(Name="#3", Total="free")), "Line 5: column 'Total': 'free' is not an amount"),
        (table(shopify_row(Total="")), "Line 2: column 'Total' is empty"),
        (table(shopify_row(Email="iris")), "Line 2: column 'Email'"),
        (table(shopify_row(Name="1.23457E+15")), "rounded"),
        (table(shopify_row(Refunded_Amount="26.00")), "more than the order's total"),
        (table(shopify_row(), shopify_row(Total="26.00")), "Line 3.*earlier row"),
        (PLAIN + "#3,a@post.example,paid,2027-03-01,USD,2", "Line 5: it has 6 cells"),
        (PLAIN.replace("25.00", "25,00").replace("10.00,\r", "10.00,x\r"), "Line 2: it has 15 cells"),
        (PLAIN[:-8], "Line 3: it is not well-formed"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_named_and_imports_nothing(books, content, cause):
    with pytest.raises(CountersignError, match=cause):
        books.load(content)
    assert not books.orders()

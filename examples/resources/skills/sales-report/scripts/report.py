"""report.py ORDERS.csv REPORT.md: sales by product, best first."""

import csv
import re
import sys
from collections import Counter
from decimal import Decimal
from pathlib import Path

COLUMNS = ("product", "quantity", "price")


def orders(text: str) -> list[tuple[str, int, Decimal]]:
    # Where the decimal mark is a comma, spreadsheets save with semicolons.
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    rows = csv.reader(text.splitlines(keepends=True), delimiter=delimiter)
    header = [name.strip().lower() for name in next(rows, [])]
    if missing := [name for name in COLUMNS if name not in header]:
        sys.exit(f"The first line lacks these columns: {', '.join(missing)}.")

    found = []
    for row in filter(any, rows):
        cells = dict(zip(header, row))
        product, quantity, price = (cells.get(name, "").strip() for name in COLUMNS)
        numbers = re.fullmatch(r"-?\d{1,9} -?\d{1,9}([.,]\d\d?)?", f"{quantity} {price}")
        if len(row) != len(header) or not product or not numbers:
            sys.exit(f"Line {rows.line_num} needs a product, a whole quantity and a price such as 12.50.")
        found.append((" ".join(product.split()), int(quantity), Decimal(price.replace(",", "."))))
    return found


def main(source: str, target: str) -> None:
    try:
        text = Path(source).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        sys.exit("The file is not UTF-8. Save it as CSV UTF-8.")

    sold, revenue = Counter(), Counter()
    for product, quantity, price in orders(text):
        sold[product] += quantity
        revenue[product] += quantity * price

    lines = ["# Sales report", "", "| Product | Sold | Revenue |", "|---|---:|---:|"]
    for product, amount in revenue.most_common():
        name = re.sub(r"([\\|<>\[\]*_`&])", r"\\\1", product)
        lines.append(f"| {name} | {sold[product]} | {amount:.2f} |")
    total = f"Total: {sum(revenue.values()):.2f}"
    Path(target).write_text("\n".join([*lines, "", total, ""]), encoding="utf-8")
    print(total)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)

"""Squares and their names."""

Square = tuple[int, int]
"""Row and column, both from 0."""


def square_name(square: Square) -> str:
    """Name a square as a spreadsheet would: row 1, column 2 is "C2"."""
    row, column = square
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        letters = chr(ord("A") + letter) + letters
        column -= 1
    return f"{letters}{row + 1}"

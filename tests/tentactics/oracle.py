"""The rules once more, written for obviousness and sharing no code with the library."""

from hypothesis import strategies as st


def brute_force_pairs(cells):
    return [
        (i, j)
        for i in range(len(cells))
        for j in range(i + 1, len(cells))
        if cells[i] and cells[j] and (cells[i] == cells[j] or cells[i] + cells[j] == 10)
        if not any(cells[i + 1 : j]) or ((j - i) % 9 == 0 and not any(cells[i + 9 : j : 9]))
    ]


def fewest_pairs(cells, early_next, most):
    """Breadth-first over every game, with rows never deleted. None if `most` pairs don't do."""
    fields = {tuple(cells)}
    for taken in range(most + 1):
        if any(not any(field) for field in fields):
            return taken
        waiting, fields = list(fields), set()
        while waiting:
            field = waiting.pop()
            digits = tuple(filter(None, field))
            pairs = brute_force_pairs(field)
            fields |= {tuple(d * (k not in pair) for k, d in enumerate(field)) for pair in pairs}
            if (early_next or not pairs) and taken + len(digits) <= most:
                waiting.append(field + digits)
    return None


@st.composite
def cell_lists(draw, max_size=60):
    """Dense and sparse fields, with few kinds of digit or many."""
    digits = draw(st.sampled_from([[1, 9, 2], [5, 3, 7, 4], list(range(1, 10))]))
    gaps = [0] * draw(st.sampled_from([0, 1, 3, 12])) * len(digits)
    size = draw(st.integers(0, max_size))
    chance = draw(st.randoms(use_true_random=True))
    return chance.choices(digits + gaps, k=size)

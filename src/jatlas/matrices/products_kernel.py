"""Products of sparse matrices: the largest entries of each row, or entry by entry."""

from jatlas.matrices.entries import Numbers
from jatlas.matrices.kernel_rows import Rows
from jatlas.runtime.compiling import kernel


@kernel()
def contenders(left: Rows, right: Rows, n: int, sums: Numbers, peaks: Numbers, out: Rows) -> None:
    """Write the entries of left · right that may be among the n largest of their row, in the order of the columns.

    `sums` holds zeros: a row of the product, filled up to a multiple of n. `peaks` has room for n values.
    """
    (left_starts, shared, factors), (starts, columns, values) = left, right
    found_starts, found_columns, found_values = out
    found = 0
    for row in range(len(left_starts) - 1):
        for entry in range(left_starts[row], left_starts[row + 1]):
            factor, through = factors[entry], shared[entry]
            for place in range(starts[through], starts[through + 1]):
                sums[columns[place]] += factor * values[place]
        floor = _reached_by_n(sums, n, peaks)
        for column in range(len(sums)):
            if sums[column] >= floor and sums[column] > 0:
                found_values[found], found_columns[found] = sums[column], column
                found += 1
            sums[column] = 0
        found_starts[row + 1] = found


@kernel()
def _reached_by_n(values: Numbers, n: int, peaks: Numbers) -> float:
    """The values are dealt into n heaps. The lowest of their peaks is reached by n values, and by few more."""
    for heap in range(n):
        peaks[heap] = 0
    for start in range(0, len(values), n):
        dealt = values[start:]
        for heap in range(n):
            peaks[heap] = max(peaks[heap], dealt[heap])
    lowest: float = peaks[0]
    for heap in range(n):
        lowest = min(lowest, peaks[heap])
    return lowest


@kernel()
def shared_entries(left: Rows, right: Rows, row_of_left: Numbers, out: Rows) -> None:
    """Write the products of the entries that both have. `row_of_left` holds zeros, and `out` has one place to spare."""
    (left_starts, places, factors), (starts, columns, values) = left, right
    found_starts, found_columns, found_values = out
    found = 0
    for row in range(len(starts) - 1):
        for entry in range(left_starts[row], left_starts[row + 1]):
            row_of_left[places[entry]] += factors[entry]
        for entry in range(starts[row], starts[row + 1]):
            product = row_of_left[columns[entry]] * values[entry]
            found_values[found], found_columns[found] = product, columns[entry]
            found += product != 0
        for entry in range(left_starts[row], left_starts[row + 1]):
            row_of_left[places[entry]] = 0
        found_starts[row + 1] = found

"""The searches do exactly the work that is committed."""

from benchmarks.signature import COMMITTED, signature


def test_no_search_has_changed():
    # After a deliberate change: python -m benchmarks signature --update
    assert list(signature()) == COMMITTED.read_text(encoding="utf-8").splitlines()

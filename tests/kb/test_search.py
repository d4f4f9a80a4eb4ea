import pytest

from kb.search import search


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("IRSA cycle", "for-each-irsa-cycle"),
        ("cycles with irsa", "for-each-irsa-cycle"),
        ("cluster_iam_role_name", "cluster-iam-role-name-null"),
        ("deposed attachment", "iam-attachment-create-before-destroy"),
        ("depends_on cascade", "module-depends-on-cascade"),
        ("casca", "module-depends-on-cascade"),
    ],
)
def test_the_best_entry_comes_first(query, best):
    assert search(query)[0].slug == best


@pytest.mark.parametrize("query", ["", "zzzqqq", '" * ( -zzzqqq ^', "\0"])
def test_syntax_and_nonsense_are_only_text(query):
    assert search(query) == []

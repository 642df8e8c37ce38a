"""The benchmark's rival parser follows the grammar, so a change to that can break it."""

from benchmarks.ratios.compiler import plain_lark
from benchmarks.ratios.packs import write_rules


def test_lark_alone_parses_what_the_benchmark_gives_it(tmp_path):
    lark = plain_lark()
    trees = [
        lark.parse(each.read_text(encoding="utf-8")) for each in write_rules(tmp_path / "p", 300)
    ]
    assert any(list(each.find_data("hook")) for each in trees)

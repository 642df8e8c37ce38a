"""What the steps of a scenario change."""

from hon_dsl.model.model import Model
from hon_dsl.model.node_queries import target_of
from hon_dsl.model.symbols import Definition
from hon_dsl.syntax import ast


def changed_in(model: Model, scenario: Definition) -> set[object]:
    """What a scenario's steps change, outside its examples. No other rule can reach its state."""
    lines = (line for line in scenario.body if not isinstance(line, ast.Example))
    targets = (target_of(node) for line in lines for node in line.walk())
    return {model.meanings.get(each) for each in targets if each}

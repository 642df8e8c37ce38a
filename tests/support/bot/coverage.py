"""Which rules a scenario has fielded, and which of them have applied."""

from hon_dsl.runtime import Action, Explanation, Game, Rulebook


class Coverage:
    def __init__(self, rules: Rulebook) -> None:
        # A step's `rule` names the bearer too, so its line is the surer way to the declaration.
        self._declared_at = {
            clause.where: name.name
            for name, own in rules._index.clauses_of.items()
            for clause in own
        }
        # A `require` only judges the armies, before the game starts.
        self._with_clauses = {
            name.name
            for name, own in rules._index.clauses_of.items()
            if any(clause.keyword != "require" for clause in own)
        }
        self._fielded: set[str] = set()
        self.applied: set[str] = set()

    @property
    def idle(self) -> list[str]:
        return sorted((self._fielded & self._with_clauses) - self.applied)

    def note_rules_in_force(self, game: Game) -> None:
        self._fielded.update(each["name"] for each in game.view()["rules"])

    def note_start(self, game: Game) -> None:
        self.note_rules_in_force(game)
        self._note_what_is_borne(game)

    def note_action(self, game: Game, action: Action) -> None:
        self.applied.add(action.rule)
        self._note_what_is_borne(game)

    def note_trace(self, explanation: Explanation) -> None:
        self.applied.update(self._declared_at[it.where] for it in explanation.steps if it.applied)

    def _note_what_is_borne(self, game: Game) -> None:
        self._fielded.update(
            it.about.name.name for piece in game.pieces for it in piece.rule_instances
        )

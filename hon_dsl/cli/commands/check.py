from collections.abc import Sequence
from pathlib import Path

import click

from hon_dsl.cli import common, default_path
from hon_dsl.cli.archive_report import check_each
from hon_dsl.cli.baseline import Baseline, baseline_option
from hon_dsl.cli.check_formats import FORMATS, Printer
from hon_dsl.diagnostics import Diagnostic, plural


@click.command(epilog="Example: hon check my-scenario.hon")
@common.paths_argument
@common.format_option(*FORMATS)
@click.option("--each", is_flag=True, help="Check every pack and loose file alone.")
@click.option("--fix", is_flag=True, help="First mend the mistakes that have only one cure.")
@baseline_option
@common.strict_option
@common.packs_option
def check(
    paths: tuple[Path, ...],
    output_format: str,
    each: bool,
    fix: bool,
    baseline: Baseline | None,
    strict: bool,
    search: tuple[Path, ...],
) -> None:
    """Report every mistake in some packs."""
    is_saved = _fix(paths, search, each) if fix else True
    printer = Printer(output_format, baseline)
    summary = (check_each if each else _check_together)(paths, search, printer)
    printer.finish()
    # An archive's summary is what its keeper looks for, so it comes last.
    hints = [printer.pointer(), "" if fix else _fix_hint(printer.diagnostics, paths)]
    hints.append(default_path.passed_over(paths, search))
    closing = [*hints, summary] if each else [summary, *hints]
    common.say("\n".join(filter(None, closing)))
    if not is_saved or any(strict or found.is_error for found in printer.diagnostics):
        raise SystemExit(1)


def _fix(paths: Sequence[Path], search: Sequence[Path], each: bool) -> bool:
    """Applies the certain fixes, and returns whether every change could be saved."""
    from hon_dsl.authoring.archive_check import check_archive
    from hon_dsl.authoring.fixing import CertainFix, fix_all
    from hon_dsl.compilation import Compilation

    given = common.or_default(paths)

    def diagnostics() -> list[Diagnostic]:
        try:
            if each:
                return [it for one in check_archive(given, search)[1] for it in one.diagnostics]
            return Compilation.of(*given, search=search).diagnostics
        except Exception:
            # The check that follows meets the same trouble, and reports it.
            return []

    files: list[str] = []
    is_saved = True
    for outcome in fix_all(given, diagnostics):
        if isinstance(outcome, CertainFix):
            span = outcome.diagnostic.span
            files.append(span.source.path)
            label = f"fixed[{outcome.diagnostic.code.word}]"
            common.say(f"{span.source.path}:{span.line}: {label}: {outcome.fix.title}.")
        else:
            common.say(str(outcome))
            is_saved = False
    if files:
        common.say(f"Fixed {plural(len(files), 'mistake')} in {plural(len(set(files)), 'file')}.\n")
    return is_saved


def _fix_hint(diagnostics: Sequence[Diagnostic], paths: Sequence[Path]) -> str:
    from hon_dsl.authoring.fixing import fixable

    count = len(fixable(diagnostics, common.or_default(paths)))
    return (
        f"{count} of these can be fixed for you: run the check again with --fix." if count else ""
    )


def _check_together(paths: Sequence[Path], search: Sequence[Path], printer: Printer) -> str:
    from hon_dsl.checks.prover.summary import may_claim_proofs, summary_of
    from hon_dsl.packs import internal_error

    try:
        project = common.compiled(common.or_default(paths), search)
        diagnostics = common.diagnostics_of(project)
    except Exception as error:
        printer.add([internal_error(common.or_default(paths)[0], error)])
        return "The check did not finish. With --each, one pack cannot stop the others."
    printer.add(diagnostics)
    files = plural(project.file_count, "file") + default_path.where(paths)
    summary = f"Checked {files}: {common.tally(diagnostics)}."
    proofs = str(summary_of(project.model)) if may_claim_proofs(diagnostics) else ""
    return "\n".join(filter(None, [summary, proofs]))

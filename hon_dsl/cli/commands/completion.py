import click
from click.shell_completion import get_completion_class

_SHELLS = ("bash", "zsh", "fish", "powershell")


@click.command(epilog="Example: hon completion bash")
@click.argument("shell", metavar="SHELL", type=click.Choice(_SHELLS, case_sensitive=False))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Make the Tab key complete commands and names.

    It prints a script for bash, zsh, fish or powershell. Add one of these lines to the shell's
    start-up file:

    \b
    ~/.bashrc    eval "$(hon completion bash)"
    ~/.zshrc     eval "$(hon completion zsh)"
    config.fish  hon completion fish | source
    $PROFILE     hon completion powershell | Out-String | Invoke-Expression
    """
    script = get_completion_class(shell)
    assert script
    # As bytes, or Windows would give bash line endings that it cannot read.
    click.echo(script(context.find_root().command, {}, "hon", "_HON_COMPLETE").source().encode())

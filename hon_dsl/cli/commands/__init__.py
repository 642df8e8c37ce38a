"""The subcommands of `hon`, one to a file."""

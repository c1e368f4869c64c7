"""Subcommands."""

import typer

commands = typer.Typer()

"""Plays a scenario many times with a computer player, and reports how the games went."""

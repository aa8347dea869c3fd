"""Snakes and Ladders in plain Python.

A board is anything with `size` and `jumps`, and rules are anything with the options as
attributes, so `ladderlab.snakes.Board` and `Rules` serve as well as the classes here.
"""

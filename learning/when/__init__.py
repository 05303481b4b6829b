"""An event's day and clock time, by rules over its entry's text, its dates and its slot.

Each sentence gets the day and time that it has if it is an event, so neither waits on that decision.
"""

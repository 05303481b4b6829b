"""The default method: named clues from the text and the markup, with like dates judged together."""

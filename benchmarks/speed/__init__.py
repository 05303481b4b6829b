"""How fast the real product is, through each interface. See docs/speed.md."""

"""Gold: the labels that people practise on and are checked by."""

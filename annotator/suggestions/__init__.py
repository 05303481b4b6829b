"""Other models' answers, as they are stored, shown and put in place of our own. They are never labels."""

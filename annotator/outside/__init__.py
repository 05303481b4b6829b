"""Getting other models' answers from a file or an endpoint, comparing them with ours, and choosing."""

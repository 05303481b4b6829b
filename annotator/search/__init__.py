"""The index that searches read. It holds nothing that cannot be built again from the entries."""

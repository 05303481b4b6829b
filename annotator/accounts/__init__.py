"""The first admin, invitations, roles and tokens."""

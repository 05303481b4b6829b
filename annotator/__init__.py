"""The Django project: a package for each thing that people do."""

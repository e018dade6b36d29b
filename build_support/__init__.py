"""How setup.py builds libcheckers and the extensions that link it."""

"""The Brazilian d20 game about Stand users."""

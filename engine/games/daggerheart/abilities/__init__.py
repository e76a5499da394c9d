"""The words of Daggerheart-compatible abilities, and what each one does."""

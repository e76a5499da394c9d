"""A party kept in a spreadsheet."""

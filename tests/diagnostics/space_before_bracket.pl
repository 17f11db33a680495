likes (mary, wine).

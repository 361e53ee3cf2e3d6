"""From running text to words and their counts."""

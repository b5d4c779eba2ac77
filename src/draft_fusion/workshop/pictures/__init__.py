"""A designer's pictures: found in a folder or a ZIP, matched to cards, and encoded afresh."""

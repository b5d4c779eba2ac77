"""The designer's tools: decks in and out of spreadsheets, the balance report, and printing."""

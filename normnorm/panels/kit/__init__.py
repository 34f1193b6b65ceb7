"""What panels are made of. Nothing here knows any statistics."""

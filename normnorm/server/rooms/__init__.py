"""Relays a live class between the teacher's browser and the phones."""

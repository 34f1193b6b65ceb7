"""For Python users: each model's table, its chart and its live figure."""

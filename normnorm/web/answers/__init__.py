"""What only Python can do for a page. Each function replies to a request from the browser."""

"""The server's routes, and all that leans on Streamlit."""

"""Each page as plain data: its words, controls, formulas and charts. No Streamlit."""

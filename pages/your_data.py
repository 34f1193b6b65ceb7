import streamlit as st

from normnorm.web.answers.data import Desk
from normnorm.web.frame import show

show("your_data", answer=st.session_state.setdefault("desk", Desk()).answer)

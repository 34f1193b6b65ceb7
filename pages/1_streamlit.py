"""The applet as an ordinary Streamlit page. Copy this file to start a page of your own."""

from pathlib import Path

import streamlit as st

import normnorm as nn

st.set_page_config(layout="wide")
st.title("Is 98.6 °F really the average?")
controls, results = st.columns([1, 2], gap="large")

with controls:  # Each slider keeps its value in the page's link, under its key.
    mu0 = st.slider("Prior mean", 96.0, 101.0, 98.6, key="mu0", bind="query-params")
    tau0 = st.slider("Prior SD", 0.01, 3.0, 0.3, key="tau0", bind="query-params")
    sigma = st.slider("Population SD", 0.1, 3.0, 1.0, key="sigma", bind="query-params")
    n = st.slider("Sample size", 1, 500, 208, key="n", bind="query-params")
    ybar = st.slider("Sample mean", 96.0, 101.0, 97.7, key="ybar", bind="query-params")

model = nn.KnownSD(nn.Normal(mu0, tau0), sigma=sigma)
sample = nn.Sample(n=n, mean=ybar)

with results:
    st.altair_chart(model.plot(sample), width="stretch")
    st.table(model.summary(sample).style.format(precision=3))

st.link_button("Open these numbers on Explore", f"./?mu0={mu0}&tau0={tau0}&sigma={sigma}&n={n}&ybar={ybar}")
st.expander("The source of this page").code(Path(__file__).read_text("utf-8"))

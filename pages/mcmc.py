from normnorm.web.answers.chains import all_draws, run_chains
from normnorm.web.frame import show

show("mcmc", answer=run_chains, draws=all_draws)

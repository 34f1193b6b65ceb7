from normnorm.web.answers.exact import exact_figures
from normnorm.web.frame import show

show("unknown_sd", answer=exact_figures)

from normnorm.web.frame import show

show("priors")

from normnorm.web.frame import show

show("what_if")

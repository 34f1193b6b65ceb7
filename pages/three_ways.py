from normnorm.web.frame import show

show("three_ways")

chicane_library(base SOURCES assert.cpp format.cpp USES fmt::fmt)
chicane_library(files SOURCES files.cpp USES chicane_base)

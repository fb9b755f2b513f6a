chicane_library(test_drivers SOURCES drivers.cpp
  USES chicane_copy_detection chicane_driver PRIVATE chicane_content_options)

chicane_test(copies SOURCES copies_test.cpp USES chicane_test_databases chicane_test_drivers)

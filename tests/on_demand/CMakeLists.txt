chicane_test(on_demand SOURCES on_demand_test.cpp USES chicane_services)

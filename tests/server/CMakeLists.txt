chicane_library(test_simulation
  SOURCES simulation.cpp
  USES chicane_cars chicane_crypto chicane_rooms chicane_test_main chicane_tracks chicane_udp_client)
target_compile_options(chicane_test_simulation PRIVATE -O1)

chicane_test(server
  SOURCES admission_test.cpp input_queue_test.cpp lockstep_test.cpp transport_test.cpp
          programme_test.cpp udp_socket_test.cpp
  USES chicane_test_simulation)
chicane_test(netcode SOURCES netcode_test.cpp snapshot_test.cpp USES chicane_test_simulation)
chicane_test(endurance_room SOURCES endurance_test.cpp USES chicane_test_simulation)
chicane_test(live_room
  SOURCES chat_test.cpp newcomer_test.cpp pause_test.cpp
  USES chicane_test_simulation)

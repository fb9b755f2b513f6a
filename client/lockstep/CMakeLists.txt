# The one lockstep client. It does no I/O and no cryptography, so it builds wherever the
# simulation does.
chicane_library(lockstep
  SOURCES
    client_heat.cpp desync.cpp input_lead.cpp lockstep_client.cpp prediction.cpp
    reconnect_policy.cpp timeline.cpp websocket_client.cpp
  USES chicane_net chicane_time
  PRIVATE chicane_codecs)

chicane_library(udp_client
  SOURCES bot.cpp server_address.cpp udp_client.cpp
  USES chicane_driver chicane_lockstep chicane_udp
  PRIVATE chicane_codecs)

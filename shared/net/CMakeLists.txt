# The protocol. It does no I/O and no cryptography, so it builds wherever the simulation does.
chicane_library(net
  SOURCES messages.cpp state_difference.cpp
  USES chicane_race chicane_replay
  PRIVATE chicane_schemas)

# The encrypted UDP transport, still with no I/O.
chicane_library(udp
  SOURCES udp/address.cpp udp/channel.cpp udp/client_connection.cpp udp/fragment_receiver.cpp
          udp/fragment_sender.cpp udp/handshake.cpp udp/packet.cpp
  USES chicane_crypto
  PRIVATE PkgConfig::sodium)

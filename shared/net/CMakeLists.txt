# The protocol. It does no I/O and no cryptography, so it builds wherever the simulation does.
chicane_library(net
  SOURCES heat.cpp messages.cpp state_difference.cpp
  USES chicane_race chicane_replay
  PRIVATE chicane_schemas)

chicane_library(secret SOURCES member_token.cpp secret.cpp
  USES chicane_keys PRIVATE PkgConfig::sodium)

# The encrypted UDP transport, still with no I/O.
chicane_library(udp
  SOURCES udp/address.cpp udp/channel.cpp udp/dialer.cpp udp/fragment_receiver.cpp
          udp/fragment_sender.cpp udp/handshake.cpp udp/noise.cpp udp/packet.cpp udp/tunnel.cpp
  USES chicane_secret
  PRIVATE PkgConfig::sodium)

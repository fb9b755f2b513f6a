// Between our addresses and those of Boost.Asio.
#pragma once

#include <boost/asio/ip/basic_endpoint.hpp>

#include "shared/net/udp/address.hpp"

namespace chicane {

template <class Protocol>
Address address_of(const boost::asio::ip::basic_endpoint<Protocol>& endpoint) {
  const boost::asio::ip::address ip = endpoint.address();
  const auto wide =
      ip.is_v6() ? ip.to_v6() : make_address_v6(boost::asio::ip::v4_mapped, ip.to_v4());
  return {wide.to_bytes(), static_cast<std::uint32_t>(wide.scope_id()), endpoint.port()};
}

/// For an IPv6 socket, which reaches IPv4 addresses in their mapped form.
template <class Protocol>
typename Protocol::endpoint ipv6_endpoint_of(const Address& address) {
  return {boost::asio::ip::address_v6(address.ip, address.scope), address.port};
}

template <class Protocol>
typename Protocol::endpoint endpoint_of(const Address& address) {
  const boost::asio::ip::address_v6 wide(address.ip);
  if (wide.is_v4_mapped()) {
    return {make_address_v4(boost::asio::ip::v4_mapped, wide), address.port};
  }
  return ipv6_endpoint_of<Protocol>(address);
}

}  // namespace chicane

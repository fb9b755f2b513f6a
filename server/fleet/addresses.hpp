// The addresses that a server gives in the directory.
#pragma once

#include <string>

#include "shared/base/result.hpp"
#include "shared/net/udp/address.hpp"

namespace chicane {

/// It is empty, or `HOST:PORT`, with an IPv6 address in brackets.
Status check_advertised_address(const std::string& text);

/// An IPv6 address gets brackets.
std::string host_and_port(const std::string& host, int port);

/// `given`, or if that is empty, where others reach a socket that is bound to `bound`. For all of
/// the machine's addresses, that is the first that leads off the machine.
std::string advertised_address(const std::string& given, const Address& bound);

}  // namespace chicane

// One direction of a bad network, from a seed.
#pragma once

#include <algorithm>
#include <chrono>
#include <limits>
#include <map>
#include <vector>

#include "shared/base/random.hpp"
#include "shared/net/transport.hpp"
#include "tests/support/seeds.hpp"

namespace chicane::test {

struct LinkQuality {
  std::chrono::milliseconds delay{1};
  std::chrono::milliseconds jitter{0};  // Up to this much more, which reorders.
  float loss = 0;
  float duplication = 0;
  /// The chance, with each datagram, that the link goes dead for up to `longest_outage`.
  float outages = 0;
  std::chrono::milliseconds longest_outage{0};
  /// As over TCP: all arrives, in order, and a loss holds up what follows until it is sent again.
  bool stream = false;
  /// Every longer datagram is lost.
  std::size_t longest_carried_bytes = std::numeric_limits<std::size_t>::max();
};

class LossyLink {
 public:
  LossyLink(LinkQuality link_quality, std::uint64_t seed) : quality(link_quality), random_(seed) {}

  void send(const Bytes& datagram, Instant now) {
    wire_bytes += datagram.size() + ipv6_and_udp_header_bytes;
    longest_datagram_bytes = std::max(longest_datagram_bytes, datagram.size());
    if (datagram.size() > quality.longest_carried_bytes) {
      return;
    }
    if (quality.outages > 0 && now >= dead_until_ && chance(random_, quality.outages)) {
      dead_until_ = now + up_to(quality.longest_outage);
    }
    if (quality.stream) {
      send_in_order(datagram, now);
      return;
    }
    for (int copies = chance(random_, quality.duplication) ? 2 : 1; copies > 0; --copies) {
      const Instant extra = up_to(quality.jitter);
      if (!chance(random_, quality.loss) && now >= dead_until_) {
        under_way_.emplace(now + quality.delay + extra, datagram);
      }
    }
  }

  std::vector<Bytes> take_arrived(Instant now) {
    std::vector<Bytes> arrived;
    while (next_arrival() <= now) {
      arrived.push_back(std::move(under_way_.extract(under_way_.begin()).mapped()));
    }
    return arrived;
  }

  Instant next_arrival() const { return under_way_.empty() ? never : under_way_.begin()->first; }

  LinkQuality quality;
  // Of all that was sent.
  std::size_t wire_bytes = 0;
  std::size_t longest_datagram_bytes = 0;

 private:
  static constexpr std::size_t ipv6_and_udp_header_bytes = 48;
  /// Linux's shortest retransmission timeout. A fast retransmit is sooner on a 100 ms link.
  static constexpr std::chrono::milliseconds stream_stall{200};

  Instant up_to(std::chrono::milliseconds most) {
    return std::chrono::microseconds(
        random_.below(static_cast<std::uint32_t>(most.count() * 1000) + 1));
  }

  void send_in_order(const Bytes& datagram, Instant now) {
    Instant arrival = std::max(now, dead_until_) + quality.delay + up_to(quality.jitter);
    for (int sends = 1; sends < 16 && chance(random_, quality.loss); ++sends) {
      arrival += stream_stall;
    }
    under_way_.emplace(under_way_.empty() ? arrival : std::max(arrival, under_way_.rbegin()->first),
                       datagram);
  }

  Random random_;
  Instant dead_until_{};
  std::multimap<Instant, Bytes> under_way_;
};

}  // namespace chicane::test

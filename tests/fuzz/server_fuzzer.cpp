// A driver joins a real-time race properly, and then it and a stranger follow the input's script.
// The server must survive, and never send an unproven address more bytes than came from it.
#include <algorithm>
#include <cstdlib>

#include "tests/fuzz/server_script.hpp"
#include "tests/replay/recordings.hpp"
#include "tests/support/whole_server.hpp"

namespace chicane {
namespace {

using test::ScriptStep;

constexpr std::size_t max_steps = 64;
constexpr Address home{.port = 1};
constexpr Address away{.port = 2};
constexpr Address stranger{.port = 3};

RoomSettings ring_room() {
  static const Scene scene = test::ring_scene(1);
  return {.tracks = {scene.track}, .cars = scene.models, .wait_for = 1};
}

template <class Body>
Body body_of(const Datagram& datagram) {
  return std::get<Body>(decode_packet(datagram.bytes).value().body);
}

class Visit {
 public:
  Visit() {
    const ClientHandshake client(Secret{3});
    const auto hello = [&](const Cookie& cookie) {
      return send(home, encode_packet({client.connection(), client.hello(cookie)}));
    };
    const std::vector<Datagram> answers = hello(body_of<packet::Retry>(hello({}).at(0)).cookie);
    const noise::Session session =
        client.complete(body_of<packet::Accept>(answers.at(0))).value().session;
    cipher_.emplace(client.connection(), session);

    const Bytes first = cipher_->open(body_of<packet::Sealed>(answers.at(1))).value().plaintext;
    const Message challenge =
        test::must(decode_message(std::get<packet::Data>(decode_sealable(first).value()).payload));
    const Bytes statement =
        join_statement(std::get<message::Challenge>(challenge), binding_of(session));
    say(*encode_message(message::Join{.driver = {"Ann", key_.public_key()},
                                      .signature = key_.sign(join_purpose, statement)}));
    say(*encode_message(message::Ready{}));
    wait(std::chrono::milliseconds(10));
    if (server_.room().view().placings.empty()) {
      std::abort();
    }
  }

  void follow(ScriptStep step, ByteView bytes) {
    if (step == ScriptStep::message) {
      say(bytes);
    } else if (step == ScriptStep::datagram) {
      send(stranger, bytes);
    } else {
      send(step == ScriptStep::content ? home : away, cipher_->seal(bytes));
    }
  }

  void wait(Instant duration) {
    now_ += duration;
    server_.update(now_);
  }

 private:
  std::vector<Datagram> send(const Address& from, ByteView datagram) {
    server_.receive(from, datagram, now_);
    std::vector<Datagram> answers = server_.update(now_);
    std::size_t unproven_bytes = 0;
    for (const Datagram& answer : answers) {
      unproven_bytes += answer.address == home ? 0 : answer.bytes.size();
    }
    if (unproven_bytes > datagram.size()) {
      std::abort();
    }
    return answers;
  }

  void say(ByteView message) {
    const packet::Data data{{}, Cargo::last_fragment, fragments_++, message};
    send(home, cipher_->seal(encode_sealable(data)));
  }

  Instant now_{};
  KeyPair key_{KeySeed{1}};
  RoomObserver observer_;
  test::WholeServer server_{{ring_room()}, key_, Secret{2}, observer_};
  std::optional<PacketCipher> cipher_;
  Sequence fragments_ = 0;
};

}  // namespace
}  // namespace chicane

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace chicane;
  Visit visit;
  ByteView script(data, size);
  for (std::size_t steps = 0; steps < max_steps && script.size() >= 2; ++steps) {
    const auto step = static_cast<ScriptStep>(script[0] % static_cast<int>(ScriptStep::count));
    const std::size_t length = script[1];
    script = script.subspan(2);
    if (step == ScriptStep::wait) {
      visit.wait(std::chrono::milliseconds(10 * length));
    } else {
      const ByteView bytes = script.first(std::min(length, script.size()));
      script = script.subspan(bytes.size());
      visit.follow(step, bytes);
    }
  }
  return 0;
}

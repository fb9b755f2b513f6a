// Follows a broadcast from whatever keyframe and piece it is given. The first two bytes of the
// input are the keyframe's length, low byte first.
#include "shared/base/files.hpp"
#include "shared/formats/replay/follower.hpp"
#include "tests/support/must.hpp"

namespace chicane {
namespace {

Status follow(const Bytes& keyframe_bytes, Bytes piece) {
  static const Bytes head = test::must(read_file(CHICANE_BROADCAST "/head", max_ghost_bytes));
  Result<Keyframe> keyframe = decode_keyframe(keyframe_bytes);
  Result<Follower> follower =
      Follower::start(head, keyframe ? std::optional(*std::move(keyframe)) : std::nullopt);
  CHICANE_TRY(follower);
  CHICANE_TRY(follower->add(std::move(piece)));
  while (follower->heat().tick() < follower->received()) {
    CHICANE_TRY(follower->step());
  }
  return {};
}

}  // namespace
}  // namespace chicane

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size >= 2) {
    const std::uint8_t* piece = data + std::min<std::size_t>(size, 2 + data[0] + 256 * data[1]);
    static_cast<void>(chicane::follow({data + 2, piece}, {piece, data + size}));
  }
  return 0;
}

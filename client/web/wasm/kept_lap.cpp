// A lap that the browser has kept belongs to whoever drives in it now, by any name and key.
#include "client/web/wasm/view_call.hpp"
#include "shared/formats/replay/seal.hpp"

namespace chicane {
namespace {

/// The seal is checked, so that a new one never covers up damage.
Result<Ghost> unseal_ghost(Bytes file) {
  const Result<Replay> replay = open_replay(memory_source(std::move(file)));
  CHICANE_TRY(replay);
  CHICANE_TRY(check_seal(*replay));
  if (!replay->header.ghost) {
    return fail("it is the replay of a race; expected a ghost");
  }
  Ghost ghost{.scene = replay->scene, .claim = *replay->header.ghost};
  for (std::uint64_t offset = replay->content.end(); offset < replay->trailer->offset;) {
    const Result<std::optional<Record>> record = find_record(replay->source, offset);
    CHICANE_TRY(record);
    Result<Bytes> chunk = read_record(replay->source, **record);
    CHICANE_TRY(chunk);
    ghost.chunks.push_back(*std::move(chunk));
    offset = (*record)->end();
  }
  return ghost;
}

}  // namespace

CHICANE_CALL(kept_lap_sign) {
  const Result<KeyPair> key = key_argument();
  CHICANE_TRY(key);
  const Identity driver{argument::text("name"), key->public_key()};
  CHICANE_TRY(check_name(driver.name));
  const Bytes file = argument::bytes("file");
  Result<Ghost> ghost = unseal_ghost(file);
  CHICANE_TRY(ghost);
  // Another build may compress it otherwise, and the leaderboard knows a ghost by its bytes.
  if (ghost->claim.driver == driver) {
    reply::bytes("file", file);
    return {};
  }
  ghost->claim.driver = driver;
  reply::bytes("file", seal_ghost(*ghost, {*key}));
  return {};
}

}  // namespace chicane

// The ghosts and replays of chicane.h.
#include <span>

#include "client/capi/boundary.hpp"
#include "client/capi/episode_files.hpp"
#include "client/capi/handles.hpp"
#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/seal.hpp"
#include "shared/formats/replay/verify.hpp"

namespace chicane {
namespace {

/// Also makes sure that a file at `path` would destroy no key.
KeyPair key_to_sign(const char* path, const char* key_file) {
  const KeyPair owner = require(load_user_key(text_or(key_file)), CHICANE_BAD_FILE);
  if (load_key(path)) {
    refuse(fail("{}: it holds a key; expected another name", path), CHICANE_BAD_FILE);
  }
  return owner;
}

void write_id(const ContentId& id, std::span<char, 2 * sizeof(ContentId) + 1> text) {
  format_hex(id).copy(text.data(), text.size() - 1);
  text.back() = '\0';
}

void verify_file(const char* path, chicane_verdict& found) {
  prepare_api(found.api_version);
  const std::vector<TrustedServer> trusted = require(load_trusted_servers(), CHICANE_BAD_FILE);
  const Result<ReplaySource> source = file_source(path);
  if (!source) {
    refuse(within(path, source.error()), CHICANE_BAD_FILE);
  }
  const Verdict verdict = verify(*source, policy_trusting(trusted));
  if (!verdict.verified()) {
    refuse(within(path, *verdict.reason),
           verdict.unchecked ? CHICANE_BAD_FILE : CHICANE_NOT_VERIFIED);
  }
  const Resimulation& simulation = *verdict.simulation;
  found.witnessed = verdict.provenance == Provenance::witnessed ? 1 : 0;
  found.lap_s = simulation.lap ? to_seconds(simulation.lap->time_us) : 0;
  found.ticks = simulation.ticks;
  found.final_hash = simulation.final_hash;
  write_id(verdict.replay->track_id, found.track_id);
  write_id(verdict.replay->car_ids.front(), found.car_id);
}

}  // namespace
}  // namespace chicane

using namespace chicane;

chicane_status chicane_world_save_ghost(const chicane_world* world, const char* path,
                                        const char* name, const char* key_file) {
  return enter({{"world", world}, {"path", path}}, [&] {
    const std::string driver = driver_name(name);
    const Bytes file = require(ghost_file_of(*world->local, key_to_sign(path, key_file), driver),
                               CHICANE_NO_GHOST);
    require(write_file(path, file), CHICANE_BAD_FILE);
  });
}

chicane_status chicane_world_save_replay(const chicane_world* world, const char* path,
                                         const char* name, const char* key_file) {
  return enter({{"world", world}, {"path", path}}, [&] {
    const std::string driver = driver_name(name);
    const Bytes file = require(replay_file_of(*world->local, key_to_sign(path, key_file), driver));
    require(write_file(path, file), CHICANE_BAD_FILE);
  });
}

chicane_status chicane_verify(const char* path, chicane_verdict* verdict) {
  return enter({{"path", path}, {"verdict", verdict}}, [&] { verify_file(path, *verdict); });
}

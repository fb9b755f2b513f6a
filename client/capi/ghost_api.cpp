// The ghosts of chicane.h.
#include <span>

#include "client/capi/boundary.hpp"
#include "client/capi/handles.hpp"
#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/replay_writer.hpp"
#include "shared/formats/replay/verify.hpp"

namespace chicane {
namespace {

chicane_status save_best_lap(const LocalWorld& world, const std::filesystem::path& path,
                             const std::string& name, const std::string& key_file) {
  const Result<KeyPair> owner = load_user_key(key_file);
  if (!owner) {
    return refuse(CHICANE_BAD_FILE, owner.error());
  }
  if (load_key(path)) {
    return refuse(CHICANE_BAD_FILE,
                  fail("{}: it holds a key; expected another name", path.string()));
  }
  const KeyPair key = owner->derive(name);
  const Result<Ghost> ghost = world.cut_ghost({.name = name, .key = key.public_key(), .bot = true});
  if (!ghost) {
    return refuse(CHICANE_NO_GHOST, ghost.error());
  }
  const Status saved = write_file(path, seal_ghost(*ghost, {key}));
  return saved ? CHICANE_OK : refuse(CHICANE_BAD_FILE, saved.error());
}

void write_id(const ContentId& id, std::span<char, 2 * sizeof(ContentId) + 1> text) {
  format_hex(id).copy(text.data(), text.size() - 1);
  text.back() = '\0';
}

chicane_status verify_file(const char* path, chicane_verdict& found) {
  const Result<std::vector<TrustedServer>> trusted = load_trusted_servers();
  if (!trusted) {
    return refuse(CHICANE_BAD_FILE, trusted.error());
  }
  const Result<ReplaySource> source = file_source(path);
  if (!source) {
    return refuse(CHICANE_BAD_FILE, within(path, source.error()));
  }
  const Verdict verdict = verify(*source, policy_trusting(*trusted));
  if (!verdict.verified()) {
    return refuse(verdict.unchecked ? CHICANE_BAD_FILE : CHICANE_NOT_VERIFIED,
                  within(path, *verdict.reason));
  }
  const Resimulation& simulation = *verdict.simulation;
  found.witnessed = verdict.provenance == Provenance::witnessed ? 1 : 0;
  found.lap_s = simulation.lap ? to_seconds(simulation.lap->time_us) : 0;
  found.ticks = simulation.ticks;
  found.final_hash = simulation.final_hash;
  write_id(verdict.replay->track_id, found.track_id);
  write_id(verdict.replay->car_ids.front(), found.car_id);
  return CHICANE_OK;
}

}  // namespace
}  // namespace chicane

using namespace chicane;

chicane_status chicane_world_save_ghost(const chicane_world* world, const char* path,
                                        const char* name, const char* key_file) {
  return enter({{"world", world}, {"path", path}}, [&] {
    const Result<std::string> driver = driver_name(name);
    return driver ? save_best_lap(*world->local, path, *driver, text_or(key_file))
                  : argument_status(driver.error());
  });
}

chicane_status chicane_verify(const char* path, chicane_verdict* verdict) {
  return enter({{"path", path}, {"verdict", verdict}}, [&] {
    const Status ready = prepare_api(verdict->api_version);
    return ready ? verify_file(path, *verdict) : argument_status(ready);
  });
}

#include "shared/formats/replay/keyframe.hpp"

#include "schemas/keyframe_generated.h"
#include "shared/base/flat_buffers.hpp"
#include "shared/formats/replay/records.hpp"

namespace chicane {

Bytes encode_keyframe(const Keyframe& keyframe) {
  namespace tables = schema::keyframe;
  Builder builder;
  std::vector<flatbuffers::Offset<tables::Entrant>> entrants;
  entrants.reserve(keyframe.entrants.size());
  for (const Identity& driver : keyframe.entrants) {
    entrants.push_back(
        tables::CreateEntrant(builder, write_bytes(builder, encode_entrant(driver))));
  }
  std::vector<flatbuffers::Offset<tables::Owner>> owners;
  owners.reserve(keyframe.owners.size());
  for (const EntryOwner& owner : keyframe.owners) {
    owners.push_back(tables::CreateOwner(builder, owner.first_entry, owner.penalty_us));
  }
  const SavedHeat& heat = keyframe.heat;
  return finish_buffer(builder, tables::CreateKeyframeDirect(builder, heat.hash, &heat.world,
                                                             &heat.rules, &entrants, &owners));
}

Result<Keyframe> decode_keyframe(const Bytes& bytes) {
  const auto* table = verified_root<schema::keyframe::Keyframe>(bytes);
  if (table == nullptr) {
    return fail("the keyframe is malformed");
  }
  if (table->entrants()->size() > max_entrants) {
    return fail("the keyframe has too many entrants; expected at most {}", max_entrants);
  }
  Keyframe keyframe{{read_bytes(*table->state()), read_bytes(*table->rules()), table->hash()}};
  for (const auto* entrant : *table->entrants()) {
    Result<Identity> driver = decode_entrant(read_bytes(*entrant->driver()));
    CHICANE_TRY(driver);
    keyframe.entrants.push_back(*std::move(driver));
  }
  for (const auto* owner : *table->owners()) {
    keyframe.owners.push_back(
        {.first_entry = owner->first_entry(), .penalty_us = owner->penalty_us()});
  }
  return keyframe;
}

}  // namespace chicane

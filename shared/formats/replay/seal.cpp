#include "shared/formats/replay/seal.hpp"

#include <algorithm>
#include <optional>

#include <sodium.h>

#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"

namespace chicane {
namespace {

constexpr std::string_view signer_purpose = "chicane replay";
constexpr std::string_view driver_purpose = "chicane ghost driver";

/// It has no padding and no spare bit, since the digest cannot cover it.
struct Trailer {
  Digest digest{};
  Signature signature{};
  std::optional<Signature> countersignature;
};

void append_trailer(Bytes& out, const Trailer& trailer) {
  const ByteView second = trailer.countersignature ? *trailer.countersignature : ByteView();
  append_record(out, RecordKind::trailer, concatenate({trailer.digest, trailer.signature, second}));
}

Result<Trailer> read_trailer(const Replay& replay) {
  if (!replay.trailer) {
    return fail("it is incomplete: it stops after {} ticks, with no trailer", replay.ticks);
  }
  constexpr std::size_t signed_bytes = sizeof(Digest) + sizeof(Signature);
  const Record& record = *replay.trailer;
  const bool countersigned =
      replay.header.ghost && record.stored_bytes == signed_bytes + sizeof(Signature);
  if (record.plain_bytes != 0 || (record.stored_bytes != signed_bytes && !countersigned)) {
    return fail("the trailer is malformed");
  }
  const Result<Bytes> bytes = read_record(replay.source, record);
  CHICANE_TRY(bytes);
  Trailer trailer;
  std::copy_n(bytes->data(), sizeof(Digest), trailer.digest.begin());
  std::copy_n(bytes->data() + sizeof(Digest), sizeof(Signature), trailer.signature.begin());
  if (countersigned) {
    std::copy_n(bytes->data() + signed_bytes, sizeof(Signature),
                trailer.countersignature.emplace().begin());
  }
  return trailer;
}

Status absorb(crypto_generichash_state& state, const ReplaySource& source, std::uint64_t length) {
  constexpr std::uint64_t block_bytes = 64U << 10U;
  Bytes block;
  for (std::uint64_t offset = 0; offset < length; offset += block_bytes) {
    block.resize(static_cast<std::size_t>(std::min(block_bytes, length - offset)));
    CHICANE_TRY(source.read(offset, block));
    crypto_generichash_update(&state, block.data(), block.size());
  }
  return {};
}

Result<Digest> digest_of(const ReplaySource& source, std::uint64_t length) {
  crypto_generichash_state state;
  crypto_generichash_init(&state, nullptr, 0, sizeof(Digest));
  CHICANE_TRY(absorb(state, source, length));
  Digest digest{};
  crypto_generichash_final(&state, digest.data(), digest.size());
  return digest;
}

}  // namespace

Sealer::Sealer() : digest_(std::make_unique<crypto_generichash_state>()) {
  crypto_generichash_init(digest_.get(), nullptr, 0, sizeof(Digest));
}

Sealer::Sealer(const ReplayVersions& versions) : Sealer() {
  append_preamble(pending_, versions);
  crypto_generichash_update(digest_.get(), pending_.data(), pending_.size());
}

Sealer::Sealer(ReplayHeader header, const Scene& scene, const Signer& signer)
    : Sealer(ReplayVersions{header.format_version(), scene.settings.revision}) {
  header.settings = scene.settings;
  header.signer = signer.key.public_key();
  header.live = signer.live;
  add(RecordKind::header, encode_header(header));

  const TrackSpec& track = scene.track->spec();
  ReplayContent content{.track = {track_id(track), encode_track(track)}};
  for (const auto& model : scene.models) {
    content.cars.push_back({car_id(model->spec()), encode_car(model->spec())});
  }
  add(RecordKind::content, encode_content(content));
}

Result<Sealer> Sealer::after(const ReplaySource& source, std::uint64_t length) {
  Sealer sealer;
  CHICANE_TRY(absorb(*sealer.digest_, source, length));
  return sealer;
}

Sealer::Sealer(Sealer&& other) noexcept = default;
Sealer& Sealer::operator=(Sealer&& other) noexcept = default;
Sealer::~Sealer() = default;

void Sealer::add(RecordKind kind, ByteView plain) {
  const std::size_t start = pending_.size();
  if (const std::optional<Bytes> packed = compress_record(plain)) {
    append_record(pending_, kind, *packed, plain.size());
  } else {
    append_record(pending_, kind, plain);
  }
  crypto_generichash_update(digest_.get(), pending_.data() + start, pending_.size() - start);
}

void Sealer::finish(const KeyPair& signer) {
  Digest digest{};
  crypto_generichash_final(digest_.get(), digest.data(), digest.size());
  append_trailer(pending_, {digest, signer.sign(signer_purpose, digest)});
}

Bytes seal_ghost(const Ghost& ghost, const Signer& signer) {
  Sealer sealer({.ghost = ghost.claim}, ghost.scene, signer);
  for (const Bytes& chunk : ghost.chunks) {
    sealer.add(RecordKind::chunk, chunk);
  }
  sealer.finish(signer.key);
  return sealer.take();
}

Result<Seal> check_seal(const Replay& replay) {
  const Result<Trailer> trailer = read_trailer(replay);
  CHICANE_TRY(trailer);
  const Result<Digest> digest = digest_of(replay.source, replay.trailer->offset);
  CHICANE_TRY(digest);
  if (*digest != trailer->digest) {
    return fail("it does not match its digest, so it was damaged or changed after it was signed");
  }
  const ReplayHeader& header = replay.header;
  if (!is_signed_by(header.signer, signer_purpose, *digest, trailer->signature)) {
    return fail("its signature was not made for this file by the key that it names");
  }
  const std::optional<Signature>& second = trailer->countersignature;
  if (second && !is_signed_by(header.ghost->driver.key, driver_purpose, *digest, *second)) {
    return fail("its driver's signature was not made for this file by that driver");
  }
  return Seal{*digest, second || (header.ghost && header.ghost->driver.key == header.signer)};
}

Result<Bytes> countersign(const Replay& ghost, const KeyPair& driver) {
  CHICANE_TRY(check_is_ghost(ghost));
  if (ghost.header.ghost->driver.key != driver.public_key()) {
    return fail("it is the ghost of '{}', whose key is not this one",
                ghost.header.ghost->driver.name);
  }
  const Result<Seal> seal = check_seal(ghost);
  Result<Trailer> trailer = seal ? read_trailer(ghost) : seal.error();
  CHICANE_TRY(trailer);
  if (!seal->signed_by_driver) {
    trailer->countersignature = driver.sign(driver_purpose, seal->digest);
  }
  Bytes file(static_cast<std::size_t>(ghost.trailer->offset));
  CHICANE_TRY(ghost.source.read(0, file));
  append_trailer(file, *trailer);
  return file;
}

}  // namespace chicane

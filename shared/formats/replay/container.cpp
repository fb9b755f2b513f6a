#include "shared/formats/replay/container.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <memory>

#include "shared/physics/world/world.hpp"

namespace chicane {
namespace {

/// As in PNG, the bytes around the letters show up a transfer that took the file for text.
constexpr std::array<std::uint8_t, 8> magic{0x89, 'C', 'H', 'R', '\r', '\n', 0x1a, '\n'};

struct KindLimit {
  std::string_view name;
  std::uint32_t max_bytes;
};

constexpr std::array<KindLimit, 6> kind_limits{{{"header", 4U << 10U},
                                                {"content", 5U << 20U},
                                                {"entrant", 1U << 10U},
                                                {"chunk", 512U << 10U},
                                                {"seek point", 256U << 10U},
                                                {"trailer", 160}}};

Status check_sizes(const Record& record) {
  const auto [name, max_bytes] = kind_limits[static_cast<std::size_t>(record.kind) - 1];
  const std::uint32_t bytes = std::max(record.stored_bytes, record.plain_bytes);
  if (bytes > max_bytes) {
    return fail("the {} at byte {} has {} bytes; expected at most {}", name, record.offset, bytes,
                max_bytes);
  }
  if (record.plain_bytes > record.stored_bytes * max_compression_ratio) {
    return fail("the {} at byte {} unpacks from {} to {} bytes; expected at most {} times its size",
                name, record.offset, record.stored_bytes, record.plain_bytes,
                max_compression_ratio);
  }
  return {};
}

Status check_version(std::string_view what, std::uint32_t found, std::uint32_t newest) {
  if (found > newest) {
    return fail("it has {} {}, which is newer than this program's {}; update Chicane to open it",
                what, found, newest);
  }
  return found == 0 ? fail("it has {} 0; expected 1 to {}", what, newest) : Status();
}

}  // namespace

ReplaySource unwrapped_source(Bytes bytes) {
  const auto shared = std::make_shared<const Bytes>(std::move(bytes));
  const auto read = [shared](std::uint64_t offset, std::span<std::uint8_t> into) -> Status {
    std::copy_n(shared->data() + offset, into.size(), into.begin());
    return {};
  };
  return {.size = shared->size(), .read = read};
}

bool has_replay_magic(const ReplaySource& source) {
  std::array<std::uint8_t, magic.size()> start{};
  return source.size >= start.size() && source.read(0, start) && start == magic;
}

Result<ReplayVersions> read_preamble(const ReplaySource& source) {
  std::array<std::uint8_t, preamble_bytes> preamble{};
  if (source.size < preamble.size() || !has_replay_magic(source)) {
    return fail("{}; expected a Chicane ghost or replay",
                source.size == 0 ? "it is empty" : "it is some other kind of file");
  }
  CHICANE_TRY(source.read(0, preamble));
  const ByteView versions = ByteView(preamble).subspan(magic.size());
  const auto format = from_little_endian<std::uint32_t>(versions);
  const auto physics = from_little_endian<std::uint32_t>(versions.subspan(4));
  const Status known_format = check_version("format version", format, newest_replay_format_version);
  const Status known = known_format
                           ? check_version("physics revision", physics, newest_physics_revision)
                           : known_format;
  CHICANE_TRY(known);
  return ReplayVersions{format, physics};
}

Result<std::optional<Record>> find_record(const ReplaySource& source, std::uint64_t offset) {
  const std::optional<Record> none;
  std::array<std::uint8_t, record_head_bytes> head{};
  if (offset + head.size() > source.size) {
    return none;
  }
  CHICANE_TRY(source.read(offset, head));
  // After a power cut, a file may end in zeros.
  if (head[0] == 0) {
    return none;
  }
  if (head[0] > kind_limits.size()) {
    return fail("the record at byte {} is of kind {}; expected 1 to {}", offset, head[0],
                kind_limits.size());
  }
  const Record record{.kind = static_cast<RecordKind>(head[0]),
                      .offset = offset,
                      .stored_bytes = from_little_endian<std::uint32_t>(ByteView(head).subspan(1)),
                      .plain_bytes = from_little_endian<std::uint32_t>(ByteView(head).subspan(5))};
  CHICANE_TRY(check_sizes(record));
  return record.end() > source.size ? none : record;
}

Result<Bytes> read_record(const ReplaySource& source, const Record& record) {
  Bytes stored(record.stored_bytes);
  CHICANE_TRY(source.read(record.offset + record_head_bytes, stored));
  if (record.plain_bytes == 0) {
    return stored;
  }
  if (source.decompress == nullptr) {
    return fail("the record at byte {} is compressed; expected an unwrapped replay", record.offset);
  }
  Bytes plain(record.plain_bytes);
  if (const Status unpacked = source.decompress(stored, plain); !unpacked) {
    return within(fmt::format("the record at byte {}", record.offset), unpacked.error());
  }
  return plain;
}

void append_preamble(Bytes& out, const ReplayVersions& versions) {
  std::ranges::copy(magic, std::back_inserter(out));
  append_little_endian(out, versions.format);
  append_little_endian(out, versions.physics);
}

void append_record(Bytes& out, RecordKind kind, ByteView stored, std::size_t plain_bytes) {
  append_little_endian(out, kind);
  append_little_endian(out, static_cast<std::uint32_t>(stored.size()));
  append_little_endian(out, static_cast<std::uint32_t>(plain_bytes));
  out.insert(out.end(), stored.begin(), stored.end());
}

}  // namespace chicane

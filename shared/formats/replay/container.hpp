// The outside of a replay file: a preamble, and then records. docs/replay-format.md describes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "shared/base/bytes.hpp"
#include "shared/base/result.hpp"

namespace chicane {

/// A file takes the lowest version that can hold it, so older readers open all that they can.
inline constexpr std::uint32_t session_format_version = 1;
inline constexpr std::uint32_t episode_format_version = 2;
inline constexpr std::uint32_t newest_replay_format_version = episode_format_version;

inline constexpr std::size_t preamble_bytes = 16;
inline constexpr std::size_t record_head_bytes = 9;

inline constexpr std::uint64_t max_replay_bytes = std::uint64_t{2} << 30U;
inline constexpr std::uint64_t max_ghost_bytes = std::uint64_t{16} << 20U;

/// No record unpacks to more than this many times its size, so the work of reading a file grows
/// only with its length.
inline constexpr std::uint64_t max_compression_ratio = 256;

/// Where a replay's bytes come from.
struct ReplaySource {
  std::uint64_t size = 0;
  /// Is never asked for bytes beyond `size`.
  std::function<Status(std::uint64_t offset, std::span<std::uint8_t> into)> read;
  /// Fills `plain` exactly, or fails. A source without it can only be an unwrapped replay.
  Status (*decompress)(ByteView stored, std::span<std::uint8_t> plain) = nullptr;
};

/// For a replay with no compressed record, such as those that the self-test holds.
ReplaySource unwrapped_source(Bytes bytes);

enum class RecordKind : std::uint8_t { header = 1, content, entrant, chunk, seek_point, trailer };

struct Record {
  RecordKind kind = RecordKind::header;
  std::uint64_t offset = 0;  // Of its head.
  std::uint32_t stored_bytes = 0;
  std::uint32_t plain_bytes = 0;  // 0 unless it is compressed.

  std::uint64_t end() const { return offset + record_head_bytes + stored_bytes; }
};

/// Whether the source starts as a replay of any version does.
bool has_replay_magic(const ReplaySource& source);

struct ReplayVersions {
  std::uint32_t format = 0;
  std::uint32_t physics = 0;
};

/// Fails if this is no replay at all, or one whose format or physics this version does not know.
/// That says nothing against the file.
Result<ReplayVersions> read_preamble(const ReplaySource& source);

/// The record that starts at `offset`. There is none where the file ends or was cut off.
Result<std::optional<Record>> find_record(const ReplaySource& source, std::uint64_t offset);

/// Its payload, decompressed.
Result<Bytes> read_record(const ReplaySource& source, const Record& record);

void append_preamble(Bytes& out, const ReplayVersions& versions);
void append_record(Bytes& out, RecordKind kind, ByteView stored, std::size_t plain_bytes = 0);

}  // namespace chicane

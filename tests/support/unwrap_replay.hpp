#pragma once

#include "shared/formats/replay/container.hpp"

namespace chicane::test {

/// The same replay with every record decompressed, for a build that has no zstd. It plays and
/// re-simulates as the original does, but no longer matches its digest.
inline Result<Bytes> unwrap_replay(const ReplaySource& source) {
  Bytes out(preamble_bytes);
  if (const Result<ReplayVersions> known = read_preamble(source); !known) {
    return known.error();
  }
  if (const Status read = source.read(0, out); !read) {
    return read.error();
  }
  Result<std::optional<Record>> found = find_record(source, preamble_bytes);
  for (; found && *found; found = find_record(source, (*found)->end())) {
    const Result<Bytes> plain = read_record(source, **found);
    if (!plain) {
      return plain.error();
    }
    append_record(out, (*found)->kind, *plain);
  }
  if (!found) {
    return found.error();
  }
  return out;
}

}  // namespace chicane::test

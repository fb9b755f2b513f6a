#pragma once

#include "shared/formats/content/tracks/load_track.hpp"

namespace chicane::test {

/// `import_track` with no options. Warnings are dropped.
inline Result<std::shared_ptr<const Track>> track_from_text(std::string_view text,
                                                            std::string_view file_name) {
  ImportLog log;
  return import_track(bytes_of(text), file_name, {}, log);
}

}  // namespace chicane::test

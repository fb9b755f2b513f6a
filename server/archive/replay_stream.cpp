#include "server/archive/replay_stream.hpp"

#include <unistd.h>

#include "server/base/durable_files.hpp"

namespace chicane {

void ReplayStream::add(std::span<const CutRecord> records) {
  for (const CutRecord& record : records) {
    sealer_.add(record.kind, record.plain);
  }
  const Bytes sealed = sealer_.take();
  unwritten_.insert(unwritten_.end(), sealed.begin(), sealed.end());
}

Status ReplayStream::write() {
  add({});
  if (!file_) {
    CHICANE_TRY(make_durable_folder(path_.parent_path()));
    file_.reset(std::fopen(path_.c_str(), "wbe"));
  }
  // Past stdio, which does not say how much of a failed write reached the file.
  while (file_ && !unwritten_.empty()) {
    const ssize_t written = ::write(fileno(file_.get()), unwritten_.data(), unwritten_.size());
    if (written <= 0) {
      break;
    }
    unwritten_.erase(unwritten_.begin(), unwritten_.begin() + written);
  }
  return file_ && unwritten_.empty() ? Status() : file_error(path_, "write");
}

}  // namespace chicane

#include "server/archive/replay_stream.hpp"

#include <unistd.h>

#include "server/base/durable_files.hpp"

namespace chicane {

Result<ReplayStream> ReplayStream::reopen(const std::filesystem::path& file,
                                          const ReplaySource& source, std::uint64_t length,
                                          const KeyPair& key) {
  Result<Sealer> sealer = Sealer::after(source, length);
  CHICANE_TRY(sealer);
  ReplayStream stream(file, key, *std::move(sealer));
  stream.file_.reset(std::fopen(file.c_str(), "r+be"));
  if (!stream.file_) {
    return file_error(file, "write");
  }
  stream.length_ = length;
  stream.has_preview_ = length < source.size;
  return stream;
}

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
  if (!unwritten_.empty()) {
    CHICANE_TRY(cut_off_preview());
  }
  // Past stdio, which does not say how much of a failed write reached the file.
  while (file_ && !unwritten_.empty()) {
    const ssize_t written = pwrite(fileno(file_.get()), unwritten_.data(), unwritten_.size(),
                                   static_cast<off_t>(length_));
    if (written <= 0) {
      break;
    }
    length_ += static_cast<std::uint64_t>(written);
    unwritten_.erase(unwritten_.begin(), unwritten_.begin() + written);
  }
  return file_ && unwritten_.empty() ? Status() : file_error(path_, "write");
}

Status ReplayStream::write_preview(ByteView chunk) {
  CHICANE_TRY(write());
  CHICANE_TRY(cut_off_preview());
  Bytes record;
  append_record(record, RecordKind::chunk, chunk);
  has_preview_ = true;
  const ssize_t written =
      pwrite(fileno(file_.get()), record.data(), record.size(), static_cast<off_t>(length_));
  return written == std::ssize(record) ? Status() : file_error(path_, "write");
}

Status ReplayStream::cut_off_preview() {
  if (has_preview_ && ftruncate(fileno(file_.get()), static_cast<off_t>(length_)) != 0) {
    return file_error(path_, "write");
  }
  has_preview_ = false;
  return {};
}

}  // namespace chicane

#include "shared/formats/replay/replay_writer.hpp"

#include <cstdio>
#include <utility>

namespace chicane {

ReplayWriter::ReplayWriter(std::filesystem::path path, const Scene& scene, RaceSettings race,
                           const Signer& signer)
    : path_(std::move(path)), key_(signer.key), sealer_({.race = race}, scene, signer) {}

Result<ReplayWriter> ReplayWriter::create(const std::filesystem::path& path, const Scene& scene,
                                          RaceSettings race, const Signer& signer) {
  CHICANE_TRY(within(path.string(), check(race)));
  ReplayWriter writer(path, scene, race, signer);
  writer.file_.reset(std::fopen(path.string().c_str(), "wb"));
  if (!writer.file_) {
    return file_error(path, "write");
  }
  writer.flush();
  CHICANE_TRY(writer.status_);
  return writer;
}

void ReplayWriter::introduce(const Identity& driver) {
  if (status_) {
    heed(recorder_.introduce(driver));
  }
}

Status ReplayWriter::record(const World& world, const Frame& frame, std::uint64_t hash) {
  if (status_) {
    heed(recorder_.record(world, frame, hash));
  }
  return append_records();
}

Status ReplayWriter::finish() {
  recorder_.finish();
  if (!append_records()) {
    return status_;
  }
  sealer_.finish(key_);
  flush();
  if (std::fclose(file_.release()) != 0 && status_) {
    status_ = file_error(path_, "write");
  }
  const Error finished = fail("{}: the replay is already finished", path_.string());
  return status_ ? std::exchange(status_, finished) : status_;
}

void ReplayWriter::heed(const Status& recorded) {
  if (!recorded) {
    status_ = within(path_.string(), recorded.error());
  }
}

Status ReplayWriter::append_records() {
  const std::vector<CutRecord> records = recorder_.take();
  if (status_ && !records.empty()) {
    for (const CutRecord& record : records) {
      sealer_.add(record.kind, record.plain);
    }
    flush();
  }
  return status_;
}

/// Hands the bytes to the system, so that they outlive a crash of this process.
void ReplayWriter::flush() {
  const Bytes bytes = sealer_.take();
  if (std::fwrite(bytes.data(), bytes.size(), 1, file_.get()) != 1 ||
      std::fflush(file_.get()) != 0) {
    status_ = file_error(path_, "write");
  }
}

}  // namespace chicane

#include "shared/formats/replay/replay_writer.hpp"

#include <cstdio>
#include <utility>

#include "shared/base/files.hpp"

namespace chicane {

struct ReplayWriter::Stream {
  Stream(std::filesystem::path file_path, const Scene& scene, RaceSettings race,
         const Signer& signer)
      : path(std::move(file_path)), key(signer.key), sealer({.race = race}, scene, signer) {}

  void heed(const Status& recorded) {
    if (!recorded) {
      status = within(path.string(), recorded.error());
    }
  }

  /// Hands the bytes to the system, so that they outlive a crash of this process.
  void flush() {
    const Bytes bytes = sealer.take();
    if (std::fwrite(bytes.data(), bytes.size(), 1, file.get()) != 1 ||
        std::fflush(file.get()) != 0) {
      status = file_error(path, "write");
    }
  }

  std::filesystem::path path;
  KeyPair key;
  FileHandle file;
  Sealer sealer;
  SessionRecorder recorder;
  Status status;
};

ReplayWriter::ReplayWriter(std::unique_ptr<Stream> stream) : stream_(std::move(stream)) {}
ReplayWriter::ReplayWriter(ReplayWriter&& other) noexcept = default;
ReplayWriter& ReplayWriter::operator=(ReplayWriter&& other) noexcept = default;
ReplayWriter::~ReplayWriter() = default;

Result<ReplayWriter> ReplayWriter::create(const std::filesystem::path& path, const Scene& scene,
                                          RaceSettings race, const Signer& signer) {
  if (const Status checked = check(race); !checked) {
    return within(path.string(), checked.error());
  }
  auto stream = std::make_unique<Stream>(path, scene, race, signer);
  stream->file.reset(std::fopen(path.string().c_str(), "wb"));
  if (!stream->file) {
    return file_error(path, "write");
  }
  stream->flush();
  if (!stream->status) {
    return stream->status.error();
  }
  return ReplayWriter(std::move(stream));
}

void ReplayWriter::introduce(const Identity& driver) {
  if (stream_->status) {
    stream_->heed(stream_->recorder.introduce(driver));
  }
}

Status ReplayWriter::record(const World& world, const Frame& frame, std::uint64_t hash) {
  if (stream_->status) {
    stream_->heed(stream_->recorder.record(world, frame, hash));
  }
  return append(stream_->recorder.take());
}

Status ReplayWriter::append(std::span<const CutRecord> records) {
  Stream& stream = *stream_;
  if (stream.status && !records.empty()) {
    for (const CutRecord& record : records) {
      stream.sealer.add(record.kind, record.plain);
    }
    stream.flush();
  }
  return stream.status;
}

Status ReplayWriter::finish() {
  Stream& stream = *stream_;
  stream.recorder.finish();
  if (!append(stream.recorder.take())) {
    return stream.status;
  }
  stream.sealer.finish(stream.key);
  stream.flush();
  if (std::fclose(stream.file.release()) != 0 && stream.status) {
    stream.status = file_error(stream.path, "write");
  }
  const Error finished = fail("{}: the replay is already finished", stream.path.string());
  return stream.status ? std::exchange(stream.status, finished) : stream.status;
}

}  // namespace chicane

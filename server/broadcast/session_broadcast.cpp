#include "server/broadcast/session_broadcast.hpp"

#include <algorithm>

#include <unistd.h>

#include "shared/base/format.hpp"
#include "shared/formats/replay/replay_file.hpp"

namespace chicane {
namespace {

constexpr std::size_t piece_digest_bytes = 8;
/// A follower plays about this far behind the last piece, so its keyframe should be no later.
constexpr Tick keyframe_lead_ticks = Tick{4} * ticks_per_second;

Piece named_piece(std::string_view label, Tick first_tick, Bytes bytes) {
  const ContentId digest = content_id(bytes);
  return {fmt::format("{}-{}", label, format_hex(ByteView(digest).first(piece_digest_bytes))),
          first_tick, std::make_shared<const Bytes>(std::move(bytes))};
}

}  // namespace

Status SessionBroadcast::open() {
  FileHandle file(std::fopen(path_.c_str(), "rbe"));
  // A buffer would read ahead into a preview, which the archive replaces.
  if (!file || std::setvbuf(file.get(), nullptr, _IONBF, 0) != 0) {
    return file_error(path_, "read");
  }
  CHICANE_TRY(flush_to_disk(path_.parent_path()));
  file_ = std::move(file);
  return {};
}

// After a failure the system may have dropped the bytes, and a second try would not say so.
Status SessionBroadcast::flush() {
  if (flushed_ && fdatasync(fileno(file_.get())) != 0) {
    flushed_ = file_error(path_, "flush");
  }
  return flushed_;
}

Status SessionBroadcast::catch_up() {
  // In this order, so that the tick is not behind the bytes.
  const std::uint64_t written = session_->replay->bytes;
  const Tick ticks = session_->tick;
  if (written == published_bytes_) {
    return {};
  }
  CHICANE_TRY(file_ ? Status() : open());
  CHICANE_TRY(flush());
  const ReplaySource source = open_file_source(file_, written);
  Result<std::optional<PieceExtent>> cut = cutter_.next(source, ticks);
  for (; cut && *cut; cut = cutter_.next(source, ticks)) {
    unread_.push_back(**cut);
    // The first follower may come hours late. The head stays, and the oldest chunks go unread.
    if (unread_.size() > kept_chunks + 1) {
      unread_.erase(unread_.begin() + (head_ ? 0 : 1));
    }
  }
  CHICANE_TRY(cut);
  for (; !unread_.empty(); unread_.pop_front()) {
    CHICANE_TRY(publish(source, unread_.front()));
  }
  publish_keyframes();
  published_bytes_ = written;
  return {};
}

Status SessionBroadcast::publish(const ReplaySource& source, const PieceExtent& extent) {
  Bytes bytes(static_cast<std::size_t>(extent.end - extent.begin));
  CHICANE_TRY(source.read(extent.begin, bytes));
  if (extent.last == RecordKind::content) {
    head_ = named_piece("head", 0, std::move(bytes));
    return {};
  }
  const Tick second = extent.first_tick / race_chunk_ticks;
  chunks_.push_back(named_piece(std::to_string(second), extent.first_tick, std::move(bytes)));
  if (chunks_.size() > kept_chunks) {
    chunks_.pop_front();
  }
  is_whole_ = extent.last == RecordKind::trailer;
  published_ticks_ = extent.first_tick + (is_whole_ ? 0 : race_chunk_ticks);
  return {};
}

// One is published only after the frames that lead to it.
void SessionBroadcast::publish_keyframes() {
  const std::shared_ptr<const RecentKeyframes> recent = session_->keyframes.get();
  std::erase_if(keyframes_, [&](const Piece& kept) { return !recent->contains(kept.first_tick); });
  for (const auto& [tick, keyframe] : *recent) {
    if (tick <= published_ticks_ && (keyframes_.empty() || tick > keyframes_.back().first_tick)) {
      const std::string label = fmt::format("keyframe-{}", tick / race_chunk_ticks);
      keyframes_.push_back(named_piece(label, tick, encode_keyframe(*keyframe)));
    }
  }
}

std::vector<Piece> SessionBroadcast::latest_chunks() const {
  const auto count = static_cast<std::ptrdiff_t>(std::min(chunks_.size(), listed_chunks));
  return {chunks_.end() - count, chunks_.end()};
}

const Piece* SessionBroadcast::keyframe() const {
  const Tick first_listed = chunks_.empty() ? 0 : latest_chunks().front().first_tick;
  const Piece* chosen = nullptr;
  for (const Piece& candidate : keyframes_) {
    const bool is_early_enough = candidate.first_tick + keyframe_lead_ticks <= published_ticks_;
    const bool is_only_way_in = chosen == nullptr && first_listed > 0;
    if (candidate.first_tick >= first_listed && (is_early_enough || is_only_way_in)) {
      chosen = &candidate;
    }
  }
  return chosen;
}

const Piece* SessionBroadcast::find(std::string_view name) const {
  if (head_ && head_->name == name) {
    return head();
  }
  if (const auto chunk = std::ranges::find(chunks_, name, &Piece::name); chunk != chunks_.end()) {
    return &*chunk;
  }
  const auto keyframe = std::ranges::find(keyframes_, name, &Piece::name);
  return keyframe == keyframes_.end() ? nullptr : &*keyframe;
}

}  // namespace chicane

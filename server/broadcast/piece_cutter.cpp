#include "server/broadcast/piece_cutter.hpp"

#include <utility>

namespace chicane {

Result<std::optional<PieceExtent>> PieceCutter::next(const ReplaySource& source, Tick ticks) {
  for (;;) {
    const Result<std::optional<Record>> found = find_record(source, next_record_);
    CHICANE_TRY(found);
    if (!*found) {
      return std::optional<PieceExtent>();
    }
    const RecordKind kind = (*found)->kind;
    next_record_ = (*found)->end();
    const bool is_full_chunk = kind == RecordKind::chunk && first_tick_ + race_chunk_ticks <= ticks;
    if (is_full_chunk || kind == RecordKind::content || kind == RecordKind::trailer) {
      const PieceExtent piece{std::exchange(begin_, next_record_), next_record_, kind, first_tick_};
      first_tick_ += is_full_chunk ? race_chunk_ticks : 0;
      return std::optional(piece);
    }
  }
}

}  // namespace chicane

#include "server/archive/sharing/session_pieces.hpp"

#include <nlohmann/json.hpp>

namespace chicane {
namespace {

/// Each download holds one in memory. A reader takes pieces of any size.
constexpr std::uint64_t session_piece_bytes = 128 << 10;

}  // namespace

std::string shared_edition(std::int64_t edition) {
  return fmt::format("{}{}/", shared_results, edition);
}

std::string file_sizes_json(const FileSizes& sizes) {
  return nlohmann::json(sizes).dump();
}

FileSizes parse_file_sizes(const std::string& json) try {
  return nlohmann::json::parse(json);
} catch (const nlohmann::json::exception&) {
  return {};
}

void insert_pieces(Transaction& sql, const std::string& session, const std::string& file,
                   const ReplaySource& source) {
  Bytes piece;
  for (std::uint64_t start = 0; start < source.size; start += piece.size()) {
    piece.resize(std::min(source.size - start, session_piece_bytes));
    if (const Status read = source.read(start, piece); !read) {
      sql.abandon(within(file, read.error()));
    }
    if (!sql.text("INSERT INTO session_pieces VALUES ($1, $2, $3, $4) RETURNING start",
                  {session, file, static_cast<std::int64_t>(start), ByteView(piece)})) {
      return;
    }
  }
}

void delete_pieces(Transaction& sql, const std::string& session, std::string_view prefix) {
  sql.run("DELETE FROM session_pieces WHERE session = $1 AND starts_with(file, $2)",
          {session, std::string(prefix)});
}

Bytes select_piece(Transaction& sql, const std::string& session, const std::string& file,
                   std::uint64_t start) {
  const std::string piece =
      sql.text("SELECT bytes FROM session_pieces WHERE session = $1 AND file = $2 AND start = $3",
               {session, file, static_cast<std::int64_t>(start)})
          .value_or("");
  return {piece.begin(), piece.end()};
}

Bytes select_whole_file(Transaction& sql, const std::string& session, const std::string& file) {
  Bytes whole;
  while (true) {
    const Bytes piece = select_piece(sql, session, file, whole.size());
    if (piece.empty()) {
      return whole;
    }
    whole.insert(whole.end(), piece.begin(), piece.end());
  }
}

}  // namespace chicane

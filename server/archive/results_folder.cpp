#include "server/archive/results_folder.hpp"

namespace chicane {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_summary_bytes = 64 << 10;

/// results.json comes last, since it is what shows whether a correction has been made.
Status write_results_files(const fs::path& folder, const Results& results,
                           const ResultsOrigin& origin, Durability durability) {
  const auto write = [&](const std::string& name, const std::string& text) {
    return write_in_folder(folder / name, bytes_of(text), durability);
  };
  for (const std::string_view table : results_table_names) {
    CHICANE_TRY(
        write(fmt::format("{}.csv", table), results_csv(results, *results_table_named(table))));
  }
  CHICANE_TRY(write("summary.json", results_summary_json(results, origin)));
  return write("results.json", results_json(results, &origin));
}

/// `fill` writes into a draft, which then gets the folder's name.
template <class Fill>
Status make_whole_folder(const fs::path& folder, Durability durability, Fill fill) {
  const fs::path draft = fs::path(folder) += draft_extension;
  Status status = make_durable_folder(folder.parent_path());
  status = status ? make_folder(draft) : status;
  status = status ? fill(draft) : status;
  status = status ? publish_draft(draft, folder, durability) : status;
  if (std::error_code ignored; !status) {
    fs::remove_all(draft, ignored);
  }
  return status;
}

Status keep_original(const fs::path& folder) {
  std::error_code error;
  if (fs::exists(folder / "original", error)) {
    return {};
  }
  return make_whole_folder(folder / "original", Durability::flushed, [&](const fs::path& draft) {
    for (fs::directory_iterator file(folder, error), end; !error && file != end;) {
      if (file->is_regular_file(error)) {
        fs::copy_file(*file, draft / file->path().filename(), fs::copy_options::overwrite_existing,
                      error);
      }
      if (!error) {
        file.increment(error);
      }
    }
    return error ? fail("{}: cannot copy: {}", folder.string(), error.message()) : Status();
  });
}

}  // namespace

Status write_results(const fs::path& folder, const Results& results, const ResultsOrigin& origin,
                     Durability durability) {
  return make_whole_folder(folder, durability, [&](const fs::path& draft) {
    return write_results_files(draft, results, origin, Durability::cached);
  });
}

Status correct_results(const fs::path& folder, const Results& results,
                       const ResultsOrigin& origin) {
  const Status kept = keep_original(folder);
  return kept ? write_results_files(folder, results, origin, Durability::flushed) : kept;
}

std::string read_summary(const fs::path& folder) {
  const Result<Bytes> text = read_file(folder / "summary.json", max_summary_bytes);
  return text ? std::string(text->begin(), text->end()) : "";
}

}  // namespace chicane

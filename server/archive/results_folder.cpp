#include "server/archive/results_folder.hpp"

#include <fstream>

namespace chicane {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_summary_bytes = 64 << 10;

/// Its tables are bounded, and together stay far below this.
constexpr std::size_t max_results_bytes = std::size_t{256} << 20U;

Status write_results_files(const fs::path& folder, const StoredResults& facts,
                           const std::vector<Decision>& decisions, Durability durability) {
  return render_results(facts, decisions, [&](const std::string& name, const std::string& text) {
    return write_in_folder(folder / name, bytes_of(text), durability);
  });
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

fs::path facts_file(const fs::path& folder) {
  std::error_code ignored;
  return folder / facts_file_name(fs::exists(folder / unamended_file, ignored));
}

}  // namespace

// results.json comes last, since it is what shows whether a change has been made.
Status render_results(const StoredResults& facts, const std::vector<Decision>& decisions,
                      const TakeResultsFile& take) {
  if (!decisions.empty()) {
    CHICANE_TRY(take(unamended_file, results_json(facts.results, &facts.origin)));
  }
  const Results results = amended(facts.results, decisions);
  for (const std::string_view table : results_table_names) {
    CHICANE_TRY(
        take(fmt::format("{}.csv", table), results_csv(results, *results_table_named(table))));
  }
  CHICANE_TRY(take(summary_file, results_summary_json(results, facts.origin)));
  return take(results_file, results_json(results, &facts.origin));
}

Status write_results(const fs::path& folder, const StoredResults& facts,
                     const std::vector<Decision>& decisions, Durability durability) {
  return make_whole_folder(folder, durability, [&](const fs::path& draft) {
    return write_results_files(draft, facts, decisions, Durability::cached);
  });
}

Status correct_results(const fs::path& folder, const StoredResults& facts,
                       const std::vector<Decision>& decisions) {
  CHICANE_TRY(keep_original(folder));
  return write_results_files(folder, facts, decisions, Durability::flushed);
}

Status amend_results(const fs::path& folder, const std::vector<Decision>& decisions) {
  const Result<StoredResults> facts = read_facts(folder);
  CHICANE_TRY(facts);
  const Result<Bytes> stored = read_file(folder / results_file, max_results_bytes);
  const std::string wanted = results_json(amended(facts->results, decisions), &facts->origin);
  return stored && std::ranges::equal(*stored, bytes_of(wanted))
             ? Status()
             : write_results_files(folder, *facts, decisions, Durability::flushed);
}

Result<Bytes> read_facts_text(const fs::path& folder) {
  return read_file(facts_file(folder), max_results_bytes);
}

Result<StoredResults> read_facts(const fs::path& folder) {
  const Result<Bytes> text = read_facts_text(folder);
  CHICANE_TRY(text);
  return within(fmt::format("the results of {}", folder.filename().string()), parse_results(*text));
}

Result<StoredResults> read_classification(const fs::path& folder) {
  // No name can hold this, since JSON escapes a quote.
  constexpr std::string_view laps_table = R"(],"laps":[)";
  constexpr std::string_view empty_tables = R"(],"contacts":[],"penalties":[],"incidents":[]})";
  std::ifstream file(facts_file(folder), std::ios::binary);
  std::string text;
  // Each piece ends with a bracket, so the table's start can only be at the end of one.
  for (std::string piece; std::getline(file, piece, '[');) {
    text += piece + '[';
    if (text.ends_with(laps_table)) {
      return parse_results(bytes_of(text.append(empty_tables)));
    }
  }
  return read_facts(folder);
}

std::vector<std::string> results_files_in(const fs::path& folder) {
  std::vector<std::string> names{results_file, summary_file, unamended_file};
  for (const std::string_view table : results_table_names) {
    names.push_back(fmt::format("{}.csv", table));
  }
  std::erase_if(names, [&](const std::string& name) {
    std::error_code unknown;
    return fs::status(folder / name, unknown).type() == fs::file_type::not_found;
  });
  return names;
}

std::string read_summary(const fs::path& folder) {
  const Result<Bytes> text = read_file(folder / summary_file, max_summary_bytes);
  return text ? std::string(text->begin(), text->end()) : "";
}

}  // namespace chicane

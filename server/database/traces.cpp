#include "server/database/traces.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace chicane {
namespace {

// These two bound the work of a search, however many laps there are and however alike.
constexpr std::size_t max_laps_under_probe = 4;
constexpr std::size_t max_compared_laps = 24;

/// Shared out among its laps, with nothing left over.
constexpr std::size_t votes_of_a_probe = 12;
constexpr std::size_t digests_per_statement = 5000;

/// Give or take a second, since a copy's ends are blurred.
bool covers(const SharedStretch& outer, const SharedStretch& inner) {
  constexpr int slack_ticks = probe_ticks / 2;
  return outer.first_tick <= inner.first_tick + slack_ticks &&
         inner.end_tick <= outer.end_tick + slack_ticks;
}

}  // namespace

ProbeSearch::ProbeSearch(Transaction& sql, const DrivenLap& lap)
    : sql_(&sql), lap_(&lap), probes_(probes_of(lap)) {
  std::vector<std::int64_t> digests;
  digests.reserve(probes_.size());
  for (const Probe& probe : probes_) {
    digests.push_back(probe.digest);
  }
  std::ranges::sort(digests);
  digests.erase(std::unique(digests.begin(), digests.end()), digests.end());
  for (std::span<const std::int64_t> rest = digests; !rest.empty();) {
    const auto some = rest.first(std::min(rest.size(), digests_per_statement));
    for (const SqlRow& row : sql.run(fmt::format(
             "SELECT digest, trace, tick FROM probes WHERE digest IN ({})", sql_list(some)))) {
      found_[sql_number(row[0])].push_back(
          {sql_number(row[1]), static_cast<int>(sql_number(row[2]))});
    }
    rest = rest.subspan(some.size());
  }
}

/// Of those that are `eligible`. A probe that few laps share says more than one that many do.
ProbeSearch::Hits ProbeSearch::likeliest_traces(
    const std::function<bool(std::int64_t trace)>& eligible) const {
  Hits hits;
  std::map<std::int64_t, std::size_t> votes;
  std::set<std::int64_t> counted;
  for (const Probe& probe : probes_) {
    const auto stored = found_.find(probe.digest);
    if (stored == found_.end() || probe.last_tick + probe_ticks <= lap_->first_tick) {
      continue;
    }
    const bool is_new = counted.insert(probe.digest).second;
    for (const auto& [trace, tick] : stored->second) {
      if (eligible(trace)) {
        hits[trace].push_back({probe, tick});
        votes[trace] += is_new ? votes_of_a_probe / stored->second.size() : 0;
      }
    }
  }
  std::vector<std::pair<std::int64_t, std::size_t>> ranked(votes.begin(), votes.end());
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<std::int64_t, std::size_t>::second);
  ranked.resize(std::min(ranked.size(), max_compared_laps));
  Hits likeliest;
  for (const auto& [trace, count] : ranked) {
    likeliest.insert(hits.extract(trace));
  }
  return likeliest;
}

std::vector<ProbeSearch::Original> ProbeSearch::followed_among(const Hits& traces) const {
  std::vector<Original> followed;
  for (const auto& [trace, hits] : traces) {
    for (const SqlRow& row : sql_->run(R"(SELECT ghost_id, laps.id, inputs
                                          FROM traces LEFT JOIN laps USING (ghost_id)
                                          WHERE traces.id = $1)",
                                       {trace})) {
      const std::optional<InputTrace> inputs = InputTrace::decode(bytes_of(row[2]));
      const SharedStretch stretch = inputs ? shared_stretch(*lap_, *inputs, hits) : SharedStretch();
      if (stretch.evidence >= 1) {
        followed.push_back({trace, row[0], row[1].empty(), stretch});
      }
    }
  }
  return followed;
}

std::optional<ProbeSearch::Original> ProbeSearch::find_original(const std::string& driver) const {
  std::set<std::int64_t> own;
  for (const SqlRow& row : sql_->run(
           "SELECT traces.id FROM laps JOIN traces USING (ghost_id) WHERE driver = $1", {driver})) {
    own.insert(sql_number(row[0]));
  }
  const auto is_own = [&](std::int64_t trace) { return own.contains(trace); };
  std::vector<Original> others = followed_among(likeliest_traces(std::not_fn(is_own)));
  if (others.empty()) {
    return std::nullopt;
  }
  // A stored lap may itself be a copy of the driver's, since not every lap is checked.
  for (const Original& earlier : followed_among(likeliest_traces(is_own))) {
    std::erase_if(others, [&](const Original& other) {
      return earlier.trace < other.trace && covers(earlier.stretch, other.stretch);
    });
  }
  const auto evidence = [](const Original& other) { return other.stretch.evidence; };
  return others.empty() ? std::nullopt : std::optional(std::ranges::max(others, {}, evidence));
}

void ProbeSearch::store(const std::string& ghost_id) const {
  const Bytes inputs = lap_->inputs.encode();
  sql_->run(R"(INSERT INTO traces VALUES ($1, $2, $3)
               ON CONFLICT (ghost_id) DO UPDATE SET inputs = $3)",
            {sql_->number("SELECT MAX(id) FROM traces") + 1, ghost_id, ByteView(inputs)});
  const std::int64_t trace = sql_->number("SELECT id FROM traces WHERE ghost_id = $1", {ghost_id});
  const auto crowded = [&](std::int64_t digest) {
    const auto stored = found_.find(digest);
    return stored != found_.end() && stored->second.size() >= max_laps_under_probe;
  };
  // One statement, since a long run has hundreds. A run that laps steadily repeats its probes, and
  // then its last lap has them.
  std::string rows;
  std::set<std::int64_t> stored;
  const std::vector<Probe> chosen = probes_to_store(probes_, crowded);
  for (const Probe& probe : chosen | std::views::reverse) {
    if (stored.insert(probe.digest).second) {
      rows += fmt::format("{}({}, {}, {})", rows.empty() ? "" : ", ", probe.digest, trace,
                          probe.best_tick);
    }
  }
  if (!rows.empty()) {
    sql_->run(fmt::format("INSERT INTO probes VALUES {} ON CONFLICT DO NOTHING", rows));
  }
}

}  // namespace chicane

#include "shared/formats/league/statements.hpp"

#include <stdexcept>

#include <nlohmann/json.hpp>

namespace chicane {
namespace {

using Value = nlohmann::json;

/// In the order of `Statement`.
constexpr std::array<std::string_view, std::variant_size_v<Statement>> statement_kinds{
    "championship", "entry", "entry-removal", "grid", "start", "settlement", "decision"};

constexpr std::array<std::string_view, 3> session_kinds{"practice", "qualifying", "race"};
constexpr std::array<std::string_view, 4> counted_statuses{"racing", "finished", "retired",
                                                           "timed_out"};

/// The year 10000.
constexpr std::int64_t max_unix_s = 253'402'300'799;
/// Far more than a day's race has, and few enough for the classification's arithmetic.
constexpr std::int64_t max_counted_laps = 1'000'000;
constexpr Microseconds max_counted_us = 2 * time_at(max_race_ticks);
constexpr std::int64_t max_exact_number = std::int64_t{1} << 53U;

// Each type lists its fields once, for a `FieldWriter` and a `FieldReader` alike.

void list_fields(auto& io, RaceSettings& session) {
  io.choice("session", session.kind, session_kinds);
  io.number("laps", session.laps, 0, max_race_laps);
  io.number("duration_ticks", session.duration_ticks, 0, max_duration_ticks);
}

void list_fields(auto& io, RoundRules& round) {
  io.plain("name", round.name);
  io.plain("track", round.track);
  io.plain("track_id", round.track_id);
  io.number("starts_unix_s", round.starts_unix_s, 0, max_unix_s);
  io.objects("sessions", round.sessions);
  io.plain("start", round.start);
  io.choice("grid", round.grid, grid_rule_names);
  io.number("reversed_places", round.reversed_places, 0, max_seats);
}

void list_fields(auto& io, CarClass& listed) {
  io.plain("name", listed.name);
  io.plain("cars", listed.cars);
  io.number("ballast_kg", listed.ballast_kg, 0, max_ballast_kg);
}

void list_fields(auto& io, ChampionshipRules& rules) {
  io.plain("name", rules.name);
  io.plain("title", rules.title);
  io.plain("points", rules.points);
  io.number("pole_points", rules.pole_points, 0, max_points);
  io.number("fastest_lap_points", rules.fastest_lap_points, 0, max_points);
  io.number("dropped_scores", rules.dropped_scores, 0, max_rounds);
  io.plain("success_ballast_kg", rules.success_ballast_kg);
  io.plain("sign_up", rules.takes_sign_ups);
  io.plain("cars", rules.cars);
  io.objects("classes", rules.classes);
  io.objects("rounds", rules.rounds);
}

void list_fields(auto& io, Fixture& fixture) {
  io.plain("championship", fixture.championship);
  io.number("round", fixture.round, 1, max_rounds);
  io.choice("session", fixture.session, session_kinds);
}

void list_fields(auto& io, Resume& resume) {
  io.number("tick", resume.tick, 0, max_race_ticks);
  io.plain("utc", resume.utc);
}

void list_fields(auto& io, CountedDriver& driver) {
  io.plain("key", driver.key);
  io.plain("name", driver.name);
  io.plain("bot", driver.bot);
  io.plain("car", driver.car);
  io.choice("status", driver.standing.status, counted_statuses);
  io.number("laps", driver.standing.laps, 0, max_counted_laps);
  io.number("total_us", driver.standing.total_us, 0, max_counted_us);
  io.number("penalty_us", driver.standing.penalty_us, 0, max_counted_us);
  io.number("best_lap_us", driver.standing.best_lap_us, 0, max_counted_us);
}

void list_fields(auto& io, CountedSession& session) {
  io.plain("id", session.id);
  io.plain("track_id", session.track_id);
  io.plain("final_hash", session.final_hash);
  io.number("ticks", session.ticks, 0, max_race_ticks);
  io.objects("resumes", session.resumes);
  io.objects("drivers", session.drivers);
}

void list_fields(auto& io, statement::Enter& enter) {
  io.plain("championship", enter.championship);
  io.plain("key", enter.entry.key);
  io.plain("name", enter.entry.name);
  io.number("number", enter.entry.number, 0, max_car_number);
  io.plain("car", enter.entry.car);
  io.plain("team", enter.entry.team);
  io.plain("class", enter.entry.car_class);
  io.plain("configured", enter.entry.configured);
}

void list_fields(auto& io, statement::RemoveEntry& removal) {
  io.plain("championship", removal.championship);
  io.plain("key", removal.key);
}

void list_fields(auto& io, statement::SetGrid& grid) {
  list_fields(io, grid.fixture);
  io.plain("keys", grid.keys);
}

void list_fields(auto& io, statement::Start& start) {
  list_fields(io, start.fixture);
  io.plain("id", start.id);
}

void list_fields(auto& io, statement::Settle& settle) {
  list_fields(io, settle.fixture);
  io.object("counted", settle.counted);
}

void list_fields(auto& io, PenaltyEvent& event) {
  io.number("tick", event.tick, 0, max_exact_number);
  io.number("resumes", event.resumes, 0, max_race_ticks);
}

void list_fields(auto& io, Decision& decision) {
  io.choice("decision", decision.kind, decision_kind_names);
  io.plain("id", decision.session_id);
  io.plain("key", decision.key);
  io.plain("name", decision.name);
  io.number("penalty_us", decision.penalty_us, -max_decided_penalty_us, max_decided_penalty_us);
  io.object("event", decision.event);
  io.number("withdraws", decision.withdraws, 0, max_exact_number);
  io.plain("reason", decision.reason);
}

struct FieldWriter {
  Value json = Value::object();

  static Value written(auto& object) {
    FieldWriter writer;
    list_fields(writer, object);
    return std::move(writer.json);
  }

  void plain(const char* key, const auto& field) { json[key] = field; }

  void number(const char* key, auto field, std::int64_t /*low*/, std::int64_t /*high*/) {
    json[key] = field;
  }

  void number(const char* key, std::optional<std::int64_t> field, std::int64_t /*low*/,
              std::int64_t /*high*/) {
    json[key] = field ? Value(*field) : Value();
  }

  void choice(const char* key, auto field, std::span<const std::string_view> names) {
    json[key] = names[static_cast<std::size_t>(field)];
  }

  void object(const char* key, auto& field) { json[key] = field ? written(*field) : Value(); }

  void objects(const char* key, auto& field) {
    Value& list = json[key] = Value::array();
    for (auto& item : field) {
      list.push_back(written(item));
    }
  }
};

struct FieldReader {
  const Value* json;

  static void read(const Value& from, auto& object) {
    FieldReader reader{&from};
    list_fields(reader, object);
  }

  void plain(const char* key, auto& field) const { json->at(key).get_to(field); }

  template <class Whole>
  void number(const char* key, Whole& field, std::int64_t low, std::int64_t high) const {
    const Value& value = json->at(key);
    if (!value.is_number_integer() || value.get<std::int64_t>() < low ||
        value.get<std::int64_t>() > high) {
      throw std::out_of_range(fmt::format("{} is not from {} to {}", key, low, high));
    }
    field = value.get<Whole>();
  }

  void number(const char* key, std::optional<std::int64_t>& field, std::int64_t low,
              std::int64_t high) const {
    if (!json->at(key).is_null()) {
      number(key, field.emplace(), low, high);
    }
  }

  template <class Choice>
  void choice(const char* key, Choice& field, std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, json->at(key).get<std::string>());
    if (found == names.end()) {
      throw std::out_of_range(fmt::format("its {} is unknown to this Chicane", key));
    }
    field = static_cast<Choice>(found - names.begin());
  }

  void object(const char* key, auto& field) const {
    if (const Value& value = json->at(key); !value.is_null()) {
      read(value, field.emplace());
    }
  }

  void objects(const char* key, auto& field) const {
    for (const Value& item : json->at(key).get_ref<const Value::array_t&>()) {
      read(item, field.emplace_back());
    }
  }
};

template <std::size_t... Kinds>
Statement blank_statement(std::size_t kind, std::index_sequence<Kinds...> /*all*/) {
  return std::array{Statement(std::in_place_index<Kinds>)...}[kind];
}

Status check_rules(const ChampionshipRules& rules) {
  const auto is_in_range = [](int points) { return points >= 0 && points <= max_points; };
  const auto ends_in_race = [](const RoundRules& round) {
    return !round.sessions.empty() && round.sessions.back().kind == SessionKind::race;
  };
  const bool is_sound = rules.rounds.size() <= max_rounds &&
                        std::ranges::all_of(rules.points, is_in_range) &&
                        std::ranges::all_of(rules.rounds, ends_in_race);
  return is_sound ? Status() : fail("its points or its rounds are out of range");
}

}  // namespace

nlohmann::json statement_json(const Statement& statement) {
  Value json = std::visit([](auto body) { return FieldWriter::written(body); }, statement);
  json["kind"] = statement_kinds[statement.index()];
  return json;
}

Result<Statement> read_statement(const nlohmann::json& json) try {
  std::size_t kind = 0;
  FieldReader{&json}.choice("kind", kind, statement_kinds);
  Statement statement = blank_statement(kind, std::make_index_sequence<statement_kinds.size()>());
  std::visit([&](auto& body) { FieldReader::read(json, body); }, statement);
  if (const auto* rules = std::get_if<ChampionshipRules>(&statement)) {
    CHICANE_TRY(check_rules(*rules));
  }
  return statement;
} catch (const std::exception& error) {
  return Error{error.what()};
}

}  // namespace chicane

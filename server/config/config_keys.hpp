// What the readers of the config file's tables share.
#pragma once

#include "server/config/config.hpp"
#include "shared/text/text.hpp"
#include "shared/text/toml_table.hpp"

namespace chicane {

/// Reads keys into fields that hold their defaults.
struct ConfigKeys {
  TomlTable table;
  std::filesystem::path folder;

  void number(std::string_view key, int& field, std::int64_t low, std::int64_t high) const {
    field = table.has(key) ? static_cast<int>(table.integer(key, low, high)) : field;
  }
  template <std::integral T>
  void number(std::string_view key, std::optional<T>& field, std::int64_t low,
              std::int64_t high) const {
    if (table.has(key)) {
      field = static_cast<T>(table.integer(key, low, high));
    }
  }
  void flag(std::string_view key, bool& field) const { field = table.boolean(key, field); }
  void text(std::string_view key, std::string& field) const {
    field = table.text(key, field);
    refuse_empty(key, field);
  }
  void text_or_integer(std::string_view key, std::string& field) const {
    field = table.has(key) ? table.text_or_integer(key) : field;
    refuse_empty(key, field);
  }
  void refuse_empty(std::string_view key, const std::string& field) const {
    if (table.has(key) && field.empty()) {
      table.refuse(key, "is empty; expected a value, or no such key");
    }
  }
  void choice(std::string_view key, std::string& field,
              std::span<const std::string_view> names) const {
    field = table.has(key) ? std::string(names[table.choice(key, names)]) : field;
  }
  void path(std::string_view key, std::string& field) const {
    text(key, field);
    field = table.has(key) ? (folder / field).string() : field;
  }

  /// Each is one of `builtin`, or a path.
  template <class Names>
  void content(std::string_view key, std::vector<std::string>& field, std::size_t most,
               const Names& builtin) const {
    if (!table.has(key)) {
      return;
    }
    field = table.texts(key);
    if (field.empty() || field.size() > most) {
      table.refuse(key, fmt::format("has {} names; expected 1 to {}", field.size(), most));
    }
    for (std::string& name : field) {
      name = located(name, builtin);
    }
  }

  template <class Names>
  std::string located(const std::string& name, const Names& builtin) const {
    return std::ranges::count(builtin, name) > 0 ? name : (folder / name).string();
  }

  /// Of a room or a championship.
  void short_name(std::string& field) const {
    text("name", field);
    if (table.has("name") && !is_room_name(field)) {
      table.refuse("name", fmt::format("is {}; expected up to {} ASCII letters, digits, - and _",
                                       excerpt(field), max_room_name_bytes));
    }
  }

  void track_options(TrackOptions& options) const {
    if (table.has("track_width_m")) {
      options.width_m = table.number("track_width_m", min_road_width_m, max_road_width_m);
    }
    flag("track_replace_widths", options.replace_widths);
    text_or_integer("circuit", options.circuit);
    path("track_right", options.right_edge);
    options.scale = table.number("track_scale", min_track_scale, max_track_scale, options.scale);
    options.start_m = table.number("track_start_m", -max_lap_m, max_lap_m, options.start_m);
    flag("track_reverse", options.reverse);
    text("track_name", options.name);
    constexpr auto farthest_m = static_cast<int>(max_lap_m);
    choice("track_pit_side", options.pit_side, pit_side_names);
    number("track_pit_entry_m", options.pit_entry_m, -farthest_m, farthest_m);
    number("track_pit_exit_m", options.pit_exit_m, -farthest_m, farthest_m);
    number("track_pit_limit_kph", options.pit_limit_kph, min_pit_limit_kph, max_pit_limit_kph);
  }

  /// The key `track`, with this table's options over the room's.
  TrackConfig track(TrackOptions options) const {
    track_options(options);
    return {located(table.text("track"), builtin_track_names()), std::move(options)};
  }
};

RoomConfig read_room(const ConfigKeys& keys);
/// After the rooms.
void read_championships(const ConfigKeys& keys, ServerConfig& config);
NewRoomsConfig read_new_rooms(const ConfigKeys& keys);

}  // namespace chicane

// Every reader, through its command, on every form in which its file may be saved.
#include "tests/content/saved_forms.hpp"

#include <doctest/doctest.h>

#include "shared/base/files.hpp"
#include "tests/cars/sample_car.hpp"
#include "tests/content/samples.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace chicane::test {
namespace {

/// A command whose last argument is the file that it reads.
class Reader {
 public:
  Reader(std::string program, Arguments arguments, std::string extension)
      : program_(std::move(program)),
        arguments_(std::move(arguments)),
        extension_(std::move(extension)) {}

  Finished read(const std::string& bytes, const std::string& name) const {
    REQUIRE(write_file(folder_ / name, bytes));
    Arguments arguments = arguments_;
    arguments.push_back(folder_ / name);
    return run(program_, arguments);
  }

  /// The forms go by a name with spaces, accents and an extension in capitals.
  void check_same(const std::string& sample, const std::vector<SavedForm>& forms) const {
    const Finished plain = read(sample, "plain" + extension_);
    REQUIRE_MESSAGE(plain.status == 0, plain.err);
    for (const SavedForm& form : forms) {
      CAPTURE(form.name);
      CHECK(form.bytes != sample);
      const Finished saved = read(form.bytes, "Grand Prix d'été (2)" + in_capitals(extension_));
      CHECK_MESSAGE(result_in(saved.out) == result_in(plain.out), saved.err);
    }
  }

  /// Each form is named by a part of the one line that refuses it.
  void check_refused(const std::vector<SavedForm>& forms) const {
    for (const SavedForm& form : forms) {
      const Finished refused = read(form.bytes, "wrong" + extension_);
      CHECK(refused.err == Contains("wrong" + extension_ + ": " + form.name));
      CHECK(refused.err.find('\n') == refused.err.size() - 1);
      CHECK(refused.status == 2);
    }
  }

 private:
  /// Without the name of a track or car, which may be its file's.
  static std::string result_in(const std::string& out) {
    return out.starts_with("name ") ? out.substr(out.find('\n')) : out;
  }

  std::string program_;
  Arguments arguments_;
  std::string extension_;
  ScratchFolder folder_;
};

/// From 1, with its end.
std::string line_of(const std::string& text, int number) {
  std::size_t start = 0;
  for (; number > 1; --number) {
    start = text.find('\n', start) + 1;
  }
  return text.substr(start, text.find('\n', start) + 1 - start);
}

std::string with_line_doubled(const std::string& text, int number) {
  return replaced(text, line_of(text, number), line_of(text, number) + line_of(text, number));
}

std::vector<SavedForm> plus(std::vector<SavedForm> forms, const std::vector<SavedForm>& more) {
  forms.insert(forms.end(), more.begin(), more.end());
  return forms;
}

std::vector<SavedForm> toml_forms(const std::string& toml) {
  return plus(text_forms(toml, "#"), {{"no spaces", with_each(toml, " = ", "=")},
                                      {"tabs", with_each(toml, " = ", "\t=\t")},
                                      {"single quotes", with_each(toml, "\"", "'")}});
}

/// What is wrong in any table. `number` is first found on line 2, in `column`.
std::vector<SavedForm> wrong_csv_forms(const std::string& csv, const std::string& column,
                                       const std::string& number) {
  const std::string header = line_of(csv, 1);
  const std::string cell = "line 2: " + column + " is ";
  const std::string commas = with_each(csv, ".", ",");
  const auto split_cells = std::ranges::count(line_of(commas, 2), ',') + 1;
  return {{"there is no header; expected a row that names", csv.substr(header.size())},
          {"the file is empty", ""},
          {"this is not a text file", std::string("PK\3\4\0\0", 6)},
          {"line 1: the header has no column " + column, replaced(csv, column, column + "m")},
          {"line 1: there are no rows", header},
          {"line 1: this is not a text file in UTF-8; if it is UTF-16", in_utf16(csv, false)},
          {"line 2: a value is not UTF-8", replaced(csv, number, number + "\xb0")},
          {"line 1: a row of numbers; expected it below the header", line_of(csv, 2) + csv},
          {cell + "\"NaN\"", replaced(csv, number, "NaN")},
          {cell + "\"1e999\"", replaced(csv, number, "1e999")},
          {cell + "empty", replaced(csv, number, "")},
          {cell + "\"1,234.5\"", replaced(csv, number, "\"1,234.5\"")},
          {fmt::format("line 2: {} cells, but the header has", split_cells), commas}};
}

const Reader& csv_track_reader() {
  static const Reader reader("chicane", {"track"}, ".csv");
  return reader;
}

TEST_CASE("a track in CSV has one id, however it was saved") {
  for (const std::string& csv : {sample_centre_line, sample_bounds}) {
    std::vector<SavedForm> forms =
        plus(csv_forms(csv), {{"the first point repeated", csv + line_of(csv, 2)},
                              {"the first point doubled", with_line_doubled(csv, 2)},
                              {"a point doubled", with_line_doubled(csv, 4)},
                              {"the last point doubled", with_line_doubled(csv, 7)}});
    csv_track_reader().check_same(csv, forms);
  }
}

TEST_CASE("a wrong track in CSV is refused with the place and the cause") {
  const std::string& line = sample_centre_line;
  const std::string bounds_header = "right_bound_x,right_bound_y,left_bound_x,left_bound_y\n";
  const auto in_degrees = [](const std::string& csv) {
    return with_rows(csv, [](Cells& cells, std::size_t row) {
      for (std::string& cell : cells) {
        cell = row == 0 ? cell : fmt::format("{}", 45 + std::stod(cell) / 111'000);
      }
    });
  };
  std::string open_line = "x_m,y_m,w_tr_right_m,w_tr_left_m\n";
  std::string open_bounds = bounds_header;
  for (int x_m = 0; x_m <= 200; x_m += 10) {
    open_line += fmt::format("{},0,5,5\n", x_m);
    open_bounds += fmt::format("{0},-5,{0},5\n", x_m);
  }
  const std::string degrees = "line 2: the points all lie within 1 of this one, so they look like";
  csv_track_reader().check_refused(wrong_csv_forms(line, "y_m", "-0.25"));
  csv_track_reader().check_refused(wrong_csv_forms(sample_bounds, "right_bound_y", "-4.5"));
  csv_track_reader().check_refused(
      {{degrees, in_degrees(replaced(line, "banking_rad", "other"))},
       {degrees, in_degrees(sample_bounds)},
       {"line 22: the line does not close", open_line},
       {"line 22: the line does not close", open_bounds},
       {"line 4: the road is 0 m wide", replaced(line, "30.75,6,4.5", "30.75,0,0")},
       {"line 3: the road is 0 m wide", replaced(sample_bounds, "55.75,30.5", "65.5,30.25")},
       {"line 4: the height jumps from 101.75 to -9999 m", replaced(line, "103.5", "-9999")},
       {"line 3: the road doubles back", replaced(line, "40.125", "4012500")}});
}

TEST_CASE("a track in GeoJSON has one id, however it was saved") {
  const std::string& line = sample_geojson;
  const std::string feature = R"({"geometry": )" + line + R"(, "type": "Feature"})";
  const std::string closed = replaced(line, "\n]}", ",[9.2811, 45.6181]]}");
  const auto nested_in = [&](const std::string& type) {
    return replaced(replaced(replaced(closed, "LineString", type), ": [", ": [["), "]}", "]]}");
  };
  const std::string pits =
      R"({"type": "Feature", "geometry": {"type": "Point", "coordinates": [9, 45]}})";
  Reader("chicane", {"track"}, ".geojson")
      .check_same(
          line,
          plus(text_forms(line, "//"),
               {{"one line", with_each(with_each(line, "\n", ""), " ", "")},
                {"capitals", in_capitals(line)},
                {"more members", replaced(line, "{", R"({"bbox": [1, 2, 3, 4], )")},
                {"heights", with_each(with_each(line, "],", ", 180.5],"), "]\n]", ", 180.5]]")},
                {"the first point repeated", closed},
                {"a point doubled", with_line_doubled(line, 3)},
                {"a Polygon", nested_in("Polygon")},
                {"a MultiLineString", nested_in("MultiLineString")},
                {"a Feature", feature},
                {"a FeatureCollection with a Point",
                 R"({"type": "FeatureCollection", "features": [)" + pits + "," + feature + "]}"}}));
}

TEST_CASE("a track in TOML has one id, however it was saved") {
  const Reader reader("chicane", {"track"}, ".toml");
  reader.check_same(
      sample_sections,
      plus(toml_forms(sample_sections),
           {{"a choice in capitals", replaced(sample_sections, "\"gravel\"", "\"Gravel\"")},
            {"a whole number with a point", replaced(sample_sections, "= 1\n", "= 1.0\n")}}));
  reader.check_same(sample_points,
                    {{"a point doubled", with_line_doubled(sample_points, 3)},
                     {"the first point repeated",
                      replaced(sample_points, "\n]", line_of(sample_points, 2) + "]")}});
  reader.check_refused({{"line 11: road.Width_m is not a known key; did you mean width_m?",
                         replaced(sample_sections, "width_m", "Width_m")},
                        {"line 11: road.width_m is nan", replaced(sample_sections, "8.5", "nan")},
                        {"line 11: road.width_m is 0", replaced(sample_sections, "8.5", "0")},
                        {"line 11: not valid TOML", replaced(sample_sections, "8.5", "8,5")},
                        {"point 1: the points all lie within 1 of this one",
                         "points = [{x_m = 9.281, y_m = 45.61}, {x_m = 9.284, y_m = 45.61},"
                         "{x_m = 9.284, y_m = 45.62}, {x_m = 9.28, y_m = 45.62}]"}});
}

TEST_CASE("a car has one id, however it was saved") {
  const Reader reader("chicane", {"car"}, ".toml");
  reader.check_same(sample_car, toml_forms(sample_car));
  reader.check_refused({{"line 3: chassis.mass_kg is nan", replaced(sample_car, "1000", "nan")},
                        {"too large", sample_car + std::string(1U << 20U, '\n')}});
}

TEST_CASE("a config gives the same rooms, however it was saved") {
  const std::string config = "[[room]]\nname = \"cup\"\ntracks = [\"oval\"]\nlaps = 7.0\n";
  const Reader reader("chicane-server", {"--check", "--config"}, ".toml");
  CHECK(reader.read(config, "cup.toml").out == Contains("cup: race (7 laps) on oval"));
  reader.check_same(config, toml_forms(config));
  reader.check_refused({{"line 4: room[1].lpas is not a known key; did you mean laps?",
                         replaced(config, "laps", "lpas")},
                        {"line 2: a value is not UTF-8", replaced(config, "cup", "# \xe9")}});
}

TEST_CASE("a script gives the same drive, however it was saved") {
  const ScratchFolder folder;
  REQUIRE(write_file(folder / "track.csv", sample_centre_line));
  const Reader reader("chicane",
                      {"drive", "--track", folder / "track.csv", "--seconds", "0.2", "--inputs"},
                      ".csv");
  reader.check_same(sample_inputs, csv_forms(sample_inputs));
  reader.check_refused(wrong_csv_forms(sample_inputs, "throttle", "0.75"));
  reader.check_refused({{"line 3: handbrake is 0.3; expected a whole number from 0 to 1",
                         replaced(sample_inputs, "0.25,1", "0.25,0.3")}});
}

TEST_CASE("a tyre and its points give the same forces, however they were saved") {
  const ScratchFolder folder;
  REQUIRE(write_file(folder / "tyre.tir", sample_tir));
  REQUIRE(write_file(folder / "points.csv", sample_tyre_points));
  const Reader points("chicane", {"tyre", folder / "tyre.tir", "--points"}, ".csv");
  points.check_same(sample_tyre_points, csv_forms(sample_tyre_points));
  points.check_refused(wrong_csv_forms(sample_tyre_points, "kappa", "0.05"));

  const std::string& tir = sample_tir;
  const std::string in_kilonewtons = replaced(replaced(tir, "'newton'", "'kN'"), "= 4000", "= 4");
  const Reader tyres("chicane", {"tyre", "--points", folder / "points.csv"}, ".tir");
  tyres.check_refused({{"line 23: a value is not UTF-8", replaced(tir, "PDX2 ", "PDX2\xa0")},
                       {"line 23: a value is not UTF-8", replaced(tir, "-0.1\n",
                                                                  "\x96"
                                                                  "0.1\n")},
                       {"line 5: a value is not UTF-8", replaced(tir, "'meter'", "'\xb5m'")}});
  tyres.check_same(
      tir,
      plus(text_forms(tir, "$"),
           {{"capitals", in_capitals(tir)},
            {"tabs", with_each(tir, " ", "\t")},
            {"double quotes", with_each(tir, "'", "\"")},
            {"decimal commas", with_each(tir, ".", ",")},
            {"a title", "Slick, fitted in 2024\n" + tir},
            {"more keys", tir + "QSX1 = 0.1\nTEST_NUMBER = 'B 12'\n"},
            {"stray bytes in a title and an unread value",
             "Reifen f\xfcr 3\xb0\n" + tir + "MANUFACTURER = 'M\xfcller'\n"},
            {"a stray byte before a section", replaced(in_kilonewtons, "[UNITS]", "\xa0[UNITS]")},
            {"a key doubled", tir + "PDX1 = 1.3\n"},
            {"other units", in_kilonewtons},
            {"spaces in a section's name", replaced(in_kilonewtons, "[UNITS]", "[ units ]")}}));
}

}  // namespace
}  // namespace chicane::test

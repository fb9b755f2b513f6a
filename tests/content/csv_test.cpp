#include "shared/text/csv.hpp"

#include <array>

#include <doctest/doctest.h>

#include "shared/text/csv_rows.hpp"
#include "tests/support/contains.hpp"

namespace chicane {
namespace {

using test::Contains;

constexpr std::array<CsvColumn, 3> columns{{{"x_m"}, {"Fz_N"}, {"z_m", false}}};

std::string refusal(std::string_view text) {
  const Result<CsvTable> table = read_csv({std::string(text)}, columns);
  return table ? "accepted" : table.error().message;
}

TEST_CASE("a table is the same however it was saved") {
  for (const char* text : {
           "x_m,Fz_N\n1.5,-2\n30,4.25\n",
           "# x_m,Fz_N\n1.5,-2\n30,4.25",
           "x_m;Fz_N\n1,5;-2\n30;4,25\n",
           "x_m\tFz_N\n1,5\t-2\n30\t4,25\n",
           "x_m|Fz_N\n1.5|-2\n30|4.25\n",
           "  x_m   Fz_N\n  1.5   -2  \n 30    4.25\n",
           "\"# x_m\",\"Fz_N\"\n\"1,5\",\"-2\"\n\"30\", \"4,25\" \n",
           " X_M , fz_n \n +1.5e0 , \u22122 \n3E1,\u00a04.25\n",
           "note,Fz_N,x_m\n\"a, \"\"b\"\"\nc\",-2,1.5\n5\" wide,4.25,30\n",
           "Fz_N;# x_m\n-2;1.5\n4.25;30\n",
           "sep=;\nMy \"track; 2024;\n;\n\nx_m;Fz_N;\n;;\n1.5;-2;\n\n# half; way\"\n30;4.25;;\n;\n",
           "# The columns are x_m and Fz_N here\nFz_N,x_m\n-2,1.5\n4.25,30\n",
           "x_m,Fz_N\n# x_m,Fz_N\n1.5,-2\n# 7,7\n30,4.25\n",
       }) {
    CAPTURE(std::string(text));
    const Result<CsvTable> table = read_csv({std::string(text)}, columns);
    REQUIRE(table);
    CHECK(table->columns == std::vector<std::vector<double>>{{1.5, 30}, {-2, 4.25}, {}});
  }
}

TEST_CASE("a table knows its rows' lines, and the columns that nobody asked for") {
  const auto table = read_csv({"title\nx_m,Fz_N,z,z_m\n1,2,\"a\nb\",7\n\n3,4,c,8\n"}, columns);
  REQUIRE(table);
  CHECK(table->lines == std::vector<std::size_t>{3, 6});
  CHECK(table->columns[2] == std::vector<double>{7, 8});
  CHECK(table->warnings == std::vector<std::string>{"columns that are not used: \"z\""});
}

TEST_CASE("a comment that may be a labelled row is warned of") {
  const auto table = read_csv({",x_m,Fz_N\n# turns\n#1,5,6\nT2,7,8\n#3,9,9\n"}, columns);
  REQUIRE(table);
  CHECK(table->warnings ==
        std::vector<std::string>{"line 3: rows that start with # are comments, and are skipped"});
}

TEST_CASE("what is wrong or ambiguous is refused with its line") {
  CHECK(refusal(" \n") == Contains("the file is empty"));
  CHECK(refusal("1,2\n") == "there is no header; expected a row that names the columns x_m,Fz_N");
  CHECK(refusal("\nx_m,Fz\n1,2") ==
        "line 2: the header has no column Fz_N; expected x_m,Fz_N, but it has \"x_m\", \"Fz\"");
  CHECK(refusal("x_m,Fz_N,X_M\n1,2,3") == "line 1: the header has the column x_m twice");
  CHECK(refusal("x_m,Fz_N\n\n") == "line 1: there are no rows below the header");
  CHECK(refusal("x_m,Fz_N\n1,2\n3,NaN") == "line 3: Fz_N is \"NaN\"; expected a number");
  CHECK(refusal("x_m,Fz_N\n1,2\n#N/A,3") == "line 3: x_m is \"#N/A\"; expected a number");
  CHECK(refusal("x_m,Fz_N\n1") == "line 2: Fz_N is empty; expected a number");
  CHECK(refusal("x_m,Fz_N\n1,5,2,5") == Contains("line 2: 4 cells, but the header has 2; decimal"));
  CHECK(refusal("x_m;Fz_N\n1.234,5;2") == Contains("line 2: x_m is \"1.234,5\""));
  CHECK(refusal("x_m;Fz_N\n1.5;2,000") == Contains("but \"1.5\" on line 2 has a point"));
  CHECK(refusal("x_m,Fz_N\n1,\"2,000\"") == Contains("line 2: Fz_N is \"2,000\", where the comma"));
  CHECK(refusal("x_m,Fz_N\n1,\"2\n3,4") == Contains("line 2: a quote is not closed"));
}

TEST_CASE("a table past a limit is refused") {
  CHECK(refusal("x_m,Fz_N\n" + std::string(max_csv_columns, ',')) ==
        "line 2: more than 1000 cells");
  CHECK(refusal("x_m,Fz_N" + std::string(max_csv_columns, ',')) == "line 1: more than 1000 cells");
  CHECK(refusal(std::string(max_csv_rows_above_header, '\n') + "x_m,Fz_N\n1,2") == "accepted");
  CHECK(refusal(std::string(max_csv_rows_above_header + 1, '\n') + "x_m,Fz_N\n1,2") ==
        Contains("no header"));
  const std::string rows = "x_m,Fz_N\noops,2" + std::string(max_csv_rows, '\n');
  CHECK(refusal(rows) == Contains("oops"));
  CHECK(refusal(rows + "1,2") == "more than 1000000 rows below the header");
}

}  // namespace
}  // namespace chicane

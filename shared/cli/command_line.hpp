// Flags and commands, over CLI11. Only one file includes that library, which is slow to compile.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "shared/base/result.hpp"

namespace CLI {
class App;
}

namespace chicane {

enum class Exit { done = 0, check_failed = 1, bad_usage = 2 };

/// An error ends the program with one line on stderr and `Exit::bad_usage`.
using Outcome = Result<Exit>;

/// The flags of a program or of one of its commands. A name without dashes is positional. The
/// variables hold the defaults, and must live until the action has run.
class Command {
 public:
  explicit Command(CLI::App& app) : app_(&app) {}

  Command subcommand(const std::string& name, const std::string& summary);
  /// A whole command line, for the end of `--help`.
  void example(const std::string& line);
  void action(std::function<Outcome()> run);

  void flag(const std::string& name, bool& value, const std::string& help);
  /// An empty value is refused, so that a script's unset variable never passes for no flag.
  void text(const std::string& name, std::string& value, const std::string& help);
  void required_text(const std::string& name, std::string& value, const std::string& help);
  void texts(const std::string& name, std::vector<std::string>& values, const std::string& help);
  void required_texts(const std::string& name, std::vector<std::string>& values,
                      const std::string& help);
  void choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
              const std::string& help);

  /// For an action: whether the user gave this flag.
  bool has(const std::string& name) const;

  /// For int, std::uint64_t and double, and for an optional int or double.
  template <class T>
  void number(const std::string& name, T& value, double low, double high, const std::string& help);

 private:
  CLI::App* app_;
};

/// The whole of `main`: chooses the SIMD path, lets `declare` add the flags and actions,
/// parses the arguments and runs the chosen action.
int run_program(int argc, char** argv, const std::string& name, const std::string& summary,
                const std::function<void(Command&)>& declare);

}  // namespace chicane

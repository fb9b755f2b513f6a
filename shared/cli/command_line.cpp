#include "shared/cli/command_line.hpp"

#include <charconv>
#include <cstdio>
#include <exception>
#include <type_traits>

#include <CLI/CLI.hpp>

#include "shared/base/format.hpp"
#include "shared/cli/output.hpp"
#include "shared/cli/simd_variable.hpp"
#include "shared/physics/math/simd_path.hpp"

namespace chicane {
namespace {

/// Carries an action's outcome out of CLI11's callback.
struct Finished : std::exception {
  explicit Finished(Outcome result) : outcome(std::move(result)) {}
  Outcome outcome;
};

Outcome parse_and_run(CLI::App& app, int argc, char** argv) {
  try {
    app.parse(argc, argv);
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    return fail("expected a command; see '{}{} --help'", app.get_name(),
                chosen.empty() ? "" : " " + chosen.front()->get_name());
  } catch (const Finished& finished) {
    return finished.outcome;
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return Exit::done;
  } catch (const CLI::ParseError& error) {
    return fail("{}; see --help", error.what());
  } catch (const std::exception& error) {
    return fail("{}", error.what());
  }
}

}  // namespace

Command Command::subcommand(const std::string& name, const std::string& summary) {
  app_->require_subcommand(0, 1);
  return Command(*app_->add_subcommand(name, summary)->footer(""));
}

void Command::example(const std::string& line) {
  const std::string so_far = app_->get_footer();
  app_->footer((so_far.empty() ? "Example:" : so_far) + "\n  " + line);
}

void Command::action(std::function<Outcome()> run) {
  app_->callback([run = std::move(run)] { throw Finished(run()); });
}

void Command::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
}

void Command::text(const std::string& name, std::string& value, const std::string& help) {
  const auto refuse_empty = [](const std::string& given) {
    return std::string(given.empty() ? "it is empty; expected a value" : "");
  };
  app_->add_option(name, value, help)->check(refuse_empty)->capture_default_str();
}

void Command::required_text(const std::string& name, std::string& value, const std::string& help) {
  app_->add_option(name, value, help)->required();
}

void Command::texts(const std::string& name, std::vector<std::string>& values,
                    const std::string& help) {
  app_->add_option(name, values, help)->allow_extra_args(!name.starts_with('-'));
}

void Command::required_texts(const std::string& name, std::vector<std::string>& values,
                             const std::string& help) {
  app_->add_option(name, values, help)->required();
}

void Command::choice(const std::string& name, std::string& value,
                     const std::vector<std::string>& choices, const std::string& help) {
  app_->add_option(name, value, help)->check(CLI::IsMember(choices))->capture_default_str();
}

bool Command::has(const std::string& name) const {
  return app_->count(name) > 0;
}

// CLI11's own conversion reads "010" as octal, wraps "-1" round, and lets "nan" pass a range.
template <class T>
void Command::number(const std::string& name, T& value, double low, double high,
                     const std::string& help) {
  using Parsed = typename decltype(std::optional(value))::value_type;
  const auto store = [&value, name, low, high](const std::string& text) {
    Parsed parsed{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, parsed);
    const bool in_range = static_cast<double>(parsed) >= low && static_cast<double>(parsed) <= high;
    if (error != std::errc{} || stop != end || !in_range) {
      const char* kind = std::is_integral_v<Parsed> ? "a whole number" : "a number";
      throw CLI::ValidationError(
          fmt::format("{} is '{}'; expected {} from {} to {}", name, text, kind, low, high));
    }
    value = parsed;
  };
  CLI::Option* option = app_->add_option_function<std::string>(name, store, help)->type_name("N");
  if constexpr (std::is_arithmetic_v<T>) {
    option->default_str(fmt::format("{}", value));
  }
}

template void Command::number(const std::string&, int&, double, double, const std::string&);
template void Command::number(const std::string&, std::uint64_t&, double, double,
                              const std::string&);
template void Command::number(const std::string&, double&, double, double, const std::string&);
template void Command::number(const std::string&, std::optional<int>&, double, double,
                              const std::string&);
template void Command::number(const std::string&, std::optional<double>&, double, double,
                              const std::string&);

int run_program(int argc, char** argv, const std::string& name, const std::string& summary,
                const std::function<void(Command&)>& declare) {
  const Outcome outcome = [&]() -> Outcome {
    CHICANE_TRY(apply_simd_variable());
    CLI::App app(summary, name);
    app.set_version_flag("--version", fmt::format("{} {} ({})", name, CHICANE_VERSION,
                                                  name_of(default_simd_path())));
    Command command(app);
    declare(command);
    const Outcome ran = parse_and_run(app, argc, argv);
    const Status written = finish_output();
    return written || !ran ? ran : written.error();
  }();
  if (!outcome) {
    fmt::print(stderr, "{}: {}\n", name, printable(outcome.error().message));
    return static_cast<int>(Exit::bad_usage);
  }
  return static_cast<int>(*outcome);
}

}  // namespace chicane

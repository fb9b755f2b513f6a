// `chicane car`: checks a car, gives its id, and saves its canonical form or its source.

#include "client/cli/commands.hpp"
#include "client/cli/content_file.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/content_options.hpp"
#include "shared/cli/output.hpp"
#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/content_id.hpp"

namespace chicane {
namespace {

struct CarArguments {
  ContentOptions content;
  std::string out;
  bool json = false;
};

Exit run_car(const CarArguments& arguments) {
  require(check_spares_inputs("--out", arguments.out, {arguments.content.car}));
  const auto car = require(resolve_car(arguments.content));
  const CarSpec& spec = car->spec();
  if (!arguments.out.empty()) {
    require(save_content(arguments.out, "car", builtin_car_source(arguments.content.car),
                         encode_car(spec)));
  }
  const std::string id = format_hex(car_id(spec));
  if (arguments.json) {
    print_json({{"name", spec.name}, {"id", id}});
  } else {
    fmt::print("name  {}\nid    {}\n", spec.name, id);
  }
  return Exit::done;
}

}  // namespace

void declare_car(Command command) {
  CarArguments& arguments = set_action(command, run_car);
  command.text("car", arguments.content.car,
               "A built-in name, a TOML or canonical file, or a ghost or replay");
  command.text("--out", arguments.out,
               "Save the canonical car, or a built-in one's source if this ends in .toml");
  command.flag("--json", arguments.json, "Print one JSON object");
  command.example("chicane car gt --out gt.car");
  command.example("chicane car gt --out mine.toml");
}

}  // namespace chicane

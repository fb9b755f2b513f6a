#pragma once

#include <string>

#include "shared/bots/driver/skill.hpp"
#include "shared/cli/command_line.hpp"

namespace chicane {

/// `--skill`, for the commands that have a built-in driver.
class SkillFlag {
 public:
  void add_to(Command& command) {
    command.choice("--skill", name_, {skill_names.begin(), skill_names.end()},
                   "How good the driver is; mixed leaves it to each driver's seed");
  }

  Skill value() const { return *skill_named(name_); }

 private:
  std::string name_{name_of(Skill::pro)};
};

}  // namespace chicane

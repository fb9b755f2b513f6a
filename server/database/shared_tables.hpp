// The tables of what servers share, by subject. They are version 3 of the schema. SQLite has them
// too, and they stay empty there.
#pragma once

#include <string>
#include <vector>

namespace chicane {

std::vector<std::string> session_tables();
std::vector<std::string> league_tables();
std::vector<std::string> access_tables();
std::vector<std::string> directory_tables();
std::vector<std::string> made_room_tables();

}  // namespace chicane

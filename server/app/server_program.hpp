#pragma once

namespace chicane {

/// Gives the exit status.
int run_server_program(int argc, char** argv);

}  // namespace chicane

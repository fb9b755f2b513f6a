#include "server/app/server_program.hpp"

int main(int argc, char** argv) {
  return chicane::run_server_program(argc, argv);
}

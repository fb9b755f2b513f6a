#pragma once

#include "server/app/server_setup.hpp"

namespace chicane {

/// Runs the server until every room has closed or a signal comes. It can fail only before it
/// listens.
Status serve(ServerSetup setup);

}  // namespace chicane

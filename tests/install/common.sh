# shellcheck shell=bash
# What every way of installing must be able to do. It needs no program that a bare Debian lacks.

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Copies a checkout as it stands, changes included, without what git ignores.
copy_checkout() {
  local from=$1 to=$2
  mkdir -p "$to"
  git -C "$from" -c safe.directory="$from" ls-files -z --cached --others --exclude-standard |
    tar --create --directory "$from" --null --files-from - --ignore-failed-read |
    tar --extract --directory "$to" --no-same-owner
}

# Runs a server's command on free ports, and sets `server`, `port` and `http_port` once it listens.
# Call `stop_server` on exit.
start_server() {
  local listening
  exec {events}< <(exec "$@" --port 0 --http-port 0 --json)
  server=$!
  read -r -u "$events" listening || fail "$1 ended before it listened"
  [[ $listening =~ \"port\":([0-9]+).*\"http_port\":([0-9]+) ]] || fail "$1 began with $listening"
  port=${BASH_REMATCH[1]} http_port=${BASH_REMATCH[2]}
}

# Waits for the server to end, and fails if it did.
await_server() {
  local id=$server
  cat <&"$events"
  server=''
  wait "$id"
}

stop_server() {
  [[ -n ${server:-} ]] || return 0
  kill "$server"
  await_server
}

# Prints the body of a path on the server.
get() {
  local socket
  exec {socket}<>"/dev/tcp/127.0.0.1/$http_port"
  printf 'GET /%s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n' "$1" >&"$socket"
  LC_ALL=C sed '1,/^\r$/d' <&"$socket"
  exec {socket}<&-
}

# The server gives the page, its script and its WebAssembly module just as they were built.
check_page() {
  local built=$1 file
  get '' | cmp - "$built/index.html" || fail "the server does not have the page"
  for file in "$built"/assets/*.{js,wasm}; do
    get "assets/${file##*/}" | cmp - "$file" || fail "the server does not have ${file##*/}"
  done
}

# The main job, on built-in content, with the programs in one folder. The second argument is the
# built page, if there is one. It writes in the current folder.
check_programs() {
  local bin=$1 page=${2:-}
  start_server "$bin/chicane-server" --data data --track oval --wait-for 1 --laps 1 --once \
    --pace stepped
  [[ -z $page ]] || check_page "$page"
  "$bin/chicane" leaderboard "http://127.0.0.1:$http_port"
  "$bin/chicane" bot "127.0.0.1:$port"
  await_server
  "$bin/chicane" verify data/replays/*
  "$bin/chicane" lap --track circuit --car formula --out lap.ghost
  "$bin/chicane" verify lap.ghost
}
